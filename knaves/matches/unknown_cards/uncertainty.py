"""What a record leaves open in one of its deals, and so what differs between the deals that fit it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from knaves.engine._hands import cards_of
from knaves.engine._sampler import Sampler
from knaves.engine.cards import mask_of
from knaves.engine.events import Event
from knaves.engine.standing import Standing
from knaves.games.deal import Deal, card_of
from knaves.games.hidden_outcomes import Doubt, PlayedLine
from knaves.matches.endings import concluded
from knaves.matches.unknown_cards.deal_sampler import UNKNOWN_PHASE, has_outcomes
from knaves.matches.unknown_cards.deal_search import Branch, DealSearch, Fit, SearchGaveUp
from knaves.matches.unknown_cards.record_search import endings_of, seats_in_match
from knaves.matches.unknown_cards.seed_order import left_out, seed_choices
from knaves.matches.written import WrittenRecord
from knaves.matches.written_actions import WrittenAction
from knaves.support.errors import KnavesError

# The work spent on proving that a branch is impossible. Past it, the branch counts as possible.
_WORK_FOR_PROOF = 2_000
BRANCHES_NAMED = 4
_REDEAL_ATTEMPTS = 300


class Handover(NamedTuple):
    """What is known as a deal begins, from the deals before it."""

    dealer_is_known: bool
    highest_score: int  # No seat that is still in the match has more.
    trump_is_known: bool = True  # That of the deal before.
    unscored_deal: int | None = None  # The first deal whose points are not known.


class Fork(NamedTuple):
    """The first step of a deal that can have gone in more than one way, each of them to the record's end."""

    before: Fit
    branches: Sequence[Branch]  # At most BRANCHES_NAMED of them.

    @property
    def action(self) -> int:
        """The number of the first action whose effect is open."""
        return len(self.before.deal.actions()) + 1

    @property
    def is_face_up(self) -> bool:
        return self.before.face_up is not None


