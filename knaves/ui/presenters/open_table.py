"""Any moment of any game's deal with the hands face up, for those who only look on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from knaves.engine.card_words import with_symbols
from knaves.engine.cards import Card
from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.records import Reading
from knaves.matches.unknown_cards.known import KnownAction, KnownDeal
from knaves.matches.written_actions import UNSEEN
from knaves.support.language import gettext
from knaves.ui.presenters import present
from knaves.ui.presenters.knight import LONGEST_OPEN_HAND
from knaves.ui.presenters.presenter import Question
from knaves.ui.presenters.rule_words import rules_in_words
from knaves.ui.presenters.wording import Names, number, suit_text
from knaves.ui.scene import Block, Cards, Chart, Fact, Grid, Hand, SeatPanel, Tabletop, Text, Tile
from knaves.ui.stages import stage_for

# Stepping through a deal skips these actions, which are frequent and say little.
QUIET_ACTIONS = ("pass", "stand")
FACTS_BESIDE_A_HAND = ("tricks", "deal_points", "points", "games")


class _NoActions:
    """The `SeatActions` of someone who can only look."""

    plain = in_company = windows_open = False
    selected = None
    premoves = ()

    def __init__(self, names: Names) -> None:
        self.names = names

    def is_on(self, setting: str) -> bool:
        return False

    def act(self, *actions: str) -> None: ...
    def toggle_premove(self, action: str) -> None: ...
    def ask(self, question: Question) -> None: ...
    def refuse(self, reason: str) -> None: ...
    def switch(self, setting: str, title: str) -> None: ...


def with_record_names(names: Names, reading: Reading) -> Names:
    """If the record names its players and the screen does not, everyone is called by name and nobody is "you"."""
    given = reading.written.names
    return replace(names, given=given, onlooker=True) if given and not names.given else names


def open_table(reading: Reading, deal: Deal[Any], names: Names) -> "OpenTable":
    """A moment of a record's deal, from the side of `names.seat`."""
    known = reading.known(deal)
    view = known.view(names.seat)
    return KnownFactsTable(reading, known, names) if isinstance(view, str) else PresentedTable(view, known.hand, names)


class OpenTable(Protocol):
    def facts(self) -> list[Fact]: ...

    def words(self, action: str) -> str:
        """The action as advice would put it."""

    def hand(self) -> Hand: ...

    def reference(self) -> list[Block]:
        """The page of rules."""

    def table(self, hand: Hand, notes: Sequence[Text | Chart] = (), mover: int | None = None) -> Tabletop: ...


class PresentedTable:
    """The game's own table, for a seat whose view is known. In `hands`, None is a card that stays face down."""

    def __init__(self, view: View, hands: Callable[[int], Sequence[Card | None]], names: Names) -> None:
        self._hands, self._names = hands, names
        self.presenter = present(view, _NoActions(names))

    def facts(self) -> list[Fact]:
        return self.presenter.facts()

    def words(self, action: str) -> str:
        return self.presenter.advice(action)

    def hand(self) -> Hand:
        held = self._hands(self._names.seat)
        return Hand([Tile(card) if card in held else None for card in self.presenter.slots()])

    def reference(self) -> list[Block]:
        aim, *rules = self.presenter.rules()
        return [aim, self.presenter.played(), *rules]

    def table(self, hand: Hand, notes: Sequence[Text | Chart] = (), mover: int | None = None) -> Tabletop:
        seats = [replace(self._seat(seat), to_move=seat == mover) for seat in self._names.clockwise]
        presenter, is_own = self.presenter, self._names.is_you(self._names.seat)
        # Private events are told as `You receive`, so they are left out for someone who only watches.
        log = [line for event, line in presenter.story if is_own or not event.private]
        staging, colours = stage_for(presenter.view, self._names).still(), presenter.red_and_black
        return Tabletop(seats, presenter.centre(), hand, log, notes, red_and_black=colours, staging=staging)

    def _seat(self, seat: int) -> SeatPanel:
        panel, hand = self.presenter.seat(seat), self._hands(seat)
        panel = replace(panel, shown=[Tile(tile.card) for tile in panel.shown])
        if seat == self._names.seat or not all(hand) or len(hand) > LONGEST_OPEN_HAND:
            return panel
        facts = [fact for fact in panel.facts if fact.id in FACTS_BESIDE_A_HAND]
        return replace(panel, facts=facts, cards=list(filter(None, hand)), hidden=0)


class KnownFactsTable:
    """For a moment at which the record lacks something that the seat saw. It shows only what the record gives."""

    def __init__(self, reading: Reading, known: KnownDeal, names: Names) -> None:
        self._record, self._known, self._names = reading.written, known, names

    def facts(self) -> list[Fact]:
        facts = [Fact(gettext("Deal"), str(self._known.number))]
        if self._record.has_trump:
            trumps = [gettext("none") if trump is None else suit_text(trump) for trump in self._known.trump]
            facts.append(Fact(gettext("Trump"), next(iter(trumps), UNSEEN)))
        return facts

    def words(self, action: str) -> str:
        return gettext("a forgotten card") if action.startswith(UNSEEN) else with_symbols(action)

    def hand(self) -> Hand:
        return Hand([Tile(card) for card in self._known.hand(self._names.seat) if card])

    def reference(self) -> list[Block]:
        return [Grid(rules_in_words(self._record.game.name, self._record.rules.spelled()), heading=gettext("Rules"))]

    def table(self, hand: Hand, notes: Sequence[Text | Chart] = (), mover: int | None = None) -> Tabletop:
        known = self._known
        seats = [replace(self._seat(seat), to_move=seat == mover) for seat in self._names.clockwise]
        face_up = [] if known.was_cut_short else [Tile(card) for card in known.face_up()]
        return Tabletop(seats, Cards(face_up), hand, list(map(self._line, known.spoken_actions())), notes)

    def _line(self, told: KnownAction) -> str:
        action = self.words(f"{told.action}:{told.verdict}" if told.verdict else told.action)
        name = gettext("Someone") if told.seat is None else self._names[told.seat]
        return gettext("{name}: {action}.", name=name, action=action)

    def _seat(self, seat: int) -> SeatPanel:
        known, hand = self._known, self._known.hand(seat)
        cards, is_own = list(filter(None, hand)), seat == self._names.seat
        is_open = not is_own and all(hand) and len(hand) <= LONGEST_OPEN_HAND
        states = [state for state in ("out", "folded", "poor") if seat in (known.seats_that(state) or ())]
        return SeatPanel(
            self._names[seat],
            [Fact(gettext("Score"), number(known.scores[seat]) if known.scores else UNSEEN)],
            ["dealer"] * (seat == known.dealer) + states[:1],
            hidden=0 if is_open or known.why_no_turn() else len(hand) - len(cards) * is_own,
            cards=cards if is_open else None,
            is_you=self._names.is_you(seat),
        )
