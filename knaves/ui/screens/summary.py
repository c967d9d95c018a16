"""The summary of a match: how the chance of winning went, the costliest decisions, and the accuracy."""

from functools import partial

from knaves.analysis.mistakes import DealReview, ReviewedAction
from knaves.analysis.report import MatchSummary, deal_reviews
from knaves.analysis.steps import as_reading
from knaves.matches.match import Match
from knaves.matches.records import Reading
from knaves.session.past_matches import note_accuracy
from knaves.support.text import counted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import Names, sentence, with_symbols
from knaves.ui.scene import Block, Chart, Fact, Page, Row, Scene, Text, Tone
from knaves.ui.screens.review import ReviewScreen


class SummaryScreen(Screen):
    """It fills in a deal at a time."""

    address = ""

    def __init__(self, app: App, source: Match | Reading, names: Names) -> None:
        super().__init__(app)
        self._reading, self._names = as_reading(source), names
        self._reviews = [review for review in deal_reviews(self._reading, names.seat, every=True) if review.steps]
        self._judged: list[list[ReviewedAction]] = []
        self._judge_next()

    def _pending(self) -> DealReview | None:
        return next(iter(self._reviews[len(self._judged) :]), None)

    def _judge_next(self) -> None:
        if review := self._pending():
            self.work(lambda: list(review.verdicts()), self._take)
        elif (accuracy := self._summary().accuracy) is not None:
            note_accuracy(self.app.storage, self._reading.match, self._names.seat, accuracy)

    def _take(self, verdicts: list[ReviewedAction]) -> None:
        self._judged.append(verdicts)
        self._judge_next()

    def closed(self) -> None:
        for review in self._reviews:
            review.cancelled.set()

    def _summary(self) -> MatchSummary:
        summary = MatchSummary.of(
            self._reading, self._names.seat, [verdict for deal in self._judged for verdict in deal]
        )
        return summary._replace(won=None) if self._pending() else summary

    def scene(self) -> Scene:
        summary, pending = self._summary(), self._pending()
        marked = [place for place, (_, judgement) in enumerate(summary.decisions) if judgement.grade]
        blocks: list[Block] = [Chart(summary.chances, "Your chance of winning", marked=marked, fractions=True)]
        blocks.append(Text(sentence(summary.tally())))
        blocks += [Text("", heading="Costliest decisions")] * bool(summary.costliest)
        for step, judgement in summary.costliest:
            number, best = step.deal.standing.deal_number, judgement.best
            label = with_symbols(f"Deal {number}: {step.action} instead of {best.action}")
            value = f"lost {judgement.played.loss:.1%}" + (f", {judgement.grade}" if judgement.grade else "")
            look = partial(self._review, number, step.number - 1)
            blocks.append(
                Row(f"mistake:{number}:{step.number}", label, look, value, with_symbols(best.reason), tone=Tone.BAD)
            )
        blocks.append(Text("", heading="Deals"))
        found = [counted(sum(bool(verdict.grade) for verdict in deal), "mistake") for deal in self._judged]
        for place, review in enumerate(self._reviews):
            blocks.append(
                Row(
                    f"deal:{review.number}",
                    f"Review deal {review.number}",
                    partial(self._review, review.number),
                    "".join(found[place:][:1]),
                )
            )
        facts = [] if summary.accuracy is None else [Fact("Accuracy", f"{summary.accuracy:.0%}", Tone.STRONG)]
        progress = f"Judging deal {pending.number} of {len(self._reviews)}..." if pending else ""
        title = f"Summary · {self._reading.match.game.title}"
        return Scene(title, Page(blocks), facts, progress, Tone.QUIET, tools=[back_button(self.app)])

    def _review(self, number: int, at: int | None = None) -> None:
        self.app.push(ReviewScreen(self.app, self._reading, number, self._names, at))
