"""Reading files as people save them, within stated limits, and writing them whole or not at all."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from knaves.support.encoding import MARKS, UTF16_BY_MARK, check_is_text, decode, decode_text, stray_byte_problem
from knaves.support.errors import KnavesError, NotationError
from knaves.support.jsontext import parse_json
from knaves.support.language import N_, gettext
from knaves.support.text import printable, quoted

MAX_FILE_BYTES = 32 * 2**20
MAX_LINE_LENGTH = 4096

FileName = str | os.PathLike[str]

_CHUNK_BYTES = 65536
_SECONDS_FOR_READERS = 2.0
_OTHER_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028", "\u2029")
# The name of the temporary file that `write_atomically` renames into place.
_DRAFTS = f".*.knaves-{'[0-9a-f]' * 8}.tmp"


class Line(NamedTuple):
    """A line without its end. If it has a `problem`, its text is empty."""

    number: int
    text: str
    problem: str | None = None


def standard_input() -> IO[bytes]:
    """The stream is unbuffered, because Python aborts at exit if a thread is waiting inside a buffered stream."""
    if sys.stdin is None:
        raise KnavesError("cannot read standard input: it is closed")
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)


def read_bytes(source: FileName | IO[bytes], name: str = "standard input", limit: int = MAX_FILE_BYTES) -> bytes:
    """A whole file, or a stream called `name`. One of more than `limit` bytes is refused."""
    with _opened(source, name) as (stream, name):
        data = bytearray()
        while len(data) <= limit and (more := stream.read(min(MAX_FILE_BYTES, limit + 1 - len(data)))):
            data += more
    if len(data) > limit:
        raise NotationError(gettext("{name} is too large: the limit is {limit} MB", name=name, limit=limit >> 20))
    return bytes(data)


def read_text(source: FileName | IO[bytes], name: str = "standard input") -> str:
    """A whole file, or a stream called `name`, with every line end as a newline."""
    return decode_text(read_bytes(source, name), source_name(source, name))


def source_name(source: FileName | IO[bytes], name: str) -> str:
    """What messages call a file, or a stream called `name`."""
    return _name_of(source) if isinstance(source, str | os.PathLike) else name


def read_json(path: FileName) -> Any:
    return parse_json(read_text(path), _name_of(path))


def read_lines(source: FileName | IO[bytes], name: str = "standard input") -> Iterator[Line]:
    """Every line of a file, or of a stream called `name`, as soon as it has arrived and in constant memory."""
    with _opened(source, name) as (stream, name):
        yield from _lines(_decoded(stream, name))


def split_lines(text: str) -> list[str]:
    """Splits only where an editor would start a new line. `str.splitlines` also splits at form feeds and the like."""
    for end in _OTHER_LINE_ENDS:
        text = text.replace(end, "\n")
    return text.split("\n")


def write_atomically(
    path: FileName, content: str | bytes, *, overwrite: bool = True, mode: int | None = None, sync: bool = True
) -> None:
    """Saves text as UTF-8, so that a reader, or a crash, finds either the old file or the new one.

    On return the file is on the disk. Without `overwrite`, a file of that name that says something else is an error.
    The file has the permissions `mode` from its first byte. By default they are those of the file that it replaces.
    Without `sync` this does not wait for the disk: the file then survives a kill, but perhaps not a power cut.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    with _reported(_name_of(path), writing=True):
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # A device or a pipe must not be replaced.
            return
        target = Path(os.path.realpath(path))
        if not overwrite and target.exists() and not holds(target, data):
            raise FileExistsError(errno.EEXIST, "another file has that name: move it away, or give --overwrite")
        _remove_drafts_once(target.parent)
        if mode is None and target.exists():
            mode = stat.S_IMODE(target.stat().st_mode)
        while not _replace(target, data, mode, sync):
            pass
        if sync:
            _sync_folder(target.parent)


def holds(path: Path, data: bytes) -> bool:
    """Whether this is a file of exactly these bytes."""
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def remove_drafts(folder: Path) -> None:
    """Removes killed writers' temporary files. It is always safe: a writer that loses its draft makes another."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            with suppress(OSError):
                draft.unlink()


# Listing the folder for each of many files would take quadratic time.
_remove_drafts_once = cache(remove_drafts)


@contextmanager
def errors_in(place: FileName) -> Iterator[None]:
    """Puts a file's name, or a place in it, before the message of any bad input."""
    try:
        yield
    except KnavesError as error:
        error.args = (f"{printable(os.fspath(place))}: {error}",)
        raise


