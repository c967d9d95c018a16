"""`knaves score`."""

from typing import TYPE_CHECKING

import click

from knaves.cli.launch import launch
from knaves.cli.options import GAME, WholeNumber, plain_option, rule_option
from knaves.cli.output import say, utf8_output
from knaves.support.errors import KnavesError
from knaves.support.text import listed, quoted

if TYPE_CHECKING:
    from knaves.sheets.lines import ScoreSheet


@click.command("score", short_help="Keep the score of a game with real cards.")
@click.argument("game", type=GAME, required=False)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--table", metavar="NAME", help="Start from the rules of this table, such as cafe in Toepen.")
@rule_option
@click.option("--new", "fresh", is_flag=True, help="Begin a new sheet even if these players have one under way.")
@click.option("--csv", "as_csv", is_flag=True, help="Write the latest sheet as CSV, instead of opening it.")
@click.option("--record", "as_record", is_flag=True, help="Write its last match as a record, instead of opening it.")
@click.option("--match", "match_number", type=WholeNumber(1), metavar="N", help="With --record: this match.")
@plain_option
def command(
    game: str | None,
    names: tuple[str, ...],
    table: str | None,
    rules: dict[str, str],
    fresh: bool,
    as_csv: bool,
    as_record: bool,
    match_number: int | None,
    plain: bool,
) -> None:
    """Open a score sheet for the players with these NAMEs, who sit clockwise. The last one deals first.

    The same command continues that sheet. With no GAME, it lists all sheets and their tally.

    \b
    Example:
      knaves score toepen Anna Bram Cato Daan --table cafe
      knaves score knaves Anna Bram Cato --rule target=30
      knaves score --csv
    """
    if as_csv and as_record:
        raise click.UsageError("give --csv or --record, not both")
    if match_number and not as_record:
        raise click.UsageError("--match goes with --record")
    if (table or rules or fresh) and not names:
        raise click.UsageError("--table, --rule and --new go with a game and its players' names")
    wanted = _wanted_sheet(game, names, table, rules) if game and (names or not (as_csv or as_record)) else None
    if as_csv or as_record:
        _write_out(_latest_sheet(game, wanted), as_csv, match_number)
        return
    from knaves.ui.sheets.opening import SheetList, sheet_for

    launch(lambda app: sheet_for(app, wanted, fresh) if wanted else SheetList(app), plain)


def _wanted_sheet(game: str, names: tuple[str, ...], table: str | None, rules: dict[str, str]) -> "ScoreSheet":
    from knaves.games import find_game
    from knaves.sheets.keeper import new_sheet

    rules_type = find_game(game).rules
    chosen = rules_type.tables.get(table.lower().replace("é", "e")) if table else {}
    if chosen is None:
        offer = f"its tables are {listed(rules_type.tables)}" if rules_type.tables else "it has only house rules"
        raise KnavesError(f"{game} has no table {quoted(table)}: {offer}")
    from_table = {name: value for name, value in chosen.items() if name != rules_type.seats_option}
    people = [name for word in names for name in word.split(",") if name.strip()]
    return new_sheet(game, people, from_table | rules)


def _latest_sheet(game: str | None, wanted: "ScoreSheet | None") -> "ScoreSheet":
    from knaves.sheets.keeper import stored_sheets
    from knaves.storage import Storage

    storage = Storage()
    sheets = [sheet for _, sheet in stored_sheets(storage) if game in (None, sheet.game)]
    for notice in storage.take_notices():
        say(notice)
    for sheet in sheets:
        if wanted is None or list(map(str.casefold, sheet.names)) == list(map(str.casefold, wanted.names)):
            return sheet
    raise KnavesError("there is no such score sheet" if game else "there is no score sheet yet")


def _write_out(sheet: "ScoreSheet", as_csv: bool, match_number: int | None) -> None:
    from knaves.cli.output import emit_json
    from knaves.sheets.export import csv_text, match_record
    from knaves.sheets.ledger import SheetTable, score_match

    if as_csv:
        utf8_output().write(csv_text(sheet))
        return
    number = match_number or max((n for n, match in enumerate(sheet.matches, start=1) if match.lines), default=1)
    if number > len(sheet.matches):
        raise KnavesError(f"there is no match {number}: the sheet's last is match {len(sheet.matches)}")
    record, problems = match_record(score_match(SheetTable.of(sheet), sheet.matches[number - 1]))
    for problem in problems:
        say(problem)
    emit_json(record)
