"""House rules: how a game declares its options, and how typed values are read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from knaves.engine.cards import DECK, Card, parse_jacks
from knaves.engine.fields import field_name
from knaves.support.errors import NotationError
from knaves.support.language import N_, gettext
from knaves.support.numbers import find_number
from knaves.support.text import listed, quoted

Value = TypeVar("Value")
MAX_DEALS = 10_000
_SWITCH_WORDS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Option:
    """One house rule."""

    meaning: str  # In English. Pass it to `gettext` to show it.
    describe_values: Callable[[], str]
    read: Callable[[str], object]  # Turns typed text into a value, or into None if it is not allowed.
    choices: tuple[object, ...] = ()  # Every value in order, if they can be listed.

    @property
    def allowed(self) -> str:
        """The values that it takes, in the reader's language."""
        return self.describe_values()


def _declare(default: Value, option: Option) -> Value:
    return field(default=default, metadata={"option": option})


def number(default: int, lowest: int, highest: int, meaning: str) -> int:
    choices = range(lowest, highest + 1)

    def read(text: str) -> int | None:
        return found if (found := find_number(text)) is not None and found in choices else None

    def allowed() -> str:
        return gettext("a whole number from {lowest} to {highest}", lowest=lowest, highest=highest)

    return _declare(default, Option(meaning, allowed, read, tuple(choices)))


def one_of(default: Value, choices: tuple[Value, ...], meaning: str) -> Value:
    by_spelling = {str(choice): choice for choice in choices}

    def read(text: str) -> Value | None:
        return by_spelling.get(field_name(text) if (found := find_number(text)) is None else str(found))

    return _declare(default, Option(meaning, lambda: listed(choices, "or"), read, choices))


def switch(default: bool, meaning: str) -> bool:
    return _declare(default, Option(meaning, lambda: gettext("true or false"), _SWITCH_WORDS.get, (False, True)))


def penalties(default: tuple[int, ...], meaning: str) -> tuple[int, ...]:
    return _declare(
        default, Option(meaning, lambda: gettext("four penalties from 0 to 9, such as 1,4,3,2"), parse_jacks)
    )


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(quoted(item).strip("'") for item in value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return (value if isinstance(value, str) else quoted(value)).strip().lower()


@dataclass(frozen=True)
class Rules:
    """The options of one match. Each game adds its own."""

    # Sets of options that have a name, such as Toepen's `cafe`.
    tables: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    # The option that sets the number of players, if there is one.
    seats_option: ClassVar[str | None] = None
    max_deals: int = number(1000, 1, MAX_DEALS, N_("the match ends after this many deals at the latest"))

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        """Every option by name, with the game's own before `max_deals`."""
        common, *own = fields(cls)
        return {item.name: item.metadata["option"] for item in (*own, common)}

    @classmethod
    def read(cls, given: Mapping[str, object]) -> Self:
        """Checks the options that a record, a flag or a program gives by name. The others keep their defaults."""
        if not isinstance(given, Mapping):
            raise NotationError(gettext("the rules must be names with values, not {given}", given=quoted(given)))
        options = cls.options()
        values: dict[str, Any] = {}
        for typed_name, typed_value in given.items():
            name = field_name(typed_name) if isinstance(typed_name, str) else ""
            if name not in options:
                raise NotationError(
                    gettext(
                        "this game has no rule {typed_name}: its rules are {choices}",
                        typed_name=quoted(typed_name),
                        choices=listed(options),
                    )
                )
            value = options[name].read(_as_text(typed_value))
            if value is None:
                raise NotationError(
                    gettext(
                        "the rule {name} must be {allowed}, not {typed_value}",
                        name=name,
                        allowed=options[name].allowed,
                        typed_value=quoted(typed_value),
                    )
                )
            if values.setdefault(name, value) != value:
                raise NotationError(gettext("the rule {name} is given twice, with different values", name=name))
        return cls(**values)

    def spelled(self) -> dict[str, int | str]:
        """Every option as a record holds it."""
        values = {name: getattr(self, name) for name in self.options()}
        return {name: _as_text(value) if isinstance(value, tuple) else value for name, value in values.items()}

    @property
    def seats(self) -> int:
        """How many play."""
        return 3

    def cards(self) -> tuple[Card, ...]:
        """The deck in use."""
        return DECK

    def score_range(self) -> range:
        """The scores from which a match can start."""
        return range(-1_000_000, 1_000_001)

    def usual_scores(self) -> range:
        """The part of `score_range` that matches usually reach. Training episodes can draw their scores from it."""
        return self.score_range()
