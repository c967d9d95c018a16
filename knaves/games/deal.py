"""What every game provides: a deal on its compiled engine."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from knaves.engine._deal import LoggedDeal
from knaves.engine._rules import Engine
from knaves.engine.card_words import rank_text, suit_name
from knaves.engine.cards import CARDS, Card, mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle, hand_places
from knaves.engine.options import Rules
from knaves.engine.standing import Standing
from knaves.engine.view import View
from knaves.games.turns import TurnRules
from knaves.solver.position import Position
from knaves.support.language import N_, gettext
from knaves.support.text import listed

GameRules = TypeVar("GameRules", bound=Rules)
LISTED_ACTIONS = 20


def card_of(action: str) -> Card | None:
    """The card that the action takes from its seat's hand, or shows to be there."""
    return CARDS.get(action.removeprefix("show:").removeprefix("correct:")[:2])


def missing_from_deck(card: Card) -> str:
    """The refusal of a card of a rank that the game leaves out."""
    return gettext("{card} is not in this game's deck, which has no {rank}", card=card, rank=rank_text(card[0]))


class Deal(LoggedDeal, Generic[GameRules]):
    """One deal. Each game subclasses it, names its engine and its view, and may override the defaults here."""

    __slots__ = ()
    engine_type: ClassVar[type[Engine]]
    view_type: ClassVar[type[View]] = View
    turn_rules: ClassVar[TurnRules] = TurnRules()
    score_title: ClassVar[str] = N_("Points")  # What a match's scores count.
    # Whether the winner of a deal deals the next one. Otherwise the deal passes to the left.
    winner_deals: ClassVar[bool] = False
    # By phase, the refusal of a card when none is due. It has the blank {card}.
    waits: ClassVar[Mapping[str, str]] = {}
    # By word, its refusal at the wrong moment. It has the blank {action}.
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
        card = card_of(action)
        if card is None or not action.startswith(card):
            if action not in self.engine.action_numbers:
                verb = action.partition(":")[0]
                return self._with_choice(gettext("{action} is not an action of this game", action=verb))
        elif card not in self.rules.cards():
            return missing_from_deck(card)
        if card is not None and card not in self.hand(seat):
            return gettext("you do not hold {card}", card=card)
        return self.obstacle(seat, action)

    def obstacle(self, seat: int, action: str) -> str:
        """The rule that forbids an action of this game, given that the seat holds any card that it names."""
        verb = action.partition(":")[0]
        if action not in self.engine.action_numbers:
            return gettext("nothing is declared in this game: the card is played as {card}", card=action[:2])
        if action in CARDS and self.phase in self.waits:
            return self._with_choice(gettext(self.waits[self.phase], card=action))
        if action in CARDS and (trick := self.face_up()):
            return gettext("you must follow {suit}", suit=suit_name(trick[0].suit))
        if verb in self.occasions:
            return self._with_choice(gettext(self.occasions[verb], action=verb))
        return self._with_choice(gettext("the rules do not allow {action} here", action=action))

    def why_never_asked(self, seat: int, action: str) -> str | None:
        """Why the seat is not offered the action even if everyone before it passes, if the game can tell."""
        return None

    def why_not_result(self, points: Sequence[int]) -> str | None:
        """Why the deal, from where it stands, cannot end with these points added to the scores."""
        return None

    def winner_by_result(self, points: Sequence[int]) -> int | None:
        """Who must have won a deal that added these points. None if they leave it open, or if no deal has a winner."""
        return None

    def possible_dealers(self) -> Sequence[int]:
        """The seats that take part in this deal."""
        return range(self.engine.seats)

    def _with_choice(self, reason: str) -> str:
        more = len(self.legal) > LISTED_ACTIONS
        choices = [*self.legal[:LISTED_ACTIONS], gettext("another")] if more else self.legal
        return gettext("{reason}, and your choice now is {choices}", reason=reason, choices=listed(choices, "or"))

    @classmethod
    def opening(cls, view: View) -> Standing:
        """How the match stood when the view's deal, which is not over, began."""
        return Standing(view.deal_number, view.dealer, view.scores, (0,) * len(view.scores))

    @classmethod
    def evidence(cls, engine: Engine, standing: Standing, events: Sequence[Event], phase: str) -> list[Shuffle]:
        """What the events prove about the deal's cards. They are those that one seat saw, or that a record gives.

        It may leave things out, since every sample is checked by replaying it. By default it has the hands that were
        seen, and who held each card that was played.
        """
        known = [0] * engine.seats
        for event in events:
            if event.seat is not None and event.kind in ("hand", "play"):
                known[event.seat] |= mask_of(event.cards)
        places = [place for cards in known for place in hand_places(cards, engine.deck, engine.hand_size)]
        return [Shuffle(places + [engine.deck] * (engine.deck.bit_count() - len(places)))]
