"""Runs a user's bot in a child process, which is sent only views and can be killed whatever it is doing.

This is the parent's end. The child runs `knaves.arena.bot_server`. Requests are pickles, and replies are lines of JSON.
"""

import atexit
import json
import math
import os
import pickle
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

from knaves.arena.bots import Bot, PlayerError
from knaves.arena.process_trees import POLL_SECONDS, ProcessTree
from knaves.engine.view import View
from knaves.support.errors import KnavesError
from knaves.support.text import printable, quoted

LOAD_SECONDS = 30
# A Dask worker is never told that a tournament is over, so a process that nobody borrows for this long is killed.
IDLE_SECONDS = 10
EXIT_SECONDS = 2
# A pickler sends each object only once, so a view costs just its new events. It also keeps all that it has sent in
# memory, so it is replaced after this many views.
VIEWS_PER_PICKLER = 500
# The supervisor is forked before the bot's code, or anything that may start a thread, is imported.
_START_SERVER = """
import sys
sys.path.append(sys.argv[1])
from knaves.arena.process_trees import fork_supervisor
fork_supervisor(int(sys.argv[2]))
from knaves.arena.bot_server import serve
serve()
"""


class BotProcess:
    """A process that has loaded a bot, and holds any number of its players. Use it from one thread at a time."""

    def __init__(self, bot: Bot, output: IO[bytes] | None = None) -> None:
        """Raises KnavesError if the bot cannot be loaded. What it prints goes to `output`, or to standard error."""
        self.bot = bot
        self._deadline, self._expired, self._lock = math.inf, False, threading.Lock()
        self._is_answering = False
        self._player_numbers = count()
        package_parent = str(Path(__file__).parents[2])
        command = [sys.executable, "-P", "-c", _START_SERVER, package_parent, str(os.getpid())]
        self._tree = ProcessTree(command, errors=output, supervised=True)
        self._renew_pickler()
        threading.Thread(target=self._enforce_deadline, daemon=True).start()
        try:
            self.ask("load", bot, seconds=max(LOAD_SECONDS, bot.move_limit))
        except BaseException as error:
            self.close()
            if isinstance(error, PlayerError):
                raise KnavesError(f"cannot load the player {quoted(bot.name)}: it {error}") from None
            raise

    def new_player(self, seed: int) -> "RemotePlayer":
        number = next(self._player_numbers)
        self.ask("new_player", number, seed)
        return RemotePlayer(self, number)

    def ask(self, request: str, *arguments: object, seconds: float | None = None) -> Any:
        """Calls that method of the child's `BotServer`. By default it has the bot's move limit to answer."""
        seconds = seconds or self.bot.move_limit
        self._views_sent += 1
        if self._views_sent > VIEWS_PER_PICKLER:
            self._exchange("renew_unpickler", (), seconds)
            self._renew_pickler()
        return self._exchange(request, arguments, seconds)

    def set_deadline(self, seconds: float) -> bool:
        """Has the process killed after this long. Returns whether it has met its deadlines so far."""
        with self._lock:
            self._deadline = time.monotonic() + seconds
            return not self._expired

    def close(self) -> None:
        """An idle process gets time to exit by itself and flush its files. A busy one is killed at once."""
        self._tree.close(0 if self._is_answering else EXIT_SECONDS)

    def _renew_pickler(self) -> None:
        self._pickler = pickle.Pickler(self._tree.input)
        self._views_sent = 0

    def _exchange(self, request: str, arguments: tuple[object, ...], seconds: float) -> Any:
        self.set_deadline(seconds)
        self._is_answering = True
        line = b""
        with suppress(OSError, ValueError):  # The process has ended, or another thread has closed its pipes.
            self._pickler.dump((request, arguments))
            self._tree.input.flush()
            line = self._tree.output.readline()
        ending = None if line.endswith(b"\n") else self._tree.wait_for_ending()
        if not self.set_deadline(math.inf):
            raise PlayerError(f"gave no answer in {seconds:g} s")
        self._is_answering = False
        problem, answer = (ending, None) if ending else json.loads(line)
        if problem:
            raise PlayerError(printable(problem))
        return answer

    def _enforce_deadline(self) -> None:
        while self._tree.root.poll() is None and not self._expired:
            before = time.monotonic()
            time.sleep(POLL_SECONDS)
            with self._lock:
                # If this thread overslept, as it does after Ctrl+Z, that time does not count against the bot.
                self._deadline += max(0, time.monotonic() - before - POLL_SECONDS)
                self._expired = time.monotonic() > self._deadline
        self._tree.kill()


class RemotePlayer:
    """A player for one seat of one match, which lives in a `BotProcess`. Its methods raise `PlayerError`."""

    def __init__(self, process: BotProcess, number: int) -> None:
        self._process, self._number = process, number

    def timed_choice(self, view: View) -> tuple[str, float]:
        action, seconds = self._process.ask("choose", self._number, view)
        return action, seconds

    def finish(self, view: View | None) -> None:
        """Drops the player. If the view is of a finished match, a player that asked for results is first told."""
        process = self._process
        final_view = view if view and view.winners else None
        process.ask("finish", self._number, final_view, seconds=process.bot.move_limit + EXIT_SECONDS)


# The keys include the thread, because Dask plays several matches at once in one process.
_idle_processes: dict[tuple[int, int, str], BotProcess] = {}


@contextmanager
def borrowed_process(bot: Bot) -> Iterator[BotProcess]:
    """A process for one match. Loading a bot can be slow, so that of the previous match is used again if it can be."""
    key = (os.getpid(), threading.get_ident(), bot.token)
    process = _idle_processes.pop(key, None)
    if process and not process.set_deadline(math.inf):
        process.close()
        process = None
    process = process or BotProcess(bot)
    is_reusable = False
    try:
        yield process
        is_reusable = not process.ask("kill_leftovers")
    finally:
        if is_reusable:
            process.set_deadline(IDLE_SECONDS)
            _idle_processes[key] = process
        else:
            process.close()


@atexit.register
def close_idle_processes() -> None:
    for key in [key for key in _idle_processes if key[:2] == (os.getpid(), threading.get_ident())]:
        _idle_processes.pop(key).close()
