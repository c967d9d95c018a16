"""How an imported file is merged into the file of the same name. Merging it a second time changes nothing."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from knaves.storage import OWN_STUDIES, PROGRESS, SETTINGS
from knaves.storage.folder import Json
from knaves.storage.practice import (
    DECISIONS,
    NOTICED,
    PRACTICE,
    Repetition,
    StudyRating,
    parse_decisions,
    parse_practice,
)
from knaves.storage.results import parse_own_studies, parse_progress
from knaves.storage.settings import parse_settings
from knaves.support.structure import unstructure


class MergedFile(NamedTuple):
    """`merge` changes its first argument, which is the file's own data, by its second, which is the imported data."""

    parse: Callable[[Json], object]
    merge: Callable[[Json, Json], None]


def _merge_settings(own: Json, imported: Json) -> None:
    """What was chosen here stays. A setting that is given for each game is merged game by game."""
    for name, value in imported.items():
        kept = own.setdefault(name, value)
        if isinstance(kept, dict) and isinstance(value, dict):
            own[name] = value | kept


def _merge_progress(own: Json, imported: Json) -> None:
    mine, theirs = parse_progress(own), parse_progress(imported)
    for collection, results in theirs.results.items():
        for study, result in results.items():
            best = mine.results.get(collection, {}).get(study)
            if best is None or result.cost < best.cost:
                own.setdefault("results", {}).setdefault(collection, {})[study] = unstructure(result)
    for game, level in theirs.endless.items():
        own.setdefault("endless", {})[game] = max(level, mine.endless.get(game, 0))


def _merge_practice(own: Json, imported: Json) -> None:
    mine, theirs = parse_practice(own), parse_practice(imported)
    for game, rating in theirs.ratings.items():
        own.setdefault("ratings", {})[game] = unstructure(_merged_rating(mine.ratings.get(game, rating), rating))
    for key, repetition in theirs.repetitions.items():
        furthest = max(mine.repetitions.get(key, repetition), repetition, key=_learning_progress)
        own.setdefault("repetitions", {})[key] = unstructure(furthest)
    for key, accuracy in theirs.accuracies.items():
        own.setdefault("accuracies", {}).setdefault(key, accuracy)


def _merged_rating(mine: StudyRating, theirs: StudyRating) -> StudyRating:
    """Two ratings cannot be added. The one that went on from the other is kept, or else the one with more studies."""
    if set(theirs.rated[-1:]) <= set(mine.rated):
        kept = mine
    elif set(mine.rated[-1:]) <= set(theirs.rated):
        kept = theirs
    else:
        kept = max(mine, theirs, key=lambda rating: len(rating.history))
    counted = set(kept.rated)
    others = [position for position in (*mine.rated, *theirs.rated) if position not in counted]
    return replace(kept, best_streak=max(mine.best_streak, theirs.best_streak), rated=(*others, *kept.rated))


def _learning_progress(repetition: Repetition) -> tuple[date, int]:
    return repetition.due or date.max, repetition.rights


def _merge_own_studies(own: Json, imported: Json) -> None:
    studies = own.setdefault("studies", [])
    known = {study["position"] for study in studies}
    studies += {study["position"]: study for study in imported["studies"] if study["position"] not in known}.values()


def _merge_decisions(own: Json, imported: Json) -> None:
    decisions = own.setdefault("decisions", {})
    for key, decision in imported["decisions"].items():
        decisions.setdefault(key, decision)


MERGED_FILES = {
    SETTINGS: MergedFile(parse_settings, _merge_settings),
    PROGRESS: MergedFile(parse_progress, _merge_progress),
    PRACTICE: MergedFile(parse_practice, _merge_practice),
    OWN_STUDIES: MergedFile(parse_own_studies, _merge_own_studies),
    DECISIONS: MergedFile(parse_decisions, _merge_decisions),
    NOTICED: MergedFile(parse_decisions, _merge_decisions),
}
