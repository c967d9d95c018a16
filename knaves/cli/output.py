"""Data goes to standard output, and messages to standard error."""

import errno
import io
import os
import stat
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import TextIO

from knaves.support.text import ascii_only, printable

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


@cache
def unicode_locale() -> bool:
    """Whether the person's locale is UTF-8. The streams' encoding cannot tell, as it is UTF-8 in the C locale too."""
    setting = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    utf_stream = "utf" in (getattr(sys.stdout, "encoding", None) or "").lower()
    # Python puts C.UTF-8 in LC_CTYPE itself when it starts in the C locale, and then turns its UTF-8 mode on.
    coerced = sys.flags.utf8_mode and not os.environ.get("LC_ALL") and "utf" not in os.environ.get("LANG", "").lower()
    return utf_stream and (sys.platform == "win32" or ("utf" in (setting or "").lower() and not coerced))


def _shown(line: str) -> str:
    return printable(line) if unicode_locale() else ascii_only(printable(line))


def emit(*lines: str) -> None:
    """Writes lines for a person, free of control characters, and in ASCII where the locale needs it."""
    sys.stdout.write("".join(_shown(line) + "\n" for line in lines))
    sys.stdout.flush()


def utf8_output() -> TextIO:
    """Standard output for a file's content, which must not depend on the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    return sys.stdout


def emit_json(row: Mapping[str, object]) -> None:
    import json

    sys.stdout.write(json.dumps(row) + "\n")
    sys.stdout.flush()


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error says that the program reading our output has ended, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
        # Windows reports a write to a pipe that has no reader as an invalid argument.
        with suppress(OSError, ValueError):
            return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def say(message: str) -> None:
    with suppress(OSError):
        print(_shown(f"knaves: {message}"), file=sys.stderr, flush=True)
