"""A deal of Knaves for Python: why an action is refused, its open-hand position, and what a seat can tell."""

from collections.abc import Sequence
from typing import Any

from knaves.engine._rules import Engine
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle
from knaves.engine.standing import Standing
from knaves.games.deal import Deal
from knaves.games.knaves._rules import KnavesEngine
from knaves.games.knaves.evidence import knaves_evidence
from knaves.games.knaves.options import KnavesRules
from knaves.games.knaves.turns import KnavesTurns
from knaves.games.knaves.view import KnavesView
from knaves.solver.position import Position, revokes
from knaves.support.language import N_, gettext

_WAITING = {
    "demand": N_("{card} must wait, as a shown card may be demanded first"),
    "correct": N_(
        "{card} must wait, as this trick is full, and a card that did not follow suit may still be corrected"
    ),
    "call": N_("{card} must wait, as the trick before may still be called"),
}
_ONLY_OF_A_FULL_TRICK = N_("{action} is only said of a full trick, by a player who did not follow suit")
_OCCASIONS = {
    "show": N_("{action} is only said before you play a card"),
    "demand": N_("{action} is only said when a player with shown cards is about to play"),
    "correct": _ONLY_OF_A_FULL_TRICK,
    "stand": _ONLY_OF_A_FULL_TRICK,
    "call": N_("{action} is only said of a gathered trick to which somebody did not follow suit"),
    "pass": N_("{action} is only said when you may demand a card or call a revoke"),
}


class KnavesDeal(Deal[KnavesRules]):
    __slots__ = ()
    engine_type = KnavesEngine
    view_type = KnavesView
    turn_rules = KnavesTurns()
    waits = _WAITING
    occasions = _OCCASIONS

    @property
    def trump(self) -> int | None:
        trump: int | None = self.table(0)["trump"]
        return trump

    def obstacle(self, seat: int, action: str) -> str:
        verb, _, card = action.partition(":")
        if verb in _OCCASIONS and not self.rules.table_penalties:
            return gettext("{action} needs the rule table_penalties", action=verb)
        if (bound := self.table(seat)["bound"]) is not None:
            return gettext("you must play {card}, which was demanded", card=bound)
        if (verb, self.phase) == ("show", "play"):
            return gettext("{card} is shown already", card=card)
        if verb == self.phase == "demand":
            return gettext("{card} is not a shown card of that player", card=card)
        if verb == self.phase == "correct":
            return gettext("{card} is not of the suit led", card=card)
        return super().obstacle(seat, action)

    def position(self) -> Position | None:
        table, hands = self.table(0), self.hands
        trick, leader = table["trick"], table["leader"]
        if self.to_move is None or len(trick) == len(hands):
            return None
        for place, card in enumerate(trick):
            if revokes(card, hands[(leader + place) % len(hands)], trick):
                return None  # No position has a revoke on the table.
        hero = (leader + len(trick)) % len(hands)
        return Position("knaves", hands, table["trump"], leader, trick, hero, self.rules.jacks, table["last"])

    @classmethod
    def opening(cls, view: Any) -> Standing:
        # A view lacks the previous trump. It matters only if it made this deal no-trump, and then it was this suit.
        return super().opening(view)._replace(previous_trump=view.turned_up.suit if view.trump is None else None)

    @classmethod
    def evidence(cls, engine: Engine, standing: Standing, events: Sequence[Event], phase: str) -> list[Shuffle]:
        assert isinstance(engine.rules, KnavesRules)
        return [knaves_evidence(engine, events, may_revoke=engine.rules.table_penalties)]
