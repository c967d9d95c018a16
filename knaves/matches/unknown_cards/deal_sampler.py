"""Deals cards that fit what a record writes of them and what some events prove, all such deals equally likely."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Any

from knaves.engine._sampler import Sampler
from knaves.engine.cards import Card, mask_of
from knaves.engine.events import Event
from knaves.engine.evidence import Shuffle
from knaves.engine.standing import Layout, Standing
from knaves.games.deal import Deal
from knaves.games.hidden_outcomes import FACE_UP_EVENTS, HiddenOutcomes
from knaves.matches.written import WrittenRecord
from knaves.support.errors import KnavesError

# The phase to give `evidence` when the record does not tell, and when nothing more is to happen.
UNKNOWN_PHASE, FINAL_PHASE = "", "over"
_SAMPLES_BEFORE_PROOF = 4


class DealSampler:
    """For one deal of a record. Its `events` are as a record tells them: see `HiddenOutcomes.as_recorded`."""

    def __init__(self, record: WrittenRecord, standing: Standing) -> None:
        self.record, self.standing = record, standing
        self.engine = record.game.engine(record.rules)
        self.outcomes: HiddenOutcomes = record.game.load("clues", HiddenOutcomes)(self.engine)
        self._written = record.deal(standing.deal_number).shuffles
        self._masks: dict[tuple[int, int], list[int]] = {}

    def group(self, shuffle: int, place: int) -> range:
        """The places of the cards that are received together with this one. Their order means nothing."""
        is_dealt = not shuffle and place < self.engine.hand_size * self.engine.seats
        size = self.engine.hand_size if is_dealt else self.outcomes.stock_group
        return range(place - place % size, place - place % size + size)

    def written_at(self, shuffle: int, place: int) -> Card | None:
        cards = self._written[shuffle] if shuffle < len(self._written) else ()
        return cards[place] if place < len(cards) else None

    def written_in(self, shuffle: int) -> int:
        return mask_of(filter(None, self._written[shuffle])) if shuffle < len(self._written) else 0

    def _allowed_by_writing(self, shuffle: int, size: int) -> list[int]:
        if (shuffle, size) not in self._masks:
            unwritten, masks = ~self.written_in(shuffle), list[int]()
            while len(masks) < size:
                cards = [self.written_at(shuffle, place) for place in self.group(shuffle, len(masks))]
                masks += [mask_of(filter(None, cards)) | (0 if all(cards) else unwritten)] * len(cards)
            self._masks[shuffle, size] = masks[:size]
        return self._masks[shuffle, size]

    def agrees_with_writing(self, deal: Deal[Any]) -> bool:
        """Whether the written cards are in their places, in every shuffle that has been made."""
        made = 1 + (sum(event.kind == "reshuffle" for event in deal.events) if len(self._written) > 1 else 0)
        for number, order in enumerate(deal.layout.shuffles[:made]):
            allowed = self._allowed_by_writing(number, len(order))
            if self.written_in(number) & ~mask_of(order) or not all(
                map(int.__and__, allowed, (card.bit for card in order))
            ):
                return False
        return True

    def shuffles(self, events: Sequence[Event], phase: str) -> list[Shuffle]:
        found = self.record.game.deal_type.evidence(self.engine, self.standing, events, phase)
        for number, (proved, quotas) in enumerate(found[: len(self._written)]):
            allowed = list(map(int.__and__, proved, self._allowed_by_writing(number, len(proved))))
            found[number] = Shuffle(allowed, quotas)
        return found

    def samplers(self, events: Sequence[Event], phase: str = UNKNOWN_PHASE) -> list[Sampler] | None:
        """One for each shuffle, or None if no cards fit."""
        try:
            return [Sampler([shuffle]) for shuffle in self.shuffles(events, phase)]
        except KnavesError:
            return None

    def fits(self, events: Sequence[Event], phase: str = UNKNOWN_PHASE) -> bool:
        return self.samplers(events, phase) is not None

    def layout(self, samplers: Sequence[Sampler], chance: Random) -> Layout:
        """It has the written cards in their written order, and the written reshuffles that are yet to come."""
        first, *later = (list(_order(sampler, chance)) for sampler in samplers)
        for place, card in enumerate(self._written[0]):
            if card:
                first[first.index(card)], first[place] = first[place], card
        size, seats = self.engine.hand_size, self.engine.seats
        hands = tuple(tuple(first[seat * size : (seat + 1) * size]) for seat in range(seats))
        to_come = (tuple(filter(None, takewhile(bool, cards))) for cards in self._written[len(samplers) :])
        return Layout(hands, tuple(first[seats * size :]), (*map(tuple, later), *to_come))

    def start(self, layout: Layout, seed: int | None = None) -> Deal[Any]:
        record = self.record
        return record.game.start_deal(record.rules, self.standing, layout, record.seed if seed is None else seed)

    def deal(self, events: Sequence[Event], chance: Random, phase: str = UNKNOWN_PHASE) -> Deal[Any] | None:
        """A deal that has been played through the events, if any fits them."""
        samplers = self.samplers(events, phase)
        for _ in range(self.outcomes.attempts(events) if samplers else 0):
            deal = self.start(self.layout(samplers or (), chance))
            is_legal = all(deal.to_move == event.seat and deal.take(event.action) for event in events if event.action)
            if is_legal and has_outcomes(deal, events) and self.agrees_with_writing(deal):
                return deal
        return None

    def with_usual_readings(self, events: Sequence[Event]) -> tuple[list[Event], str]:
        """Fills each blank announcement with the likeliest reading that fits. Gives the phase to go with them."""
        readings = [self.outcomes.usual_readings(event) for event in events]
        likeliest = [choices[0] if choices else event for event, choices in zip(events, readings, strict=True)]
        if self.fits(likeliest, FINAL_PHASE):
            return likeliest, FINAL_PHASE
        filled, phase = list(events), FINAL_PHASE if self.fits(events, FINAL_PHASE) else UNKNOWN_PHASE
        for index, choices in enumerate(readings):
            fitting = (
                choice for choice in choices if self.fits([*filled[:index], choice, *filled[index + 1 :]], phase)
            )
            filled[index] = next(fitting, filled[index])
        return filled, phase

    def deducible(self, events: Sequence[Event]) -> Iterator[int]:
        """For each shuffle, the bit set of cards that every fitting deal gives to the same seat at the same moment."""
        chance = Random(0)
        for number, shuffle in enumerate(self.shuffles(events, UNKNOWN_PHASE)):
            sampler = Sampler([shuffle])
            orders = [_order(sampler, chance) for _ in range(_SAMPLES_BEFORE_PROOF)]
            groups = [{card: self.group(number, place) for place, card in enumerate(order)} for order in orders]
            steady = [card for card, group in groups[0].items() if all(other[card] == group for other in groups)]
            written = self.written_in(number)
            yield written | mask_of(
                card
                for card in steady
                if not card.bit & written and not _fits_elsewhere(shuffle, card, groups[0][card])
            )


def _order(sampler: Sampler, chance: Random) -> tuple[Card, ...]:
    return sampler.layout(0, 0, chance.getrandbits(64)).stock


def _fits_elsewhere(shuffle: Shuffle, card: Card, places: range) -> bool:
    allowed = [cards & ~card.bit if place in places else cards for place, cards in enumerate(shuffle.allowed)]
    try:
        Sampler([Shuffle(allowed, shuffle.quotas)])
    except KnavesError:
        return False
    return True


def has_outcomes(deal: Deal[Any], events: Sequence[Event]) -> bool:
    """Whether the deal has the verdicts and the face-up cards that the events give."""
    kinds = (*FACE_UP_EVENTS, "verdict")
    real = (event for event in deal.events if event.kind in kinds)
    return all(
        told.text in ("", happened.text) and (not told.cards or happened.cards[0] in told.cards)
        for told, happened in zip((event for event in events if event.kind in kinds), real, strict=False)
    )
