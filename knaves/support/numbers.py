"""The one reader of numbers, for positions, rules, records, packs and flags."""

import re
from numbers import Integral

from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import plain, quoted

MAX_DIGITS = 100
# Spreadsheets write 7 as 7.0 or 7.00. Three zeros are refused, since many people write a thousand as 1.000.
_WHOLE = re.compile(rf"([-+]?)\s*([0-9]{{1,{MAX_DIGITS}}})(?:\.00?)?")
_DECIMAL = re.compile(r"([-+]?)\s*((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf)", re.IGNORECASE)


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


def find_decimal(text: str) -> float | None:
    """The number that a person means, if any, where it need not be whole. It is written with a point.

    >>> [find_decimal(text) for text in ("–6", " + .5", "1e3", "1,5", "1_0", "nan")]
    [-6.0, 0.5, 1000.0, None, None, None]
    """
    found = _DECIMAL.fullmatch(plain(text).strip()) if len(text) <= 2 * MAX_DIGITS else None
    return float(found[1] + found[2]) if found else None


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
