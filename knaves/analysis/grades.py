"""How good a decision was, by the chance of winning the match that it gave away."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import exp
from statistics import fmean
from typing import NamedTuple

from knaves.engine.view import View
from knaves.players.advice import Advice, advise

# The loss that each grade needs. The loss's whole interval must also lie above the next lower threshold, or above 0.
THRESHOLDS = {"blunder": 0.08, "mistake": 0.03, "inaccuracy": 0.01}
# The loss at which a decision's accuracy has fallen to 1/e.
ACCURACY_SCALE = 0.05


@lru_cache(maxsize=2048)
def advice_for(view: View) -> Sequence[Advice]:
    """The advice that a hint follows. A practice match, a review and the summary all ask about the same views."""
    return advise(view)


def graded_loss(advice: Advice) -> float:
    """The chance of winning that an action gives away. In a decided match, its points count as in an even one."""
    return max(advice.loss, advice.even_loss or 0)


class Judgement(NamedTuple):
    """`advice` is best first, and has the action that was `played`."""

    played: Advice
    advice: Sequence[Advice]

    @property
    def best(self) -> Advice:
        return self.advice[0]

    @property
    def is_by_points(self) -> bool:
        """Whether the deal's points decide the grade, because the match is as good as decided."""
        return graded_loss(self.played) > self.played.loss

    @property
    def loss(self) -> float:
        return graded_loss(self.played)

    @property
    def grade(self) -> str | None:
        """None unless the action is sure to be worse than the best."""
        played = self.played
        low, _ = (self.is_by_points and played.even_loss_interval) or played.loss_interval
        floors = [*THRESHOLDS.values(), 0.0][1:]
        fits = (
            grade
            for (grade, least), floor in zip(THRESHOLDS.items(), floors, strict=True)
            if self.loss >= least and low > floor
        )
        return None if played.too_close else next(fits, None)

    @property
    def mattered(self) -> bool:
        """Whether some action would have been an inaccuracy."""
        return max(map(graded_loss, self.advice)) >= THRESHOLDS["inaccuracy"]


def judge(view: View, action: str) -> Judgement:
    """Judges a legal action from nothing but the view."""
    advice = advice_for(view)
    return Judgement(next(one for one in advice if one.action == action), advice)


def accuracy(judgements: Iterable[Judgement]) -> float | None:
    """A score from 0 to 1 over the decisions that mattered, or None if none did."""
    scores = [exp(-judgement.loss / ACCURACY_SCALE) for judgement in judgements if judgement.mattered]
    return fmean(scores) if scores else None
