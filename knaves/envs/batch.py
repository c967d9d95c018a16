"""Many games that step at once, in compiled code."""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from knaves.engine.shuffle import derive_seed
from knaves.envs._episodes import Episode, next_seed
from knaves.envs._games import Games
from knaves.matches.match import Match, checked_seed, whole_number
from knaves.players import Computer, computer
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.extras import needs_extra

with needs_extra("batch", "knaves.envs.batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch", "Step"]

MAX_GAMES = 2**20
MAX_THREADS = 256


class Step(NamedTuple):
    """New arrays, with a row for each game.

    `observation` and `mask` are those of its `seat` to move. Where it is `done`, `rewards` has what its episode paid
    each seat, and the rest is of the next episode.

    >>> step = Batch("toepen", 8, seed=1).reset()
    >>> step.observation.shape, step.mask.shape, step.rewards.shape
    ((8, 468), (8, 60), (8, 3))
    """

    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    seat: NDArray[np.int32]
    done: NDArray[np.bool_]
    rewards: NDArray[np.float32]


class Batch:
    """`count` games of one kind. The results depend on the seed and the actions alone, not on `threads`.

    `opponents` seats our levels: one level for every seat but 0, or a level or None for each seat. Their moves are
    made within a step. With `history`, an observation ends with the deal's whole history.

    >>> games = Batch("knaves", 4, seed=1)
    >>> step = games.reset()
    >>> for _ in range(51):
    ...     step = games.step(step.mask.argmax(axis=1))
    >>> step.done.tolist()
    [True, True, True, True]
    """

    def __init__(
        self,
        game: str,
        count: int,
        seed: int | None = None,
        episode: str = "deal",
        rules: Mapping[str, object] | None = None,
        threads: int = 1,
        *,
        opponents: str | Sequence[str | None] | None = None,
        history: bool = False,
    ) -> None:
        self._episode = Episode.read(game, episode, rules)
        self._encoder = self._episode.encoder(bool(history))
        self._count = whole_number(count, "the number of games", range(1, MAX_GAMES + 1))
        self._threads = whole_number(threads, "threads", range(1, MAX_THREADS + 1))
        self._seed = checked_seed(seed)
        self._levels = _levels_by_seat(opponents, self._episode.seats)
        self._ready = False
        self._allocate()

    def _allocate(self) -> None:
        first_dealer = self._episode.game.first_dealer
        self._games = Games(self._encoder, self._episode.whole_match, first_dealer, self._count, self._threads)
        # The levels choose from views, so with them each game is followed by a match.
        self._matches: dict[int, Match] = {}
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        """Each game is kept as its seed and its actions, and is replayed when the batch is loaded."""
        with self._lock:
            episodes = [self._games.episode(game) for game in range(self._count if self._ready else 0)]
            kept = {name: value for name, value in vars(self).items() if name not in ("_games", "_matches", "_lock")}
            return kept | {"episodes": episodes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        episodes = state.pop("episodes")
        vars(self).update(state)
        self._allocate()
        for game, (seed, actions) in enumerate(episodes):
            self._games.start(game, seed)
            for action in actions:
                self._games.take(game, action)
        if self._ready:
            self._advance(None)

    def __len__(self) -> int:
        return self._count

    def reset(self, seed: int | None = None) -> Step:
        """Starts a new episode in every game. A seed starts over, as a new batch with that seed does."""
        with self._lock:
            self._seed = self._seed if seed is None else checked_seed(seed)
            go_on, self._ready = self._ready and seed is None, False
            for game in range(self._count):
                own = next_seed(self._games.episode(game)[0]) if go_on else derive_seed(self._seed, "game", game) >> 11
                self._games.start(game, own)
            return self._advance(None)

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action number for each game. An illegal one raises IllegalActionError and changes no game."""
        with self._lock:
            self._check_ready()
            return self._advance(self._checked(actions))

    def record(self, game: int) -> dict[str, Any]:
        """The record of that game's episode as it stands."""
        with self._lock:
            self._check_ready()
            return self._replayed(whole_number(game, "the game", range(self._count))).record()

    def _check_ready(self) -> None:
        if not self._ready:
            raise KnavesError("the batch has no games in play: call reset() first")

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        wanted = f"a step takes {self._count} whole numbers, one action for each game"
        try:
            given = np.asarray(actions)
        except ValueError:
            raise IllegalActionError(f"{wanted}, not rows of unequal length") from None
        if given.shape != (self._count,) or given.dtype.kind not in "iu":
            raise IllegalActionError(f"{wanted}, not {given.dtype} in the shape {given.shape}")
        numbers = given.astype(np.int64)  # A copy, which no other thread can change once it is checked.
        if (game := self._games.first_illegal(numbers)) is not None:
            try:
                self._replayed(game).play(self._episode.action_name(given[game]))
            except IllegalActionError as error:
                raise IllegalActionError(f"game {game}: {error}") from None
            raise AssertionError("the batch and its match disagree")
        return numbers

    def _replayed(self, game: int) -> Match:
        seed, actions = self._games.episode(game)
        match = self._episode.new_match(seed)
        for action in actions:
            match.play(self._encoder.engine.actions[action])
        return match

    def _advance(self, actions: NDArray[np.int64] | None) -> Step:
        count, engine = self._count, self._encoder.engine
        step = Step(
            np.empty((count, self._encoder.size), np.float32),
            np.empty((count, len(engine.actions)), np.bool_),
            np.empty(count, np.int32),
            np.zeros(count, np.bool_),
            np.zeros((count, engine.seats), np.float32),
        )
        if any(self._levels):
            self._ready = False  # Ctrl+C may leave some games a move ahead.
            self._play_with_levels(actions, step)
            actions = None
        self._games.step(actions, *step)
        self._ready = True
        return step

    def _play_with_levels(self, actions: NDArray[np.int64] | None, step: Step) -> None:
        def play(game: int) -> None:
            if actions is not None:
                match = self._play_on(game, self._matches[game], int(actions[game]))
                if not match.winners:
                    return
                step.done[game], step.rewards[game] = True, self._episode.returns(match)
            # An episode that the levels finish by themselves is passed over.
            while (match := self._play_on(game, self._replayed(game), None)).winners:
                pass
            self._matches[game] = match

        if self._threads == 1:
            for game in range(self._count):
                play(game)
        else:
            with ThreadPoolExecutor(self._threads) as pool:
                list(pool.map(play, range(self._count)))

    def _play_on(self, game: int, match: Match, action: int | None) -> Match:
        """Takes the action, if any, and then the levels' until the turn is the caller's or the episode is over."""
        engine = self._encoder.engine
        while match.to_move is not None:
            if action is None:
                player = self._levels[match.to_move]
                if player is None:
                    break
                action = engine.action_numbers[player.choose(match.view(match.to_move))]
            match.play(engine.actions[action])
            self._games.take(game, action)
            action = None
        return match


def _levels_by_seat(opponents: str | Sequence[str | None] | None, seats: int) -> list[Computer | None]:
    if opponents is None or isinstance(opponents, str):
        opponents = [None, *[opponents] * (seats - 1)]
    if not isinstance(opponents, Sequence) or len(opponents) != seats or None not in opponents:
        raise KnavesError(f"opponents is a level, or a level or None for each of {seats} seats, with at least one None")
    return [None if level is None else computer(level, seat) for seat, level in enumerate(opponents)]
