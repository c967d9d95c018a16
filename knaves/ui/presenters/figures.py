"""Advice and verdicts in words and figures."""

from collections.abc import Callable, Sequence

from knaves.analysis.grades import THRESHOLDS, Judgement
from knaves.engine.card_words import with_symbols
from knaves.players.advice import Advice
from knaves.support.language import N_, gettext, pgettext
from knaves.support.text import decimal
from knaves.ui.presenters.wording import capitalised
from knaves.ui.scene import Block, Grid, Text, Tone

RUNNERS_UP = 2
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
# An action in words, as `Presenter.advice` gives it.
Wording = Callable[[str], str]


def short(words: Wording, action: str) -> str:
    """The action's words without the verb for playing a card: `Q♥`, `knock`."""
    before, _, after = gettext("play {card}").partition("{card}")
    return words(action).removeprefix(before).removesuffix(after)


def chance(value: float) -> str:
    return decimal(value, ".1%")


def advice_text(advice: Sequence[Advice], words: Wording) -> str:
    """The best action with its chance of winning and its reason, and then the chances after the next best."""
    best, *rest = advice
    runners_up = ", ".join(f"{short(words, one.action)} {chance(one.win)}" for one in rest[:RUNNERS_UP])
    first = gettext("{action}, winning {chance}.", action=words(best.action), chance=chance(best.win))
    others = gettext("Else {actions}.", actions=runners_up) if runners_up else ""
    return f"{first} {with_symbols(best.reason)} {others}".rstrip()


def advice_page(advice: Sequence[Advice], words: Wording) -> list[Block]:
    rows = [
        (
            capitalised(short(words, one.action)),
            chance(one.win),
            decimal(one.points, "+.1f"),
            _loss_text(one) if one is not advice[0] else "",
            with_symbols(one.reason),
        )
        for one in advice
    ]
    header = gettext("Action"), pgettext("a chance", "Win"), gettext("Points"), gettext("Loss"), gettext("Why")
    legend = gettext("Win is the chance of winning the match. Points are this deal's, or in Toepen the lives lost.")
    return [Grid(rows, header), Text(legend, Tone.QUIET)]


def _loss_text(advice: Advice) -> str:
    low, high = map(chance, advice.loss_interval)
    return gettext("{loss} ({low} to {high})", loss=chance(advice.loss), low=low, high=high)


def slip_text(judgement: Judgement, words: Wording) -> str:
    """A marked decision in one line."""
    played = judgement.played
    action = capitalised(short(words, played.action))
    return gettext(_SLIPS[judgement.grade or "mistake"], action=action, loss=chance(played.loss))


def verdict_text(judgement: Judgement, words: Wording) -> Text:
    played, best = judgement.played, judgement.best
    reason = with_symbols(best.reason)
    blanks = {
        "action": capitalised(short(words, played.action)),
        "chance": chance(played.win),
        "best": short(words, best.action),
        "best_chance": chance(best.win),
    }
    if judgement.grade:
        better = gettext("Better: {action}.", action=words(best.action))
        return Text(f"{gettext(_VERDICTS[judgement.grade], **blanks)} {better} {reason}", Tone.BAD)
    if played == best:
        verdict = gettext("{action} is best, winning {chance}.", **blanks)
        return Text(f"{verdict} {reason}", Tone.GOOD)
    if played.loss >= THRESHOLDS["inaccuracy"]:
        unsure = N_("{action} may be worse, but the sampling cannot tell: {chance}, against {best_chance} for {best}.")
        return Text(gettext(unsure, **blanks))
    return Text(gettext("{action} is no mistake: {chance}, against {best_chance} for {best}.", **blanks), Tone.GOOD)
