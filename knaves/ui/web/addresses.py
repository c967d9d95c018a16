"""Where the server listens, and the addresses that its links carry."""

import errno
import socket
from contextlib import suppress

from yarl import URL

from knaves.support.errors import KnavesError
from knaves.support.text import quoted

LOOPBACK = "127.0.0.1"
LOOPBACK_NAMES = (LOOPBACK, "localhost")
EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8052
_WINDOWS_IN_USE, _WINDOWS_DENIED = 10048, 10013  # WSAEADDRINUSE and WSAEACCES.
# Reserved for documentation (RFC 5737), so it is always reached by the default route.
_ELSEWHERE = ("192.0.2.1", 9)


def lan_address() -> str:
    """This machine's address on its network. Connecting a UDP socket only picks a route, and sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError as error:
        raise KnavesError(f"--lan finds no network ({error.strerror}): connect to one, or give --url") from None


def listen(lan: bool, port: int | None, last_port: int) -> socket.socket:
    """Unless a port is named, the last one is taken again if it is free, since the links that are out carry it."""
    interface = EVERY_INTERFACE if lan else LOOPBACK
    if not port:
        with suppress(OSError):
            return socket.create_server((interface, last_port or (DEFAULT_PORT if port is None else 0)))
    try:
        return socket.create_server((interface, port or 0))
    except OSError as error:
        raise KnavesError(f"cannot listen on port {port}: {_cause(error)}") from None


def _cause(error: OSError) -> str:
    """Windows gives a socket's errors numbers of its own, which `os.strerror` does not know.

    >>> _cause(OSError(10048, "Only one usage of each socket address is normally permitted"))
    'it is already in use. Stop the program that has it, or give another --port'
    """
    if error.errno in (errno.EADDRINUSE, _WINDOWS_IN_USE):
        return "it is already in use. Stop the program that has it, or give another --port"
    if error.errno in (errno.EACCES, _WINDOWS_DENIED):
        return "permission is denied. Give another --port, above 1023"
    return error.strerror or str(error)


def web_address(text: str, name: str) -> URL:
    """An address as a person gave it, ending in a slash. `name` is what an error calls it.

    >>> str(web_address(" <HTTPS://Cards.example.org:443/knaves> ", "--url"))
    'https://cards.example.org/knaves/'
    """
    with suppress(ValueError):
        url = URL(text.strip().strip("<>"))
        if url.scheme in ("http", "https") and url.host:
            return url.origin().with_path(url.path.rstrip("/") + "/")
    raise KnavesError(f"{name} must be an address that begins with http:// or https://, not {quoted(text)}")
