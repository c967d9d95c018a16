"""A change that is meant only to make nodes cheaper leaves these counts as they are, in every build on every system."""

import random

from builds import each_build
from random_deals import random_deal

from knaves.solver.solving import load

VALUE_AND_NODES = {6: (-3, 459), 9: (0, 1046), 12: (-1, 9337), 14: (-3, 172943)}


@each_build
def test_the_values_and_node_counts_are_pinned(build):
    found = {}
    for size in VALUE_AND_NODES:
        load(searcher := build(), random_deal(random.Random(size), size))
        found[size] = searcher.solve()[0], searcher.nodes
    assert found == VALUE_AND_NODES
