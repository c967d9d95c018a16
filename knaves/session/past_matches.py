"""The person's finished matches, with what release 0.1.0 did not store taken from their records."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from knaves.matches.match import Match
from knaves.storage import MatchResult, Storage
from knaves.support.errors import KnavesError
from knaves.support.files import read_json


class PastMatch(NamedTuple):
    """`accuracy` is known once the match's summary has been worked out."""

    path: Path
    result: MatchResult
    when: datetime | None
    seed: int | None
    accuracy: float | None


def _key(game: str, seed: int | None, seat: int, scores: tuple[int, ...]) -> str:
    """Identifies a match by what both it and its stored result know: the same cards, played to the same scores."""
    return f"{game} {seed} {seat} {','.join(map(str, scores))}"


def note_accuracy(storage: Storage, match: Match, seat: int, accuracy: float) -> None:
    if match.winners:
        storage.practice.set_accuracy(_key(match.game.name, match.seed, seat, match.scores), accuracy)


def past_matches(storage: Storage) -> list[PastMatch]:
    """The finished matches, the oldest first."""
    accuracies, found = storage.practice.read().accuracies, []
    for path, result in storage.finished_matches().items():
        seed = _recorded_seed(path) if result.seed is None else result.seed
        accuracy = accuracies.get(_key(result.game, seed, result.seat, result.scores))
        found.append(PastMatch(path, result, _when(path, result), seed, accuracy))
    return found


def _recorded_seed(path: Path) -> int | None:
    with suppress(KnavesError):
        match read_json(path):
            case {"seed": int(seed)}:
                return seed
    return None


def _when(path: Path, result: MatchResult) -> datetime | None:
    """When the match ended. A result without that time gives when it began, from its record's name."""
    with suppress(ValueError, OverflowError, OSError):
        if result.finished_at is not None:
            return datetime.fromtimestamp(result.finished_at)
        if began := re.search(r"\d{8}-\d{6}", path.name):
            return datetime.strptime(began[0], "%Y%m%d-%H%M%S")
    return None
