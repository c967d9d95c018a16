"""What a table asks to have done for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from knaves.engine.view import View
from knaves.players import computer


@dataclass(frozen=True, eq=False)
class Think:
    """A computer player's decision. Call it anywhere, and give the action back in `Decided`.

    It replaces any earlier `Think`.
    """

    level: str
    seed: int
    view: View

    def __call__(self) -> str:
        return computer(self.level, self.seed).choose(self.view)


@dataclass(frozen=True)
class WakeAt:
    """When to send `WakeUp`. It replaces any earlier time, and None means never."""

    time: float | None


@dataclass(frozen=True)
class Store:
    """`state` replaces what was stored before. `deals` are only the finished deals that are new or have changed."""

    state: dict[str, Any]
    deals: Mapping[int, dict[str, Any]]


@dataclass(frozen=True)
class Finished:
    """The match is over, and its record can be kept."""


@dataclass(frozen=True)
class Changed:
    """Screens should look at the table again. It always comes after `Store`."""


Effect = Think | WakeAt | Store | Finished | Changed
