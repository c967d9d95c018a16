"""A terminal's connection to a server. It runs on a thread of its own, and is opened again whenever it drops."""

import asyncio
import json
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Self

import aiohttp
from yarl import URL

from knaves.support.errors import KnavesError
from knaves.ui.web.wire import (
    CLOSE_MESSAGES,
    DEVICE_COOKIE,
    HEARTBEAT_SECONDS,
    LARGEST_FRAME,
    PROTOCOL,
    ClientMessage,
    CloseCode,
    encode,
)

SECONDS_TO_CONNECT = 10
SECONDS_BETWEEN_TRIES = 1
_REFUSALS = {
    403: "the server refuses this link. Check that it is whole, or ask the host for another",
    426: "the host runs another version of knaves",
    429: "the link is being opened too often",
    503: "the server has no room for another connection",
}


async def _refuse_redirect(*_: object) -> None:
    raise KnavesError("the server points somewhere else, and is not followed")


class Client:
    """`latest` is the last message, still unread and so unchecked, and None while the line is down.

    `device` is the name by which this server knows this terminal. `changed` is called, on the client's thread, after
    each change of `latest`, `farewell` or `error`.
    """

    def __init__(self, link: URL, plain: bool, device: str) -> None:
        self.latest: str | None = None
        self.farewell = ""
        self.error: KnavesError | None = None
        self.orders = 0
        self.language = "en"
        self.changed: Callable[[], object] = lambda: None
        self._url = (link / "socket").with_query({"tab": secrets.token_hex(8)} | ({"plain": ""} if plain else {}))
        self._device = device
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=(self._task,), daemon=True)
        self._opened: Future[str] = Future()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join(2)

    def open(self) -> str:
        """Gives the first message, or raises why none comes."""
        if not self._opened.done():
            self._thread.start()
        return self._opened.result()

    def send(self, order: ClientMessage) -> None:
        """Numbers the order. It is dropped while the line is down."""
        if socket := self._socket:
            self.orders += 1
            fields = encode(replace(order, number=self.orders), {})
            asyncio.run_coroutine_threadsafe(socket.send_str(json.dumps(fields, ensure_ascii=False)), self._loop)

    async def _run(self) -> None:
        tracing = aiohttp.TraceConfig()
        tracing.on_request_redirect.append(_refuse_redirect)
        timeout = aiohttp.ClientTimeout(SECONDS_TO_CONNECT)
        with suppress(asyncio.CancelledError):
            async with aiohttp.ClientSession(
                timeout=timeout, cookie_jar=aiohttp.DummyCookieJar(), trace_configs=[tracing]
            ) as session:
                try:
                    await self._stay_connected(session)
                except KnavesError as error:
                    self.error = KnavesError(f"cannot join {self._url.host_port_subcomponent}: {error}")
            if not self._opened.done():
                self._opened.set_exception(self.error or KnavesError(self.farewell))
            self.changed()

    async def _stay_connected(self, session: aiohttp.ClientSession) -> None:
        while True:
            trouble = "the server has closed the connection"
            try:
                if (code := await self._listen(session)) in CLOSE_MESSAGES:
                    self.farewell = CLOSE_MESSAGES[CloseCode(code)]
                    return
            except aiohttp.WSServerHandshakeError as error:
                trouble = _REFUSALS.get(error.status, "what answers there is no table")
                if error.status == 403:
                    raise KnavesError(trouble) from None
            except aiohttp.ClientSSLError:
                trouble = "no secure connection can be made"
            except (aiohttp.ClientError, OSError):
                trouble = "no table answers. Is the server running, and with --lan if it is on another machine?"
            if not self._opened.done():
                raise KnavesError(trouble)
            self._socket = self.latest = None
            self.changed()
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _listen(self, session: aiohttp.ClientSession) -> int | None:
        """Until the connection closes, with the code that it gives back."""
        url = self._url.update_query(again="") if self._opened.done() else self._url
        headers = {"Cookie": f"{DEVICE_COOKIE}={self._device}", "Accept-Language": self.language}
        async with session.ws_connect(url, protocols=[PROTOCOL], max_msg_size=LARGEST_FRAME, headers=headers) as socket:
            self._socket, self.orders = socket, 0
            while (message := await socket.receive(3 * HEARTBEAT_SECONDS)).type is aiohttp.WSMsgType.TEXT:
                if message.data:
                    self.latest = message.data
                    if not self._opened.done():
                        self._opened.set_result(message.data)
                    self.changed()
            if message.type is aiohttp.WSMsgType.BINARY or isinstance(message.data, aiohttp.WebSocketError):
                raise KnavesError("the server has sent something that is no frame, or too large a one")
            return message.data if message.type is aiohttp.WSMsgType.CLOSE else None
