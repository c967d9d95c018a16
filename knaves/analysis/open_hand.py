"""The open-hand values of a deal's cards, found from its last trick backwards within limits."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from knaves.engine.cards import Card
from knaves.solver.builds import Searcher
from knaves.solver.position import Position
from knaves.solver.solving import MEGABYTE, load, read_options
from knaves.support.cancellation import stop_if_cancelled

# The share of a position's limits that is kept back for narrowing its bounds.
RESERVE = 0.25


class Limits(NamedTuple):
    """`max_nodes` is for each position, `seconds` of search for a whole deal, and `memory` in MB."""

    max_nodes: int = 300_000_000
    seconds: float | None = 6.0
    memory: float = 256


def read_limits(max_nodes: object, time_limit: object, memory: object) -> Limits:
    """Checks a user's limits. None is each one's default, but whoever limits only the nodes gets no time limit.

    >>> read_limits(1000, None, None)
    Limits(max_nodes=1000, seconds=None, memory=256.0)
    """
    usual = Limits()
    given = read_options(False, False, False, max_nodes, time_limit, usual.memory if memory is None else memory, None)
    if given.max_nodes is not None:
        return Limits(given.max_nodes, given.time_limit, given.memory)
    return Limits(usual.max_nodes, usual.seconds if given.time_limit is None else given.time_limit, given.memory)


class Bounds(NamedTuple):
    lower: int
    upper: int

    @property
    def exact(self) -> int | None:
        return self.lower if self.lower == self.upper else None

    def plus(self, points: int) -> "Bounds":
        return Bounds(self.lower + points, self.upper + points)

    def within(self, other: "Bounds") -> "Bounds":
        return Bounds(max(self.lower, other.lower), min(self.upper, other.upper))

    def __str__(self) -> str:
        return str(self.lower) if self.lower == self.upper else f"{self.lower} to {self.upper}"


ANY_VALUE = Bounds(-1000, 1000)


class Valuer:
    """Solves the positions of one deal with one table. Each starts from what the card played next has proved."""

    def __init__(self, limits: Limits) -> None:
        self._max_nodes, self._seconds_left = limits.max_nodes, limits.seconds
        self._searcher = Searcher(int(limits.memory * MEGABYTE))
        self._searcher.begin(progress=stop_if_cancelled)
        self._known: dict[Position, Bounds] = {}
        self._searched: dict[Position, Card | None] = {}

    def infer(self, position: Position, played: Card) -> None:
        """Bounds a position without a search: the mover can do at least as well as with the card played."""
        legal = position.legal_cards()
        if played not in legal:
            return
        after, gain = position.after(played)
        bounds = self._known.get(after, ANY_VALUE).plus(gain)
        if len(legal) > 1:
            is_hero = position.to_move == position.hero
            bounds = bounds._replace(upper=ANY_VALUE.upper) if is_hero else bounds._replace(lower=ANY_VALUE.lower)
        self._known[position] = self._known.get(position, ANY_VALUE).within(bounds)

    def value_after(self, position: Position, card: Card, at_most: int = ANY_VALUE.upper) -> Bounds:
        after, gain = position.after(card)
        self._known[after] = self._known.get(after, ANY_VALUE).within(Bounds(ANY_VALUE.lower, at_most - gain))
        return self._search(after)[0].plus(gain)

    def solve(self, position: Position, played: Card) -> tuple[Bounds, Card | None]:
        """The value, and a best card if the hero is to move: the one played, if no other is better."""
        self.infer(position, played)
        bounds, best = self._search(position)
        if bounds.exact is None:
            return bounds, None
        return bounds, best or played

    def _search(self, position: Position) -> tuple[Bounds, Card | None]:
        """The bounds, and the card that improved on what was known before, if any did."""
        stop_if_cancelled()
        if position not in self._searched:
            searcher, known = self._searcher, self._known.get(position, ANY_VALUE)
            cards = load(searcher, position)
            began = monotonic()
            self._allow(1 - RESERVE)
            code = self._settle(known, position.to_move == position.hero)
            if self._proved(known).exact is None:
                # The value is out of reach, but easier questions can still narrow its bounds.
                self._allow(RESERVE)
                self._ask(known, lambda bounds: bounds.lower + 1 + (bounds.upper - bounds.lower) // 4)
                code = searcher.solve()[2] if searcher.bounds[0] > known.lower else None
            if self._seconds_left is not None:
                self._seconds_left = max(0.0, self._seconds_left - (monotonic() - began))
            self._known[position] = self._proved(known)
            self._searched[position] = None if code is None else cards[code]
        return self._known[position], self._searched[position]

    def _allow(self, share: float) -> None:
        self._searcher.allow(int(self._max_nodes * share), self._seconds_left and self._seconds_left * share)

    def _settle(self, known: Bounds, hero_to_move: bool) -> int | None:
        least, most = self._searcher.bounds
        if not hero_to_move or known.upper < most:
            # Targets are tried from the top down, because proving that one is out of reach is the cheaper answer.
            self._ask(known, lambda bounds: bounds.upper)
            return None
        if known.lower < least:
            return self._searcher.solve()[2]
        return self._searcher.solve(known.lower + 2)[2] if self._searcher.reaches(known.lower + 1) else None

    def _ask(self, known: Bounds, next_target: Callable[[Bounds], int]) -> None:
        while (bounds := self._proved(known)).exact is None:
            if self._searcher.reaches(next_target(bounds)) is None:
                return

    def _proved(self, known: Bounds) -> Bounds:
        return known.within(Bounds(*self._searcher.bounds))
