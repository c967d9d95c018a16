"""The people at a hosted table, and their keys."""

import hashlib
from dataclasses import dataclass, field

from knaves.storage.hosting import TOKEN_BYTES, checked_token
from knaves.support.text import printable


def member_key(link: str, device: str) -> str:
    """The key of whoever joins by this link from this device. Neither the link nor another member's key tells it.

    >>> len(member_key("0" * 32, "1" * 32))
    32
    """
    return hashlib.sha256(f"{link} {device}".encode()).hexdigest()[: 2 * TOKEN_BYTES]


@dataclass
class RoomMember:
    """Someone at a hosted table, seated or watching. The `key` is a secret, and is also a link to their place."""

    number: int
    key: str
    name: str = ""  # Empty until they have given one.
    mutes_all: bool = False
    muted: list[int] = field(default_factory=list)  # The members whose chat they do not see.
    # The deal, as its match and number, and the seat of the last hand that they were shown before they gave it up.
    last_deal: str = ""
    last_seat: int = 0

    def __post_init__(self) -> None:
        self.key, self.name = checked_token(self.key), printable(self.name)
