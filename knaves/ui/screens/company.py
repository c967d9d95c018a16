"""Setting up a match for several people: the game, and who takes each seat."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.matches.match import Match, new_match
from knaves.players import LEVELS
from knaves.session.seating import HUMAN, MOST_SEATS, Player, seat_players
from knaves.session.shared import SharedMatch
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Button, Page, Row, Scene
from knaves.ui.screens.house_rules import HouseRulesScreen, house_rules
from knaves.ui.screens.menu_help import BLURBS
from knaves.ui.screens.names import names_row
from knaves.ui.screens.one_keyboard import CurtainScreen

_TOEPEN_TABLES: dict[str, Mapping[str, object] | None] = {"Classic": {}, "Café": CAFE, "my own rules": None}


def set_up_one_keyboard(app: App) -> None:
    """The match will take the place of the screen that is open now."""

    def start(match: Match, players: Sequence[Player], hints: bool) -> None:
        app.replace(CurtainScreen(app, SharedMatch.start(app.storage, match, players, hints=hints)), 2)

    app.push(CompanySetup(app, start, by_link=False))


class CompanySetup(Screen):
    """`start` is given the match, its players with this person first, and whether hints are allowed."""

    def __init__(self, app: App, start: Callable[[Match, Sequence[Player], bool], None], by_link: bool) -> None:
        super().__init__(app)
        self._start, self._by_link = start, by_link
        self._chosen: dict[str, object] = {"Game": "knaves", "Players": 4, "Rules": "Classic", "Hints": "off"}
        self._chosen |= {f"Seat {seat}": HUMAN for seat in range(2, MOST_SEATS + 1)}

    @property
    def _game(self) -> str:
        return str(self._chosen["Game"])

    def _seats(self) -> list[str]:
        """The other seats, clockwise."""
        count = int(str(self._chosen["Players"])) if self._game == "toepen" else new_match(self._game).seats
        return [f"Seat {seat}" for seat in range(2, count + 1)]

    def scene(self) -> Scene:
        app, game = self.app, self._game
        person = "a friend, by link" if self._by_link else "a person here"
        rows = [self._row("Game", list(GAMES), "G", GAMES[game].title, BLURBS.get(game, ""))]
        if game == "toepen":
            rows += [self._row("Players", range(2, MOST_SEATS + 1), "P"), self._row("Rules", [*_TOEPEN_TABLES], "T")]
        for seat in self._seats():
            level = self._chosen[seat]
            shown = person if level == HUMAN else f"computer, {level}"
            rows.append(self._row(seat, [HUMAN, *LEVELS], seat[-1], shown))
        rows += [
            self._row("Hints", ["off", "for all"], "H"),
            Row("house_rules", "House rules", lambda: app.push(HouseRulesScreen(app, game)), key="R"),
            names_row(app, "N", len(self._seats()) + 1),
        ]
        title, verb = ("Invite friends", "Invite") if self._by_link else ("Several people at this keyboard", "Start")
        start = Button("start", verb, "S", self._begin, "start")
        return Scene(title, Page(rows), answers=[start], tools=[back_button(app)])

    def _row(self, label: str, choices: Sequence[object], key: str, shown: str = "", detail: str = "") -> Row:
        def turn(step: int) -> None:
            self._chosen[label] = choices[(choices.index(self._chosen[label]) + step) % len(choices)]

        return Row(
            label.lower().replace(" ", ":"),
            label,
            partial(turn, 1),
            shown or str(self._chosen[label]),
            detail,
            key,
            partial(turn, -1),
        )

    def _begin(self) -> None:
        settings, levels = self.app.storage.settings, [str(self._chosen[seat]) for seat in self._seats()]
        if HUMAN not in levels:
            self.app.notify("Give at least one seat to another person.")
            return
        rules = house_rules(self.app, GAMES[self._game])
        if self._game == "toepen":
            table = _TOEPEN_TABLES[str(self._chosen["Rules"])]
            rules = {**(rules if table is None else table), "players": len(levels) + 1}
        match = new_match(self._game, None, rules)
        players = seat_players(match, 0, levels, settings.name, settings.rival_names)
        self._start(match, players, self._chosen["Hints"] != "off")
