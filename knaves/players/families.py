"""Finds a game's computer players. Games that share a model and its networks form a family, which is one package."""

from functools import cache, lru_cache
from importlib.resources import files
from pkgutil import resolve_name

from knaves.engine.options import Rules
from knaves.games import GAMES
from knaves.players._model import Model
from knaves.players._network import Network
from knaves.players.base import Family, Networks, Strategy
from knaves.support.errors import KnavesError


@cache
def strategy_of(game: str) -> Strategy:
    strategy: Strategy | None = GAMES[game].load("players")
    if strategy is None:
        raise KnavesError(f"{GAMES[game].title} has no computer player but random")
    return strategy


def family_of(game: str) -> Family:
    return strategy_of(game).FAMILY


@lru_cache(maxsize=64)
def model_of(game: str, rules: Rules) -> Model:
    model: Model = resolve_name(family_of(game).model)(GAMES[game].engine(rules))
    return model


_loaded: dict[Family, Networks] = {}


def networks_of(game: str) -> Networks:
    """Reads the weights when a game of the family is first played, and keeps them for all its games."""
    family = family_of(game)
    if family not in _loaded:
        _loaded[family] = Networks(**{role: network_of(game, role) for role in family.roles})
    return _loaded[family]


def network_of(game: str, role: str) -> Network:
    network = Network(*model_of(game, GAMES[game].rules()).row_counts(role))
    network.read(files(GAMES[game].parts.players).joinpath(f"{role}.bin").read_bytes())
    return network
