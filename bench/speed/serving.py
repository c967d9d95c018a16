"""How soon a card shows on the other screens of a hosted table, and what grows in a long match.

    python bench/speed/serving.py delay
    python bench/speed/serving.py growth --deals 1000

Both drive a real `knaves serve` on loopback, which saves every action to the disk before it is shown.

`delay` is from sending a person's card until the last of the other connections has received it, and with `--page`, for
one more watcher in Chromium, until the page has drawn it. The people take 0.3 s over each answer.

`growth` has two people play short deals of Toepen, rematch after rematch, on one server. Then it sets the first ten
deals of one long match of Knaves beside the last ten.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
import psutil
from playwright.async_api import Page, async_playwright

from knaves import new_match
from knaves.storage import Storage
from knaves.ui.web.limits import TABLE_MESSAGES_A_SECOND

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from evening import stored_table
from served import LAUNCH, PHONE, Served
from visitors import Server, Visitor, open_table, seat_guests

CARDS = 100
SAMPLED_DEALS = 10
SECONDS_TO_ANSWER = 0.3
TABLES = {
    "Knaves, 3 people": ("knaves", ["human", "human"], 0),
    "Knaves, 2 people and expert": ("knaves", ["human", "expert"], 0),
    "Toepen, 2 people and 2 experts": ("toepen", ["expert", "human", "expert"], 0),
    "Toepen, 8 people and 50 watchers": ("toepen", ["human"] * 7, 50),
}
# A timer set in an animation frame runs once that frame has been painted.
NOTE_DRAWING = """window.drawn = {};
new MutationObserver(() => {
    const cards = [...document.querySelectorAll(".centre [data-card]")].map((tile) => tile.dataset.card);
    requestAnimationFrame(() => setTimeout(() => cards.forEach((card) => (drawn[card] ??= []).push(Date.now()))));
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-card"] })"""


@asynccontextmanager
async def running(folder: str) -> AsyncIterator[tuple[psutil.Process, Server]]:
    with Served(folder) as served:
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        ) as session:
            yield psutil.Process(served.process.pid), Server(served.link, session)


@asynccontextmanager
async def table(game: str, seats: list[str], choices: dict[str, str], **settings: object) -> AsyncIterator[tuple]:
    """Gives the server's folder and process, the connection to it, the people and the table's link."""
    with tempfile.TemporaryDirectory() as folder:
        Storage(Path(folder)).change_settings(**settings)
        async with running(folder) as (process, server):
            host, link = await open_table(server, game, seats, **choices)
            yield Path(folder), process, server, await seat_guests(server, host, link, seats.count("human")), link


@asynccontextmanager
async def long_match(deal: int) -> AsyncIterator[tuple]:
    """As `table`, at that deal of a match whose jacks are so dear that nobody reaches the target."""
    match = new_match("knaves", 1, {"jacks": "9,9,9,9", "max_deals": 10_000})
    while match.deal.standing.deal_number < deal:
        match.play(match.legal_actions()[0])
    with tempfile.TemporaryDirectory() as folder:
        room = stored_table(Storage(Path(folder)), match)
        async with running(folder) as (process, server):
            links = [server.link, *(f"{server.link[:-33]}{guest.key}/" for guest in room.state.members[1:])]
            yield Path(folder), process, server, [await server.visit(link) for link in links], room.link


async def until_one_ends(players: Iterable[Coroutine]) -> None:
    ended, others = await asyncio.wait(list(map(asyncio.create_task, players)), return_when=asyncio.FIRST_COMPLETED)
    for task in others:
        task.cancel()
    ended.pop().result()


async def answer(person: Visitor) -> None:
    await person.send(run=person.quiet_move() or person.controls()["Rematch"])


def arrival(screen: Visitor, card: str, since: float) -> float | None:
    frames = zip(screen.arrivals, screen.received, strict=True)
    return next((at for at, text in frames if at > since and f'"played":"{card}"' in text), None)


async def watching_page(stack: AsyncExitStack, link: str) -> Page:
    playwright = await stack.enter_async_context(async_playwright())
    page = await (await playwright.chromium.launch(**LAUNCH)).new_page(**PHONE)
    await page.add_init_script(NOTE_DRAWING)
    await page.goto(link)
    await page.get_by_role("textbox").fill("Page")
    await page.keyboard.press("Enter")
    await page.wait_for_selector(".felt")
    return page


async def delays(game: str, seats: list[str], watchers: int, with_page: bool) -> str:
    async with table(game, seats, {}, pace="fast") as hosted, AsyncExitStack() as stack:
        _, process, server, people, watching = hosted
        screens = people + [await server.visit(watching) for _ in range(watchers)]
        for number, watcher in enumerate(screens[len(people) :], 1):
            await watcher.enter(f"Watcher {number}")
        page = await watching_page(stack, watching) if with_page else None
        played: list[tuple[str, float]] = []

        async def play(person: Visitor) -> None:
            while len(played) < CARDS:
                await person.until(lambda: person.is_asked)
                await asyncio.sleep(SECONDS_TO_ANSWER)
                if not person.is_asked:
                    continue
                card, held, sent = (person.quiet_move() or "").removesuffix("/named"), len(person.hand), time.time()
                await answer(person)
                if len(card) == 2:
                    await person.until(lambda held=held: person.is_asked or len(person.hand) < held)
                    played.extend([(card, sent)] * (len(person.hand) < held))  # A knock may have held it up.

        began = sum(process.cpu_times()[:2])
        await until_one_ends(map(play, people))
        cost = (sum(process.cpu_times()[:2]) - began) / len(played)
        await asyncio.sleep(2)
        received = [max(arrival(screen, card, sent) for screen in screens) - sent for card, sent in played]
        report = f"  received: {spread(received)}; {1000 * cost:.0f} ms of the server's processor time a card"
        if page is None:
            return report
        drawn = await page.evaluate("drawn")
        waits = [min(at / 1000 for at in drawn[card] if at / 1000 > sent) - sent for card, sent in played]
        return f"{report}\n  drawn: {spread(waits)}"


def spread(seconds: list[float]) -> str:
    cuts = statistics.quantiles(seconds, n=20)
    return f"median {1000 * cuts[9]:.0f}, 95th percentile {1000 * cuts[18]:.0f}, slowest {1000 * max(seconds):.0f} ms"


async def knock_and_fold(person: Visitor) -> None:
    controls = person.controls()
    short = controls.get("Fold") or (controls.get("Knock") if person.scene["question"] == "Your lead." else None)
    await (person.send(run=short) if short else answer(person))


async def play_deals(hosted: tuple, count: int, move: Callable[[Visitor], Awaitable[None]]) -> str:
    """Plays so many deals on, and tells what they cost."""
    folder, process, _, people, _ = hosted
    began, deals, largest = sum(process.cpu_times()[:2]), 0, 0

    async def play(person: Visitor) -> None:
        nonlocal deals, largest
        while deals < count:
            await person.until(lambda: person.is_asked)
            deals += person is people[0] and bool({"Next deal", "Rematch"} & person.controls().keys())
            largest = max(largest, *map(len, person.received))
            del person.received[:-1], person.arrivals[:-1]
            await asyncio.gather(move(person), asyncio.sleep(1 / TABLE_MESSAGES_A_SECOND))

    await until_one_ends(map(play, people))
    cost = (sum(process.cpu_times()[:2]) - began) / count
    save = max(path.stat().st_size for path in folder.glob("saves/*.json"))
    return (
        f"{1000 * cost:.0f} ms of processor time a deal, {process.memory_info().rss / 1e6:.1f} MB, "
        f"{process.num_fds()} open files, largest frame {largest} B, save {save} B"
    )


async def growth(deals: int) -> None:
    rules = {"toepen": {"lives": 50}}
    async with table("toepen", ["human"], {}, pace="instant", house_rules=rules) as hosted:
        for done in range(0, deals, deals // 5):
            cost = await play_deals(hosted, deals // 5, knock_and_fold)
            print(f"Toepen, deals {done + 1} to {done + deals // 5}: {cost}", flush=True)
    for first in (1, deals - SAMPLED_DEALS + 1):
        async with long_match(first) as hosted:
            cost = await play_deals(hosted, SAMPLED_DEALS, answer)
            print(f"one match of Knaves, deals {first} to {first + SAMPLED_DEALS - 1}: {cost}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=["delay", "growth"])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--table", default="", help="only the tables whose names have this in them")
    parser.add_argument("--page", action="store_true", help="also time the drawing in Chromium")
    options = parser.parse_args()
    if options.figure == "growth":
        asyncio.run(growth(options.deals))
        return
    for name, seating in TABLES.items():
        if options.table in name:
            print(name, asyncio.run(delays(*seating, options.page)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
