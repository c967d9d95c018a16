"""A program in any language as a player: `exec:COMMAND`. It runs under the bot server, whose time limits cover it."""

import json
import os
import shlex
import shutil
import sys
from dataclasses import replace

from knaves.arena.bots import PlayerError
from knaves.arena.process_trees import ProcessTree
from knaves.engine.history import History
from knaves.engine.view import View
from knaves.support.errors import NotationError
from knaves.support.jsontext import parse_json
from knaves.support.text import listed, quoted

MAX_ANSWER_BYTES = 4096
EXIT_SECONDS = 0.25
MAX_RESULT_SECONDS = 3600
WANTS = ("result", "new_events")


def read_command(text: str) -> str | list[str]:
    """The command as `subprocess` takes it. Raises if it names no program that can be run."""
    try:
        # Windows splits a command line into words itself, and a backslash is no escape there.
        words = shlex.split(text, posix=sys.platform != "win32")
    except ValueError as error:
        raise PlayerError(f"has a command that cannot be read: {str(error).lower()}") from None
    if not words:
        raise PlayerError("must be written exec:COMMAND")
    if not shutil.which(words[0].strip('"')):
        raise PlayerError(f"needs a program {quoted(words[0])} that can be run: on the PATH, or given as a path")
    return text if sys.platform == "win32" else words


class ExecPlayer:
    """One run of the command, for one match. `result_seconds` is how long it may take over the match's result."""

    def __init__(self, command: str | list[str], result_seconds: float, seed: int) -> None:
        self._result_seconds, self._exit_seconds = result_seconds, EXIT_SECONDS
        self._wants: list[str] | None = None
        self._events_sent = 0
        try:
            self._tree = ProcessTree(command, {**os.environ, "KNAVES_SEED": str(seed)})
        except OSError as error:
            raise PlayerError(f"could not be started: {error.strerror}") from None

    def choose(self, view: View) -> str:
        self._send(view, legal=view.legal_actions())
        answer = self._read_line()
        if self._wants is None:
            self._wants = _read_wants(answer) if answer.startswith("{") else []
            return self._read_line() if answer.startswith("{") else answer
        return answer

    def match_over(self, view: View) -> None:
        if "result" in (self._wants or ()):
            self._send(view, result={"winners": view.winners, "scores": view.scores, "won": view.seat in view.winners})
            self._exit_seconds = min(self._result_seconds, MAX_RESULT_SECONDS)

    def close(self) -> None:
        self._tree.close(self._exit_seconds)

    def _send(self, view: View, **fields: object) -> None:
        events = view.events
        if "new_events" in (self._wants or ()):
            view = replace(view, past_events=History(), deal_events=events[self._events_sent :])
        self._events_sent = len(events)
        self._tree.send(json.dumps({"view": view.to_dict(), **fields}).encode() + b"\n")

    def _read_line(self) -> str:
        line = self._tree.output.readline(MAX_ANSWER_BYTES)
        if not line:
            raise PlayerError(self._tree.wait_for_ending())
        return line.decode("utf-8-sig", "replace").strip()


def _read_wants(line: str) -> list[str]:
    """What a program's first line asks for, as in `{"want": ["result"]}`."""
    try:
        wants = parse_json(line, "its first line").get("want")
    except NotationError:
        wants = None
    if not isinstance(wants, list):
        raise PlayerError(f'wrote {quoted(line)}, which is neither an action nor a request like {{"want": ["result"]}}')
    if unknown := [want for want in wants if want not in WANTS]:
        raise PlayerError(f"asked for {quoted(unknown[0])}, but only {listed(map(quoted, WANTS))} can be asked for")
    return wants
