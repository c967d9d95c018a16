"""Runs apps and tables on the server's event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from knaves.ui.web.wire import CloseCode


class Outbox:
    """Holds only the latest frame, so a slow connection skips frames instead of piling them up."""

    def __init__(self) -> None:
        self._latest: str | CloseCode = ""
        self._filled = asyncio.Event()

    @property
    def closing(self) -> bool:
        return isinstance(self._latest, CloseCode)

    def put(self, message: str | CloseCode) -> None:
        if not self.closing:
            self._latest = message
            self._filled.set()

    async def take(self) -> str | CloseCode:
        await self._filled.wait()
        self._filled.clear()
        return self._latest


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
