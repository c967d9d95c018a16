"""How `knaves review` gets its verdicts and shows them, to a person or as JSON."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil

from knaves.analysis.grades import Judgement
from knaves.analysis.mistakes import ChartPoint, DealReview, ReviewedAction
from knaves.analysis.open_hand import Bounds, Limits
from knaves.analysis.report import MatchSummary, deal_reviews, row_of
from knaves.analysis.steps import NO_TRICKS
from knaves.cli.output import CHECK_FAILED, emit, emit_json, say
from knaves.cli.progress_bar import StatusLine
from knaves.cli.record_input import opened

CHART_ROWS = 8
CHANCE_ROWS, CHANCE_COLUMNS = 5, 60
OPEN_HAND = " {:>5} {:>9}  {:<4} {:>9}  {}"


def review_file(name: str, typed_seat: str, limits: Limits, every: bool, as_json: bool) -> int:
    """Returns the exit status. The text always has every decision that is marked, and the summary needs them all."""
    reading, judged, left_out, complete = opened(name), [], [], True
    seat = reading.seat(typed_seat)
    reviews = partial(deal_reviews, reading, seat, every or not as_json)
    with StatusLine("Reviewing", sum(len(review.own) for review in reviews())) as status:
        for review in reviews():
            verdicts, chart = _solved(review, limits, status)
            status.make_way()
            for assumption in reading.known(reading.match.deals[review.number - 1]).notes():
                say(assumption)
            if as_json:
                for verdict in verdicts:
                    emit_json(row_of(verdict))
            elif shown := [verdict for verdict in verdicts if every or verdict.step.plays_card or verdict.grade]:
                emit(f"Deal {review.number}, {reading.name(seat)}", *_table(shown), "", *_assured_chart(chart))
            left_out += [*_not_judged(review.number, verdicts), *review.unreviewed()]
            judged += verdicts
            complete &= all(verdict.values.is_complete for verdict in verdicts if verdict.values)
    if as_json:
        for gap in left_out:
            say(gap)
    elif left_out:
        emit("Not judged:", *(f"  {gap[0].upper()}{gap[1:]}." for gap in left_out), "")
    if not judged:
        say(f"{reading.name(seat)} has played no card in {name}")
    elif not as_json:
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
    """Both in the order of play."""
    verdicts, chart = [], []
    for result in review.results(limits):
        if isinstance(result, ReviewedAction):
            verdicts.append(result)
            status.advance(f"deal {review.number}")
        else:
            chart.append(result)
    return verdicts[::-1], chart[::-1]


def _table(verdicts: Sequence[ReviewedAction]) -> Iterator[str]:
    """The open-hand columns are left out if no card has a value, and so is the reason for that after its first time."""
    has_values, told = any(verdict.values for verdict in verdicts), {None, NO_TRICKS}
    width = max(
        len("Advised"), *(len(row_of(verdict)[key] or "") for verdict in verdicts for key in ("played", "advised"))
    )
    judged = f"{{:>6}}  {{:<{width}}} {{:<{width}}} {{:>6}}  {{:<10}}"
    heading = judged.format("Action", "Played", "Advised", "Loss", "Verdict")
    yield (heading + OPEN_HAND.format("Trick", "Value", "Best", "Value", "") * has_values).rstrip()
    for verdict in verdicts:
        step, judgement, values = verdict.step, verdict.judgement, verdict.values
        advice = (judgement.best.action, f"{judgement.played.loss:.1%}") if judgement else ("", "")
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
    return f"Better was {judgement.best.action}. {judgement.best.reason}"


def _summary(summary: MatchSummary) -> Iterator[str]:
    if summary.decisions:
        yield from _chance_chart(summary.chances)
    if summary.costliest:
        yield "Costliest decisions:"
    for step, judgement in summary.costliest:
        grade = f" ({judgement.grade})" if judgement.grade else ""
        place = f"deal {step.deal.standing.deal_number}, action {step.number}"
        yield f"  {judgement.played.loss:5.1%}  {place}: {step.action}{grade}. {_why(judgement)}"
    yield f"{summary.tally()}." + ("" if summary.accuracy is None else f" Accuracy {summary.accuracy:.0%}.")


def _chance_chart(chances: Sequence[float]) -> Iterator[str]:
    """Where there are more decisions than columns, a column shows the last of its share."""
    columns = {
        place * min(CHANCE_COLUMNS, len(chances)) // len(chances): chance for place, chance in enumerate(chances)
    }
    heights = [round(chance * 2 * CHANCE_ROWS) for chance in columns.values()]
    yield "Chance of winning, after each decision:"
    for row in reversed(range(CHANCE_ROWS)):
        bars = "".join(" .:"[max(0, min(2, height - 2 * row))] for height in heights)
        yield f"{(row + 1) / CHANCE_ROWS:>10.0%} |{bars}".rstrip()
    yield ""


def _assured_chart(points: Sequence[ChartPoint]) -> Iterator[str]:
    """A column for each trick: a star at an exact value, and question marks across bounds."""
    if not points:
        return
    lowest = min(point.assured.lower for point in points)
    highest = max(point.assured.upper for point in points)
    height = ceil((highest - lowest + 1) / CHART_ROWS)
    yield "Assured for the whole deal, as each trick began:"
    for top in range(highest, lowest - 1, -height):
        band = Bounds(top - height + 1, top)
        yield f"{band!s:>10} |{''.join(f'{_mark(point.assured, band):>3}' for point in points)}".rstrip()
    yield f"{'Trick':>10}  {''.join(f'{point.trick:>3}' for point in points)}"
    yield ""


def _mark(assured: Bounds, band: Bounds) -> str:
    shared = assured.within(band)
    return "" if shared.lower > shared.upper else "?" if assured.exact is None else "*"
