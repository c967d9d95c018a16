"""The secrets that keep links and seats the same when a server or a terminal starts again."""

import hashlib
import re
import secrets
from dataclasses import asdict, dataclass, field

from knaves.storage.folder import Folder, Json
from knaves.support.language import gettext
from knaves.support.structure import structure

HOSTING = "server.json"
DEVICE = "device.json"
TOKEN_BYTES = 16


def new_token() -> str:
    """The secret part of a link. It is all letters and digits, so that no messenger takes its end for punctuation.

    >>> len(new_token())
    32
    """
    return secrets.token_hex(TOKEN_BYTES)


def checked_token(token: object) -> str:
    """A stored token. One that could be guessed marks its file as damaged.

    >>> checked_token("open")
    Traceback (most recent call last):
    ValueError: not a token
    """
    if not re.fullmatch(f"[0-9a-f]{{{2 * TOKEN_BYTES}}}", text := structure(token, str)):
        raise ValueError(gettext("not a token"))
    return text


@dataclass(frozen=True)
class Hosting:
    """The owner's token, the port last listened on, and the club's token once there has been a club."""

    token: str = field(default_factory=new_token)
    port: int = 0
    club_token: str = ""

    @classmethod
    def read(cls, folder: Folder) -> "Hosting":
        return folder.read(HOSTING, _parse) or cls()

    def write(self, folder: Folder) -> None:
        folder.update(HOSTING, _parse, lambda data: data.update(asdict(self)))


def device_name(folder: Folder, server: str) -> str:
    """The secret by which a server knows this data folder's `knaves join`. No other server can tell it."""

    def parse(data: Json) -> str:
        return checked_token(data["secret"])

    if (secret := folder.read(DEVICE, parse)) is None:
        fresh = new_token()
        folder.update(DEVICE, parse, lambda data: data.setdefault("secret", fresh))
        secret = folder.read(DEVICE, parse)
    return hashlib.sha256(f"{secret} {server}".encode()).hexdigest()[: 2 * TOKEN_BYTES]


@dataclass(frozen=True)
class _StoredHosting:
    token: str
    port: int
    club_token: str = ""


def _parse(data: Json) -> Hosting:
    stored = structure(data, _StoredHosting)
    return Hosting(
        checked_token(stored.token), stored.port % 2**16, stored.club_token and checked_token(stored.club_token)
    )
