"""Going over a finished deal with all hands face up, and a verdict on each of the person's decisions."""

from dataclasses import replace
from functools import cached_property, partial

from knaves.analysis.background import DetachedAction, review_in_background
from knaves.analysis.grades import THRESHOLDS, Judgement
from knaves.analysis.mistakes import ChartPoint, DealReview, OpenHandValues, ReviewedAction
from knaves.analysis.open_hand import Bounds, Limits
from knaves.analysis.steps import NO_TRICKS, DealStep, as_reading, open_position
from knaves.engine.cards import Card
from knaves.matches.match import Match
from knaves.matches.records import Reading
from knaves.session.saved_mistakes import before_step, keep_mistake, notice_mistakes
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.support.text import decimal
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.presenters.figures import Wording, advice_page, verdict_text
from knaves.ui.presenters.open_table import QUIET_ACTIONS, OpenTable, open_table, with_record_names
from knaves.ui.presenters.wording import Names, number, signed
from knaves.ui.scene import Button, Chart, Fact, Hand, Page, Scene, Text, Tile, Tone, card_text
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.example import example_buttons
from knaves.ui.screens.sharing import deal_address, share_buttons, share_deal
from knaves.ui.screens.walkthrough import Stepper, deal_buttons, rules_button

# The values fill in while the person looks, but plain mode waits for them.
PATIENT = Limits(seconds=60)
LUCK = {"lucky": N_("Lucky: here it cost nothing."), "unlucky": N_("Bad luck: you could not know.")}


def _help() -> list[Text]:
    grades = {grade: decimal(least, ".0%") for grade, least in THRESHOLDS.items()}
    mistake = gettext(
        "Each decision is judged by what you knew then. Its loss is the chance of winning the match that it gave away: "
        "{inaccuracy} is an inaccuracy, {mistake} a mistake and {blunder} a blunder, unless chance in the sampling "
        "could explain it. Once the match is as good as decided, the deal's points count as in an even match.",
        **grades,
    )
    value = gettext(
        "The most you could make sure of from that trick on, with every card face up and both rivals playing against "
        "you. In Toepen it is 1 if the last trick is assured, and else 0. A range means the search hit its limit. "
        "It shows what was luck, and never counts against you."
    )
    chart = gettext("Your points so far plus the value, as each trick began. Mistakes are flagged.")
    return [
        Text(mistake, heading=gettext("A mistake")),
        Text(value, heading=gettext("A card's value")),
        Text(chart, heading=gettext("The chart")),
        Text(gettext("A mistake that you keep comes back under Studies, My mistakes."), heading=gettext("Practice")),
    ]


def _worth(bounds: Bounds) -> str:
    if bounds.exact is not None:
        return signed(bounds.lower)
    return gettext("{lowest} to {highest}", lowest=number(bounds.lower), highest=number(bounds.upper))


