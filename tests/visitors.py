"""A server inside the test's own event loop, and people who speak to it as the page does."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress
from functools import cached_property, wraps

import aiohttp

from knaves.games import GAMES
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
    task = asyncio.create_task(serve(storage, 0, lan, url, link.set_result))
    await asyncio.wait([task, link], return_when=asyncio.FIRST_COMPLETED)
    try:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            yield Server(link.result() if link.done() else task.result(), session)
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
        assert not faults, faults


def parts(data, kind):
    """Every object of that type, at any depth."""
    if isinstance(data, dict):
        yield from [data] * (data.get("type") == kind)
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from parts(item, kind)


class Visitor:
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

    @cached_property
    def frame(self):
        return json.loads(self.received[-1])

    @property
    def scene(self):
        return self.frame["layers"][-1]["scene"]

    @property
    def hand(self):
        return [tile for tile in self.scene["body"]["hand"]["slots"] if tile]

    def controls(self):
        """The commands of the buttons and rows on offer, by their labels up to any colon."""
        offered = [*parts(self.scene, "Row"), *parts(self.scene, "Button")]
        return {each["label"]: each["command"] for each in offered if each["enabled"]}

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

    def quiet_move(self):
        """The command of a plain way to go on: no knock, bluff, call or rematch."""
        controls = self.controls()
        reds = sum(tile["card"][1] in "HD" for tile in self.hand)
        colour = "Red" if 2 * reds > len(self.hand) else "Black"
        quiet = ("Next deal", "Keep", "Pass", "Stay", "Stand", "Move on", "Draw", "Yes", colour, "Suit")
        if label := next((label for label in quiet if label in controls), None):
            return controls[label]
        return None if "Rematch" in controls else next(tile["named"] for tile in self.hand if tile["playable"])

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


async def open_table(served, game, seats, **choices):
    """The host sets a table up through the menu. `seats` are the others' levels. Gives the host, and the links."""
    host = await served.visit()
    await host.press("Invite friends")
    wanted = {"Game": GAMES[game].title, **({"Players": str(len(seats) + 1)} if game == "toepen" else {}), **choices}
    for seat, level in enumerate(seats, 2):
        wanted[f"Seat {seat}"] = "a friend, by link" if level == "human" else f"computer, {level}"
    for label, value in wanted.items():
        while next(row for row in parts(host.scene, "Row") if row["label"] == label)["value"] != value:
            await host.press(label)
    await host.press("Invite")
    return host, [link["text"] for link in parts(host.scene, "Link")]


async def seat_guests(served, host, links):
    """Gives everyone at the table, the host first, once play has begun."""
    people = [host]
    for link, name in zip(links, ["Ben", "Cas", "Dirk", "Els", "Fien", "Gert", "Hein"], strict=False):
        people.append(await served.visit(link))
        await people[-1].enter(name)
    for person in people:
        await person.until(lambda person=person: person.scene["body"]["type"] == "Tabletop")
    return people
