"""How a game's turns feel at a table: who may act, what is forced, and what passes in silence."""

from collections.abc import Sequence
from typing import Any, ClassVar


class TurnRules:
    """These defaults suit a game in which each seat simply acts in turn. The methods take the game's own `View`."""

    # The action with which a seat lets a chance go by.
    pass_action: ClassVar[str] = "pass"
    # Actions that a real table would not hear. They take no time unless something follows from them.
    silent_actions: ClassVar[frozenset[str]] = frozenset({"pass", "stand"})
    # Actions of others that leave a person's queued actions standing. After any other, the person decides afresh.
    minor_actions: ClassVar[frozenset[str]] = frozenset({"pass"})
    # A phase in which the rules ask each seat in turn, but at a real table anyone just speaks up, and what they say.
    window_phase: ClassVar[str | None] = None
    interruptions: ClassVar[frozenset[str]] = frozenset()
    # The phase that a window is shown as, since it is part of the wait for the next card.
    play_phase: ClassVar[str] = "play"
    # Phases in which several people are asked at once, and their answers. The rules' order decides whose counts.
    asked_together: ClassVar[dict[str, Sequence[str]]] = {}
    # The kinds of event that stay on the table for longer than a move, and those that ring the bell.
    lingering_events: ClassVar[frozenset[str]] = frozenset({"trick"})
    ringing_events: ClassVar[frozenset[str]] = frozenset({"deal_over"})

    def next_to_play(self, view: Any) -> int | None:
        """During a window, the seat whose card comes next, if a card does."""
        return None

    def forced_action(self, view: Any) -> str | None:
        """An action that the seat to move need not be asked about, as everyone can see that it has no real choice."""
        return None

    def privately_forced_action(self, view: Any) -> str | None:
        """The same, judged by the seat's own cards. Skipping the question would tell other people about those."""
        return None

    def default_action(self, view: Any) -> str | None:
        """What is done after a moment for a person who does not answer, if anything is."""
        return None

    def is_out(self, view: Any, seat: int) -> bool:
        """Whether the match goes on without that seat."""
        return False
