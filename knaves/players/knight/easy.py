"""A Knight and Rush Knight by rules of thumb: attack with kings and queens, shed points, and save the aces."""

from collections.abc import Sequence

from knaves.engine.cards import ACE, CARDS, JACK, KING, QUEEN, SUIT_COLOURS, Card
from knaves.games.knight import CARD_POINTS, KnightView


def fair_actions(view: KnightView) -> Sequence[str]:
    """The legal actions without a forgotten declaration, which is spelled as the bare card. Rush has none."""
    return view.legal if view.rules.rush else [action for action in view.legal if action not in CARDS]


def easy_action(view: KnightView, seed: int) -> str:
    return max(fair_actions(view), key=lambda action: _appeal(view, action))


def _appeal(view: KnightView, action: str) -> tuple[int, ...]:
    """A sort key. An ace comes last, and names what most of the hand's points can follow."""
    card = CARDS[action[:2]]
    rest = [other for other in view.hand if other is not card and other.rank != ACE]
    if card.rank == ACE:
        return -1, sum(CARD_POINTS[other.rank] for other in rest if action[3:] in _traits(other))
    followers = sum(SUIT_COLOURS[other.suit] == SUIT_COLOURS[card.suit] for other in rest)
    urgency = {KING: 3 if followers else 0, QUEEN: 2, JACK: 1}.get(card.rank, 1)
    return urgency, followers, CARD_POINTS[card.rank], action.endswith(":colour")


def _traits(card: Card) -> tuple[str, ...]:
    return card[0], card[1], SUIT_COLOURS[card.suit]
