"""What every game provides: a deal on its compiled engine."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from knaves.engine._deal import LoggedDeal
from knaves.engine._rules import Engine
from knaves.engine.cards import CARDS, SUIT_NAMES, Card, mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle, hand_places
from knaves.engine.options import Rules
from knaves.engine.standing import Standing
from knaves.engine.view import View
from knaves.solver.position import Position
from knaves.support.text import listed

GameRules = TypeVar("GameRules", bound=Rules)
LISTED_ACTIONS = 20


def card_of(action: str) -> Card | None:
    """The card that the action takes from its seat's hand, or shows to be there."""
    return CARDS.get(action.removeprefix("show:").removeprefix("correct:")[:2])


class Deal(LoggedDeal, Generic[GameRules]):
    """One deal. A game names its engine and its view; the methods here have defaults that it may improve on."""

    __slots__ = ()
    engine_type: ClassVar[type[Engine]]
    view_type: ClassVar[type[View]] = View
    # For refusals: why no card is played in a phase, and when each word is said.
    waits: ClassVar[Mapping[str, str]] = {}
    occasions: ClassVar[Mapping[str, str]] = {}

    @property
    def rules(self) -> GameRules:
        rules: Any = self.engine.rules
        return rules  # type: ignore[no-any-return]

    def actions(self) -> list[str]:
        return [str(event.action) for event in self.events if event.action]

    def face_up(self) -> tuple[Card, ...]:
        """The cards that the next one is played to."""
        cards: tuple[Card, ...] = self.table(0).get("trick", ())
        return cards

    def position(self) -> Position | None:
        """The open-hand position of the seat that plays the next card, if there is one."""
        return None

    def refusal(self, seat: int, action: str) -> str:
        """Why the seat to move may not take a well-spelled action that is not in `legal`."""
        card, verb = card_of(action), action.partition(":")[0]
        if card is None or not action.startswith(card):
            if action not in self.engine.action_numbers:
                return self._with_choice(f"{verb} is not an action of this game")
        elif card not in self.rules.cards():
            return f"{card} is not in this game's deck"
        if card is not None and card not in self.hand(seat):
            return f"you do not hold {card}"
        return self.obstacle(seat, action)

    def obstacle(self, seat: int, action: str) -> str:
        """The refusal of a word of this game, or of an action with a card that the seat holds."""
        verb = action.partition(":")[0]
        if action not in self.engine.action_numbers:
            return f"nothing is declared in this game: the card is played as {action[:2]}"
        if action in CARDS and self.phase in self.waits:
            return self._with_choice(f"{action} must wait, as {self.waits[self.phase]}")
        if action in CARDS and (trick := self.face_up()):
            return f"you must follow {SUIT_NAMES[trick[0].suit]}"
        if verb in self.occasions:
            return self._with_choice(f"{verb} is only said {self.occasions[verb]}")
        return self._with_choice(f"the rules do not allow {action} here")

    def _with_choice(self, reason: str) -> str:
        more = len(self.legal) > LISTED_ACTIONS
        choice = listed([*self.legal[:LISTED_ACTIONS], "another"] if more else self.legal, "or")
        return f"{reason}, and your choice now is {choice}"

    @classmethod
    def opening(cls, view: View) -> Standing:
        """How the match stood when the view's deal, which is not over, began."""
        return Standing(view.deal_number, view.dealer, view.scores, (0,) * len(view.scores))

    @classmethod
    def evidence(cls, engine: Engine, standing: Standing, events: Sequence[Event], phase: str) -> list[Shuffle]:
        """What one seat's events prove about the deal's cards. It may leave things out, as samples are checked.

        By default that is the seat's own hand, and who held each card that was played.
        """
        known = [0] * engine.seats
        for event in events:
            if event.seat is not None and event.kind in ("hand", "play"):
                known[event.seat] |= mask_of(event.cards)
        places = [place for cards in known for place in hand_places(cards, engine.deck, engine.hand_size)]
        return [Shuffle(places + [engine.deck] * (engine.deck.bit_count() - len(places)))]
