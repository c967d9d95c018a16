"""The main menu, the choice of a match, and the unfinished games."""

import time
from collections.abc import Callable
from functools import partial

from knaves.games import GAMES
from knaves.session.saved_mistakes import due_mistakes
from knaves.storage import Save
from knaves.storage.folder import OutOfReachError
from knaves.support.errors import KnavesError
from knaves.support.text import counted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import ask_to_quit, back_button, confirm, show
from knaves.ui.presenters.wording import capitalised
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.screens.company import set_up_one_keyboard
from knaves.ui.screens.learn import board_menu, learn_menu
from knaves.ui.screens.match import resume_match, start_match
from knaves.ui.screens.menu_help import BLURBS, HELP
from knaves.ui.screens.my_games import MyGames
from knaves.ui.screens.names import names_row
from knaves.ui.screens.practice import coached
from knaves.ui.screens.settings import HouseRulesMenu, SettingsScreen, level_row
from knaves.ui.screens.setup import set_up_toepen
from knaves.ui.screens.statistics import StatisticsScreen
from knaves.ui.screens.study import resume_study
from knaves.ui.screens.study_menu import StudyMenu

_RESUMERS: dict[str, Callable[[App, Save], Screen]] = {
    "match": lambda app, save: coached(resume_match(app, save)),
    "study": resume_study,
}
WELCOME = "New here? Choose Learn to play, for a guided first deal of any game."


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
            self.app.notify("That game is no longer unfinished.")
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
        self._is_new, self._due = not self.app.storage.has_played(), len(due_mistakes(self.app.storage))

    def scene(self) -> Scene:
        app = self.app

        def opens(id: str, label: str, key: str, screen: Callable[[App], Screen], detail: str, value: str = "") -> Row:
            return Row(id, label, lambda: app.push(screen(app)), value, detail, key)

        due = f"{counted(self._due, 'mistake')} due" if self._due else ""
        rows = [
            opens("match", "Match", "M", MatchMenu, "Play one of five games against the computer."),
            opens("studies", "Studies", "S", StudyMenu, "Open-hand puzzles, each with a proved answer.", due),
            opens(
                "learn_to_play",
                "Learn to play",
                "L",
                learn_menu,
                "Guided deals, practice and watching.",
                "start here" * self._is_new,
            ),
            opens("my_games", "My games", "G", MyGames, "Review a finished match, or play its cards again."),
            opens(
                "analysis_board", "Analysis board", "B", board_menu, "Try out any card in a record, study or position."
            ),
            opens("statistics", "Statistics", "T", StatisticsScreen, "Your results by game, table and level."),
            opens("settings", "Settings", "O", SettingsScreen, "Pace, sound, colours, house rules and names."),
            Row(
                "help",
                "Help",
                partial(show, app, "Help", HELP),
                key="H",
                detail="The games, the keys and your saved data.",
            ),
            Row("quit", "Quit", partial(ask_to_quit, app), key="Q", detail="Unfinished games wait for you."),
        ]
        if len(self.saves) > 1:
            rows.insert(
                0,
                opens(
                    "unfinished_games",
                    "Unfinished games",
                    "U",
                    UnfinishedGames,
                    "Choose another.",
                    str(len(self.saves)),
                ),
            )
        for save in self.saves[:1]:
            rows.insert(
                0, Row("continue", "Continue", partial(self.resume, save), save.title, capitalised(save.summary), "C")
            )
        shortcuts = [
            Button("help", "Help", "?", partial(show, app, "Help", HELP), hidden=True),
            Button("quit", "Quit", "X", partial(ask_to_quit, app), hidden=True),
        ]
        return Scene(
            "Knaves, Toepen and A Knight",
            Page(rows, cover=True),
            (),
            WELCOME * self._is_new,
            Tone.GOOD,
            tools=shortcuts,
        )


class MatchMenu(Screen):
    def scene(self) -> Scene:
        app = self.app
        house_rules = app.storage.settings.house_rules
        blocks: list[Block] = [
            Row(
                name,
                game.title,
                partial(self._start, name),
                value="house rules" if house_rules.get(name) else "",
                detail=BLURBS.get(name, ""),
                key=str(number),
                tone=Tone.QUIET,
            )
            for number, (name, game) in enumerate(GAMES.items(), 1)
        ]
        blocks += [
            Text(""),
            level_row(app, key="L"),
            Row(
                "house_rules",
                "House rules",
                lambda: app.push(HouseRulesMenu(app)),
                key="R",
                detail="Change a game's options.",
            ),
            names_row(app, key="N"),
            Row(
                "several_people",
                "Several people",
                partial(set_up_one_keyboard, app),
                key="P",
                detail="Take turns at this keyboard.",
            ),
        ]
        return Scene("New match", Page(blocks), tools=[back_button(app)])

    def _start(self, game: str) -> None:
        if game == "toepen":
            set_up_toepen(self.app)
        else:
            self.app.replace(start_match(self.app, game))


class UnfinishedGames(SavesScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.deleting = False

    def scene(self) -> Scene:
        choose = self._ask_delete if self.deleting else self.resume
        rows = [
            Row(
                f"save:{save.id}",
                save.title,
                partial(choose, save),
                _when(save.saved_at),
                capitalised(save.summary),
                tone=Tone.QUIET,
            )
            for save in self.saves
        ]
        switch = Button(
            "delete", "Stop deleting" if self.deleting else "Delete a game", "D", self._switch, enabled=bool(rows)
        )
        question = "Which game do you want to delete?" if self.deleting and rows else ""
        body = Page(rows or [Text("Nothing is unfinished.")])
        return Scene("Unfinished games", body, question=question, tools=[switch, back_button(self.app)])

    def _switch(self) -> None:
        self.deleting = not self.deleting

    def _ask_delete(self, save: Save) -> None:
        def delete() -> None:
            save.discard()
            self.shown()

        confirm(self.app, "Delete", f"Delete {save.title} ({save.summary})?", delete)


def _when(moment: float) -> str:
    try:
        return time.strftime("%d %b %H:%M", time.localtime(moment))
    except (ValueError, OverflowError, OSError):
        return ""
