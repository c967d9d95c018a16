"""Trains a game's networks by self-play, and writes them into the package: `python training/train.py knaves`.

After a kill, the same command goes on from its checkpoint, and ends with the same weights.
"""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from building import ROOT
from learning import MOMENTUM, WEIGHT_DECAY, MagnetTrainee, OptimiserStep, Trainee, learn, learners
from plans import PLANS, plays_for

from knaves.players._network import Network
from knaves.players.families import blank_network, family_of

DECISIONS_PER_STEP = 6000
VIEWS_PER_STEP = 200  # For the belief network, which learns about every unseen card of a view.
FASTEST_RATE, SLOWEST_RATE = 4e-3, 2e-5
FORECAST_PACE = 0.25  # The others learn from the forecast, so it must hold steadier than they do.
# Each round has fresh tables and seeds, so that a checkpoint needs only the weights and their optimisers.
STEPS_PER_ROUND = 1000
CRITIC_WARM_UP = 0.05  # For this share of the steps a trained policy stands still, while a new critic catches up.


class TrainingStage(NamedTuple):
    trainees: dict[str, Trainee]  # By role, in the order that the learner takes them.
    learner_of: Callable[..., Any]
    biased_share: float
    step_at: Callable[[int, int], OptimiserStep]  # Takes the step's number and how many there are.


def rate_at(step: int, steps: int) -> float:
    return SLOWEST_RATE + FASTEST_RATE * min(1 - step / steps, (step + 1) / 100)


def annealed_step(family: str, step: int, steps: int) -> OptimiserStep:
    heat = (1 - step / steps) ** 2
    settings = {
        "temperature": (PLANS[family].temperature or family_of(family).temperature) * (1 + 7 * heat),
        "exploration": 0.01 + 0.04 * heat,
        "least_opening_exploration": PLANS[family].least_opening_exploration,
    }
    return OptimiserStep(rate_at(step, steps), DECISIONS_PER_STEP, settings)


def fresh_trainee(family: str, role: str, seed: int, momentum: float = MOMENTUM) -> Trainee:
    plan = PLANS[family]
    pace = {"policy": plan.pace, "critic": plan.pace, "forecast": FORECAST_PACE}.get(role, 1)
    decay = plan.critic_decay if role == "critic" else WEIGHT_DECAY
    return Trainee(blank_network(family, role), pace, decay, momentum).randomised(1000 * seed + sum(role.encode()))


def copied(family: str, role: str, network: Network) -> Network:
    copy: Network = learners().with_more_rows(network, blank_network(family, role))
    return copy


def self_play(family: str, seed: int) -> TrainingStage:
    roles = ["policy", "critic", *{"forecast"} & set(family_of(family).roles)]
    trainees = {role: fresh_trainee(family, role, seed) for role in roles}
    return TrainingStage(trainees, learners().ActorCritic, 0, partial(annealed_step, family))


def settling(family: str, policy: Network, forecast: Network | None, seed: int) -> TrainingStage:
    """Goes on with self-play under a magnet's pull, which leaves a policy far harder to exploit."""
    actor, pace = MagnetTrainee(copied(family, "policy", policy), copied(family, "policy", policy)), PLANS[family].pace
    trainees = {"policy": actor, "critic": fresh_trainee(family, "critic", seed, momentum=0.0)}
    if forecast:
        trainees["forecast"] = Trainee(copied(family, "forecast", forecast), pace * FORECAST_PACE)

    def step_at(step: int, steps: int) -> OptimiserStep:
        actor.pace = pace if step >= CRITIC_WARM_UP * steps else 0
        temperature = family_of(family).temperature * (1 + (1 - step / steps) ** 2)
        settings = {"temperature": temperature, "exploration": 0.01, "least_opening_exploration": 0.03}
        return OptimiserStep(rate_at(step, steps), DECISIONS_PER_STEP, settings)

    return TrainingStage(trainees, partial(learners().ActorCritic, magnet=actor.magnet.network), 0, step_at)


