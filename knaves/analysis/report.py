"""The review of a whole record: its rows, and its summary."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from knaves.analysis.grades import Judgement, accuracy
from knaves.analysis.mistakes import DealReview, ReviewedAction
from knaves.analysis.open_hand import read_limits
from knaves.analysis.steps import DealStep
from knaves.matches.records import Reading, read_record
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext
from knaves.support.rows import ResultRow
from knaves.support.text import decimal

COSTLIEST = 3


def row_of(verdict: ReviewedAction) -> ResultRow:
    step, judgement, values = verdict.step, verdict.judgement, verdict.values
    row = ResultRow(
        deal=step.deal.standing.deal_number,
        action=step.number,
        position=verdict.position and str(verdict.position),
        played=step.action,
        value=values and values.value.exact,
        best=values and values.best,
        best_value=values and values.best_value.exact,
        mistake=verdict.grade is not None,
        expert=values and values.expert,
        expert_value=values and values.expert_value.exact,
        advised=judgement.best.action if judgement else step.action,
        loss=judgement.played.loss if judgement else 0.0,
        loss_interval=list(judgement.played.loss_interval) if judgement else [0.0, 0.0],
        points_loss=judgement.played.points_loss if judgement else 0.0,
        even_loss=judgement and judgement.played.even_loss,
        grade=verdict.grade,
        reason=judgement and str(judgement.played.reason),
        win=judgement and judgement.played.win,
        luck=verdict.luck,
    )
    if verdict.unknown:
        row.update(
            dict.fromkeys(("mistake", "advised", "loss", "loss_interval", "points_loss")), no_verdict=verdict.unknown
        )
    if verdict.excuse:
        row["no_value"] = verdict.excuse
    elif values and not values.is_complete:
        row["bounds"] = {name: list(getattr(values, name)) for name in ("value", "best_value", "expert_value")}
    return row


def deal_reviews(reading: Reading, seat: int, every: bool) -> Iterator[DealReview]:
    """A review of each deal, made when it is needed. It raises at once if nothing of the seat can be judged."""
    numbers = range(1, len(reading.match.deals) + 1)
    reviews, first_gap = (DealReview(reading, number, seat) for number in numbers), None
    for view in (review.view(step) for review in reviews for step in review.steps if step.seat == seat):
        if not isinstance(view, str):
            break
        first_gap = first_gap or view
    else:
        if first_gap:
            raise KnavesError(gettext("{name} cannot be reviewed: {cause}", name=reading.name(seat), cause=first_gap))
    return (DealReview(reading, number, seat, every) for number in numbers)


def review(
    record: Mapping[str, Any] | str,
    seat: int | str = 0,
    all: bool = False,
    *,
    max_nodes: int | None = None,
    time_limit: float | None = None,
    memory: float | None = None,
) -> list[ResultRow]:
    """Judges a seat's cards in a record of any game, and with `all` its other decisions too, by what that seat knew.

    `seat` may be one of the record's names.

    The rows are those of `knaves review --json`, as dicts whose fields are also attributes. `max_nodes` (for a
    position), `time_limit` (seconds for a deal) and `memory` (MB) bound the search for open-hand values.

    >>> (row,) = review("toepen \\n deal TH,TD,7D,QC TS,JS,KH,TC 8S,KS,KD,JC \\n 0 TH")
    >>> row.played, row.value, row.best, row["best_value"]
    ('TH', 0, 'QC', 1)
    """
    limits, reading = read_limits(max_nodes, time_limit, memory), read_record(record)
    return [
        row_of(result)
        for deal in deal_reviews(reading, reading.seat(seat), bool(all))
        for result in reversed(list(deal.results(limits)))
        if isinstance(result, ReviewedAction)
    ]


class MatchSummary(NamedTuple):
    """A seat's judged decisions in a match, in the order of play."""

    decisions: Sequence[tuple[DealStep, Judgement]]
    won: bool | None  # None until the match is known to be over.
    deals: int  # How many have been played, whether or not they could be judged.

    @classmethod
    def of(cls, reading: Reading, seat: int, verdicts: Sequence[ReviewedAction]) -> "MatchSummary":
        winners = reading.known_at_end().winners
        judged = [(verdict.step, verdict.judgement) for verdict in verdicts if verdict.judgement]
        deals = sum(bool(deal.actions()) or reading.known(deal).was_cut_short for deal in reading.match.deals)
        return cls(judged, seat in winners if winners else None, deals)

    @property
    def chances(self) -> list[float]:
        """The chance of winning after each decision, and then the result."""
        result = [] if self.won is None else [float(self.won)]
        return [judgement.played.win for _, judgement in self.decisions] + result

    @property
    def accuracy(self) -> float | None:
        return accuracy(judgement for _, judgement in self.decisions)

    @property
    def marked(self) -> list[tuple[DealStep, Judgement]]:
        return [decision for decision in self.decisions if decision[1].grade]

    @property
    def costliest(self) -> list[tuple[DealStep, Judgement]]:
        """The worst of the marked decisions, the dearest first."""
        return sorted(self.marked, key=lambda decision: -decision[1].loss)[:COSTLIEST]

    def tally(self) -> str:
        """`1 blunder, 0 mistakes and 2 inaccuracies in 31 decisions.`"""
        grades = Counter(judgement.grade for _, judgement in self.decisions)
        return ngettext(
            "{blunders}, {mistakes} and {inaccuracies} in {count} decision.",
            "{blunders}, {mistakes} and {inaccuracies} in {count} decisions.",
            len(self.decisions),
            blunders=ngettext("{count} blunder", "{count} blunders", grades["blunder"]),
            mistakes=ngettext("{count} mistake", "{count} mistakes", grades["mistake"]),
            inaccuracies=ngettext("{count} inaccuracy", "{count} inaccuracies", grades["inaccuracy"]),
        )

    def accuracy_text(self) -> str:
        """The accuracy, with how much of the match it rests on. Empty if there is none."""
        if self.accuracy is None:
            return ""
        counted = [step.deal.standing.deal_number for step, judgement in self.decisions if judgement.mattered]
        figure = ngettext(
            "Accuracy {accuracy}, from the {count} decision that mattered.",
            "Accuracy {accuracy}, from the {count} decisions that mattered.",
            len(counted),
            accuracy=decimal(self.accuracy, ".0%"),
        )
        if not (left_out := self.deals - len(set(counted))):
            return figure
        gap = ngettext(
            "It leaves out {count} deal of {deals}, in which no such decision could be judged.",
            "It leaves out {count} deals of {deals}, in which no such decision could be judged.",
            left_out,
            deals=self.deals,
        )
        return f"{figure} {gap}"
