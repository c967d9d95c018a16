"""A generalised sequential probability ratio test of the first entrant against the second.

A round's matches share their cards, so one sample is the first entrant's mean result over a round. Nothing is assumed
about the shape of the samples' distribution: each hypothesis is given the likeliest distribution that has its mean.
"""

import math
from dataclasses import dataclass, field

from knaves.arena.ratings import expected_result
from knaves.arena.tournament import Outcome

_BISECTIONS = 30


@dataclass
class Sprt:
    """H0 is a lead of `elo0` at most, and H1 one of `elo1` at least.

    `alpha` is the chance of accepting H1 wrongly, and `beta` that of accepting H0 wrongly. `counts[n]` is the number of
    rounds in which the first entrant scored n half points, and `current` has the results of the round in play.
    """

    elo0: float
    elo1: float
    alpha: float
    beta: float
    counts: list[int] = field(default_factory=list)
    current: list[float] = field(default_factory=list)
    llr: float = 0.0

    @property
    def bounds(self) -> tuple[float, float]:
        """Wald's bounds: the log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    @property
    def accepted(self) -> str | None:
        lower, upper = self.bounds
        return "H1" if self.llr >= upper else "H0" if self.llr <= lower else None

    def add(self, outcome: Outcome) -> None:
        self.current.append(outcome.result(0, 1))
        if len(self.current) == len(outcome.grouping):
            self.add_round(self.current)
            self.current = []

    def add_round(self, results: list[float]) -> None:
        most = 2 * len(results)
        self.counts = self.counts or [0] * (most + 1)
        self.counts[round(2 * sum(results))] += 1
        samples = [(halves / most, count) for halves, count in enumerate(self.counts) if count]
        self.llr = _misfit(samples, expected_result(self.elo0)) - _misfit(samples, expected_result(self.elo1))


def _misfit(samples: list[tuple[float, int]], mean: float) -> float:
    """The log-likelihood that a distribution on [0, 1] loses by having this mean, found through its Lagrange dual."""
    gaps = [(value - mean, count) for value, count in samples]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_BISECTIONS):
        multiplier = (low + high) / 2
        if sum([count * gap / (1 + multiplier * gap) for gap, count in gaps]) > 0:
            low = multiplier
        else:
            high = multiplier
    return sum(count * math.log1p(multiplier * gap) for gap, count in gaps)
