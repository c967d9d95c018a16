"""A change that is meant only to make nodes cheaper leaves these counts as they are, in every build on every system."""

import random

from builds import each_build
from random_deals import random_deal

from knaves.solver.solving import load

VALUE_AND_NODES = {6: (-3, 256), 9: (0, 956), 12: (-1, 7436), 14: (-3, 145774)}


@each_build
def test_the_values_and_node_counts_are_pinned(build):
    found = {}
    for size in VALUE_AND_NODES:
        load(searcher := build(), random_deal(random.Random(size), size))
        found[size] = searcher.solve()[0], searcher.nodes
    assert found == VALUE_AND_NODES


@each_build
def test_what_one_position_teaches_is_forgotten_at_the_next(build):
    searcher, counts = build(), []
    for seed in (14, 15, 14):
        searcher.begin()
        load(searcher, random_deal(random.Random(seed), 14))
        searcher.solve()
        counts.append(searcher.nodes)
    assert counts[0] == counts[2] == VALUE_AND_NODES[14][1]
