"""95% intervals for shares and means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)
_STUDENT_T = (12.7062, 4.3027, 3.1824, 2.7764)
# A variance this small, relative to the values, is only rounding error.
_ROUNDING = 1e-11


def share_interval(count: int, total: int) -> Interval | None:
    """Wilson's score interval."""
    if not total:
        return None
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return (centre - half if count else 0.0), (centre + half if count < total else 1.0)


def student_t(freedom: int) -> float:
    """The 97.5% point of Student's t distribution: from a table, or for more degrees of freedom from a series."""
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    terms = (_Z, (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96, (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3) / 384)
    return sum(term / freedom**power for power, term in enumerate(terms))


@dataclass
class Mean:
    """A mean in constant memory. The values of one round may share their luck, so each round counts as one sample."""

    rounds: int = 0
    count: int = 0
    count_squares: int = 0
    total: float = 0.0
    total_squares: float = 0.0
    products: float = 0.0

    def add_round(self, values: Sequence[float]) -> None:
        total, count = sum(values), len(values)
        self.rounds += 1
        self.count += count
        self.count_squares += count**2
        self.total += total
        self.total_squares += total**2
        self.products += total * count

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def interval(self) -> Interval | None:
        """Student's t interval. It is None until two rounds differ, since equal rounds show no variance."""
        mean = self.value
        if mean is None:
            return None
        residue = self.total_squares - 2 * mean * self.products + mean**2 * self.count_squares
        if self.rounds < 2 or residue <= _ROUNDING * (1 + self.total_squares):
            return None
        half = student_t(self.rounds - 1) * math.sqrt(residue * self.rounds / (self.rounds - 1)) / self.count
        return mean - half, mean + half
