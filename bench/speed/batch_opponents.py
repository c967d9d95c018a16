"""What opponents cost a `Batch`: a step against each level, beside a step with no opponents.

    python bench/speed/batch_opponents.py [GAME]...

The learner plays uniformly random legal actions, and only `step` is timed. The cost on one thread is by the processor's
clock, and the gain from two threads by the wall's. Each figure is the median of its rounds, with their range.
"""

import sys
from time import perf_counter, process_time

import numpy as np
from batch import spread

from knaves.envs.batch import Batch

ROUNDS = 5
# By opponent, the number of games and of steps in one round.
SIZES = {None: (1024, 60), "casual": (1024, 60), "easy": (64, 20), "normal": (32, 6), "expert": (16, 2)}


def step_seconds(game: str, opponents: str | None, seed: int, threads: int, clock) -> float:
    """For one game's step."""
    count, steps = SIZES[opponents]
    games, chance = Batch(game, count, seed, threads=threads, opponents=opponents), np.random.default_rng(seed)
    step, total = games.reset(), 0.0
    for _ in range(steps):
        actions = ((1 + chance.random(step.mask.shape, np.float32)) * step.mask).argmax(axis=1)
        start = clock()
        step = games.step(actions)
        total += clock() - start
    return total / count / steps


def table_row(game: str, level: str) -> str:
    micros, costs, gains = [], [], []
    for seed in range(ROUNDS):
        alone, opposed = (step_seconds(game, opponents, seed, 1, process_time) for opponents in (None, level))
        one, two = (step_seconds(game, level, seed, threads, perf_counter) for threads in (1, 2))
        micros.append(1e6 * opposed)
        costs.append(opposed / alone)
        gains.append(one / two)
    return f"| {game} | {level} | {spread(micros, 1)} | {spread(costs, 0)} | {spread(gains, 2)} |"


if __name__ == "__main__":
    print("| game | opponents | microseconds a step | times a step with none | two threads over one |")
    print("| --- " * 5 + "|")
    for name in sys.argv[1:] or ["toepen"]:
        for each in filter(None, SIZES):
            print(table_row(name, each), flush=True)
