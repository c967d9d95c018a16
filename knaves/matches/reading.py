"""A record that has been read and replayed, and the way to what is known of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from knaves.engine.events import Event
from knaves.engine.history import History
from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.match import Match
from knaves.matches.seat_names import read_seat
from knaves.matches.unknown_cards.known import KnownDeal
from knaves.matches.unknown_cards.seed_order import left_out, seed_choices
from knaves.matches.unknown_cards.uncertainty import Handover, Uncertainty
from knaves.matches.written import WrittenRecord
from knaves.support.language import gettext


class Reading:
    """`document` is the record in JSON's types, and `written` is what it says.

    `match` stands after all of the actions. Its unseen cards are made up, so use it only to step through the deals,
    and ask `known` for anything that is shown or advised on.
    """

    def __init__(self, document: Mapping[str, Any], written: WrittenRecord, deals: Sequence[Deal[Any]]) -> None:
        self.document, self.written, self._listed = document, written, deals
        self.match = self._match_of(deals, written.seed)
        self._deals = [*self.match.deals, *deals[len(self.match.deals) :]]
        self._uncertainties: list[Uncertainty] = []
        self._pasts: dict[int, History[tuple[Event, ...]]] = {}

    def _match_of(self, deals: Sequence[Deal[Any]], seed: int) -> Match:
        written, layouts = self.written, [deal.layout for deal in deals]
        dealer = deals[0].standing.dealer if deals else written.dealer
        match = Match(written.game, written.rules, seed, dealer, written.scores, layouts)
        match.names = written.names
        for deal in deals:
            if deal.standing.deal_number == match.deal.standing.deal_number:
                match.deal = deal if deal.outcome else deal.copy()
                match.go_on()
        return match

    def name(self, seat: int) -> str:
        """The seat's name, or `seat 1` if the record gives none."""
        return self.written.name(seat)

    def seat(self, typed: object) -> int:
        """The seat that a number or a name stands for."""
        return read_seat(typed, gettext("the seat"), self.written.names, self.match.seats)

    def _uncertainty(self, number: int) -> Uncertainty:
        while (count := len(self._uncertainties)) < number:
            if count:
                before = self._uncertainties[count - 1]
                handover = KnownDeal(before, before.deal, self._view_of).handover()
                if before.deal.outcome and before.deal.outcome.dealer != self._deals[count].standing.dealer:
                    handover = handover._replace(dealer_is_known=False)
            else:
                handover = Handover(self.written.game.first_dealer is not None, highest_score=max(self.written.scores))
            # A slice, so that two threads that get here together still add it once.
            self._uncertainties[count : count + 1] = [Uncertainty(self.written, self._deals[count].copy(), handover)]
        return self._uncertainties[number - 1]

    def known(self, deal: Deal[Any]) -> KnownDeal:
        """What may be said of one of the match's deals, at any moment of it or in any variation."""
        return KnownDeal(self._uncertainty(deal.standing.deal_number), deal, self._view_of)

    def known_at_end(self) -> KnownDeal:
        return self.known(self.match.deal)

    @cached_property
    def lists_every_card(self) -> bool:
        """Whether nothing in `match` is made up, as with the records that we write."""
        written = self.written
        if len(self.match.deals) > len(written.deals) or (written.dealer is None and written.game.first_dealer is None):
            return False
        return not any(
            not all(map(all, given.shuffles))
            or any(action.forgotten for action in given.actions if given.is_fitted)
            or any(left_out(given, deal.layout))
            for given, deal in zip(written.deals, self._listed, strict=True)
        )

    def _view_of(self, deal: Deal[Any], seat: int) -> View:
        """Computer players judge their rivals by earlier deals, so those too must hold nothing that is made up."""
        view, earlier = self.match.view_of(deal, seat), deal.standing.deal_number - 1
        past = self._pasts.get(seat, History())
        while len(past) < earlier:
            past = self._pasts[seat] = past.then(self.known(self._deals[len(past)]).events_seen_by(seat))
        return replace(view, past_events=past.first(earlier))

    def seed_choices(self, match: Match) -> Iterator[str]:
        """In words, each thing that was left out, and not given as `?`, and has mattered by this stage of the match."""
        written, deals = self.written, match.deals
        if not self._uncertainty(1).dealer_is_known:
            yield gettext("the first dealer, {name}", name=self.name(deals[0].standing.dealer))
        if not written.deals:
            yield gettext("every card")
        for given, deal in zip(written.deals, deals, strict=False):
            if not given.is_fitted:
                yield from seed_choices(written, deal)

    def redealt(self, seed: int) -> Match:
        """The match at the record's end, with the unseen cards and all later deals dealt afresh and evenly."""
        return self._with_fresh_cards(seed, first=len(self.match.deals), only_fitted=False)

    def filled_evenly(self) -> Match:
        """The match as `load_match` gives it. The search takes the first way that fits, which may favour some cards."""
        number = max(1, self.written.last_played)
        is_open = number <= len(self.written.deals) and self.written.deal(number).is_fitted
        if is_open and number == len(self.match.deals) and self._uncertainty(number).fork:
            return self._with_fresh_cards(self.written.seed, first=number, only_fitted=True)
        return self.match.copy()

    def _with_fresh_cards(self, seed: int, first: int, *, only_fitted: bool) -> Match:
        if not self._listed:
            return self._match_of((), seed)
        match, layouts = self.match.copy(), list(self.match.layouts)
        match.seed = seed
        for number in range(first, len(self._deals) + 1):
            if (self.written.deal(number).is_fitted or not only_fitted) and not self.match.winners:
                deal = self._uncertainty(number).redealt(seed)
                layouts[number - 1 : number] = [deal.layout]
                if number == first:
                    match.deal = deal
        match.layouts = tuple(layouts)
        match.go_on()
        return match
