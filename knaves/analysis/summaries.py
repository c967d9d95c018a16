"""Statistics of many solved positions, kept in constant memory."""

from collections import Counter, defaultdict
from typing import Any

from knaves.analysis.position_files import Answer, BadLine
from knaves.support.intervals import Mean


class SolutionSummary:
    """Positions that reached a limit are left out of the mean, which may bias it: `bounds` allow for them."""

    def __init__(self) -> None:
        self._mean, self._lower, self._upper = Mean(), Mean(), Mean()
        self._histogram: Counter[int] = Counter()
        self._table: dict[str, list[Mean]] = defaultdict(lambda: [Mean(), Mean(), Mean()])
        self._unknown = self._errors = 0

    def add(self, answer: Answer) -> None:
        if isinstance(answer, BadLine):
            self._errors += 1
            return
        self._lower.add_round([answer.lower])
        self._upper.add_round([answer.upper])
        if answer.value is None:
            self._unknown += 1
            return
        self._mean.add_round([answer.value])
        self._histogram[answer.value] += 1
        for trump, values in (answer.table or {}).items():
            for mean, value in zip(self._table[trump], values, strict=True):
                assert value is not None, "an exact solution has its whole table"
                mean.add_round([value])

    def row(self) -> dict[str, Any]:
        """The statistics in JSON's types."""
        count, histogram = self._histogram.total(), self._histogram
        row = {
            "count": count,
            "mean": self._mean.value if count else None,
            "interval": self._mean.interval,
            "histogram": {str(value): histogram[value] for value in sorted(histogram)},
            "unknown": self._unknown,
            "bounds": (self._lower.value, self._upper.value) if self._unknown else None,
            "errors": self._errors,
        }
        table = {trump: [mean.value for mean in means] for trump, means in self._table.items()}
        return row | {"table": table} if table else row
