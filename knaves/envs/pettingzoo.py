"""Every game as a PettingZoo AEC environment."""

from collections.abc import Mapping
from typing import Any

from knaves.engine._observation import Encoder
from knaves.envs._episodes import Episode, StartingScores, illegal_loses, next_seed
from knaves.envs._observations import observation_bounds, observation_of
from knaves.envs._view_text import RENDER_MODES, check_render_mode, rendered
from knaves.matches.match import Match, checked_seed
from knaves.support.errors import IllegalActionError
from knaves.support.extras import needs_extra

with needs_extra("pettingzoo", "knaves.envs.pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(
    game: str = "knaves",
    *,
    episode: str = "deal",
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
    history: bool = False,
    illegal: str = "raise",
    scores: StartingScores = None,
) -> AECEnv:
    """An environment whose episode is one `deal` or a whole `match`. `unwrapped.match` is the match in play.

    With `history`, an observation ends with the deal's whole history. An `illegal` action may `raise` an error, or
    `lose` the episode. With `scores="drawn"`, each episode starts from scores drawn at random.

    >>> table = env("toepen", rules={"players": 4}, illegal="lose")
    >>> table.reset(seed=1)
    >>> table.step(0)
    >>> table.rewards
    {'player_0': -20.0, 'player_1': 0.0, 'player_2': 0.0, 'player_3': 0.0}
    """
    check_render_mode(render_mode)
    chosen = Episode.read(game, episode, rules, scores)
    return OrderEnforcingWrapper(_Env(chosen, render_mode, history=bool(history), illegal_loses=illegal_loses(illegal)))


def _observation_space(encoder: Encoder) -> spaces.Dict:
    mask = spaces.Box(0, 1, (len(encoder.engine.actions),), np.int8)
    return spaces.Dict({"observation": spaces.Box(*observation_bounds(encoder)), "action_mask": mask})


class _Env(AECEnv):  # type: ignore[misc]
    match: Match

    def __init__(self, episode: Episode, render_mode: str | None, *, history: bool, illegal_loses: bool) -> None:
        super().__init__()
        game, encoder = episode.name, episode.encoder(history)
        self.metadata = {"name": f"{game}_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(episode.seats)]
        self.observation_spaces = {agent: _observation_space(encoder) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(encoder.engine.actions)) for agent in self.possible_agents}
        self._episode, self._history, self._illegal_loses = episode, history, illegal_loses
        self._next_seed: int | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as it does in `new_match`, and fixes the later episodes that are given none."""
        seed = checked_seed(self._next_seed if seed is None else seed)
        self._next_seed = next_seed(seed)
        self.match = self._episode.new_match(seed)
        self._over = False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, Any]:
        encoder, seat = self._episode.encoder(self._history), self.possible_agents.index(agent)
        numbers = encoder.engine.action_numbers
        mask = np.zeros(len(numbers), np.int8)
        if seat == self.match.to_move and not self._over:
            mask[[numbers[action] for action in self.match.legal_actions()]] = 1
        return {"observation": observation_of(encoder, self.match, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._over:
            self._was_dead_step(action)
            return
        try:
            self.match.play(self._episode.action_name(action))
        except IllegalActionError as error:
            if not self._illegal_loses:
                raise
            worst, offender = self._episode.forfeit, self.agent_selection
            self.infos[offender] = {"illegal_action": str(error)}
            self._end([worst if agent == offender else 0.0 for agent in self.agents])
        else:
            self._pass_turn()

    def _end(self, returns: list[float]) -> None:
        self._over = True
        self.rewards = dict(zip(self.agents, returns, strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _pass_turn(self) -> None:
        if self.match.to_move is None:
            self._end(self._episode.returns(self.match))
        else:
            self.agent_selection = self.agents[self.match.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        return rendered(self.match.view(self.possible_agents.index(self.agent_selection)), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
