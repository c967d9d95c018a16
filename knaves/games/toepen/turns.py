"""Toepen's turns at a table."""

from collections.abc import Sequence
from typing import ClassVar

from knaves.games.toepen.view import ToepenView
from knaves.games.turns import TurnRules


class ToepenTurns(TurnRules):
    minor_actions = frozenset({"pass", "signal"})
    window_phase = "knock"
    interruptions = frozenset({"knock"})
    asked_together: ClassVar[dict[str, Sequence[str]]] = {"challenge": ("pass", "challenge")}
    lingering_events = frozenset({"trick", "verdict", "out"})
    ringing_events = frozenset({"knock", "verdict", "deal_over"})

    def next_to_play(self, view: ToepenView) -> int | None:
        return view.next_player

    def is_out(self, view: ToepenView, seat: int) -> bool:
        return view.out[seat]
