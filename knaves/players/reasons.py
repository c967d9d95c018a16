"""Builds the reason for each action from the differences between its playouts and another action's."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from knaves.engine.card_words import card_text
from knaves.engine.standing import Layout
from knaves.players._search import REPLAYABLE_WORLDS, Search
from knaves.players.explainer import Cause, Explainer
from knaves.players.outcomes import Comparison, Outcomes
from knaves.players.phrases import ENOUGH_WORLDS, Naming, Percentage, Phrase, phrase
from knaves.support.language import ENGLISH, N_, reading_in

# A second cause is named if it weighs at least this share of the first.
SECOND_CAUSE = 0.5
MOST_CLOSE_CALLS_NAMED = 3
SMALLEST_CHANCE_NAMED = 0.005
RULE_BREACH, OTHER_MISTAKE = "slip", "other"
COMMON_MISTAKE_KINDS = {RULE_BREACH: N_("Slips at the table"), OTHER_MISTAKE: N_("Other mistakes")}

_AS_IN_RECORDS = Naming(seat="seat {}".format, card=str)


class Example(NamedTuple):
    """One sampled deal in which a reason's first cause shows. It is made from the seat's view, not from the real cards.

    `lines` has the playout of each of the two actions, with the action that the reason is about first.
    """

    layout: Layout
    lines: tuple[tuple[str, ...], ...]


class Reason(str):
    """An action's reason. As a string it is English, and spells cards and seats as records do."""

    sentences: tuple[Phrase, ...]
    kind: str  # The kind of mistake that the worse action is.
    causes: tuple[Cause, ...]
    compared: tuple[str, str] | None  # The better action and the worse.
    example: Example | None

    @classmethod
    def of(
        cls,
        *sentences: Phrase,
        kind: str = OTHER_MISTAKE,
        causes: Sequence[Cause] = (),
        compared: tuple[str, str] | None = None,
        example: Example | None = None,
    ) -> Self:
        with reading_in(ENGLISH):
            reason = cls(" ".join(sentence.sentence(_AS_IN_RECORDS) for sentence in sentences))
        reason.sentences, reason.kind, reason.causes = sentences, kind, tuple(causes)
        reason.compared, reason.example = compared, example
        return reason

    def among(self, before: Sequence[Phrase] = (), after: Sequence[Phrase] = ()) -> "Reason":
        """The same reason with more sentences around it."""
        sentences = (*before, *self.sentences, *after)
        return self.of(*sentences, kind=self.kind, causes=self.causes, compared=self.compared, example=self.example)

    def worded(self, names: Any) -> str:
        """In the reader's language, with suit symbols. `names[seat]` is what the reader calls a seat."""
        return " ".join(sentence.sentence(Naming(names.__getitem__, card_text)) for sentence in self.sentences)


