"""Plays all of a record's deals, with cards that fit where it gives none.

Unseen cards can decide a deal's scores and the next dealer. So when no cards fit a deal, the search goes back and tries
other endings of the deals before it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from knaves.engine._deal import seeded_deal
from knaves.engine._hands import cards_of
from knaves.engine.events import Event
from knaves.engine.standing import Standing
from knaves.games.deal import Deal
from knaves.games.knight import CARD_POINTS
from knaves.matches.endings import concluded, cut_short
from knaves.matches.match import first_dealer
from knaves.matches.replaying import take_written
from knaves.matches.unknown_cards.deal_search import DealSearch, Fit, SearchGaveUp
from knaves.matches.unknown_cards.refusals import refusal
from knaves.matches.unknown_cards.seed_order import contradiction, seed_choices, seeded_layout
from knaves.matches.written import WrittenRecord, in_deal, in_its_deal
from knaves.matches.written_actions import placed
from knaves.support.errors import IllegalActionError, KnavesError, NotationError
from knaves.support.language import gettext

# The work that a deal may spend on other endings, once it has found one.
_WORK_FOR_ENDINGS = 1_500
# How many times the search may go back to an earlier deal without getting further.
_MAX_RETREATS = 300
_SCORED_HANDS_TRIED = 30


def played_deals(record: WrittenRecord) -> list[Deal[Any]]:
    """One for each written deal, after its actions. A deal that the match never reaches starts from any standing."""
    found: list[Deal[Any]] = []
    search, tried, retreats = _RecordSearch(record), set(), 0
    endings = [search.deals_after(None)]
    while len(found) < len(record.deals):
        if deal := next(endings[-1], None):
            standing = _standing_after(deal)
            key = standing if record.trump_carries_over else standing._replace(previous_trump=None)
            if key not in tried:
                tried.add(key)
                found.append(deal)
                endings.append(search.deals_after(deal))
        elif found and retreats < _MAX_RETREATS + len(record.deals):
            retreats += 1
            endings.pop()
            found.pop()
        else:
            raise search.error
    return found


def _standing_after(deal: Deal[Any]) -> Standing:
    if deal.outcome and not deal.outcome.winners:
        return deal.outcome
    return deal.standing._replace(deal_number=deal.standing.deal_number + 1)


def seats_in_match(record: WrittenRecord, standing: Standing) -> Sequence[int]:
    engine = record.game.engine(record.rules)
    return record.game.deal_type(engine, standing, seeded_deal(engine, standing, 0), 0).possible_dealers()


class _RecordSearch:
    def __init__(self, record: WrittenRecord) -> None:
        self._record = record
        self.error = KnavesError()  # The one that came furthest into the record.
        self._furthest = (0, 0)

    def _note(self, error: KnavesError, number: int, taken: int) -> None:
        if (number, taken) > self._furthest:
            self.error, self._furthest = error, (number, taken)

    def deals_after(self, previous: Deal[Any] | None) -> Iterator[Deal[Any]]:
        for standing in self._standings(previous):
            written = self._record.deal(standing.deal_number)
            yield from self._fitted(standing) if written.is_fitted else self._in_seed_order(standing)

    def _standings(self, previous: Deal[Any] | None) -> Iterator[Standing]:
        """One for each seat that may have dealt."""
        record = self._record
        if previous is None:
            dealer = first_dealer(record.game, record.rules, record.seed)
            standing = Standing(1, dealer, record.scores, games_won=(0,) * record.rules.seats)
            is_open = record.game.first_dealer is None
        else:
            standing = _standing_after(previous)
            is_open = previous.winner_deals and previous.was_cut_short
        written = record.dealer_of(standing.deal_number)
        if written is not None and previous and is_open and written not in seats_in_match(record, standing):
            cause = gettext("{name} is out, and cannot deal", name=record.name(written))
            self._note(in_its_deal(IllegalActionError(cause), standing.deal_number), standing.deal_number, 0)
        elif written is not None:
            yield standing._replace(dealer=written)
        else:
            yield standing
            if is_open and not (previous and previous.winner is not None and previous.points[previous.winner] <= 0):
                others = (seat for seat in seats_in_match(record, standing) if seat != standing.dealer)
                yield from (standing._replace(dealer=seat) for seat in others)

    def _concluded(self, deal: Deal[Any]) -> Iterator[Deal[Any]]:
        number = deal.standing.deal_number
        try:
            ended = concluded(self._record, deal)
        except KnavesError as error:
            self._note(error, number, len(self._record.deal(number).actions) + 1)
        else:
            yield ended

    def _in_seed_order(self, standing: Standing) -> Iterator[Deal[Any]]:
        record, number = self._record, standing.deal_number
        written = record.deal(number)
        with in_deal(number):
            deal = record.game.start_deal(record.rules, standing, seeded_layout(record, number), record.seed)
        for taken, action in enumerate(written.actions):
            if action.seat is None and not action.verdict and deal.take(action.action):
                continue
            try:
                take_written(deal, action, record.names)
            except KnavesError as error:
                self._note(self._explained(error, deal, taken), number, taken)
                return
        if cause := contradiction(written, deal):
            self._note(in_its_deal(NotationError(cause), number), number, len(written.actions))
        else:
            yield from self._concluded(deal)

    def _explained(self, error: KnavesError, deal: Deal[Any], taken: int) -> KnavesError:
        """A refusal must not speak of cards that the seed chose as if they were the record's."""
        record, number = self._record, deal.standing.deal_number
        typed = record.deal(number).actions[taken].typed
        if not any(seed_choices(record, deal)):
            advice = ""
            if deal.to_move is not None:
                name, legal = record.name(deal.to_move), " ".join(deal.legal)
                advice = gettext("Legal for {name}: {actions}", name=name, actions=legal)
            return placed(error, number, taken + 1, typed, advice)
        search = DealSearch(record, deal.standing, record.seed)
        with suppress(SearchGaveUp):
            if (start := search.start()) and not any(search.complete_fits(start)) and _taken(search) == taken:
                return refusal(search)  # No other stock would allow it either.
        cause = gettext(
            "it does not fit the cards that the seed chose for the stock: write those that were seen in stock=, "
            "or write stock=? to have them chosen to fit"
        )
        return placed(IllegalActionError(cause), number, taken + 1, typed)

    def _fitted(self, standing: Standing) -> Iterator[Deal[Any]]:
        record, number = self._record, standing.deal_number
        written = record.deal(number)
        if not (written.actions or written.trump or any(map(any, written.shuffles)) or record.trump_carries_over):
            layout = seeded_deal(record.game.engine(record.rules), standing, record.seed)
            yield from self._concluded(record.game.start_deal(record.rules, standing, layout, record.seed))
            return
        search, first = DealSearch(record, standing, record.seed), None
        start, has_ended = search.start(), False
        try:
            for fit in search.complete_fits(start) if start else ():
                if first is None:
                    first = fit
                    search.allow_work(_WORK_FOR_ENDINGS)
                for deal in endings_of(search, fit):
                    for ended in self._concluded(deal):
                        has_ended = True
                        yield ended
                        if ended.was_cut_short and not record.trump_carries_over:
                            return  # Any other cards would end the same way.
        except SearchGaveUp:
            if first is None:
                self._note(refusal(search, gave_up=True), number, _taken(search))
            elif written.result and not has_ended:
                # Too many forgotten cards to find ones that give the result, which is then taken on trust.
                yield from self._concluded_anyway(first.deal, written.result)
            return
        if first is None:
            self._note(refusal(search), number, _taken(search))

    def _concluded_anyway(self, deal: Deal[Any], result: tuple[int, ...]) -> Iterator[Deal[Any]]:
        if deal.outcome or not deal.why_not_result(result):
            yield from self._concluded(cut_short(deal, result))


