"""How long things stay on the table."""

from collections import defaultdict, deque
from functools import partial

LINGERING_PAUSES = 3  # A won trick or a verdict stays for this many times the pause of one move.
PAUSES_BETWEEN_DEALS = 6
SECONDS_TO_SPEAK_UP = 0.8  # Added to a pause in which a person may want to interrupt.
REMEMBERED_TURNS = 30
THINKING_MARGIN = 1.2


class Pace:
    """Remembers when the last news was shown, and how long the computer players have lately needed to think.

    >>> pace = Pace()
    >>> pace.note_news(10.0, LINGERING_PAUSES)
    >>> pace.news_is_read_at(pause=0.5)
    11.5
    """

    def __init__(self) -> None:
        self._news_at, self._pauses = 0.0, 1
        self._thinking_times: dict[str, deque[float]] = defaultdict(partial(deque, maxlen=REMEMBERED_TURNS))

    def note_news(self, now: float, pauses: int) -> None:
        self._news_at, self._pauses = now, pauses

    def note_return(self, now: float, pause: float) -> None:
        """People who come back to the table get a look at it before play goes on."""
        if self.news_is_read_at(pause) < now + pause:
            self.note_news(now, 1)

    def news_is_read_at(self, pause: float) -> float:
        return self._news_at + self._pauses * pause

    def note_thinking(self, phase: str, seconds: float) -> None:
        self._thinking_times[phase].append(seconds)

    def slowest_thinking(self, phase: str) -> float:
        """In company every move waits this long, since a quick one would tell that its card was forced."""
        return THINKING_MARGIN * max(self._thinking_times[phase], default=0.0)
