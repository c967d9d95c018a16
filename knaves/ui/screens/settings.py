"""The settings. Each change is saved at once."""

from collections.abc import Sequence
from functools import partial

from knaves.games import GAMES
from knaves.players import LEVELS
from knaves.storage.settings import PACES
from knaves.support.text import counted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Page, Row, Scene, Tone
from knaves.ui.screens.house_rules import HouseRulesScreen
from knaves.ui.screens.names import names_row

_SWITCH = (False, True)
_LEVEL_DETAILS = {
    "random": "Random opponents play any legal card.",
    "easy": "Easy opponents follow rules of thumb.",
    "normal": "Normal opponents think ahead. No level ever sees your cards.",
    "expert": "Expert opponents think longest. No level ever sees your cards.",
}


def _setting_row(app: App, label: str, name: str, choices: Sequence[object], detail: str, key: str) -> Row:
    value = app.is_on(name) if choices is _SWITCH else getattr(app.storage.settings, name)

    def turn(step: int) -> None:
        app.storage.change_settings(**{name: choices[(choices.index(value) + step) % len(choices)]})

    shown = value if isinstance(value, str) else "on" if value else "off"
    return Row(name, label, partial(turn, 1), shown, detail, key, previous=partial(turn, -1))


def level_row(app: App, key: str) -> Row:
    return _setting_row(app, "Opponents", "level", LEVELS, _LEVEL_DETAILS[app.storage.settings.level], key)


class SettingsScreen(Screen):
    def scene(self) -> Scene:
        app = self.app
        row = partial(_setting_row, app)
        rows = [
            level_row(app, key="1"),
            row("Pace", "pace", list(PACES), "How long the computer players pause over each move.", "2"),
            row("Sound", "sound", _SWITCH, "The terminal's bell.", "3"),
            row(
                "Four suit colours",
                "four_colours",
                _SWITCH,
                "Blue diamonds and green clubs, but not in A Knight:  A♠  K♥  Q♦  J♣",
                "4",
            ),
            row("Auto-pass in Toepen", "auto_pass", _SWITCH, "Pass each chance to knock after a moment.", "5"),
            row(
                "Auto-declare in A Knight",
                "auto_declare",
                _SWITCH,
                "Declare how a card matches without asking.",
                "6",
            ),
            Row(
                "house_rules",
                "House rules",
                lambda: app.push(HouseRulesMenu(app)),
                detail="Change a game's options.",
                key="7",
            ),
            names_row(app, key="8"),
        ]
        return Scene("Settings", Page(rows), tools=[back_button(app)])


class HouseRulesMenu(Screen):
    def scene(self) -> Scene:
        changed = self.app.storage.settings.house_rules
        rows = [
            Row(
                name,
                game.title,
                partial(self._open, name),
                value=counted(len(changed[name]), "change") if changed.get(name) else "standard",
                key=str(number),
                tone=Tone.QUIET,
            )
            for number, (name, game) in enumerate(GAMES.items(), 1)
        ]
        return Scene("House rules", Page(rows), tools=[back_button(self.app)])

    def _open(self, game: str) -> None:
        self.app.push(HouseRulesScreen(self.app, game))
