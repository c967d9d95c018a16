"""Runs apps and tables on the server's event loop."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from knaves.ui.web.wire import CloseCode

KEPT_FRAMES = 8


class Outbox:
    """Holds only the latest few frames, so a slow connection skips frames instead of piling them up."""

    def __init__(self) -> None:
        self.closing = False
        self._messages: deque[str | CloseCode] = deque(maxlen=KEPT_FRAMES)
        self._filled = asyncio.Event()

    def put(self, message: str | CloseCode) -> None:
        if not self.closing:
            self.closing = isinstance(message, CloseCode)
            self._messages.append(message)
            self._filled.set()

    async def take(self) -> str | CloseCode:
        while not self._messages:
            self._filled.clear()
            await self._filled.wait()
        return self._messages.popleft()


class Ticker:
    """Calls `tick` on the event loop after each `wake`, and again after the delay that `tick` returns, if any."""

    def __init__(self, tick: Callable[[], float | None]) -> None:
        self._tick = tick
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.Handle | None = None
        self._woken = False

    def wake(self) -> None:
        """May be called from any thread, also after the server has stopped."""
        if not self._woken:
            self._woken = True
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._run)

    def _run(self) -> None:
        self._woken = False
        if self._timer:
            self._timer.cancel()
        if (delay := self._tick()) is not None:
            self._timer = self._loop.call_later(delay, self.wake)
