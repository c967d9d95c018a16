"""The computer players of A Knight and Rush Knight."""

from knaves.games.knight import KnightView
from knaves.players.base import Hint
from knaves.players.knight import easy


def choose(view: KnightView, level: str, seed: int) -> str:
    return easy.choose(view)


def hint(view: KnightView, seed: int) -> Hint:
    if view.legal == ("draw",):
        return Hint("draw", "None of your cards can be played, so you must draw.")
    return Hint(choose(view, "normal", seed), "Play kings and queens first, shed points, and save your aces.")
