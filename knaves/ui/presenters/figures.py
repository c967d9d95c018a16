"""Advice and verdicts in words and figures."""

from collections.abc import Callable, Sequence

from knaves.analysis.grades import THRESHOLDS, Judgement
from knaves.engine.card_words import with_symbols
from knaves.players.advice import Advice
from knaves.ui.presenters.wording import capitalised
from knaves.ui.scene import Block, Grid, Text, Tone

RUNNERS_UP = 2
# An action in words, as `Presenter.advice` gives it.
Wording = Callable[[str], str]


def short(words: Wording, action: str) -> str:
    """`Q♥`, `knock`."""
    return words(action).removeprefix("play ")


def advice_text(advice: Sequence[Advice], words: Wording) -> str:
    """The best action with its chance of winning and its reason, and then the chances after the next best."""
    best, *rest = advice
    runners_up = ", ".join(f"{short(words, one.action)} {one.win:.1%}" for one in rest[:RUNNERS_UP])
    first = f"{words(best.action)}, winning {best.win:.1%}. {with_symbols(best.reason)}"
    return f"{first} Else {runners_up}." if runners_up else first


def advice_page(advice: Sequence[Advice], words: Wording) -> list[Block]:
    rows = [
        (
            capitalised(short(words, one.action)),
            f"{one.win:.1%}",
            f"{one.points:+.1f}",
            "{:.1%} ({:.1%} to {:.1%})".format(one.loss, *one.loss_interval) if one is not advice[0] else "",
            with_symbols(one.reason),
        )
        for one in advice
    ]
    legend = "Win is the chance of winning the match. Points are this deal's, or in Toepen the lives lost."
    return [Grid(rows, ("Action", "Win", "Points", "Loss", "Why")), Text(legend, Tone.QUIET)]


def _graded(judgement: Judgement) -> str:
    return f"{'an' if judgement.grade == 'inaccuracy' else 'a'} {judgement.grade}"


def slip_text(judgement: Judgement, words: Wording) -> str:
    """A marked decision in one line."""
    played = judgement.played
    return f"{capitalised(short(words, played.action))} was {_graded(judgement)}, and gave away {played.loss:.1%}."


def verdict_text(judgement: Judgement, words: Wording) -> Text:
    played, best = judgement.played, judgement.best
    deed = capitalised(short(words, played.action))
    if judgement.grade:
        better = f"Better: {words(best.action)}. {with_symbols(best.reason)}"
        return Text(
            f"{deed} is {_graded(judgement)}: your chance falls from {best.win:.1%} to {played.win:.1%}. {better}",
            Tone.BAD,
        )
    if played == best:
        return Text(f"{deed} is best, winning {best.win:.1%}. {with_symbols(best.reason)}", Tone.GOOD)
    figures = f"{played.win:.1%}, against {best.win:.1%} for {short(words, best.action)}"
    if played.loss >= THRESHOLDS["inaccuracy"]:
        return Text(f"{deed} may be worse, but the sampling cannot tell: {figures}.")
    return Text(f"{deed} is no mistake: {figures}.", Tone.GOOD)
