"""The computer players of Toepen."""

from knaves.games.toepen import ToepenView
from knaves.players.base import Hint
from knaves.players.toepen import easy


def choose(view: ToepenView, level: str, seed: int) -> str:
    return easy.choose(view, seed)


def hint(view: ToepenView, seed: int) -> Hint:
    return Hint(choose(view, "normal", seed), "Keep your best card for the last trick, and risk lives only on it.")
