"""The turns of Knaves at a table. Only table penalties add any that are not cards."""

from knaves.engine.cards import RANKS
from knaves.games.knaves.view import KnavesView
from knaves.games.turns import TurnRules


class KnavesTurns(TurnRules):
    lingering_events = frozenset({"trick", "verdict"})
    ringing_events = frozenset({"verdict", "deal_over"})

    def forced_action(self, view: KnavesView) -> str | None:
        """Nobody can revoke in the last trick, and demanding a player's only card changes nothing."""
        if not view.hand:
            return "stand" if view.phase == "correct" else "pass"
        return "pass" if view.phase == "demand" and view.hand_sizes[view.subject or 0] == 1 else None

    def privately_forced_action(self, view: KnavesView) -> str | None:
        if view.legal == ("stand",):
            return "stand"
        return "pass" if view.phase == "call" and not _revoke_possible(view) else None

    def default_action(self, view: KnavesView) -> str | None:
        return "pass" if view.phase == "demand" else None


def _revoke_possible(view: KnavesView) -> bool:
    """Whether, for all this seat knows, a rival may still hold the suit led."""
    played = [card for event in view.deal_events if event.kind == "trick" for card in event.cards]
    suit = view.trick[0].suit
    accounted_for = sum(card.suit == suit for card in (*played, *view.hand, view.turned_up))
    return accounted_for < len(RANKS)
