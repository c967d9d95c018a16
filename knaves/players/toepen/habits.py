"""Notices a rival who exchanges, challenges, knocks or folds far more or less often than its cards could explain."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from knaves.games.toepen import ToepenView

REMEMBERED_DEALS = 20
# A sound player knocks at about one chance in ten, so this many without a pass are no accident.
TELLING_KNOCKS = 3


class Question(NamedTuple):
    """Sound players say yes at a rate from `low` to `high`. A stranger is trusted to, as if for `trust` answers."""

    yes: str
    no: str
    low: float
    high: float
    trust: int


QUESTIONS = {
    "exchange": Question("exchange", "keep", 0.0, 0.1, 6),
    "challenge": Question("challenge", "pass", 0.25, 0.6, 2),
    "knock": Question("knock", "pass", 0.03, 0.2, 6),
    "answer": Question("fold", "stay", 0.3, 0.7, 3),
}
_PHASE_OF = {answer: phase for phase, question in QUESTIONS.items() for answer in (question.yes, question.no)}


class Habit(NamedTuple):
    """The shares of a rival's answers that are yes, and no, whatever it holds."""

    yes: float
    no: float


def habits_of(view: ToepenView) -> dict[tuple[int, str], Habit]:
    """By rival and phase."""
    said = Counter(
        (event.seat, event.text or _PHASE_OF[event.action], event.action)
        for event in chain(*view.past_events[-REMEMBERED_DEALS:], view.deal_events)
        if event.action in _PHASE_OF
    )
    return {
        (seat, phase): _habit(question, said[seat, phase, question.yes], said[seat, phase, question.no])
        for seat in range(3)
        if seat != view.seat
        for phase, question in QUESTIONS.items()
    }


def _habit(question: Question, yes: int, no: int) -> Habit:
    if question.yes == "knock" and yes >= TELLING_KNOCKS and not no:
        return Habit(0.95, 0)
    low, high = question.low, question.high
    rate = (yes + question.trust * (low + high) / 2) / (yes + no + question.trust)
    return Habit(max(0, (rate - high) / (1 - high)), (low - rate) / low if rate < low else 0)
