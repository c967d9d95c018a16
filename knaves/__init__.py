"""Play, learn and analyse the card games Knaves, Toepen and A Knight.

The names in `__all__` and the modules in `knaves.envs` are the public interface. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from knaves.errors import IllegalActionError, KnavesError, NotationError

if TYPE_CHECKING:
    from knaves.games.view import View
    from knaves.match import Match, new_match
    from knaves.players import computer
    from knaves.records import load_match
    from knaves.solver import Solution, solve

__version__ = "0.1.0"
__all__ = [
    "IllegalActionError",
    "KnavesError",
    "Match",
    "NotationError",
    "Solution",
    "View",
    "computer",
    "load_match",
    "new_match",
    "solve",
]

# Loaded on first use, so that `--help` is quick and the proof checker runs without the compiled core.
_HOMES = {
    "Match": "match",
    "Solution": "solver",
    "View": "games.view",
    "computer": "players",
    "load_match": "records",
    "new_match": "match",
    "solve": "solver",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'knaves' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"knaves.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
