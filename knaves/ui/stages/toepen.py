"""The stage of Toepen: the stake, knocks, and lives as they are lost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knaves.engine.card_words import card_text
from knaves.engine.events import Event
from knaves.games.toepen import HAND_SIZE, ToepenView
from knaves.support.language import N_, gettext, pgettext
from knaves.ui.presenters.wording import signed
from knaves.ui.stages.stage import Happening, Stage, points_moved
from knaves.ui.staging import CueKind, Place, Reservation, Staging, Tally

_SPOKEN = {
    "exchange": N_("New hand!"),
    "challenge": N_("Show me!"),
    "stay": N_("I stay"),
    "fold": N_("I fold"),
    "signal": N_("Jacks!"),
    "tens": N_("Tens!"),
}
_PLACES = {
    "knock": Place.HAND_RIGHT,
    "signal": Place.HAND_LEFT,
    "exchange": Place.ROW_LEFT,
    "challenge": Place.ROW_RIGHT,
    "fold": Place.SEAT_LEFT,
    "stay": Place.SEAT_RIGHT,
}


class ToepenStage(Stage[ToepenView]):
    lowest_wins = True

    def still(self) -> Staging:
        view = self.view
        tallies = [Tally(knocked=seat == view.last_knocker) for seat in self.names.clockwise]
        pictured = ("stake", "last_knock", "stock", "no_knock")
        return replace(super().still(), tallies=tallies, stake=view.stake, pictured=pictured)

    def is_gathered(self) -> bool:
        return not self.view.trick and self.view.tricks_played > 0

    def reservations(self) -> list[Reservation]:
        """On one device anyone may knock between turns, each on their own panel."""
        panels = [Reservation(f"knock:{seat}", Place.PANEL, self.place(seat)) for seat in self.names.clockwise]
        return [*(Reservation(button, place) for button, place in _PLACES.items()), *panels]

    def happenings(self, event: Event) -> Iterator[Happening]:
        if event.kind in _SPOKEN:
            yield Happening(CueKind.SPEAK, event.seat, gettext(_SPOKEN[event.kind]))
        match event:
            case Event("knock", int(seat)):
                yield Happening(CueKind.KNOCK, seat, gettext("Knock!"))
            case Event("exchange", int(seat)):
                yield Happening(CueKind.DRAW, seat)
            case Event("verdict", int(loser)):
                yield from points_moved(loser, -1)
            case Event("fold", int(seat), values=(lost,)):
                yield from points_moved(seat, -lost)
            case Event("deal_over", values=lost):
                for seat in self.names.clockwise:
                    yield from points_moved(seat, self._challenges_lost(seat) + self._fold_cost(seat) - lost[seat])
        yield from super().happenings(event)

    def _challenges_lost(self, seat: int) -> int:
        return sum(event.kind == "verdict" and event.seat == seat for event in self.view.deal_events)

    def _fold_cost(self, seat: int) -> int:
        return sum(event.values[0] for event in self.view.deal_events if event.kind == "fold" and event.seat == seat)

    def columns(self, added: Sequence[int]) -> dict[str, Sequence[str]]:
        """In lives that are left, as the panels count them."""
        left = [self.view.rules.lives - lost for lost in self.view.scores]
        challenges = [self._challenges_lost(seat) for seat in range(len(added))]
        stakes = [signed(earlier - lost) for lost, earlier in zip(added, challenges, strict=True)]
        challenged = {pgettext("score sheet", "Challenge"): [signed(-lost) for lost in challenges]}
        return {
            gettext("Before"): [str(max(0, lives + lost)) for lives, lost in zip(left, added, strict=True)],
            **(challenged if any(challenges) else {}),
            gettext("Stake"): stakes,
            gettext("Lives left"): [str(max(0, lives)) for lives in left],
        }

    def remark(self, seat: int) -> str:
        """The seat's card in the last trick, or why it had none."""
        view, trick = self.view, self.latest("trick")
        if view.out[seat]:
            return gettext("out")
        if trick and view.tricks_played == HAND_SIZE and seat in trick.values:
            return card_text(trick.cards[trick.values.index(seat)])
        return gettext("folded") if view.folded[seat] else ""
