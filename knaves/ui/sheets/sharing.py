"""The tally of wins, and a sheet as a file."""

import json
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from knaves.sheets.export import csv_text, match_record
from knaves.sheets.keeper import ScoreKeeper, stored_sheets
from knaves.sheets.lines import ScoreSheet
from knaves.sheets.tally import PersonTally, tally
from knaves.support.errors import KnavesError
from knaves.support.files import write_atomically
from knaves.support.language import gettext, ngettext
from knaves.support.text import printable
from knaves.ui.app import App
from knaves.ui.dialogs import Dialog, Prompt, show
from knaves.ui.scene import Download, Grid, Row, Text, Tone


def tally_grid(heading: str, people: Sequence[PersonTally]) -> Grid:
    rows = [[person.name, *map(str, (person.won, person.played - person.won, person.played))] for person in people]
    return Grid(rows, ["", gettext("Won"), gettext("Lost"), gettext("Matches")], heading)


def show_tally(app: App, sheet: ScoreSheet | None = None) -> None:
    """For one sheet and all others of its game, or else for every game."""
    by_game: dict[str, list[ScoreSheet]] = {}
    for _, stored in stored_sheets(app.storage):
        if sheet is None or stored.game == sheet.game:
            by_game.setdefault(gettext(stored.played_game.title), []).append(stored)
    grids = [tally_grid(gettext("This sheet"), tally([sheet]))] if sheet else []
    for game, sheets in by_game.items():
        heading = ngettext("{game}, {count} sheet", "{game}, all {count} sheets", len(sheets), game=game)
        grids += [tally_grid(heading, tally(sheets))] * (sheet is None or len(sheets) > 1)
    show(app, gettext("Tally"), grids)


def _file_stem(sheet: ScoreSheet) -> str:
    return f"{sheet.game}-{datetime.fromtimestamp(sheet.matches[0].started_at):%Y-%m-%d}"


def offer_csv(app: App, sheet: ScoreSheet) -> None:
    # Without a byte-order mark, Excel would misread the accents in names.
    _offer_file(app, gettext("Save as CSV"), f"{_file_stem(sheet)}.csv", "\ufeff" + csv_text(sheet))


def offer_record(app: App, keeper: ScoreKeeper) -> None:
    """A record holds one match, so with several this asks which."""
    title, begun = gettext("Save as a record"), [n for n, match in enumerate(keeper.sheet.matches) if match.lines]

    def offer(match: int) -> None:
        record, problems = match_record(keeper.ledger_of(match))
        text = json.dumps(record, ensure_ascii=False) + "\n"
        _offer_file(app, title, f"{_file_stem(keeper.sheet)}-match-{match + 1}.json", text, problems)

    def choose(match: int) -> None:
        app.pop()
        offer(match)

    if len(begun) == 1:
        offer(begun[0])
    else:
        rows = [Row(f"match:{n}", gettext("Match {number}", number=n + 1), partial(choose, n)) for n in begun]
        app.push(Dialog(app, title, rows, question=gettext("Which match?")))


def _offer_file(app: App, title: str, name: str, content: str, problems: Sequence[str] = ()) -> None:
    if app.on_page:
        download = Download(gettext("Save {file}", file=name), name=name, content=content)
        show(app, title, [*(Text(problem, Tone.BAD) for problem in problems), download])
        return

    def write(typed: str) -> None:
        path = Path(typed.strip() or name)
        if path.is_file() and path.read_bytes() != content.encode():
            raise KnavesError(gettext("There is a file called {file} already.", file=printable(str(path))))
        write_atomically(path, content, overwrite=False)
        for notice in (*problems, gettext("Saved as {file}.", file=printable(str(path.absolute())))):
            app.notify(notice)

    app.push(Prompt(app, title, gettext("Type a name for the file, or nothing for {file}.", file=name), write))
