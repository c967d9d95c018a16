"""Finds the shipped courses by a seeded search: `python -m knaves.studies.make_courses`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from knaves import measures
from knaves.files import write_atomically
from knaves.studies.course import course_path
from knaves.studies.mining import Find, Request, mine
from knaves.studies.packs import spell_pack
from knaves.studies.study import GAMES, Study
from knaves.studies.themes import taught

SEED = 1
MOST_DEALS = 500_000
# Of so many studies that fit a slot, the smallest is taken, which leaves room for the slots after it.
SHORTLIST = 4
BELOW, ZERO, ABOVE = -1, 0, 1


class Slot(NamedTuple):
    """What one study of a course must be. `sign` is its target's."""

    cards: int
    depth: int
    theme: str
    sign: int = ABOVE


# Two cards a hand allow only one decision state, so a course has room for just one such study.
SYLLABUS = {
    "knaves": (
        Slot(2, 1, "cash"),
        Slot(3, 1, "duck", ZERO),
        Slot(3, 1, "shed-jack", ZERO),
        Slot(3, 1, "draw-trumps"),
        Slot(3, 1, "throw-lead"),
        Slot(3, 2, "take-jack", BELOW),
        Slot(3, 2, "unblock", ZERO),
        Slot(4, 2, "keep-suit"),
        Slot(4, 2, "ruff"),
        Slot(4, 2, "duck"),
        Slot(4, 2, "shed-jack", BELOW),
        Slot(4, 2, "throw-lead", ZERO),
        Slot(4, 3, "draw-trumps"),
        Slot(5, 3, "take-lead"),
        Slot(5, 3, "duck", BELOW),
        Slot(5, 3, "force-trump"),
        Slot(5, 3, "shed-jack"),
        Slot(5, 3, "take-jack", BELOW),
        Slot(5, 4, "draw-trumps"),
        Slot(5, 4, "throw-lead"),
    ),
    "toepen": (
        Slot(2, 1, "keep-suit"),
        Slot(3, 1, "save-ten"),
        Slot(3, 1, "throw-lead"),
        Slot(3, 1, "keep-suit"),
        Slot(3, 1, "take-lead"),
        Slot(3, 2, "cash"),
        Slot(3, 2, "save-ten"),
        Slot(3, 2, "throw-lead"),
        Slot(4, 2, "duck"),
        Slot(4, 2, "keep-suit"),
        Slot(4, 2, "take-lead"),
        Slot(4, 2, "save-ten"),
        Slot(4, 2, "throw-lead"),
        Slot(4, 2, "cash"),
        Slot(4, 3, "duck"),
        Slot(4, 3, "keep-suit"),
        Slot(4, 3, "save-ten"),
        Slot(4, 3, "throw-lead"),
        Slot(4, 3, "keep-suit"),
        Slot(4, 3, "save-ten"),
    ),
}


def find_course(game: str) -> Iterator[Study]:
    states = 0
    used_titles: Counter[str] = Counter()
    for number, slot in enumerate(SYLLABUS[game], start=1):
        request = Request(game, slot.cards, f"course {SEED} {number}", slot.depth, slot.theme)
        shortlist = list(islice(_fitting(request, slot.sign, states), SHORTLIST))
        if not shortlist:
            raise LookupError(f"no deal fits study {number} of {game}: change the syllabus")
        states, find = min(shortlist, key=lambda pair: pair[0])
        yield taught(*find, used_titles)


def _fitting(request: Request, sign: int, states_before: int) -> Iterator[tuple[int, Find]]:
    for result in mine(request, range(MOST_DEALS)):
        if isinstance(result, Find):
            target = result.study.target or 0
            states = measures.decision_states(result.study.position) or 0
            if (target > 0) - (target < 0) == sign and states > states_before:
                yield states, result


if __name__ == "__main__":
    for name in GAMES:
        write_atomically(course_path(name), spell_pack(find_course(name)))
