"""Opening a score sheet: the list of them, and setting up a new one."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from knaves.engine.options import Rules
from knaves.games import GAMES
from knaves.games.game import Game
from knaves.sheets.keeper import ScoreKeeper, new_sheet, stored_sheets
from knaves.sheets.lines import ScoreSheet
from knaves.storage import Save
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button, confirm
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.screens.house_rules import HouseRulesScreen
from knaves.ui.sheets.players import ask_names
from knaves.ui.sheets.sharing import show_tally
from knaves.ui.sheets.sheet import ADDRESS, SheetScreen

# A sheet that was last written longer ago than this belongs to another evening.
EVENING_SECONDS = 8 * 3600
_FIRST_GAME = "toepen"
_TABLE_NAMES = {"classic": N_("Classic"), "cafe": N_("Café")}


def _is_tonight(save: Save) -> bool:
    return time.time() - save.saved_at < EVENING_SECONDS


def open_score_sheets(app: App) -> None:
    """Opens this evening's sheet, so that a reload leads back to it. Under it is the list of all sheets."""
    sheets = stored_sheets(app.storage)
    if not sheets:
        app.push(NewSheetScreen(app, None))
        return
    app.push(SheetList(app))
    if _is_tonight(sheets[0][0]):
        app.push(SheetScreen(app, ScoreKeeper(*sheets[0])))


def find_sheet(sheets: Sequence[tuple[Save, ScoreSheet]], wanted: ScoreSheet) -> tuple[Save, ScoreSheet] | None:
    """The latest sheet with these players, game and rules."""

    def table_of(sheet: ScoreSheet) -> object:
        return sheet.game, [name.casefold() for name in sheet.names], sheet.table_rules

    return next(((save, sheet) for save, sheet in sheets if table_of(sheet) == table_of(wanted)), None)


def sheet_for(app: App, wanted: ScoreSheet, fresh: bool = False) -> Screen:
    """Continues these players' sheet if it is this evening's or has a match under way. Otherwise begins a new one."""
    if not fresh and (found := find_sheet(stored_sheets(app.storage), wanted)):
        save, sheet = found
        last = sheet.matches[-1]
        if _is_tonight(save) or (last.lines and not last.winners):
            return SheetScreen(app, ScoreKeeper(save, sheet))
    return SheetScreen(app, ScoreKeeper.start(app.storage, wanted))


class SheetList(Screen):
    address = ADDRESS

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._sheets: list[tuple[Save, ScoreSheet]] = []
        self._deleting = False

    def shown(self) -> None:
        self._sheets = stored_sheets(self.app.storage)

    def scene(self) -> Scene:
        app, latest = self.app, self._sheets[0][1] if self._sheets else None
        about = gettext("Keep the score of a game with real cards.")
        new = Row("new", gettext("New sheet"), lambda: app.push(NewSheetScreen(app, latest)), detail=about, key="N")
        rows = [self._row(save, sheet) for save, sheet in self._sheets]
        switch = gettext("Stop deleting") if self._deleting else gettext("Delete a sheet")
        tools = [
            Button("tally", gettext("Tally"), "T", partial(show_tally, app), hidden=not rows),
            Button("delete", switch, "D", self._switch, hidden=not rows),
            back_button(app),
        ]
        question = gettext("Which sheet do you want to delete?") if self._deleting and rows else ""
        return Scene(gettext("Score sheets"), Page([new, *rows]), question=question, tools=tools)

    def _row(self, save: Save, sheet: ScoreSheet) -> Row:
        label = f"{datetime.fromtimestamp(sheet.matches[0].started_at):%Y-%m-%d}  {gettext(sheet.played_game.title)}"
        last, finished = sheet.matches[-1], sum(bool(match.winners) for match in sheet.matches)
        value = (
            gettext("under way")
            if last.lines and not last.winners
            else ngettext("{count} match", "{count} matches", finished)
        )
        choose = partial(self._ask_delete, save, label) if self._deleting else partial(self._open, save.id)
        return Row(f"sheet:{save.id}", label, choose, value, ", ".join(sheet.names), tone=Tone.QUIET)

    def _open(self, id: str) -> None:
        self.shown()  # Another running copy may have written on it since.
        for save, sheet in self._sheets:
            if save.id == id:
                self.app.push(SheetScreen(self.app, ScoreKeeper(save, sheet)))

    def _switch(self) -> None:
        self._deleting = not self._deleting

    def _ask_delete(self, save: Save, label: str) -> None:
        def delete() -> None:
            save.discard()
            self._deleting = False
            self.shown()

        question = gettext("Delete {title} ({summary})?", title=label, summary=save.summary)
        confirm(self.app, gettext("Delete"), question, delete)


