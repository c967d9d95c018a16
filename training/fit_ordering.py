"""Fits the network that orders the solver's cards, and writes its weights.

    python training/fit_ordering.py [--resume] [--seed N] [--out FILE] [--keep FOLDER]

Each round makes lessons with the weights of the round before. From nothing it takes about 12 minutes, and needs NumPy,
Cython and gcc or clang. `--resume` runs only the last round, and refines the package's weights: those have had two
sets of lessons, and save about 8% of the nodes over a single fit. The order of cards never changes a value.
"""

import argparse
import random
import tempfile
from pathlib import Path

import numpy as np
from building import ROOT, compiled

WEIGHTS = ROOT / "knaves" / "solver" / "search" / "weights.bin"
DECK = [16 * suit + rank for suit in range(4) for rank in range(13)]
FLOAT_FLAGS = ["-fno-math-errno", "-fno-trapping-math", "-fno-signed-zeros", "-fassociative-math"]
# How many deals to study in each round, by the tricks left where the lessons start.
ROUNDS = [
    {5: 10_000, 6: 5_000},
    {6: 15_000, 7: 10_000, 8: 5_000},
    {7: 30_000, 8: 35_000, 9: 18_000, 10: 5_000, 11: 600},
    {7: 100_000, 8: 160_000, 9: 90_000, 10: 30_000, 11: 5_000},
]
LAZY_SHARE = 0.65  # Of the deals, studied against lazy discards.
RATES = [1, 1, 0.7, 0.3]
RESUMED_SQUARES = 300  # Damps the first steps, which would wipe out what the weights know.
# Lessons with more tricks are rarer, and are drawn more often to make up for it.
WEIGHT_OF_A_TRICK = 1.3


def study_deal(teacher, rng: random.Random, tricks: int) -> None:
    """Mostly the usual rules, and sometimes no penalties, odd penalties or no trump."""
    jacks = rng.choices([[1, 4, 3, 2], [0, 0, 0, 0], rng.choices(range(10), k=4)], [80, 15, 5])[0]
    cards, size = rng.sample(DECK, len(DECK)), rng.randint(tricks, 17 if any(jacks) else 13)
    hands = [sum(1 << card for card in cards[seat * size : (seat + 1) * size]) for seat in range(3)]
    trump = cards[-1] >> 4 if rng.random() < 0.95 else 4
    slack, lazy = rng.choice([0, 0, 0, 0, 1, 1, 2]), rng.random() < LAZY_SHARE
    teacher.study(hands, trump, rng.randrange(3), jacks, tricks, slack, lazy)


def lessons_of(school, weights: bytes, seed: str, tricks: int, deals: int, folder: Path) -> bytes:
    file = folder / f"{seed}.lessons"
    if not file.exists():
        rng = random.Random(seed)
        teacher = school.Teacher(weights, rng)
        for _ in range(deals):
            study_deal(teacher, rng, tricks)
        file.write_bytes(teacher.lessons)
    return file.read_bytes()


def fitted(school, lessons: bytes, rng: np.random.Generator, start: bytes | None = None) -> bytes:
    examples, network = school.Examples(lessons), school.OrderingNetwork(rng)
    if start:
        network.resume(start, RESUMED_SQUARES)
    chances = WEIGHT_OF_A_TRICK**examples.tricks
    for rate in RATES[-2:] if start else RATES:
        regret = network.descend(examples, rng.choice(len(chances), len(chances), p=chances / chances.sum()), rate)
    print(f"{len(chances):,} lessons, mean regret {regret:.3f}", flush=True)
    return network.to_bytes()


def round_of(school, weights: bytes, seed: int, number: int, folder: Path) -> bytes:
    plan = ROUNDS[number]
    return b"".join(lessons_of(school, weights, f"{seed}-{number}-{size}", size, plan[size], folder) for size in plan)


def fit(school, seed: int, folder: Path, start: bytes | None = None) -> bytes:
    rng = np.random.default_rng(seed)
    if start:
        return fitted(school, round_of(school, start, seed, len(ROUNDS) - 1, folder), rng, start)
    weights, earlier = school.OrderingNetwork(rng).to_bytes(), b""
    for number in range(len(ROUNDS)):
        lessons = round_of(school, weights, seed, number, folder)
        weights, earlier = fitted(school, earlier + lessons, rng), lessons
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--resume", action="store_true", help="go on from the weights in the package")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the lessons, so that a stopped run can go on")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept = given.keep or Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        start = WEIGHTS.read_bytes() if given.resume else None
        given.out.write_bytes(fit(compiled("fitting/ordering_school", FLOAT_FLAGS), given.seed, kept, start))
