"""Sets up the search for a view, and chooses the actions of `normal` and `expert`. Advice uses the same search."""

from random import Random
from typing import NamedTuple

from knaves.engine.view import View
from knaves.games import GAMES
from knaves.matches.match import whole_number
from knaves.players._search import Search
from knaves.players._worlds import WORK_UNIT, Worlds
from knaves.players.families import evidence_of, family_of, model_of, networks_of, strategy_of
from knaves.players.settings import Inference, RaceSettings

SEARCHING_LEVELS = ("normal", "expert")
MOST_WORK = 100_000_000
RIVAL_LAPSE_RATE = 0.03
WORK_PER_CHAIN, BURN_IN_WORLDS = 1500, 3
# Advice has enough work to wait longer for its chains in a family's `rare_hand_phases`.
LEAST_WORK_FOR_LONG_BURN_IN, LONG_BURN_IN_WORLDS = 200_000, 24
# With less work than this, a family that has a belief network relies on it alone, and runs no Metropolis chains.
LEAST_WORK_FOR_CHAINS = 7_000
# From a longer hand, playouts cost much and tell little. They get a third of the work, and end at the family's horizon.
LONG_HAND = 12
CRITIC_STDDEV = 0.04
CONFIDENCE = 1.5
MIXING_WIDTH = 0.01  # In a mixed strategy, an action that falls short by this much is taken e times less often.
# However sure the policy is, this many of its best actions are raced.
FEWEST_RUNNERS = 3


class RaceResult(NamedTuple):
    """How one action finished in a race."""

    leads: float  # True for the winner.
    shortfall: float  # How far its value is below the leader's, with the priors taken into account.
    always_worse: float  # True if it was worse than the leader in every one of many worlds.


class ValueGap(NamedTuple):
    """One action's mean results less another's in the same worlds, each with its standard error."""

    value: float
    value_error: float
    win: float
    win_error: float
    points: float
    points_error: float


def checked_work(work: object) -> int:
    return whole_number(work, "the work", range(1, MOST_WORK + 1))


def level_work(game: str, level: str) -> int:
    """The most that a searching level spends on a move in this game."""
    strategy_of(game)  # This refuses a game that has no computer players of its own.
    return GAMES[game].search_work[level]


def prepared_worlds(view: View, work: int, seed: int) -> tuple[Worlds, dict[str, float]]:
    """The worlds for a search of this much work, and the game's corrections to the policy's values."""
    model, family = model_of(view.game, view.rules), family_of(view.game)
    opening, evidence = evidence_of(view)
    assumptions = strategy_of(view.game).assumptions(view, evidence)
    steps = 0 if "belief" in family.roles and work < LEAST_WORK_FOR_CHAINS else family.inference_steps
    waits_longer = view.phase in family.rare_hand_phases and work >= LEAST_WORK_FOR_LONG_BURN_IN
    inference = Inference(
        sharpness=family.rival_sharpness,
        lapse_rate=RIVAL_LAPSE_RATE,
        chains=4 + work // WORK_PER_CHAIN,
        burn_in_steps=(LONG_BURN_IN_WORLDS if waits_longer else BURN_IN_WORLDS) * steps,
        steps=steps,
    )
    worlds = Worlds(model, networks_of(view.game), opening, view, assumptions, inference, seed)
    return worlds, dict(assumptions.corrections or {})


def prepared_search(view: View, work: int, seed: int) -> tuple[Search, dict[str, float]]:
    """A search, and the prior of each action worth searching: 0 for the policy's favourite, which comes first."""
    worlds, corrections = prepared_worlds(view, work, seed)
    search, temperature = Search(worlds), family_of(view.game).temperature
    values = {
        action: temperature * (score or 0) + corrections.get(action, 0) for action, score in search.options().items()
    }
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    return search, {action: values[action] - values[ranked[0]] for action in ranked}


def searched_action(view: View, work: int, seed: int) -> str:
    """The choice of `normal` and `expert`: the policy's values are the priors, and the race corrects them."""
    family = family_of(view.game)
    horizon = family.horizon if len(view.hand) > LONG_HAND else 0
    work //= 3 if horizon else 1
    search, priors = prepared_search(view, work, seed)
    # Priors have a floor, so that no action drops out before its playouts have had a say.
    runners = {
        action: max(prior, -2.5 * family.prior_stddev)
        for place, (action, prior) in enumerate(priors.items())
        if place < FEWEST_RUNNERS or prior > -2 * family.prior_stddev
    }
    if len(runners) == 1:
        return next(iter(runners))
    settings = RaceSettings(
        work=work * WORK_UNIT,
        prior_stddev=family.prior_stddev,
        pseudo_variance=family.pseudo_variance,
        confidence=CONFIDENCE,
        horizon=horizon,
        critic_stddev=CRITIC_STDDEV,
    )
    results = {action: RaceResult(**fields) for action, fields in search.race(runners, settings).items()}
    if not family.mixes:
        return next(action for action, result in results.items() if result.leads)
    sound = [action for action, result in results.items() if not result.always_worse]
    odds = [_odds(max(results[action].shortfall, 0) / MIXING_WIDTH) for action in sound]
    return Random(seed).choices(sound, odds)[0]


def _odds(gap: float) -> float:
    """Close to exp(-gap), but the same on every machine, and exactly 0 for an action that is plainly worse."""
    odds = max(1 - gap / 8, 0)
    for _ in range(3):
        odds *= odds
    return odds
