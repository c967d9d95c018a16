"""How soon a card reaches the other screens in a full club, and the server's memory. Linux only.

    python bench/speed/club.py --tables 100
    python bench/speed/club.py --tables 100 --nuisance

A real `knaves serve --club` on loopback saves every action to the disk before it is shown. Each table plays Toepen
with two people and two `normal` players at the usual pace. A person takes 1 to 3 s over each answer. The delay runs
from sending a person's card until the other person has received it. This script shares the machine with the server.

`--nuisance` adds two tables. At one, eight people each send 45 messages a second that change the table. At the other,
three people ask again and again for the review of a whole deal of Knaves.
"""

import argparse
import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import aiohttp
import psutil

from knaves import new_match
from knaves.session.commands import Act
from knaves.session.hosting.room import Room
from knaves.session.seating import fresh_seed
from knaves.storage import Storage
from knaves.storage.hosting import new_token
from knaves.ui.web.lobby import CLUB_FOLDER

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from evening import stored_table
from served import Served
from visitors import Server, Visitor

WARM_UP_SECONDS = 15
FLOOD_MESSAGES_A_SECOND = 45


def club_table(storage: Storage, game: str, levels: list[str]) -> Room:
    rules = {"players": len(levels)} if game == "toepen" else {}
    return stored_table(storage, new_match(game, fresh_seed(in_company=True), rules), levels, device=new_token())


def finish_deal(room: Room) -> None:
    assert room.table
    while not (model := room.table.model).deal_is_over:
        room.table.send(Act(model.awaited[0], [random.choice(model.deal.legal)]))


async def play(person: Visitor, other: Visitor, since: float, delays: list[float]) -> None:
    while True:
        await person.until(lambda: person.is_asked)
        await asyncio.sleep(random.uniform(1, 3))
        if not person.is_asked:
            continue
        command = person.quiet_move() or person.controls()["Rematch"]
        card, sent = command.removesuffix("/named"), time.time()
        for visitor in (person, other):
            del visitor.received[:-1], visitor.arrivals[:-1]
        await person.send(run=command)
        if len(card) == 2:
            await other.until(partial(is_played_or_held_up, card, person, other))
            if (arrived := arrival(card, other)) and sent > since:
                delays.append(arrived - sent)


def arrival(card: str, screen: Visitor) -> float | None:
    frames = zip(screen.arrivals, screen.received, strict=True)
    return next((at for at, text in frames if f'"played":"{card}"' in text), None)


def is_played_or_held_up(card: str, person: Visitor, other: Visitor) -> bool:
    """If a computer player knocks first, the card goes back to the hand."""
    return bool(arrival(card, other)) or any("Stay or" in each.scene["question"] for each in (person, other))


async def flood(person: Visitor) -> None:
    """Mutes the chat and shows it again, which is saved and redraws the table each time."""
    while not person.farewell:
        person.orders += 1
        await person.socket.send_json({"question": person.frame["question"], "number": person.orders, "text": "mute"})
        del person.received[:-1], person.arrivals[:-1]
        await asyncio.sleep(1 / FLOOD_MESSAGES_A_SECOND)


async def keep_flooding(server: Server, link: str) -> None:
    while True:
        try:
            await flood(await server.visit(link))
        except (aiohttp.ClientError, ConnectionError):
            await asyncio.sleep(0.1)


async def keep_reviewing(person: Visitor) -> None:
    while True:
        await person.press("Review")
        await asyncio.sleep(10)
        await person.send(key="Escape")


async def measure(tables: int, seconds: float, nuisance: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        storage = Storage(Path(folder, CLUB_FOLDER))
        playing = [club_table(storage, "toepen", ["human", "normal"] * 2) for _ in range(tables)]
        flooding, reviewing = club_table(storage, "toepen", ["human"] * 8), club_table(storage, "knaves", ["human"] * 3)
        finish_deal(reviewing)
        with Served(folder, "--club") as served:
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                server, process = Server(served.link, session), psutil.Process(served.process.pid)

                def links(room: Room) -> list[str]:
                    return [f"{served.link[:-33]}{member.key}/" for member in room.state.members]

                since, delays, tasks = time.time() + WARM_UP_SECONDS, list[float](), []
                for room in playing:
                    ann, ben = [await server.visit(link) for link in links(room)]
                    tasks += [asyncio.create_task(play(*pair, since, delays)) for pair in ((ann, ben), (ben, ann))]
                    await asyncio.sleep(5 / tables)
                if nuisance:
                    tasks += [asyncio.create_task(keep_flooding(server, link)) for link in links(flooding)]
                    tasks += [
                        asyncio.create_task(keep_reviewing(await server.visit(link))) for link in links(reviewing)
                    ]
                await asyncio.sleep(since - time.time())
                began = sum(process.cpu_times()[:2])
                failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
                for task in failed:
                    task.result()
                load = (sum(process.cpu_times()[:2]) - began) / seconds
                peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
                for task in tasks:
                    task.cancel()
    cuts = statistics.quantiles(delays, n=100, method="inclusive")
    print(
        f"{tables} tables{', with a flood and reviews' * nuisance}: {len(delays)} cards, "
        f"median {1000 * cuts[49]:.0f} ms, 95th percentile {1000 * cuts[94]:.0f} ms, "
        f"slowest {1000 * max(delays):.0f} ms; "
        f"{load:.0%} of a core; {int(peak) * 1024 / 1e6:.0f} MB at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60, help="how long to measure, after 15 s of warming up")
    parser.add_argument("--nuisance", action="store_true")
    options = parser.parse_args()
    asyncio.run(measure(options.tables, options.seconds, options.nuisance))


if __name__ == "__main__":
    main()
