"""Writes the shipped courses: `python -m knaves.studies.make_courses [--new]`.

It derives each study's lesson again. With `--new` a seeded search finds other positions too, which is seldom wanted, as
people's results go by a study's number.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from knaves.solver import measures
from knaves.studies import STUDY_GAMES
from knaves.studies.course import course, course_path
from knaves.studies.mining import Find, Request, mine
from knaves.studies.packs import spell_pack
from knaves.studies.study import Study
from knaves.studies.themes import lessons, taught
from knaves.studies.verify import COURSE_SIZES
from knaves.support.files import write_atomically

SEED = "course"
# The deals that are mined, by cards a hand.
DEALS = {2: 2_000, 3: 15_000, 4: 15_000, 5: 15_000}
# Each study must have more than this many times the decision states of the one before.
GROWTH = {"knaves": 1.2, "toepen": 1.14}
BELOW, ZERO, ABOVE = -1, 0, 1


class CourseSlot(NamedTuple):
    """What one study of a course must be. `theme` is its most instructive theme, and `sign` is its target's sign."""

    cards: int
    depth: int
    theme: str
    sign: int = ABOVE


# Two cards a hand allow only one decision state, so a course has room for just one such study.
SYLLABUS = {
    "knaves": (
        CourseSlot(cards=2, depth=1, theme="draw-trumps"),
        CourseSlot(cards=3, depth=1, theme="unblock", sign=ZERO),
        CourseSlot(cards=3, depth=1, theme="shed-jack", sign=ZERO),
        CourseSlot(cards=3, depth=2, theme="duck"),
        CourseSlot(cards=3, depth=2, theme="take-jack", sign=BELOW),
        CourseSlot(cards=3, depth=2, theme="cash"),
        CourseSlot(cards=3, depth=2, theme="throw-lead"),
        CourseSlot(cards=4, depth=2, theme="ruff"),
        CourseSlot(cards=4, depth=2, theme="shed-jack", sign=BELOW),
        CourseSlot(cards=4, depth=2, theme="throw-lead", sign=ZERO),
        CourseSlot(cards=4, depth=3, theme="duck", sign=ZERO),
        CourseSlot(cards=4, depth=3, theme="draw-trumps"),
        CourseSlot(cards=4, depth=3, theme="exit", sign=BELOW),
        CourseSlot(cards=5, depth=3, theme="unblock", sign=ZERO),
        CourseSlot(cards=5, depth=3, theme="take-lead"),
        CourseSlot(cards=5, depth=3, theme="duck", sign=BELOW),
        CourseSlot(cards=5, depth=3, theme="take-jack", sign=BELOW),
        CourseSlot(cards=5, depth=4, theme="shed-jack"),
        CourseSlot(cards=5, depth=4, theme="draw-trumps", sign=ZERO),
        CourseSlot(cards=5, depth=4, theme="throw-lead"),
    ),
    "toepen": (
        CourseSlot(cards=2, depth=1, theme="cash"),
        CourseSlot(cards=3, depth=1, theme="take-lead"),
        CourseSlot(cards=3, depth=1, theme="keep-suit"),
        CourseSlot(cards=3, depth=1, theme="throw-lead"),
        CourseSlot(cards=3, depth=2, theme="save-ten"),
        CourseSlot(cards=3, depth=2, theme="keep-suit"),
        CourseSlot(cards=3, depth=2, theme="throw-lead"),
        CourseSlot(cards=4, depth=2, theme="take-lead"),
        CourseSlot(cards=4, depth=2, theme="keep-suit"),
        CourseSlot(cards=4, depth=2, theme="save-ten"),
        CourseSlot(cards=4, depth=2, theme="throw-lead"),
        CourseSlot(cards=4, depth=3, theme="take-lead"),
        CourseSlot(cards=4, depth=3, theme="throw-lead"),
        CourseSlot(cards=4, depth=3, theme="keep-suit"),
        CourseSlot(cards=4, depth=3, theme="save-ten"),
        CourseSlot(cards=4, depth=3, theme="throw-lead"),
        CourseSlot(cards=4, depth=3, theme="keep-suit"),
        CourseSlot(cards=4, depth=3, theme="save-ten"),
        CourseSlot(cards=4, depth=3, theme="throw-lead"),
        CourseSlot(cards=4, depth=3, theme="save-ten"),
    ),
}


# For each slot, the studies that could fill it by their decision states.
Pool = dict[CourseSlot, dict[int, Find]]


def find_course(game: str) -> list[Study]:
    finds = _arrange(list(SYLLABUS[game]), _pool(game), 0, GROWTH[game])
    if finds is None:
        raise LookupError(f"the deals do not fill the syllabus of {game}")
    used_titles: Counter[str] = Counter()
    return [taught(*find, used_titles) for find in finds]


def _pool(game: str) -> Pool:
    pool: Pool = defaultdict(dict)
    for cards in COURSE_SIZES[game]:
        for find in mine(Request(game, cards, SEED), range(DEALS[cards])):
            if isinstance(find, Find):
                position, target = find.study.position, find.study.target or 0
                depth = measures.choice_depth(position, target) or 0
                slot = CourseSlot(cards, depth, find.lesson.theme, (target > 0) - (target < 0))
                pool[slot].setdefault(measures.decision_states(position) or 0, find)
    return pool


def _arrange(slots: list[CourseSlot], pool: Pool, states: int, growth: float) -> list[Find] | None:
    """Each slot takes the smallest study that fits. Those of one size and depth change places if they must."""
    fits = {slot: [size for size in pool[slot] if size > states * growth] for slot in slots}
    if not all(fits.values()):
        return None
    for slot in fits:
        if (slot.cards, slot.depth) == (slots[0].cards, slots[0].depth):
            others, size = slots.copy(), min(fits[slot])
            others.remove(slot)
            if (rest := _arrange(others, pool, size, growth)) is not None:
                return [pool[slot][size], *rest]
    return None if slots else []


def retaught(studies: Sequence[Study]) -> list[Study]:
    """The studies with their lessons derived again. A study keeps its title if its theme is unchanged."""
    used_titles = Counter(study.title for study in studies)
    found = [(study, next(lessons(study.position))) for study in studies]
    return [
        taught(
            replace(study, title=study.title * (study.theme == lesson.theme), idea="", theme=""), lesson, used_titles
        )
        for study, lesson in found
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new", action="store_true", help="search for the positions too")
    is_new = parser.parse_args().new
    for name in STUDY_GAMES:
        write_atomically(course_path(name), spell_pack(find_course(name) if is_new else retaught(course(name))))