class NewSheetScreen(Screen):
    """It starts from the players, game and rules of the sheet before."""

    address = ADDRESS

    def __init__(self, app: App, latest: ScoreSheet | None) -> None:
        super().__init__(app)
        self.names = latest.names if latest else ()
        self.game = latest.played_game if latest else GAMES[_FIRST_GAME]
        self._rules: dict[str, Rules] = {
            sheet.game: sheet.table_rules for _, sheet in reversed(stored_sheets(app.storage))
        }
        self._problem = ""

    def _chosen_rules(self) -> dict[str, object]:
        """Those that differ from the game's defaults. The number of players follows from the names."""
        defaults = self.game.rules().spelled()
        chosen = self._rules.get(self.game.name, self.game.rules()).spelled()
        return self._without_seats({name: value for name, value in chosen.items() if value != defaults[name]})

    def _without_seats(self, rules: Mapping[str, object]) -> dict[str, object]:
        return {name: value for name, value in rules.items() if name != self.game.rules.seats_option}

    def _table(self) -> str | None:
        tables = self.game.rules.tables
        return next((name for name in tables if self._without_seats(tables[name]) == self._chosen_rules()), None)

    def scene(self) -> Scene:
        app, changes = self.app, len(self._chosen_rules())
        players = ", ".join(self.names) or gettext("Type the names once, clockwise round the table.")
        blocks: list[Block] = [
            Text(gettext("For a game with real cards. Say what happens, and the sheet keeps the score."), Tone.QUIET),
            Row(
                "game",
                gettext("Game"),
                partial(self._step_game, 1),
                gettext(self.game.title),
                key="G",
                previous=partial(self._step_game, -1),
            ),
            Row(
                "players",
                gettext("Players"),
                partial(ask_names, app, self.names, self._set_names),
                str(len(self.names) or ""),
                players,
                "P",
                current=not self.names,
            ),
        ]
        if self.game.rules.tables:
            table = self._table()
            value = gettext(_TABLE_NAMES.get(table, table)) if table else gettext("own rules")
            blocks.append(
                Row(
                    "table",
                    gettext("Rules"),
                    partial(self._step_table, 1),
                    value,
                    key="T",
                    previous=partial(self._step_table, -1),
                )
            )
        changed = ngettext("{count} change", "{count} changes", changes) if changes else ""
        blocks.append(Row("house_rules", gettext("House rules"), self._edit_rules, changed, key="R"))
        answers = [Button("start", gettext("Start"), "S", self._start)]
        return Scene(
            gettext("New score sheet"),
            Page(blocks),
            message=self._problem,
            tone=Tone.BAD,
            answers=answers,
            tools=[back_button(app)],
        )

    def _step_game(self, step: int) -> None:
        games = list(GAMES.values())
        self.game, self._problem = games[(games.index(self.game) + step) % len(games)], ""

    def _step_table(self, step: int) -> None:
        tables, table = list(self.game.rules.tables), self._table()
        chosen = tables[(tables.index(table) + step) % len(tables) if table else 0]
        self._set_rules(self.game.rules.read(self.game.rules.tables[chosen]))

    def _set_rules(self, rules: Rules) -> None:
        self._rules[self.game.name] = rules

    def _set_names(self, names: tuple[str, ...]) -> None:
        self.names, self._problem = names, ""

    def _edit_rules(self) -> None:
        self.app.push(
            SheetRulesScreen(self.app, self.game, self.game.rules.read(self._chosen_rules()), self._set_rules)
        )

    def _start(self) -> None:
        if not self.names:
            ask_names(self.app, (), self._set_names)
            return
        try:
            sheet = new_sheet(self.game.name, self.names, self._chosen_rules())
        except KnavesError as error:
            self._problem = str(error)
            return
        app = self.app
        app.pop()
        if not (app.screens and isinstance(app.top, SheetList)):
            app.push(SheetList(app))
        app.push(SheetScreen(app, ScoreKeeper.start(app.storage, sheet)))


class SheetRulesScreen(HouseRulesScreen):
    """The house rules of one sheet. The person's settings stay as they are."""

    address = ADDRESS

    def __init__(self, app: App, game: Game, rules: Rules, take: Callable[[Rules], object]) -> None:
        super().__init__(app, game.name)
        self.values, self._take = rules.spelled(), take

    def rows(self) -> list[Row]:
        return [row for row in super().rows() if row.id != self.game.rules.seats_option]

    def scene(self) -> Scene:
        return replace(super().scene(), body=Page(self.rows()))

    def _save(self, rules: Rules) -> None:
        self.values = rules.spelled()
        self._take(rules)
