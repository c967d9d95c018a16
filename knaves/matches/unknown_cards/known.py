"""What may be said of one moment of a record's deal. This is the one home of "known or not".

A record's match is filled in with cards that fit, and those must never be shown as fact or advised on. So commands and
screens take hands, scores, views and positions from a `KnownDeal`, which gives None or a reason in place of a guess.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from operator import eq
from typing import Any, NamedTuple

from knaves.engine.cards import Card, mask_of
from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.games.deal import Deal, card_of
from knaves.games.hidden_outcomes import SHOWING_EVENTS, UNSPOKEN_ACTIONS, Doubt, needs_cards
from knaves.matches.unknown_cards.gaps import Gap, describe_fork, describe_gap
from knaves.matches.unknown_cards.uncertainty import Handover, Uncertainty
from knaves.matches.written_actions import UNSEEN, Cards
from knaves.solver.position import Position
from knaves.support.language import gettext

POSITION_SEATS = 3
_FROM_THE_SCORES = ("game_won", "match_over")


class KnownAction(NamedTuple):
    """`seat` is None if it is not known. A forgotten card is `?` or `?H`, unless it can be deduced."""

    seat: int | None
    action: str
    verdict: str = ""  # What a challenge or a call showed, if the record says so.


class _Sighting(NamedTuple):
    """An event, with the number of actions taken by then and the bit set of cards that are unknown after it."""

    event: Event
    actions: int
    unknown: int
    shuffle: int  # How many reshuffles there have been.


class KnownDeal:
    """The deal is a record's at any moment, or a variation of it. `view_of` makes a view with the known past."""

    def __init__(self, uncertainty: Uncertainty, deal: Deal[Any], view_of: Callable[[Deal[Any], int], View]) -> None:
        self._open, self._view_of = uncertainty, view_of
        self._record, self.number = uncertainty.record, uncertainty.number
        actions = deal.actions()
        self._count = len(actions)
        # How many of the actions are the record's. Any more are a variation.
        self._shared = [*map(eq, actions, uncertainty.actions), False].index(False)
        self._is_at_end = actions == uncertainty.actions
        # Only the record's own deal has any written result.
        self._deal = uncertainty.deal if self._is_at_end and deal.outcome else deal

    @cached_property
    def _sightings(self) -> list[_Sighting]:
        deal, by_shuffle, forgotten = self._deal, self._open.unknown_by_shuffle, self._open.forgotten
        unknown, count, shuffle, sightings = by_shuffle[0], 0, 0, []
        for event in deal.events:
            count += bool(event.action)
            if event.kind == "reshuffle":
                shuffle += 1
                pile = mask_of(deal.layout.shuffles[shuffle])
                unknown = unknown & ~pile | (by_shuffle[shuffle] if count <= self._shared else pile)
            elif card := card_of(event.action):
                is_forgotten = count in forgotten and count <= self._shared
                unknown = unknown | card.bit if is_forgotten else unknown & ~card.bit
            sightings.append(_Sighting(event, count, unknown, shuffle))
        return sightings

    @cached_property
    def _doubts(self) -> list[Doubt]:
        """Those that apply by now. On the record's own line, later actions may have settled some."""
        if self._count == self._shared:
            doubts = self._open.doubts
        else:
            doubts = self._open.doubts_in(self._deal, self._shared, ~self._sightings[-1].unknown)
        return [doubt for doubt in doubts if doubt.after <= self._count]

    @property
    def _is_all_written(self) -> bool:
        """A shortcut for the records that we write, which may be long."""
        return self._open.is_plain and self._count == self._shared and self._open.fork is None

    def _unknown_sights(self) -> Iterator[_Sighting]:
        sightings = () if self._is_all_written else self._sightings
        return (sighting for sighting in sightings if mask_of(sighting.event.cards) & sighting.unknown)

    def _masked(self, cards: Sequence[Card], also_unknown: int = 0) -> Cards:
        unknown = 0 if self._is_all_written else self._sightings[-1].unknown | also_unknown
        return tuple(None if card.bit & unknown else card for card in cards)

    def hand(self, seat: int) -> Cards:
        """The known cards first, in the game's order, and then None for each of the others."""
        # Any card that the seat may have played as a forgotten one is no longer sure to be in its hand.
        doubtful = 0
        for event, count, *_ in self._sightings if self._open.forgotten else ():
            if event.action and count <= self._shared and (event.seat == seat or not self._is_seat_known(count)):
                doubtful |= self._open.forgotten.get(count, 0)
        cards = self._masked(self._deal.hand(seat), doubtful)
        return tuple(sorted(cards, key=lambda card: card is None))

    def face_up(self) -> Cards:
        """The cards that the next one is played to."""
        # A full trick stays on the table for as long as someone is still to be asked.
        return () if self.why_no_turn() and not self._record.game.reshuffles else self._masked(self._deal.face_up())

    def turned_up(self) -> Card | None:
        """The first card of the stock: Knaves' turned-up card, or A Knight's first opening card."""
        card = self._deal.layout.stock[0]
        return None if card.bit & self._open.unknown_by_shuffle[0] else card

    @property
    def trump(self) -> tuple[int | None, ...]:
        """Empty if it is not known or the game has none. Otherwise the suit, or None in a no-trump deal."""
        return (self._deal.table(0)["trump"],) if self._record.has_trump and self._open.trump_is_known else ()

    @property
    def dealer(self) -> int | None:
        return self._deal.standing.dealer if self._open.dealer_is_known else None

    @property
    def was_cut_short(self) -> bool:
        """Whether the record gives its result in place of the rest of its play."""
        return self._deal.was_cut_short and self._open.breaks_off

    @property
    def is_over(self) -> bool:
        return self._deal.outcome is not None

    @property
    def to_move(self) -> int | None:
        """None too if `why_no_turn`."""
        return None if self.why_no_turn() else self._deal.to_move

    def legal_actions(self) -> tuple[str, ...]:
        """Those that are surely legal. They end with `?` if there may be others."""
        seat = self.to_move
        if seat is None:
            return () if self.is_over else (UNSEEN,)
        if all(self.hand(seat)) and all(self.face_up()):
            return self._deal.legal
        return (*(action for action in self._deal.legal if not needs_cards(action)), UNSEEN)

    def _is_seat_known(self, count: int) -> bool:
        if all(count <= doubt.after for doubt in self._doubts if doubt.hides_turn):
            return True
        written = self._open.written_actions.get(count) if count <= self._shared else None
        return bool(written and written.seat is not None)

    @cached_property
    def _actions(self) -> list[Event]:
        return [event for event in self._deal.events if event.action]

    def action(self, count: int) -> KnownAction:
        """One of the actions so far, counted from 1 and with the unwritten passes."""
        event = self._actions[count - 1]
        is_forgotten = count in self._open.forgotten and count <= self._shared
        action = self._open.written_actions[count].action if is_forgotten else str(event.action)
        written = None if self._is_all_written or count > self._shared else self._open.written_actions.get(count)
        return KnownAction(
            event.seat if self._is_seat_known(count) else None, action, written.verdict if written else ""
        )

    def spoken_actions(self) -> list[KnownAction]:
        """The actions so far, other than passes."""
        actions = enumerate(self._deal.actions(), start=1)
        return [self.action(count) for count, action in actions if action not in UNSPOKEN_ACTIONS]

    def seats_that(self, state: str) -> list[int] | None:
        """The seats that are `folded`, `poor` or `out`, in a game that has such states."""
        flags = self._deal.table(0).get(state, ())
        is_unknown = self.why_no_turn() or (self.why_no_scores() and self._can_depend_on_scores(state))
        return None if flags and is_unknown else [seat for seat, flag in enumerate(flags) if flag]

    def _can_depend_on_scores(self, state: str) -> bool:
        rules = self._record.rules
        return bool(getattr(rules, "poverty" if state == "poor" else "elimination", False))

    @property
    def scores(self) -> tuple[int, ...] | None:
        if self.why_no_scores():
            return None
        return self._deal.outcome.scores if self._deal.outcome else self._deal.scores

    @property
    def games_won(self) -> tuple[int, ...] | None:
        return None if self.why_no_scores() else (self._deal.outcome or self._deal.standing).games_won

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Of the match."""
        return None if self.why_no_scores() else self._deal.outcome.winners if self._deal.outcome else ()

    @property
    def points(self) -> tuple[int, ...] | None:
        """What a finished deal added to each score."""
        return self._deal.points if self.is_over and self._has_own_scores else None

    @property
    def winner(self) -> int | None:
        """Of a finished deal, if the game has such and it is known."""
        deal = self._deal
        if not (self._has_written_result and (self._doubts or deal.was_cut_short)):
            return deal.winner if self.is_over and not self.why_no_turn() else None
        if not self._doubts and self._count:
            return deal.winner
        start = self._record.game.start_deal(deal.rules, deal.standing, deal.layout, deal.seed)
        return deal.winner if start.winner_by_result(deal.points) == deal.winner else None

    @property
    def _has_written_result(self) -> bool:
        return self._is_at_end and self.is_over and self._open.written.result is not None

    @cached_property
    def _has_own_scores(self) -> bool:
        """Whether it is known what this deal has added to the scores so far."""
        if self._has_written_result or self._is_all_written:
            return True
        if not self.is_over and not (self._count and self._open.search.outcomes.scores_during_deal):
            return True
        return not self._doubts and all(sight.event.kind != "reveal" for sight in self._unknown_sights())

    def handover(self) -> Handover:
        """What is known as the next deal begins."""
        before, deal = self._open.handover, self._deal
        dealer_is_known = self.winner is not None if deal.winner_deals else self._open.dealer_is_known
        trump_is_known = not self._record.trump_carries_over or self._open.trump_is_known
        unscored = before.unscored_deal or (None if self._has_own_scores else self.number)
        if unscored is None:
            highest = max((score for score in deal.scores if score in deal.rules.score_range()), default=0)
        elif self._has_own_scores:
            highest = before.highest_score + max(deal.points)
        else:
            highest = before.highest_score + self._open.search.outcomes.most_added(deal)
        return Handover(dealer_is_known, highest, trump_is_known, unscored)

    def why_no_scores(self) -> str | None:
        number = self._open.handover.unscored_deal or (None if self._has_own_scores else self.number)
        if number is None:
            return None
        return gettext(
            "the scores depend on cards that were not seen in deal {number}: write what it added as result=",
            number=number,
        )

    def why_no_turn(self) -> str | None:
        """Why it is not known whose turn it is, or who has won the tricks so far."""
        if self._has_written_result or not any(doubt.hides_turn for doubt in self._doubts):
            return None
        if not self._open.dealer_is_known:
            return gettext("the record does not say who dealt deal {number}: write dealer=", number=self.number)
        return gettext(
            "whose turn it is depends on cards that were not seen in deal {number}",
            number=self._open.handover.unscored_deal or self.number,
        )

    def first_gap(self, seat: int | None) -> Gap | None:
        """The first cards that the seat saw, or with None that everyone saw, and that the record does not give."""
        for event, count, unknown, shuffle in self._unknown_sights():
            if event.action or event.kind in SHOWING_EVENTS or (event.private and event.seat == seat):
                order = self._deal.layout.shuffles[shuffle]
                places = [order.index(card) for card in event.cards if card.bit & unknown and card in order]
                owner = event.values[0] if event.kind == "verdict" else event.seat or 0
                return Gap(
                    "forgotten" if event.action else event.kind, owner, count, shuffle, tuple(sorted(places)) or (0,)
                )
        return None

    def _first_missing(self, seat: int | None) -> str | None:
        gap = self.first_gap(seat)
        return gap and describe_gap(gap, self._record, self.number)

    def why_no_view(self, seat: int) -> str | None:
        """The first thing that the seat knew and the record does not give. Then nothing can be advised or judged."""
        if missing := self._first_missing(seat):
            return missing
        if self._open.trump_hangs_on_earlier_deal:
            return gettext("the trump of deal {number} depends on the deal before: write trump=", number=self.number)
        return self.why_no_scores() if self._open.handover.unscored_deal else self.why_no_turn() or self.why_no_scores()

    def view(self, seat: int) -> View | str:
        """All that the seat knew, or why the record does not give that."""
        if gap := self.why_no_view(seat):
            return gap
        view = self._view_of(self._deal, seat)
        return view if self._is_all_written else replace(view, deal_events=self.events_seen_by(seat))

    def events_seen_by(self, seat: int) -> tuple[Event, ...]:
        """Without any unknown card, and without what follows once the turn is not known, except the deal's points."""
        if self._is_all_written:
            return self._deal.seen_by(seat)
        return tuple(event for event in self._known_events() if not event.private or event.seat == seat)

    def _known_events(self) -> Iterator[Event]:
        outcomes, hands = self._open.search.outcomes, dict[int | None, list[Card] | None]()
        last_sure = min((doubt.after for doubt in self._doubts if doubt.hides_turn), default=self._count + 1)
        for event, count, unknown, _ in self._sightings:
            known_cards = [card for card in event.cards if not card.bit & unknown]
            if event.kind == "hand":
                hands[event.seat] = known_cards if len(known_cards) < len(event.cards) else None
            if event.kind in ("deal_over", "totals"):
                if self._has_own_scores:
                    yield event._replace(seat=self.winner) if event.kind == "deal_over" else event
            elif (
                (count >= last_sure and event.kind != "deal")
                or event.kind == "result"
                or (event.kind in _FROM_THE_SCORES and self.why_no_scores())
            ):
                continue
            elif len(known_cards) < len(event.cards):
                if event.action:
                    yield Event(event.kind, event.seat, UNSEEN)
            elif (hand := hands.get(event.seat)) is not None and self._is_unfitted(count):
                yield from filter(None, [outcomes.as_usually_heard(event, hand)])
            else:
                yield event

    def _is_unfitted(self, count: int) -> bool:
        """Whether the seed alone chose any unknown cards at this point, with no regard for what the table heard."""
        return count > self._shared or not self._open.written.is_fitted

    def why_no_position(self) -> str | None:
        """Why open-hand values cannot be given, if that is for want of three hands or of something unwritten."""
        seats, rules = self._record.rules.seats, self._record.rules
        if seats != POSITION_SEATS:
            return gettext("open-hand values need three hands, and this table has {count}", count=seats)
        if not all(all(self.hand(seat)) for seat in range(seats)) or not all(self.face_up()):
            return gettext("open-hand values need every hand, and some cards were not seen")
        may_cost_last_trick = getattr(rules, "indicator_jack", "") == "last_trick" and self._open.face_up_is_open
        if self._record.has_trump and (not self.trump or (may_cost_last_trick and not self.turned_up())):
            return gettext("open-hand values need the trump, and a turned-up card was not seen")
        return self.why_no_turn()

    def position(self) -> Position | None:
        """None if `why_no_position`, and at a moment that has no position."""
        return None if self.why_no_position() else self._deal.position()

    def notes(self) -> list[str]:
        """In words, what was assumed in reading the deal so far, and where it can be read in several ways."""
        if self._open.is_plain:
            return []
        notes, fork, search = list[str](), self._open.fork, self._open.search
        if self._open.written.is_fitted and (self._count or not self.was_cut_short):
            notes += filter(None, [self._first_missing(None)])
        if self._shared == len(self._open.actions) and self._open.written.is_fitted and not self._deal.was_cut_short:
            events = self._open.certain_events
            if not (fork and self._record.game.reshuffles):
                notes += search.outcomes.assumptions(events, search.sampler.fits, self._record.name)
        if fork and fork.branches and self._open.written.actions and self._shared >= fork.action - fork.is_face_up:
            notes.append(
                gettext("the actions can be read in more than one way: {ways}", ways=describe_fork(fork, self._record))
            )
        return list(dict.fromkeys(notes))
