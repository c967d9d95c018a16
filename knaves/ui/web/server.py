"""The HTTP server. Under `/TOKEN/` are the page's files and `socket`; everything else is refused."""

import asyncio
import logging
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from pathlib import PurePath

from aiohttp import WSMsgType, hdrs, web
from aiohttp.http import HttpProcessingError
from yarl import URL

from knaves.storage.hosting import TOKEN_BYTES, new_token
from knaves.support.language import best_language, gettext, reading_in, translations_of
from knaves.support.rates import RateLimit
from knaves.ui.web import limits
from knaves.ui.web.addresses import LOOPBACK_NAMES
from knaves.ui.web.event_loop import Outbox
from knaves.ui.web.limits import LimitedServer, Throttle
from knaves.ui.web.lobby import Lobby, ShutOutError
from knaves.ui.web.remote_app import RemoteApp, Viewer
from knaves.ui.web.wire import (
    CLOSE_MESSAGES,
    DEVICE_COOKIE,
    HEARTBEAT_SECONDS,
    LARGEST_HOST_ORDER,
    LARGEST_ORDER,
    PROTOCOL,
    CloseCode,
)

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "knaves",
}
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # The longest that browsers allow.
_LONGEST_CLOSE_REASON = 123  # In bytes (RFC 6455).


def _refusal(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text + "\n", headers=_HEADERS)
    response.force_close()
    return response


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A request that is not HTTP gets its 400, and need not fill the owner's terminal."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


def _host_name(request: web.BaseRequest) -> str:
    return re.sub(r":\d+$", "", request.headers.get(hdrs.HOST, "").lower()).strip("[]")


def _language_of(request: web.BaseRequest) -> str:
    return best_language(request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(","))


