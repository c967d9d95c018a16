"""What each legal action is worth to the seat to move, by what it knows."""

from collections.abc import Callable
from typing import NamedTuple

from knaves.engine.view import View
from knaves.matches.match import checked_seed
from knaves.players._search import Search
from knaves.players._worlds import WORK_UNIT
from knaves.players.base import check_turn, checked_level, decision_seed
from knaves.players.families import family_of, model_of, strategy_of
from knaves.players.reasons import Reason, Reasoner
from knaves.players.search import SEARCHING_LEVELS, ValueGap, checked_work, level_work, prepared_search
from knaves.players.settings import RaceSettings
from knaves.support.errors import KnavesError

ADVICE_WORK = 250_000
Z_95 = 1.96
DIGITS = 4
# With a prior this wide the policy has no say in the race, so every figure is a measurement.
NO_PRIOR = 1e6
# A difference that is smaller than both of these is too close to call, however exactly it has been measured.
SMALLEST_VALUE_GAP, SMALLEST_WIN_GAP = 0.03, 0.005
# A match is as good as decided once the chance of winning is this near to 0 or to 1.
DECIDED = 0.1


class Advice(NamedTuple):
    """One action's worth. Later releases may add fields, so take them by name."""

    action: str
    win: float  # The chance of being among the match's winners after the action.
    points: float  # The deal's expected points: lives lost in Toepen, and in A Knight one's own less the rival's.
    loss: float  # How far `win` falls short of the advised action's.
    loss_interval: tuple[float, float]  # A 95% interval for the sampling error of `loss`.
    reason: Reason  # A string that says what makes the action better or worse than another.
    points_loss: float  # How much worse `points` is than the advised action's. It is negative if it is better.
    chances: dict[str, float]  # How often things happen to the seat after the action.
    too_close: bool  # Whether the action cannot be told from the advised one. It is False for that one itself.
    # Only once the match is as good as decided: the chance of winning that `points_loss` would cost in an even match.
    even_loss: float | None = None
    even_loss_interval: tuple[float, float] | None = None


def advise(view: View, seed: int | None = 0, *, level: str | None = None, work: int | None = None) -> list[Advice]:
    """Each legal action's worth, best first. It takes the work of a `level`, or the given `work`, or by default more.

    >>> import knaves
    >>> hands = ["T.T.T.T", "9.Q.A.7", "8..7.AK"]
    >>> match = knaves.load_match({"format": 1, "game": "toepen", "deals": [{"hands": hands, "actions": ["2 knock"]}]})
    >>> [(advice.action, advice.loss > 0) for advice in advise(match.view(0))]
    [('stay', False), ('fold', True)]
    """
    check_turn(view)
    if isinstance(view.as_recorded, str):
        raise KnavesError(f"seat {view.seat} cannot be advised: {view.as_recorded}")
    view = view.as_recorded or view
    work = _work(view, level, work)
    search, priors = prepared_search(view, work, decision_seed(checked_seed(seed), view))
    raced = {action: search.representative(action) for action in view.legal}
    # A revoke, a signal and the like are measured, but never advised.
    slips = [action for action in dict.fromkeys(raced.values()) if action not in priors]
    results = search.race(dict.fromkeys(priors, 0.0), _race_settings(view, work * WORK_UNIT), slips)
    leader = next(action for action, result in results.items() if result["leads"])
    explainer = strategy_of(view.game).explainer(view, search.seat_chances())
    best = _advised(search, priors, leader, family_of(view.game).prior_stddev, explainer.is_bluff)
    figures = _Figures(view, search, leader, best)
    gaps = {action: ValueGap(**search.compare(best, action)) for action in results}

    def rank(action: str) -> tuple[object, ...]:
        gap = gaps[raced[action]]
        return raced[action] != best, -figures.win(gap), action in slips, gap.value, action != raced[action]

    ranked = sorted(view.legal, key=rank)
    wins = {raced[action]: figures.win(gaps[raced[action]]) for action in ranked}
    clearly_worse = [action for action, gap in gaps.items() if _is_clear(gap)]
    fields = model_of(view.game, view.rules).blank_outcome()
    outcomes = {action: explainer.outcomes_type(action, view.seat, fields, search.outcomes(action)) for action in gaps}
    reasoner = Reasoner(search, explainer, outcomes, wins, clearly_worse)
    chances = {action: explainer.chances(outcomes[action]) for action in gaps}
    return [
        figures.advice(
            str(action),
            gaps[raced[action]],
            reasoner.reason(action),
            {name: round(chance, 3) for name, chance in chances[raced[action]].items()},
            too_close=action != ranked[0] and raced[action] not in clearly_worse,
        )
        for action in ranked
    ]


