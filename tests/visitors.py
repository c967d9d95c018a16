"""A server inside the test's own event loop, and people who speak to it as the page does."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from functools import wraps

import aiohttp
from evening import NAMES, FrameReader, parts, setup_choices

from knaves.storage import Storage
from knaves.ui.web.serving import serve
from knaves.ui.web.wire import PROTOCOL

PATIENCE = 60


def runs(test):
    """Makes a coroutine a test."""

    @wraps(test)
    def run(*args, **fixtures):
        asyncio.run(asyncio.wait_for(test(*args, **fixtures), 4 * PATIENCE))

    return run


class Server:
    def __init__(self, link, session):
        self.link, self.session = link, session

    async def visit(self, link=None, **options):
        visitor = Visitor(
            await self.session.ws_connect((link or self.link) + "socket", protocols=[PROTOCOL], **options)
        )
        await visitor.until(lambda: visitor.received)
        return visitor


@asynccontextmanager
async def server(lan=False, url=None, **settings):
    storage = Storage()
    storage.change_settings(**{"pace": "instant", "level": "random", **settings})
    link = asyncio.get_running_loop().create_future()
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    task = asyncio.create_task(serve(storage, port=0, lan=lan, url=url, club=False, ready=link.set_result))
    await asyncio.wait([task, link], return_when=asyncio.FIRST_COMPLETED)
    try:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        ) as session:
            yield Server(link.result() if link.done() else task.result(), session)
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        assert not faults, faults


class Visitor(FrameReader):
    def __init__(self, socket):
        self.socket = socket
        self.received, self.arrivals = [], []
        self.farewell = None
        self.orders = 0
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        while (message := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
            if message.data:
                self.received.append(message.data)
                self.arrivals.append(time.time())
                vars(self).pop("frame", None)
                self._news.set()
        self.farewell = message.data if message.type is aiohttp.WSMsgType.CLOSE else "dropped"
        self._news.set()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"still waiting at {self.frame}") from None

    async def send(self, **order):
        self.orders += 1
        order = {"question": self.frame["question"], "number": self.orders, **order}
        await self.socket.send_json(order)
        await self.until(lambda: self.frame["heard"] >= self.orders or self.farewell)
        return order

    async def press(self, *labels):
        for label in labels:
            await self.until(lambda label=label: label in self.controls())
            order = await self.send(run=self.controls()[label])
        return order

    async def enter(self, text):
        await self.send(run=self.scene["body"]["entry"]["submit"], text=text)

    @property
    def is_asked(self):
        return not self.frame["busy"] and self.frame["heard"] >= self.orders

    async def play_out(self):
        """Until a rematch is offered."""
        while True:
            await self.until(lambda: self.is_asked)
            if not (command := self.quiet_move()):
                return
            await self.send(run=command)

    async def closed(self):
        await self.until(lambda: self.farewell)
        return self.farewell


async def open_table(served, game, seats, link=None, **choices):
    """The host sets a table up through the menu. `seats` are the others' levels. Gives the host, and the link."""
    host = await served.visit(link)
    await host.press("Open a table" if link else "Invite friends")
    for label, value in setup_choices(game, seats, choices).items():
        while host.value(label) != value:
            await host.press(label)
    await host.press("Invite")
    await host.enter("Ann")
    return host, next(parts(host.scene, "Link"))["text"]


async def seat_guests(served, host, link, count):
    """Gives everyone at the table, the host first, once play has begun."""
    people = [host]
    for name in NAMES[:count]:
        people.append(await served.visit(link))
        await people[-1].enter(name)
        await people[-1].press("Take a seat")
    for person in people:
        await person.until(lambda person=person: person.at_table)
    return people
