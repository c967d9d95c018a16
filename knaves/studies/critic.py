"""Warnings about a study that is correct but poor: it is trivial, a repeat, or has the wrong theme."""

from collections.abc import Hashable, Iterator

from knaves.engine.fields import field_name
from knaves.solver import measures
from knaves.studies.mining import shape
from knaves.studies.study import Study
from knaves.studies.themes import lessons
from knaves.studies.titles import THEMES
from knaves.studies.verify import Verdict, unfitness
from knaves.support.text import listed, quoted


class Critic:
    """Remembers the studies that it has been shown, so that it can recognise a repeat."""

    def __init__(self) -> None:
        self._places: dict[Hashable, str] = {}

    def warnings(self, verdict: Verdict, place: str) -> Iterator[str]:
        study = verdict.study
        if study is None or verdict.value is None or unfitness(study.position, verdict.value):
            return
        if verdict.choice_depth == 0:
            yield "there is nothing to find: the hero need never choose between a right card and a wrong one"
        # `shape` ignores suits, but jacks of different suits cost differently. The value tells such studies apart.
        key = (study.game, shape(study.position), study.position.last, verdict.value)
        if key in self._places:
            yield f"it repeats {self._places[key]}, up to seats, suits and gaps in rank"
        self._places.setdefault(key, place)
        yield from _theme_warnings(study)


def _theme_warnings(study: Study) -> Iterator[str]:
    theme = field_name(study.theme).replace("_", "-")
    if theme and theme not in THEMES:
        yield f"there is no theme {quoted(study.theme)}: the themes are {listed(THEMES)}"
    elif theme and study.position.size <= measures.MAX_CARDS:
        fitting = []
        for lesson in lessons(study.position):
            if lesson.theme == theme:
                return
            fitting.append(lesson.theme)
        yield f"the theme {theme} does not fit" + (f": try {listed(fitting, 'or')}" if fitting else "")
