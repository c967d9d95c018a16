"""Brings a match that release 0.1.0 saved up to today's format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from knaves.matches.match import whole_number
from knaves.matches.records import load_match
from knaves.session.options import TableOptions
from knaves.session.seat import Seat
from knaves.session.seating import seat_players
from knaves.session.table_state import TableState
from knaves.session.timeline import Json, Moment, Timeline
from knaves.support.structure import structure


@dataclass(frozen=True)
class _MatchOfFormat1:
    record: dict[str, Any]  # With every deal.
    seat: int
    levels: Sequence[str]
    undo_points: Sequence[int]  # Counted from the start of the match.
    wishes: Sequence[str]
    plan: Sequence[str]
    between_deals: bool
    used_undo: bool


def from_format_1(data: Json) -> tuple[Json, dict[int, Json]]:
    """The state, and the deals for the journal."""
    old = structure(data, _MatchOfFormat1)
    match = load_match(old.record)
    seats = [Seat(player) for player in seat_players(match, old.seat, old.levels)]
    seats[old.seat].premoves, seats[old.seat].queued_actions = list(old.wishes), list(old.plan)
    moments = [
        Moment(number, count)
        for number, deal in enumerate(match.deals, 1)
        for count in range(len(deal.actions()) + (deal is match.deal))
    ]
    marks = [moments[whole_number(point, "an undo", range(len(moments)))] for point in old.undo_points]
    timeline = Timeline(match, bool(marks), marks)
    state = TableState(timeline, seats, between_deals=old.between_deals, used_undo=old.used_undo)
    return state.to_dict(TableOptions()), timeline.take_changed_deals()
