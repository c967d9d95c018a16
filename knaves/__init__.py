"""Play, learn and analyse the card games Knaves, Toepen and A Knight.

The names in `__all__` and the modules in `knaves.envs` are the public interface. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from knaves.support.errors import IllegalActionError, KnavesError, NotationError

if TYPE_CHECKING:
    from knaves.analysis.dealing import deal
    from knaves.analysis.position_files import solve_many
    from knaves.analysis.report import review
    from knaves.arena.simulation import simulate
    from knaves.engine.view import View
    from knaves.matches.match import Match, new_match
    from knaves.matches.records import load_match
    from knaves.players import computer
    from knaves.players.advice import advise
    from knaves.solver.solving import Solution, solve

__version__ = "0.3.0"
__all__ = [
    "IllegalActionError",
    "KnavesError",
    "Match",
    "NotationError",
    "Solution",
    "View",
    "advise",
    "computer",
    "deal",
    "load_match",
    "new_match",
    "review",
    "simulate",
    "solve",
    "solve_many",
]

# Loaded on first use, so that `--help` is quick and the proof checker runs without the compiled core.
_HOMES = {
    "Match": "matches.match",
    "Solution": "solver.solving",
    "View": "engine.view",
    "advise": "players.advice",
    "computer": "players",
    "deal": "analysis.dealing",
    "load_match": "matches.records",
    "new_match": "matches.match",
    "review": "analysis.report",
    "simulate": "arena.simulation",
    "solve": "solver.solving",
    "solve_many": "analysis.position_files",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'knaves' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"knaves.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
