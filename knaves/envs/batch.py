"""Many games that step at once, in compiled code."""

import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from knaves.arena.bots import EXEC_PREFIX
from knaves.arena.entrants import BotEntrant, LocalEntrant
from knaves.arena.opponents import Opponent, Source
from knaves.engine.shuffle import derive_seed
from knaves.envs._episodes import Episode, StartingScores, next_seed
from knaves.envs._games import Games
from knaves.envs._opponents import OpposedMatch, closed_on_error, read_source
from knaves.matches.match import Match, checked_seed, whole_number
from knaves.players.casual import casual_player
from knaves.players.search import SEARCHING_LEVELS
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.extras import needs_extra
from knaves.support.files import errors_in

with needs_extra("batch", "knaves.envs.batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch", "Step"]

MAX_GAMES = 2**20
MAX_THREADS = 256
MAX_PROGRAMS = 256
_NOT_COPIED = ("_games", "_lock", "_matches", "_opponents")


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

    `opponents` is one player for every seat but 0, or a player or None for each seat. A player is whatever the arena
    takes, or an object with `choose(view)`, and its moves are made within a step. With `history`, an observation ends
    with the deal's whole history. With `scores="drawn"`, each episode starts from scores drawn at random.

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
        opponents: Any = None,
        history: bool = False,
        scores: StartingScores = None,
    ) -> None:
        self._episode = Episode.read(game, episode, rules, scores)
        self._encoder = self._episode.encoder(bool(history))
        self._count = whole_number(count, "the number of games", range(1, MAX_GAMES + 1))
        self._threads = whole_number(threads, "threads", range(1, MAX_THREADS + 1))
        self._seed = checked_seed(seed)
        self._sources = _sources_by_seat(opponents, self._episode.seats)
        programs = sum(isinstance(each, BotEntrant) and each.name.startswith(EXEC_PREFIX) for each in self._sources)
        if programs * self._count > MAX_PROGRAMS:
            raise KnavesError(
                f"each exec: opponent runs once for each game, and {programs * self._count} programs are too many: "
                f"the limit is {MAX_PROGRAMS}"
            )
        self._ready = False
        self._allocate()

    def _allocate(self) -> None:
        """Makes all that a copy does not share with its original."""
        episode, sources = self._episode, self._sources
        levels = {each.level if isinstance(each, LocalEntrant) else None for each in sources if each}
        # `casual` needs nothing but the compiled state. Any other opponent needs views, and so a `Match` for each game.
        is_compiled = levels == {"casual"}
        self._opponents = [
            Opponent(each, seat) if each and not is_compiled else None for seat, each in enumerate(sources)
        ]
        self._matches: dict[int, OpposedMatch] = {}
        # Searches release the GIL. The user's own players are never called from two threads at once.
        self._searches_in_parallel = self._threads > 1 and None not in levels and bool(levels & {*SEARCHING_LEVELS})
        self._games = Games(
            self._encoder,
            whole_match=episode.whole_match,
            first_dealer=episode.game.first_dealer,
            score_ranges=episode.score_ranges,
            count=self._count,
            threads=self._threads,
            casual=casual_player(episode.name, episode.rules) if is_compiled else None,
            casual_seats=[seat for seat, each in enumerate(sources) if each],
        )
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        """Each game is kept as its seed and its actions, and is replayed when the batch is loaded."""
        with self._lock:
            episodes = [self._games.episode(game) for game in range(self._count if self._ready else 0)]
            kept = {name: value for name, value in vars(self).items() if name not in _NOT_COPIED}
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

    def close(self) -> None:
        """Ends the processes of your own bots. A later `reset` loads them afresh."""
        with self._lock:
            self._ready = False
            self._matches.clear()
            for opponent in filter(None, self._opponents):
                opponent.close()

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
        self._ready = False  # A fault or Ctrl+C may leave some games a move ahead.
        if any(self._opponents):
            self._play_with_opponents(actions, step)
            actions = None
        self._games.step(actions, *step)
        self._ready = True
        return step

    def _play_with_opponents(self, actions: NDArray[np.int64] | None, step: Step) -> None:
        def play(game: int) -> None:
            with errors_in(f"game {game}"):
                self._play_game(game, None if actions is None else int(actions[game]), step)

        try:
            with closed_on_error(self._opponents):
                if self._searches_in_parallel:
                    with ThreadPoolExecutor(self._threads) as pool:
                        list(pool.map(play, range(self._count)))
                else:
                    for game in range(self._count):
                        play(game)
        except BaseException:
            self._matches.clear()
            raise

    def _play_game(self, game: int, action: int | None, step: Step) -> None:
        """Takes the action, or with None takes up the game's episode as it stands. Ends at a learner's turn."""
        if action is not None:
            match = self._matches[game].match
            match.play(self._encoder.engine.actions[action])
            self._games.take(game, action)
            if self._play_opponents(game):
                return
            step.done[game], step.rewards[game] = True, self._episode.returns(match)
        elif game in self._matches:
            self._matches[game].release()
        while True:  # An episode that the opponents finish by themselves is passed over.
            self._matches[game] = OpposedMatch(self._replayed(game), self._opponents)
            if self._play_opponents(game):
                return

    def _play_opponents(self, game: int) -> bool:
        """Returns whether the episode goes on."""
        for action in self._matches[game].play_opponents():
            self._games.take(game, self._encoder.engine.action_numbers[action])
        return self._matches[game].match.to_move is not None


def _sources_by_seat(opponents: Any, seats: int) -> list[Source | None]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        opponents = [None, *[opponents] * (seats - 1)]
    if len(opponents) != seats or None not in opponents:
        raise KnavesError(
            f"opponents is a player, or a player or None for each of {seats} seats, with at least one None"
        )
    return [None if each is None else read_source(each) for each in opponents]
