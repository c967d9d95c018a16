"""What is stored of a hosted table, beside the save of its match."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from knaves.games import find_game
from knaves.session.hosting.chat import ChatLine
from knaves.session.hosting.members import RoomMember
from knaves.session.seating import HUMAN, checked_seat_level
from knaves.storage import Save
from knaves.storage.hosting import checked_token, new_token
from knaves.support.structure import structure

LONGEST_TALLY = 100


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
    members: list[RoomMember]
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

    def add_to_tally(self, names: Sequence[str], winners: Sequence[int]) -> None:
        """Counts the match. A person has one line whatever their name, and a computer player one for each name."""
        for seat, (member, name) in enumerate(zip(self.match_seats, names, strict=True)):
            lines = (line for line in self.tally if line.member == member and (member or line.name == name))
            if (line := next(lines, None)) is None:
                self.tally.append(line := TallyLine(name, member))
            line.name, line.matches = name, line.matches + 1
            line.wins += seat in winners
        del self.tally[:-LONGEST_TALLY]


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
        RoomMember(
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
