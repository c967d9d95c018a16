"""The summary of a match: how the chance of winning went, the costliest decisions, and the accuracy."""

from functools import partial

from knaves.analysis.background import DetachedAction, verdicts_in_background
from knaves.analysis.grades import Judgement
from knaves.analysis.mistakes import DealReview, ReviewedAction
from knaves.analysis.report import MatchSummary, deal_reviews
from knaves.analysis.steps import DealStep, as_reading
from knaves.matches.match import Match
from knaves.matches.records import Reading
from knaves.session.past_matches import note_accuracy
from knaves.session.saved_mistakes import action_text, before_step, notice_mistakes
from knaves.support.language import gettext, ngettext
from knaves.support.text import decimal
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.figures import GRADE_NAMES, chance
from knaves.ui.presenters.wording import Names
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
        self._summary = self._summed_up()
        numbers = [review.number for review in self._reviews]
        self.stream(partial(verdicts_in_background, self._reading.document, numbers, names.seat), self._take)

    def _pending(self) -> DealReview | None:
        return next(iter(self._reviews[len(self._judged) :]), None)

    def _summed_up(self) -> MatchSummary:
        summary = MatchSummary.of(self._reading, self._names.seat, [each for deal in self._judged for each in deal])
        return summary._replace(won=None) if self._pending() else summary

    def _take(self, verdicts: list[DetachedAction] | None) -> None:
        storage, match = self.app.storage, self._reading.match
        if verdicts is not None and (review := self._pending()):
            self._judged.append([verdict.attached(review) for verdict in verdicts])
            self._summary = self._summed_up()
        elif self._summary.accuracy is not None:
            note_accuracy(storage, match, self._names.seat, self._summary.accuracy)
            notice_mistakes(storage, ((before_step(match, step), each) for step, each in self._summary.marked))

    def scene(self) -> Scene:
        summary, pending = self._summary, self._pending()
        marked = [place for place, (_, judgement) in enumerate(summary.decisions) if judgement.grade]
        blocks: list[Block] = [
            Chart(summary.chances, gettext("Your chance of winning"), marked=marked, fractions=True),
            Text(summary.tally() if pending else f"{summary.tally()} {summary.accuracy_text()}".rstrip()),
            *[Text("", heading=gettext("Costliest decisions"))] * bool(summary.costliest),
            *(self._costly_row(step, judgement) for step, judgement in summary.costliest),
            Text("", heading=gettext("Deals")),
            *map(self._deal_row, range(len(self._reviews))),
        ]
        accuracy = [] if summary.accuracy is None else [decimal(summary.accuracy, ".0%")]
        facts = [Fact(gettext("Accuracy"), value, Tone.STRONG) for value in accuracy]
        progress = ""
        if pending:
            progress = gettext("Judging deal {number} of {total}...", number=pending.number, total=summary.deals)
        title = gettext("Summary · {game}", game=gettext(self._reading.match.game.title))
        return Scene(title, Page(blocks), facts, progress, Tone.QUIET, tools=[back_button(self.app)])

    def _costly_row(self, step: DealStep, judgement: Judgement) -> Row:
        number, game = step.deal.standing.deal_number, self._reading.match.game.name
        played, best = action_text(game, step.action), action_text(game, judgement.best.action)
        grade = gettext(GRADE_NAMES[judgement.grade or "mistake"])
        return Row(
            f"mistake:{number}:{step.number}",
            gettext("Deal {number}: {action} instead of {best}", number=number, action=played, best=best),
            partial(self._review, number, step.number - 1),
            gettext("lost {loss}, {grade}", loss=chance(judgement.loss), grade=grade),
            judgement.played.reason.worded(self._names),
            tone=Tone.BAD,
        )

    def _deal_row(self, place: int) -> Row:
        number, found = self._reviews[place].number, ""
        if place < len(self._judged):
            verdicts = self._judged[place]
            found = ngettext("{count} mistake", "{count} mistakes", sum(bool(each.grade) for each in verdicts))
            if any(each.unknown for each in verdicts) and not any(each.judgement for each in verdicts):
                found = gettext("not judged")
        return Row(
            f"deal:{number}", gettext("Review deal {number}", number=number), partial(self._review, number), found
        )

    def _review(self, number: int, at: int | None = None) -> None:
        self.app.push(ReviewScreen(self.app, self._reading, number, self._names, at))
