"""A deal of A Knight or Rush Knight for Python: why an action is refused, and what a seat can tell."""

from collections.abc import Sequence
from typing import Any

from knaves.engine._rules import Engine
from knaves.engine.card_words import suit_name
from knaves.engine.cards import ACE, CARDS, SUITS, Card
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle
from knaves.engine.standing import Standing
from knaves.games.deal import Deal
from knaves.games.knight._rules import KnightEngine
from knaves.games.knight.evidence import knight_evidence
from knaves.games.knight.options import MATCH_TYPES, KnightRules
from knaves.games.knight.turns import KnightTurns
from knaves.games.knight.view import KnightView
from knaves.support.language import gettext
from knaves.support.text import listed


class KnightDeal(Deal[KnightRules]):
    __slots__ = ()
    engine_type = KnightEngine
    view_type = KnightView
    turn_rules = KnightTurns()

    def face_up(self) -> tuple[Card, ...]:
        return (self.table(0)["pile"][-1],)

    def obstacle(self, seat: int, action: str) -> str:
        if action == "draw":
            return gettext("you can play a card, so you must")
        card = CARDS[action[:2]]
        if ways := [play for play in self.legal if play.startswith(card) and (self.rules.rush or play != card)]:
            fault = self._misdeclared(card, action)
            return gettext("{fault}: {card} can be played as {ways}", fault=fault, card=card, ways=listed(ways, "or"))
        table = self.table(seat)
        if (term := table["term"]) is not None:
            named = suit_name(SUITS.index(term)) if term in SUITS else term
            return gettext("the card must be {term}, as the ace named", term=named)
        kinds = table["fixed_type"] or listed(MATCH_TYPES, "or")
        return gettext("the card must match {top} by {kinds}", top=table["pile"][-1], kinds=kinds)

    def _misdeclared(self, card: Card, action: str) -> str:
        """What is wrong with the declaration of a card that could be played."""
        if card.rank == ACE and self.rules.rush:
            return gettext("an ace names a colour")
        if card.rank == ACE:
            return gettext("an ace names a suit, a colour or a rank in the deck")
        if "=" in action:
            return gettext("only an ace names what it stands for")
        if self.rules.rush:
            return gettext("nothing is declared in this game")
        if action in self.engine.action_numbers:
            return gettext("a match by {kind} does not hold here", kind=action.split(":")[1])
        if card == "JS":
            return gettext("the jack of spades chooses a type after its declaration")
        return gettext("only the jack of spades chooses a type after its declaration")

    def why_not_result(self, points: Sequence[int]) -> str | None:
        if any(before + added < 0 for before, added in zip(self.standing.scores, points, strict=True)):
            return gettext("a score would fall below 0")
        return None

    def winner_by_result(self, points: Sequence[int]) -> int | None:
        scorers = [seat for seat, added in enumerate(points) if added > 0]
        return scorers[0] if len(scorers) == 1 else None

    @classmethod
    def opening(cls, view: Any) -> Standing:
        return super().opening(view)._replace(games_won=view.games_won)

    @classmethod
    def evidence(cls, engine: Engine, standing: Standing, events: Sequence[Event], phase: str) -> list[Shuffle]:
        return knight_evidence(engine, events, phase)
