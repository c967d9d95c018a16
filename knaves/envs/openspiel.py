"""Importing this registers every game with OpenSpiel, as `python_knaves`, `python_toepen` and so on."""

import inspect
import json
import pickle
from base64 import b64encode
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

from knaves.engine.cards import DECK
from knaves.engine.options import Rules
from knaves.engine.view import View
from knaves.envs._chance_nodes import CHANCE, FIRST_DEALER, TreeNode, history_of, root_node
from knaves.envs._episodes import Episode
from knaves.envs._view_text import history_text, table_text
from knaves.games import GAMES
from knaves.games.actions import parse_action
from knaves.matches.match import Match
from knaves.players.base import decision_seed
from knaves.support.errors import KnavesError
from knaves.support.extras import needs_extra

with needs_extra("openspiel", "knaves.envs.openspiel"):
    import numpy as np
    import pyspiel

__all__ = ["BotPlayer", "PlayerBot"]

_PREFIX = "python_"
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_NO_FIELDS = b64encode(pickle.dumps({})).decode()


def _parameters(rules: Rules, episode: str) -> dict[str, object]:
    # A comma would end the value in the game's name, from which OpenSpiel loads a saved state's game.
    spelled = {**rules.spelled(), "episode": episode}
    return {name: value.replace(",", " ") if isinstance(value, str) else value for name, value in spelled.items()}


def _game_type(episode: Episode) -> pyspiel.GameType:
    game, kinds = episode.game, pyspiel.GameType
    defaults = {name: getattr(game.rules(), name) for name in game.rules.options()}
    seats = game.rules.options()["players"].choices if "players" in defaults else [episode.seats]
    utilities = {None: kinds.Utility.GENERAL_SUM, 0: kinds.Utility.ZERO_SUM}
    return pyspiel.GameType(
        short_name=_PREFIX + game.name,
        long_name=game.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=utilities.get(episode.return_sum(), kinds.Utility.CONSTANT_SUM),
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=seats[-1],
        min_num_players=seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults | _parameters(game.rules(), "deal"),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    """Each game has a subclass, because OpenSpiel registers classes."""

    game_name: str

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        rules = dict(params or {})
        kind = rules.pop("episode", "deal")
        self.episode = episode = Episode.read(self.game_name, kind, rules)
        self._start = root_node(episode)
        lowest, highest = episode.return_bounds()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(episode.engine.actions),
            max_chance_outcomes=FIRST_DEALER + episode.seats,
            num_players=episode.seats,
            min_utility=lowest,
            max_utility=highest,
            utility_sum=episode.return_sum(),
            max_game_length=episode.encoder().longest_deal * episode.rules.max_deals,
        )
        super().__init__(_game_type(episode), info, _parameters(episode.rules, kind))

    def __reduce__(self) -> tuple[Callable[[str], "_Game"], tuple[str]]:
        return _load_game, (str(self),)

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        shuffles = 1 + self.episode.encoder().longest_deal * self.episode.game.reshuffles
        return 1 + len(DECK) * shuffles * self.episode.rules.max_deals

    def make_py_observer(self, iig_obs_type: Any = None, params: Mapping[str, Any] | None = None) -> "_Observer | None":
        """Only one player's view with the public information is offered. For any other, OpenSpiel expects None."""
        kind = iig_obs_type if isinstance(iig_obs_type, pyspiel.IIGObservationType) else None
        if params or (kind and (not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER)):
            return None
        return _Observer(self.episode, perfect_recall=bool(kind and kind.perfect_recall))


