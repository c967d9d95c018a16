"""What a game must provide so that advice can say why one action is better than another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from knaves.engine.cards import Card
from knaves.players.outcomes import Comparison, Outcomes
from knaves.players.phrases import Measure, Phrase


@dataclass(frozen=True, kw_only=True)
class Cause:
    """One difference between what follows a better action and what follows a worse one."""

    kind: str  # A key of the explainer's `mistake_kinds`.
    weight: float  # How much of the gap between the actions it accounts for, on any one scale.
    measure: Measure  # What differs.
    direction: int  # 1 if the better action has more of the measure, -1 if it has less, and 0 if only one has it.
    against: Sequence[Phrase]  # The sentences for somebody who asks about the worse action.
    in_favour: Sequence[Phrase]  # The sentences for somebody who asks about the better one.
    brief: Phrase | None = None  # One sentence, for when this is the second cause. Without one, it is left out.


class Explainer(ABC):
    """Puts the counts from one decision's playouts into words. `seat_chances` are each seat's of winning the match."""

    outcomes_type: ClassVar[type[Outcomes]]
    # The title of each kind of mistake, marked for translation. People's statistics store the keys.
    mistake_kinds: ClassVar[Mapping[str, str]]

    def __init__(self, view: Any, seat_chances: Sequence[float]) -> None:
        self.view, self.seat_chances = view, seat_chances

    @abstractmethod
    def chances(self, outcomes: Any) -> dict[str, float]:
        """How often things happen to the seat after an action, for the `chances` of advice."""

    @staticmethod
    @abstractmethod
    def name(action: str) -> Phrase | Card:
        """The action as a noun, such as `Q♥` or `a knock`."""

    @abstractmethod
    def by_rule(self, action: str) -> Phrase | None:
        """The reason for an action that needs no counts: one that is forced, or that is never advised."""

    @abstractmethod
    def describe(self, outcomes: Any) -> Phrase:
        """What the action does, without comparing it with another."""

    @abstractmethod
    def causes(self, comparison: Comparison) -> Iterable[Cause]:
        """The differences that favour the better action."""

    def is_bluff(self, action: str) -> bool:
        """Whether the action pays only if the rivals are fooled. Advice puts it first only if the playouts prove it."""
        return False

    def plain_gain(self, comparison: Comparison) -> Cause | None:
        """The difference in the deal's result, for when no cause stands out."""
        return None
