"""The folder into which the arena writes a record of each match."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from knaves.support.errors import KnavesError
from knaves.support.files import read_json, write_atomically

_RECORD_NAME = re.compile(r"match-([0-9]+)\.json")


class RecordFolder:
    """All its records have numbers of one width, so that their names sort in the order of play.

    `is_resumed` says that the run has written here before. Otherwise a folder with records needs `overwrite`.
    """

    def __init__(self, path: Path, total: int, *, is_resumed: bool, overwrite: bool) -> None:
        self.path, self._overwrite = path, overwrite
        path.mkdir(parents=True, exist_ok=True)
        numbers = [found[1] for file in path.iterdir() if (found := _RECORD_NAME.fullmatch(file.name))]
        if numbers and not is_resumed and not overwrite:
            raise KnavesError(
                f"{path} has the records of another run: choose another folder, or give --resume or --overwrite"
            )
        self._width = max(map(len, [str(total), *numbers]))
        for digits in numbers:
            if not os.path.lexists(wider := self._path_of(int(digits))):
                (path / f"match-{digits}.json").rename(wider)

    def write(self, number: int, record: dict[str, Any]) -> None:
        """Writes the record of the match with this number, counted from 0."""
        path = self._path_of(number + 1)
        write_atomically(path, json.dumps(record) + "\n", overwrite=self._overwrite or _is_same_fixture(path, record))

    def _path_of(self, number: int) -> Path:
        return self.path / f"match-{number:0{self._width}}.json"


def _is_same_fixture(path: Path, record: dict[str, Any]) -> bool:
    """Whether the file is an earlier playing of this very match.

    A killed run may have written records that its saved progress does not count. Those matches are played again, and
    a bot need not play them in the same way.
    """
    with suppress(KnavesError):
        old = read_json(path) if path.is_file() else None
        return isinstance(old, dict) and all(
            old.get(key) == record[key] for key in ("game", "rules", "seed", "players")
        )
    return False
