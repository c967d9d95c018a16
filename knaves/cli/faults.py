"""How `arena` and `simulate` report a player that went wrong."""

import json
import os
from itertools import count
from pathlib import Path

from knaves.arena.playing import PlayerFault
from knaves.cli.output import emit_json, say
from knaves.support.errors import KnavesError
from knaves.support.files import holds, write_atomically


def report_fault(fault: PlayerFault, folder: Path, as_json: bool) -> None:
    """Says what happened, and writes the record that reproduces it into the folder."""
    say(str(fault))
    text = json.dumps(fault.record) + "\n"
    path = free_path(folder / f"fault-{fault.record['seed']:x}-{fault.number + 1}.json", text.encode())
    try:
        write_atomically(path, text)
    except KnavesError as error:
        say(f"{error}; the record follows on standard output")
        as_json = True
    else:
        say(f"the record up to that decision is in {path}")
    if as_json:
        emit_json(
            {
                "status": "error",
                "player": fault.player,
                "message": fault.problem,
                "match": fault.number + 1,
                "seat": fault.seat,
                "seed": fault.seed,
                "record": fault.record,
            }
        )


def free_path(wanted: Path, data: bytes) -> Path:
    """That path, or a numbered one beside it if a file with other contents has the name."""
    paths = (wanted.with_stem(f"{wanted.stem}.{number}") if number > 1 else wanted for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) or holds(path, data))
