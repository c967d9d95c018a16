"""The players of Knaves and thirteen-card Knaves."""

from knaves.cards import CARDS
from knaves.games.knaves import KnavesView
from knaves.players.base import Hint, fair_actions
from knaves.players.knaves.easy import Thumb, feared_leader
from knaves.players.knaves.knowledge import read_knowledge


def choose(view: KnavesView, level: str, seed: int) -> str:
    actions = fair_actions(view)
    if view.phase != "play":
        return actions[0]
    return Thumb(view, read_knowledge(view), feared_leader(view)).best([CARDS[action] for action in actions])


def hint(view: KnavesView, seed: int) -> Hint:
    return Hint(choose(view, "normal", seed), "It does best in this trick.")
