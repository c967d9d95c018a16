"""Bytes as text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252."""

import codecs
import math
import re
from typing import NamedTuple

from knaves.support.errors import NotationError
from knaves.support.language import gettext

# In order of preference, since bytes that are valid UTF-8 are usually valid Windows-1252 as well.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
UTF16_BY_MARK = {codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
# Byte-order marks, which joined files have in the middle too, and the end-of-file mark of old editors.
MARKS = "\ufeff\x1a"

_SAMPLE_LENGTH = 4096
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f]")
# UTF-8's accented letters, suit symbols, byte-order mark and other scripts. Windows-1252 would read them as rubbish.
_UTF8_TEXT = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef\xf0][\x80-\xbf]{2}|(?:[\xc4-\xed][\x80-\xbf]{1,2}){3}")
_STRAY_BYTE_BEFORE_COMMENT = re.compile("^[^#\n\udc80-\udcff]*+([\udc80-\udcff])", re.MULTILINE)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Decoded(NamedTuple):
    """Text that `encode` turns back into the very same bytes. A byte that does not fit is a lone surrogate in it."""

    text: str
    encoding: str

    def encode(self) -> bytes:
        return self.text.encode(self.encoding, "surrogateescape")


def decode(data: bytes) -> Decoded:
    """The bytes in the encoding that they fit, or as UTF-8 with stray bytes if they fit none.

    >>> decode(b"caf\\xe9")
    Decoded(text='café', encoding='cp1252')
    """
    if data.isascii():
        return Decoded(data.decode(), "utf_8")
    from charset_normalizer import from_bytes

    # Card notation looks like noise to the library's measure of natural text, so that measure rules nothing out.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index, default="utf_8")
    if encoding == "utf_16":
        encoding = UTF16_BY_MARK[data[:2]]
    elif encoding == "cp1252" and _UTF8_TEXT.search(data):
        encoding = "utf_8"
    return Decoded(data.decode(encoding, "surrogateescape"), encoding)


def decode_text(data: bytes, name: str) -> str:
    """The text of the file called `name`, with every line end as a newline. What cannot be read is refused."""
    text = decode(data).text
    check_is_text(text, name)
    text = normalised(text)
    check_no_stray_byte(text, name)
    return text


def normalised(text: str) -> str:
    """Without the marks at its ends, and with every line end as a newline."""
    return text.strip(MARKS).replace("\r\n", "\n").replace("\r", "\n")


def check_is_text(text: str, name: str) -> None:
    """Judges by the start of the text. A few control characters spoil only their own lines."""
    sample = text[:_SAMPLE_LENGTH]
    if sample.count("\0") > len(sample) // 4:
        cause = gettext(
            "{name} is not a text file, or is UTF-32 or UTF-16 without a byte-order mark: save it as UTF-8", name=name
        )
        raise NotationError(cause)
    if len(_CONTROL.findall(sample)) > max(32, len(sample) // 16):  # A tenth of random bytes are controls.
        raise NotationError(gettext("{name} is not a text file: save it as plain text", name=name))


def check_no_stray_byte(text: str, name: str) -> None:
    """A stray byte is harmless in a comment. JSON has no comments, so there a `#` excuses nothing."""
    pattern = _STRAY_BYTE if text.lstrip().startswith(("{", "[")) else _STRAY_BYTE_BEFORE_COMMENT
    if not text.isascii() and (found := pattern.search(text)):
        line = text.count("\n", 0, found.end()) + 1
        raise NotationError(gettext("{name}, line {line}: {cause}", name=name, line=line, cause=_stray_cause(found)))


def stray_byte_problem(line: str) -> str | None:
    """Why a single line cannot be read, if it has a stray byte before its comment."""
    found = None if line.isascii() else _STRAY_BYTE_BEFORE_COMMENT.match(line)
    return _stray_cause(found) if found else None


def _stray_cause(found: re.Match[str]) -> str:
    byte = f"{ord(found[0][-1]) - 0xDC00:02X}"
    return gettext("the byte {byte} does not fit the encoding of the rest: save the file as UTF-8", byte=byte)
