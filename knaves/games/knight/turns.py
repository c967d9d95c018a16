"""A Knight's turns at a table."""

from knaves.games.knight.view import KnightView
from knaves.games.turns import TurnRules


class KnightTurns(TurnRules):
    lingering_events = frozenset({"pick_up"})

    def default_action(self, view: KnightView) -> str | None:
        return "draw" if "draw" in view.legal else None
