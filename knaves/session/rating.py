"""A person's rating at studies: Elo's, with each study as an opponent whose rating follows from its size and depth."""

from collections.abc import Container
from datetime import date, timedelta

from knaves.storage.practice import StudyRating

REMEMBERED = 100  # The number of ratings and of rated positions that are stored.
# The K-factor: the most that one study moves a rating. It is larger at first, so that the rating soon finds its level.
FIRST_STEP, STEP, FIRST_STUDIES = 80, 32, 10


def difficulty(cards: int, depth: int) -> int:
    """The rating of a study with this many cards in a hand and this choice depth.

    >>> difficulty(3, 1), difficulty(9, 5)
    (1000, 2200)
    """
    return 550 + 100 * cards + 150 * depth


def rated(rating: StudyRating, position: str, opponent: int, score: float) -> StudyRating:
    """The rating after a study that was scored from 0 to 1. Only the first result of a position counts.

    >>> rated(StudyRating((1000,)), "knaves ...", opponent=1000, score=1)
    StudyRating(history=(1000, 1040), streak=1, best_streak=1, rated=('knaves ...',))
    """
    if position in rating.rated:
        return rating
    expected = 1 / (1 + 10 ** ((opponent - rating.points) / 400))
    step = FIRST_STEP if len(rating.rated) < FIRST_STUDIES else STEP
    history = (*rating.history, rating.points + round(step * (score - expected)))
    streak = rating.streak + 1 if score == 1 else 0
    return StudyRating(
        history[-REMEMBERED:], streak, max(streak, rating.best_streak), (*rating.rated, position)[-REMEMBERED:]
    )


def days_in_a_row(days: Container[str], today: date) -> int:
    """How many of these dates run up to today, or to yesterday while today is still open.

    >>> days_in_a_row({"2031-02-01", "2031-02-02"}, date(2031, 2, 3))
    2
    """
    last, count = today - timedelta(str(today) not in days), 0
    while str(last - timedelta(count)) in days:
        count += 1
    return count
