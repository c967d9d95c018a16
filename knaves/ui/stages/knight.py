"""The stage of A Knight and Rush Knight: the pile, drawn cards, and what the cards left over are worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knaves.engine.card_words import card_text
from knaves.engine.events import Event
from knaves.games.knight import KnightView, hand_points
from knaves.support.language import gettext, ngettext
from knaves.ui.presenters.wording import signed
from knaves.ui.stages.stage import Happening, Stage, points_moved
from knaves.ui.staging import CueKind, Place, Reservation, Staging, Tally

CARDS_UNDER_THE_TOP = 3
LONGEST_SUM = 12


class KnightStage(Stage[KnightView]):
    def _points(self) -> Sequence[int]:
        """The view's scores are back at 0 as soon as a game is won."""
        return totals.values if (totals := self.latest("totals")) else self.view.scores

    def still(self) -> Staging:
        view = self.view
        tallies = [Tally(self._points()[seat], games=view.games_won[seat]) for seat in self.names.clockwise]
        pile = view.pile[-1 - CARDS_UNDER_THE_TOP : -1]
        pictured = ("top", "points", "games")
        return replace(super().still(), tallies=tallies, pile=pile, hand_grows=True, pictured=pictured)

    def reservations(self) -> list[Reservation]:
        return [Reservation("bare", Place.SEAT_LEFT)]

    def happenings(self, event: Event) -> Iterator[Happening]:
        match event:
            case Event("drew", int(seat), values=(count,)):
                yield from [Happening(CueKind.DRAW, seat)] * count
            case Event("pick_up", int(seat)):
                yield Happening(CueKind.DRAW, seat)
            case Event("skipped", int(seat)):
                yield Happening(CueKind.SPEAK, seat, gettext("Skipped!"))
            case Event("deal_over", int(winner), values=added):
                yield from points_moved(winner, added[winner])
        yield from super().happenings(event)

    def columns(self, added: Sequence[int]) -> dict[str, Sequence[str]]:
        points = self._points()
        columns: dict[str, Sequence[str]] = {
            gettext("Before"): [str(total - new) for total, new in zip(points, added, strict=True)],
            gettext("This deal"): list(map(signed, added)),
            gettext("Points"): list(map(str, points)),
        }
        return columns | ({gettext("Games"): list(map(str, self.view.games_won))} if self.latest("game_won") else {})

    def remark(self, seat: int) -> str:
        held = self.view.hand_sizes[seat]
        return ngettext("{count} card left", "{count} cards left", held) if held else ""

    def footnote(self) -> str:
        """How the cards left over add up."""
        reveal = self.latest("reveal")
        if reveal is None or len(reveal.cards) > LONGEST_SUM:
            return ""
        terms = " + ".join(f"{card_text(card)}\N{NO-BREAK SPACE}{hand_points([card])}" for card in reveal.cards)
        return f"{terms} = {hand_points(reveal.cards)}" if len(reveal.cards) > 1 else terms