def _race_settings(view: View, work: int) -> RaceSettings:
    """Bad actions get half of the work shared evenly too, because a review grades them by their intervals."""
    return RaceSettings(
        work=work,
        prior_stddev=NO_PRIOR,
        pseudo_variance=family_of(view.game).pseudo_variance,
        confidence=2.5,
        fewest_worlds=48,
        even_work=work // 2,
        enough_worlds=1500,
        records_outcomes=True,
    )


def _advised(
    search: Search, priors: dict[str, float], leader: str, prior_stddev: float, is_bluff: Callable[[str], bool]
) -> str:
    """The policy's favourite among the actions that the race's leader has not beaten, so that noise decides nothing.

    A lead that is not significant still counts if it was measured about as exactly as the policy judges, is more than
    its standard error, and outweighs the policy's preference. A bluff gets neither favour: it must be significant.
    """

    def is_beaten(action: str) -> bool:
        gap = ValueGap(**search.compare(leader, action))
        if _is_significant(gap):
            return True
        if is_bluff(leader) or not (gap.value_error < 1.5 * prior_stddev and gap.value > gap.value_error):
            return False
        return gap.value * (2 * prior_stddev) ** 2 > (priors[action] - priors[leader]) * gap.value_error**2

    return next(action for action in sorted(priors, key=is_bluff) if not is_beaten(action))


def _is_significant(gap: ValueGap) -> bool:
    return gap.value > Z_95 * gap.value_error


def _is_clear(gap: ValueGap) -> bool:
    return _is_significant(gap) and (gap.value > SMALLEST_VALUE_GAP or gap.win > SMALLEST_WIN_GAP)


class _Figures:
    """Turns an action's gap to the best action into the figures of its advice."""

    def __init__(self, view: View, search: Search, leader: str, best: str) -> None:
        # The race's leader was played in every world, so the other actions are measured from it.
        (win, points), gap = search.means(leader), ValueGap(**search.compare(leader, best))
        self._best_win, self._best_points = min(max(win - gap.win, 0), 1), points - gap.points
        model = model_of(view.game, view.rules)
        even_chance, unit_worth = model.even_match()
        self._points_sign = 1 if model.unit > 0 else -1
        self._point_worth = unit_worth / abs(model.unit) * family_of(view.game).point_swing
        # At a table of eight, a chance of 10% or of 90% is not far from even.
        margin_behind, margin_ahead = min(DECIDED, even_chance / 3), min(DECIDED, (1 - even_chance) / 3)
        self._is_decided = not margin_behind < self._best_win < 1 - margin_ahead

    def win(self, gap: ValueGap) -> float:
        """Points and the policy help to choose the best action, so another's measured chance may be a shade higher."""
        return round(min(max(self._best_win - gap.win, 0), self._best_win), DIGITS)

    def advice(self, action: str, gap: ValueGap, reason: Reason, chances: dict[str, float], too_close: bool) -> Advice:
        win = self.win(gap)
        loss = round(round(self._best_win, DIGITS) - win, DIGITS)
        points = round(self._best_points - gap.points, 2) + 0.0
        points_loss = round(self._points_sign * (round(self._best_points, 2) - points), 2) + 0.0
        interval = _interval(loss, gap.win_error)
        advice = Advice(action, win, points, loss, interval, reason, points_loss, chances, too_close)
        if not self._is_decided:
            return advice
        # Giving up points is right if it really does win the match more often.
        is_called_for = gap.win < -Z_95 * gap.win_error
        even_loss = 0.0 if is_called_for else round(min(max(points_loss, 0) * self._point_worth, 1), DIGITS)
        even_interval = _interval(even_loss, gap.points_error * self._point_worth)
        return advice._replace(even_loss=even_loss, even_loss_interval=even_interval)


def _interval(loss: float, error: float) -> tuple[float, float]:
    return round(max(loss - Z_95 * error, 0.0), DIGITS), round(min(loss + Z_95 * error, 1.0), DIGITS)


def _work(view: View, level: str | None, work: int | None) -> int:
    if work is not None:
        return checked_work(work)
    if level is None:
        return ADVICE_WORK
    if (level := checked_level(level)) not in SEARCHING_LEVELS:
        raise KnavesError(f"{level} does not search, so it has no advice: ask normal or expert")
    return level_work(view.game, level)
