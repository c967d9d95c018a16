"""What must be known before a deal from a real table can be entered: the game, the players and their scores."""

from functools import partial

from knaves.analysis.deal_draft import DealDraft
from knaves.engine.options import Rules
from knaves.games import GAMES
from knaves.matches.match import RECORD_FORMAT
from knaves.support.language import N_, gettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import Names, capitalised, number
from knaves.ui.scene import Block, Button, Page, Scene
from knaves.ui.screens.card_entry import stepper_row
from knaves.ui.screens.deal_entry import DealEntryScreen
from knaves.ui.screens.house_rules import house_rules

_MOST_SEATS = 8
_TABLES = {"": N_("my house rules"), "classic": N_("Classic"), "cafe": N_("Café")}


class DealSetup(Screen):
    """The person sits at seat 0."""

    address = "/enter-deal"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._choose_game("toepen")

    def _choose_game(self, name: str) -> None:
        self._game = GAMES[name]
        self._own_rules = house_rules(self.app, self._game)
        self._choose_table("")

    def _choose_table(self, table: str) -> None:
        self._table = table
        self._options = dict(self._game.rules.tables[table] if table else self._own_rules)
        self._leader, self._scores = 0, [0] * _MOST_SEATS

    @property
    def _rules(self) -> Rules:
        return self._game.rules.read(self._options)

    def _start(self) -> None:
        rules = self._rules
        # The record's own messages speak of the seats by these names.
        names = [gettext("South"), *(Names(0, rules.seats)[seat] for seat in range(1, rules.seats))]
        record = {
            "format": RECORD_FORMAT,
            "game": self._game.name,
            "rules": self._options,
            "names": names,
            "dealer": (self._leader - 1) % rules.seats,
            "scores": self._scores[: rules.seats],
            "deals": [{"hands": ["?"] * rules.seats}],
        }
        self.app.push(DealEntryScreen(self.app, DealDraft.of(record), Names(0, rules.seats, names)))

    def _rows(self) -> list[Block]:
        game, rules = self._game, self._rules
        names, seats = Names(0, rules.seats), range(rules.seats)
        rows = [stepper_row("game", gettext("Game"), list(GAMES), game.name, _game_title, self._choose_game)]
        if rules.tables:
            rows.append(
                stepper_row(
                    "table", gettext("Table"), ["", *rules.tables], self._table, _table_title, self._choose_table
                )
            )
        if option := rules.seats_option:
            choices, choose = rules.options()[option].choices, partial(self._options.__setitem__, option)
            rows.append(stepper_row("players", gettext("Players"), choices, rules.seats, str, choose))
        leader, lead = self._leader % rules.seats, partial(setattr, self, "_leader")
        rows.append(stepper_row("leader", gettext("First to play"), seats, leader, names.__getitem__, lead))
        for seat in seats:
            label = names.say(seat, N_("Your score"), N_("Score of {name}"))
            score = partial(self._scores.__setitem__, seat)
            rows.append(stepper_row(f"score:{seat}", label, rules.score_range(), self._scores[seat], number, score))
        return list(rows)

    def scene(self) -> Scene:
        start = Button("start", gettext("Enter the cards"), "S", self._start)
        return Scene(gettext("Enter a deal"), Page(self._rows()), answers=[start], tools=[back_button(self.app)])


def _game_title(name: str) -> str:
    return gettext(GAMES[name].title)


def _table_title(name: str) -> str:
    return gettext(_TABLES[name]) if name in _TABLES else capitalised(name)
