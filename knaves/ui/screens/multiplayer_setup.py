"""Setting up a match for several people: the game, its rules, and who takes each seat."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from knaves.engine.options import Rules
from knaves.games import GAMES
from knaves.games.game import Game
from knaves.players import LEVELS
from knaves.session.seating import HUMAN, MOST_SEATS, level_in
from knaves.session.tables import changed_rules
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import level_name
from knaves.ui.scene import Button, Page, Row, Scene
from knaves.ui.screens.house_rules import HouseRulesScreen, house_rules
from knaves.ui.screens.match import start_match
from knaves.ui.screens.names import names_row

T = TypeVar("T")
PLAYERS = "players"  # The rule that sets the number of seats, in a game that has one.
USUAL_PLAYERS = 4
PRESET_TITLES = {"classic": N_("Classic"), "cafe": N_("Café")}


def turning_row(id: str, label: str, key: str, value: str, turn: Callable[[int], object], detail: str = "") -> Row:
    """A row that steps through some choices. `turn` is given 1 or -1."""
    return Row(id, label, partial(turn, 1), value, detail, key, partial(turn, -1))


def stepped(choices: Sequence[T], current: T | None, step: int) -> T:
    """The next choice or the one before, going round. From anything else, the first.

    >>> stepped(["a", "b"], "b", 1), stepped(["a", "b"], None, 1)
    ('a', 'a')
    """
    return choices[(choices.index(current) + step) % len(choices)] if current in choices else choices[0]


def computer_label(level: str) -> str:
    return gettext("computer, {level}", level=level_name(level))


class GameSetup(Screen):
    """The game and its rules. Every row shows and changes the one set of `rules` that the match will have."""

    def __init__(self, app: App, game: str = "knaves", rules: Mapping[str, object] | None = None) -> None:
        super().__init__(app)
        self._choose_game(GAMES[game])
        if rules is not None:
            self.rules = self.game.rules.read(rules)

    def _choose_game(self, game: Game) -> None:
        usual = {PLAYERS: USUAL_PLAYERS} if PLAYERS in game.rules.options() else {}
        self.game, self.rules = game, game.rules.read({**usual, **house_rules(self.app, game)})

    def _change_rules(self, changes: Mapping[str, object]) -> None:
        self.rules = self.game.rules.read({**self.rules.spelled(), **changes})

    def _presets(self) -> dict[str, dict[str, object]]:
        """Each with a value for every rule that any of them sets, but for the number of players."""
        presets = self.game.rules.tables
        names = {name for preset in presets.values() for name in preset} - {PLAYERS}
        spelled = {title: self.game.rules.read(preset).spelled() for title, preset in presets.items()}
        return {title: {name: rules[name] for name in names} for title, rules in spelled.items()}

    def _preset(self) -> str | None:
        rules = self.rules.spelled().items()
        return next((title for title, preset in self._presets().items() if preset.items() <= rules), None)

    def _turn_game(self, step: int) -> None:
        self._choose_game(stepped(list(GAMES.values()), self.game, step))

    def _turn_players(self, step: int) -> None:
        self._change_rules({PLAYERS: stepped(self.game.rules.options()[PLAYERS].choices, self.rules.seats, step)})

    def _turn_preset(self, step: int) -> None:
        presets = self._presets()
        self._change_rules(presets[stepped(list(presets), self._preset(), step)])

    def game_rows(self) -> list[Row]:
        game, preset = self.game, self._preset()
        rows = [turning_row("game", gettext("Game"), "G", gettext(game.title), self._turn_game, gettext(game.blurb))]
        if PLAYERS in game.rules.options():
            rows.append(turning_row("players", gettext("Players"), "P", str(self.rules.seats), self._turn_players))
        if self._presets():
            name = gettext(PRESET_TITLES.get(preset, preset)) if preset else gettext("my own rules")
            rows.append(turning_row("rules", gettext("Rules"), "T", name, self._turn_preset))
        return rows

    def house_rules_row(self) -> Row:
        count = len(changed_rules(self.rules).keys() - {PLAYERS})
        value = ngettext("{count} change", "{count} changes", count) if count else ""
        return Row("house_rules", gettext("House rules"), lambda: self.app.push(_SetupRules(self)), value, key="R")


class _SetupRules(HouseRulesScreen):
    """Changes the rules of the match that is being set up. Each change becomes a house rule as well."""

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup.app, setup.game.name)
        self._setup, self.values = setup, dict(setup.rules.spelled())

    def _save(self, rules: Rules) -> None:
        changes = {name: value for name, value in rules.spelled().items() if value != self.values[name]}
        super()._save(self.game.rules.read({**house_rules(self.app, self.game), **changes}))
        self._setup.rules, self.values = rules, dict(rules.spelled())


class SeatsSetup(GameSetup):
    """Adds who takes each seat after this person's: another person, or a computer player of one of the `levels`."""

    def __init__(self, app: App, levels: Sequence[str] = LEVELS) -> None:
        super().__init__(app)
        self.hints = False
        self._choices, self._chosen = [HUMAN, *levels], [HUMAN] * MOST_SEATS

    @property
    def levels(self) -> list[str]:
        return [level_in(self.game, level) for level in self._chosen[1 : self.rules.seats]]

    def _turn_seat(self, seat: int, step: int) -> None:
        choices = list(dict.fromkeys(level_in(self.game, level) for level in self._choices))
        self._chosen[seat] = stepped(choices, self.levels[seat - 1], step)

    def _turn_hints(self, step: int) -> None:
        self.hints = not self.hints

    def rows(self, person: str) -> list[Row]:
        """`person` is how a seat for another person is shown."""
        seats = [
            turning_row(
                f"seat:{seat + 1}",
                gettext("Seat {number}", number=seat + 1),
                str(seat + 1),
                person if level == HUMAN else computer_label(level),
                partial(self._turn_seat, seat),
            )
            for seat, level in enumerate(self.levels, 1)
        ]
        hints = gettext("for all") if self.hints else pgettext("a switch", "off")
        hints_row = turning_row("hints", gettext("Hints"), "H", hints, self._turn_hints)
        return [*self.game_rows(), *seats, hints_row, self.house_rules_row()]

    def check_company(self) -> None:
        if HUMAN not in self.levels:
            raise KnavesError(gettext("Give at least one seat to another person."))


class KeyboardSetup(SeatsSetup):
    """The match takes the place of this screen and the one below it."""

    address = "/together"

    def scene(self) -> Scene:
        rows = [*self.rows(gettext("a person here")), names_row(self.app, "N", self.rules.seats)]
        start = Button("start", gettext("Start"), "S", self._start)
        title = gettext("Several people at this keyboard")
        return Scene(title, Page(rows), answers=[start], tools=[back_button(self.app)])

    def _start(self) -> None:
        self.check_company()
        rules = self.rules.spelled()
        self.app.replace(start_match(self.app, self.game.name, levels=self.levels, rules=rules, hints=self.hints), 2)


def set_up_one_keyboard(app: App) -> None:
    app.push(KeyboardSetup(app))
