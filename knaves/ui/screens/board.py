"""The analysis board: step through a line of play, try any other action, and see what each is worth."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

from knaves.analysis.grades import advice_for
from knaves.analysis.open_hand import Limits
from knaves.analysis.steps import NO_TRICKS
from knaves.analysis.variations import Moment, Variations
from knaves.engine.card_words import with_symbols
from knaves.engine.cards import CARDS, Card
from knaves.engine.view import View
from knaves.games.actions import parse_action
from knaves.players.advice import Advice
from knaves.solver.position import Position
from knaves.solver.solving import Options, Solver
from knaves.studies.study import Study
from knaves.support.cancellation import stop_if_cancelled
from knaves.support.errors import KnavesError, NotationError
from knaves.support.language import N_, gettext, pgettext
from knaves.support.text import decimal
from knaves.ui.app import App
from knaves.ui.chooser import SLOT_KEYS
from knaves.ui.dialogs import Dialog, show
from knaves.ui.presenters.figures import Wording, advice_text, chance
from knaves.ui.presenters.open_table import QUIET_ACTIONS
from knaves.ui.presenters.wording import Names, capitalised, cards_text, sentence, signed
from knaves.ui.scene import Audience, Block, Button, Fact, Grid, Hand, Row, Scene, Tabletop, Text, Tile, Tone
from knaves.ui.screens.example import example_buttons
from knaves.ui.screens.table import or_refusal
from knaves.ui.screens.walkthrough import Stepper, rules_button

# Someone who holds an arrow down starts no search.
SETTLING_SECONDS = 0.1
# Plain mode waits for the search before it asks anything.
SEARCH_SECONDS, PLAIN_SEARCH_SECONDS = 60, 5
_KEYS = {
    N_("Left, Right, Home, End"): N_("step through the line of play"),
    N_(", and ."): N_("step by one action, passes included"),
    N_("Up, Down, Enter"): N_("choose an action for the seat to move, and play it"),
    N_("A card's key, or a click"): N_("play that card"),
    "M, Y": N_("list every action with its figures; show the advice's reason on the table"),
    "B": N_("come back to where you left the main line"),
    "C, K": N_("copy the position; save it as a study"),
}


def _help() -> list[Block]:
    keys = [(gettext(key), gettext(effect)) for key, effect in _KEYS.items()]
    open_hand = gettext("The most that the named player can make sure of after a card, against both others.")
    advice = gettext("The chance of winning the match, by what the seat to move knows and no more.")
    return [
        Grid(keys, heading=gettext("Keys"), audience=Audience.KEYBOARD),
        Text(open_hand, heading=gettext("Open hand")),
        Text(advice, heading=gettext("Advice")),
    ]


class BoardMoment(NamedTuple):
    """What a board shows of one moment."""

    table: Tabletop
    facts: Sequence[Fact]
    reference: Callable[[], Sequence[Block]]
    mover: int | None
    legal: Sequence[str]
    words: Callable[[str], str]
    position: Position | None
    position_gap: str  # Why there is no `position`.
    # The mover's view, or why there is none, or a background task that searches for one of those.
    view: View | str | Callable[[], View | str]
    turn_gap: str | None = None  # Why the mover is not known, although play is not over.


class Board(Stepper, Generic[Moment]):
    advice_template = N_("Advice: {advice}")

    def __init__(self, app: App, title: str, names: Names, line: Variations[Moment]) -> None:
        super().__init__(app)
        self.title, self.names, self.line = title, names, line
        self.message = ""
        self._look()

    @abstractmethod
    def moment(self) -> BoardMoment: ...

    @abstractmethod
    def study(self) -> Callable[[], Study]:
        """The search that makes a study of this moment."""

    def copied(self) -> str:
        return str(self._moment.position or "")

    def more_tools(self) -> list[Button]:
        return []

    def _look(self) -> None:
        self.index, self._moment = self.line.index, self.moment()
        legal = self._moment.legal
        self._chosen = self.line.next_action if self.line.next_action in legal else next(iter(legal), None)
        self._values: dict[Card, int | None] | None = None
        self._advice: Sequence[Advice] = ()
        self._view = self._moment.view
        self._wording = Wording(self._moment.words, self.names)

    def refresh(self) -> None:
        self.message = ""
        self._look()
        self.shown()

    def shown(self) -> None:
        self.cancel_jobs()
        self.after(SETTLING_SECONDS, self._search)

    def _search(self) -> None:
        moment = self._moment
        if moment.mover is not None and not self._advice and not isinstance(self._view, str):
            self.work(partial(_find_advice, self._view), self._take_advice)
        if moment.position and self._values is None:
            seconds = PLAIN_SEARCH_SECONDS if self.app.plain else SEARCH_SECONDS
            self.work(partial(_card_values, moment.position, seconds), partial(setattr, self, "_values"))

    def _take_advice(self, found: tuple[View | str, Sequence[Advice]]) -> None:
        self._view, advice = found
        # A position offers only cards, though the match that leads to it may allow more, such as showing one.
        self._advice = [one for one in advice if one.action in self._moment.legal]

    def last_index(self) -> int:
        return len(self.line.actions)

    def is_stop(self, index: int) -> bool:
        return self.line.actions[index] not in QUIET_ACTIONS

    def go_to(self, index: int) -> None:
        super().go_to(index)
        self.line.index = self.index
        self.refresh()

    def play(self, action: str) -> None:
        """Plays an action. Everyone then passes, unless the line on show goes on otherwise."""
        self.line.play(action)
        while quiet := next((word for word in QUIET_ACTIONS if word in self.moment().legal), None):
            if self.line.next_action not in (None, quiet):
                break
            self.line.play(quiet)
        self.refresh()

    def _come_back(self) -> None:
        self.line.come_back()
        self.refresh()

    def _choose(self, step: int) -> None:
        legal = list(self._moment.legal)
        if self._chosen in legal:
            self._chosen = legal[(legal.index(self._chosen) + step) % len(legal)]

    def _play_card(self, card: Card) -> None:
        ways = [action for action in self._moment.legal if action.startswith(card)]
        if len(ways) == 1:
            self.play(ways[0])
        elif ways:
            self._list_actions(ways)
        else:
            self.message = gettext("{card} cannot be played now.", card=cards_text([card]))

    def typed(self, line: str) -> bool:
        try:
            action = parse_action(line)
        except NotationError:
            return False
        if action in CARDS:
            self._play_card(CARDS[action])
        elif action in self._moment.legal:
            self.play(action)
        else:
            self.message = gettext("{action} is not possible now.", action=with_symbols(action))
        return True

    def _value(self, action: str) -> str:
        value = self._values.get(CARDS[action]) if self._values and action in CARDS else None
        return "" if value is None else signed(value)

    def _list_actions(self, actions: Sequence[str]) -> None:
        advice = {one.action: one for one in self._advice}

        def row(action: str) -> Row:
            one, value = advice.get(action), self._value(action)
            figures = [gettext("open hand {value}", value=value)] if value else []
            if one:
                points = decimal(one.points, "+.1f")
                figures.append(gettext("wins {chance}, points {points}", chance=chance(one.win), points=points))
            label, why = capitalised(self._wording.short(action)), self._wording.reason(one) if one else ""
            return Row(action, label, partial(self._play_listed, action), ", ".join(figures), why)

        rows = [row(action) for action in dict.fromkeys([*advice, *actions]) if action in actions]
        close = Button("close", gettext("Close"), "Escape", lambda: None, also=("X", "M"))
        self.app.push(Dialog(self.app, gettext("Actions"), rows or [Text(gettext("Nothing can be played."))], [close]))

    def _play_listed(self, action: str) -> None:
        self.app.pop()
        self.play(action)

    @property
    def _position_gap(self) -> str:
        gap = self._moment.position_gap
        return gettext(NO_TRICKS) if gap == NO_TRICKS else gap

    def _copy(self) -> None:
        if text := self.copied():
            self.app.copied = text
            show(self.app, gettext("Copy"), [Text(text)])
        else:
            self.message = gettext("There is no position here: {cause}.", cause=self._position_gap)

    def _save(self) -> None:
        if self._moment.position:
            self.work(partial(or_refusal, self.study()), self._keep_study)
        else:
            self.message = gettext("No study can start here: {cause}.", cause=self._position_gap)

    def _keep_study(self, study: Study | KnavesError) -> None:
        if isinstance(study, KnavesError):
            self.message = sentence(str(study))
        elif self.app.storage.add_own_study(study.entry()):
            self.message = gettext("Saved under Studies, My mistakes.")
        else:
            self.message = gettext("It is in My mistakes already.")

    def scene(self) -> Scene:
        moment, fork, chosen = self._moment, self.line.fork, self._chosen
        progress = gettext("{number} of {total}", number=self.index, total=self.last_index())
        place = Fact(gettext("Main line") if fork is None else gettext("Variation"), progress)
        if moment.turn_gap:
            question = sentence(moment.turn_gap)
        elif moment.mover is None:
            question = gettext("Play is over.")
        else:
            question = self.names.say(moment.mover, N_("You are to move."), N_("{name} is to move."))
        back, onward, *ends = self.step_buttons(enter=False)
        answers, tools = [back, onward], [replace(end, hidden=not self.app.plain) for end in ends]
        if self.app.plain and moment.legal:
            question += " " + gettext("Legal: {actions}.", actions=" ".join(moment.legal))
        elif chosen:
            answers = [
                Button(
                    "play_chosen", capitalised(moment.words(chosen)), "Enter", partial(self.play, chosen), also=("P",)
                ),
                *answers,
            ]
        tools += [
            Button("next_action", gettext("Choose"), "Down", partial(self._choose, 1), also=("Tab",), plain=False),
            Button("previous_action", gettext("Choose"), "Up", partial(self._choose, -1), hidden=True, plain=False),
            Button("actions", gettext("Actions"), "M", partial(self._list_actions, moment.legal)),
            Button(
                "main_line",
                gettext("Main line"),
                "B",
                self._come_back,
                pgettext("typed", "main"),
                enabled=fork is not None,
            ),
            Button(
                "one_action_back", gettext("One action back"), ",", partial(self.go_to, self.index - 1), hidden=True
            ),
            Button("one_action_on", gettext("One action on"), ".", partial(self.go_to, self.index + 1), hidden=True),
            *self.more_tools(),
            Button("copy", gettext("Copy"), "C", self._copy),
            Button(
                "save_study",
                gettext("Save study"),
                "K",
                self._save,
                pgettext("typed", "study"),
                enabled=bool(moment.position),
            ),
            rules_button(self.app, moment.reference),
            Button("help", gettext("Help"), "?", lambda: show(self.app, gettext("Help"), _help())),
            self.close_button(),
        ]
        if self._advice and isinstance(self._view, View):
            answers += example_buttons(self.app, self._view, self._advice[0], self.names)
        said = Text(self.message) if self.message else self._advice_text()
        return Scene(self.title, self._table(), [*moment.facts, place], said.text, said.tone, question, answers, tools)

    def _table(self) -> Tabletop:
        """The table, with a command on each of the mover's cards, in the hand or in a rival's panel."""
        moment, table = self._moment, replace(self._moment.table, notes=self._notes())
        if moment.mover == self.names.seat:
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
        playable = any(action.startswith(card) for action in self._moment.legal)
        selected, command = (self._chosen or "").startswith(card), partial(self._play_card, card)
        return Tile(card, self._value(card), False, playable, selected, key=key, command=command, offered=False)

    def _advice_text(self) -> Text:
        if self._moment.mover is None:
            return Text("")
        if isinstance(self._view, str):
            return Text(gettext("No advice: {cause}.", cause=self._view), Tone.QUIET)
        if not self._advice:
            return Text(gettext("Advice: thinking..."), Tone.QUIET)
        return Text(gettext(self.advice_template, advice=advice_text(self._advice, self._wording)), Tone.GOOD)

    def _notes(self) -> list[Text]:
        position, values, gap = self._moment.position, self._values, self._moment.position_gap
        if self._moment.mover is None or gap == NO_TRICKS:
            return []
        if position is None:
            return [Text(gettext("No values: {cause}.", cause=gap), Tone.QUIET)]
        name = self.names.within(position.hero)
        if values is None:
            return [Text(gettext("Open hand, for {name}: solving...", name=name), Tone.QUIET)]
        groups = [
            gettext(
                "{value} after {cards}",
                value=signed(value),
                cards=cards_text(card for card in values if values[card] == value),
            )
            for value in sorted({value for value in values.values() if value is not None}, reverse=True)
        ]
        if None in values.values():
            groups.append(gettext("some are too deep to solve here"))
        return [Text(gettext("Open hand, for {name}: {values}.", name=name, values="; ".join(groups)))]


def _find_advice(view: View | Callable[[], View | str]) -> tuple[View | str, Sequence[Advice]]:
    found = view if isinstance(view, View) else view()
    return found, () if isinstance(found, str) else advice_for(found)


def _card_values(position: Position, seconds: float) -> dict[Card, int | None] | None:
    solver = Solver(Options(moves=True, time_limit=seconds, memory=Limits().memory))
    return solver.solve(position, "", progress=stop_if_cancelled).moves
