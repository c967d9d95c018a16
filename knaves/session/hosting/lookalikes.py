"""Finds names that a reader could take for one another, by Unicode's table of confusable characters."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data


def look_alike(name: str, other: str) -> bool:
    """Letter case, accents and spaces do not tell two names apart either.

    >>> look_alike("Ian", "lan"), look_alike("Anna", "\\u0410NNA"), look_alike("Tom", "Torn"), look_alike("Jan", "Jon")
    (True, True, True, False)
    """
    return _skeleton(name) == _skeleton(other) or _skeleton(name.casefold()) == _skeleton(other.casefold())


def _skeleton(name: str) -> str:
    letters = (char for char in unicodedata.normalize("NFKD", name) if unicodedata.category(char)[0] not in "MZC")
    return "".join(map(_prototype, "".join(map(_prototype, letters)).casefold()))


@lru_cache(maxsize=1024)
def _prototype(char: str) -> str:
    """The table lists one prototype for each confusable character, and for a prototype all that resemble it."""
    resembling = [entry["c"].strip("\u200e") for entry in confusables_data.get(char, ())]
    is_prototype = len(resembling) != 1 or (char.isascii() and not resembling[0].isascii())
    return char if is_prototype else str(resembling[0])
