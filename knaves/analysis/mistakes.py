"""Judges one seat's decisions in a deal by what it knew, with the open-hand values as a second opinion."""

import os
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from typing import NamedTuple

from knaves.analysis.grades import Judgement, judge
from knaves.analysis.open_hand import Bounds, Limits, Valuer
from knaves.analysis.steps import DealStep, open_position, steps_of
from knaves.engine.cards import CARDS, Card
from knaves.engine.view import View
from knaves.games.knaves import KnavesDeal
from knaves.matches.match import whole_number
from knaves.matches.records import Reading
from knaves.solver.position import Position
from knaves.support.cancellation import HAS_THREADS, stop_if_cancelled
from knaves.support.language import gettext


class OpenHandValues(NamedTuple):
    """A card's open-hand value from its own trick on, beside a best card's and the advised card's."""

    value: Bounds
    best: Card | None
    best_value: Bounds
    expert: Card
    expert_value: Bounds

    @property
    def is_complete(self) -> bool:
        """False if the search reached a limit."""
        return all(bounds.exact is not None for bounds in (self.value, self.best_value, self.expert_value))


class ReviewedAction(NamedTuple):
    """What a review finds about one action of the reviewed seat."""

    step: DealStep
    judgement: Judgement | None = None  # None if there was no choice, or the action cannot be judged.
    unknown: str | None = None  # Why it cannot be judged, if so.
    # The rest is filled in once the open hands have been searched.
    position: Position | None = None
    excuse: str | None = None  # Why a card has no `values`, if so.
    values: OpenHandValues | None = None

    @property
    def grade(self) -> str | None:
        return self.judgement.grade if self.judgement else None

    @property
    def luck(self) -> str | None:
        """What the open hands add to the verdict.

        `lucky` is a marked card that cost nothing as the cards lay. `unlucky` is a sound card that did cost something,
        where the advised card would have done no better.
        """
        if not (self.judgement and self.values):
            return None
        played, best, advised = self.values.value, self.values.best_value, self.values.expert_value
        if self.grade:
            return "lucky" if played.lower >= best.upper else None
        matched_advice = self.values.expert == self.step.card or played.lower >= advised.upper
        return "unlucky" if played.upper < best.lower and matched_advice else None


class ChartPoint(NamedTuple):
    """What the seat could make sure of for the whole deal as a trick began, its points so far included."""

    trick: int
    assured: Bounds


class DealReview:
    """One deal of a record, numbered from 1, as far as it has been played.

    `own` are the seat's cards, and with `every` its other decisions that had a choice. The methods that search leave
    the GIL free, and stop if their work is cancelled.
    """

    def __init__(self, reading: Reading, number: int, seat: int, every: bool = True) -> None:
        match, deals = reading.match, reading.match.deals
        self.reading = reading
        self.number = whole_number(number, "the deal", range(1, len(deals) + 1))
        self.seat = whole_number(seat, "the seat", range(match.seats))
        self._played = deals[number - 1]
        self.steps = list(steps_of(reading, self._played))
        own = (step for step in self.steps if step.seat == seat)
        self.own = [step for step in own if step.plays_card or (every and self._had_choice(step))]

    def _had_choice(self, step: DealStep) -> bool:
        return len(self.reading.known(step.deal).legal_actions()) > 1

    def view(self, step: DealStep) -> View | str:
        """What the seat knew just before the step, or why the step cannot be judged."""
        view = self.reading.known(step.deal).view(self.seat)
        if step.plays_card and not step.card and not isinstance(view, str):
            return gettext("the card that was played is forgotten")
        return view

    def unreviewed(self) -> Iterator[str]:
        """In words, the parts of the deal in which the seat's decisions cannot even be listed."""
        known = self.reading.known(self._played)
        if unplaced := [step.number for step in self.steps if step.seat is None]:
            yield gettext(
                "from action {count} of deal {number}, only actions with a written seat can be listed",
                count=unplaced[0],
                number=self.number,
            )
        if known.was_cut_short and not self.steps:
            yield gettext("deal {number} is left out, as the record has only its result", number=self.number)
        elif known.was_cut_short and not self.steps[-1].after().outcome:
            yield gettext(
                "the rest of deal {number} is left out, as the record breaks off after action {count}",
                number=self.number,
                count=len(self.steps),
            )

    def verdicts(self) -> Iterator[ReviewedAction]:
        """The seat's actions in the order of play, without open-hand values."""
        return self._judged(self.own)

    def results(self, limits: Limits) -> Iterator[ReviewedAction | ChartPoint]:
        """The seat's actions with open-hand values, and the chart's points, from the last trick backwards."""
        valuer = Valuer(limits)
        own = {step.number for step in self.own}
        with closing(self._judged(self.own[::-1])) as verdicts:
            for step in reversed(self.steps):
                position, excuse = self._position(step)
                if step.number in own:
                    verdict = next(verdicts)._replace(position=position, excuse=excuse)
                    yield verdict._replace(values=_values(verdict, valuer))
                if position and step.card and position.trick:
                    valuer.infer(position, step.card)
                elif position and step.card:
                    banked = step.deal.points[self.seat] if isinstance(step.deal, KnavesDeal) else 0
                    yield ChartPoint(step.trick, valuer.solve(position, step.card)[0].plus(banked))

    def _judged(self, steps: Sequence[DealStep]) -> Generator[ReviewedAction, None, None]:
        """Where there are threads, they judge ahead while the caller works on the results."""
        if not HAS_THREADS:
            yield from map(self._verdict, steps)
            return
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            for future in [pool.submit(copy_context().run, self._verdict, step) for step in steps]:
                stop_if_cancelled()
                yield future.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _verdict(self, step: DealStep) -> ReviewedAction:
        if isinstance(view := self.view(step), str):
            return ReviewedAction(step, unknown=view)
        return ReviewedAction(step, judge(view, step.action) if len(step.deal.legal) > 1 else None)

    def _position(self, step: DealStep) -> tuple[Position | None, str | None]:
        """The position before a card, with the reviewed seat as hero, and why the card gets no value if so."""
        if not step.card:
            return None, None
        position, excuse = open_position(self.reading, step.deal)
        if position and not excuse and step.card not in position.legal_cards():
            excuse = gettext("a revoke")
        return position and position._replace(hero=self.seat), excuse


def _values(verdict: ReviewedAction, valuer: Valuer) -> OpenHandValues | None:
    position, card = verdict.position, verdict.step.card
    if verdict.excuse or not (position and card):
        return None
    value = valuer.value_after(position, card)
    best_value, best = valuer.solve(position, card)
    advised = (CARDS.get(one.action) for one in verdict.judgement.advice) if verdict.judgement else ()
    expert = next((other for other in advised if other and other in position.legal_cards()), card)
    expert_value = best_value if expert == best else valuer.value_after(position, expert, best_value.upper)
    return OpenHandValues(value, best, best_value, expert, expert_value)
