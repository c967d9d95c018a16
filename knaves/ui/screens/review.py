"""Going over a finished deal with all hands face up, and a verdict on each of the person's decisions."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from knaves.analysis.grades import THRESHOLDS
from knaves.analysis.mistakes import ChartPoint, DealReview, ReviewedAction, Values
from knaves.analysis.open_hand import Bounds, Limits
from knaves.analysis.steps import NO_TRICKS, DealStep, as_reading
from knaves.engine.cards import Card
from knaves.matches.match import Match
from knaves.matches.records import Reading
from knaves.session.saved_mistakes import keep_mistake
from knaves.support.text import counted, listed
from knaves.ui.app import App
from knaves.ui.dialogs import show
from knaves.ui.presenters.figures import Wording, advice_page, verdict_text
from knaves.ui.presenters.open_table import QUIET_ACTIONS, OpenTable, open_table, with_record_names
from knaves.ui.presenters.wording import Names, number, sentence, signed
from knaves.ui.scene import Button, Chart, Fact, Hand, Page, Scene, Text, Tile, Tone, card_text
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.walkthrough import Stepper, deal_buttons, rules_button

# The values fill in while the person looks, but plain mode waits for them.
PATIENT = Limits(seconds=60)
LUCK = {"lucky": "Lucky: here it cost nothing.", "unlucky": "Bad luck: you could not know."}
_GRADES = [f"{least:.0%} ({grade})" for grade, least in reversed(THRESHOLDS.items())]
HELP = [
    Text(
        "Each decision is judged by what you knew then. Its loss is the chance of winning the match that it gave away. "
        f"It is marked from {listed(_GRADES)}, unless chance in the sampling could explain it.",
        heading="A mistake",
    ),
    Text(
        "The most you could make sure of from that trick on, with every card face up and both rivals playing against "
        "you. In Toepen it is 1 if the last trick is assured, and else 0. A range means the search hit its limit. "
        "It shows what was luck, and never counts against you.",
        heading="A card's value",
    ),
    Text("Your points so far plus the value, as each trick began. Mistakes are flagged.", heading="The chart"),
    Text("A mistake that you keep comes back under Studies, My mistakes.", heading="Practice"),
]


def _worth(bounds: Bounds) -> str:
    return signed(bounds.lower) if bounds.exact is not None else f"{number(bounds.lower)} to {number(bounds.upper)}"


class ReviewScreen(Stepper):
    """Each moment is one action as it is taken. The verdicts come first, and then the values, from the end."""

    def __init__(
        self, app: App, source: Match | Reading, deal_number: int, names: Names, at: int | None = None
    ) -> None:
        super().__init__(app)
        self._reading = as_reading(source)
        self._names = with_record_names(names, self._reading)
        self.review = review = DealReview(self._reading, deal_number, names.seat)
        self.index = at or next(filter(self._is_eventful, range(len(review.steps))), 0) * (at is None)
        self._verdicts: dict[int, ReviewedAction] = {}
        self._assured: dict[int, Bounds] = {}
        self._message = ""
        self._await(chain(review.verdicts(), review.results(Limits() if app.plain else PATIENT)))

    def _await(self, results: Iterator[ReviewedAction | ChartPoint]) -> None:
        def take(result: ReviewedAction | ChartPoint | None) -> None:
            if isinstance(result, ReviewedAction):
                self._verdicts[result.step.number] = result
            elif result:
                self._assured[result.trick] = result.assured
            if result:
                self._await(results)

        self.work(partial(next, results, None), take)

    def closed(self) -> None:
        self.review.cancelled.set()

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
        review = self.review
        title = f"Review · {self._reading.match.game.title} · deal {review.number}"
        if not review.steps:
            return Scene(title, Page([Text("Nothing was played in this deal.")]), tools=[self.close_button()])
        step = review.steps[self.index]
        verdict = self._verdicts.get(step.number)
        after = open_table(self._reading, step.after(), self._names)
        words = after.words
        said = Text(self._message) if self._message else self._said(step, verdict, words)
        table = after.table(self._hand(step, verdict), [*self._notes(step, verdict), *self._chart(step)], step.seat)
        found = counted(len(self._mistakes()), "mistake") + " so far" * (len(self._verdicts) < len(review.own))
        facts = [
            *after.facts()[:2],
            Fact("Found", found),
            Fact("Action", f"{step.number} of {len(review.steps)}"),
        ]
        return Scene(title, table, facts, said.text, said.tone, "", self.step_buttons(), self._tools(verdict, after))

    def _said(self, step: DealStep, verdict: ReviewedAction | None, words: Wording) -> Text:
        if step.seat is None:
            return Text("")
        if step.seat != self.review.seat:
            return Text("" if self.app.plain else f"{self._names[step.seat]}: {words(step.action)}.")
        if verdict and verdict.judgement:
            return verdict_text(verdict.judgement, words)
        if isinstance(unknown := self.review.view(step), str):
            return Text(sentence(f"no verdict: {unknown}"), Tone.QUIET)
        return Text("Judging..." if len(step.deal.legal) > 1 else "You had no choice.", Tone.QUIET)

    def _tools(self, verdict: ReviewedAction | None, table: OpenTable) -> list[Button]:
        own = [step.number - 1 for step in self.review.own if self.is_stop(step.number - 1)]
        judgement = verdict and verdict.judgement
        page = advice_page(judgement.advice, table.words) if judgement else [Text("Only your own choices are judged.")]
        return [
            self._jump("Yours next", "Down", "mine", own),
            self._jump("Yours before", "Up", "before", own[::-1]),
            self._jump("Next mistake", "N", "mistake", self._mistakes()),
            Button("keep", "Keep", "K", self._keep, enabled=self.index in self._mistakes()),
            Button("study", "Study", "K", self._keep, hidden=True),
            Button("figures", "Figures", "I", partial(show, self.app, "Advice", page), enabled=bool(judgement)),
            Button("board", "Board", "B", self._open_board),
            *deal_buttons(self._reading.match, self.review.number, self._open_deal),
            rules_button(self.app, table.reference),
            Button("help", "Help", "?", partial(show, self.app, "Help", HELP)),
            self.close_button(),
        ]

    def _jump(self, label: str, key: str, word: str, stops: list[int]) -> Button:
        """To the first of the stops past this one, in their own direction, and round again after the last."""
        direction = -1 if stops[:1] > stops[-1:] else 1
        onward = [stop for stop in stops if (stop - self.index) * direction > 0] or stops or [self.index]
        return Button(word, label, key, partial(self.go_to, onward[0]), word, enabled=bool(stops))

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
            assured = self._assured.get(step.trick)
            return [Text(f"Assured as this trick began: {_worth(assured)}.", Tone.QUIET)] if assured else []
        if verdict and verdict.values:
            return _value_notes(step.card, verdict.values) + ([Text(LUCK[verdict.luck])] if verdict.luck else [])
        if verdict and verdict.excuse:
            return [] if verdict.excuse == NO_TRICKS else [Text(sentence(f"no value: {verdict.excuse}"), Tone.QUIET)]
        return [Text("Solving, from the last trick backwards...", Tone.QUIET)]

    def _chart(self, step: DealStep) -> list[Chart]:
        steps = self.review.steps
        points = [self._assured.get(trick) for trick in range(1, steps[-1].trick + 1)]
        flagged = [steps[index].trick - 1 for index in self._mistakes()]
        return [Chart([point and point.exact for point in points], "Assured", step.trick - 1, flagged)] * any(points)

    def _keep(self) -> None:
        if self.index not in self._mistakes():
            self._message = "Only one of your mistakes can be kept."
        elif keep_mistake(self.app.storage, self._reading.match, self.review.steps[self.index]):
            self._message = "Kept under Studies, My mistakes."
        else:
            self._message = "It is in My mistakes already."

    def _open_board(self) -> None:
        self.app.push(DealBoard(self.app, self._reading, self.review.number, self._names, self.index))

    def _open_deal(self, number: int) -> None:
        self.app.replace(ReviewScreen(self.app, self._reading, number, self._names))


def _value_notes(card: Card, values: Values) -> list[Text]:
    best = card_text(values.best) if values.best else "card"
    others = (
        f"Advised {card_text(values.expert)}: {_worth(values.expert_value)}. Best {best}: {_worth(values.best_value)}."
    )
    return [Text(f"Open hand, your {card_text(card)}: {_worth(values.value)}."), Text(others)]