def _replace(target: Path, data: bytes, mode: int | None, sync: bool) -> bool:
    """False if another process removed the draft first."""
    draft = target.with_name(f".{target.name[:50]}.knaves-{os.urandom(4).hex()}.tmp")
    opener = partial(os.open, mode=0o666 if mode is None else mode & 0o700)
    file = open(draft, "xb", opener=opener)  # noqa: SIM115
    try:
        with file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # Some file systems have no permissions.
                draft.chmod(mode)
        _rename_over(draft, target)
    except FileNotFoundError:
        return False
    finally:
        with suppress(OSError):
            draft.unlink()
    return True


def _rename_over(draft: Path, target: Path) -> None:
    """Windows cannot replace a file while another program has it open, so there this waits for readers to finish."""
    deadline = time.monotonic() + _SECONDS_FOR_READERS
    while True:
        try:
            draft.replace(target)
        except PermissionError:
            if sys.platform != "win32" or not os.access(target, os.W_OK):
                raise
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, gettext("another program has it open")) from None
            time.sleep(0.01)
        else:
            return


def _sync_folder(folder: Path) -> None:
    """Makes a renaming survive a power cut. Windows cannot open a folder, so there it does nothing."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _name_of(path: FileName) -> str:
    name = os.fspath(path)
    if not name or "\0" in name:
        raise KnavesError(gettext("{name} cannot be the name of a file", name=quoted(name)))
    return printable(name)


@contextmanager
def _opened(source: FileName | IO[bytes], name: str) -> Iterator[tuple[IO[bytes], str]]:
    if isinstance(source, str | os.PathLike):
        with _reported(name := _name_of(source)), Path(source).open("rb") as file:
            yield file, name
    else:
        with _reported(name):
            yield source, name


@contextmanager
def _reported(name: str, writing: bool = False) -> Iterator[None]:
    """Turns the system's errors about the file called `name` into ours."""
    message = N_("cannot write {name}: {cause}") if writing else N_("cannot read {name}: {cause}")
    try:
        yield
    except FileNotFoundError:
        cause = gettext("no such folder") if writing else gettext("no such file")
        raise KnavesError(gettext(message, name=name, cause=cause)) from None
    except OSError as error:
        # Windows reports a folder as "permission denied".
        if error.filename and os.path.isdir(error.filename):  # noqa: PTH112
            raise KnavesError(gettext(message, name=name, cause=gettext("it is a folder"))) from None
        raise KnavesError(gettext(message, name=name, cause=(error.strerror or str(error)).lower())) from error


def _decoded(stream: IO[bytes], name: str) -> Iterator[str]:
    """The stream's text, in pieces as they arrive."""
    read = partial(getattr(stream, "read1", stream.read), _CHUNK_BYTES)
    start = b""
    while len(start) < len(codecs.BOM_UTF32) and b"\n" not in start[1:] and (more := read()):
        start += more
    chunks = chain([start], iter(read, b""))
    if utf16 := UTF16_BY_MARK.get(start[:2]):  # Its line ends cannot be found before it is decoded.
        texts = codecs.iterdecode(chunks, utf16, "replace")
    else:
        texts = (decode(block).text for block in _whole_lines(chunks))
    first = next(texts, "")
    check_is_text(first, name)
    return chain([first], texts)


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at line ends, so that no character is cut in two. An endless line is cut anywhere."""
    waiting = b""
    for chunk in chunks:
        waiting += chunk
        end = len(waiting) if len(waiting) > 2 * _CHUNK_BYTES else max(map(waiting.rfind, b"\r\n")) + 1
        if end:
            yield waiting[:end]
            waiting = waiting[end:]
    if waiting:
        yield waiting


def _lines(chunks: Iterator[str]) -> Iterator[Line]:
    """Cuts the pieces into lines.

    `io.TextIOWrapper` would hold a line back at a lone carriage return, and knows no Unicode line ends.
    """
    number, unfinished, after_return = 0, "", False
    for chunk in chunks:
        *finished, unfinished = split_lines(unfinished + chunk.removeprefix("\n" * after_return))
        unfinished, after_return = unfinished[: MAX_LINE_LENGTH + 1], chunk.endswith("\r")
        for text in finished:
            yield _line(number := number + 1, text)
    if unfinished:
        yield _line(number + 1, unfinished)


def _line(number: int, text: str) -> Line:
    if len(text) > MAX_LINE_LENGTH:
        return Line(number, "", f"the line is too long: the limit is {MAX_LINE_LENGTH:,} characters")
    problem = stray_byte_problem(text)
    return Line(number, "" if problem else text.strip(MARKS), problem)
