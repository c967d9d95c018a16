"""Who takes part in a match: one of our levels, a user's `module:name`, or an `exec:COMMAND`."""

import ast
import json
import re
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from knaves.arena.bots import DEFAULT_MOVE_LIMIT, EXEC_PREFIX, Bot
from knaves.engine.view import View
from knaves.players import checked_level, computer
from knaves.support.errors import KnavesError
from knaves.support.files import errors_in
from knaves.support.text import quoted


class SeatedPlayer(Protocol):
    """A player in one seat of one match, in this process or in another."""

    def timed_choice(self, view: View) -> tuple[str, float]:
        """Its action, and the seconds that it took to choose."""

    def finish(self, view: View | None) -> None:
        """Called once it is no longer needed. If the view is of a finished match, it may learn the result from it."""


@dataclass(frozen=True)
class LocalPlayer:
    """Any object with `choose(view)`, as a `SeatedPlayer` in this process."""

    player: Any
    clock: Callable[[], float] = time.perf_counter

    def timed_choice(self, view: View) -> tuple[str, float]:
        start = self.clock()
        return self.player.choose(view), self.clock() - start

    def finish(self, view: View | None) -> None:
        if view and view.winners and hasattr(self.player, "match_over"):
            self.player.match_over(view)


@dataclass(frozen=True)
class LocalEntrant:
    """Plays in this process. `make` takes a seed and returns a player; it is sent to workers, so it must pickle."""

    name: str
    make: Callable[[int], Any]
    clock: Callable[[], float] = time.perf_counter
    level: str | None = None  # Set if it is one of our levels.

    def seated(self, seed: int) -> AbstractContextManager[SeatedPlayer]:
        """A new player, for one match."""
        return nullcontext(LocalPlayer(self.make(seed), self.clock))


@dataclass(frozen=True)
class BotEntrant:
    """A user's bot. It plays in a process of its own, so that it can hang or crash and still be reported."""

    name: str
    bot: Bot

    @contextmanager
    def seated(self, seed: int) -> Iterator[SeatedPlayer]:
        """A new player, for one match."""
        from knaves.arena.bot_process import borrowed_process  # Levels alone need no processes, nor psutil.

        with borrowed_process(self.bot) as process:
            yield process.new_player(seed)


Entrant = LocalEntrant | BotEntrant


def find_entrant(name: str, move_limit: float = DEFAULT_MOVE_LIMIT) -> Entrant:
    """Reads a PLAYER: a level or `module:name`, with any `,KEY=VALUE` after it, or `exec:COMMAND`."""
    maker, *settings = [name] if name.startswith(EXEC_PREFIX) else re.split(r",\s*(?=\w+=)", name)
    arguments = dict(_read_argument(setting) for setting in settings)
    with errors_in(f"the player {quoted(name)}"):
        if "seed" in arguments or len(arguments) < len(settings):
            raise KnavesError("each argument is given once, and `seed` by the arena")
        if "=" in maker.rpartition(":")[2] and not name.startswith(EXEC_PREFIX):
            raise KnavesError("arguments follow after commas, as in expert,work=100 or module:name,depth=3")
    if ":" in maker:
        folder, token = str(Path.cwd()), secrets.token_hex(8)
        return BotEntrant(name, Bot(maker, arguments, folder, move_limit, token))
    try:
        level = checked_level(maker)
    except KnavesError as error:
        raise KnavesError(f"{error}; a player of your own is module:name or exec:COMMAND") from None
    with errors_in(f"the player {quoted(name)}"):
        if arguments.keys() - {"work"}:
            raise KnavesError("a level's only argument is work")
        computer(level, **arguments)
    return LocalEntrant(name, partial(computer, level, **arguments), level=level)


def close_bots(entrants: Iterable[Entrant]) -> None:
    """Ends the processes that this thread has kept for its bots' next matches."""
    if any(isinstance(entrant, BotEntrant) for entrant in entrants):
        from knaves.arena.bot_process import close_idle_processes

        close_idle_processes()


def _read_argument(setting: str) -> tuple[str, Any]:
    """The value is a literal of JSON or Python if it can be read as one, and otherwise text."""
    key, _, text = setting.partition("=")
    for read in json.loads, ast.literal_eval:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return key, read(text)
    return key, text