class Reasoner:
    """Explains one decision. `wins` has the chance of winning after each action that was raced, best first.

    `clearly_worse` are those of them that noise cannot excuse.
    """

    def __init__(
        self,
        search: Search,
        explainer: Explainer,
        outcomes: Mapping[str, Outcomes],
        wins: Mapping[str, float],
        clearly_worse: Sequence[str],
    ) -> None:
        self._search, self._explainer, self._outcomes, self._wins = search, explainer, outcomes, wins
        self._clearly_worse = clearly_worse
        self._best, *self._others = wins
        self._reasons: dict[str, Reason] = {}

    def reason(self, action: str) -> Reason:
        explainer, raced = self._explainer, self._search.representative(action)
        if ruling := explainer.by_rule(action):
            return Reason.of(ruling, kind=RULE_BREACH)
        if len(explainer.view.legal) == 1:
            return Reason.of(phrase(N_("{action} is all that the rules allow here."), action=explainer.name(action)))
        if raced not in self._reasons:
            self._reasons[raced] = self._for_best() if raced == self._best else self._for_other(raced)
        reason = self._reasons[raced]
        if explainer.name(action) == explainer.name(raced):
            return reason
        same = N_("{action} comes to the same as {other}.")
        return reason.among(before=[phrase(same, action=explainer.name(action), other=explainer.name(raced))])

    def _for_best(self) -> Reason:
        """Compares the best action with the nearest one that is worse for a cause that can be named."""
        rivals = [action for action in self._others if not self._explainer.by_rule(action)]
        worse = [action for action in rivals if action in self._clearly_worse]
        close = [action for action in rivals if action not in self._clearly_worse]
        if worse:
            contrast = next((action for action in worse if self._causes(action)), worse[0])
            reason = self._compared(contrast, about_best=True)
        else:
            reason = Reason.of(self._explainer.describe(self._outcomes[self._best]))
        return reason.among(after=[self._close_call([self._best, *close])]) if close else reason

    def _for_other(self, action: str) -> Reason:
        if action in self._clearly_worse:
            return self._compared(action, about_best=False)
        return Reason.of(self._close_call([action, self._best]), self._explainer.describe(self._outcomes[action]))

    def _close_call(self, actions: Sequence[str]) -> Phrase:
        names = tuple(map(self._explainer.name, actions[:MOST_CLOSE_CALLS_NAMED]))
        return phrase(N_("It is too close to call between {actions}."), actions=names)

    def _comparison(self, worse: str) -> Comparison:
        return Comparison(self._outcomes[self._best], self._outcomes[worse])

    def _causes(self, worse: str) -> list[Cause]:
        """The weightiest cause, and the next if that matters too."""
        ranked = sorted(self._explainer.causes(self._comparison(worse)), key=lambda cause: -cause.weight)
        seconds = [cause for cause in ranked[1:] if cause.brief and cause.weight >= SECOND_CAUSE * ranked[0].weight]
        return ranked[:1] + seconds[:1]

    def _compared(self, worse: str, about_best: bool) -> Reason:
        comparison, compared = self._comparison(worse), (self._best, worse)
        causes = self._causes(worse) or list(filter(None, [self._explainer.plain_gain(comparison)]))
        if not causes:
            return Reason.of(self._without_cause(comparison, about_best), compared=compared)
        first, *rest = causes
        sentences = [*(first.in_favour if about_best else first.against), *filter(None, (each.brief for each in rest))]
        example = self._example(comparison, first, compared if about_best else compared[::-1])
        return Reason.of(*sentences, kind=first.kind, causes=causes, compared=compared, example=example)

    def _without_cause(self, comparison: Comparison, about_best: bool) -> Phrase:
        best, other = comparison.better.action, comparison.worse.action
        if comparison.worlds < ENOUGH_WORLDS:
            praise = N_("{better} did better than {worse} in {worlds} trial deals, which are too few to say why.")
            blame = N_("{worse} did worse than {better} in {worlds} trial deals, which are too few to say why.")
        elif self._wins[best] - self._wins[other] < SMALLEST_CHANCE_NAMED:
            praise = N_("{better} does a little better than {worse}, and no single cause stands out.")
            blame = N_("{worse} does a little worse than {better}, and no single cause stands out.")
        else:
            praise = N_("At this score, {better} gives you a {high} chance of the match, and {worse} only {low}.")
            blame = N_("At this score, {worse} gives you a {low} chance of the match, and {better} gives {high}.")
        return phrase(
            praise if about_best else blame,
            better=self._explainer.name(best),
            worse=self._explainer.name(other),
            worlds=comparison.worlds,
            high=Percentage(self._wins[best]),
            low=Percentage(self._wins[other]),
        )

    def _example(self, comparison: Comparison, cause: Cause, actions: Sequence[str]) -> Example | None:
        better = comparison.better.values(cause.measure)[:REPLAYABLE_WORLDS]
        for world, (one, other) in enumerate(zip(better, comparison.worse.values(cause.measure), strict=False)):
            if (one - other) * cause.direction > 0:
                return Example(self._search.layout(world), tuple(self._search.line(world, each) for each in actions))
        return None
