"""Seeded open-hand positions of Knaves."""

import random

from knaves.engine.cards import DECK, mask_of
from knaves.solver.position import Position


def random_deal(rng: random.Random, size: int, jacks=(1, 4, 3, 2)) -> Position:
    cards = rng.sample(DECK, len(DECK))
    hands = tuple(mask_of(cards[seat * size : (seat + 1) * size]) for seat in range(3))
    return Position("knaves", hands, cards[-1].suit, rng.randrange(3), jacks=jacks)
