"""What can be sent in a link: a finished deal, or a challenge to play the same cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.matches.match import Match, checked_seed, whole_number
from knaves.matches.records import Reading, read_record
from knaves.players import checked_level
from knaves.session.seating import HUMAN, checked_name, stand_in_levels
from knaves.support.errors import KnavesError, NotationError
from knaves.support.language import gettext
from knaves.support.link_data import pack_link, unpack_link
from knaves.support.structure import structure, unstructure

# A challenge from a table of several people is played against this level.
_LEVEL_FOR_A_PERSON = "normal"


def _record_up_to(match: Match, number: int, *, same_chances: bool) -> dict[str, Any]:
    """A record that ends with that deal. It has no seed, which would give away the deals to come.

    It leaves the earlier deals out if the deal goes the same way without them. With `same_chances`, so must the match.
    """
    record, deal = match.record(), match.deals[number - 1]
    del record["seed"]
    record["deals"] = record["deals"][:number]
    standing = deal.standing
    alone = record | {"dealer": standing.dealer, "scores": [*standing.scores], "deals": record["deals"][-1:]}
    if not (same_chances and any(standing.games_won)):
        with suppress(KnavesError):
            if _course_of(read_record(alone).match.deals[0]) == _course_of(deal):
                return alone
    return record


def _unplayed(deal: dict[str, Any]) -> dict[str, Any]:
    """A deal of a record as it was dealt. Its reshuffles go too, since other play makes another pile."""
    return {name: value for name, value in deal.items() if name != "reshuffles"} | {"actions": []}


def _course_of(deal: Deal[Any]) -> list[Event]:
    """All its events but the one that gives its number."""
    return [event for event in deal.events if event.kind != "deal"]


@dataclass(frozen=True)
class SharedDeal:
    """Deal `number` of a record, as it is seen from a seat. `names` are by seat, if they are known."""

    record: dict[str, Any]
    number: int
    seat: int
    names: Sequence[str] = ()

    @classmethod
    def of(cls, reading: Reading, number: int, seat: int, names: Sequence[str] = ()) -> Self:
        if not reading.lists_every_card:
            # The match has cards that only the seed filled in, so the record goes as it was written.
            return cls({**reading.document}, number, seat, names)
        record = _record_up_to(reading.match, number, same_chances=True)
        return cls(record, len(record["deals"]), seat, names)

    def packed(self) -> str:
        return pack_link(unstructure(self))

    @classmethod
    def unpack(cls, packed: str) -> tuple[Self, Reading]:
        """With its record, read and checked."""
        shared = structure(unpack_link(packed), cls)
        reading = read_record(shared.record)
        seats = reading.match.seats
        whole_number(shared.number, "the deal", range(1, len(reading.match.deals) + 1))
        whole_number(shared.seat, "the seat", range(seats))
        names = [*map(checked_name, shared.names)] if len(shared.names) == seats else []
        return cls(shared.record, shared.number, shared.seat, names), reading


@dataclass(frozen=True)
class Challenge:
    """The cards that somebody called `name` held at `seat`, against computer players of these `levels`, clockwise.

    A challenge to a whole match has its final `scores`, and a record with no actions. A challenge to one deal has no
    scores, and its record ends with that deal as it was played.
    """

    record: dict[str, Any]
    seat: int
    levels: Sequence[str]
    name: str = ""
    scores: Sequence[int] = ()
    winners: Sequence[int] = ()

    @classmethod
    def to_deal(cls, match: Match, number: int, seat: int, levels: Sequence[str], name: str) -> Self:
        return cls(_record_up_to(match, number, same_chances=False), seat, _computer_levels(match, levels), name)

    @classmethod
    def to_match(cls, match: Match, seat: int, levels: Sequence[str], name: str) -> Self:
        """The match must be over."""
        record = match.record()
        record["deals"] = [_unplayed(record["deals"][0])]
        return cls(record, seat, _computer_levels(match, levels), name, match.scores, match.winners)

    def packed(self) -> str:
        return pack_link(unstructure(self))

    @classmethod
    def unpack(cls, packed: str) -> Self:
        given = structure(unpack_link(packed), cls)
        reading = read_record(given.record)
        match = reading.match
        seats = range(match.seats)
        for seat in (given.seat, *given.winners):
            whole_number(seat, "the seat", seats)
        if given.scores:
            is_whole = len(given.scores) == len(seats) and not match.winners and all(abs(n) < 1e6 for n in given.scores)
        else:
            is_whole = bool(given.record["deals"]) and match.deals[: given.deal_number][-1].outcome is not None
        if not reading.lists_every_card or not is_whole or len(given.levels) != len(seats) - 1:
            raise NotationError(gettext("the link holds no challenge that can be played"))
        levels = [*map(checked_level, given.levels)]
        return cls(given.record, given.seat, levels, checked_name(given.name), given.scores, given.winners)

    @property
    def is_whole_match(self) -> bool:
        return bool(self.scores)

    @property
    def deal_number(self) -> int:
        """Of a challenge to one deal."""
        return len(self.record["deals"])

    def new_match(self) -> Match:
        """The friend's match, where their play starts."""
        if self.is_whole_match:
            return read_record(self.record).match
        *earlier, deal = self.record["deals"]
        deals = [*earlier, _unplayed(deal)]
        return read_record(self.record | {"seed": checked_seed(None), "deals": deals}).match

    def played(self) -> Reading:
        """The challenger's own play of a challenge to one deal."""
        return read_record(self.record)


def _computer_levels(match: Match, levels: Sequence[str]) -> list[str]:
    return [_LEVEL_FOR_A_PERSON if level == HUMAN else level for level in stand_in_levels(match.game, levels)]
