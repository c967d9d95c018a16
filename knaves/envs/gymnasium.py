"""Importing this registers every game with Gymnasium, as `knaves/Knaves-v0`, `knaves/Toepen-v0` and so on."""

from collections.abc import Mapping, Sequence
from typing import Any

from knaves.arena.opponents import Opponent, Source
from knaves.envs._episodes import Episode, StartingScores, illegal_loses
from knaves.envs._observations import observation_bounds, observation_of
from knaves.envs._opponents import OpposedMatch, closed_on_error, read_source
from knaves.envs._view_text import RENDER_MODES, check_render_mode, rendered
from knaves.games import GAMES
from knaves.matches.match import Match, checked_seed, whole_number
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.extras import needs_extra

with needs_extra("gymnasium", "knaves.envs.gymnasium"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["GameEnv"]

Observation = NDArray[np.float32]


class GameEnv(gymnasium.Env[Observation, np.int64]):
    """One seat of a game, against `opponents`: one for all the other seats, or one for each, from your left.

    Your `seat` is drawn for each episode unless you give it. An `illegal` action may `lose` the episode, or `raise`.

    >>> table = gymnasium.make("knaves/Toepen-v0", opponents="easy", seat=0)
    >>> observation, info = table.reset(seed=7)
    >>> table.action_masks().nonzero()[0].tolist()
    [53, 54]
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str = "knaves",
        *,
        opponents: Any = "easy",
        seat: int | None = None,
        episode: str = "deal",
        rules: Mapping[str, object] | None = None,
        scores: StartingScores = None,
        history: bool = False,
        illegal: str = "lose",
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self._illegal_loses = illegal_loses(illegal)
        self._episode = Episode.read(game, episode, rules, scores)
        self._encoder, seats = self._episode.encoder(bool(history)), self._episode.seats
        sources, self._fixed_seat = _read_seating(opponents, seat, seats)
        self._opponents = [Opponent(source, place) for place, source in enumerate(sources, 1)]
        self._game: OpposedMatch | None = None
        self._is_running = False
        self.seat = 0
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(*observation_bounds(self._encoder))
        self.action_space = gymnasium.spaces.Discrete(len(self._encoder.engine.actions))

    @property
    def match(self) -> Match:
        """The episode's match, with every seat's cards."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("there is no episode yet: call reset() first")
        return self._game.match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed deals as it does in `new_match`. An episode that ends before your first turn is passed over."""
        super().reset(seed=seed)
        with closed_on_error(self._opponents):
            was_running, self._is_running = self._is_running, False
            if self._game and was_running:
                self._game.release()
            while not self._is_running:
                self._start_episode(checked_seed(self.np_random.integers(2**53) if seed is None else seed))
                self._is_running, seed = self.match.to_move is not None, None
        return self._observe(), self._info()

    def _start_episode(self, seed: int) -> None:
        seats = self._episode.seats
        self.seat = int(self.np_random.integers(seats)) if self._fixed_seat is None else self._fixed_seat
        by_seat = [[None, *self._opponents][(seat - self.seat) % seats] for seat in range(seats)]
        self._game = OpposedMatch(self._episode.new_match(seed), by_seat)
        self._game.play_opponents()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not (self._game and self._is_running):
            raise gymnasium.error.ResetNeeded("there is no episode in play: call reset() first")
        reward, notes = 0.0, {}
        try:
            self.match.play(self._episode.action_name(action))
        except IllegalActionError as error:
            if not self._illegal_loses:
                raise
            reward, notes = self._episode.forfeit, {"illegal_action": str(error)}
        self._is_running = False
        with closed_on_error(self._opponents):
            if notes:
                self._game.release()
            else:
                self._game.play_opponents()
                reward = self._episode.returns(self.match)[self.seat]
        self._is_running = not notes and self.match.to_move is not None
        return self._observe(), reward, not self._is_running, False, self._info() | notes

    def action_masks(self) -> NDArray[np.bool_]:
        """Which action numbers are legal now, under the name that Stable-Baselines3's MaskablePPO looks for."""
        numbers = self._encoder.engine.action_numbers
        mask = np.zeros(len(numbers), np.bool_)
        if self._is_running:
            mask[[numbers[action] for action in self.match.legal_actions()]] = True
        return mask

    def render(self) -> Any:
        """The table as your seat sees it."""
        return rendered(self.match.view(self.seat), self.render_mode)

    def close(self) -> None:
        """Ends the processes of your own bots. A later `reset` starts them again."""
        self._is_running = False
        for opponent in self._opponents:
            opponent.close()

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return observation_of(self._encoder, self.match, self.seat)

    def _info(self) -> dict[str, Any]:
        return {"seat": self.seat, "action_mask": self.action_masks().astype(np.int8)}


def _read_seating(opponents: Any, seat: int | None, seats: int) -> tuple[list[Source], int | None]:
    """The opponents from the learner's left, and its seat if that is fixed."""
    seat = None if seat is None else whole_number(seat, "the seat", range(seats))
    given = list(opponents) if isinstance(opponents, Sequence) and not isinstance(opponents, str) else None
    if given and len(given) == seats and given.count(None) == 1 and seat in (None, given.index(None)):
        seat = given.index(None)
        given = given[seat + 1 :] + given[:seat]
    if given is not None and (len(given) != seats - 1 or None in given):
        raise KnavesError(
            f"opponents is one player, or {seats - 1} from your left, or one for each seat with None in yours"
        )
    return [read_source(each) for each in given or [opponents] * (seats - 1)], seat


for _game in GAMES.values():
    if _game.parts.encoder:
        # The environment checks the order of calls itself. Gymnasium's wrappers for that would hide `action_masks`.
        gymnasium.register(
            f"knaves/{_game.name.title()}-v0",
            entry_point=f"{__name__}:GameEnv",
            order_enforce=False,
            disable_env_checker=True,
            kwargs={"game": _game.name},
        )
