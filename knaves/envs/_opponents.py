"""The players in the seats that a learner does not play, where they choose from views, through Python."""

import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from knaves.arena.bots import PlayerError
from knaves.arena.entrants import BotEntrant, Entrant, LocalEntrant, LocalPlayer, SeatedPlayer, find_entrant
from knaves.arena.playing import play_chosen
from knaves.engine.shuffle import derive_seed
from knaves.matches.match import Match
from knaves.support.errors import KnavesError
from knaves.support.text import quoted

if TYPE_CHECKING:
    from knaves.arena.bot_process import BotProcess

# Who plays a seat: an entrant of the arena, or an object with `choose(view)`.
Source = Entrant | LocalPlayer


def read_source(given: object) -> Source:
    if isinstance(given, str):
        return find_entrant(given)
    if isinstance(given, type) or not callable(getattr(given, "choose", None)):
        raise KnavesError(
            f"an opponent is a level, module:name, exec:COMMAND or an object with choose(view), not {quoted(given)}"
        )
    return LocalPlayer(given)


class Opponent:
    """Makes one seat's player for each episode. All the players of a user's bot share one process."""

    def __init__(self, source: Source, place: int) -> None:
        """A level's seed is its `place`. A bot is loaded at once, so that a mistake in its name shows early."""
        self.source, self._place = source, place
        self._process: BotProcess | None = None
        self._seated = 0
        self._local = LocalPlayer(source.make(place)) if isinstance(source, LocalEntrant) else source
        if isinstance(source, BotEntrant):
            self._running_process(source)

    @property
    def name(self) -> str:
        return type(self.source.player).__name__ if isinstance(self.source, LocalPlayer) else self.source.name

    def new_player(self, episode_seed: int) -> SeatedPlayer:
        if isinstance(self._local, LocalPlayer):
            return self._local
        process = self._running_process(self._local)
        self._seated += 1
        # The episode's seed is hashed, so a bot cannot work out the shuffle from its own.
        return process.new_player(derive_seed(episode_seed, "player", self._place) >> 32)

    def release(self, player: SeatedPlayer, match: Match, seat: int) -> None:
        player.finish(match.view(seat))
        if self._process:
            self._seated -= 1
            if not self._seated and self._process.ask("kill_leftovers"):
                self.close()

    def close(self) -> None:
        """Ends a bot's process, with all its players. The next player starts a new one."""
        if self._process:
            self._finalizer()
        self._process, self._seated = None, 0

    def _running_process(self, entrant: BotEntrant) -> "BotProcess":
        from knaves.arena.bot_process import BotProcess

        if self._process is None:
            self._process = BotProcess(entrant.bot)
            self._finalizer: Any = weakref.finalize(self, _close_if_owner, self._process, os.getpid())
        return self._process


def _close_if_owner(process: "BotProcess", owner_id: int) -> None:
    """A forked copy of an environment must leave its parent's bot running."""
    if os.getpid() == owner_id:
        process.close()


@contextmanager
def closed_on_error(opponents: Sequence[Opponent | None]) -> Iterator[None]:
    """After a fault or Ctrl+C, a bot's process may be dead or in the middle of an answer, so it is not used again."""
    try:
        yield
    except BaseException:
        for opponent in filter(None, opponents):
            opponent.close()
        raise


class OpposedMatch:
    """A match in which `opponents` take their seats' turns. The seats that have None are the learner's."""

    def __init__(self, match: Match, opponents: Sequence[Opponent | None]) -> None:
        self.match, self._opponents = match, opponents
        self._players: dict[int, tuple[Opponent, SeatedPlayer]] = {}
        for seat, opponent in enumerate(opponents):
            if opponent:
                with self._blaming(seat):
                    self._players[seat] = opponent, opponent.new_player(match.seed)

    def play_opponents(self) -> list[str]:
        """Plays until it is the learner's turn or the match is over, and returns the actions that were taken."""
        match, taken = self.match, []
        while (seat := match.to_move) in self._players:
            assert seat is not None
            deal, known = match.deal, len(match.deal.events)
            with self._blaming(seat):
                play_chosen(match, self._players[seat][1].timed_choice(match.view(seat))[0])
            # The event has the action's own spelling, which a bot's answer need not be.
            taken.append(next(event.action for event in deal.events[known:] if event.action))
        if match.to_move is None:
            self.release()
        return taken

    def release(self) -> None:
        """Drops the players. If the match is over, those that asked are told its result."""
        while self._players:
            seat, (opponent, player) = self._players.popitem()
            with self._blaming(seat):
                opponent.release(player, self.match, seat)

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        try:
            yield
        except PlayerError as error:
            opponent = self._opponents[seat]
            raise KnavesError(f"the opponent {opponent and opponent.name} in seat {seat} {error}") from None
