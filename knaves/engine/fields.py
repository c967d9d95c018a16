"""The fields of a record, pack or proof. People may add their own, but none that seems to bear on the game."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.numbers import find_number
from knaves.support.text import listed, plain, quoted

# A field bears on the game if its name is made only of these words: `trump_suit` does, and `date_played` does not.
_GAME_WORDS = """
    action answer best call card challenge deal dealer dealt deck declaration discard draw drawn elimination exchange
    flipped fold folded game hand hero indicator jack knock knocker knocking last laundry lead leader led life live
    move opening out pack penalties penalty pile play played player point poor position poverty reshuffle result revoke
    rule score seat seed shown signal solution stake stock suit table talon target toep top total trick troef trump
    turn turned up value verdict winner won
"""
_QUALIFIERS = """
    current face final finish first house initial legal lost max my next no num number of previous repeat start starting
    the to wrong
"""
_GAME_WORD = f"(?:{'|'.join(_GAME_WORDS.split())})s?"
_QUALIFIER = f"(?:{'|'.join(_QUALIFIERS.split())})"
_NAMES_THE_GAME = re.compile(f"{_QUALIFIER}*{_GAME_WORD}(?:{_GAME_WORD}|{_QUALIFIER})*")
_LONGEST_NAME = 30
# Looking for misspellings is slow, so only this many unknown fields of one object are checked for them.
_SPELLINGS_CHECKED = 50


def field_name(key: object) -> str:
    """A field's or a rule's name as we spell it: `Turned-up` is `turned_up`."""
    return re.sub(r"[-\s]+", "_", plain(str(key)).strip().lower())


def names_the_game(field: str) -> bool:
    return len(field) <= _LONGEST_NAME and bool(_NAMES_THE_GAME.fullmatch(re.sub(r"[_\d]", "", field)))


def check_format(document: object, name: str, known: int) -> None:
    """Call this before reading any other field, since a later format may have different ones."""
    for key, version in document.items() if isinstance(document, Mapping) else ():
        if field_name(key) == "format" and version is not None and find_number(version) != known:
            raise NotationError(
                gettext(
                    "{name} has format {version}, and this release reads format {known}",
                    name=name,
                    version=quoted(version),
                    known=known,
                )
            )


def read_fields(
    value: object, name: str, required: Sequence[str], optional: Sequence[str], homes: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """The fields that are not null, people's own included. `homes` says where misplaced ones belong."""
    if not isinstance(value, Mapping):
        raise NotationError(
            gettext(
                "{name} must be an object with {choices}, not {value}",
                name=name,
                choices=listed(required),
                value=quoted(value),
            )
        )
    known = (*required, *optional)
    given: dict[str, Any] = {}
    for key, item in value.items():
        field = key if key in known else field_name(key)
        if item is not None:
            if field in known and field in given:
                raise NotationError(gettext("{name} has '{field}' twice", name=name, field=field))
            given[field] = item
    absent = tuple([field for field in known if field not in given])
    for count, field in enumerate(field for field in given if field not in known):
        if homes and field in homes:
            raise NotationError(
                gettext("{name} has '{field}', which belongs in {home}", name=name, field=field, home=homes[field])
            )
        if count < _SPELLINGS_CHECKED and (meant := _meant(field[:_LONGEST_NAME], absent)):
            raise NotationError(
                gettext("{name} has {field}: did you mean '{meant}'?", name=name, field=quoted(field), meant=meant)
            )
        if names_the_game(field):
            raise NotationError(
                gettext(
                    "{name} has {field}, which would have no effect: its fields are {choices}, and a remark can go in "
                    "'note'",
                    name=name,
                    field=quoted(field),
                    choices=listed(known),
                )
            )
    if missing := [field for field in required if field in absent]:
        raise NotationError(gettext("{name} has no '{missing}'", name=name, missing=missing[0]))
    return given


@lru_cache(maxsize=256)
def _meant(field: str, absent: tuple[str, ...]) -> str | None:
    return next(iter(get_close_matches(field, absent, n=1, cutoff=0.8)), None)
