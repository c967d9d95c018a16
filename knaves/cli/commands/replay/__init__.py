"""`knaves replay`."""

import click

from knaves.cli.options import WholeNumber, json_option, record_argument


@click.command("replay", short_help="Check a record and show where it stands.")
@record_argument
@click.option("--at", type=WholeNumber(0), metavar="N", help="Stop after N actions, unwritten passes included.")
@json_option
def command(record: str, at: int | None, as_json: bool) -> None:
    """Check a RECORD, and show where it stands, with its position line if it has one.

    \b
    Example:
      knaves replay match.json --at 12
    """
    from knaves.cli.commands.replay.report import show_standing
    from knaves.cli.record_input import opened

    show_standing(opened(record, tell=False), at, as_json)
