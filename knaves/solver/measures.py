"""How large and how hard a study is.

Decision states are the different positions that legal play can reach with the hero to move and a choice of cards.
Choice depth is how many times the hero must find a right card, on the kindest route against the most testing defence.

Both are None past MAX_CARDS a hand. `poll` is called every few milliseconds, and ends the work by raising.
"""

from collections.abc import Callable

from knaves.solver.measuring import _depth, _states, _walk
from knaves.solver.position import Position

MAX_CARDS = _walk.MAX_CARDS
MAX_MEMORY = 32 * 2**20

Poll = Callable[[], object]


def decision_states(position: Position, poll: Poll | None = None) -> int | None:
    return _states.decision_states(position, poll) if position.size <= MAX_CARDS else None


def choice_depth(position: Position, target: int, poll: Poll | None = None, memory: int = MAX_MEMORY) -> int | None:
    """None too if the hero cannot make sure of `target` from here. `memory` is in bytes."""
    if position.size > MAX_CARDS:
        return None
    return _depth.choice_depth(position, target, min(memory, MAX_MEMORY), poll)
