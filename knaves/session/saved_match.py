"""Keeps a table in the data folder: as a save while it is played, and as a record and a result afterwards."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from knaves.session.effects import Store
from knaves.session.migration import from_format_1
from knaves.session.seating import shown_name
from knaves.session.table import Table
from knaves.session.table_state import read_table_state
from knaves.session.tables import changed_rules
from knaves.storage import MatchResult, Save, Storage
from knaves.storage.folder import DAMAGE, OutOfReachError
from knaves.support.errors import KnavesError, NotationError
from knaves.support.language import ENGLISH, N_, gettext, reading_in
from knaves.support.structure import structure
from knaves.support.text import printable


@contextmanager
def reading_save() -> Iterator[None]:
    """Turns any sign of damage into a KnavesError."""
    try:
        yield
    except OutOfReachError:
        raise
    except DAMAGE as error:
        raise KnavesError(gettext("the saved match cannot be read: {cause}", cause=error)) from None


@dataclass(frozen=True)
class _StoredOwner:
    seat: int | None = None  # Left out by release 0.2.0 where only one person played.


class SavedMatch:
    """A `TableStore`. The result counts in the statistics of the person at `seat`."""

    def __init__(self, storage: Storage, save: Save, seat: int) -> None:
        self.storage, self.save, self.seat = storage, save, seat
        self._replaced: Save | None = None

    @classmethod
    def open(cls, storage: Storage, save: Save) -> tuple[Table, "SavedMatch"]:
        """A save of any release. One that is damaged raises a KnavesError, and is left as it is."""
        with reading_save():
            data, deals = from_format_1(save.state) if save.format == 1 else (save.state, save.deals())
            table = Table(*read_table_state(data, deals))
            people = [seat for seat, player in enumerate(table.players) if player.is_person]
            seat = structure(data, _StoredOwner).seat
            if seat is not None and seat not in people:
                raise ValueError("no person has its seat")
        if save.format == 1:
            save.write(save.title, save.summary, data, deals)
        return table, cls(storage, save, people[0] if seat is None else seat)

    @property
    def save_id(self) -> str:
        return self.save.id

    def write(self, table: Table, store: Store) -> None:
        """A finished match is saved too, so that its end is not lost if its record cannot be written."""
        write_save(self.save, table, store, self.seat)
        if self._replaced:
            self._replaced.discard(self.save)
            self._replaced = None

    def finish(self, table: Table) -> None:
        self.storage.keep_match(self.save, table.match.record(), match_result(table, self.seat))

    def move_on(self) -> None:
        self._replaced, self.save = self.save, self.storage.new_save(self.save.kind)


def shown_summary(save: Save) -> str:
    """A save's summary in the reader's language. The stored one is English, and all that an older save has."""
    try:
        return _worded(structure(save.state.get("standings"), _Standings))
    except NotationError:
        return save.summary


@dataclass(frozen=True)
class _Standings:
    deal: int
    score_title: str
    names: Sequence[str]  # Clockwise from the person, whose name is empty if they play alone.
    scores: Sequence[int]


def _worded(standings: _Standings) -> str:
    """Such as `Deal 3. Points: you 12, West 4, East 9.`"""
    scores = [
        gettext("{name} {score}", name=shown_name(name), score=score) if name else gettext("you {score}", score=score)
        for name, score in zip(standings.names, standings.scores, strict=False)
    ]
    text = N_("Deal {number}. {title}: {scores}.")
    return printable(
        gettext(text, number=standings.deal, title=gettext(standings.score_title), scores=", ".join(scores))
    )


def write_save(save: Save, table: Table, store: Store, seat: int) -> None:
    """With the standings that the menu shows, from the side of the person at `seat`."""
    players, scores = table.players, table.deal.scores
    clockwise = [(seat + step) % len(players) for step in range(len(players))]
    standings = _Standings(
        deal=table.deal.standing.deal_number,
        score_title=table.deal.score_title,
        names=[players[each].name if table.options.in_company or each != seat else "" for each in clockwise],
        scores=[scores[each] for each in clockwise],
    )
    with reading_in(ENGLISH):
        summary = _worded(standings)
    state = store.state | {"seat": seat, "standings": vars(standings)}
    save.write(table.match.game.title, summary, state, store.deals)


def match_result(table: Table, seat: int) -> MatchResult:
    """A finished match as the statistics count it, for the person at `seat`."""
    match, players = table.match, [each.counted_player for each in table.seats]
    return MatchResult(
        game=match.game.name,
        seat=seat,
        levels=tuple(player.level for player in (*players[seat + 1 :], *players[:seat])),
        scores=tuple(match.scores),
        winners=tuple(match.winners),
        used_undo=table.state.used_undo,
        rules=changed_rules(match.rules),
        seed=match.seed,
        finished_at=time.time(),
        practice=table.options.practice,
        names=tuple(player.name for player in players),
    )
