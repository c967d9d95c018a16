"""What the players of all levels and games share."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from knaves.engine.shuffle import derive_seed
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.support.errors import KnavesError, NotationError
from knaves.support.text import listed, quoted

LEVELS = ("random", "easy", "casual", "normal", "expert")


@cache
def players_package(game: str) -> Any:
    """The game's `Strategy`, or None if only `random` can play it."""
    return GAMES[game].load("players")


def fair_actions(view: View) -> Sequence[str]:
    """The legal actions without the slips that the rules allow, such as a revoke or a forgotten declaration."""
    strategy = players_package(view.game)
    actions: Sequence[str] = strategy.fair_actions(view) if strategy else view.legal
    return actions


def decision_seed(seed: int, view: View) -> int:
    """A 64-bit seed that depends only on the player's seed and the view, and is the same on every machine."""
    actions = "".join([event.action for event in view.deal_events])
    return derive_seed(seed, view.game, view.seat, view.deal_number, *view.scores, "".join(view.hand), actions)


def check_turn(view: object) -> None:
    if not isinstance(view, View):
        raise KnavesError(f"a player needs a view, such as match.view(match.to_move), not a {type(view).__name__}")
    if view.to_move is None:
        raise KnavesError(f"there is nothing to choose: the {'match' if view.winners else 'deal'} is over")
    if view.to_move != view.seat:
        raise KnavesError(f"seat {view.seat} has nothing to choose: it is seat {view.to_move}'s turn")


def checked_level(level: object) -> str:
    """The level as LEVELS spells it, in whatever case it was typed."""
    typed = level.strip().lower() if isinstance(level, str) else None
    if typed is None or typed not in LEVELS:
        raise NotationError(f"there is no level {quoted(level)}: the levels are {listed(LEVELS)}")
    return typed


def chance(seed: int, purpose: str, percent: int) -> bool:
    """True for that percentage of seeds. Each purpose draws independently of the others."""
    return derive_seed(seed, purpose) % 100 < percent
