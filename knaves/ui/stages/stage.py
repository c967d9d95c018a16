"""The stage that any game has: cues for its cards and its ending, and a sheet of what each deal adds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Generic, NamedTuple, TypeVar

from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.games import GAMES
from knaves.support.language import N_, gettext, ngettext
from knaves.ui.presenters.wording import Names, number, signed
from knaves.ui.staging import CueKind, DealSheet, Reservation, SheetLine, StageCue, Staging

GameView = TypeVar("GameView", bound=View)
LATEST_CUES = 16  # Enough for the end of a deal at a table of eight.


class Happening(NamedTuple):
    """A cue before it is numbered. Its seat is the match's own number."""

    kind: CueKind
    seat: int | None = None
    text: str = ""


def points_moved(seat: int, points: int) -> list[Happening]:
    return [Happening(CueKind.GAIN if points > 0 else CueKind.LOSS, seat, signed(points))] if points else []


class Stage(Generic[GameView]):
    lowest_wins: ClassVar[bool] = False

    def __init__(self, view: GameView, names: Names) -> None:
        self.view, self.names = view, names

    def place(self, seat: int) -> int:
        """Where a seat of the match is among the scene's seats."""
        return self.names.clockwise.index(seat)

    def latest(self, kind: str) -> Event | None:
        return next((event for event in reversed(self.view.deal_events) if event.kind == kind), None)

    def still(self) -> Staging:
        """The room and its props alone, for a table that is stepped through."""
        return Staging(GAMES[self.view.game].setting, self.view.deal_number)

    def live(self) -> Staging:
        """With all that a table in play has."""
        happenings = [happening for event in self.view.deal_events for happening in self.happenings(event)]
        cues = [
            StageCue(count, kind, None if seat is None else self.place(seat), text)
            for count, (kind, seat, text) in list(enumerate(happenings))[-LATEST_CUES:]
        ]
        return replace(
            self.still(), gathered=self.is_gathered(), reservations=self.reservations(), cues=cues, sheet=self._sheet()
        )

    def is_gathered(self) -> bool:
        return False

    def reservations(self) -> list[Reservation]:
        """They must stay the same for the whole match."""
        return []

    def happenings(self, event: Event) -> Iterator[Happening]:
        view = self.view
        match event.kind:
            case "deal":
                yield Happening(CueKind.DEAL)
            case "play":
                yield Happening(CueKind.PLAY, event.seat)
            case "trick":
                yield Happening(CueKind.TRICK, event.seat)
            case "deal_over" if not view.winners:
                yield Happening(CueKind.DEAL_OVER)
            case "match_over":
                has_lost = self.names.is_you(view.seat) and view.seat not in view.winners
                yield Happening(CueKind.DEFEAT if has_lost else CueKind.VICTORY)

    def columns(self, added: Sequence[int]) -> dict[str, Sequence[str]]:
        """The sheet's headings, each with a cell for every seat. `added` is what the deal added to each score."""
        scores = self.view.scores
        return {
            gettext("Before"): [number(score - points) for score, points in zip(scores, added, strict=True)],
            gettext("This deal"): list(map(signed, added)),
            gettext("Total"): list(map(number, scores)),
        }

    def remark(self, seat: int) -> str:
        return ""

    def footnote(self) -> str:
        return ""

    def _sheet(self) -> DealSheet | None:
        view, ending = self.view, self.latest("deal_over")
        if ending is None:
            return None
        columns, seats = self.columns(ending.values), self.names.clockwise
        winners = view.winners or [ending.seat]
        if view.winners:
            direction = 1 if self.lowest_wins else -1
            seats.sort(key=lambda seat: (seat not in winners, direction * view.scores[seat]))
        lines = [
            SheetLine(self.place(seat), [cells[seat] for cells in columns.values()], self.remark(seat), seat in winners)
            for seat in seats
        ]
        if not view.winners:
            return DealSheet(gettext("Deal {number}", number=view.deal_number), list(columns), lines, self.footnote())
        title = gettext(GAMES[view.game].title)
        length = ngettext("{game}, in {count} deal", "{game}, in {count} deals", view.deal_number, game=title)
        return DealSheet(self._result(), list(columns), lines, length, final=True)

    def _result(self) -> str:
        winners = self.view.winners
        if len(winners) == 1:
            return self.names.say(winners[0], N_("You win!"), N_("{name} wins"))
        return gettext("You share the win!") if any(map(self.names.is_you, winners)) else gettext("A shared win")
