"""Scenes as JSON. The server sends a `Frame` whenever the screen changes, and takes back a `ClientMessage`.

A dataclass is an object of its fields and its `type`, a tone is its name, and a command is a name that a client can
send back. cattrs checks every value that is read against its field's annotation, as neither side trusts the other.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from enum import Enum, IntEnum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from knaves.engine.cards import CARDS, Card
from knaves.support.errors import NotationError
from knaves.support.language import N_
from knaves.support.structure import structure
from knaves.support.text import printable
from knaves.ui.scene import Scene, Tabletop

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")
Commands = dict[str, Callable[..., object]]

PROTOCOL = "knaves.1"
DEVICE_COOKIE = "knaves-device"
LARGEST_ORDER = 1024
LARGEST_HOST_ORDER = 2**26  # The host alone opens links and files.
LARGEST_FRAME = 2**18
LARGEST_NUMBER = 2**31
MOST_LAYERS, MOST_SEATS, MOST_LIVES = 8, 8, 99
# A server with nothing to show sends an empty message this often, since a page cannot see pings.
HEARTBEAT_SECONDS = 5


class CloseCode(IntEnum):
    """The codes with which the server closes a connection that is not to be opened again unasked."""

    LEFT = 4000
    TAKEN_OVER = 4001
    TOO_FAST = 4003
    BAD_ORDER = 4004
    FULL = 4005
    # After these, opening it again cannot help.
    TABLE_CLOSED = 4100
    REMOVED = 4101
    LINK_WITHDRAWN = 4102


CLOSE_MESSAGES = {
    CloseCode.LEFT: N_("You have left. The same link brings you back."),
    CloseCode.TAKEN_OVER: N_("Your place is now open somewhere else."),
    CloseCode.TOO_FAST: N_("Too many messages came too quickly."),
    CloseCode.BAD_ORDER: N_("A message could not be read."),
    CloseCode.FULL: N_("There is no room just now. Try again later."),
    CloseCode.TABLE_CLOSED: N_("The host has closed this table."),
    CloseCode.REMOVED: N_("The host has removed you from this table."),
    CloseCode.LINK_WITHDRAWN: N_("This link has been replaced. Ask the host for the new one."),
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
    language: str = "en"  # That of the texts in this frame. The page loads its own texts to match.
    sound: bool = True
    one_tap: bool = False  # A tap on a card plays it at once.
    address: str = ""  # What follows the `#` in a link to this screen. Empty for a guest, who has only the table.
    depth: int = 0  # How many screens lie under the top one.
    buzz: bool = False  # The person is wanted, and may be looking elsewhere.


@dataclass(frozen=True)
class ClientMessage:
    """What a person does: `run` a command (an entry's, with `text`), press a `key`, or type `text` in plain mode.

    It does nothing unless `question` is still the frame's, and `number` is above that of every order before it.
    A page also sends its `address` from the `#` on, when it connects and when that is changed, and the steps `back`
    that the browser has taken. Those two count whatever the question.
    """

    question: int
    number: int
    run: str = ""
    key: str = ""
    text: str = ""
    address: str = ""
    back: int = 0


def to_json(value: object, commands: Commands) -> str:
    """A frame or any part of one. Each command gets a name, and is filed under it in `commands`.

    A name says what the command belongs to, so it means the same in the next frame, wherever its button has moved.

    >>> from knaves.ui.scene import Entry
    >>> to_json(Entry("name", "Name", print), {})
    '{"type":"Entry","id":"name","label":"Name","submit":"name/submit"}'
    """
    taken: set[str] = set()

    def plain(part: Any) -> object:
        kind: Any = type(part)
        if (fields := _command_fields(kind)) is None:
            return part.name.lower() if isinstance(part, Enum) else dict(part) if isinstance(part, Mapping) else [*part]
        if kind is Layer:
            taken.clear()  # Only the top layer takes messages, so its names must not depend on those under it.
        encoded = {"type": kind.__name__, **vars(part)}
        for field in fields:
            if command := encoded[field]:
                name = f"{encoded.get('id') or encoded.get('card', '')}/{field}"
                while name in taken:
                    name += "+"
                taken.add(name)
                commands[name], encoded[field] = command, name
        return encoded

    # The encoder's own loop is in C, and a server makes a frame for every screen at every move.
    return json.dumps(value, default=plain, separators=(",", ":"), check_circular=False)


def encode(value: object, commands: Commands) -> Any:
    """As `to_json`, in JSON's types."""
    return json.loads(to_json(value, commands))


@cache
def _command_fields(kind: type) -> list[str] | None:
    """None unless it is a dataclass."""
    if not is_dataclass(kind):
        return None
    return [name for name, hint in get_type_hints(kind).items() if any(map(_is_command, (hint, *get_args(hint))))]


def decode(kind: type[T], text: str, command: Callable[[str], object] = str) -> T:
    """Reads a frame or an order, with every text made printable. `command` turns a command's name into a callable.

    >>> decode(ClientMessage, '{"question": 3, "number": 1, "key": "P"}')
    ClientMessage(question=3, number=1, run='', key='P', text='', address='', back=0)
    """
    try:
        return structure(json.loads(text), kind, converter=_converter(command))
    except (ValueError, RecursionError, NotationError) as error:
        raise NotationError(f"a message is no {kind.__name__} of this version of knaves ({error})") from None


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


@lru_cache(maxsize=8)
def _converter(command: Callable[[str], object]) -> "Converter":
    """The strict converter, taught the wire's own spellings. cattrs is imported late, as that is slow."""
    from knaves.support.converter import strict_converter

    def read_tagged(data: Any, kind: Any) -> object:
        """One of several dataclasses, chosen by its `type`."""
        if data is None and NoneType in get_args(kind):
            return None
        return converter.structure(data, {each.__name__: each for each in get_args(kind)}[data["type"]])

    def read_number(data: Any, kind: type[float]) -> float:
        if not abs(number := structure(data, kind)) < LARGEST_NUMBER:
            raise ValueError("the number is too large")
        return number

    converter = strict_converter()
    converter.register_structure_hook(str, lambda data, _: printable(structure(data, str)))
    converter.register_structure_hook(Card, lambda data, _: CARDS[data])
    converter.register_structure_hook(int, read_number)
    converter.register_structure_hook(float, read_number)
    converter.register_structure_hook(Enum, lambda data, kind: kind[structure(data, str).upper()])
    converter.register_structure_hook_func(_is_command, lambda data, _: command(structure(data, str)))
    converter.register_structure_hook_func(_is_union_of_dataclasses, read_tagged)
    return converter


def _is_command(kind: Any) -> bool:
    return get_origin(kind) is Callable


def _is_union_of_dataclasses(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType) and sum(map(is_dataclass, get_args(kind))) > 1
