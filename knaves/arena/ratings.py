"""Elo ratings by the Bradley-Terry model, with jackknife intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from knaves.support.intervals import Interval, student_t

# `results[player][rival]` counts 1 for each match in which the player did better than the rival, and half for a tie.
Results = list[list[float]]

ELO_SCALE = 400 / math.log(10)
# One imaginary tie is added between every two players, which keeps all ratings finite.
PRIOR = 0.5
_TOLERANCE = 1e-9
_MAX_ITERATIONS = 10_000
_NO_SPREAD = 1e-4


class EloRating(NamedTuple):
    value: float | None
    interval: Interval | None


def expected_result(elo: float) -> float:
    """The mean result of a player who is rated this much above its rival."""
    return 1 / (1 + math.exp(-elo / ELO_SCALE))


def ratings(parts: Sequence[Results]) -> list[EloRating]:
    """Each player's rating, from results that are split into independent parts for the jackknife.

    If one player always beats another, the results put no upper limit on the gap between them. So only the largest
    group in which everyone has scored against everyone, directly or through others, gets intervals. Its mean is 0.
    """
    results = [[sum(cells) for cells in zip(*rows, strict=True)] for rows in zip(*parts, strict=True)]
    group = _largest_group(results)
    fitted = _fit(results, group, [0.0] * len(results))
    refits = [_fit(_without(results, part), group, fitted) for part in parts]
    found = []
    for player, value in enumerate(fitted):
        error = math.sqrt((len(parts) - 1) * pvariance([refit[player] for refit in refits]))
        half = student_t(len(parts) - 1) * error if error > _NO_SPREAD and player in group and group[1:] else None
        has_played = any(results[player]) or any(row[player] for row in results)
        found.append(EloRating(value if has_played else None, None if half is None else (value - half, value + half)))
    return found


def _without(results: Results, part: Results) -> Results:
    return [[whole - own for whole, own in zip(*rows, strict=True)] for rows in zip(results, part, strict=True)]


def _largest_group(results: Results) -> list[int]:
    """The largest strongly connected component, by Warshall's closure."""
    players = range(len(results))
    reach = [{player, *(rival for rival in players if results[player][rival])} for player in players]
    for between in players:
        for reached in reach:
            if between in reached:
                reached |= reach[between]
    return max(([rival for rival in sorted(reach[player]) if player in reach[rival]] for player in players), key=len)


def _fit(results: Results, group: list[int], start: list[float]) -> list[float]:
    """The likeliest ratings, by Newman's form of Zermelo's iteration."""
    strengths = [math.exp(rating / ELO_SCALE) for rating in start]
    for _ in range(_MAX_ITERATIONS):
        change = 0.0
        for player, own in enumerate(strengths):
            gained = lost = 0.0
            for rival, other in enumerate(strengths):
                if rival != player:
                    gained += (results[player][rival] + PRIOR) * other / (own + other)
                    lost += (results[rival][player] + PRIOR) / (own + other)
            strengths[player] = gained / lost
            change = max(change, abs(strengths[player] / own - 1))
        if change < _TOLERANCE:
            break
    fitted = [ELO_SCALE * math.log(strength) for strength in strengths]
    centre = fmean([fitted[player] for player in group] if group[1:] else fitted)
    return [rating - centre for rating in fitted]
