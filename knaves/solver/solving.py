"""The solver's Python interface: positions in, exact values out, within limits."""

from collections.abc import Callable
from numbers import Integral, Real
from time import perf_counter
from typing import Any, NamedTuple

from knaves.engine._hands import cards_of
from knaves.engine.cards import CARD_BY_CODE, SUITS, TOEPEN_CODES, Card
from knaves.solver._notation import read_plain
from knaves.solver.builds import Searcher
from knaves.solver.measures import choice_depth, decision_states
from knaves.solver.notation import parse_typed, split_id
from knaves.solver.position import NO_TRUMP, Position
from knaves.support.errors import KnavesError
from knaves.support.text import quoted

DEFAULT_MEMORY = 900
MAX_MEMORY = 2**20
MAX_THREADS = 64
MEGABYTE = 2**20
TRUMPS: dict[str, int | None] = {**{name: suit for suit, name in enumerate(SUITS)}, "none": None}

Progress = Callable[[int, int], object]

_TOEPEN_CARDS = {code: card for card, code in TOEPEN_CODES.items()}


class Solution(NamedTuple):
    """What `solve` found. At a limit `status` is "unknown", and only `lower` and `upper` bound the value.

    `moves`, `best_line`, the two measures and `table` are None unless they were asked for and could be found.
    `id` is the position's own, if it has one.

    >>> solution = solve("knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H", moves=True)
    >>> solution.status, solution.value, solution.moves[solution.best]
    ('exact', 0, 0)
    """

    status: str
    position: str
    value: int | None
    lower: int
    upper: int
    best: Card | None
    nodes: int
    seconds: float
    moves: dict[Card, int | None] | None = None
    best_line: list[Card] | None = None
    decision_states: int | None = None
    choice_depth: int | None = None
    table: dict[str, list[int | None]] | None = None
    id: str | None = None


class Options(NamedTuple):
    """`time_limit` is in seconds and `memory` in MB. The limits cover all the work on one position."""

    moves: bool = False
    best_line: bool = False
    measures: bool = False
    max_nodes: int | None = None
    time_limit: float | None = None
    memory: float = DEFAULT_MEMORY
    threads: int = 1
    table: bool = False


def read_options(
    moves: object,
    best_line: object,
    measures: object,
    max_nodes: Any,
    time_limit: Any,
    memory: Any,
    threads: Any,
    table: object = False,
) -> Options:
    """Checks a user's options. None is each one's default."""
    return Options(
        bool(moves),
        bool(best_line),
        bool(measures),
        None if max_nodes is None else int(_number("the node limit", max_nodes, 0, whole=True)),
        None if time_limit is None else _number("the time limit", time_limit, 0),
        DEFAULT_MEMORY if memory is None else _number("the memory, in MB,", memory, 1, MAX_MEMORY),
        1 if threads is None else int(_number("the number of threads", threads, 1, MAX_THREADS, whole=True)),
        bool(table),
    )


def _number(name: str, value: Any, least: int, most: int | None = None, *, whole: bool = False) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if is_number and least <= value <= (most or value) and (not whole or isinstance(value, Integral) or value % 1 == 0):
        return float(min(value, 2**53))
    span = f"from {least} to {most:,}" if most else f"of at least {least}"
    raise KnavesError(f"{name} must be a {'whole ' * whole}number {span}, not {quoted(value)}")


def load(searcher: Searcher, position: Position) -> dict[int, Card]:
    """Sets a searcher's position, and returns the card that each of its codes stands for."""
    game, hands, trump, leader, trick, hero, jacks, last = position
    if game == "toepen":
        ranked = [sum([1 << TOEPEN_CODES[card] for card in cards_of(hand)]) for hand in hands]
        searcher.load(ranked, NO_TRUMP, leader, [TOEPEN_CODES[card] for card in trick], hero, (0, 0, 0, 0), 1, 0)
        return _TOEPEN_CARDS
    codes = [card.code for card in trick] if trick else ()
    searcher.load(hands, NO_TRUMP if trump is None else trump, leader, codes, hero, jacks, last)
    return CARD_BY_CODE


def spelled(position: str | Position) -> tuple[Position, str, str | None]:
    """A position, given as text or not, with its spelling and its id."""
    if plain := read_plain(position):
        return *plain, None
    if isinstance(position, Position):
        return position, str(position), None
    text, label = split_id(position)
    if plain := read_plain(text):
        return *plain, label
    parsed = parse_typed(position)
    return parsed, str(parsed), label


class _OutOfTime(Exception):
    pass