def supervised(family: str, role: str, policy: Network, seed: int) -> TrainingStage:
    """Trains `rival`, which starts as a copy of the policy, or `belief`."""
    if role == "rival":
        trainee = Trainee(copied(family, role, policy))
        learner, decisions = learners().OpponentModelLearner, DECISIONS_PER_STEP
    else:
        trainee, learner, decisions = fresh_trainee(family, role, seed), learners().BeliefLearner, VIEWS_PER_STEP
    settings = {"temperature": family_of(family).temperature}
    return TrainingStage(
        {role: trainee},
        partial(learner, policy=policy),
        PLANS[family].biased_share,
        lambda step, steps: OptimiserStep(rate_at(step, steps), decisions, settings),
    )


class Training(NamedTuple):
    family: str
    roles: Sequence[str]
    scale: float
    seed: int

    def run(self, folder: Path, checkpoint: Path) -> None:
        saved = torch.load(checkpoint) if checkpoint.exists() else None
        if saved and saved["training"] != list(self):
            raise SystemExit(f"{checkpoint} is from another training: repeat that one's command, or delete the file")
        for role in self.roles[self.roles.index(saved["role"]) if saved else 0 :]:
            stage, first_step = self._stage(role, folder), 0
            if saved and saved["role"] == role:
                first_step = saved["step"]
                for name, trainee in stage.trainees.items():
                    trainee.restore(saved["trainees"][name])
            self._run_stage(role, stage, first_step, checkpoint)
            for name in stage.trainees.keys() & family_of(self.family).roles:
                (folder / f"{name}.bin").write_bytes(stage.trainees[name].network.to_bytes())
        checkpoint.unlink()

    def _stage(self, role: str, folder: Path) -> TrainingStage:
        if role == "policy":
            return self_play(self.family, self.seed)
        policy = self._stored("policy", folder, role)
        if role == "settling":
            return settling(self.family, policy, self._stored("forecast", folder, role), self.seed)
        return supervised(self.family, role, policy, self.seed)

    def _stored(self, role: str, folder: Path, stage: str) -> Network:
        if not (stored := folder / f"{role}.bin").exists():
            raise SystemExit(f"{stage} learns from a {role}, and there is no {stored}")
        network = blank_network(self.family, role)
        network.read(stored.read_bytes())
        return network

    def _run_stage(self, role: str, stage: TrainingStage, first_step: int, checkpoint: Path) -> None:
        steps, start = max(round(self.scale * PLANS[self.family].steps[role]), 1), time.monotonic()
        for first in range(first_step, steps, STEPS_PER_ROUND):
            end, seed = min(first + STEPS_PER_ROUND, steps), (self.seed << 32) + first
            plays = plays_for(self.family, stage.biased_share, seed)
            schedule = (stage.step_at(step, steps) for step in range(first, end))
            errors = list(learn(stage.learner_of, list(stage.trainees.values()), plays, schedule, seed))
            states = {name: trainee.state() for name, trainee in stage.trainees.items()}
            unfinished = checkpoint.with_suffix(".part")
            torch.save({"training": list(self), "role": role, "step": end, "trainees": states}, unfinished)
            unfinished.replace(checkpoint)
            error, seconds = sum(errors) / len(errors), time.monotonic() - start
            print(f"{role}, step {end:,} of {steps:,}: error {error:.3f}, {seconds:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("family", choices=PLANS, help="knaves serves both games of Knaves, and knight Rush too")
    parser.add_argument(
        "--only", metavar="STAGE", help="policy, with its critic and forecast; settling; rival; or belief"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies every number of steps")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder, in place of the package's")
    parser.add_argument("--checkpoint", type=Path, help="a file, in place of build/FAMILY.checkpoint")
    given = parser.parse_args()
    roles = list(PLANS[given.family].steps)
    if given.only and given.only not in roles:
        parser.error(f"{given.family} trains only {' and '.join(roles)}")
    if not 0 <= given.seed < 1 << 30:
        parser.error(f"the seed must be from 0 to {(1 << 30) - 1}")
    out = given.out or ROOT / "knaves" / "players" / given.family
    checkpoint = given.checkpoint or ROOT / "build" / f"{given.family}.checkpoint"
    for folder in (out, checkpoint.parent):
        folder.mkdir(parents=True, exist_ok=True)
    Training(given.family, [given.only] if given.only else roles, given.scale, given.seed).run(out, checkpoint)


if __name__ == "__main__":
    main()