class Uncertainty:
    """`deal` is as the record was filled in, after all of its actions. Nothing is worked out until it is asked for."""

    def __init__(self, record: WrittenRecord, deal: Deal[Any], handover: Handover) -> None:
        self.record, self.deal, self.handover = record, deal, handover
        self.number = deal.standing.deal_number
        self.written = record.deal(self.number)
        self.actions = deal.actions()

    def _search(self, seed: int = 0, standing: Standing | None = None) -> DealSearch:
        return DealSearch(self.record, standing or self.deal.standing, seed)

    @cached_property
    def search(self) -> DealSearch:
        return self._search()

    @cached_property
    def is_plain(self) -> bool:
        """Whether every card that has been in play is written, as in the records that we write."""
        return not (self.written.is_fitted or any(seed_choices(self.record, self.deal)))

    @cached_property
    def _path(self) -> list[Fit]:
        path = self.search.walk(self.search.sampler.start(self.deal.layout), self.actions)
        assert path is not None, "a deal that was fitted to the record follows it"
        return path

    @cached_property
    def written_actions(self) -> dict[int, WrittenAction]:
        """By their numbers among all the actions, from 1 and with the unwritten passes."""
        steps = (after for before, after in pairwise(self._path) if after.taken > before.taken)
        return {len(fit.deal.actions()): self.written.actions[fit.taken - 1] for fit in steps}

    @property
    def breaks_off(self) -> bool:
        """Whether the record gives the deal's result in place of the rest of its play."""
        return self.deal.was_cut_short and not (self.actions and self._path[-1].deal.outcome)

    def _can_complete(self, search: DealSearch, start: Fit | None) -> bool:
        try:
            for fit in search.complete_fits(start) if start else ():
                for deal in endings_of(search, fit):
                    with suppress(KnavesError):
                        return bool(concluded(self.record, deal))
        except SearchGaveUp:
            return True
        return False

    @cached_property
    def dealer_is_known(self) -> bool:
        if self.handover.dealer_is_known or self.record.dealer_of(self.number) is not None:
            return True
        standing = self.deal.standing
        # If the scores are not known, nor is who is out.
        seats = range(self.record.rules.seats) if self.handover.unscored_deal else seats_in_match(self.record, standing)
        searches = (self._search(0, standing._replace(dealer=seat)) for seat in seats if seat != standing.dealer)
        for search in searches:
            search.allow_work(_WORK_FOR_PROOF)
            if self._can_complete(search, search.start()):
                return False
        return True

    @cached_property
    def trump_hangs_on_earlier_deal(self) -> bool:
        return self.record.trump_carries_over and not (self.handover.trump_is_known or self.written.trump)

    @cached_property
    def _turn_hangs_on_earlier_deal(self) -> bool:
        if not self.dealer_is_known:
            return True
        is_unscored = self.handover.unscored_deal is not None
        return is_unscored and self.search.outcomes.play_heeds_scores(self.deal, self.handover.highest_score)

    @cached_property
    def fork(self) -> Fork | None:
        if self._turn_hangs_on_earlier_deal or self.trump_hangs_on_earlier_deal:
            return Fork(self._path[0], ())
        search = self.search
        for fit, chosen in pairwise(() if self.is_plain else self._path):
            before = search.after_passes(fit)
            branches, possible = sorted(search.branches(before), key=_fixed_order), list[Branch]()
            search.allow_work(_WORK_FOR_PROOF)
            for branch in branches if len(branches) > 1 else ():
                if len(possible) < BRANCHES_NAMED and (branch == chosen.branch or self._is_possible(before, branch)):
                    possible.append(branch)
            if len(possible) > 1:
                return Fork(before, possible)
        return None

    def _is_possible(self, fit: Fit, branch: Branch) -> bool:
        try:
            return self._can_complete(self.search, next(self.search.following(fit, [branch]), None))
        except SearchGaveUp:
            return True

    @property
    def face_up_is_open(self) -> bool:
        return bool(self.fork and self.fork.is_face_up)

    @cached_property
    def trump_is_known(self) -> bool:
        return bool(self.written.trump) or not self.record.has_trump or self._turned_up_suit_is_known

    @property
    def _turned_up_suit_is_known(self) -> bool:
        if self.trump_hangs_on_earlier_deal:
            return False
        return not self.face_up_is_open or bool(any(self.written.stock[:1])) or self.is_plain

    @cached_property
    def written_cards(self) -> int:
        """Those of the first shuffle, with the hands that exchanges brought."""
        received = (card for action in self.written.actions for card in action.received if card)
        return ~left_out(self.written, self.deal.layout)[0] | mask_of(received)

    @cached_property
    def forgotten(self) -> dict[int, int]:
        """For each forgotten card that cannot be deduced, by its action's number, the cards that it may be."""
        if not self.fork or not any(action.forgotten for action in self.written.actions):
            return {}
        unsure = {
            count: action.forgotten & self.deal.engine.deck
            for count, action in self.written_actions.items()
            if action.forgotten and count >= self.fork.action
        }
        if self.record.game.reshuffles:
            return unsure
        actions = [event for event in self.deal.events if event.action]
        plays = ((count, event) for count, event in enumerate(actions, start=1) if event.kind in ("play", "correct"))
        named = mask_of(event.cards[0] for count, event in plays if count not in unsure)
        received = {event.seat: mask_of(event.cards) for event in self.deal.events if event.kind == "hand"}
        for count in unsure:
            hand, played = received[actions[count - 1].seat], actions[count - 1].cards[0]
            may_hold = hand | ~self.written_cards if hand & ~self.written_cards else hand
            unsure[count] = unsure[count] & may_hold & ~named | played.bit
        return unsure

    def line(self, deal: Deal[Any], shared: int, written_cards: int) -> PlayedLine:
        """For this deal, or for a variation that shares its first so many actions."""
        written = {} if self.is_plain and not self.fork else self.written_actions
        actions = {count: action for count, action in written.items() if count <= shared}
        return PlayedLine(
            deal=deal,
            recorded=shared,
            sure_before=min(self.fork.action, shared + 1) if self.fork else shared + 1,
            seated={count for count, action in actions.items() if action.seat is not None},
            judged={count for count, action in actions.items() if action.verdict},
            forgotten={count: cards for count, cards in self.forgotten.items() if count <= shared},
            written_cards=written_cards,
            face_up_is_open=(self.face_up_is_open and not self.is_plain) or self.trump_hangs_on_earlier_deal,
            trump_is_written=bool(self.written.trump),
            next_dealer_is_written=deal.winner_deals and self.record.dealer_of(self.number + 1) is not None,
            highest_score=self.handover.highest_score,
            is_fitted=self.written.is_fitted,
        )

    def doubts_in(self, deal: Deal[Any], shared: int, written_cards: int) -> list[Doubt]:
        if self._turn_hangs_on_earlier_deal:
            return [Doubt(0, hides_turn=True)]
        return list(self.search.outcomes.doubts(self.line(deal, shared, written_cards)))

    @cached_property
    def doubts(self) -> list[Doubt]:
        if self.is_plain and not self.fork:
            return []
        unwritten = 0
        for order, cards in zip(self.deal.layout.shuffles, left_out(self.written, self.deal.layout), strict=True):
            unwritten = unwritten & ~mask_of(order) | cards
        written_cards = ~unwritten if self.record.game.reshuffles else self.written_cards
        return self.doubts_in(self.deal, len(self.actions), written_cards)

    @cached_property
    def turn_known_before(self) -> int | None:
        """Once this many actions are taken, it is no longer known whose turn it is."""
        return min((doubt.after for doubt in self.doubts if doubt.hides_turn), default=None)

    @cached_property
    def certain_events(self) -> Sequence[Event]:
        """What every deal that fits has in common, for `evidence`."""
        fork, events = self.fork, self._path[-1].events
        if fork is None:
            return events
        if self.record.game.reshuffles:
            return fork.before.events[: fork.before.face_up]
        return list(self._certain_despite(fork, events))

    def _certain_despite(self, fork: Fork, events: Sequence[Event]) -> Iterator[Event]:
        """Once a card or a turn is in doubt, all that a card played still proves is that its seat held it."""
        turn_known = len(self.actions) if self.turn_known_before is None else self.turn_known_before
        exact_until, count = min([turn_known, *(number - 1 for number in self.forgotten)]), 0
        for event in events:
            count += bool(event.action)
            written = self.written_actions.get(count)
            is_seated = count <= turn_known or (written and written.seat is not None)
            if event.kind == "turn_up" and fork.is_face_up:
                suits = {card.suit for branch in fork.branches for card in cards_of(branch.face_up)}
                alike = mask_of(card for card in self.record.rules.cards() if {card.suit} == suits)
                yield event._replace(cards=cards_of(alike))
            elif event.kind == "verdict" and count >= fork.action and not (written and written.verdict):
                yield event._replace(text="")
            elif count <= exact_until or event.kind in ("hand", "tens"):
                yield event
            elif event.kind == "exchange" and not is_seated:
                return
            elif event.kind == "exchange":
                yield event
            elif is_seated and count not in self.forgotten and (card := card_of(event.action)):
                yield Event("hand", event.seat, cards=(card,))

    @cached_property
    def unknown_by_shuffle(self) -> list[int]:
        """For each shuffle, the bit set of cards that are neither written nor the same in every deal that fits."""
        unknown = left_out(self.written, self.deal.layout)
        if not self.is_plain:
            for number, cards in enumerate(self.search.sampler.deducible(self.certain_events)):
                unknown[number] &= ~cards
        return unknown

    @cached_property
    def _usual_samplers(self) -> list[Sampler]:
        sampler = self.search.sampler
        events, phase = sampler.with_usual_readings(self.certain_events)
        # After a fork the events stop short, so the phase at their end is not known.
        return sampler.samplers(events, UNKNOWN_PHASE if self.fork else phase) or []

    def redealt(self, seed: int) -> Deal[Any]:
        """The same deal with its unseen cards dealt afresh. Every deal that fits is equally likely.

        It samples what all of them have in common, until the record's actions can be played. If that is too rare, it
        searches instead, which is only roughly even.
        """
        search = self._search(seed)
        for _ in range(_REDEAL_ATTEMPTS if self._usual_samplers else 0):
            deal = search.sampler.start(search.sampler.layout(self._usual_samplers, search.chance), seed)
            if self.fork is None and self.written.result is None:
                # The actions are the same in every deal that fits, which is far quicker to check.
                if all(map(deal.take, self.actions)) and has_outcomes(deal, self.certain_events):
                    return deal
            elif path := search.walk(deal):
                with suppress(KnavesError):
                    return concluded(self.record, path[-1].deal)
        with suppress(SearchGaveUp):
            for fit in search.complete_fits(start) if (start := search.start()) else ():
                for deal in endings_of(search, fit):
                    deal.seed = seed
                    with suppress(KnavesError):
                        return concluded(self.record, deal)
        return self.deal.copy()


def _fixed_order(branch: Branch) -> tuple[object, ...]:
    """The same whatever the seed, with whole suits before their jacks."""
    return -branch.face_up.bit_count(), branch