class WebServer:
    """`addresses` are those by which the server may be reached. `public` is a proxy's, if there is one."""

    def __init__(self, lobby: Lobby, addresses: Collection[URL], public: URL | None = None) -> None:
        self._lobby, self._public = lobby, public
        self._origins = {str(address.origin()) for address in addresses}
        self._host_names = {address.raw_host for address in addresses}
        self._files = {
            file.name: (file.read_bytes(), kind)
            for file in (files(__package__) / "page").iterdir()
            if (kind := _TYPES.get(PurePath(file.name).suffix))
        }
        self._openings: Callable[[str], RateLimit] = lru_cache(limits.MOST_CONNECTIONS)(lambda _: limits.message_rate())
        self._throttle: Callable[[str], Throttle] = lru_cache(limits.MOST_CONNECTIONS)(lambda _: Throttle())
        self._guests = 0
        self.server = LimitedServer(self._answer)
        logging.getLogger("aiohttp.server").addFilter(_is_our_fault)

    def _is_for_us(self, request: web.BaseRequest) -> bool:
        """A page elsewhere can make a browser connect here, under its own origin or, by DNS rebinding, its own host.

        The port in `Host` does not matter: a tunnel may change it, and a proxy may leave it out.
        """
        host, origin = request.headers.get(hdrs.HOST, "").lower(), request.headers.get(hdrs.ORIGIN)
        is_tunnel = _host_name(request) in LOOPBACK_NAMES
        is_own_page = origin is None or origin in self._origins or (is_tunnel and origin == f"http://{host}")
        return _host_name(request) in self._host_names and is_own_page

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        with reading_in(translations_of(_language_of(request))):
            token, slash, name = request.path[1:].partition("/")
            if not (self._is_for_us(request) and self._lobby.knows(token)):
                return _refusal(403, gettext("This link does not work. Ask the host for another."))
            if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
                return _refusal(405, "Only GET is served.")
            if not slash:
                return web.Response(status=308, headers={**_HEADERS, "Location": f"{token}/"})
            if name != "socket":
                return self._file(request, name)
        return await self._socket(request, token)

    def _file(self, request: web.BaseRequest, name: str) -> web.Response:
        if (file := self._files.get(name or "index.html")) is None:
            return _refusal(404, "There is no such file.")
        response = web.Response(body=file[0], content_type=file[1], charset="utf-8", headers=_HEADERS)
        if not name:
            self._name_device(request, response)
        return response

    def _name_device(self, request: web.BaseRequest, response: web.StreamResponse) -> str:
        """The random name by which this browser is known, which it is given in a cookie that no script can read."""
        known = request.cookies.get(DEVICE_COOKIE, "")
        device = known if re.fullmatch(f"[0-9a-f]{{{2 * TOKEN_BYTES}}}", known) else new_token()
        public, host = self._public, _host_name(request)
        # On this machine the server is also reached without the proxy, and so without TLS.
        is_secure = public and (public.scheme, public.raw_host) == ("https", host) and host not in LOOPBACK_NAMES
        response.set_cookie(
            DEVICE_COOKIE, device, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax", secure=bool(is_secure)
        )
        return device

    async def _socket(self, request: web.BaseRequest, token: str) -> web.StreamResponse:
        is_owner = self._lobby.is_owner(token)
        socket = web.WebSocketResponse(
            protocols=[PROTOCOL],
            max_msg_size=LARGEST_HOST_ORDER if is_owner else LARGEST_ORDER,
            compress=False,
            autoping=False,
            heartbeat=2 * HEARTBEAT_SECONDS,
            timeout=1,
        )
        if PROTOCOL not in request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "") or not socket.can_prepare(request):
            return _refusal(426, f"This is a WebSocket that speaks {PROTOCOL}.")
        if not self._openings(token).allows(asyncio.get_running_loop().time()):
            return _refusal(429, "This link is being opened too often.")
        if not is_owner and self._guests >= limits.MOST_CONNECTIONS:
            return _refusal(503, f"This server has its {limits.MOST_CONNECTIONS} connections.")
        device = self._name_device(request, socket)
        self.server.admit(request.protocol)
        self._guests += not is_owner
        try:
            await socket.prepare(request)
            await self._throttle(token).turn()
            await self._serve(request, socket, token, device)
        except* ConnectionError:
            pass
        finally:
            self._guests -= not is_owner
        return socket

    async def _serve(self, request: web.BaseRequest, socket: web.WebSocketResponse, token: str, device: str) -> None:
        language, query, outbox = _language_of(request), request.query, Outbox()
        try:
            remote = self._lobby.remote_for(token, device)
        except ShutOutError as error:
            await _close(socket, error.code, language)
            return
        remote.app.device_language = language
        viewer = remote.connect(
            outbox.put, "plain" in query, tab=query.get("tab", "")[:64], by_hand="again" not in query
        )
        inbox: asyncio.Queue[str] = asyncio.Queue(limits.LONGEST_BURST)
        try:
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send(socket, outbox, remote))
                obeying = tasks.create_task(self._obey(inbox, remote, viewer, token))
                await _receive(socket, outbox, inbox)
                if not outbox.closing:
                    sending.cancel()
                    if not inbox.empty():
                        remote.receive(viewer, inbox.get_nowait())  # A last tap, just before the page was closed.
                obeying.cancel()
        finally:
            remote.disconnect(viewer)

    async def _obey(self, inbox: asyncio.Queue[str], remote: RemoteApp, viewer: Viewer, token: str) -> None:
        """All the guests of a table share one throttle, so that a flood slows only the table that it comes from."""
        while True:
            text = await inbox.get()
            if remote.app.is_guest:
                room = self._lobby.room_shown(remote)
                await self._throttle(room.id if room else token).turn()
            remote.receive(viewer, text)


async def _close(socket: web.WebSocketResponse, code: CloseCode, language: str) -> None:
    with reading_in(translations_of(language)):
        reason = gettext(CLOSE_MESSAGES[code]).encode()[:_LONGEST_CLOSE_REASON]
    await socket.close(code=code, message=reason.decode(errors="ignore").encode(), drain=False)


async def _send(socket: web.WebSocketResponse, outbox: Outbox, remote: RemoteApp) -> None:
    while True:
        message: str | CloseCode = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                message = await outbox.take()
        if isinstance(message, CloseCode):
            await _close(socket, message, remote.app.language)
            return
        await socket.send_str(message)


async def _receive(socket: web.WebSocketResponse, outbox: Outbox, inbox: asyncio.Queue[str]) -> None:
    limit, loop = limits.message_rate(), asyncio.get_running_loop()
    async for message in socket:
        if message.type is WSMsgType.ERROR:
            return
        if inbox.full() or not limit.allows(loop.time()):
            outbox.put(CloseCode.TOO_FAST)
            return
        if message.type is WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type is WSMsgType.TEXT:
            inbox.put_nowait(message.data)
        elif message.type is not WSMsgType.PONG:
            outbox.put(CloseCode.BAD_ORDER)
            return
