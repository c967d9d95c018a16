"""The analysis board: step through a line of play, try any other action, and see what each is worth."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

from knaves.analysis.grades import advice_for
from knaves.analysis.open_hand import Limits
from knaves.analysis.steps import NO_TRICKS
from knaves.analysis.variations import Moment, Variations
from knaves.engine.cards import CARDS, Card
from knaves.engine.view import View
from knaves.games.actions import parse_action
from knaves.players.advice import Advice
from knaves.solver.position import Position
from knaves.solver.solving import Options, Solver
from knaves.studies.study import Study
from knaves.support.errors import KnavesError, NotationError
from knaves.ui.app import App
from knaves.ui.chooser import SLOT_KEYS
from knaves.ui.dialogs import Dialog, show
from knaves.ui.presenters.figures import advice_text, short
from knaves.ui.presenters.open_table import QUIET_ACTIONS
from knaves.ui.presenters.wording import Names, capitalised, cards_text, sentence, signed, with_symbols
from knaves.ui.scene import Block, Button, Fact, Grid, Hand, Row, Scene, Tabletop, Text, Tile, Tone
from knaves.ui.screens.table import or_refusal
from knaves.ui.screens.walkthrough import Stepper, rules_button

# Someone who holds an arrow down starts no search.
SETTLING_SECONDS = 0.1
# Plain mode waits for the search before it asks anything.
SEARCH_SECONDS, PLAIN_SEARCH_SECONDS = 60, 5
HELP: list[Block] = [
    Grid(
        [
            ("Left, Right, Home, End", "step through the line of play"),
            (", and .", "step by one action, passes included"),
            ("Up, Down, Enter", "choose an action for the seat to move, and play it"),
            ("A card's key, or a click", "play that card"),
            ("M", "list every action with its figures"),
            ("B", "come back to where you left the main line"),
            ("C, K", "copy the position; save it as a study"),
        ],
        heading="Keys",
    ),
    Text("The most that the named player can make sure of after a card, against both others.", heading="Open hand"),
    Text("The chance of winning the match, by what the seat to move knows and no more.", heading="Advice"),
]


class Spot(NamedTuple):
    """What a board shows of one moment. Each gap says why there is no `position`, or no `view`."""

    table: Tabletop
    facts: Sequence[Fact]
    reference: Callable[[], Sequence[Block]]
    mover: int | None
    legal: Sequence[str]
    words: Callable[[str], str]
    position: Position | None
    position_gap: str
    view: Callable[[], View | str]  # It may search, and gives the gap if there is no view.
    turn_gap: str | None = None  # Why the mover is not known, although play is not over.


class Board(Stepper, Generic[Moment]):
    def __init__(self, app: App, title: str, names: Names, line: Variations[Moment]) -> None:
        super().__init__(app)
        self.title, self.names, self.line = title, names, line
        self.message = ""
        self._stale = threading.Event()
        self._look()

    @abstractmethod
    def spot(self) -> Spot: ...

    @abstractmethod
    def study(self) -> Callable[[], Study]:
        """The search that makes a study of this moment."""

    def copied(self) -> str:
        return str(self._spot.position or "")

    def more_tools(self) -> list[Button]:
        return []

    def _look(self) -> None:
        self.index, self._spot = self.line.index, self.spot()
        legal = self._spot.legal
        self._chosen = self.line.next_action if self.line.next_action in legal else next(iter(legal), None)
        self._values: dict[Card, int | None] | None = None
        self._advice: Sequence[Advice] | str | None = None

    def refresh(self) -> None:
        self.message = ""
        self._look()
        self.shown()

    def shown(self) -> None:
        self.closed()
        self.cancel_jobs()
        self.after(SETTLING_SECONDS, self._search)

    def closed(self) -> None:
        self._stale.set()

    def _search(self) -> None:
        spot, self._stale = self._spot, threading.Event()
        if spot.mover is not None and self._advice is None:
            self.work(partial(_advice, spot.view), partial(setattr, self, "_advice"))
        if spot.position and self._values is None:
            seconds = PLAIN_SEARCH_SECONDS if self.app.plain else SEARCH_SECONDS
            self.work(partial(_card_values, spot.position, seconds, self._stale), partial(setattr, self, "_values"))

    def last_index(self) -> int:
        return len(self.line.actions)

    def is_stop(self, index: int) -> bool:
        return self.line.actions[index] not in QUIET_ACTIONS

    def go_to(self, index: int) -> None:
        super().go_to(index)
        self.line.index = self.index
        self.refresh()

    def play(self, action: str) -> None:
        """Everyone passes afterwards, unless the line on show goes on otherwise."""
        self.line.play(action)
        while quiet := next((word for word in QUIET_ACTIONS if word in self.spot().legal), None):
            if self.line.next_action not in (None, quiet):
                break
            self.line.play(quiet)
        self.refresh()

    def _come_back(self) -> None:
        self.line.come_back()
        self.refresh()

    def _choose(self, step: int) -> None:
        legal = list(self._spot.legal)
        if self._chosen in legal:
            self._chosen = legal[(legal.index(self._chosen) + step) % len(legal)]

    def _play_card(self, card: Card) -> None:
        ways = [action for action in self._spot.legal if action.startswith(card)]
        if len(ways) == 1:
            self.play(ways[0])
        elif ways:
            self._list_actions(ways)
        else:
            self.message = f"{cards_text([card])} cannot be played now."

    def typed(self, line: str) -> bool:
        try:
            action = parse_action(line)
        except NotationError:
            return False
        if action in CARDS:
            self._play_card(CARDS[action])
        elif action in self._spot.legal:
            self.play(action)
        else:
            self.message = f"{with_symbols(action)} is not possible now."
        return True

    def _value(self, action: str) -> str:
        value = self._values.get(CARDS[action]) if self._values and action in CARDS else None
        return "" if value is None else signed(value)

    def _list_actions(self, actions: Sequence[str]) -> None:
        advice = {one.action: one for one in self._advice or () if isinstance(one, Advice)}

        def row(action: str) -> Row:
            one, value = advice.get(action), self._value(action)
            figures = [f"open hand {value}"] * bool(value)
            figures += [f"wins {one.win:.1%}", f"points {one.points:+.1f}"] if one else []
            label, why = capitalised(short(self._spot.words, action)), with_symbols(one.reason) if one else ""
            return Row(action, label, partial(self._play_listed, action), ", ".join(figures), why)

        rows = [row(action) for action in dict.fromkeys([*advice, *actions]) if action in actions]
        close = Button("close", "Close", "Escape", lambda: None, also=("X", "M"))
        self.app.push(Dialog(self.app, "Actions", rows or [Text("Nothing can be played.")], [close]))

    def _play_listed(self, action: str) -> None:
        self.app.pop()
        self.play(action)

    def _copy(self) -> None:
        if text := self.copied():
            self.app.copied = text
            show(self.app, "Copy", [Text(text)])
        else:
            self.message = sentence(f"there is no position here: {self._spot.position_gap}")

    def _save(self) -> None:
        if self._spot.position:
            self.work(partial(or_refusal, self.study()), self._keep_study)
        else:
            self.message = sentence(f"no study can start here: {self._spot.position_gap}")

    def _keep_study(self, study: Study | KnavesError) -> None:
        if isinstance(study, KnavesError):
            self.message = sentence(str(study))
        elif self.app.storage.add_own_study(study.entry()):
            self.message = "Saved under Studies, My mistakes."
        else:
            self.message = "It is in My mistakes already."

    def scene(self) -> Scene:
        spot, fork, chosen = self._spot, self.line.fork, self._chosen
        place = Fact("Main line" if fork is None else "Variation", f"{self.index} of {self.last_index()}")
        question = "Play is over." if spot.mover is None else f"{self.names.does(spot.mover, 'are')} to move."
        question = sentence(spot.turn_gap) if spot.turn_gap else question
        back, onward, *ends = self.step_buttons(enter=False)
        answers, tools = [back, onward], [replace(end, hidden=not self.app.plain) for end in ends]
        if self.app.plain and spot.legal:
            question += f" Legal: {' '.join(spot.legal)}."
        elif chosen:
            answers = [
                Button(
                    "play_chosen", capitalised(spot.words(chosen)), "Enter", partial(self.play, chosen), also=("P",)
                ),
                *answers,
            ]
        tools += [
            Button("next_action", "Choose", "Down", partial(self._choose, 1), also=("Tab",), plain=False),
            Button("previous_action", "Choose", "Up", partial(self._choose, -1), hidden=True, plain=False),
            Button("actions", "Actions", "M", partial(self._list_actions, spot.legal)),
            Button("main_line", "Main line", "B", self._come_back, "main", enabled=fork is not None),
            Button("one_action_back", "One action back", ",", partial(self.go_to, self.index - 1), hidden=True),
            Button("one_action_on", "One action on", ".", partial(self.go_to, self.index + 1), hidden=True),
            *self.more_tools(),
            Button("copy", "Copy", "C", self._copy),
            Button("save_study", "Save study", "K", self._save, "study", enabled=bool(spot.position)),
            rules_button(self.app, spot.reference),
            Button("help", "Help", "?", partial(show, self.app, "Help", HELP)),
            self.close_button(),
        ]
        return Scene(
            self.title, self._table(), [*spot.facts, place], self.message, Tone.PLAIN, question, answers, tools
        )

    def _table(self) -> Tabletop:
        """The mover's cards can be played: in the hand, or laid out in a rival's panel."""
        spot, table = self._spot, replace(self._spot.table, notes=self._notes())
        if spot.mover == self.names.seat:
            keys = [*SLOT_KEYS, *[""] * len(table.hand.slots)]
            slots = [
                tile and tile.card and self._tile(tile.card, key)
                for tile, key in zip(table.hand.slots, keys, strict=False)
            ]
            return replace(table, hand=Hand([tile if isinstance(tile, Tile) else None for tile in slots]))
        seats = [
            replace(seat, cards=None, shown=[self._tile(card) for card in seat.cards])
            if seat.to_move and seat.cards and not self.app.plain
            else seat
            for seat in table.seats
        ]
        return replace(table, seats=seats)

    def _tile(self, card: Card, key: str = "") -> Tile:
        playable = any(action.startswith(card) for action in self._spot.legal)
        selected, command = (self._chosen or "").startswith(card), partial(self._play_card, card)
        return Tile(card, self._value(card), False, playable, selected, key=key, command=command, offered=False)

    def _notes(self) -> list[Text]:
        spot = self._spot
        if spot.mover is None:
            return []
        if isinstance(self._advice, str):
            advice = Text(sentence(f"no advice: {self._advice}"), Tone.QUIET)
        elif self._advice:
            advice = Text(f"Advice: {advice_text(self._advice, spot.words)}", Tone.GOOD)
        else:
            advice = Text("Advice: thinking...", Tone.QUIET)
        return [*self._open_hand_notes(), advice]

    def _open_hand_notes(self) -> list[Text]:
        position, values = self._spot.position, self._values
        if position is None:
            gap = self._spot.position_gap
            return [] if gap == NO_TRICKS else [Text(sentence(f"no values: {gap}"), Tone.QUIET)]
        heading = f"Open hand, for {self.names.within(position.hero)}:"
        if values is None:
            return [Text(f"{heading} solving...", Tone.QUIET)]
        known = sorted({value for value in values.values() if value is not None}, reverse=True)
        groups = [
            f"{signed(value)} after {cards_text(card for card in values if values[card] == value)}" for value in known
        ]
        return [
            Text(f"{heading} {'; '.join(groups + ['some are too deep to solve here'] * (None in values.values()))}.")
        ]


def _advice(find_view: Callable[[], View | str]) -> Sequence[Advice] | str:
    view = find_view()
    return view if isinstance(view, str) else advice_for(view)


def _card_values(position: Position, seconds: float, stale: threading.Event) -> dict[Card, int | None] | None:
    def end_if_stale(lower: int, upper: int) -> None:
        if stale.is_set():
            raise CancelledError

    with suppress(CancelledError):
        solver = Solver(Options(moves=True, time_limit=seconds, memory=Limits().memory))
        return solver.solve(position, "", progress=end_if_stale).moves
    return None
