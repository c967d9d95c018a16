import asyncio
import json
import os
import socket
import stat
import subprocess
import sys

import aiohttp
import pytest
from served import Served
from visitors import open_table, runs, server
from yarl import URL

from knaves.storage import Storage
from knaves.support.errors import KnavesError
from knaves.ui.web import addresses, limits
from knaves.ui.web.wire import LARGEST_ORDER, CloseCode


async def status(served, url, **headers):
    async with served.session.get(url, headers=headers, allow_redirects=False) as response:
        return response.status


@runs
async def test_without_the_token_there_is_nothing_but_one_refusal():
    async with server() as served:
        root, token = served.link[:-33], served.link[-33:-1]
        answers = set()
        for path in ["", "main.js", "socket", "favicon.ico", token[:-1] + "/", token + "0/", "é/", "x/" + token + "/"]:
            for method in ("GET", "POST"):
                async with served.session.request(method, root + path) as response:
                    answers.add((response.status, await response.text()))
        assert answers == {(403, "This link does not work. Ask the host for another.\n")}
        assert [await status(served, served.link + name) for name in ("", "main.js", "socket")] == [200, 200, 426]
        assert await status(served, served.link[:-1]) == 308
        assert await status(served, URL(served.link + "%2e%2e/server.py", encoded=True)) == 404


