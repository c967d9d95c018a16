"""`knaves simulate`."""

import click

from knaves.cli.options import (
    WholeNumber,
    csv_option,
    jobs_option,
    json_option,
    move_limit_option,
    output_form,
    record_argument,
    scheduler_option,
)


@click.command("simulate", short_help="Play a record on many times, with its unseen cards dealt afresh.")
@record_argument
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--count", type=WholeNumber(1), default=1000, show_default=True, metavar="N", help="How many runs.")
@click.option(
    "--until",
    type=click.Choice(("deal", "match"), case_sensitive=False),
    default="deal",
    show_default=True,
    help="Play to the end of this.",
)
@click.option("--seed", type=WholeNumber(), default=0, show_default=True, metavar="N", help="Deal other worlds.")
@click.option("--each", is_flag=True, help="Give a result for each run, and not a summary for each seat.")
@move_limit_option
@jobs_option
@scheduler_option
@json_option
@csv_option
def command(
    record: str,
    players: tuple[str, ...],
    count: int,
    until: str,
    seed: int,
    each: bool,
    move_limit: float,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    as_csv: bool,
) -> int:
    """Play a RECORD on from its end many times, and report each seat's points and wins.

    Each time, the cards written as ? are dealt afresh. A record of only the game's line stands for fresh deals. Give
    one PLAYER for all seats, or one each, as in the arena. Records that differ only in their last action are played in
    the same worlds.

    \b
    Example:
      knaves simulate fresh.txt casual --count 10000
      knaves simulate knock.txt normal easy easy easy --each --csv
    """
    from knaves.arena.simulation import Simulation
    from knaves.cli.commands.simulate.run import run_simulation
    from knaves.cli.record_input import opened

    form, reading = output_form(as_json, as_csv), opened(record, tell=False)
    simulation = Simulation.read(reading, players, count=count, until=until, seed=seed, move_limit=move_limit)
    return run_simulation(simulation, reading, form, each=each, jobs=jobs, scheduler=scheduler)
