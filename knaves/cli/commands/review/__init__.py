"""`knaves review`."""

from typing import Any

import click

from knaves.cli.options import DecimalNumber, WholeNumber, csv_option, json_option, output_form


@click.command("review")
@click.argument(
    "records", nargs=-1, required=True, metavar="RECORD...", type=click.Path(readable=False, allow_dash=True)
)
@click.option("--seat", default="0", metavar="N|NAME", help="Whose decisions to review.  [default: 0]")
@click.option("--all", "every", is_flag=True, help="List every decision with a choice, not only the cards.")
@click.option("--max-nodes", type=WholeNumber(), metavar="N", help="Give up on an open-hand value after so many nodes.")
@click.option(
    "--time-limit", type=DecimalNumber(), metavar="SECONDS", help="For each deal's open-hand values.  [default: 6]"
)
@click.option("--memory", type=DecimalNumber(), metavar="MB", help="The most memory for their search.  [default: 256]")
@json_option
@csv_option
def command(records: tuple[str, ...], seat: str, every: bool, as_json: bool, as_csv: bool, **limits: Any) -> int:
    """Find one seat's mistakes in records of any game.

    Each decision is judged by what that seat knew. Its loss is the chance of winning the match that it gave away: from
    1% it is an inaccuracy, from 3% a mistake and from 8% a blunder. In Knaves and Toepen each card also gets its exact
    value with all hands face up, which shows what was luck.

    \b
    Example:
      knaves review match.json --seat 1
      knaves review match.json --all --json --time-limit 60
      knaves review monday.txt friday.txt --seat Anna --csv
    """
    from knaves.analysis.open_hand import read_limits
    from knaves.cli.commands.review.run import review_files

    return review_files(records, seat, read_limits(**limits), every, output_form(as_json, as_csv))
