"""Fits the network that orders the solver's cards, and writes its weights.

    pip install '.[train]'
    python training/fit_ordering.py [--seed N] [--jobs N] [--out FILE] [--keep FOLDER]

Each round makes lessons with the weights of the round before. It takes about 20 minutes on two cores, and needs gcc or
clang. The package's weights are those of seed 1, with PyTorch 2.13 on x86-64 with AVX-512: other vector units may
round otherwise, and so give other weights. The order of cards never changes a value.
"""

import argparse
import multiprocessing
import random
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import torch
from building import ROOT, compiled
from torch import Tensor
from torch.nn.functional import embedding_bag

WEIGHTS = ROOT / "knaves" / "solver" / "search" / "weights.bin"
DECK = [16 * suit + rank for suit in range(4) for rank in range(13)]
# How many deals to study in each round, by the tricks left where the lessons start.
ROUNDS = [
    {5: 10_000, 6: 10_000},
    {6: 20_000, 7: 20_000, 8: 10_000},
    {7: 60_000, 8: 80_000, 9: 50_000, 10: 16_000, 11: 3_000},
    {7: 60_000, 8: 160_000, 9: 150_000, 10: 70_000, 11: 22_000, 12: 6_000, 13: 1_000},
]
SHARES = 4  # Each size's deals are studied in this many parts, so that processes can divide the work.
LAZY_SHARE = 0.65  # Of the deals, studied against lazy discards.
# Lessons with more tricks are rarer, and are drawn more often to make up for it.
WEIGHT_OF_A_TRICK = 1.25
BATCH_SIZE, LEARNING_RATE = 4096, 0.035
ENTROPY_BONUS = 0.2  # The reward for spreading the softmax, which keeps gradients alive.
ROW_SCALE = 96  # From floating point to 8 bits.
NO_CARD_SCORE = -1e4


class FitSettings(NamedTuple):
    epochs: int
    decay_epochs: float  # Weight decay would shrink an unused row to a third in so many epochs.
    position_decay: float  # Further decay of the rows that describe the whole position, and not the card.
    output_scale: int  # The smaller it is, the more the search's own corrections count.


# A lesson is searched with an empty table, and the network that makes the next lessons is fitted to just that.
TEACHING = FitSettings(epochs=4, decay_epochs=0.8, position_decay=0, output_scale=48)
# In a real search it pays to play a suit alike whatever the other suits are, since facts are then met again.
# So the last network is kept from heeding the rest of the position much. It fits the lessons worse, and searches less.
SHIPPING = FitSettings(epochs=3, decay_epochs=0.12, position_decay=10, output_scale=16)


@cache
def school() -> ModuleType:
    return compiled("fitting/ordering_school")


def study_deal(teacher: Any, rng: random.Random, tricks: int) -> None:
    """Mostly the usual rules, and sometimes no penalties, odd penalties or no trump."""
    jacks = rng.choices([[1, 4, 3, 2], [0, 0, 0, 0], rng.choices(range(10), k=4)], [80, 15, 5])[0]
    cards, size = rng.sample(DECK, len(DECK)), rng.randint(tricks, 17 if any(jacks) else 13)
    hands = [sum(1 << card for card in cards[seat * size : (seat + 1) * size]) for seat in range(3)]
    trump = cards[-1] >> 4 if rng.random() < 0.95 else 4
    slack, lazy = rng.choice([0, 0, 0, 0, 1, 1, 2]), rng.random() < LAZY_SHARE
    teacher.study(hands, trump, rng.randrange(3), jacks, tricks, slack, lazy)


def write_lessons(weights: bytes, file: Path, tricks: int, deals: int) -> None:
    """The file's name is the seed."""
    rng = random.Random(file.stem)
    teacher = school().Teacher(weights, rng)
    for _ in range(deals):
        study_deal(teacher, rng, tricks)
    draft = file.with_suffix(".part")
    draft.write_bytes(teacher.lessons)
    draft.replace(file)


