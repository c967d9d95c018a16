"""The process in which a user's bot runs. It answers each request of `knaves.arena.bot_process` with one line."""

import inspect
import json
import os
import pickle
import random
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from knaves.arena.bots import EXEC_PREFIX, Bot, PlayerError
from knaves.arena.exec_bots import ExecPlayer, read_command
from knaves.arena.module_bots import load_factory
from knaves.arena.process_trees import descendants, kill_descendants
from knaves.engine.view import View

MAX_MESSAGE_LENGTH = 300
# An error is never blamed on a line of this package or of Python's import machinery.
_OUR_FOLDERS = (Path(__file__).parents[1], Path(inspect.getfile(import_module)).parent)


class BotServer:
    """Each public method is a request. Players are known by the numbers that the parent gives them."""

    _make_player: Callable[[int], Any]

    def __init__(self, requests: BinaryIO) -> None:
        self._requests = requests
        self._players: dict[int, Any] = {}
        self.renew_unpickler()

    def renew_unpickler(self) -> None:
        self.unpickler = pickle.Unpickler(self._requests)

    def load(self, bot: Bot) -> None:
        self._is_exec = bot.name.startswith(EXEC_PREFIX)
        if self._is_exec:
            os.chdir(bot.folder)
            self._make_player = partial(ExecPlayer, read_command(bot.name.removeprefix(EXEC_PREFIX)), bot.move_limit)
        else:
            self._make_player = load_factory(bot)
        self._started_on_import = descendants()

    def new_player(self, number: int, seed: int) -> None:
        # With this, a player that uses Python's shared generator plays alike whichever matches came before.
        random.seed(seed)
        player = self._players[number] = self._make_player(seed)
        if not callable(getattr(player, "choose", None)):
            raise PlayerError(f"made a {type(player).__name__}, which has no method choose(view)")

    def choose(self, number: int, view: View) -> tuple[str, float]:
        start = time.perf_counter()
        action = self._players[number].choose(view)
        seconds = time.perf_counter() - start
        return str(action)[:MAX_MESSAGE_LENGTH], seconds

    def finish(self, number: int, final_view: View | None) -> None:
        player = self._players.pop(number)
        if final_view and callable(getattr(player, "match_over", None)):
            player.match_over(final_view)
        if self._is_exec:
            player.close()

    def kill_leftovers(self) -> bool:
        """Kills the processes that finished players left running. Returns whether the bot must be loaded afresh.

        A module must, since it may have kept one of those processes for its next match.
        """
        if not descendants() - self._started_on_import:
            return False
        kill_descendants()
        return not self._is_exec

    def close(self) -> None:
        for player in self._players.values():
            if self._is_exec:
                player.close()


def _describe(error: BaseException) -> str:
    """The exception, and the last line of the user's code that it passed through."""
    if isinstance(error, PlayerError):
        return str(error)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<") and not any(map(Path(frame.filename).is_relative_to, _OUR_FOLDERS))
    ]
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(sys.path[0])] or frames
    place = f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""
    # Unlike str(error), this works even if the exception's own __str__ is broken.
    detail = str(traceback.TracebackException.from_exception(error))[:MAX_MESSAGE_LENGTH]
    return f"raised {type(error).__name__}{place}" + (f": {detail}" if detail else "")


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keeps both pipes for the server. The bot reads nothing, and what it prints goes to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def serve() -> None:
    """Returns when the parent closes the pipe, so that Python exits in the ordinary way and flushes the bot's files."""
    requests, replies = _take_standard_streams()
    server = BotServer(requests)
    with suppress(EOFError, pickle.UnpicklingError, OSError), replies:
        while True:
            request, arguments = server.unpickler.load()
            try:
                reply = [None, getattr(server, request)(*arguments)]
            except BaseException as error:
                reply = [_describe(error), None]
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
    server.close()
