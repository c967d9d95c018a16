"""The sentences of a reason, kept as templates with blanks until somebody reads them.

Advice is worked out once, but each reader has their own language and their own names for the seats. The figures in a
sentence also say what was counted, so that a benchmark can check them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from knaves.engine.card_words import rank_text, suit_name
from knaves.engine.cards import Card
from knaves.support.language import gettext, ngettext
from knaves.support.text import decimal, listed

# With fewer worlds than this a frequency is given as a plain count, and no average is given.
ENOUGH_WORLDS = 100

# Something that is counted in each playout: the name of a method of the game's `Outcomes`, and its arguments.
Measure = tuple[Any, ...]


class Naming(NamedTuple):
    """How one reader writes seats and cards."""

    seat: Callable[[int], str]
    card: Callable[[Card], str]


class Blank(Protocol):
    def text(self, naming: Naming) -> str: ...


@dataclass(frozen=True)
class Phrase:
    """A template that is marked for translation, with a value for each blank. A tuple is written as a list."""

    template: str
    blanks: tuple[tuple[str, object], ...]

    def text(self, naming: Naming) -> str:
        return gettext(self.template, **{name: _written(value, naming) for name, value in self.blanks})

    def sentence(self, naming: Naming) -> str:
        """A blank may come first, so the first letter is made a capital."""
        text = self.text(naming)
        return text[:1].upper() + text[1:]


def phrase(template: str, /, **blanks: Blank | Card | int | str | tuple[Blank | Card, ...]) -> Phrase:
    return Phrase(template, tuple(blanks.items()))


def _written(value: Any, naming: Naming) -> str:
    if isinstance(value, Card):
        return naming.card(value)
    if isinstance(value, tuple):
        return listed(_written(item, naming) for item in value)
    return str(value) if isinstance(value, int | str) else str(value.text(naming))


@dataclass(frozen=True)
class SeatName:
    seat: int

    def text(self, naming: Naming) -> str:
        return naming.seat(self.seat)


@dataclass(frozen=True)
class SuitName:
    suit: int

    def text(self, naming: Naming) -> str:
        return suit_name(self.suit)


@dataclass(frozen=True)
class RankName:
    rank: str

    def text(self, naming: Naming) -> str:
        return rank_text(self.rank)


@dataclass(frozen=True)
class PointCount:
    count: int

    def text(self, naming: Naming) -> str:
        return ngettext("{count} point", "{count} points", self.count)


@dataclass(frozen=True)
class LifeCount:
    count: int

    def text(self, naming: Naming) -> str:
        return ngettext("{count} life", "{count} lives", self.count)


@dataclass(frozen=True)
class Percentage:
    share: float

    def text(self, naming: Naming) -> str:
        return decimal(self.share, ".1%")


@dataclass(frozen=True, kw_only=True)
class Frequency:
    """How often something happened in an action's playouts. `steps` is 10 or 100: the precision that is shown."""

    action: str
    measure: Measure
    count: int
    worlds: int
    steps: int = 10

    @property
    def share(self) -> float:
        return self.count / self.worlds

    @property
    def shown(self) -> float:
        """The share as the text gives it."""
        return self.share if self.worlds < ENOUGH_WORLDS else round(self.share * self.steps) / self.steps

    def text(self, naming: Naming) -> str:
        if self.worlds < ENOUGH_WORLDS:
            return gettext("in {count} of {worlds} trial deals", count=self.count, worlds=self.worlds)
        # A sample never proves that something is certain or impossible.
        if self.shown == 1:
            return gettext("almost every time")
        if self.shown == 0:
            return gettext("less than 1 time in {count}", count=min(2 * self.steps, 100))
        count = round(self.shown * self.steps)
        if self.steps == 10:
            return ngettext("{count} time in 10", "{count} times in 10", count)
        return ngettext("about {count} time in 100", "about {count} times in 100", count)


@dataclass(frozen=True, kw_only=True)
class Average:
    """The mean of a measure after an action. With a `baseline` action, it is the size of the difference from that."""

    action: str
    measure: Measure
    value: float
    worlds: int
    baseline: str | None = None

    @property
    def decimals(self) -> int:
        return 0 if self.value >= 2.95 and self.baseline else 1 if self.value >= 0.095 else 2

    @property
    def shown(self) -> float:
        return round(self.value, self.decimals)

    def text(self, naming: Naming) -> str:
        return decimal(self.value, f".{self.decimals}f")
