"""Sums up outcomes, in memory that does not grow with their number."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import permutations

from knaves.arena.ratings import Results
from knaves.arena.tournament import Outcome
from knaves.support.intervals import Interval, Mean, share_interval

# The results are kept in this many parts. Leaving out each in turn (the jackknife) gives the ratings' intervals.
MAX_PARTS = 30


@dataclass
class Score:
    """One entrant's results.

    `margin` is its points less the mean of its rivals' in the same match, and `against` has its result against each
    entrant, as `Outcome.result` counts it.
    """

    player: str
    against: list[Mean]
    points: Mean = field(default_factory=Mean)
    margin: Mean = field(default_factory=Mean)
    matches: int = 0
    wins: int = 0
    moves: int = 0
    seconds: float = 0.0

    @property
    def losses(self) -> int:
        return self.matches - self.wins

    @property
    def interval(self) -> Interval | None:
        return share_interval(self.wins, self.matches)

    @property
    def loss_interval(self) -> Interval | None:
        return share_interval(self.losses, self.matches)

    @property
    def seconds_per_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None


@dataclass
class Standings:
    """Adds up a tournament's outcomes, given in order. They wait in `pending` until their whole cycle is played."""

    scores: list[Score]
    parts: list[Results] = field(default_factory=list)
    pending: list[Outcome] = field(default_factory=list)
    played: int = 0

    @classmethod
    def at_start(cls, names: Sequence[str]) -> "Standings":
        return cls([Score(name, [Mean() for _ in names]) for name in names])

    def add(self, outcome: Outcome) -> None:
        if self.pending and outcome.cycle != self.pending[0].cycle:
            self._close_cycle()
        self.pending.append(outcome._replace(record=None))
        self.played += 1

    def with_pending_counted(self) -> "Standings":
        """A copy whose scores include the outcomes of the unfinished cycle."""
        twin = deepcopy(self)
        if twin.pending:
            twin._close_cycle()
        return twin

    def _close_cycle(self) -> None:
        if len(self.parts) < MAX_PARTS:
            self.parts.append([[0.0] * len(self.scores) for _ in self.scores])
        part = self.parts[self.pending[0].cycle % MAX_PARTS]
        rounds: dict[tuple[int, ...], list[Outcome]] = {}
        for outcome in self.pending:
            rounds.setdefault(outcome.grouping, []).append(outcome)
        for grouping, played in rounds.items():
            for place, entrant in enumerate(grouping):
                _add_round(self.scores[entrant], played, place)
            for (place, entrant), (other, rival) in permutations(enumerate(grouping), 2):
                results = [outcome.result(place, other) for outcome in played]
                self.scores[entrant].against[rival].add_round(results)
                part[entrant][rival] += sum(results)
        self.pending = []


def _add_round(score: Score, played: list[Outcome], place: int) -> None:
    score.matches += len(played)
    for outcome in played:
        score.wins += outcome.won[place]
        score.moves += outcome.moves[place]
        score.seconds += outcome.seconds[place]
    score.points.add_round([outcome.points[place] for outcome in played])
    score.margin.add_round([_margin(outcome.points, place) for outcome in played])


def _margin(points: tuple[int, ...], place: int) -> float:
    return points[place] - (sum(points) - points[place]) / (len(points) - 1)
