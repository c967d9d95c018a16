"""Trains a game's networks by self-play, and writes them into the package: `python training/train.py knaves`."""

import argparse
import platform
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from building import ROOT, compiled

from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players._network import LAYER_SIZE, Network
from knaves.players.families import family_of, model_of

DECISIONS_PER_STEP = 6000
VIEWS_PER_STEP = 200  # For the belief network, which learns about every unseen card of a view.
DEALS_PER_TURN = 8
THREADS = 2  # Each has its own tables, random numbers and gradient, so their timing changes nothing.
FASTEST_RATE, SLOWEST_RATE = 4e-3, 2e-5
WEIGHT_DECAY = 0.01
RANDOM_TABLES = 200

Schedule = Iterator[dict[str, float]]
Play = Callable[[Any], object]  # Has a learner play a few deals.


class TrainingPlan(NamedTuple):
    """How long a family's networks are trained, and at which tables."""

    steps: dict[str, int]  # By network, in the order of training.
    usual: list[tuple[str, dict[str, Any], int]]  # A game, its rules, and its percentage of the deals.
    random_share: int  # The percentage of the deals that are played under rules drawn at random.
    biased_share: float = 0  # The share of the seats that get a biased style.


PLANS = {
    "knaves": TrainingPlan(
        steps={"policy": 50_000, "belief": 8_000}, usual=[("knaves", {}, 50), ("knaves13", {}, 35)], random_share=15
    ),
    "toepen": TrainingPlan(
        steps={"policy": 24_000, "rival": 4_000},
        usual=[("toepen", {}, 60), ("toepen", dict(CAFE), 10), *(("toepen", {"players": n}, 3) for n in (2, 4, 8))],
        random_share=21,
        biased_share=0.4,
    ),
    "knight": TrainingPlan(steps={"policy": 8_000}, usual=[("knight", {}, 45), ("rush", {}, 35)], random_share=20),
}


@cache
def learners() -> ModuleType:
    widest = ["-mprefer-vector-width=512"] if platform.machine() == "x86_64" else []
    return compiled(
        "learners", [*widest, "-ffp-contract=fast", "-w", "-fno-strict-aliasing", "-DCYTHON_WITHOUT_ASSERTIONS"]
    )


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


def fresh_network(shape: tuple[int, int], generator: np.random.Generator) -> Network:
    network = Network(*shape)
    weights = np.asarray(network.parameters)
    weights[:] = generator.normal(0, 0.05, weights.size)
    weights[:LAYER_SIZE] *= 2.5
    return network


class Adam:
    """Gradient ascent by Adam (Kingma and Ba, 2015), with decoupled weight decay."""

    def __init__(self, network: Network, threads: int) -> None:
        self.trained = [learners().TrainedNetwork(network) for _ in range(threads)]
        self._weights = np.asarray(network.parameters)
        self._gradients = [np.asarray(trained.gradient.parameters) for trained in self.trained]
        self._mean, self._square = np.zeros_like(self._weights), np.zeros_like(self._weights)
        self._steps = 0

    def step(self, rate: float) -> None:
        self._steps += 1
        (gradient, *shares), mean, square = self._gradients, self._mean, self._square
        for share in shares:
            gradient += share
            share[:] = 0
        # This keeps the moments clear of slow subnormal numbers. The large epsilon below damps rarely used rows.
        gradient += 1e-9
        mean *= 0.9
        mean += gradient
        gradient *= gradient
        square *= 0.998
        square += gradient
        np.sqrt(square, out=gradient)
        gradient += 1.0
        np.divide(mean, gradient, out=gradient)
        gradient *= rate * 0.1 / (1 - 0.9**self._steps) * ((1 - 0.998**self._steps) / 0.002) ** 0.5
        self._weights *= 1 - rate * WEIGHT_DECAY
        self._weights += gradient
        gradient[:] = 0
        for trained in self.trained:
            trained.changed()


def learn(
    learner_of: Callable[..., Any], networks: Sequence[Network], plays: Sequence[Play], schedule: Schedule, seed: int
) -> Iterator[float]:
    """Takes a step for each of the schedule's settings, with a thread for each play, and yields the mean error."""
    optimisers = [Adam(network, len(plays)) for network in networks]
    thread_learners = [
        learner_of(*(each.trained[thread] for each in optimisers), seed=THREADS * seed + thread)
        for thread in range(len(plays))
    ]

    def gather(settings: dict[str, float], batch: float, learner: Any, play: Play) -> None:
        for name, value in settings.items():
            setattr(learner, name, value)
        learner.decisions = learner.error = 0
        while learner.decisions < batch / len(plays):
            play(learner)

    with ThreadPoolExecutor(len(plays)) as pool:
        for settings in schedule:
            rate, batch = settings.pop("rate"), settings.pop("decisions", DECISIONS_PER_STEP)
            list(pool.map(partial(gather, settings, batch), thread_learners, plays))
            for optimiser in optimisers:
                optimiser.step(rate)
            yield sum(each.error for each in thread_learners) / sum(each.decisions for each in thread_learners)


