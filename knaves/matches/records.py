"""Reads a record, written by us or by hand, as JSON or as text, and replays it."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.from_text import TextRecord
from knaves.matches.match import Match
from knaves.matches.reading import Reading
from knaves.matches.rewinding import rewound
from knaves.matches.unknown_cards.record_search import played_deals
from knaves.matches.written import read_written
from knaves.support.errors import KnavesError
from knaves.support.files import FileName, errors_in, read_text, source_name
from knaves.support.jsontext import looks_like_json, parse_json
from knaves.support.language import gettext, ngettext

__all__ = ["Reading", "load_match", "open_record", "played_to", "read_record", "rewound"]


def load_match(record: Mapping[str, Any] | str) -> Match:
    """The match that a record describes, after all of its actions. The seed fills in any `?` to fit them.

    >>> hands = ["T7.J..Q", "9.Q.A.7", "8..7.AK"]
    >>> match = load_match({"format": 1, "game": "toepen", "deals": [{"hands": hands, "actions": ["0 TS", "1 knock"]}]})
    >>> match.to_move, match.legal_actions()
    (2, ('stay', 'fold'))

    The record may also be a file's text, in either form.

    >>> load_match("toepen \\n deal T7.J..Q ? ? \\n 0 TS, 1 9S").view(0).trick
    ('TS', '9S')
    """
    reading = read_record(record)
    match = reading.filled_evenly()
    if not reading.lists_every_card:
        match.recorded_view = partial(_recorded_view, reading, len(match.past_deals), len(match.deal.actions()))
    return match


def _recorded_view(reading: Reading, past_deals: int, actions: int, deal: Deal[Any], seat: int) -> View | str | None:
    """Once a program plays on, the filled match is its own game, and the record no longer speaks for it."""
    is_untouched = (deal.standing.deal_number - 1, len(deal.actions())) == (past_deals, actions)
    return reading.known_at_end().view(seat) if is_untouched else None


def read_record(record: object) -> Reading:
    """From JSON's types, or from text in either form."""
    return _read_text(record, gettext("the record")) if isinstance(record, str) else _read_document(record)


def open_record(source: FileName | IO[bytes], name: str = "standard input") -> Reading:
    """From a file, or from a stream called `name`. Errors name it."""
    return _read_text(read_text(source, name), source_name(source, name))


def _read_text(text: str, name: str) -> Reading:
    if looks_like_json(text) or not text.strip():
        document = parse_json(text, name)
        with errors_in(name):
            return _read_document(document)
    with errors_in(name):
        typed = TextRecord(text)
        try:
            return _read_document(typed.document)
        except KnavesError as error:
            with errors_in(gettext("line {number}", number=typed.lines[error.place])):
                raise


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A long match makes many objects and no garbage, and the garbage collector would double the time to read it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def _read_document(document: Any) -> Reading:
    written = read_written(document)
    return Reading(document, written, played_deals(written))


@_collector_paused()
def played_to(match: Match, count: int | None) -> Match:
    """The match after so many of its actions, or with None as it stands."""
    if count is None:
        return match
    start, actions = rewound(match)
    if count > len(actions):
        raise KnavesError(
            ngettext(
                "--at {at} is past the end: the record has {count} action",
                "--at {at} is past the end: the record has {count} actions",
                len(actions),
                at=count,
            )
        )
    for action in actions[:count]:
        start.play(action)
    return start