class Solver:
    """Solves one position after another with the same checked options and the same memory, on one thread at a time."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._limits = options.max_nodes, options.time_limit
        self._has_extras = options.moves or options.best_line or options.measures or options.table
        self._searcher = Searcher(int(options.memory * MEGABYTE), options.threads)

    def solve(
        self, position: Position, spelling: str, label: str | None = None, progress: Progress | None = None
    ) -> Solution:
        """`progress(lower, upper)` is called many times a second, and may end the work by raising."""
        started = perf_counter()
        searcher = self._searcher
        max_nodes, time_limit = self._limits
        searcher.begin(max_nodes, time_limit, progress)
        cards = load(searcher, position)
        lower, upper, code = searcher.solve()
        best = None if code is None else cards[code]
        exact = best is not None or (lower == upper and not position.size)
        extras = (None, None, None, None, None)
        if self._has_extras:
            extras, exact = self._extras(position, cards, lower if exact else None, started, progress)
        nodes, seconds = searcher.nodes, perf_counter() - started
        if exact:
            return tuple.__new__(
                Solution, ("exact", spelling, lower, lower, upper, best, nodes, seconds, *extras, label)
            )
        return Solution("unknown", spelling, None, lower, upper, None, nodes, seconds, *extras, label)

    def _extras(
        self, position: Position, cards: dict[int, Card], value: int | None, started: float, progress: Progress | None
    ) -> tuple[Any, bool]:
        """The fields of a solution from `moves` to `table`, and whether all that was asked for was found."""
        moves = line = states = depth = table = None
        complete = value is not None
        if self._options.moves:
            found = {cards[code]: low if low == high else None for code, (low, high) in self._searcher.moves().items()}
            moves = {card: found[card] for card in position.legal_cards()}
            complete &= None not in moves.values()
        if self._options.best_line and value is not None:
            codes = self._searcher.best_line()
            line = None if codes is None else [cards[code] for code in codes]
            complete &= line is not None
        if self._options.measures and value is not None:
            try:
                states, depth = self._measures(position, value, started, progress)
            except _OutOfTime:
                complete = False
        if self._options.table:
            trumps = TRUMPS if position.game == "knaves" else {"none": None}
            table = {
                name: [self._value_as(position, value, trump, hero) for hero in range(3)]
                for name, trump in trumps.items()
            }
            complete &= all(None not in values for values in table.values())
        return (moves, line, states, depth, table), complete

    def _value_as(self, position: Position, value: int | None, trump: int | None, hero: int) -> int | None:
        """With another trump or hero. `value` is the position's own."""
        if (trump, hero) == (position.trump, position.hero):
            return value
        load(self._searcher, position._replace(trump=trump, hero=hero))
        lower, upper, _ = self._searcher.solve()
        return lower if lower == upper else None

    def _measures(
        self, position: Position, value: int, started: float, progress: Progress | None
    ) -> tuple[int | None, int | None]:
        time_limit = self._options.time_limit

        def poll() -> None:
            if time_limit is not None and perf_counter() - started > time_limit:
                raise _OutOfTime
            if progress:
                progress(value, value)

        memory = int(self._options.memory * MEGABYTE)
        return decision_states(position, poll), choice_depth(position, value, poll, memory)


# Solvers that are not in use, by their options. Taking one out is atomic, so threads and forks need no lock.
_idle: dict[tuple[object, ...], Solver] = {}
_MOST_IDLE = 8
# A solver that has searched more has touched memory that should go back to the system.
_MOST_NODES_KEPT = 200_000


def solve(
    position: str | Position,
    *,
    moves: bool = False,
    best_line: bool = False,
    measures: bool = False,
    table: bool = False,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: float | None = DEFAULT_MEMORY,
    threads: int | None = 1,
) -> Solution:
    """The most that the hero of an open-hand position can make sure of, against both other players.

    >>> solve("knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H").value
    0

    `moves` adds the value after every legal card, `best_line` best cards to the end, `measures` the decision states
    and choice depth, and `table` the value for each hero under each trump. Past `max_nodes` or `time_limit` (seconds)
    the status is "unknown". `memory` (MB) bounds the search's table, and `threads` share the search. Any number of
    threads and processes may call this at once.
    """
    task = read_plain(position) or spelled(position)
    key = (moves, best_line, measures, max_nodes, time_limit, memory, threads, table)
    try:
        solver = _idle.pop(key)
    except (KeyError, TypeError):
        key = read_options(*key)
        solver = Solver(key)
        if len(_idle) >= _MOST_IDLE:
            _idle.clear()
    solution = solver.solve(*task)
    if solution.nodes <= _MOST_NODES_KEPT:
        _idle[key] = solver
    return solution
