"""The stage of Knaves: the turned-up card, won tricks and captured jacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knaves.engine.cards import SUIT_SYMBOLS
from knaves.engine.events import Event
from knaves.games.knaves import KnavesView
from knaves.support.language import gettext, ngettext, pgettext
from knaves.ui.presenters.wording import cards_text, number, signed
from knaves.ui.stages.stage import Happening, Stage, points_moved
from knaves.ui.staging import CueKind, Place, Reservation, Staging, Tally


class KnavesStage(Stage[KnavesView]):
    def still(self) -> Staging:
        view = self.view
        tallies = [
            Tally(view.scores[seat], view.points[seat], view.tricks_won[seat], view.jacks_taken[seat])
            for seat in self.names.clockwise
        ]
        trump = gettext("No trump") if view.trump is None else gettext("Trump {suit}", suit=SUIT_SYMBOLS[view.trump])
        pictured = ("turned_up", "trump", "tricks", "jacks", "deal_points", "total")
        return replace(super().still(), tallies=tallies, turned_up=view.turned_up, trump=trump, pictured=pictured)

    def is_gathered(self) -> bool:
        """A trick stays on the table while a revoke may be called."""
        return not self.view.trick and self.view.phase != "call" and self.latest("trick") is not None

    def reservations(self) -> list[Reservation]:
        if not self.view.rules.table_penalties:
            return []
        _, left, right = self.names.clockwise
        return [
            Reservation("revoke", Place.ROW_LEFT),
            Reservation("stand_revoke", Place.ROW_RIGHT),
            Reservation(f"call:{left}", Place.SEAT_LEFT),
            Reservation(f"call:{right}", Place.SEAT_RIGHT),
        ]

    def happenings(self, event: Event) -> Iterator[Happening]:
        yield from super().happenings(event)
        match event:
            case Event("trick", int(winner), values=(_, worth)):
                yield from points_moved(winner, worth)
            case Event("verdict", int(payer), values=(_, cost)):
                yield from points_moved(payer, -cost)
            case Event("correct", int(seat)):
                yield Happening(CueKind.PLAY, seat)

    def columns(self, added: Sequence[int]) -> dict[str, Sequence[str]]:
        view = self.view
        jacks = [-sum(view.rules.jacks[jack.suit] for jack in taken) for taken in view.jacks_taken]
        rest = [points - tricks - cost for points, tricks, cost in zip(added, view.tricks_won, jacks, strict=True)]
        return {
            gettext("Tricks"): list(map(signed, view.tricks_won)),
            gettext("Jacks"): list(map(signed, jacks)),
            **({pgettext("score sheet", "Fines"): list(map(signed, rest))} if any(rest) else {}),
            gettext("This deal"): list(map(signed, added)),
            gettext("Total"): list(map(number, view.scores)),
        }

    def remark(self, seat: int) -> str:
        return cards_text(self.view.jacks_taken[seat])

    def footnote(self) -> str:
        target = self.view.rules.target
        return ngettext("The match ends at {count} point.", "The match ends at {count} points.", target)
