"""Studies made at the table: the daily one, endless ones, and those from a person's own mistakes."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any

from knaves.analysis.steps import match_before
from knaves.matches.match import Match
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.studies.mining import Find, Request, mine
from knaves.studies.play import value_of
from knaves.studies.study import Study
from knaves.studies.themes import described, taught
from knaves.studies.titles import DEFAULT_TITLE
from knaves.studies.verify import unfitness
from knaves.support.errors import KnavesError
from knaves.support.language import gettext

# Each pair is the number of cards in a hand and the choice depth.
DAILY = {"knaves": (5, 3), "toepen": (4, 2)}
LADDER = {
    "knaves": ((3, 1), (3, 2), (4, 2), (4, 3), (5, 2), (5, 3), (6, 3), (5, 4), (6, 4), (7, 4), (7, 5), (8, 5), (9, 5)),
    "toepen": ((3, 1), (4, 1), (3, 2), (4, 2), (4, 3)),
}
MOST_DEALS = 1_000_000
# A theme may be rare or impossible at the wanted depth, so after this much work any depth is accepted. Each deal that
# is tried counts as the cube of its hand size.
THEMED_WORK = 300_000


def daily_study(game: str, day: date) -> Study:
    """Searches for the day's study. It depends only on the date and the release."""
    cards, depth = DAILY[game]
    return _first(Request(game, cards, f"daily {day.isoformat()}", depth))


def rung(game: str, level: int) -> tuple[int, int]:
    """A level's hand size and choice depth. Levels count from 0, and those past the ladder's end repeat its last."""
    return LADDER[game][max(0, min(level, len(LADDER[game]) - 1))]


def endless_study(game: str, level: int, seed: int, theme: str | None = None) -> Study:
    """Searches for a study that is as hard as this level."""
    cards, depth = rung(game, level)
    return _first(Request(game, cards, f"endless {seed}", depth, theme))


def _first(request: Request) -> Study:
    deals = range(THEMED_WORK // request.cards**3 if request.theme else MOST_DEALS)
    results = chain(mine(request, deals), mine(request._replace(depth=None), range(MOST_DEALS)))
    return taught(*next(result for result in results if isinstance(result, Find)))


def mistake_study(match: Match, deal_number: int, actions_before: int) -> Study:
    """Makes a study, by a search, of the position after `actions_before` actions of a deal. Deals count from 1."""
    deal = match.deals[deal_number - 1]
    start = _match_from_deal(match, deal_number)
    for action in deal.actions()[:actions_before]:
        start.play(action)
    position = start.deal.position()
    if position is None:
        raise KnavesError(gettext("no study can start here: it needs all three players, and a card to play"))
    return position_study(position, start.record())


def position_study(position: Position, record: Mapping[str, Any] | None = None) -> Study:
    """Makes a study, by a search, of a position in which the hero is to move."""
    if position.size > measures.MAX_CARDS:
        raise KnavesError(
            gettext(
                "a study has at most {most} cards a hand, and here there are {size}",
                most=measures.MAX_CARDS,
                size=position.size,
            )
        )
    target = value_of(position)
    assert target is not None
    if problem := unfitness(position, target):
        raise KnavesError(gettext("no study can start here: {problem}", problem=problem))
    study = described(Study(position, target, record=record))
    return study if study.title else replace(study, title=DEFAULT_TITLE)


def _match_from_deal(match: Match, deal_number: int) -> Match:
    """A match at the start of that deal. It has the earlier deals too if they can decide the trump."""
    if getattr(match.rules, "repeat_no_trump", False):
        return match_before(match, deal_number, 0)
    deal = match.deals[deal_number - 1]
    return Match(match.game, match.rules, match.seed, deal.standing.dealer, deal.standing.scores, [deal.layout])
