"""A match at an earlier moment."""

from collections.abc import Sequence
from typing import Any

from knaves.engine.standing import Standing
from knaves.games.deal import Deal
from knaves.matches.match import Match


class RewoundMatch(Match):
    """Replays a match in which some deals were cut short by a written result. They end the same way again."""

    originals: Sequence[Deal[Any]] = ()

    def _original(self, standing: Standing) -> Deal[Any] | None:
        return self.originals[standing.deal_number - 1] if standing.deal_number <= len(self.originals) else None

    def play(self, action: str) -> None:
        super().play(action)
        self.go_on()

    def go_on(self) -> None:
        while True:
            deal, original = self.deal, self._original(self.deal.standing)
            if original and original.was_cut_short and not deal.was_cut_short and deal.actions() == original.actions():
                deal.settle(original.points, original.winner)
            super().go_on()
            if self.deal is deal:
                return

    def _start_deal(self, standing: Standing) -> Deal[Any]:
        original = self._original(standing)
        follows_result = original and standing.deal_number > 1 and self.deal.was_cut_short
        return super()._start_deal(
            standing._replace(dealer=original.standing.dealer) if original and follows_result else standing
        )


def rewound(match: Match) -> tuple[Match, list[str]]:
    """The same match before its first action, and all the actions that lead from there to where it stands."""
    deals = match.deals
    layouts = (*(deal.layout for deal in deals), *match.layouts[len(deals) :])
    kind = RewoundMatch if any(deal.was_cut_short for deal in deals) else Match
    start = kind(match.game, match.rules, match.seed, deals[0].standing.dealer, deals[0].standing.scores, layouts)
    start.names = match.names
    if isinstance(start, RewoundMatch):
        start.originals = deals
        start.go_on()
    return start, [action for deal in deals for action in deal.actions()]
