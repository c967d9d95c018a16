"""Counts what happened in the playouts of one action, and compares two actions that were played in the same worlds."""

from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt
from operator import mul, sub

from knaves.players.phrases import ENOUGH_WORLDS, Average, Frequency, Measure

# A difference is only mentioned if it is this many standard errors from 0. Several are tried, so the bar is high.
SIGNIFICANCE = 2.5
SMALLEST_DIFFERENCE = 0.02
# Frequencies that are closer than this are given in hundredths, if there are enough worlds to support that.
CLOSE_FREQUENCIES, WORLDS_FOR_HUNDREDTHS = 0.08, 600


class Outcomes:
    """One action's playouts. A game's subclass adds a method for each measure, which gives a number for each world."""

    def __init__(self, action: str, seat: int, fields: Mapping[str, int | list[int]], recorded: "array[int]") -> None:
        self.action, self.seat, self._recorded = action, seat, recorded
        self._offsets: dict[str, int] = {}
        self._size = 0
        for name, blank in fields.items():
            self._offsets[name] = self._size
            self._size += len(blank) if isinstance(blank, list) else 1
        self.worlds = len(recorded) // self._size
        self._values: dict[Measure, Sequence[int]] = {}

    def column(self, field: str, index: int = 0) -> Sequence[int]:
        """One field of the game's `outcome.pxd`, for each world."""
        return self._recorded[self._offsets[field] + index :: self._size]

    def equals(self, value: int, field: str, index: int = 0) -> list[bool]:
        return [each == value for each in self.column(field, index)]

    def values(self, measure: Measure) -> Sequence[int]:
        """A measure that has no method is the field of that name."""
        if measure not in self._values:
            name, *arguments = measure
            method = getattr(self, name, None)
            self._values[measure] = method(*arguments) if method else self.column(name, *arguments)
        return self._values[measure]

    def mean(self, measure: Measure) -> float:
        return sum(self.values(measure)) / self.worlds

    def frequency(self, measure: Measure) -> Frequency:
        return Frequency(action=self.action, measure=measure, count=sum(self.values(measure)), worlds=self.worlds)

    def average(self, measure: Measure) -> Average:
        return Average(action=self.action, measure=measure, value=self.mean(measure), worlds=self.worlds)

    def usual(self, field: Sequence[int], where: Sequence[int]) -> int | None:
        """The value that a field has in most of the chosen worlds, if one value clearly does."""
        counts = Counter(compress(field, where))
        for value, count in counts.most_common(1):
            if count - counts.total() / 2 > sqrt(counts.total()):
                return value
        return None


@dataclass(frozen=True)
class Comparison:
    """Two actions, of which the search found one to be clearly the better."""

    better: Outcomes
    worse: Outcomes

    @property
    def worlds(self) -> int:
        return min(self.better.worlds, self.worse.worlds)

    def gain(self, measure: Measure) -> float:
        """How much more there is of the measure after the better action. It is 0 unless noise is ruled out."""
        unpaired = self.better.mean(measure) - self.worse.mean(measure)
        if abs(unpaired) < SMALLEST_DIFFERENCE:
            return 0.0
        differences = list(map(sub, self.better.values(measure), self.worse.values(measure)))
        total, squares = sum(differences), sum(map(mul, differences, differences))
        mean = total / self.worlds
        # The added 1 keeps a handful of equal differences from looking certain.
        error = sqrt(squares - total * mean + 1) / self.worlds
        return mean if abs(mean) > max(SIGNIFICANCE * error, SMALLEST_DIFFERENCE) and mean * unpaired > 0 else 0.0

    def frequencies(self, measure: Measure) -> tuple[Frequency, Frequency] | None:
        """After the better action and after the worse. None if they would read the same."""
        better, worse = self.better.frequency(measure), self.worse.frequency(measure)
        if abs(better.share - worse.share) < CLOSE_FREQUENCIES and self.worlds >= WORLDS_FOR_HUNDREDTHS:
            better, worse = replace(better, steps=100), replace(worse, steps=100)
        return None if better.shown == worse.shown else (better, worse)

    def difference(self, measure: Measure) -> Average | None:
        """The size of the gain, if there are enough worlds to put a figure on it."""
        if self.worlds < ENOUGH_WORLDS or not (gain := self.gain(measure)):
            return None
        return Average(
            action=self.better.action, measure=measure, value=abs(gain), worlds=self.worlds, baseline=self.worse.action
        )
