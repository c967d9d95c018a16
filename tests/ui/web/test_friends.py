"""Friends over real sockets. `test_evening.py` has all that needs none."""

import asyncio
import re

import pytest
from terminal import Terminal, run_plain
from visitors import open_table, runs, seat_guests, server

from knaves.ui.web import limits
from knaves.ui.web import server as web_server
from knaves.ui.web.wire import DEVICE_COOKIE, CloseCode


@pytest.fixture(autouse=True)
def unthrottled(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10_000)
    monkeypatch.setattr(limits, "TABLE_MESSAGES_A_SECOND", 10_000)


@runs
async def test_a_browser_keeps_its_seat_by_a_cookie_that_no_script_can_read():
    async with server() as served:
        host, link = await open_table(served, "knaves", ["human", "easy"])
        async with served.session.get(link) as response:
            cookie = response.cookies[DEVICE_COOKIE]
        assert (cookie["httponly"], cookie["samesite"], len(cookie.value)) == (True, "Lax", 32)
        browser = {"headers": {"Cookie": f"{DEVICE_COOKIE}={cookie.value}"}}
        ben = await served.visit(link, **browser)
        await ben.enter("Ben")
        await ben.press("Take a seat")
        assert "What is your name?" in (await served.visit(link)).scene["question"]
        await ben.socket.close()
        await host.until(lambda: host.at_table and "away" in host.badges("Ben"))
        again = await served.visit(link, **browser)
        assert again.cards == ben.cards
        await host.press("Players", "Seat 2", "Remove Ben from the table")
        assert await again.closed() == CloseCode.REMOVED


@runs
async def test_a_connection_that_no_longer_answers_is_found_dead(monkeypatch):
    async with server() as served:
        host, link = await open_table(served, "knight", ["human"])
        browser = {"headers": {"Cookie": f"{DEVICE_COOKIE}={'7' * 32}"}}
        ben = await served.visit(link, **browser)
        await ben.enter("Ben")
        await ben.press("Take a seat")
        monkeypatch.setattr(web_server, "HEARTBEAT_SECONDS", 0.1)
        asleep = await served.visit(link, autoping=False, **browser)
        asleep._reading.cancel()
        await host.until(lambda: host.at_table and "away" in host.badges("Ben"))


@runs
async def test_a_guest_plays_and_chats_in_plain_lines_and_the_same_link_brings_them_back(tmp_path):
    async with server() as served:
        host, link = await open_table(served, "toepen", ["human"])
        lines = ["Ben", "sit", "what", "say good luck", "exchange"]
        joining = asyncio.to_thread(run_plain, "join", link, lines=lines, home=tmp_path)
        done, _ = await asyncio.gather(joining, host.press("Keep", "Challenge", "Keep"))
        assert (done.returncode, done.stderr) == (0, "")
        for told in ("What is your name?", "Ann keeps their hand.", "'what' is not one", "Ann challenges you."):
            assert told in done.stdout
        assert "Ben: good luck" in host.notices
        again = await asyncio.to_thread(run_plain, "join", link, lines=[], home=tmp_path)
        assert "Your hand" in again.stdout and "name?" not in again.stdout


@runs
async def test_a_guest_at_a_terminal_saves_the_record(tmp_path):
    async with server(house_rules={"toepen": {"max_deals": 1}}) as served:
        host, link = await open_table(served, "toepen", ["human"])
        lines = ["Ben", "sit", "keep", "fold", "record", "1", "close"]
        joining = asyncio.to_thread(run_plain, "join", link, lines=lines, home=tmp_path)
        done, _ = await asyncio.gather(joining, host.press("Keep", "Knock"))
        assert re.search(r"Saved as .*record-toepen-[\w-]+\.json", done.stdout)


@pytest.mark.parametrize("plain", [True, False])
@runs
async def test_a_guest_at_a_terminal_knocks_out_of_turn(plain, tmp_path):
    async with server() as served:
        host, link = await open_table(served, "toepen", ["human"])

        def play():
            with Terminal("join", link, *["--plain"] * plain, home=tmp_path / "guest") as terminal:
                terminal.wait_for("What is your name?")
                terminal.press("Ben", "Enter")
                terminal.wait_for("Take a seat")
                terminal.press("sit\r" if plain else "J")
                terminal.wait_for("A new hand?")
                terminal.press("keep\r" if plain else "G")
                terminal.wait_until(lambda: "Your lead" in host.scene["question"])
                terminal.wait_for("Waiting for Ann")
                terminal.press("knock\r" if plain else "K")
                terminal.wait_for("You knock")

        await asyncio.gather(asyncio.to_thread(play), host.press("Keep", "Stay"))


@runs
async def test_connections_past_the_limit_are_refused_but_never_the_owner(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 1)
    async with server() as served:
        host, link = await open_table(served, "knight", ["human"])
        await seat_guests(served, host, link, 1)
        with pytest.raises(Exception, match="503"):
            await served.visit(link)
        assert (await served.visit()).at_table
