"""`knaves advise`."""

import click

from knaves.cli.options import WholeNumber, json_option, record_argument


@click.command("advise", short_help="Say what each legal action is worth, by what the seat to move knows.")
@record_argument
@click.option("--at", type=WholeNumber(0), metavar="N", help="Advise after N actions, unwritten passes included.")
@click.option("--level", metavar="LEVEL", help="Think only as long as normal or expert does.")
@click.option("--seed", type=WholeNumber(), default=0, metavar="N", help="Sample other worlds.")
@json_option
def command(record: str, at: int | None, level: str | None, seed: int, as_json: bool) -> None:
    """Say what each legal action in a RECORD is worth to the seat to move, best first.

    Only what that seat has seen is used, so the other hands may be written as ?.

    \b
    Example:
      knaves advise friday.txt
    """
    from knaves.cli.commands.advise.report import show_advice
    from knaves.cli.record_input import opened

    show_advice(opened(record, tell=False), at, level, seed, as_json)
