"""What is remembered of a person's practice: ratings, kept mistakes and when each is due, and accuracy in matches."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from knaves.storage.folder import Folder, Json
from knaves.support.language import gettext
from knaves.support.structure import structure, unstructure
from knaves.support.text import printable

PRACTICE = "practice.json"
DECISIONS = "my-decisions.json"
NOTICED = "noticed-mistakes.json"
MOST_NOTICED = 60
HIGHEST_RATING = 10_000


@dataclass(frozen=True)
class StudyRating:
    """`history` ends with the current rating. `rated` has the positions of the latest studies that counted."""

    history: tuple[int, ...]
    streak: int = 0
    best_streak: int = 0
    rated: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.history or max(map(abs, self.history)) > HIGHEST_RATING:
            raise ValueError(gettext("a rating is missing or out of range"))

    @property
    def points(self) -> int:
        return self.history[-1]


class Repetition(NamedTuple):
    """How many times in a row a saved mistake was answered rightly, and the day it is due. None means learnt."""

    rights: int = 0
    due: date | None = date.min


class Decision(NamedTuple):
    """A mistake. Its `record` ends just before it, with the person to move."""

    record: Json
    played: str
    title: str
    kind: str = ""  # What sort of mistake it was, as its reason says.
    hand: tuple[str, ...] = ()  # The cards that the person held.


@dataclass(frozen=True)
class Practice:
    ratings: dict[str, StudyRating] = field(default_factory=dict)  # By game.
    repetitions: dict[str, Repetition] = field(default_factory=dict)  # By a study's position or a decision's key.
    accuracies: dict[str, float] = field(default_factory=dict)  # By a key that tells one finished match from another.


class _StoredDecisions(NamedTuple):
    decisions: dict[str, Decision]


def parse_practice(data: Json) -> Practice:
    practice = structure(data, Practice)
    if any(repetition.rights < 0 for repetition in practice.repetitions.values()):
        raise ValueError(gettext("a count is below zero"))
    return practice


def parse_decisions(data: Json) -> dict[str, Decision]:
    decisions = structure(data, _StoredDecisions).decisions
    return {
        key: each._replace(
            played=printable(each.played), title=printable(each.title), hand=(*map(printable, each.hand),)
        )
        for key, each in decisions.items()
    }


class PracticeFiles:
    """Every read goes to the disk."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def read(self) -> Practice:
        return self._folder.read(PRACTICE, parse_practice) or Practice()

    def _set(self, part: str, key: str, value: Callable[[Practice], object]) -> None:
        def edit(data: Json) -> None:
            data.setdefault(part, {})[key] = unstructure(value(parse_practice(data)))

        self._folder.update(PRACTICE, parse_practice, edit)

    def change_rating(self, game: str, change: Callable[[StudyRating | None], StudyRating]) -> None:
        self._set("ratings", game, lambda practice: change(practice.ratings.get(game)))

    def set_repetition(self, key: str, repetition: Repetition) -> None:
        self._set("repetitions", key, lambda _: repetition)

    def set_accuracy(self, key: str, accuracy: float) -> None:
        self._set("accuracies", key, lambda _: accuracy)

    def decisions(self) -> dict[str, Decision]:
        """The oldest first."""
        return self._folder.read(DECISIONS, parse_decisions) or {}

    def keep_decision(self, key: str, decision: Decision) -> None:
        def add(data: Json) -> None:
            data.setdefault("decisions", {})[key] = unstructure(decision)

        self._folder.update(DECISIONS, parse_decisions, add)

    def remove_decision(self, key: str) -> None:
        self._folder.update(DECISIONS, parse_decisions, lambda data: data.setdefault("decisions", {}).pop(key, None))
        self.forget_repetition(key)

    def forget_repetition(self, key: str) -> None:
        self._folder.update(PRACTICE, parse_practice, lambda data: data.get("repetitions", {}).pop(key, None))

    def noticed(self) -> dict[str, Decision]:
        """The latest mistakes that reviews and practice matches have marked, the oldest first."""
        return self._folder.read(NOTICED, parse_decisions) or {}

    def notice(self, decisions: dict[str, Decision]) -> None:
        def add(data: Json) -> None:
            known = data.get("decisions", {}) | {key: unstructure(each) for key, each in decisions.items()}
            data["decisions"] = dict(list(known.items())[-MOST_NOTICED:])

        self._folder.update(NOTICED, parse_decisions, add)
