"""Runs the server until it is interrupted."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace

import filelock
from aiohttp import web
from yarl import URL

from knaves.storage import Storage
from knaves.storage.hosting import Hosting
from knaves.support.errors import KnavesError
from knaves.ui.web import addresses
from knaves.ui.web.lobby import Lobby
from knaves.ui.web.server import Site


async def serve(storage: Storage, port: int | None, lan: bool, url: URL | None, ready: Callable[[str], object]) -> None:
    """Serves until cancelled. `url` is a proxy's or tunnel's address, and `ready` is given the host's link."""
    with ExitStack() as stack:
        _claim(storage, stack)
        hosting = Hosting.read(storage.folder)
        host = addresses.lan_address() if lan and not url else addresses.LOOPBACK
        listener = stack.enter_context(addresses.listen(lan, port, hosting.port))
        hosting = replace(hosting, port=listener.getsockname()[1])
        hosting.write(storage.folder)

        own, *others = (URL(f"http://{name}:{hosting.port}/") for name in (host, addresses.LOOPBACK, "localhost"))
        doors = Lobby(storage, hosting.token, str(url or own), is_reachable=lan or url is not None)
        stack.callback(doors.close)
        site = Site(doors, {str(address.origin()) for address in (own, url or own, *others)})
        runner = web.ServerRunner(site.server, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            ready(f"{own}{hosting.token}/")
            await asyncio.Event().wait()
        finally:
            await runner.cleanup()


def _claim(storage: Storage, stack: ExitStack) -> None:
    """Two servers would each play the saved tables on in their own way."""
    try:
        stack.enter_context(filelock.FileLock(storage.folder.path / "server.lock", timeout=0))
    except filelock.Timeout:
        raise KnavesError(f"another server is running on {storage.folder.path}: use its link, or stop it") from None
    except OSError:
        pass  # A folder that cannot be written has no tables to share.
