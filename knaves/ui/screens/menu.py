"""The main menu, the choice of a match, and the unfinished games."""

import time
from collections.abc import Callable
from functools import partial

from knaves.games import GAMES
from knaves.games.game import Game
from knaves.session.saved_mistakes import due_mistakes
from knaves.storage import Save
from knaves.storage.folder import OutOfReachError
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext
from knaves.ui.app import App, Screen
from knaves.ui.controls import number_keys
from knaves.ui.dialogs import Dialog, ask_to_quit, back_button, confirm
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.screens.board_menu import board_menu
from knaves.ui.screens.choice import opener
from knaves.ui.screens.learn import learn_menu
from knaves.ui.screens.match import resume_match, start_match
from knaves.ui.screens.menu_help import help_blocks
from knaves.ui.screens.multiplayer_setup import set_up_one_keyboard
from knaves.ui.screens.my_games import MyGames
from knaves.ui.screens.names import names_row
from knaves.ui.screens.posters import play_button, posters
from knaves.ui.screens.save_words import save_words
from knaves.ui.screens.settings import SettingsScreen, house_rules_row, level_row
from knaves.ui.screens.statistics import StatisticsScreen
from knaves.ui.screens.study import resume_study
from knaves.ui.screens.study_menu import StudyMenu
from knaves.ui.sheets.opening import open_score_sheets

_RESUMERS: dict[str, Callable[[App, Save], Screen]] = {
    "match": resume_match,
    "study": resume_study,
}
WELCOME = N_("New here? Choose Learn to play, for a guided first deal of any game.")


