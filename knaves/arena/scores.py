"""Sums up outcomes, with 95% intervals, in constant memory."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import NormalDist

from knaves.arena.tournament import Outcome

Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)
_STUDENT_T = (12.7062, 4.3027, 3.1824, 2.7764)


def share_interval(count: int, total: int) -> Interval:
    """Wilson's score interval."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - half if count else 0.0), (centre + half if count < total else 1.0)


def student_t(freedom: int) -> float:
    """The 97.5% point: from a table, then by the Cornish-Fisher series."""
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96, (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3) / 384)
    return sum(term / freedom**power for power, term in enumerate(terms))


class Mean:
    """A mean over matches. Those of one round share their cards, so its interval counts each round as one sample."""

    def __init__(self) -> None:
        self._rounds = self._count = self._count_squares = 0
        self._sum = self._sum_squares = self._products = 0.0

    def add_round(self, values: Sequence[float]) -> None:
        total, count = sum(values), len(values)
        self._rounds += 1
        self._count += count
        self._count_squares += count**2
        self._sum += total
        self._sum_squares += total**2
        self._products += total * count

    @property
    def value(self) -> float:
        return self._sum / self._count

    @property
    def interval(self) -> Interval | None:
        """None until there are two rounds."""
        if self._rounds < 2:
            return None
        mean = self.value
        residue = max(0.0, self._sum_squares - 2 * mean * self._products + mean**2 * self._count_squares)
        half = student_t(self._rounds - 1) * math.sqrt(residue * self._rounds / (self._rounds - 1)) / self._count
        return mean - half, mean + half


@dataclass
class Score:
    """One entrant's results. `margin` is its points less the mean of its rivals' in the same match."""

    player: str
    points: Mean
    margin: Mean
    matches: int = 0
    wins: int = 0
    moves: int = 0
    seconds: float = 0.0

    @property
    def losses(self) -> int:
        return self.matches - self.wins

    @property
    def interval(self) -> Interval:
        return share_interval(self.wins, self.matches)

    @property
    def loss_interval(self) -> Interval:
        return share_interval(self.losses, self.matches)

    @property
    def seconds_per_move(self) -> float:
        return self.seconds / max(self.moves, 1)


def tally(names: Sequence[str], outcomes: Iterable[Outcome]) -> list[Score]:
    """A score for each entrant, from a tournament's outcomes in order."""
    scores = [Score(name, Mean(), Mean()) for name in names]
    for _, grouped in groupby(outcomes, lambda outcome: outcome.number // len(names)):
        played = list(grouped)
        for index, score in enumerate(scores):
            score.matches += len(played)
            score.wins += sum(outcome.won[index] for outcome in played)
            score.moves += sum(outcome.moves[index] for outcome in played)
            score.seconds += sum(outcome.seconds[index] for outcome in played)
            score.points.add_round([outcome.points[index] for outcome in played])
            score.margin.add_round([_margin(outcome.points, index) for outcome in played])
    return scores


def _margin(points: tuple[int, ...], index: int) -> float:
    return points[index] - (sum(points) - points[index]) / (len(points) - 1)