@runs
async def test_another_host_or_origin_is_refused_even_with_the_token():
    async with server() as served:
        port = URL(served.link).port
        assert await status(served, served.link, Host=f"localhost:{port}") == 200
        for host in ("cards.example", f"cards.example:{port}", "127.0.0.1.example", ""):
            assert await status(served, served.link, Host=host) == 403
        for origin in ("http://cards.example", "null", f"http://127.0.0.1:{port + 1}", f"https://127.0.0.1:{port}"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await served.visit(origin=origin)
        await served.visit(origin=f"http://127.0.0.1:{port}")


@runs
async def test_the_page_may_load_nothing_from_elsewhere_and_tells_nobody_its_address():
    async with server() as served, served.session.get(served.link) as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert response.headers["Referrer-Policy"] == "no-referrer"


@runs
async def test_behind_a_proxy_its_host_and_origin_are_ours():
    async with server(url=addresses.web_address("https://Cards.example:443/knaves", "--url")) as served:
        await served.visit(origin="https://cards.example", headers={"Host": "cards.example"})
        assert await status(served, served.link, Origin="http://cards.example") == 403


@runs
async def test_a_proxy_may_leave_its_port_out_of_the_host_and_a_tunnel_may_change_the_port():
    async with server(url=addresses.web_address("https://cards.example:8443/knaves", "--url")) as served:
        await served.visit(origin="https://cards.example:8443", headers={"Host": "cards.example"})
        await served.visit(origin="http://localhost:9000", headers={"Host": "localhost:9000"})
        assert await status(served, served.link, Host="cards.example", Origin="https://cards.example:9") == 403


@pytest.mark.parametrize("lan", [False, True])
@runs
async def test_only_lan_listens_beyond_this_machine_and_then_the_link_has_its_address(lan, monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address):
        asked.append(address[0])
        return create_server(("127.0.0.1", address[1]))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(addresses, "lan_address", lambda: "192.0.2.7")
    async with server(lan=lan) as served:
        link = URL(served.link)
        assert (asked, link.host) == ((["0.0.0.0"], "192.0.2.7") if lan else (["127.0.0.1"], "127.0.0.1"))
        assert await status(served, link.with_host("127.0.0.1"), Host=f"192.0.2.7:{link.port}") == (200 if lan else 403)


@pytest.mark.parametrize(
    "message",
    ["", "[]", "{", '{"number": 1}', '{"question": "1", "number": 1}', '{"question": 1, "number": 1e999}', b"\xff"],
)
@runs
async def test_a_message_that_is_no_order_ends_that_connection_only(message):
    async with server() as served:
        host = await served.visit()
        await (host.socket.send_str if isinstance(message, str) else host.socket.send_bytes)(message)
        assert await host.closed() == CloseCode.BAD_ORDER
        assert "Match" in (await served.visit()).controls()


@runs
async def test_too_large_and_too_many_messages_are_refused():
    async with server() as served:
        guest = await served.visit((await open_table(served, "knight", ["human"]))[1])
        await guest.send(text="x" * LARGEST_ORDER)
        assert guest.farewell == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        host = await served.visit()
        for _ in range(limits.LONGEST_BURST + limits.MESSAGES_A_SECOND):
            await host.socket.send_json({"question": 0, "number": 0})
        assert await host.closed() == CloseCode.TOO_FAST


@runs
async def test_too_many_pings_and_too_many_openings_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_BURST", 3)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0.001)
    async with server() as served:
        for _ in range(3):
            host = await served.visit()
        for _ in range(4):
            await host.socket.ping()
        assert await host.closed() == CloseCode.TOO_FAST
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await served.visit()


@runs
async def test_idle_connections_make_way_for_a_link_and_time_out(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 5)
    async with server() as served:
        seated = await served.visit()
        idle = [await asyncio.open_connection("127.0.0.1", URL(served.link).port) for _ in range(8)]
        for reader, _ in idle[:3]:
            assert await reader.read() == b""
        await seated.press("Settings")
        assert (await served.visit()).scene["title"] == "Settings"
        monkeypatch.setattr(limits, "SECONDS_TO_ASK", 0.01)
        reader, _ = await asyncio.open_connection("127.0.0.1", URL(served.link).port)
        assert await reader.read() == b""


@runs
async def test_a_repeated_or_late_order_does_nothing():
    async with server(sound=True) as served:
        host = await served.visit()
        opening = await host.press("Settings")
        switching = await host.press("Sound")
        await host.socket.send_json(switching)
        await host.send(question=opening["question"], run=switching["run"])
        await host.send(run="No such/command")
        assert Storage().settings.sound is False


@runs
async def test_a_second_connection_takes_over_the_same_screen():
    async with server() as served:
        first = await served.visit()
        await first.press("Settings")
        second = await served.visit()
        assert await first.closed() == CloseCode.TAKEN_OVER
        assert second.scene == first.scene
        await second.press("Back", "Quit")
        assert await second.closed() == CloseCode.LEFT
        assert "Match" in (await served.visit()).controls()


@runs
async def test_a_second_server_on_the_same_folder_is_refused():
    async with server():
        with pytest.raises(KnavesError, match="another server is running"):
            async with server():
                pass


def test_the_link_outlives_a_kill_and_is_kept_private(home):
    with Served(home) as first:
        with socket.create_connection(("127.0.0.1", URL(first.link).port)) as garbage:
            garbage.sendall(b"\x16\x03\x01 no HTTP\r\n\r\n")
            assert b" 400 " in garbage.recv(100)
        taken = subprocess.run(
            [sys.executable, "-m", "knaves", "serve", "--no-open", "--port", str(URL(first.link).port)],
            env={**os.environ, "KNAVES_HOME": str(home / "other")},
            capture_output=True,
            text=True,
        )
        assert (taken.returncode, taken.stdout) == (2, "")
        assert "it is already in use" in taken.stderr
    with Served(home) as second:
        assert second.link == first.link
    assert stat.S_IMODE((home / "server.json").stat().st_mode) == 0o600


@pytest.mark.parametrize(("token", "kept"), [("0123456789abcdef" * 2, True), ("", False), ("open", False)])
@runs
async def test_a_stored_token_is_kept_unless_it_could_be_guessed(home, token, kept):
    home.mkdir()
    (home / "server.json").write_text(json.dumps({"format": 1, "token": token, "port": 0}))
    async with server() as served:
        assert (URL(served.link).parts[1] == token, len(URL(served.link).parts[1])) == (kept, 32)


@pytest.mark.parametrize("arguments", [["serve"], ["join", "http://127.0.0.1:1/x/"]])
def test_without_the_extra_the_command_says_what_to_install(arguments):
    program = "import sys; sys.modules['aiohttp'] = None; from knaves.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "pip install '.[web]'" in done.stderr