def _taken(search: DealSearch) -> int:
    return search.dead_ends[0].taken if search.dead_ends else 0


def endings_of(search: DealSearch, fit: Fit) -> Iterator[Deal[Any]]:
    """An evenly sampled deal for a complete fit. Where an unseen hand was scored, also deals that score otherwise."""
    sampler, result = search.sampler, search.written.result
    events, phase = sampler.with_usual_readings(fit.events)
    deal = sampler.deal(events, search.chance, phase) or fit.deal
    loser = next((event.seat for event in events if event.kind == "reveal"), None)
    if loser is None:
        yield deal
    elif result is not None:
        others = (sampler.deal(events, search.chance) for _ in range(_SCORED_HANDS_TRIED))
        is_open = deal.points != result and any(other and other.points != deal.points for other in others)
        yield cut_short(deal, result) if is_open and deal.winner_by_result(result) == deal.winner else deal
    else:
        # Cheap cards keep the match going for the deals that follow, and dear ones may end a game in time.
        if sampler.standing.deal_number < search.record.last_played:
            for dearest in (False, True):
                yield _with_extreme_hand(search, events, loser, dearest=dearest) or deal
        yield deal


def _with_extreme_hand(search: DealSearch, events: Sequence[Event], loser: int, *, dearest: bool) -> Deal[Any] | None:
    supposed = list(events)
    for card in sorted(cards_of(search.sampler.engine.deck), key=lambda card: CARD_POINTS[card.rank], reverse=dearest):
        if search.sampler.fits([*supposed, shown := Event("reveal", loser, cards=(card,))]):
            supposed.append(shown)
    return search.sampler.deal(supposed, search.chance)