def rate_at(step: int, steps: int) -> float:
    return SLOWEST_RATE + FASTEST_RATE * min(1 - step / steps, (step + 1) / 100)


def annealing(steps: int, temperature: float) -> Schedule:
    for step in range(steps):
        left = 1 - step / steps
        yield {
            "rate": rate_at(step, steps),
            "temperature": temperature * (1 + 7 * left**2),
            "exploration": 0.01 + 0.04 * left**2,
            "trace": 0.7,
        }


def turns(family: str, biased_share: float, seed: int) -> Play:
    """A function that has a learner play a few deals, at one of the plan's tables drawn at random."""
    plan, chance = PLANS[family], random.Random(seed)
    games = [game for game, _, _ in plan.usual]
    drawn = [
        (game, random_rules(game, chance), plan.random_share / RANDOM_TABLES)
        for game in chance.choices(games, k=RANDOM_TABLES)
    ]
    # Nobody revokes in self-play, so table penalties would only slow it down.
    plain = {"table_penalties": False} if family == "knaves" else {}
    models = [model_of(game, GAMES[game].rules.read(rules | plain)) for game, rules, _ in plan.usual + drawn]
    tables = [learners().TrainingTable(model, biased_share) for model in models]
    shares = np.cumsum([share for _, _, share in plan.usual + drawn]).tolist()
    return lambda learner: learner.play(chance.choices(tables, cum_weights=shares)[0], DEALS_PER_TURN)


def plays_for(family: str, biased_share: float, seed: int) -> list[Play]:
    return [turns(family, biased_share, THREADS * seed + thread) for thread in range(THREADS)]


def fresh_networks(family: str, roles: Sequence[str], seed: int) -> dict[str, Network]:
    generator = np.random.default_rng(seed)
    model = model_of(family, GAMES[family].rules())
    return {role: fresh_network(model.row_counts(role), generator) for role in roles}


def copy_of(network: Network) -> Network:
    twin = Network(network.option_rows, network.wide_rows)
    twin.parameters[:] = network.parameters
    return twin


def self_play(family: str, steps: int, seed: int) -> tuple[dict[str, Network], Iterator[float]]:
    networks = fresh_networks(family, ("policy", "critic"), seed)
    plays = plays_for(family, PLANS[family].biased_share, seed)
    schedule = annealing(steps, family_of(family).temperature)
    return networks, learn(learners().ActorCritic, list(networks.values()), plays, schedule, seed)


def supervised(
    family: str, role: str, policy: Network, steps: int, seed: int
) -> tuple[dict[str, Network], Iterator[float]]:
    """Trains `rival`, which starts as a copy of the policy, or `belief`, for which every seat has a biased style."""
    fixed = {"temperature": family_of(family).temperature}
    if role == "rival":
        network, learner, biased_share = copy_of(policy), learners().OpponentModelLearner, PLANS[family].biased_share
    else:
        network, learner, biased_share = fresh_networks(family, [role], seed)[role], learners().BeliefLearner, 1
        fixed["decisions"] = VIEWS_PER_STEP
    schedule = ({"rate": rate_at(step, steps), **fixed} for step in range(steps))
    plays = plays_for(family, biased_share, seed)
    return {role: network}, learn(partial(learner, policy=policy), [network], plays, schedule, seed)


def train(family: str, roles: Sequence[str], scale: float, seed: int, folder: Path) -> None:
    start = time.monotonic()
    for role in roles:
        steps = max(round(scale * PLANS[family].steps[role]), 1)
        if role == "policy":
            networks, errors = self_play(family, steps, seed)
        else:
            policy = fresh_networks(family, ["policy"], seed)["policy"]
            policy.read((folder / "policy.bin").read_bytes())
            networks, errors = supervised(family, role, policy, steps, seed)
        for step, error in enumerate(errors, start=1):
            if step % 2000 == 0 or step == steps:
                seconds = time.monotonic() - start
                print(f"{role}, step {step:,} of {steps:,}: error {error:.3f}, {seconds:.0f} s", flush=True)
        for name in networks.keys() & family_of(family).roles:
            (folder / f"{name}.bin").write_bytes(networks[name].to_bytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=PLANS, help="knaves serves both games of Knaves, and knight Rush too")
    parser.add_argument("--only", metavar="NETWORK", help="policy, which has its critic too; rival; or belief")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every number of steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder, in place of the package's")
    given = parser.parse_args()
    roles = list(PLANS[given.family].steps)
    if given.only and given.only not in roles:
        parser.error(f"{given.family} trains only {' and '.join(roles)}")
    out = given.out or ROOT / "knaves" / "players" / given.family
    out.mkdir(parents=True, exist_ok=True)
    train(given.family, [given.only] if given.only else roles, given.scale, given.seed, out)
