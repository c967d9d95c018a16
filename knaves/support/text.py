"""Wording that every message shares, and users' text made safe to show."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from knaves.support.language import N_, gettext, pgettext

QUOTE_LENGTH = 40
# Controls, invisible formatting (which can reorder a line), lone surrogates and line separators.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Formatting that is part of a word or an emoji: joiners, Arabic and Mongolian signs, and the tags that make a flag.
_SPELLING = re.compile("[\u200c\u200d\u0600-\u0605\u06dd\u180e\U000e0020-\U000e007f]")
# Hints of direction and of where a line may break, which editors slip into text. It reads the same without them.
_HINTS = "\xad\u061c\u200b\u200e\u200f\u2060\ufeff"
# Dashes that word processors put for a hyphen, and the selectors that emoji keyboards put after a suit symbol.
_PLAIN = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "-" * 6, _HINTS + "\ufe0e\ufe0f")
# Finds text that a spreadsheet would take for a formula. In many countries a semicolon also starts a new cell.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")
_ASCII_STAND_INS = str.maketrans("♠♥♦♣−–—·×\u2018\u2019“”", "SHDC----x''\"\"", "\u200c\u200d")


def plain(text: str) -> str:
    """Notation without what editors and keyboards make of it: wide letters, typographic dashes, invisible marks."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


def printable(text: str, hint: str = "") -> str:
    """The text on one line, with nothing left in it that a terminal would obey. `hint` stands for invisible marks."""
    if text.isprintable():
        return text
    return "".join(hint if char in _HINTS else " " if char.isspace() else _harmless(char) for char in text)


def _harmless(char: str) -> str:
    return "?" if unicodedata.category(char) in _UNSAFE_CATEGORIES and not _SPELLING.match(char) else char


def spreadsheet_text(text: str) -> str:
    """The text for a cell of CSV, with an apostrophe before anything that a spreadsheet would run as a formula."""
    return _FORMULA.sub(r"\1'", printable(text))


def shortened(text: str, length: int) -> str:
    """At most `length` characters and three dots, never parting a letter from its marks."""
    if len(text) <= length:
        return text
    while length and (unicodedata.category(text[length])[0] == "M" or _SPELLING.search(text, length - 1, length + 1)):
        length -= 1
    return text[:length] + "..."


def quoted(value: object) -> str:
    """A user's value as an error message cites it: short and printable."""
    if isinstance(value, list | tuple | dict):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 4 * QUOTE_LENGTH:
        return "a huge number"
    shown = printable(shortened(str(value), QUOTE_LENGTH), hint="?")
    return f"'{shown}'" if isinstance(value, str) else shown


def listed(items: Iterable[object], last: Literal["and", "or"] = "and") -> str:
    """`a, b and c`, or with "or" as `last`, `a, b or c`: in the reader's language."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    pattern = N_("{items} or {last}") if last == "or" else N_("{items} and {last}")
    return gettext(pattern, items=", ".join(words[:-1]), last=words[-1])


def on_or_off(is_on: bool) -> str:
    return pgettext("a switch", "on") if is_on else pgettext("a switch", "off")


def decimal(value: float, spec: str) -> str:
    """A number in a format, with the reader's decimal separator.

    >>> decimal(0.625, ".1%"), decimal(1.25, "+.2f")
    ('62.5%', '+1.25')
    """
    return format(value, spec).replace(".", pgettext("decimal separator", "."))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def ascii_only(text: str) -> str:
    """The nearest ASCII: suit letters for symbols, letters without accents, and `?` for the rest."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_STAND_INS))
    return "".join(char for char in letters if not unicodedata.combining(char)).encode("ascii", "replace").decode()
