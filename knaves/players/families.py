"""Finds a game's computer players. Games that share a model and its networks form a family, which is one package."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any, Protocol

from knaves.engine.evidence import Shuffle
from knaves.engine.options import Rules
from knaves.engine.standing import Standing
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.players._model import Model
from knaves.players._network import Network
from knaves.players.base import players_package
from knaves.players.explainer import Explainer
from knaves.players.settings import Assumptions, Family, Networks
from knaves.support.errors import KnavesError


class Strategy(Protocol):
    """What a family's package provides beside its compiled model. Each view is that of the seat to move."""

    FAMILY: Family
    explainer: type[Explainer]

    def fair_actions(self, view: Any) -> Sequence[str]:
        """The legal actions without the slips that the rules allow, such as a revoke or a forgotten declaration."""

    def easy_action(self, view: Any, seed: int) -> str:
        """The choice of `easy` among two or more legal actions. The seed is for this decision alone."""

    def assumptions(self, view: Any, evidence: Sequence[Shuffle]) -> Assumptions:
        """Adds what is likely to the evidence of what the rules prove."""


def strategy_of(game: str) -> Strategy:
    strategy: Strategy | None = players_package(game)
    if strategy is None:
        raise KnavesError(f"{GAMES[game].title} has no computer player but random")
    return strategy


def family_of(game: str) -> Family:
    return strategy_of(game).FAMILY


@lru_cache(maxsize=64)
def model_of(game: str, rules: Rules) -> Model:
    model: Model = resolve_name(family_of(game).model)(GAMES[game].engine(rules))
    return model


def evidence_of(view: View) -> tuple[Standing, Sequence[Shuffle]]:
    """How the match stood when the view's deal began, and what the seat's events prove about its cards."""
    game = GAMES[view.game]
    opening = game.deal_type.opening(view)
    return opening, game.deal_type.evidence(game.engine(view.rules), opening, view.deal_events, view.phase)


_loaded: dict[tuple[Family, str], Network] = {}


def shared_network(game: str, role: str) -> Network:
    """Reads a network's weights when they are first needed, and keeps them for all the games of the family."""
    key = family_of(game), role
    if key not in _loaded:
        _loaded[key] = network_of(game, role)
    return _loaded[key]


@cache
def networks_of(game: str) -> Networks:
    return Networks(**{role: shared_network(game, role) for role in family_of(game).roles})


def blank_network(game: str, role: str) -> Network:
    return Network(*model_of(game, GAMES[game].rules()).row_counts(role))


def network_of(game: str, role: str) -> Network:
    """A fresh copy, which the caller may train."""
    network = blank_network(game, role)
    network.read(files(GAMES[game].parts.players).joinpath(f"{role}.bin").read_bytes())
    return network
