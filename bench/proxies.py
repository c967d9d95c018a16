"""Tries the manual's proxy configurations in real nginx and Caddy, with TLS on loopback and Chromium as the people.

    python bench/proxies.py --idle 150

For each, a host opens a club's table and a guest joins. Then they stay idle, which no connection may drop. Then the
guest's line is cut without a word to either end, and the guest must come back to the same seat by themselves.
It needs `nginx`, `caddy` and `openssl` on the PATH, and starts and stops its own copies of the first two.
"""

import argparse
import asyncio
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from served import LAUNCH, PHONE, Served  # noqa: E402

NAME = "cards.test"
MANUAL = (ROOT / "docs" / "playing" / "club.md").read_text(encoding="utf-8")
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    access_log off;
    server {{ listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {block} }}
}}"""
CADDY = "{{\n admin off\n auto_https off\n servers {{\n protocols h1 h2\n }}\n}}\n{block}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def proxy(kind: str, block: str, folder: Path, port: int, upstream: int) -> Iterator[None]:
    subject = ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run([*certificate, *subject], cwd=folder, check=True, capture_output=True)
    block = block.replace("8052", str(upstream))
    if kind == "nginx":
        (folder / "config").write_text(NGINX.format(port=port, block=block))
        command = ["nginx", "-p", str(folder), "-c", "config", "-e", "stderr"]
    else:
        site = f"https://{NAME}:{port} {{\n bind 127.0.0.1\n tls cert.pem key.pem"
        (folder / "config").write_text(CADDY.format(block=block.replace("cards.example.org {", site)))
        command = ["env", f"HOME={folder}", "caddy", "run", "--config", "config", "--adapter", "caddyfile"]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stderr=log) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None, (folder / "log").read_text()
                time.sleep(0.1)
            yield
        finally:
            process.kill()


def is_listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Relay:
    """The network between the browsers and the proxy. A cut connection stays open, and carries nothing more."""

    def __init__(self, target: int) -> None:
        self._target = target
        self.connections: list[asyncio.Event] = []

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.connections.append(cut := asyncio.Event())

        async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
            with suppress(OSError):
                while data := await source.read(65536):
                    if not cut.is_set():
                        sink.write(data)
            if not cut.is_set():
                sink.close()

        with suppress(asyncio.CancelledError, OSError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


async def tap(page: Page, id: str) -> None:
    await page.locator(f'[data-run="{id}/command"]').first.dispatch_event("click")


async def give_name(page: Page, name: str) -> None:
    await page.get_by_role("textbox").fill(name)
    await page.keyboard.press("Enter")


async def evening(browser: Browser, club: str, relay: Relay, idle: float) -> str:
    host, guest = [await browser.new_page(**PHONE, ignore_https_errors=True) for _ in range(2)]
    sockets: list[object] = []
    for page in (host, guest):
        page.set_default_timeout(90_000)
        page.on("websocket", lambda socket: sockets.append(socket))
    await host.goto(club)
    await tap(host, "invite_friends")
    await tap(host, "start")
    await give_name(host, "Ann")
    link = await host.get_by_text(re.compile(f"^https://{NAME}")).inner_text()
    hosts_connections = len(relay.connections)
    await guest.goto(link)
    await give_name(guest, "Ben")
    await tap(guest, "sit")
    await guest.get_by_text("Ben (you)").wait_for()
    await tap(host, "start")
    hand = guest.get_by_role("region", name="Your hand").get_by_role("button")
    await hand.nth(16).wait_for()
    assert [cookie["secure"] for cookie in await guest.context.cookies()] == [True]

    await asyncio.sleep(idle)
    assert len(sockets) == 2, "a connection dropped while nothing happened"

    began = time.monotonic()
    async with guest.expect_websocket() as reopened:
        for connection in relay.connections[hosts_connections:]:
            connection.set()
    await (await reopened.value).wait_for_event("framereceived")
    back = time.monotonic() - began
    await guest.get_by_text("The connection is lost").wait_for(state="detached")
    await hand.nth(16).wait_for()
    await tap(guest, "chat")
    await tap(guest, "react:thanks")
    await host.get_by_text("Ben: Thanks!").first.wait_for()
    return f"idle for {idle:.0f} s; after the cut, the guest was back in {back:.0f} s"


async def check(browser: Browser, kind: str, block: str, idle: float) -> None:
    path, port = "/club" * ("/club" in block), free_port()
    relay = Relay(port)
    listener = await asyncio.start_server(relay.carry, "127.0.0.1", 0)
    url = f"https://{NAME}:{listener.sockets[0].getsockname()[1]}{path}"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        served = stack.enter_context(Served(folder / "home", "--club", "--url", url))
        club, upstream = served.process.stdout.readline().strip(), int(re.findall(r":(\d+)/", served.link)[0])
        stack.enter_context(proxy(kind, block, folder, port, upstream))
        print(f"{kind} at {url}: {await evening(browser, club, relay, idle)}", flush=True)


async def check_all(idle: float) -> None:
    blocks = re.findall(r"```(nginx|caddy)\n(.*?)```", MANUAL, re.DOTALL)
    blocks += [(kind, block.replace("/club/", "/")) for kind, block in blocks if kind == "nginx"]
    arguments = [*LAUNCH["args"], "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**LAUNCH | {"args": arguments})
        async with asyncio.TaskGroup() as checks:
            for kind, block in blocks:
                checks.create_task(check(browser, kind, block, idle))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--idle", type=float, default=150, help="seconds; nginx drops a silent connection after 60")
    asyncio.run(check_all(parser.parse_args().idle))


if __name__ == "__main__":
    main()
