"""Keeps the data folder from other accounts on the machine. Saves hold hidden cards and the guests' links.

On Windows these permissions do nothing, and the folder inherits those of the person's profile.
"""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_FOR_OTHERS = 0o077

# `KNAVES_HOME` may be a folder that holds other things too, which are not ours to change.
_OUR_FOLDERS = ("saves", "records", "sheets")
_OUR_FILE = re.compile(
    r"\.?(settings|progress|matches|my-studies|my-decisions|noticed-mistakes|practice|server|club)\.json.*"
    r"|(soft\.|queue\.|server\.)*lock"
)


def make_private_folder(path: Path) -> None:
    """Creates the folder if it is missing. Missing folders above it get the usual permissions."""
    path.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


def open_private(path: str, flags: int) -> int:
    """An `opener` for `open`. A file that was copied in with wider permissions loses them before it is written."""
    _withdraw_access(Path(path))
    return os.open(path, flags, PRIVATE_FILE)


def protect_home(home: Path) -> None:
    """Makes private whatever an earlier release, or a person copying files in, left open to others."""
    with suppress(OSError):
        entries = list(home.iterdir())
        ours = [entry for entry in entries if entry.name in _OUR_FOLDERS or _OUR_FILE.fullmatch(entry.name)]
        if ours and len(ours) == len(entries):
            _withdraw_access(home)
        for entry in ours:
            _withdraw_access(entry)
            for file in entry.glob("*.json*") if entry.name in _OUR_FOLDERS else ():
                _withdraw_access(file)


def _withdraw_access(path: Path) -> None:
    with suppress(OSError):
        mode = path.stat().st_mode
        if mode & _FOR_OTHERS and os.name == "posix" and (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
            path.chmod(stat.S_IMODE(mode) & ~_FOR_OTHERS)
