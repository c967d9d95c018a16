"""A review as a background task. A browser runs it in another worker, so its arguments and results must pickle."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from knaves.analysis.mistakes import ChartPoint, DealReview, ReviewedAction
from knaves.analysis.open_hand import Limits
from knaves.matches.records import read_record


class DetachedAction(NamedTuple):
    """A `ReviewedAction` with its step's number in place of the step, whose deal does not pickle."""

    number: int
    findings: tuple[Any, ...]

    @classmethod
    def of(cls, action: ReviewedAction) -> "DetachedAction":
        return cls(action.step.number, action[1:])

    def attached(self, review: DealReview) -> ReviewedAction:
        return ReviewedAction(review.steps[self.number - 1], *self.findings)


def review_in_background(record: Any, number: int, seat: int, limits: Limits) -> Iterator[DetachedAction | ChartPoint]:
    """The verdicts on one deal in the order of play, and then the same with open-hand values from the end."""
    review = DealReview(read_record(record), number, seat)
    for result in chain(review.verdicts(), review.results(limits)):
        yield result if isinstance(result, ChartPoint) else DetachedAction.of(result)


def verdicts_in_background(record: Any, numbers: list[int], seat: int) -> Iterator[list[DetachedAction]]:
    """The verdicts on each of these deals in turn."""
    reading = read_record(record)
    for number in numbers:
        yield list(map(DetachedAction.of, DealReview(reading, number, seat).verdicts()))
