"""The one reader of whole numbers, for positions, rules, records, packs and flags."""

import re
from numbers import Integral

from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import plain, quoted

MAX_DIGITS = 100
# Spreadsheets write 7 as 7.0 or 7.00. Three zeros are refused, since many people write a thousand as 1.000.
_WHOLE = re.compile(rf"([-+]?)\s*([0-9]{{1,{MAX_DIGITS}}})(?:\.00?)?")


def find_number(value: object) -> int | None:
    """The whole number that a person means, if any.

    >>> [find_number(value) for value in ("–6", " + 2", 7.0, "7.5", True)]
    [-6, 2, 7, None, None]
    """
    if isinstance(value, str):
        found = _WHOLE.fullmatch(plain(value).strip()) if len(value) <= 2 * MAX_DIGITS else None
        return int(found[1] + found[2]) if found else None
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) <= 2**53 else None
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def read_number(value: object, name: str, allowed: range) -> int:
    number = find_number(value)
    if number is None or number not in allowed:
        raise NotationError(
            gettext(
                "{name} must be a whole number from {lowest} to {highest}, not {value}",
                name=name,
                lowest=allowed[0],
                highest=allowed[-1],
                value=quoted(value),
            )
        )
    return number