class SavesScreen(Screen):
    """A screen that offers unfinished games."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.saves: list[Save] = []

    def shown(self) -> None:
        self.saves = [save for save in self.app.storage.unfinished() if save.kind in _RESUMERS]

    def resume(self, listed: Save) -> None:
        self.shown()  # Another running copy may have played on, or finished it.
        save = next((save for save in self.saves if save.id == listed.id), None)
        if save is None:
            self.app.notify(gettext("That game is no longer unfinished."))
            return
        try:
            screen = _RESUMERS[save.kind](self.app, save)
        except OutOfReachError:
            raise
        except KnavesError as error:
            save.set_aside(str(error))
            self.shown()
        else:
            self.app.push(screen)


class MainMenu(SavesScreen):
    _is_new, _due = False, 0

    def shown(self) -> None:
        super().shown()
        self._is_new, self._due = (
            not self.app.storage.has_played(),
            len(due_mistakes(self.app.storage, self.app.today())),
        )

    def scene(self) -> Scene:
        app = self.app

        def opens(id: str, label: str, key: str, screen: Callable[[App], Screen], detail: str, value: str = "") -> Row:
            return Row(id, gettext(label), opener(app, screen), value, gettext(detail), key)

        due = ngettext("{count} mistake due", "{count} mistakes due", self._due) if self._due else ""
        start_here = gettext("start here") if self._is_new else ""
        rows = [
            opens("match", N_("Match"), "M", MatchMenu, N_("Play a game of your choice against the computer.")),
            opens("studies", N_("Studies"), "S", StudyMenu, N_("Open-hand puzzles, each with a proved answer."), due),
            opens(
                "learn_to_play",
                N_("Learn to play"),
                "L",
                learn_menu,
                N_("Guided deals, practice and watching."),
                start_here,
            ),
            opens("my_games", N_("My games"), "G", MyGames, N_("Review a finished match, or play its cards again.")),
            opens(
                "analysis_board",
                N_("Analysis board"),
                "B",
                board_menu,
                N_("Try out any card in a record, study or position."),
            ),
            opens("statistics", N_("Statistics"), "T", StatisticsScreen, N_("Your results by game, table and level.")),
            Row(
                "score",
                gettext("Score sheet"),
                partial(open_score_sheets, app),
                "",
                gettext("Keep the score of a game with real cards."),
                "R",
            ),
            opens("settings", N_("Settings"), "O", SettingsScreen, N_("Pace, sound, language, house rules and names.")),
            opens("help", N_("Help"), "H", menu_help, N_("The games, the table and your saved data.")),
            Row("quit", gettext("Quit"), partial(ask_to_quit, app), "", gettext("Unfinished games wait for you."), "Q"),
        ]
        if len(self.saves) > 1:
            label, count = N_("Unfinished games"), str(len(self.saves))
            rows.insert(0, opens("unfinished_games", label, "U", UnfinishedGames, N_("Choose another."), count))
        for save in self.saves[:1]:
            name, summary = save_words(app.storage, save)
            rows.insert(0, Row("continue", gettext("Continue"), partial(self.resume, save), name, summary, "C"))
        shortcuts = [
            Button("help", gettext("Help"), "?", opener(app, menu_help), hidden=True),
            Button("quit", gettext("Quit"), "X", partial(ask_to_quit, app), hidden=True),
        ]
        welcome = gettext(WELCOME) if self._is_new else ""
        title = gettext("Knaves, Toepen and A Knight")
        pictured = app, self._is_new, self.saves, self.resume
        page = Page(rows, cover=True, posters=posters(*pictured), play=play_button(*pictured))
        return Scene(title, page, message=welcome, tone=Tone.GOOD, tools=shortcuts)


def menu_help(app: App) -> Screen:
    dialog = Dialog(app, gettext("Help"), help_blocks())
    dialog.address = "/help"
    return dialog


class MatchMenu(Screen):
    address = "/play"

    def scene(self) -> Scene:
        app = self.app
        house_rules = app.storage.settings.house_rules
        blocks: list[Block] = [
            Row(
                name,
                gettext(game.title),
                partial(self._start, game),
                value=gettext("house rules") if house_rules.get(name) else "",
                detail=gettext(game.blurb),
                key=key,
                tone=Tone.QUIET,
            )
            for (name, game), key in zip(GAMES.items(), number_keys(), strict=False)
        ]
        several = partial(set_up_one_keyboard, app)
        blocks += [
            Text(""),
            level_row(app, key="L"),
            house_rules_row(app, key="R"),
            names_row(app, key="N"),
            Row("several_people", gettext("Several people"), several, "", gettext("Take turns on this device."), "P"),
        ]
        return Scene(gettext("New match"), Page(blocks), tools=[back_button(app)])

    def _start(self, game: Game) -> None:
        if set_up := game.load("setup"):
            set_up(self.app)
        else:
            self.app.replace(start_match(self.app, game.name))


class UnfinishedGames(SavesScreen):
    address = "/saved"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.deleting = False

    def scene(self) -> Scene:
        choose = self._ask_delete if self.deleting else self.resume
        rows = [
            Row(
                f"save:{save.id}",
                words.title,
                partial(choose, save),
                _when(save.saved_at),
                words.summary,
                tone=Tone.QUIET,
            )
            for save, words in ((save, save_words(self.app.storage, save)) for save in self.saves)
        ]
        switch = Button(
            "delete",
            gettext("Stop deleting") if self.deleting else gettext("Delete a game"),
            "D",
            self._switch,
            enabled=bool(rows),
        )
        question = gettext("Which game do you want to delete?") if self.deleting and rows else ""
        body = Page(rows or [Text(gettext("Nothing is unfinished."))])
        return Scene(gettext("Unfinished games"), body, question=question, tools=[switch, back_button(self.app)])

    def _switch(self) -> None:
        self.deleting = not self.deleting

    def _ask_delete(self, save: Save) -> None:
        def delete() -> None:
            save.discard()
            self.shown()

        confirm(
            self.app,
            gettext("Delete"),
            gettext("Delete {title} ({summary})?", **save_words(self.app.storage, save)._asdict()),
            delete,
        )


def _when(moment: float) -> str:
    try:
        local = time.localtime(moment)
    except (ValueError, OverflowError, OSError):
        return ""
    months = gettext("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    blanks = {"day": f"{local.tm_mday:02}", "month": months[local.tm_mon - 1], "time": time.strftime("%H:%M", local)}
    return gettext("{day} {month} {time}", **blanks)
