"""Lets the bots that are named on the command line play at the table. No other bot is ever run there."""

import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import IO, Any, NamedTuple

from knaves.arena.bots import PlayerError
from knaves.arena.entrants import Entrant, SeatedPlayer, find_entrant
from knaves.arena.opponents import Opponent
from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.games import find_game
from knaves.games.actions import parse_action
from knaves.players import computer
from knaves.session.effects import Think
from knaves.session.live_table import LiveTable
from knaves.session.runners import Outcome, ThreadRunner
from knaves.session.seating import stand_in_for
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import printable, quoted
from knaves.ui.presenters.wording import level_name

SHOWN_OUTPUT_BYTES = 65536


class _Sitting(NamedTuple):
    """A bot's player in one seat, and the match that it has seen so far."""

    opponent: Opponent
    player: SeatedPlayer
    seed: int
    events: tuple[Event, ...]


class OwnBotRunner(ThreadRunner):
    """Hands each decision of a named bot to that bot. If it goes wrong, a level makes the move, with a notice."""

    def __init__(self, entrants: Sequence[Entrant], output: IO[bytes] | None) -> None:
        """Loads the bots, and raises if one cannot be loaded. What they print goes to `output`, if that is given."""
        self.notify: Callable[[str], object] = print
        self._opponents = {each.name: Opponent(each, place, output) for place, each in enumerate(entrants)}
        self._sittings: dict[int, _Sitting] = {}
        self._lock = threading.Lock()  # A decision that the table has dropped may still be running.
        self._is_closed = False

    def work(self, task: Callable[[], Any], finished: Callable[[Outcome[Any]], object]) -> Callable[[], object]:
        is_ours = isinstance(task, Think) and task.level in self._opponents
        return super().work(partial(self._decide, task) if is_ours else task, finished)  # type: ignore[arg-type]

    def tell_results(self, table: LiveTable) -> None:
        """Call it after each change at the table. It does nothing until the match is over."""
        if table.match.winners:
            with self._lock:
                while self._sittings:
                    seat, sitting = self._sittings.popitem()
                    try:
                        sitting.opponent.release(sitting.player, table.match.view(seat))
                    except PlayerError as error:
                        self._drop(sitting.opponent, error)

    def close(self) -> None:
        self._is_closed = True
        for opponent in self._opponents.values():
            opponent.close()

    def _decide(self, think: Think) -> str:
        opponent, view = self._opponents[think.level], think.view
        with self._lock:
            try:
                if not self._is_closed:
                    return _legal_action(self._player(opponent, think).timed_choice(view)[0], view)
            except (PlayerError, KnavesError) as error:
                self._drop(opponent, error)
        return computer(stand_in_for(find_game(view.game), think.level), think.seed).choose(view)

    def _player(self, opponent: Opponent, think: Think) -> SeatedPlayer:
        """A player only ever sees its match go forward. After an undo or a restart, the seat gets a new one."""
        seat, events = think.view.seat, think.view.events
        old = self._sittings.pop(seat, None)
        if old and old.seed == think.seed and len(events) > len(old.events) and events[: len(old.events)] == old.events:
            player = old.player
        else:
            if old:
                old.opponent.release(old.player, None)
            player = opponent.new_player(think.seed)
        self._sittings[seat] = _Sitting(opponent, player, think.seed, events)
        return player

    def _drop(self, opponent: Opponent, error: Exception) -> None:
        """The bot's next decision loads it afresh, so a mistake can be fixed while the match goes on."""
        self._sittings = {seat: each for seat, each in self._sittings.items() if each.opponent is not opponent}
        opponent.close()
        if not self._is_closed:
            blanks = {"bot": level_name(opponent.name), "problem": error}
            self.notify(gettext("{bot} went wrong ({problem}). The computer moves for it this time.", **blanks))


def _legal_action(answer: str, view: View) -> str:
    with suppress(KnavesError):
        if (action := parse_action(answer)) in view.legal:
            return action
    raise PlayerError(f"chose the illegal action {quoted(answer)}")


@contextmanager
def own_bots(names: Sequence[str], move_limit: float, plain: bool) -> Iterator[OwnBotRunner]:
    """What a bot prints would spoil a curses table, so its last part is shown once the table has closed."""
    entrants = [find_entrant(name, move_limit) for name in dict.fromkeys(names)]
    with ExitStack() as stack:
        output = None
        if not plain and sys.stderr.isatty():
            output = stack.enter_context(tempfile.TemporaryFile())
            stack.callback(_show, output)
        runner = OwnBotRunner(entrants, output)
        stack.callback(runner.close)
        yield runner


def _show(output: IO[bytes]) -> None:
    output.seek(max(0, output.seek(0, 2) - SHOWN_OUTPUT_BYTES))
    for line in output.read().decode(errors="replace").splitlines():
        print(printable(line), file=sys.stderr)
