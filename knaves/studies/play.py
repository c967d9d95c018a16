"""Best play in a study, for the hero and for the defenders. `need` is what the hero must still net."""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, cast

from knaves.engine.cards import Card
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.solver.solving import Options, Solver, solve

# A few seconds of search. The limit is in nodes, not time, so that the defenders answer alike on every machine.
MAX_NODES = 50_000_000
SMALL_TABLE_MB = 32


class _ThreadSolver(threading.local):
    """Each thread's own solver for small positions. `solve` would spend half its time turning them into text."""

    @cached_property
    def solver(self) -> Solver:
        return Solver(Options(moves=True, memory=SMALL_TABLE_MB))


_per_thread = _ThreadSolver()


class PlayedCard(NamedTuple):
    """A card played. `gain` is what the hero nets by the trick, if this card completes it."""

    before: Position
    card: Card
    after: Position
    gain: int

    @property
    def seat(self) -> int:
        return self.before.to_move

    @property
    def by_hero(self) -> bool:
        return self.seat == self.before.hero

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, from `before.leader`'s to this one."""
        return (*self.before.trick, self.card)

    @property
    def winner(self) -> int | None:
        """Who takes the trick, if this card completes it."""
        return None if self.after.trick else self.after.leader


def step(position: Position, card: Card) -> PlayedCard:
    return PlayedCard(position, card, *position.after(card))


def net(steps: Iterable[PlayedCard]) -> int:
    return sum(played.gain for played in steps)


def value_of(position: Position) -> int | None:
    """None if the search hits its limit."""
    return solve(position, max_nodes=MAX_NODES).value if position.size else 0


def card_values(position: Position) -> dict[Card, int]:
    """The hero's value after each legal card, in the hand's order. The search has no limit."""
    small = position.size <= measures.MAX_CARDS
    solution = _per_thread.solver.solve(position, "") if small else solve(position, moves=True)
    return cast("dict[Card, int]", solution.moves)


def best_card(position: Position, need: int) -> tuple[Card, int] | None:
    """The card that the seat to move should play, and the hero's value after it. None at the search's limit.

    Among cards of equal value, the defenders choose the one that leaves the hero the most hard choices, and the hero
    the one that leaves the fewest.
    """
    if position.size > measures.MAX_CARDS:
        result = solve(position, max_nodes=MAX_NODES)
        return None if result.best is None or result.value is None else (result.best, result.value)
    values = card_values(position)
    is_hero = position.to_move == position.hero
    value = max(values.values()) if is_hero else min(values.values())
    cards = [card for card in values if values[card] == value]
    if value >= need and len(cards) > 1:
        cards = [(min if is_hero else max)(cards, key=lambda card: _depth_after(position, card, need))]
    return cards[0], value


def _depth_after(position: Position, card: Card, need: int) -> int:
    after, gain = position.after(card)
    return measures.choice_depth(after, need - gain) or 0


def best_line(position: Position, need: int) -> Iterator[PlayedCard]:
    """Best play on both sides. It ends early if the search hits its limit."""
    while position.size and (best := best_card(position, need)):
        played = step(position, best[0])
        yield played
        position, need = played.after, need - played.gain
