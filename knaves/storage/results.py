"""What is remembered of finished studies and matches."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict

from knaves.storage.folder import Json
from knaves.support.structure import structure
from knaves.support.text import printable


@dataclass(frozen=True)
class StudyResult:
    """Having any result unlocks the next study. It is not `solved` if the person asked for the solution."""

    solved: bool
    hints: int = 0
    undos: int = 0

    @property
    def cost(self) -> tuple[bool, int, int]:
        """Orders results from best to worst: solved first, then by fewest hints, then by fewest undos."""
        return not self.solved, self.hints, self.undos


@dataclass(frozen=True)
class MatchResult:
    """Release 0.1.0 did not store the fields after `used_undo`."""

    game: str
    seat: int
    levels: tuple[str, ...]  # The opponents', clockwise from the person.
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    used_undo: bool = False
    rules: Json = field(default_factory=dict)  # The options that differ from the game's defaults.
    seed: int | None = None
    finished_at: float | None = None
    practice: bool = False
    names: tuple[str, ...] = ()  # By seat.

    @property
    def won(self) -> bool:
        return self.seat in self.winners


@dataclass(frozen=True)
class StudyProgress:
    results: dict[str, dict[str, StudyResult]] = field(default_factory=dict)  # By collection, then by study.
    endless: dict[str, int] = field(default_factory=dict)  # The level reached in each game.


class _StoredMatches(NamedTuple):
    matches: dict[str, MatchResult]


class _PackEntry(TypedDict):
    position: str


class _StoredStudies(NamedTuple):
    studies: list[_PackEntry]


def parse_progress(data: Json) -> StudyProgress:
    return structure(data, StudyProgress)


def parse_matches(data: Json) -> dict[str, MatchResult]:
    """Each result by the name of its record's file."""
    return {name: _made_printable(result) for name, result in structure(data, _StoredMatches).matches.items()}


def _made_printable(result: MatchResult) -> MatchResult:
    levels, names = (tuple(map(printable, texts)) for texts in (result.levels, result.names))
    return replace(result, game=printable(result.game), levels=levels, names=names)


def parse_own_studies(data: Json) -> list[Json]:
    """The entries whole. Only their positions are checked here, and the rest when a study is opened."""
    structure(data, _StoredStudies)
    return list(data["studies"])
