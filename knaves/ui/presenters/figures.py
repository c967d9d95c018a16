"""Advice and verdicts in words and figures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from knaves.analysis.grades import THRESHOLDS, Judgement
from knaves.players.advice import Advice
from knaves.support.language import N_, gettext, pgettext
from knaves.support.text import decimal
from knaves.ui.presenters.wording import Names, capitalised
from knaves.ui.scene import Block, Grid, Text, Tone

RUNNERS_UP = 2
GRADE_NAMES = {"inaccuracy": N_("inaccuracy"), "mistake": N_("mistake"), "blunder": N_("blunder")}
_SLIPS = {
    "inaccuracy": N_("{action} was an inaccuracy, and gave away {loss}."),
    "mistake": N_("{action} was a mistake, and gave away {loss}."),
    "blunder": N_("{action} was a blunder, and gave away {loss}."),
}
_VERDICTS = {
    "inaccuracy": N_("{action} is an inaccuracy: your chance falls from {best_chance} to {chance}."),
    "mistake": N_("{action} is a mistake: your chance falls from {best_chance} to {chance}."),
    "blunder": N_("{action} is a blunder: your chance falls from {best_chance} to {chance}."),
}
_VERDICTS_BY_POINTS = {
    "inaccuracy": N_("{action} is an inaccuracy: in an even match it would give away {loss}."),
    "mistake": N_("{action} is a mistake: in an even match it would give away {loss}."),
    "blunder": N_("{action} is a blunder: in an even match it would give away {loss}."),
}


class Wording(NamedTuple):
    """How one table names actions, as `Presenter.advice` does, and players."""

    words: Callable[[str], str]
    names: Names

    def short(self, action: str) -> str:
        """The action's words without the verb for playing a card: `Q♥`, `knock`."""
        before, _, after = gettext("play {card}").partition("{card}")
        return self.words(action).removeprefix(before).removesuffix(after)

    def reason(self, advice: Advice) -> str:
        return advice.reason.worded(self.names)


def chance(value: float) -> str:
    return decimal(value, ".1%")


def advice_text(advice: Sequence[Advice], wording: Wording) -> str:
    """The best action with its chance of winning and its reason, and then the chances after the next best."""
    best, *rest = advice
    runners_up = ", ".join(f"{wording.short(one.action)} {chance(one.win)}" for one in rest[:RUNNERS_UP])
    first = gettext("{action}, winning {chance}.", action=wording.words(best.action), chance=chance(best.win))
    others = gettext("Else {actions}.", actions=runners_up) if runners_up else ""
    return f"{first} {wording.reason(best)} {others}".rstrip()


def advice_page(advice: Sequence[Advice], wording: Wording) -> list[Block]:
    rows = [
        (
            capitalised(wording.short(one.action)),
            chance(one.win),
            decimal(one.points, "+.1f"),
            _loss_text(one) if one is not advice[0] else "",
            wording.reason(one),
        )
        for one in advice
    ]
    header = gettext("Action"), pgettext("a chance", "Win"), gettext("Points"), gettext("Loss"), gettext("Why")
    legend = gettext("Win is the chance of winning the match. Points are this deal's, or in Toepen the lives lost.")
    return [Grid(rows, header), Text(legend, Tone.QUIET)]


def _loss_text(advice: Advice) -> str:
    low, high = map(chance, advice.loss_interval)
    return gettext("{loss} ({low} to {high})", loss=chance(advice.loss), low=low, high=high)


def slip_text(judgement: Judgement, wording: Wording) -> str:
    """A marked decision that has just been made, and what was wrong with it."""
    verdicts = _VERDICTS_BY_POINTS if judgement.is_by_points else _SLIPS
    action = capitalised(wording.short(judgement.played.action))
    verdict = gettext(verdicts[judgement.grade or "mistake"], action=action, loss=chance(judgement.loss))
    return f"{verdict} {wording.reason(judgement.played)}"


def verdict_text(judgement: Judgement, wording: Wording) -> Text:
    played, best = judgement.played, judgement.best
    blanks = {
        "action": capitalised(wording.short(played.action)),
        "chance": chance(played.win),
        "best": wording.short(best.action),
        "best_chance": chance(best.win),
        "loss": chance(judgement.loss),
    }
    better, tone = "", Tone.GOOD
    if judgement.grade:
        verdict, tone = (_VERDICTS_BY_POINTS if judgement.is_by_points else _VERDICTS)[judgement.grade], Tone.BAD
        better = gettext("Better: {action}.", action=wording.words(best.action))
    elif played == best:
        verdict = N_("{action} is the advised play, winning {chance}.")
    elif judgement.loss >= THRESHOLDS["inaccuracy"]:
        verdict = N_("{action} may be worse, but the sampling cannot tell: {chance}, against {best_chance} for {best}.")
        tone = Tone.PLAIN
    else:
        verdict = N_("{action} is no mistake: {chance}, against {best_chance} for {best}.")
    return Text(" ".join(filter(None, [gettext(verdict, **blanks), better, wording.reason(played)])), tone)
