import random
import sys
from itertools import product

import pytest
from builds import BUILDS, each_build
from hypothesis import given, settings
from hypothesis import strategies as st
from random_deals import random_deal
from reference import Reference, random_position

from knaves.engine.cards import CARDS, mask_of
from knaves.solver.measures import choice_depth
from knaves.solver.notation import parse_position
from knaves.solver.position import Position
from knaves.solver.solving import load

LEAST_MEMORY = 0
ALWAYS, NEVER = 0, 18  # As `lazy_from`.


def loaded(searcher, position):
    load(searcher, position)
    return searcher


def value(searcher, position):
    lower, upper, _ = loaded(searcher, position).solve()
    assert lower == upper
    return lower


@settings(max_examples=200)
@given(st.integers(0, 10**9), st.integers(1, 4), st.sampled_from(["knaves", "knaves", "knaves", "toepen"]))
def test_every_answer_agrees_with_plain_minimax(seed, size, game):
    text = random_position(seed, size, game)
    position, reference = parse_position(text), Reference(text)
    expected = reference.value()
    for build, lazy_from in product(BUILDS, [ALWAYS, NEVER]):
        searcher = build(lazy_from=lazy_from)
        cards = load(searcher, position)
        lower, upper, best = searcher.solve(guess=seed % 21 - 10)
        assert lower == upper == expected == reference.moves()[cards[best]]
        moves = {cards[code]: bounds for code, bounds in searcher.moves().items()}
        assert moves == {card: (worth, worth) for card, worth in reference.moves().items()}
        state, net = reference.start, 0
        for code in searcher.best_line():
            state, gain = reference.rules.play(state, cards[code])
            net += gain
            assert net + reference.value(state) == expected
        assert not state.legal_cards()
        searcher.begin()
        assert (searcher.reaches(expected + 1), searcher.reaches(expected)) == (False, True)


@each_build
@pytest.mark.parametrize("lazy_from", [ALWAYS, NEVER])
def test_larger_values_agree_with_a_search_that_has_none_of_the_shortcuts(build, lazy_from):
    """Choice depth has its own plain alpha-beta search, and is None for a target that cannot be reached."""
    for seed in range(120):
        position = parse_position(random_position(seed, 5 + seed % 3))
        found = value(build(lazy_from=lazy_from), position)
        assert choice_depth(position, found) is not None
        assert choice_depth(position, found + 1) is None


@each_build
@pytest.mark.parametrize("lazy_from", [ALWAYS, NEVER])
@pytest.mark.parametrize(
    ("pool", "size"),
    [
        ([rank + suit for suit in "SHD" for rank in "KQJT98"], 5),
        ([rank + "S" for rank in "AKQJT98765432"] + [rank + "H" for rank in "KQJT9"], 6),  # The most comparisons.
    ],
)
def test_a_fact_proved_in_one_deal_holds_in_every_other_that_it_fits(build, lazy_from, pool, size):
    """Redeals of a few cards, so that shapes recur and their lists grow long, on one table and on an empty one."""
    rng = random.Random(1)
    seasoned, fresh, fresh_nodes = build(lazy_from=lazy_from), build(lazy_from=NEVER), 0
    for _ in range(3000):
        cards = [CARDS[name] for name in rng.sample(pool, 3 * size)]
        position = Position("knaves", tuple(mask_of(cards[seat::3]) for seat in range(3)), 1, rng.randrange(3))
        fresh.begin()
        assert value(seasoned, position) == value(fresh, position)
        fresh_nodes += fresh.nodes
    assert lazy_from == ALWAYS or seasoned.nodes < 0.9 * fresh_nodes


@each_build
@pytest.mark.parametrize("size", [6, 8])
def test_a_value_is_the_best_of_the_values_one_card_later(build, size):
    """Too large for plain minimax. Each later value comes from an empty table."""
    for seed in range(30):
        position = parse_position(random_position(seed, size))
        later = [gain + value(build(), after) for after, gain in map(position.after, position.legal_cards())]
        assert value(build(), position) == (max if position.to_move == position.hero else min)(later)


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="endplay has no wheel for this Python")
@each_build
def test_tricks_agree_with_dds(build):
    from bridge_solver import board_of, deal_for_dds, heros_tricks, leaders_tricks

    rng = random.Random(2)
    for size in [5, 7, 9, 11] * 15:
        position = deal_for_dds(rng, size)
        assert value(build(), position) == heros_tricks(position, leaders_tricks(board_of(position)))


@each_build
@pytest.mark.parametrize(("memory", "threads"), [(LEAST_MEMORY, 1), (LEAST_MEMORY, 3), (2**18, 2), (2**30, 2)])
def test_memory_and_threads_change_no_value(build, memory, threads):
    rng = random.Random(3)
    for _ in range(6):
        position = random_deal(rng, 10)
        assert loaded(build(memory, threads, ALWAYS), position).moves() == loaded(build(), position).moves()


@each_build
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("knaves T9.2.. J2.3.. 43.4.. trump=S jacks=9,0,0,0", 1),  # The jack of trumps is out of the hero's reach.
        ("knaves A... J... 2... trump=S jacks=9,0,0,0", -8),
        ("knaves 52... .J2.. 43... trump=none leader=2 hero=0", -3),  # The five cannot duck the four.
        ("knaves 32... 4.J.. 65... trump=none leader=1 hero=0", 0),
        ("knaves A2... .32.. ..32. trump=S last=-4", -2),
        ("knaves AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. trump=S leader=1 hero=0", 5),
    ],
)
def test_worked_examples(build, text, expected):
    assert value(build(), parse_position(text)) == expected
