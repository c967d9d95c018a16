"""What each result of a deal is worth: the chance of winning the match, and a small price on the points."""

from array import array
from functools import cache, lru_cache
from math import sqrt  # Unlike exp and erf, it is rounded alike everywhere.
from typing import NamedTuple

from knaves.games.knight import KnightRules
from knaves.players.knight._thinker import MOST_DEAL_POINTS

USUAL_POINTS = 30
# A deal's mean squared points, in USUAL_POINTS squared.
SPREAD = 1.6


class Standing(NamedTuple):
    """The seat's own figure comes first in each pair."""

    games: tuple[int, int]
    points: tuple[int, int]
    deals_to_come: int


@lru_cache(maxsize=16)
def worths(rules: KnightRules, standing: Standing) -> bytes:
    """For each result from the worst to the best, on a scale where a usual win is worth 1 more than a usual loss."""
    # The price keeps a safe or a lost seat playing well. In a match of one deal, it counts as much as the win.
    price = (0.01 + 1 / (rules.max_deals * rules.max_deals)) / USUAL_POINTS / 2
    results = range(-MOST_DEAL_POINTS, MOST_DEAL_POINTS + 1)
    chance_after = cache(lambda won: _match_chance(rules, standing, won))
    # Short of the last deal, points past the target change nothing.
    most = rules.target if standing.deals_to_come else MOST_DEAL_POINTS
    values = [chance_after(max(-most, min(won, most))) + price * won for won in results]
    scale = values[MOST_DEAL_POINTS + USUAL_POINTS] - values[MOST_DEAL_POINTS - USUAL_POINTS]
    return array("d", [(value - values[MOST_DEAL_POINTS]) / max(scale, price) for value in values]).tobytes()


def _match_chance(rules: KnightRules, standing: Standing, won: int) -> float:
    mine, theirs = standing.points[0] + max(won, 0), standing.points[1] + max(-won, 0)
    my_games, their_games = standing.games[0] + (mine >= rules.target), standing.games[1] + (theirs >= rules.target)
    if not standing.deals_to_come:
        return float((my_games, mine) >= (their_games, theirs))
    i_need, they_need = rules.games // 2 + 1 - my_games, rules.games // 2 + 1 - their_games
    if not (i_need and they_need):
        return float(not i_need)
    if max(mine, theirs) >= rules.target:
        mine = theirs = 0
    points_to_go = min(i_need * rules.target - mine, they_need * rules.target - theirs)
    if standing.deals_to_come * USUAL_POINTS < 2 * points_to_go:
        lead = (my_games - their_games) * rules.target + mine - theirs
        return _chance_of_staying_ahead(lead / USUAL_POINTS, SPREAD * standing.deals_to_come)
    to_go = (2 * rules.target - mine - theirs) / USUAL_POINTS
    game = _chance_of_staying_ahead((mine - theirs) / USUAL_POINTS, 2 + SPREAD * to_go)
    return game * _race_chance(i_need - 1, they_need) + (1 - game) * _race_chance(i_need, they_need - 1)


def _chance_of_staying_ahead(lead: float, variance: float) -> float:
    """Close to the normal distribution's."""
    return 0.5 + 0.5 * lead / sqrt(lead * lead + 1.3 * variance)


@cache
def _race_chance(i_need: int, they_need: int) -> float:
    if not (i_need and they_need):
        return float(not i_need)
    return (_race_chance(i_need - 1, they_need) + _race_chance(i_need, they_need - 1)) / 2
