"""Hands a view to the one search. The levels, hints, advice and review all go through here."""

from random import Random
from typing import NamedTuple

from knaves.engine.view import View
from knaves.games import GAMES
from knaves.matches.match import whole_number
from knaves.players._search import Search
from knaves.players._worlds import WORK_UNIT, Worlds
from knaves.players.base import Effort, Reading
from knaves.players.families import family_of, model_of, networks_of, strategy_of

SEARCHING_LEVELS = ("normal", "expert")
MOST_WORK = 100_000_000
RIVAL_LAPSES = 0.03
WORK_A_CHAIN, SETTLING_WORLDS = 1500, 3
# With less work, a network for whereabouts reads the play by itself.
WORK_TO_CHECK_GUESSES = 15_000
# From a longer hand, playouts are dear and tell little. They get a third of the work, and end at the family's horizon.
LONG_HAND = 12
CRITIC_BIAS = 0.04
CONFIDENCE = 1.5
MIXING_WIDTH = 0.01  # An action that falls short by so much is taken e times less often.
# However sure the policy is, so many of its best actions are tried.
FEWEST_RUNNERS = 3


class Estimate(NamedTuple):
    """What a race found of one action. With a horizon, only the first three fields mean anything."""

    leads: bool
    shortfall: float  # from the leader's value, in the model's units
    always_worse: bool  # than the leader, in every world
    win: float
    points: float
    loss_error: float  # the standard error of the difference in `win` from the leader's


def checked_work(work: object) -> int:
    return whole_number(work, "the work", range(1, MOST_WORK + 1))


def level_work(game: str, level: str) -> int:
    """The most that a searching level spends on a move in this game."""
    strategy_of(game)  # This refuses a game that has no computer players of its own.
    return GAMES[game].search_work[level]


def prepared_search(view: View, work: int, seed: int) -> tuple[Search, dict[str, float]]:
    """With the actions worth weighing, best first, and how far each is taken to fall short before any playout."""
    model, deal = model_of(view.game, view.rules), GAMES[view.game].deal_type
    family, opening = family_of(view.game), deal.opening(view)
    belief = strategy_of(view.game).belief(view, deal.evidence(model.engine, opening, view.deal_events, view.phase))
    steps = 0 if "whereabouts" in family.roles and work < WORK_TO_CHECK_GUESSES else family.reading_steps
    reading = Reading(family.rival_sharpness, RIVAL_LAPSES, 4 + work // WORK_A_CHAIN, SETTLING_WORLDS * steps, steps)
    search = Search(Worlds(model, networks_of(view.game), opening, view, belief, reading, seed))
    values = {
        action: family.temperature * (score or 0) + belief.corrections.get(action, 0)
        for action, score in search.options().items()
    }
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return search, {action: values[action] - values[ranked[0]] for action in ranked}


def searched_action(view: View, work: int, seed: int) -> str:
    """The choice of `normal` and `expert`: the policy's values are the priors, and the race corrects them."""
    family = family_of(view.game)
    horizon = family.horizon if len(view.hand) > LONG_HAND else 0
    work //= 3 if horizon else 1
    search, priors = prepared_search(view, work, seed)
    # No prior is so low that its action drops out before the playouts can speak.
    runners = {
        action: max(prior, -2.5 * family.doubt)
        for place, (action, prior) in enumerate(priors.items())
        if place < FEWEST_RUNNERS or prior > -2 * family.doubt
    }
    if len(runners) == 1:
        return next(iter(runners))
    effort = Effort(work * WORK_UNIT, horizon, CRITIC_BIAS, family.doubt, family.surprise, CONFIDENCE)
    found = {action: Estimate(*fields) for action, fields in search.race(runners, effort).items()}
    if not family.mixes:
        return next(action for action, estimate in found.items() if estimate.leads)
    sound = [action for action, estimate in found.items() if not estimate.always_worse]
    odds = [_odds(max(found[action].shortfall, 0) / MIXING_WIDTH) for action in sound]
    return Random(seed).choices(sound, odds)[0]


def _odds(gap: float) -> float:
    """Close to exp(-gap) and alike on every machine, but 0 for an action that is plainly worse."""
    odds = max(1 - gap / 8, 0)
    for _ in range(3):
        odds *= odds
    return odds
