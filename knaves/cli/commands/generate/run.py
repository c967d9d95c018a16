"""Mines the studies of `knaves generate`, and writes their pack."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from knaves.cli.output import CHECK_FAILED, INTERRUPTED, say
from knaves.cli.progress_bar import StatusLine
from knaves.studies.generate import MAX_COUNT, Exhausted, check_request, generate
from knaves.studies.mining import Request
from knaves.studies.packs import spell_pack
from knaves.studies.study import Study
from knaves.support.errors import KnavesError
from knaves.support.files import holds, write_atomically
from knaves.support.parallel import start_workers
from knaves.support.text import counted


def write_new_pack(request: Request, wanted: int, out: str, jobs: int | None, scheduler: str | None) -> int:
    """Returns the exit status. Whatever ends the search, the studies found so far are saved."""
    path = Path(out)
    check_request(request)
    _check_writable(path)
    if wanted > MAX_COUNT:
        say(f"a pack holds {MAX_COUNT:,} studies at most, so the search will stop there")
    studies: list[Study] = []
    status = 0
    try:
        with start_workers(jobs, scheduler) as workers, StatusLine("Studies", wanted, quiet=0) as bar:
            for study in generate(request, wanted, workers):
                studies.append(study)
                bar.advance()
    except Exhausted as reason:
        say(f"this request cannot be met: found {len(studies):,} of {wanted:,}, and {reason}")
        status = CHECK_FAILED
    except KeyboardInterrupt:
        say("interrupted")
        status = INTERRUPTED
    finally:
        if studies or (status == INTERRUPTED and not path.exists()):
            with _interrupts_ignored():
                _save(path, spell_pack(studies))
            say(f"wrote {counted(len(studies), 'study', 'studies')} to {out} (seed {request.seed})")
    return status


def _check_writable(path: Path) -> None:
    """Finds out before the search, which may be long, that its result could not be saved."""
    if not path.parent.is_dir():
        raise KnavesError(f"cannot write {path}: no such folder")
    if path.is_dir():
        raise KnavesError(f"cannot write {path}: it is a folder")
    is_device = path.exists() and not path.is_file()
    if not is_device and not all(os.access(part, os.W_OK) for part in (path.parent, path) if part.exists()):
        raise KnavesError(f"cannot write {path}: permission denied")


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _save(path: Path, text: str) -> None:
    """Writes the pack, and keeps any old one as a backup beside it, unless such a backup is there already."""
    old = path.read_bytes() if path.is_file() else b""
    if old not in (b"", text.encode()):
        names = (Path(f"{path}.bak{number or ''}") for number in count())
        backup = next(name for name in names if not os.path.lexists(name) or holds(name, old))
        write_atomically(backup, old, mode=path.stat().st_mode & 0o777)
        with suppress(OSError):
            shutil.copystat(path, backup)
        say(f"the old {path} is kept as {backup}")
    write_atomically(path, text)