class ReviewScreen(Stepper):
    """Each moment is one action as it is taken. The verdicts come first, and then the values, from the end."""

    def __init__(
        self,
        app: App,
        source: Match | Reading,
        deal_number: int,
        names: Names,
        at: int | None = None,
        *,
        is_own: bool = True,
    ) -> None:
        """The mistakes of a deal that `is_own` count in the person's statistics."""
        super().__init__(app)
        self._is_own = is_own
        self._reading = as_reading(source)
        self._names = with_record_names(names, self._reading)
        self.review = review = DealReview(self._reading, deal_number, names.seat)
        self.index = at or next(filter(self._is_eventful, range(len(review.steps))), 0) * (at is None)
        self._verdicts: dict[int, ReviewedAction] = {}
        self._assured: dict[int, Bounds] = {}
        self._message = ""
        limits = Limits() if app.plain else PATIENT
        self.stream(partial(review_in_background, self._reading.document, deal_number, names.seat, limits), self._take)

    @cached_property
    def address(self) -> str:
        return deal_address(self._reading, self.review.number, self._names)

    def _take(self, result: DetachedAction | ChartPoint | None) -> None:
        if isinstance(result, ChartPoint):
            self._assured[result.trick] = result.assured
        elif result:
            is_new, verdict = result.number not in self._verdicts, result.attached(self.review)
            self._verdicts[result.number] = verdict
            if is_new and verdict.grade and verdict.judgement and self._is_own:
                notice_mistakes(self.app.storage, [(before_step(self._reading.match, verdict.step), verdict.judgement)])

    def last_index(self) -> int:
        return len(self.review.steps) - 1

    def _is_eventful(self, index: int) -> bool:
        return self.review.steps[index].action not in QUIET_ACTIONS

    def is_stop(self, index: int) -> bool:
        return self._is_eventful(index) or index in self._mistakes()

    def go_to(self, index: int) -> None:
        super().go_to(index)
        self._message = ""

    def _mistakes(self) -> list[int]:
        return sorted(number - 1 for number, verdict in self._verdicts.items() if verdict.grade)

    def scene(self) -> Scene:
        review, game = self.review, gettext(self._reading.match.game.title)
        title = gettext("Review · {game} · deal {number}", game=game, number=review.number)
        if not review.steps:
            return Scene(title, Page([Text(gettext("Nothing was played in this deal."))]), tools=[self.close_button()])
        step = review.steps[self.index]
        verdict = self._verdicts.get(step.number)
        after = open_table(self._reading, step.after(), self._names)
        said = Text(self._message) if self._message else self._said(step, verdict, Wording(after.words, self._names))
        table = after.table(self._hand(step, verdict), [*self._notes(step, verdict), *self._chart(step)], step.seat)
        place = gettext("{number} of {total}", number=step.number, total=len(review.steps))
        facts = [*after.facts()[:2], Fact(gettext("Found"), self._found()), Fact(gettext("Action"), place)]
        played = verdict.judgement.played if verdict and verdict.judgement else None
        why = example_buttons(self.app, review.view(step), played, self._names) if played else []
        answers = [*self.step_buttons(), *why]
        return Scene(title, table, facts, said.text, said.tone, "", answers, self._tools(verdict, after))

    def _found(self) -> str:
        if len(self._verdicts) < len(self.review.own):
            return ngettext("{count} mistake so far", "{count} mistakes so far", len(self._mistakes()))
        return ngettext("{count} mistake", "{count} mistakes", len(self._mistakes()))

    def _said(self, step: DealStep, verdict: ReviewedAction | None, wording: Wording) -> Text:
        if step.seat is None or (step.seat != self.review.seat and self.app.plain):
            return Text("")
        if step.seat != self.review.seat:
            return Text(gettext("{name}: {action}.", name=self._names[step.seat], action=wording.words(step.action)))
        if verdict and verdict.judgement:
            return verdict_text(verdict.judgement, wording)
        if isinstance(unknown := self.review.view(step), str):
            return Text(gettext("No verdict: {cause}.", cause=unknown), Tone.QUIET)
        return Text(gettext("Judging...") if len(step.deal.legal) > 1 else gettext("You had no choice."), Tone.QUIET)

    def _tools(self, verdict: ReviewedAction | None, table: OpenTable) -> list[Button]:
        app, judgement = self.app, verdict.judgement if verdict else None
        own = [step.number - 1 for step in self.review.own if self.is_stop(step.number - 1)]
        return [
            self._jump("mine", gettext("Yours next"), "Down", pgettext("typed", "mine"), own),
            self._jump("before", gettext("Yours before"), "Up", pgettext("typed", "before"), own[::-1]),
            self._jump("mistake", gettext("Next mistake"), "N", pgettext("typed", "mistake"), self._mistakes()),
            Button("keep", pgettext("a mistake", "Keep"), "K", self._keep, enabled=self.index in self._mistakes()),
            Button(
                "figures", gettext("Figures"), "I", partial(self._figures, judgement, table), enabled=bool(judgement)
            ),
            Button("board", gettext("Board"), "B", self._open_board),
            *deal_buttons(self._reading.match, self.review.number, self._open_deal),
            *share_buttons(app, partial(share_deal, app, self._reading, self.review.number, self._names)),
            rules_button(app, table.reference),
            Button("help", gettext("Help"), "?", lambda: show(app, gettext("Help"), _help())),
            self.close_button(),
        ]

    def _figures(self, judgement: Judgement | None, table: OpenTable) -> None:
        if judgement:
            show(self.app, gettext("Advice"), advice_page(judgement.advice, Wording(table.words, self._names)))
        else:
            show(self.app, gettext("Advice"), [Text(gettext("Only your own choices are judged."))])

    def _jump(self, id: str, label: str, key: str, word: str, stops: list[int]) -> Button:
        """A button that goes to the next of the stops, in their own order, and starts again after the last."""
        direction = -1 if stops[:1] > stops[-1:] else 1
        onward = [stop for stop in stops if (stop - self.index) * direction > 0] or stops or [self.index]
        return Button(id, label, key, partial(self.go_to, onward[0]), word, enabled=bool(stops))

    def _hand(self, step: DealStep, verdict: ReviewedAction | None) -> Hand:
        """The reviewed seat's cards as they were before this step, with the values that are known under them."""
        known: dict[Card | None, Bounds] = {}
        if values := verdict and verdict.values:
            known = {values.best: values.best_value, values.expert: values.expert_value, step.card: values.value}
        advised = verdict.judgement.best.action if verdict and verdict.judgement else ""

        def noted(tile: Tile) -> Tile:
            value = known.get(tile.card)
            note = signed(value.lower) if value and value.exact is not None else ""
            return replace(tile, note=note, marked=tile.card == advised[:2], selected=tile.card == step.card)

        return Hand([tile and noted(tile) for tile in open_table(self._reading, step.deal, self._names).hand().slots])

    def _notes(self, step: DealStep, verdict: ReviewedAction | None) -> list[Text]:
        if step.seat != self.review.seat or not step.card:
            if not (assured := self._assured.get(step.trick)):
                return []
            return [Text(gettext("Assured as this trick began: {value}.", value=_worth(assured)), Tone.QUIET)]
        if verdict and verdict.values:
            luck = gettext(LUCK[verdict.luck]) if verdict.luck else ""
            return [Text(f"{_values_text(step.card, verdict.values)} {luck}".rstrip())]
        excuse = verdict.excuse if verdict and verdict.excuse else open_position(self._reading, step.deal)[1]
        if excuse:
            return [] if excuse == NO_TRICKS else [Text(gettext("No value: {cause}.", cause=excuse), Tone.QUIET)]
        return [Text(gettext("Solving, from the last trick backwards..."), Tone.QUIET)]

    def _chart(self, step: DealStep) -> list[Chart]:
        steps = self.review.steps
        points = [self._assured.get(trick) for trick in range(1, steps[-1].trick + 1)]
        flagged = [steps[index].trick - 1 for index in self._mistakes()]
        values = [point and point.exact for point in points]
        return [Chart(values, gettext("Assured"), step.trick - 1, flagged)] * any(points)

    def _keep(self) -> None:
        verdict = self._verdicts.get(self.index + 1)
        if not (verdict and verdict.grade and verdict.judgement):
            self._message = gettext("Only one of your mistakes can be kept.")
        elif keep_mistake(self.app.storage, before_step(self._reading.match, verdict.step), verdict.judgement):
            self._message = gettext("Kept under Studies, My mistakes.")
        else:
            self._message = gettext("It is in My mistakes already.")

    def _open_board(self) -> None:
        self.app.push(DealBoard(self.app, self._reading, self.review.number, self._names, self.index))

    def _open_deal(self, number: int) -> None:
        self.app.replace(ReviewScreen(self.app, self._reading, number, self._names, is_own=self._is_own))


def _values_text(card: Card, values: OpenHandValues) -> str:
    if values.best:
        template = N_("Open hand, your {card}: {value}. Advised {advised}: {advised_value}. Best {best}: {best_value}.")
    else:
        template = N_("Open hand, your {card}: {value}. Advised {advised}: {advised_value}. Best card: {best_value}.")
    return gettext(
        template,
        card=card_text(card),
        value=_worth(values.value),
        advised=card_text(values.expert),
        advised_value=_worth(values.expert_value),
        best=values.best and card_text(values.best),
        best_value=_worth(values.best_value),
    )
