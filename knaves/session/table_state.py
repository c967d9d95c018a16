"""What a table must remember to be continued later, and its stored form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from knaves.games import find_game
from knaves.games.game import Game
from knaves.players import checked_level
from knaves.session.options import TableOptions
from knaves.session.seat import Seat
from knaves.session.seating import Player, checked_seat_level, is_own_bot, stand_in_for
from knaves.session.timeline import Timeline
from knaves.support.structure import structure
from knaves.support.text import printable


@dataclass(frozen=True)
class _StoredSeat:
    name: str
    level: str
    wishes: Sequence[str] = ()  # The premoves.
    plan: Sequence[str] = ()  # The queued actions.
    ready: bool = False
    stand_in: str = ""

    def seat(self, game: Game) -> Seat:
        """Anyone may have written the file, so a bot that it names is not run: a level stands in for it."""
        if is_own_bot(self.level):
            level, stand_in = self.level, stand_in_for(game, self.level)
        else:
            level, stand_in = checked_seat_level(self.level), self.stand_in and checked_level(self.stand_in)
        player = Player(printable(self.name), level)
        return Seat(player, stand_in, self.ready, list(self.wishes), list(self.plan))


@dataclass(frozen=True)
class _StoredTable:
    """Release 0.2.0 left out the fields that its kind of table did not have."""

    record: dict[str, Any]
    players: Sequence[_StoredSeat]
    between_deals: bool
    used_undo: bool = False
    practice: bool = False
    hints: bool = True
    chosen_seed: bool = False
    challenge: str = ""


@dataclass
class TableState:
    timeline: Timeline
    seats: Sequence[Seat]
    between_deals: bool = False
    used_undo: bool = False

    def to_dict(self, options: TableOptions) -> dict[str, Any]:
        players = [
            seat.player._asdict()
            | {"wishes": [*seat.premoves], "plan": [*seat.queued_actions], "ready": seat.ready}
            | {"stand_in": seat.stand_in}
            for seat in self.seats
        ]
        return {
            **self.timeline.to_dict(),
            "players": players,
            "between_deals": self.between_deals,
            "used_undo": self.used_undo,
            "practice": options.practice,
            "hints": options.hints,
            "chosen_seed": options.chosen_seed,
            **({"challenge": options.challenge} if options.challenge else {}),
        }


def read_table_state(
    data: dict[str, Any], deals: Mapping[int, dict[str, Any]], hosted: bool = False
) -> tuple[TableState, TableOptions]:
    """From all that `Store` gave. Of the options, only those that belong to the match are stored."""
    stored = structure(data, _StoredTable)
    seats = [seat.seat(find_game(stored.record["game"])) for seat in stored.players]
    people = sum(seat.player.is_person for seat in seats)
    in_company = hosted or people > 1
    has_undo = not in_company and (stored.practice or find_game(stored.record["game"]).has_undo)
    timeline = Timeline.restore(data, deals, has_undo)
    if len(seats) != timeline.match.seats or not (people or hosted):
        raise ValueError("it has the wrong number of players")
    options = TableOptions(
        in_company=in_company,
        practice=stored.practice,
        hints=stored.hints,
        chosen_seed=stored.chosen_seed,
        challenge=stored.challenge,
    )
    between_deals = stored.between_deals and timeline.finished_deal is not None
    return TableState(timeline, seats, between_deals, stored.used_undo), options