def _load_game(name: str) -> _Game:
    """Unpickling imports this module to find this function, which registers the games in a new process too."""
    game: _Game = pyspiel.load_game(name)
    return game


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, node: TreeNode) -> None:
        super().__init__(game)
        self.node = node

    def view(self, seat: int) -> View | None:
        """The seat's view. There is none before the first deal."""
        return self.node.match.view(seat) if self.node.match else None

    def record(self) -> dict[str, Any] | None:
        return self.node.match.record() if self.node.match else None

    def current_player(self) -> int:
        if self.node.outcomes or self.node.match is None:
            return CHANCE
        seat = self.node.match.to_move
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self.node.outcomes
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        assert self.node.match is not None
        return sorted(map(self.node.match.deal.engine.action_numbers.__getitem__, self.node.match.legal_actions()))

    def _apply_action(self, action: int) -> None:
        node = self.node
        if node.outcomes:
            self.node = node.after_chance(action)
        else:
            self.node = node.after_action(node.episode.action_name(action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player != CHANCE:
            return self.node.episode.action_name(action)
        return f"card {DECK[action]}" if action < FIRST_DEALER else f"dealer {action - FIRST_DEALER}"

    def returns(self) -> list[float]:
        return self.node.episode.returns(self.node.match)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        view = self.view(player)
        if view is None or self.node.outcomes:
            raise KnavesError("a state cannot be resampled while cards are being shuffled")
        return _state_of(self.get_game(), view.sample(int(sampler() * 2**53)))

    def __str__(self) -> str:
        node = self.node
        shuffling = f"\n{node.action} {node.dealer} {' '.join(node.drawn)}" if node.outcomes else ""
        return json.dumps(self.record()) + shuffling


def _state_of(game: _Game, match: Match) -> _State:
    """The state in which the match stands, with the history that leads there.

    It is built by deserialising, which is the only way to give a state a history without replaying every card.
    """
    steps = [f"{player}:{action}" for player, action in history_of(match)]
    state: _State = game.deserialize_state(
        f"history={','.join(steps)}\nmove_number={len(steps)}\n__dict__={_NO_FIELDS}"
    )
    match.seed = 0  # Every state's match has this seed. It is never used, as chance nodes make all later shuffles.
    state.node = TreeNode(game.episode, match)
    return state


class _Observer:
    def __init__(self, episode: Episode, *, perfect_recall: bool) -> None:
        self._encoder = encoder = episode.encoder(history=perfect_recall)
        self._text = history_text if perfect_recall else table_text
        self.tensor = np.zeros(encoder.size, np.float32)
        parts = np.split(self.tensor, list(accumulate(piece.size for piece in encoder.pieces.values())))
        self.dict = {
            name: part.reshape(piece.shape) for (name, piece), part in zip(encoder.pieces.items(), parts, strict=False)
        }

    def set_from(self, state: _State, player: int) -> None:
        if match := state.node.match:
            self._encoder.observe(match.deal, player, self.tensor)
        else:
            self.tensor.fill(0)

    def string_from(self, state: _State, player: int) -> str:
        view = state.view(player)
        return self._text(view) if view else f"seat {player}"


class PlayerBot(pyspiel.Bot):  # type: ignore[misc]
    """One of our players, or any object with `choose(view)`, as an OpenSpiel bot for any seat.

    >>> import knaves
    >>> state = pyspiel.load_game("python_toepen").new_initial_state()
    >>> while state.is_chance_node():
    ...     state.apply_action(state.legal_actions()[0])
    >>> PlayerBot(knaves.computer("easy")).step(state) in state.legal_actions()
    True
    """

    def __init__(self, player: Any) -> None:
        super().__init__()
        self._player = player

    def step(self, state: _State) -> int:
        action = parse_action(self._player.choose(state.view(state.current_player())))
        return state.node.episode.engine.action_numbers[action]

    def restart_at(self, state: _State) -> None:
        """There is nothing to do, as a player chooses from the view alone."""


class BotPlayer:
    """An OpenSpiel bot as a player. `make_bot` makes each seat's from the game, and the seat if it needs one.

    The bot steps on a sample of the view, so it learns nothing hidden even if it looks.

    >>> import knaves
    >>> player = BotPlayer(lambda game, seat: pyspiel.make_uniform_random_bot(seat, 1))
    >>> player.choose(knaves.new_match("toepen", seed=1).view(0)) in ("keep", "exchange")
    True
    """

    def __init__(self, make_bot: Callable[..., Any], seed: int = 0) -> None:
        self._make_bot = make_bot
        self._seed = seed
        self._bots: dict[tuple[str, Rules, int], tuple[_Game, Any]] = {}

    def choose(self, view: View) -> str:
        key = view.game, view.rules, view.seat
        if key not in self._bots:
            episode = "deal" if view.rules.max_deals == 1 else "match"
            game = pyspiel.load_game(_PREFIX + view.game, _parameters(view.rules, episode))
            self._bots[key] = game, self._new_bot(game, view.seat)
        game, bot = self._bots[key]
        return game.episode.action_name(bot.step(_state_of(game, view.sample(decision_seed(self._seed, view)))))

    def _new_bot(self, game: _Game, seat: int) -> Any:
        try:
            inspect.signature(self._make_bot).bind(game)
        except TypeError:
            return self._make_bot(game, seat)
        return self._make_bot(game)


for _name in (game.name for game in GAMES.values() if game.parts.encoder):
    _type = _game_type(Episode.read(_name, "deal", None))
    pyspiel.register_game(_type, type(f"_{_name.title()}Game", (_Game,), {"game_name": _name}))
