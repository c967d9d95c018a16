"""What each legal action is worth to the seat to move, by what it knows."""

from typing import NamedTuple

from knaves.engine.view import View
from knaves.matches.match import checked_seed
from knaves.players._worlds import WORK_UNIT
from knaves.players.base import Effort, check_turn, checked_level, decision_seed
from knaves.players.families import family_of, strategy_of
from knaves.players.search import SEARCHING_LEVELS, Estimate, checked_work, level_work, prepared_search
from knaves.support.errors import KnavesError

ADVICE_WORK = 250_000
Z_95 = 1.96
DIGITS = 4
# The policy has no say in advice, so that every figure is a measurement.
NO_PRIOR = 1e6


class Advice(NamedTuple):
    """One action's worth. `win` is the chance of being among the match's winners after it.

    `points` are the deal's: lives lost in Toepen, and in A Knight one's own less the rival's. `loss` is how far `win`
    falls short of the best action's, with a 95% interval for the sampling error.
    """

    action: str
    win: float
    points: float
    loss: float
    loss_interval: tuple[float, float]
    reason: str


def advise(view: View, seed: int | None = 0, *, level: str | None = None, work: int | None = None) -> list[Advice]:
    """Each legal action's worth, best first. It takes the work of a `level`, or so much `work`, or by default more.

    >>> import knaves
    >>> hands = ["T.T.T.T", "9.Q.A.7", "8..7.AK"]
    >>> match = knaves.load_match({"format": 1, "game": "toepen", "deals": [{"hands": hands, "actions": ["2 knock"]}]})
    >>> [(advice.action, advice.loss > 0) for advice in advise(match.view(0))]
    [('stay', False), ('fold', True)]
    """
    check_turn(view)
    work = _work(view, level, work)
    search, priors = prepared_search(view, work, decision_seed(checked_seed(seed), view))
    raced = {action: search.stand_in(action) for action in view.legal}
    # Among equals the first leads, which is the policy's favourite. No revoke, signal or the like ever does.
    order = dict.fromkeys(priors, 0.0)
    slips = [action for action in dict.fromkeys(raced.values()) if action not in priors]
    family = family_of(view.game)
    work *= WORK_UNIT
    # Bad actions get their share too, as review grades them by their intervals.
    effort = Effort(
        work,
        0,
        0,
        NO_PRIOR,
        family.surprise,
        confidence=2.5,
        fewest_worlds=48,
        even_work=work // 2,
        enough_worlds=1500,
    )
    found = {action: Estimate(*fields) for action, fields in search.race(order, effort, slips).items()}
    worth = {action: found[raced[action]] for action in view.legal}
    best = next(estimate for estimate in found.values() if estimate.leads)

    def rank(action: str) -> tuple[object, ...]:
        return (
            not worth[action].leads,
            -min(worth[action].win, best.win),
            action in slips,
            worth[action].shortfall,
            action != raced[action],
        )

    ranked, reason = sorted(view.legal, key=rank), strategy_of(view.game).reasons(view)
    return [_advice(str(action), worth[action], best, reason(action)) for action in ranked]


def _advice(action: str, estimate: Estimate, best: Estimate, reason: str) -> Advice:
    # The best action is so by points too, or by more worlds, so another's chance may come out a shade higher.
    win = round(min(max(estimate.win, 0), best.win), DIGITS)
    loss, margin = round(round(best.win, DIGITS) - win, DIGITS), Z_95 * estimate.loss_error
    interval = round(max(loss - margin, 0.0), DIGITS), round(min(loss + margin, 1.0), DIGITS)
    return Advice(action, win, round(estimate.points, 2) + 0.0, loss, interval, reason)


def _work(view: View, level: str | None, work: int | None) -> int:
    if work is not None:
        return checked_work(work)
    if level is None:
        return ADVICE_WORK
    if (level := checked_level(level)) not in SEARCHING_LEVELS:
        raise KnavesError(f"{level} does not search, so it has no advice: ask normal or expert")
    return level_work(view.game, level)
