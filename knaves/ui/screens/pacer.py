"""The pace of a shared match: when the computer players' moves are shown, and knock windows close."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache, partial
from threading import Lock

from knaves.session.lookahead import SILENT_ACTIONS, Lookahead
from knaves.session.shared import SharedMatch
from knaves.ui.app import Screen
from knaves.ui.screens import seat_screen
from knaves.ui.screens.table import LINGERING_PAUSES

REMEMBERED_TURNS = 30
MARGIN = 1.2
PAUSES_BETWEEN_DEALS = 6


class _Thought:
    """One decision of a computer player. It is made once, however often it is asked for."""

    def __init__(self, ahead: Lookahead, task: Callable[[], str]) -> None:
        self.about = ahead, ahead.length
        self.seconds = 0.0
        self._task, self._lock = cache(partial(self._timed, task)), Lock()

    def _timed(self, task: Callable[[], str]) -> str:
        began = time.monotonic()
        action = task()
        self.seconds = time.monotonic() - began
        return action

    def __call__(self) -> str:
        with self._lock:
            return self._task()


class Pacer:
    """A move takes as long as the slowest of late, so that a quick one does not tell of a card that was forced."""

    def __init__(self, shared: SharedMatch) -> None:
        self._shared = shared
        self._thought: _Thought | None = None
        self._ahead: Lookahead | None = None
        self._began = self._spent = 0.0
        self._recent: dict[str, deque[float]] = defaultdict(partial(deque, maxlen=REMEMBERED_TURNS))
        self._seen = 0, 0
        self._seen_at = 0.0
        self._pauses = 1

    def schedule(self, screen: Screen, timed: bool = True) -> None:
        """Gives the screen the job that moves the match on. Unless `timed`, an open knock window stays open."""
        shared = self._shared
        self._follow()
        if task := shared.thinking():
            ahead = shared.lookahead
            if self._thought is None or self._thought.about != (ahead, ahead.length):
                self._thought = _Thought(ahead, task)
            screen.work(self._thought, partial(self._decided, self._thought, partial(self.schedule, screen, timed)))
        elif shared.waits_for_time() and (timed or not shared.may_knock()):
            screen.after(self._due() - time.monotonic(), self._time_is_up)

    def _follow(self) -> None:
        shared, now = self._shared, time.monotonic()
        view = shared.onlooker.view
        events = [event for event in view.deal_events if event.action not in SILENT_ACTIONS]
        if self._seen != (view.deal_number, len(events)):
            fresh = events[self._seen[1] if self._seen[0] == view.deal_number else 0 :]
            lingers = any(event.kind in seat_screen.LINGERING_EVENTS for event in fresh)
            self._seen, self._seen_at = (view.deal_number, len(events)), now
            self._pauses = PAUSES_BETWEEN_DEALS if shared.is_halted else LINGERING_PAUSES if lingers else 1
        if not shared.is_halted and shared.lookahead is not self._ahead:
            self._ahead, self._began, self._spent = shared.lookahead, now, 0.0

    def _decided(self, thought: _Thought, go_on: Callable[[], None], action: str) -> None:
        shared = self._shared
        if thought.about == (shared.lookahead, shared.lookahead.length):
            self._spent += thought.seconds
            if shared.decided(action):
                return  # The listeners have scheduled afresh.
        go_on()

    def _due(self) -> float:
        shared = self._shared
        pause = shared.storage.settings.pause
        speaking = pause + seat_screen.SECONDS_TO_SPEAK_UP if shared.may_knock() else 0.0
        slowest = max(self._recent[shared.match.deal.phase], default=0.0) if self._spent else 0.0
        return max(self._seen_at + self._pauses * pause, self._began + max(speaking, MARGIN * slowest))

    def _time_is_up(self) -> None:
        if self._spent:
            self._recent[self._shared.match.deal.phase].append(self._spent)
        self._shared.time_is_up()
