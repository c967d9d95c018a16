"""Runs the server until it is interrupted."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace

import filelock
from aiohttp import web
from yarl import URL

from knaves.session.runners import ThreadRunner
from knaves.storage import Storage
from knaves.storage.hosting import Hosting, new_token
from knaves.support.errors import KnavesError
from knaves.ui.web import addresses, limits
from knaves.ui.web.event_loop import Ticker
from knaves.ui.web.guests import PoolRunner
from knaves.ui.web.lobby import Lobby, Machinery, ServerLinks
from knaves.ui.web.server import WebServer

# How long a thinking thread may keep Python's lock from the event loop, which needs it again after every system call.
SWITCH_SECONDS = 0.0005
# Every frame makes hundreds of objects, and a full collection of garbage stops all the tables at once.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


async def serve(
    storage: Storage,
    *,
    port: int | None,
    lan: bool,
    url: URL | None,
    club: bool,
    language: str = "",
    ready: Callable[..., object],
) -> None:
    """Serves until cancelled. `url` is a proxy's or tunnel's address. A `language` overrides the owner's own.

    `ready` is given the owner's link, and with `club` the club's.
    """
    with ExitStack() as stack:
        _claim(storage, stack)
        hosting = Hosting.read(storage.folder)
        host = addresses.lan_address() if lan and not url else addresses.LOOPBACK
        listener = stack.enter_context(addresses.listen(lan, port, hosting.port))
        club_token = (hosting.club_token or new_token()) if club else ""
        hosting = replace(hosting, port=listener.getsockname()[1], club_token=club_token or hosting.club_token)
        hosting.write(storage.folder)

        own, *others = (URL(f"http://{name}:{hosting.port}/") for name in (host, *addresses.LOOPBACK_NAMES))
        links = ServerLinks(str(url or own), is_reachable=lan or url is not None)
        lobby = stack.enter_context(closing(Lobby(storage, _machinery(stack), links, hosting.token, club_token)))
        lobby.owner.app.forced_language = language
        runner = web.ServerRunner(WebServer(lobby, [own, url or own, *others], url).server, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            ready(f"{own}{hosting.token}/", *([links.link(club_token)] if club else []))
            await asyncio.Event().wait()
        finally:
            lobby.stop_tables()
            await runner.cleanup()


def _machinery(stack: ExitStack) -> Machinery:
    stack.callback(sys.setswitchinterval, sys.getswitchinterval())
    sys.setswitchinterval(SWITCH_SECONDS)
    stack.callback(gc.set_threshold, *gc.get_threshold())
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    moves = PoolRunner(threads=os.cpu_count() or 1, niceness=5)
    analysis = PoolRunner(threads=limits.ANALYSIS_THREADS, niceness=15, longest_queue=limits.WAITING_ANALYSES)
    return Machinery(
        owner=ThreadRunner(),
        moves=stack.enter_context(closing(moves)),
        analysis=stack.enter_context(closing(analysis)),
        ticker=lambda tick: Ticker(tick).wake,
    )


def _claim(storage: Storage, stack: ExitStack) -> None:
    """Two servers would each play the saved tables on in their own way."""
    try:
        stack.enter_context(filelock.FileLock(storage.folder.path / "server.lock", timeout=0))
    except filelock.Timeout:
        raise KnavesError(f"another server is running on {storage.folder.path}: use its link, or stop it") from None
    except OSError:
        pass  # A folder that cannot be written has no tables to share.
