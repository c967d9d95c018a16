"""JSON that a person may have typed: strict, within stated limits, and with each fault placed."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from knaves.support.errors import NotationError
from knaves.support.language import N_, gettext
from knaves.support.numbers import MAX_DIGITS, find_number
from knaves.support.text import quoted

MAX_NESTING = 32
MAX_CONTAINERS = 400_000
MAX_VALUES = 2_000_000

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_TO_NEXT_KEY_OR_BRACE = re.compile(rf'(?:[^"{{}}]++|{_STRING}(?!\s*:))*+({_STRING}|[{{}}])')
_OPENING = re.compile(r'\s*+(?:\{|\[\s*+(?:[\[\]{"]|\Z))')
_OUR_KEY = re.compile(r'^[^#\n]{0,200}"(?:format|deals|studies)"\s*:', re.MULTILINE)
_BETWEEN_VALUES = re.compile(r"[\s,:]*+")
# Advice for common typing mistakes. Each key matches the text at which the decoder stopped.
_ADVICE = {
    r"\Z": N_("the file ends before every bracket is closed"),
    r"\n": N_("a closing quotation mark is missing"),
    "['\u2018\u2019“”„]": N_('write text in straight double quotes, "like this"'),
    "#|/[/*]": N_("JSON cannot have comments"),
}


class _Refused(Exception):
    """Carries a cause, and its place in the text."""


class Member(NamedTuple):
    """Where an item of a list, or a field of an object, stands in a JSON text. An item of a list has no key."""

    key: str
    key_start: int
    key_end: int
    start: int
    end: int


def members(text: str, opening: int) -> Iterator[Member]:
    """The members of the list or object whose bracket is at `opening`, in text that is known to be valid JSON.

    >>> [(member.key, member.start, member.end) for member in members('{"a": [1], "b": 2}', 0)]
    [('a', 6, 9), ('b', 16, 17)]
    """
    read = json.JSONDecoder().raw_decode

    def next_value(after: int) -> int:
        gap = _BETWEEN_VALUES.match(text, after)
        assert gap is not None
        return gap.end()

    end = opening + 1
    while text[key_start := next_value(end)] not in "]}":
        key, key_end = read(text, key_start) if text[opening] == "{" else ("", key_start)
        start = next_value(key_end)
        _, end = read(text, start)
        yield Member(key, key_start, key_end, start, end)


def looks_like_json(text: str) -> bool:
    """Whether a record or a pack was meant as JSON, even if it is broken or has a title above it."""
    return bool(_OPENING.match(text) or _OUR_KEY.search(text, 0, 65_536))


def parse_json(text: str, name: str, size_factor: int = 1) -> Any:
    """The value of the text of the file called `name`. `size_factor` multiplies the limits on its size."""
    most_values, most_containers = size_factor * MAX_VALUES, size_factor * MAX_CONTAINERS
    if not text or text.isspace():
        raise NotationError(gettext("{name} is empty", name=name))
    if text.count(",") + text.count(":") > most_values:
        raise NotationError(
            gettext("{name} is too large: the limit is {limit} keys and values", name=name, limit=f"{most_values:,}")
        )
    if text.count("[") + text.count("{") > most_containers:
        raise NotationError(
            gettext(
                "{name} is too large: the limit is {limit} lists and objects", name=name, limit=f"{most_containers:,}"
            )
        )

    def number(digits: str) -> float:
        if len(digits) > MAX_DIGITS or not math.isfinite(value := float(digits)):
            cause = gettext(
                "{number} is not a finite number of at most {limit} digits", number=quoted(digits), limit=MAX_DIGITS
            )
            raise _Refused(cause, text.find(digits))
        return int(digits) if digits.lstrip("-").isdigit() else value if find_number(value) is None else int(value)

    def unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(unique := dict(pairs)) < len(pairs):
            raise _repeated_key(text)
        return unique

    try:
        document = json.loads(
            text, object_pairs_hook=unique_fields, parse_int=number, parse_float=number, parse_constant=number
        )
        _check_nesting(document)
    except RecursionError:
        raise NotationError(
            gettext("{name} is nested too deeply: the limit is {limit} levels", name=name, limit=MAX_NESTING)
        ) from None
    except json.JSONDecodeError as error:
        slip, place = _explained(error)
        cause = gettext("not valid JSON: {cause}", cause=slip)
    except _Refused as refusal:
        cause, place = refusal.args
    else:
        return document
    where = json.JSONDecodeError(cause, text, place)
    raise NotationError(
        gettext(
            "{name}, line {line}, column {column}: {cause}",
            name=name,
            line=where.lineno,
            column=where.colno,
            cause=cause,
        )
    )


def _check_nesting(value: object, levels: int = MAX_NESTING) -> None:
    if isinstance(value, list | dict):
        if not levels:
            raise RecursionError
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) is not str:
                _check_nesting(item, levels - 1)


def _repeated_key(text: str) -> _Refused:
    """The first key that an object has twice, and where: the decoder does not say."""
    open_objects: list[set[str]] = []
    for found in _TO_NEXT_KEY_OR_BRACE.finditer(text):
        if found[1] == "{":
            open_objects.append(set())
        elif found[1] == "}":
            open_objects.pop()
        elif (key := json.loads(found[1])) in open_objects[-1]:
            break
        else:
            open_objects[-1].add(key)
    return _Refused(gettext("{field} is given twice", field=quoted(key)), found.start(1))


def _explained(error: json.JSONDecodeError) -> tuple[str, int]:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 20]
    if not before:
        return gettext("it must start with {bracket}, with no title above it", bracket="{"), error.pos
    # Before Python 3.13 the decoder points at the bracket after a trailing comma, and since then at the comma itself.
    comma = len(before) - 1 if rest.startswith(("]", "}")) else error.pos
    if re.compile(r",\s*[\]}]").match(error.doc, comma):
        return gettext("remove the comma after the last item"), comma
    advice = next((gettext(advice) for slip, advice in _ADVICE.items() if re.match(slip, rest)), None)
    return advice or f"{error.msg.removesuffix(' at').lower()} at {quoted(rest.splitlines()[0])}", error.pos
