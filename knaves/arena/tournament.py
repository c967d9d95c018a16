"""Which matches a tournament has, who sits where in them, and what comes of each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

from knaves.arena.entrants import Entrant
from knaves.arena.playing import play_all, play_match, player_seed, points_added, record_with_players
from knaves.engine.shuffle import derive_seed
from knaves.games import find_game
from knaves.matches.match import new_match
from knaves.support.errors import KnavesError
from knaves.support.parallel import Workers

MAX_ENTRANTS = 64
MAX_GROUPINGS = 2000


class Outcome(NamedTuple):
    """What came of one match. From `won` to `seconds`, each field has an item for each entrant in `grouping`."""

    number: int  # Counted from 0.
    cycle: int
    grouping: tuple[int, ...]  # The entrants who played, by their places on the command line and not by seat.
    won: tuple[bool, ...]
    points: tuple[int, ...]  # All that each scored in the match. In Toepen these are lives lost.
    beaten: tuple[int, ...]  # How many of the others each did better than, by winning or else by its points.
    moves: tuple[int, ...]
    seconds: tuple[float, ...]
    record: dict[str, Any] | None

    def result(self, place: int, other: int) -> float:
        """1 if the one at this place of the grouping did better than the other, half for a tie, and else 0."""
        return 0.5 if self.beaten[place] == self.beaten[other] else float(self.beaten[place] > self.beaten[other])


class Fixture(NamedTuple):
    """A match that is still to be played. `seating` has the entrant in each seat, and `seed` deals the cards."""

    cycle: int
    grouping: tuple[int, ...]
    seating: list[int]
    seed: int


@dataclass(frozen=True)
class Tournament:
    """A grouping is a choice of as many entrants as there are seats. Every possible one plays `matches` matches.

    In a round, a grouping plays the same cards once for each seat, with its entrants rotated. A cycle has one round of
    every grouping. The groupings take turns match by match, so that all have played as much wherever a run stops.
    """

    game: str
    entrants: Sequence[Entrant]
    matches: int
    seed: int
    rules: Mapping[str, object] = field(default_factory=dict)
    keep_records: bool = False

    def __post_init__(self) -> None:
        count = len(self.entrants)
        if count < self.seats:
            title = find_game(self.game).title
            raise KnavesError(f"{title} needs {self.seats} players, one for each seat, or more; not {count}")
        if count > MAX_ENTRANTS or comb(count, self.seats) > MAX_GROUPINGS:
            raise KnavesError(
                f"{count} players are too many: the limits are {MAX_ENTRANTS}, in {MAX_GROUPINGS} groupings"
            )

    @cached_property
    def seats(self) -> int:
        return new_match(self.game, self.seed, self.rules).seats

    @cached_property
    def groupings(self) -> list[tuple[int, ...]]:
        return list(combinations(range(len(self.entrants)), self.seats))

    @property
    def total(self) -> int:
        return self.matches * len(self.groupings)

    @property
    def counts_losses(self) -> bool:
        """Whether points are lives lost. Most players then survive a match, so who loses says more than who wins."""
        return find_game(self.game).points_are_lost

    def rules_as_dict(self) -> Mapping[str, object]:
        """Every rule, defaults included, as in a record."""
        return new_match(self.game, self.seed, self.rules).rules.spelled()

    def play(self, workers: Workers, first: int = 0, until: Callable[[], bool] = lambda: False) -> Iterator[Outcome]:
        """The outcomes in order from number `first`, as `play_all` yields them. Only times depend on the workers."""
        return play_all(self._play_match, range(first, self.total), workers, until)

    def fixture(self, number: int) -> Fixture:
        """Every other round is mirrored, so that nobody always follows the same rival."""
        turn, which = divmod(number, len(self.groupings))
        cycle, shift = divmod(turn, self.seats)
        grouping, direction = self.groupings[which], -1 if cycle % 2 else 1
        seating = [grouping[direction * (seat - shift) % self.seats] for seat in range(self.seats)]
        # The seed has 53 bits, so that any JSON reader keeps it exact.
        seed = derive_seed(self.seed, "arena", cycle * len(self.groupings) + which) >> 11
        return Fixture(cycle, grouping, seating, seed)

    def _play_match(self, number: int) -> Outcome:
        cycle, grouping, seating, seed = self.fixture(number)
        match, seated = new_match(self.game, seed, self.rules), [self.entrants[place] for place in seating]
        used = play_match(match, number, seated, [player_seed(number, place) for place in seating])
        seats = [seating.index(place) for place in grouping]
        totals = [sum(points) for points in zip(*map(points_added, match.deals), strict=True)]
        merits = [(seat in match.winners, -totals[seat] if self.counts_losses else totals[seat]) for seat in seats]
        return Outcome(
            number=number,
            cycle=cycle,
            grouping=grouping,
            won=tuple(seat in match.winners for seat in seats),
            points=tuple(totals[seat] for seat in seats),
            beaten=tuple(sum(other < merit for other in merits) for merit in merits),
            moves=tuple(used.moves[seat] for seat in seats),
            seconds=tuple(used.seconds[seat] for seat in seats),
            record=record_with_players(match, seated) if self.keep_records else None,
        )
