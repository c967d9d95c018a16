"""What the server allows: how many connections, for how long, how many messages, and how much thinking."""

import asyncio
from typing import Any

from aiohttp import web

from knaves.support.rates import RateLimit

MOST_STRANGERS = 200  # Connections that have not yet shown a link.
MOST_CONNECTIONS = 700  # With the strangers, this stays under the usual limit of 1,024 open files.
SECONDS_TO_ASK = 10
LONGEST_HEADER = 4096
# Past these a connection is closed.
MESSAGES_A_SECOND = 50
LONGEST_BURST = 200
# Past these the messages of one table's guests wait for their turn. Each may cost a frame for everyone there.
TABLE_MESSAGES_A_SECOND = 4
TABLE_BURST = 40
# For the guests' hints and reviews.
ANALYSIS_THREADS = 1
WAITING_ANALYSES = 50


def message_rate() -> RateLimit:
    return RateLimit(burst=LONGEST_BURST, per_second=MESSAGES_A_SECOND)


class Throttle:
    """Lets those who share it through one by one, in the order in which they came."""

    def __init__(self) -> None:
        self._rate = RateLimit(burst=TABLE_BURST, per_second=TABLE_MESSAGES_A_SECOND)
        self._queue = asyncio.Lock()

    async def turn(self) -> None:
        now = asyncio.get_running_loop().time
        async with self._queue:
            await asyncio.sleep(0)  # Even within a burst, other tables get the loop in between.
            while not self._rate.allows(now()):
                await asyncio.sleep(self._rate.delay(now()))


class LimitedServer(web.Server):
    """Drops a connection that has not become a link's socket in time, or sooner if its place is needed.

    So connections without a token can never keep out one that has it.
    """

    def __init__(self, handler: Any) -> None:
        super().__init__(handler, access_log=None, max_line_size=LONGEST_HEADER, auto_decompress=False)
        self._strangers: dict[web.RequestHandler, tuple[asyncio.Transport, asyncio.TimerHandle]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._strangers[handler] = transport, asyncio.get_running_loop().call_later(SECONDS_TO_ASK, transport.abort)
        if len(self._strangers) > MOST_STRANGERS:
            oldest = next(iter(self._strangers))
            self._strangers[oldest][0].abort()
            self.admit(oldest)

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.admit(handler)

    def admit(self, handler: web.RequestHandler) -> None:
        """Stops timing and counting the connection."""
        if stranger := self._strangers.pop(handler, None):
            stranger[1].cancel()
