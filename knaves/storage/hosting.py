"""What keeps the host's link the same when the server starts again."""

import re
import secrets
from dataclasses import asdict, dataclass, field

from knaves.storage.folder import Folder, Json
from knaves.support.language import gettext
from knaves.support.structure import structure

HOSTING = "server.json"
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
    """The host's token, and the port last listened on."""

    token: str = field(default_factory=new_token)
    port: int = 0

    @classmethod
    def read(cls, folder: Folder) -> "Hosting":
        return folder.read(HOSTING, _parse) or cls()

    def write(self, folder: Folder) -> None:
        folder.update(HOSTING, _parse, lambda data: data.update(asdict(self)))


@dataclass(frozen=True)
class _StoredHosting:
    token: str
    port: int


def _parse(data: Json) -> Hosting:
    stored = structure(data, _StoredHosting)
    return Hosting(checked_token(stored.token), stored.port % 2**16)
