"""What each family trains, for how long, and at which tables."""

import random
from itertools import accumulate
from typing import Any, NamedTuple

from learning import THREADS, WEIGHT_DECAY, Play, learners

from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players._model import Model
from knaves.players.families import model_of

DEALS_PER_TURN = 8
RANDOM_TABLES = 200


class TrainingPlan(NamedTuple):
    """How long a family's networks are trained, and at which tables."""

    steps: dict[str, int]  # By stage, in the order of training.
    usual: list[tuple[str, dict[str, Any], int]]  # A game, its rules, and its percentage of the deals.
    random_share: int  # The percentage of the deals that are played under rules drawn at random.
    biased_share: float = 0  # The share of the seats that have a biased style while `rival` or `belief` is trained.
    pace: float = 1  # Multiplies the learning rate of the policy and the critic.
    critic_decay: float = WEIGHT_DECAY
    least_opening_exploration: float = 0  # See `ActorCritic`.
    temperature: float | None = None  # Where the first stage ends, if not at the family's own.


PLANS = {
    "knaves": TrainingPlan(
        steps={"policy": 80_000, "belief": 12_000},
        usual=[("knaves", {}, 48), ("knaves13", {}, 42)],
        random_share=10,
        biased_share=1,
    ),
    "toepen": TrainingPlan(
        steps={"policy": 50_000, "settling": 45_000, "rival": 4_000},
        usual=[
            ("toepen", {}, 48),
            ("toepen", {"players": 2}, 32),
            ("toepen", dict(CAFE), 9),
            ("toepen", {"players": 4}, 2),
            ("toepen", {"players": 8}, 1),
        ],
        random_share=8,
        biased_share=0.4,
        # High stakes give large values. Without these two, the critic's units reach their ceiling and never recover.
        pace=0.4,
        critic_decay=0.15,
        # This makes about as many bluffed exchanges as honest ones. With fewer and no magnet, challenges die out for
        # long spells, and a rival who exchanges every weak hand then wins three matches of four.
        least_opening_exploration=0.1,
        temperature=0.02,
    ),
    "knight": TrainingPlan(steps={"policy": 8_000}, usual=[("knight", {}, 45), ("rush", {}, 35)], random_share=20),
}


def random_rules(game: str, chance: random.Random) -> dict[str, Any]:
    """Draws house rules. Each option keeps its default half of the time."""
    options = GAMES[game].rules.options()
    drawn = {
        name: chance.choice(option.choices) if option.choices else [chance.randrange(10) for _ in range(4)]
        for name, option in options.items()
    }
    drawn["max_deals"] = chance.choice([1, 2, 3, 5, 10, 30])
    for name in {"target", "lives"} & set(drawn):  # Short matches have more ends to learn from.
        drawn[name] = max(2, min(drawn[name], chance.randrange(3 * getattr(GAMES[game].rules, name))))
    return {name: value for name, value in drawn.items() if chance.random() < 0.5 or name == "players"}


def models_with_shares(family: str, seed: int) -> tuple[list[Model], list[float]]:
    plan, chance = PLANS[family], random.Random(seed)
    games = [game for game, _, _ in plan.usual]
    drawn = [
        (game, random_rules(game, chance), plan.random_share / RANDOM_TABLES)
        for game in chance.choices(games, k=RANDOM_TABLES)
    ]
    # Nobody revokes in self-play, so table penalties would only slow it down.
    plain = {"table_penalties": False} if family == "knaves" else {}
    models = [model_of(game, GAMES[game].rules.read(rules | plain)) for game, rules, _ in plan.usual + drawn]
    return models, [share for _, _, share in plan.usual + drawn]


def turns(family: str, biased_share: float, seed: int) -> Play:
    """A function that has a learner play a few deals, at one of the plan's tables drawn at random."""
    (models, shares), chance = models_with_shares(family, seed), random.Random(seed)
    tables, bounds = [learners().TrainingTable(model, biased_share) for model in models], list(accumulate(shares))
    return lambda learner: learner.play(chance.choices(tables, cum_weights=bounds)[0], DEALS_PER_TURN)


def plays_for(family: str, biased_share: float, seed: int) -> list[Play]:
    return [turns(family, biased_share, THREADS * seed + thread) for thread in range(THREADS)]