def round_of(weights: bytes, seed: int, number: int, folder: Path, jobs: int) -> bytes:
    parts = [
        (folder / f"{seed}-{number}-{tricks}-{share}.lessons", tricks, deals // SHARES)
        for tricks, deals in reversed(ROUNDS[number].items())
        for share in range(SHARES)
    ]
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        pool.starmap(partial(write_lessons, weights), [part for part in parts if not part[0].exists()], chunksize=1)
    return b"".join(file.read_bytes() for file, _, _ in parts)


class Examples(NamedTuple):
    """Lessons as rows of the network. The first three fields go by lesson, and the others by card."""

    positions: Tensor
    tricks: Tensor
    sizes: Tensor
    plays: Tensor
    outputs: Tensor
    regrets: Tensor

    @classmethod
    def of(cls, lessons: bytes) -> "Examples":
        return cls(*map(torch.from_numpy, school().examples_of(lessons)))

    def batches(self, steps: int, rng: np.random.Generator) -> Iterator["Examples"]:
        chances = WEIGHT_OF_A_TRICK ** self.tricks.numpy().astype(float)
        drawn = rng.choice(len(chances), (steps, BATCH_SIZE), p=chances / chances.sum())
        starts = self.sizes.cumsum(0) - self.sizes
        for chosen in torch.from_numpy(drawn):
            cards = (starts[chosen, None] + torch.arange(school().MOST_CARDS))[places_used(self.sizes[chosen])]
            yield Examples(*(field[chosen] for field in self[:3]), *(field[cards] for field in self[3:]))


def places_used(sizes: Tensor) -> Tensor:
    """A row for each lesson, in which as many places are True as it has cards."""
    return torch.arange(school().MOST_CARDS) < sizes[:, None]


class OrderingNetwork(torch.nn.Module):
    """The network of ordering.pxi, in floating point."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = torch.nn.Parameter(0.02 * torch.randn(school().ROWS, school().UNITS))
        # The kinds of play start with the same output weights, as one choice may hold cards of several.
        signs = torch.rand(school().UNITS).round() - 0.5
        self.outputs = torch.nn.Parameter(signs.repeat(len(school().OUTPUT_ROWS), 1))

    def forward(self, batch: Examples) -> Tensor:
        """The score of each card."""
        positions = embedding_bag(batch.positions.int(), self.rows, mode="sum").repeat_interleave(batch.sizes, dim=0)
        hidden = (positions + embedding_bag(batch.plays.int(), self.rows, mode="sum")).relu()
        return (hidden @ self.outputs.T).gather(1, batch.outputs.long()[:, None])[:, 0]

    def to_bytes(self, output_scale: int) -> bytes:
        rows = ROW_SCALE * self.rows.detach()
        rows[school().OUTPUT_ROWS] = output_scale * self.outputs.detach()
        return rows.round().clamp(-127, 127).to(torch.int8).numpy().tobytes()


def loss_of(network: OrderingNetwork, batch: Examples) -> Tensor:
    """The regret that a softmax choice can expect, less the bonus for its entropy."""
    used = places_used(batch.sizes)
    log_chances = torch.full(used.shape, NO_CARD_SCORE).masked_scatter(used, network(batch)).log_softmax(1)[used]
    return (log_chances.exp() * (batch.regrets + ENTROPY_BONUS * log_chances)).sum() / len(used)


def fitted(lessons: bytes, settings: FitSettings, rng: np.random.Generator) -> bytes:
    examples, network = Examples.of(lessons), OrderingNetwork()
    steps = settings.epochs * len(examples.sizes) // BATCH_SIZE
    groups = [{"params": [network.rows]}, {"params": [network.outputs], "lr": LEARNING_RATE / 2, "weight_decay": 0}]
    decay = settings.epochs / (settings.decay_epochs * steps * LEARNING_RATE)
    optimiser = torch.optim.AdamW(groups, LEARNING_RATE, (0.9, 0.99), 1e-5, decay, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 30, 1 - step / steps))
    for batch in examples.batches(steps, rng):
        optimiser.zero_grad()
        (loss := loss_of(network, batch)).backward()
        optimiser.step()
        schedule.step()
        with torch.no_grad():
            for rows in school().POSITION_SLICES:
                network.rows[rows] *= 1 - settings.position_decay * schedule.get_last_lr()[0]
    print(f"{len(examples.sizes):,} lessons, last loss {loss.item():.3f}", flush=True)
    return network.to_bytes(settings.output_scale)


def fit(seed: int, folder: Path, jobs: int) -> bytes:
    torch.set_num_threads(1)  # Threads would add up in an order that varies.
    torch.manual_seed(seed)
    rng, weights, earlier = np.random.default_rng(seed), OrderingNetwork().to_bytes(TEACHING.output_scale), b""
    for number in range(len(ROUNDS)):
        lessons = round_of(weights, seed, number, folder, jobs)
        settings = SHIPPING if number == len(ROUNDS) - 1 else TEACHING
        weights, earlier = fitted(earlier + lessons, settings, rng), lessons
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="processes that make lessons; the result is the same")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the lessons, so that a stopped run can go on")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        kept = given.keep or Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        given.out.write_bytes(fit(given.seed, kept, given.jobs))
