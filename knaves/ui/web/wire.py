"""Scenes as JSON. The server sends a `Frame` whenever the screen changes, and takes back an `ClientMessage`.

A dataclass is an object of its fields and its `type`, a tone is its name, and a command is a name that an order can
give back. Reading checks every value against the field's annotation, as neither side trusts the other.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from knaves.engine.cards import CARDS, Card
from knaves.support.errors import NotationError
from knaves.support.text import printable
from knaves.ui.scene import Scene, Tabletop

T = TypeVar("T")
Commands = dict[str, Callable[..., object]]

PROTOCOL = "knaves.1"
LARGEST_ORDER = 1024
LARGEST_FRAME = 2**18
LARGEST_NUMBER = 2**31
MOST_LAYERS, MOST_SEATS, MOST_LIVES = 8, 8, 99
# A server with nothing to show sends an empty message this often, since a page cannot see pings.
HEARTBEAT_SECONDS = 5


class CloseCode(IntEnum):
    """The codes with which the server closes a connection that is not to be opened again unasked."""

    LEFT = 4000
    TAKEN_OVER = 4001
    TABLE_CLOSED = 4002
    TOO_FAST = 4003
    BAD_ORDER = 4004


CLOSE_MESSAGES = {
    CloseCode.LEFT: "You have left. The same link brings you back.",
    CloseCode.TAKEN_OVER: "This link is now open somewhere else.",
    CloseCode.TABLE_CLOSED: "The host has closed this table, or withdrawn this link.",
    CloseCode.TOO_FAST: "Too many messages came too quickly.",
    CloseCode.BAD_ORDER: "A message could not be read.",
}


@dataclass(frozen=True)
class Layer:
    """A screen's scene. `screen` stays the same for as long as that screen is open."""

    screen: int
    scene: Scene


@dataclass(frozen=True)
class Frame:
    """All that a person sees: the top screen, after any that show behind it."""

    layers: Sequence[Layer]
    question: int  # Goes up whenever the person is asked something else.
    heard: int  # The number of the last order that this connection has given.
    busy: bool  # Play goes on without the person, so plain mode does not prompt.
    notices: Sequence[str]
    warning: str  # Stays in view for as long as it is set.
    bell: bool
    four_colours: bool
    full_screen: bool


@dataclass(frozen=True)
class ClientMessage:
    """What a person does: `run` a command (an entry's, with `text`), press a `key`, or type `text` in plain mode.

    It does nothing unless `question` is still the frame's, and `number` is above that of every order before it.
    """

    question: int
    number: int
    run: str = ""
    key: str = ""
    text: str = ""


def encode(value: object, commands: Commands) -> Any:
    """JSON's types for a frame or any part of one. Each command gets a name, and is filed under it in `commands`.

    A name says what the command belongs to, so it means the same in the next frame, wherever its button has moved.

    >>> from knaves.ui.scene import Entry
    >>> encode(Entry("name", "Name", print), {})
    {'type': 'Entry', 'id': 'name', 'label': 'Name', 'submit': 'name/submit'}
    """
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Enum):
        return value.name.lower()
    if not is_dataclass(value):
        assert isinstance(value, Sequence)
        return [encode(item, commands) for item in value]
    encoded = {"type": type(value).__name__}
    for field, content in vars(value).items():
        if callable(content):
            name = f"{getattr(value, 'id', '') or getattr(value, 'card', '')}/{field}"
            while name in commands:
                name += "+"
            commands[name], encoded[field] = content, name
        else:
            encoded[field] = encode(content, commands)
    return encoded


def decode(kind: type[T], text: str, command: Callable[[str], object] = str) -> T:
    """Reads a frame or an order, with every text made printable. `command` turns a command's name into a callable.

    >>> decode(ClientMessage, '{"question": 3, "number": 1, "key": "P"}')
    ClientMessage(question=3, number=1, run='', key='P', text='')
    """
    try:
        decoded: T = _read(kind, json.loads(text), command)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise NotationError(f"a message is no {kind.__name__.lower()} of this version of knaves") from None
    return decoded


def read_frame(text: str, command: Callable[[str], object]) -> Frame:
    """As `decode`, and also refuses a frame with more or fewer parts than a renderer can lay out."""
    frame = decode(Frame, text, command)
    tables = [layer.scene.body for layer in frame.layers if isinstance(layer.scene.body, Tabletop)]
    if not 1 <= len(frame.layers) <= MOST_LAYERS or not all(map(_can_be_laid_out, tables)):
        raise NotationError("the server has sent a table that cannot be drawn")
    return frame


def _can_be_laid_out(table: Tabletop) -> bool:
    counts = [len(table.hand.slots), *(seat.hidden for seat in table.seats)]
    lives = [seat.lives for seat in table.seats if seat.lives]
    return (
        2 <= len(table.seats) <= MOST_SEATS
        and len(table.centre.tiles) <= MOST_SEATS
        and all(0 <= count <= len(CARDS) for count in counts)
        and all(each.lost >= 0 and 0 < each.limit <= MOST_LIVES for each in lives)
    )


@cache
def _annotations(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _read(kind: Any, data: Any, command: Callable[[str], object]) -> Any:
    origin = get_origin(kind)
    if origin in (Union, UnionType):
        return _read(_alternative(get_args(kind), data), data, command)
    if origin in (Sequence, tuple):
        return tuple(_read(get_args(kind)[0], item, command) for item in _exactly(list, data))
    if origin is Callable:
        return command(_exactly(str, data))
    if isinstance(kind, type) and is_dataclass(kind):
        given, annotations = _exactly(dict, data), _annotations(kind)
        return kind(**{name: _read(annotations[name], given[name], command) for name in given if name != "type"})
    if kind is Card:
        return CARDS[data]
    if kind is str:
        return printable(_exactly(str, data))
    if issubclass(kind, Enum):
        return kind[_exactly(str, data).upper()]
    if kind in (int, float) and not abs(data) < LARGEST_NUMBER:
        raise ValueError
    return data if kind is float and type(data) is int else _exactly(kind, data)


def _alternative(kinds: tuple[Any, ...], data: Any) -> Any:
    if data is None and NoneType in kinds:
        return NoneType
    if isinstance(data, dict):
        return {kind.__name__: kind for kind in kinds}[data["type"]]
    return kinds[0]


def _exactly(kind: type[T], data: object) -> T:
    if type(data) is not kind:
        raise TypeError
    return data
