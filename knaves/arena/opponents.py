"""An entrant as a lasting opponent, in a training environment or at a person's table."""

import os
import weakref
from typing import IO, TYPE_CHECKING, Any

from knaves.arena.entrants import BotEntrant, Entrant, LocalEntrant, LocalPlayer, SeatedPlayer
from knaves.engine.shuffle import derive_seed
from knaves.engine.view import View

if TYPE_CHECKING:
    from knaves.arena.bot_process import BotProcess

# Who plays a seat: an entrant of the arena, or an object with `choose(view)`.
Source = Entrant | LocalPlayer


class Opponent:
    """Makes a player for each match. All the players of a user's bot share one process."""

    def __init__(self, source: Source, place: int, output: IO[bytes] | None = None) -> None:
        """A level's seed is its `place`. A bot is loaded at once, so that a mistake in its name shows early.

        What a bot prints goes to `output`, or else to standard error.
        """
        self.source, self._place, self._output = source, place, output
        self._process: BotProcess | None = None
        self._seated = 0
        self._local = LocalPlayer(source.make(place)) if isinstance(source, LocalEntrant) else source
        if isinstance(source, BotEntrant):
            self._running_process(source)

    @property
    def name(self) -> str:
        return type(self.source.player).__name__ if isinstance(self.source, LocalPlayer) else self.source.name

    def new_player(self, match_seed: int) -> SeatedPlayer:
        if isinstance(self._local, LocalPlayer):
            return self._local
        process = self._running_process(self._local)
        self._seated += 1
        # The match's seed is hashed, so a bot cannot work out the shuffle from its own.
        return process.new_player(derive_seed(match_seed, "player", self._place) >> 32)

    def release(self, player: SeatedPlayer, view: View | None) -> None:
        """Drops one of its players. If the view is of a finished match, the player may first learn the result."""
        player.finish(view)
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
            self._process = BotProcess(entrant.bot, self._output)
            self._finalizer: Any = weakref.finalize(self, _close_if_owner, self._process, os.getpid())
        return self._process


def _close_if_owner(process: "BotProcess", owner_id: int) -> None:
    """A forked copy of this process must leave its parent's bot running."""
    if os.getpid() == owner_id:
        process.close()
