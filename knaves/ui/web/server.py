"""The HTTP server. Under `/TOKEN/` are the page's files and `socket`; everything else is refused."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import PurePath

from aiohttp import WSMsgType, hdrs, web
from aiohttp.http import HttpProcessingError

from knaves.support.errors import NotationError
from knaves.ui.web.event_loop import Outbox
from knaves.ui.web.limits import MOST_WATCHERS, LimitedServer, RateLimit
from knaves.ui.web.lobby import Lobby
from knaves.ui.web.wire import (
    CLOSE_MESSAGES,
    HEARTBEAT_SECONDS,
    LARGEST_ORDER,
    PROTOCOL,
    ClientMessage,
    CloseCode,
    decode,
)

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "knaves",
}


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text + "\n", headers=_HEADERS)
    response.force_close()
    return response


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A request that is no HTTP gets its 400, and need not fill the host's terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class Site:
    """`origins` are the addresses by which the server may be reached, such as `http://127.0.0.1:8052`."""

    def __init__(self, doors: Lobby, origins: Collection[str]) -> None:
        self._doors, self._origins = doors, origins
        self._hosts = {origin.partition("://")[2] for origin in origins}
        self._files = {
            file.name: (file.read_bytes(), kind)
            for file in (files(__package__) / "page").iterdir()
            if (kind := _TYPES.get(PurePath(file.name).suffix))
        }
        self._openings: Callable[[str], RateLimit] = lru_cache(lambda token: RateLimit())
        self.server = LimitedServer(self._answer)
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        token, slash, name = request.path[1:].partition("/")
        origin = request.headers.get(hdrs.ORIGIN)
        # A page elsewhere can make a browser connect here, under its own origin or, by DNS rebinding, its own host.
        ours = request.headers.get(hdrs.HOST, "").lower() in self._hosts and (origin is None or origin in self._origins)
        if not (ours and self._doors.knows(token)):
            return _refusal(403, "Refused. Ask the host for a link.")
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            return _refusal(405, "Only GET is served.")
        if not slash:
            return web.Response(status=308, headers={**_HEADERS, "Location": f"{token}/"})
        if name == "socket":
            return await self._socket(request, token)
        if file := self._files.get(name or "index.html"):
            return web.Response(body=file[0], content_type=file[1], charset="utf-8", headers=_HEADERS)
        return _refusal(404, "There is no such file.")

    async def _socket(self, request: web.BaseRequest, token: str) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            protocols=[PROTOCOL],
            max_msg_size=LARGEST_ORDER,
            compress=False,
            autoping=False,
            heartbeat=2 * HEARTBEAT_SECONDS,
            timeout=1,
        )
        if PROTOCOL not in request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "") or not socket.can_prepare(request):
            return _refusal(426, f"This is a WebSocket that speaks {PROTOCOL}.")
        if not self._openings(token).allows():
            return _refusal(429, "This link is being opened too often.")
        plain = "plain" in request.query
        station = self._doors.station(token, plain)
        if station.crowd and self._doors.connections(token) >= MOST_WATCHERS:
            return _refusal(503, f"This table has its {MOST_WATCHERS} watchers.")
        self.server.admit(request.protocol)
        outbox = Outbox()
        viewer = station.connect(outbox.put, plain)
        try:
            self._doors.attendance_changed()
            await socket.prepare(request)
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send(socket, outbox))
                await _receive(socket, outbox, lambda order: station.obey(viewer, order))
                if not outbox.closing:
                    sending.cancel()
        except* ConnectionError:
            pass
        finally:
            station.disconnect(viewer)
            self._doors.attendance_changed()
        return socket


async def _send(socket: web.WebSocketResponse, outbox: Outbox) -> None:
    while True:
        message: str | CloseCode = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                message = await outbox.take()
        if isinstance(message, CloseCode):
            await socket.close(code=message, message=CLOSE_MESSAGES[message].encode(), drain=False)
            return
        await socket.send_str(message)


async def _receive(socket: web.WebSocketResponse, outbox: Outbox, obey: Callable[[ClientMessage], None]) -> None:
    limit = RateLimit()
    async for message in socket:
        if message.type is WSMsgType.ERROR:
            return
        if not limit.allows():
            outbox.put(CloseCode.TOO_FAST)
            return
        if message.type is WSMsgType.PING:
            await socket.pong(message.data)
        if message.type in (WSMsgType.PING, WSMsgType.PONG):
            continue
        try:
            order = decode(ClientMessage, message.data)
        except NotationError:
            outbox.put(CloseCode.BAD_ORDER)
            return
        obey(order)
