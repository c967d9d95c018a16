"""`knaves generate`."""

import click

from knaves.cli.options import WholeNumber, jobs_option, scheduler_option
from knaves.studies import STUDY_GAMES
from knaves.studies.titles import THEMES


@click.command("generate", short_help="Mine legal deals for new studies.")
@click.argument("game", metavar="GAME", type=click.Choice(STUDY_GAMES, case_sensitive=False))
@click.option("--count", metavar="N", type=WholeNumber(1), required=True, help="How many studies.")
@click.option(
    "--cards", metavar="K", type=WholeNumber(), required=True, help="Cards a hand: 2 to 9, or in Toepen 2 to 4."
)
@click.option("--out", metavar="PACK", type=click.Path(dir_okay=False), required=True, help="The pack to write.")
@click.option(
    "--seed", metavar="N", type=WholeNumber(), help="The same seed gives the same pack.  [default: a fresh one]"
)
@click.option("--depth", metavar="N", type=WholeNumber(), help="Only studies of this choice depth, from 1 to K - 1.")
@click.option(
    "--theme",
    metavar="NAME",
    type=click.Choice(tuple(THEMES), case_sensitive=False),
    help=f"Only studies of this theme: {', '.join(THEMES)}.",
)
@jobs_option
@scheduler_option
def command(
    game: str,
    count: int,
    cards: int,
    out: str,
    seed: int | None,
    depth: int | None,
    theme: str | None,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    """Make a pack of new studies of GAME, knaves or toepen.

    Ctrl+C keeps what has been found. A file that PACK replaces is kept beside it, as PACK.bak.

    \b
    Example:
      knaves generate knaves --count 20 --cards 5 --theme duck --out ducks.json
    """
    from knaves.cli.commands.generate.run import write_new_pack
    from knaves.matches.match import checked_seed
    from knaves.studies.mining import Request

    return write_new_pack(Request(game, cards, checked_seed(seed), depth, theme), count, out, jobs, scheduler)
