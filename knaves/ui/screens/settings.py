"""The settings. Each change is saved at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from knaves.games import GAMES
from knaves.players import LEVELS
from knaves.storage.settings import PACES
from knaves.support.language import N_, gettext, language_name, languages, ngettext
from knaves.support.text import on_or_off
from knaves.ui.app import App, Screen
from knaves.ui.controls import number_keys
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import level_name
from knaves.ui.scene import Command, Page, Row, Scene, Tone
from knaves.ui.screens.browser_files import DataScreen
from knaves.ui.screens.house_rules import HouseRulesScreen
from knaves.ui.screens.names import names_row

_LEVEL_DETAILS = {
    "random": N_("Random opponents play any legal card."),
    "easy": N_("Easy opponents follow rules of thumb."),
    "casual": N_("Casual opponents know the game, but play by feel and make small mistakes."),
    "normal": N_("Normal opponents think ahead. No level ever sees your cards."),
    "expert": N_("Expert opponents think longest. No level ever sees your cards."),
}
_PACE_NAMES = {"slow": N_("slow"), "normal": N_("normal"), "fast": N_("fast"), "instant": N_("instant")}


def _choice_row(
    app: App, setting: str, label: str, values: Sequence[str], words: Callable[[str], str], detail: str, key: str
) -> Row:
    """A row that steps through the values. `words` puts one into the reader's language."""
    value = getattr(app.storage.settings, setting)
    place = values.index(value) if value in values else 0

    def turn(step: int) -> None:
        app.storage.change_settings(**{setting: values[(place + step) % len(values)]})

    return Row(setting, label, partial(turn, 1), words(values[place]), detail, key, previous=partial(turn, -1))


def _switch_row(app: App, setting: str, label: str, detail: str, key: str) -> Row:
    is_on = app.is_on(setting)
    switch = partial(app.storage.change_settings, **{setting: not is_on})
    return Row(setting, label, switch, on_or_off(is_on), detail, key, previous=partial(switch))


def level_row(app: App, key: str) -> Row:
    detail = gettext(_LEVEL_DETAILS[app.storage.settings.level])
    return _choice_row(app, "level", gettext("Opponents"), LEVELS, level_name, detail, key)


def language_row(app: App, key: str) -> Row:
    """Each language is named in itself, so that it can be found from any other."""

    def words(code: str) -> str:
        return language_name(code) if code else gettext("automatic")

    detail = gettext("Automatic follows the language of this device.")
    row = _choice_row(app, "language", gettext("Language"), ["", *languages()], words, detail, key)

    def choose(change: Command) -> None:
        app.forced_language = ""
        # A choice that is made now counts for more than the command line's.
        change()

    return replace(row, command=partial(choose, row.command), previous=partial(choose, row.previous or row.command))


def house_rules_row(app: App, key: str) -> Row:
    detail = gettext("Change a game's options.")
    return Row("house_rules", gettext("House rules"), lambda: app.push(HouseRulesMenu(app)), detail=detail, key=key)


class SettingsScreen(Screen):
    address = "/settings"

    def scene(self) -> Scene:
        app = self.app
        switch = partial(_switch_row, app)
        pausing = gettext("How long the computer players pause over each move.")
        colours = gettext("Blue diamonds and green clubs, but not in A Knight:  A♠  K♥  Q♦  J♣")
        passing = gettext("Pass each chance to knock after a moment.")
        declaring = gettext("Declare how a card matches without asking.")
        rows = [
            level_row(app, key="1"),
            _choice_row(app, "pace", gettext("Pace"), [*PACES], lambda pace: gettext(_PACE_NAMES[pace]), pausing, "2"),
            switch("sound", gettext("Sound"), gettext("Sounds at the table."), "3"),
            switch("four_colours", gettext("Four suit colours"), colours, "4"),
            switch("auto_pass", gettext("Auto-pass in Toepen"), passing, "5"),
            switch("auto_declare", gettext("Auto-declare in A Knight"), declaring, "6"),
            house_rules_row(app, key="7"),
            names_row(app, key="8"),
            language_row(app, key="9"),
        ]
        if app.on_page:
            tapping = gettext("A tap plays a card at once, instead of choosing it first.")
            rows.append(switch("one_tap", gettext("Play on one tap"), tapping, "0"))
            keeping = gettext("Export everything to a file, or import one.")
            rows.append(Row("data", gettext("Your data"), lambda: app.push(DataScreen(app)), detail=keeping, key="D"))
        return Scene(gettext("Settings"), Page(rows), tools=[back_button(app)])


class HouseRulesMenu(Screen):
    address = "/rules"

    def scene(self) -> Scene:
        rows = [
            Row(name, gettext(game.title), partial(self._open, name), self._changes(name), key=key, tone=Tone.QUIET)
            for (name, game), key in zip(GAMES.items(), number_keys(), strict=False)
        ]
        return Scene(gettext("House rules"), Page(rows), tools=[back_button(self.app)])

    def _changes(self, game: str) -> str:
        count = len(self.app.storage.settings.house_rules.get(game, ()))
        return ngettext("{count} change", "{count} changes", count) if count else gettext("standard")

    def _open(self, game: str) -> None:
        self.app.push(HouseRulesScreen(self.app, game))
