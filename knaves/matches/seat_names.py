"""The names that a record gives its seats, and how a seat is written and spoken of."""

import re
from collections.abc import Sequence

from knaves.games.actions import parse_action
from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.numbers import find_number, read_number
from knaves.support.text import listed, plain, printable, quoted

MAX_NAME_LENGTH = 40
# These start a line of a record's text, or are part of an action.
_RESERVED = {"deal", "seat", "show", "demand", "correct", "rank", "suit", "colour", "color", "red", "black"}


def read_names(value: object) -> tuple[str, ...]:
    """From a list, or from text with commas or else spaces between the names."""
    if isinstance(value, str):
        value = [
            name.strip("\"' \u201c\u201d") for name in re.split(r"[,;]" if re.search("[,;]", value) else " ", value)
        ]
    if not isinstance(value, list | tuple) or not all(isinstance(name, str) for name in value):
        raise NotationError(gettext("names must be a list with each seat's name, such as Anna,Bram,Cato"))
    names, seen = tuple(" ".join(printable(name).split()) for name in value), set()
    for name in names:
        if not 0 < len(name) <= MAX_NAME_LENGTH:
            raise NotationError(
                gettext(
                    "a name has from 1 to {limit} characters, unlike {name}", limit=MAX_NAME_LENGTH, name=quoted(name)
                )
            )
        if _key(name) in seen:
            raise NotationError(gettext("two seats have the name {name}", name=quoted(name)))
        seen.add(_key(name))
    return names


def _key(name: str) -> str:
    return " ".join(plain(name).casefold().split())


def seat_name(names: Sequence[str], seat: int) -> str:
    """How a message speaks of a seat."""
    return names[seat] if names else gettext("seat {seat}", seat=seat)


def read_seat(value: object, what: str, names: Sequence[str], seats: int) -> int:
    """A seat's number or its name."""
    if names and isinstance(value, str) and find_number(value) is None:
        if (key := _key(value)) not in map(_key, names):
            raise NotationError(
                gettext("nobody is called {name}: the names are {names}", name=quoted(value), names=listed(names))
            )
        return list(map(_key, names)).index(key)
    return read_number(value, what, range(seats))


def name_pattern(name: str) -> str | None:
    """A regular expression for the name where it stands for its seat. None if it could be taken for something else."""
    if not name[0].isalpha() or re.search(r'[,;|/"#=:?]', plain(name)) or name.casefold() in _RESERVED:
        return None
    pattern = re.escape(plain(name))
    try:
        action = parse_action(name)
    except NotationError:
        return f"(?i:{pattern})"
    # `Ad` is a name as well as the ace of diamonds, so then only its own capitals count.
    return None if name in (action, name.lower(), name.upper()) else f"(?-i:{pattern})"
