"""Reviews one record for `knaves review`, and shows its verdicts as text or as rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from knaves.analysis.grades import Judgement
from knaves.analysis.mistakes import ChartPoint, DealReview, ReviewedAction
from knaves.analysis.open_hand import Limits
from knaves.analysis.report import MatchSummary, deal_reviews, row_of
from knaves.analysis.steps import NO_TRICKS
from knaves.cli.output import CHECK_FAILED, emit, say
from knaves.cli.progress_bar import StatusLine
from knaves.cli.record_input import opened
from knaves.support.rows import ResultRow

OPEN_HAND = " {:>5} {:>9}  {:<4} {:>9}  {}"


def review_file(
    name: str, typed_seat: str, limits: Limits, every: bool, write_row: Callable[[ResultRow], None] | None
) -> int:
    """Gives each row to `write_row`, or without one shows the review as text. Returns the exit status.

    The text always has every decision that is marked, and its summary needs them all.
    """
    reading, judged, left_out, complete = opened(name), [], [], True
    seat, told = reading.seat(typed_seat), {None, NO_TRICKS}
    reviews = partial(deal_reviews, reading, seat, every or not write_row)
    with StatusLine("Reviewing", sum(len(review.own) for review in reviews())) as status:
        for review in reviews():
            verdicts, chart = _solved(review, limits, status)
            status.make_way()
            for assumption in reading.known(reading.match.deals[review.number - 1]).notes():
                say(assumption)
            if write_row:
                for verdict in verdicts:
                    write_row(row_of(verdict))
            elif shown := [verdict for verdict in verdicts if every or verdict.step.plays_card or verdict.grade]:
                emit(f"Deal {review.number}, {reading.name(seat)}", *_table(shown, told), *_assured(chart), "")
            left_out += [*_not_judged(review.number, verdicts), *review.unreviewed()]
            judged += verdicts
            complete &= all(verdict.values.is_complete for verdict in verdicts if verdict.values)
    if write_row:
        for gap in left_out:
            say(gap)
    elif left_out:
        emit("Not judged:", *(f"  {gap[0].upper()}{gap[1:]}." for gap in left_out), "")
    if not judged:
        say(f"{reading.name(seat)} has played no card in {name}")
    elif not write_row:
        emit(*_summary(MatchSummary.of(reading, seat, judged)))
    if not complete:
        say("some open-hand values are only bounds: a larger --time-limit or --max-nodes may settle them")
    return 0 if complete else CHECK_FAILED


def _not_judged(number: int, verdicts: Sequence[ReviewedAction]) -> Iterator[str]:
    for cause, group in groupby(verdicts, key=lambda verdict: verdict.unknown):
        first, *others = (verdict.step.number for verdict in group)
        if cause and others:
            yield f"deal {number}, {1 + len(others)} decisions from action {first} to {others[-1]}: {cause}"
        elif cause:
            yield f"deal {number}, action {first}: {cause}"


def _solved(review: DealReview, limits: Limits, status: StatusLine) -> tuple[list[ReviewedAction], list[ChartPoint]]:
    """The verdicts and the assured values, both in the order of play."""
    verdicts, chart = [], []
    for result in review.results(limits):
        if isinstance(result, ReviewedAction):
            verdicts.append(result)
            status.advance(f"deal {review.number}")
        else:
            chart.append(result)
    return verdicts[::-1], chart[::-1]


def _table(verdicts: Sequence[ReviewedAction], told: set[str | None]) -> Iterator[str]:
    """The open-hand columns are left out if no card has a value. `told` has the gaps already explained in any deal."""
    has_values = any(verdict.values for verdict in verdicts)
    width = max(
        len("Advised"), *(len(row_of(verdict)[key] or "") for verdict in verdicts for key in ("played", "advised"))
    )
    judged = f"{{:>6}}  {{:<{width}}} {{:<{width}}} {{:>6}}  {{:<10}}"
    heading = judged.format("Action", "Played", "Advised", "Loss", "Verdict")
    yield (heading + OPEN_HAND.format("Trick", "Value", "Best", "Value", "") * has_values).rstrip()
    for verdict in verdicts:
        step, judgement, values = verdict.step, verdict.judgement, verdict.values
        advice = (judgement.best.action, f"{judgement.loss:.1%}") if judgement else ("", "")
        line = judged.format(step.number, step.action, *advice, verdict.grade or "")
        if values:
            cells = (str(values.value), values.best or "?", str(values.best_value), verdict.luck or "")
            line += OPEN_HAND.format(step.trick, *cells)
        yield line.rstrip()
        if judgement and verdict.grade:
            yield f"{'':8}{_why(judgement)}"
        for label, gap in (("no verdict", verdict.unknown), ("no value", verdict.excuse)):
            if gap not in told:
                yield f"{'':8}{label}: {gap}"
            told.add(gap)


def _why(judgement: Judgement) -> str:
    decided = " The match was as good as decided, so the loss is what its points would cost in an even one."
    return f"Better was {judgement.best.action}. {judgement.played.reason}{decided * judgement.is_by_points}"


def _summary(summary: MatchSummary) -> Iterator[str]:
    if chances := [judgement.played.win for _, judgement in summary.decisions]:
        yield (
            f"Chance of winning: {chances[0]:.0%} after the first decision and {chances[-1]:.0%} after the last; "
            f"lowest {min(chances):.0%}, highest {max(chances):.0%}."
        )
    if summary.costliest:
        yield "Costliest decisions:"
    for step, judgement in summary.costliest:
        place = f"deal {step.deal.standing.deal_number}, action {step.number}"
        yield f"  {judgement.loss:5.1%}  {place}: {step.action} ({judgement.grade}). {_why(judgement)}"
    yield f"{summary.tally()} {summary.accuracy_text()}".rstrip()


def _assured(points: Sequence[ChartPoint]) -> Iterator[str]:
    if points:
        yield f"Assured for the whole deal, as each trick began: {', '.join(str(point.assured) for point in points)}."
