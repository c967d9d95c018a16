"""A saved match's deals, in a file that only grows, so that a move costs the same at any deal."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from knaves.storage.folder import Json
from knaves.storage.privacy import make_private_folder, open_private
from knaves.support.language import gettext
from knaves.support.structure import structure

HEADER = {"format": 2}


def extend_journal(path: Path, length: int, deals: Mapping[int, Json]) -> int:
    """Writes a line for each deal after the first `length` bytes, which stay as they are. Returns the new length.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "match.jsonl")
    ...     length = extend_journal(path, 0, {1: {"actions": ["fold"]}})
    ...     length = extend_journal(path, length, {1: {"actions": ["stay"]}})
    ...     parse_journal(path.read_bytes()[:length])
    {1: {'actions': ['stay']}}
    """
    lines: Iterable[Json] = ({"deal": number, **deal} for number, deal in deals.items())
    make_private_folder(path.parent)
    with open(path, "r+b" if length else "wb", opener=open_private) as file:
        file.seek(length)
        for line in lines if length else (HEADER, *lines):
            file.write(f"{json.dumps(line)}\n".encode())
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
        return file.tell()


def parse_journal(content: bytes) -> dict[int, Json]:
    """Each deal by its number. A later line replaces an earlier one, as after an undo."""
    header, *lines = structure(list(map(json.loads, content.splitlines())), list[Json], "journal")
    if header != HEADER:
        raise ValueError(gettext("the journal has an unknown format"))
    return {structure(line.pop("deal", None), int, "deal"): line for line in lines}
