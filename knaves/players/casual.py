"""The `casual` level, which lies about halfway between `easy` and `normal`."""

from functools import lru_cache

from knaves.engine.options import Rules
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.players._casual import CasualPlayer
from knaves.players._worlds import Worlds
from knaves.players.families import evidence_of, family_of, model_of, shared_network, strategy_of
from knaves.players.settings import Inference, Networks


@lru_cache(maxsize=64)
def casual_player(game: str, rules: Rules) -> CasualPlayer:
    """The compiled player, which `_casual.pxd` lets other compiled code call without the GIL."""
    family = family_of(game)
    return CasualPlayer(
        model_of(game, rules),
        shared_network(game, "policy"),
        sharpness=GAMES[game].casual_sharpness,
        widest_gap=family.casual_tolerance / family.temperature,
    )


def casual_action(view: View, seed: int) -> str:
    return network_action(casual_player(view.game, view.rules), view, seed)


def network_action(player: CasualPlayer, view: View, seed: int) -> str:
    """The network looks only at what the seat has seen, so any one world that fits the view will do."""
    opening, evidence = evidence_of(view)
    assumptions = strategy_of(view.game).assumptions(view, evidence)
    networks = Networks(shared_network(view.game, "policy"))
    return player.choose_in(Worlds(player.model, networks, opening, view, assumptions, Inference(), seed))
