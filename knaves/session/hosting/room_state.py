"""What is stored of a hosted table, beside the save of its match."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from knaves.games import find_game
from knaves.session.hosting.chat import ChatLine
from knaves.session.seating import HUMAN, checked_seat_level
from knaves.storage import Save
from knaves.storage.hosting import TOKEN_BYTES, checked_token, new_token
from knaves.support.structure import structure
from knaves.support.text import printable


def member_key(link: str, device: str) -> str:
    """The key of whoever joins by this link from this device. Neither the link nor another member's key tells it.

    >>> len(member_key("0" * 32, "1" * 32))
    32
    """
    return hashlib.sha256(f"{link} {device}".encode()).hexdigest()[: 2 * TOKEN_BYTES]


@dataclass
class Member:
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


@dataclass(frozen=True)
class Chair:
    """A seat of the coming match: a member's, a computer player's of some level, or free."""

    member: int | None = None
    level: str = HUMAN

    def __post_init__(self) -> None:
        checked_seat_level(self.level)

    @property
    def is_free(self) -> bool:
        return self.member is None and self.level == HUMAN


@dataclass
class TallyLine:
    name: str
    member: int | None = None  # None for a computer player.
    matches: int = 0
    wins: int = 0


@dataclass
class RoomState:
    game: str
    rules: dict[str, Any]
    chairs: list[Chair]
    members: list[Member]
    host: int
    owner: int | None = None  # Whoever runs the server, at a table that is not a club's.
    links: list[str] = field(default_factory=lambda: [new_token()])  # Only the last lets new people in.
    watch_link: str = ""  # Release 0.2.0 gave each table one. It needs no name, and only shows the table.
    withdrawn_keys: list[str] = field(default_factory=list)
    members_so_far: int = 0
    locked: bool = False
    listed: bool = True  # Whether a club shows it among its open tables.
    hints: bool = False
    turn_seconds: int = 0  # 0 for no turn clock.
    match_id: str = ""  # The save of the match in play, or of the last one.
    match_seats: list[int | None] = field(default_factory=list)  # The members who play in it, by seat.
    has_begun: bool = False
    tallied_match: str = ""
    tally: list[TallyLine] = field(default_factory=list)
    chat: list[ChatLine] = field(default_factory=list)

    def __post_init__(self) -> None:
        numbers = {member.number for member in self.members}
        seated = {self.host, self.owner, *(chair.member for chair in self.chairs), *self.match_seats} - {None}
        if not seated <= numbers or not self.links:
            raise ValueError("it names someone who is not at the table")
        if len(self.chairs) != find_game(self.game).rules.read(self.rules).seats:
            raise ValueError("it has the wrong number of seats")
        for token in (*self.links, *filter(None, [self.watch_link])):
            checked_token(token)
        self.members_so_far = max(self.members_so_far, *numbers)


@dataclass(frozen=True)
class _PlayerOf020:
    name: str
    level: str


@dataclass(frozen=True)
class _HostedMatchOf020:
    record: dict[str, Any]
    players: Sequence[_PlayerOf020]
    seat: int  # The host's.
    tokens: Sequence[str | None]  # One for each guest's seat, and last the watchers'.
    unnamed: Sequence[int]
    has_begun: bool
    hints: bool


def holds_its_own_links(save: Save) -> bool:
    """Whether this is a hosted match of release 0.2.0, which had no room."""
    return "tokens" in save.state


def room_around(save: Save) -> RoomState:
    """A room for such a match. Each guest's link becomes their key."""
    old = structure(save.state, _HostedMatchOf020)
    seats = [seat + 1 if player.level == HUMAN else None for seat, player in enumerate(old.players)]
    members = [
        Member(
            number=seat + 1,
            key=new_token() if seat == old.seat else checked_token(old.tokens[seat]),
            name="" if seat in old.unnamed else player.name,
        )
        for seat, player in enumerate(old.players)
        if player.level == HUMAN
    ]
    return RoomState(
        game=old.record["game"],
        rules=old.record["rules"],
        chairs=[Chair(member, player.level) for member, player in zip(seats, old.players, strict=True)],
        members=members,
        host=old.seat + 1,
        owner=old.seat + 1,
        watch_link=checked_token(old.tokens[len(old.players)]),
        hints=old.hints,
        match_id=save.id,
        match_seats=seats,
        has_begun=old.has_begun,
    )
