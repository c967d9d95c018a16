import subprocess
import sys
from collections import Counter
from itertools import permutations

import pytest

from knaves import KnavesError
from knaves.analysis.dealing import deal
from knaves.engine.cards import DECK, TOEPEN_DECK
from knaves.solver.notation import parse_position


def hands_of(line):
    position = parse_position(line)
    assert str(position) == line
    return tuple(position.hand(seat) for seat in range(3))


def assert_in_proportion(drawn, weights):
    """Pearson's chi-squared, within four standard deviations of its mean."""
    scale, freedom = drawn.total() / weights.total(), len(weights) - 1
    assert drawn.keys() <= weights.keys()
    statistic = sum((drawn[key] - scale * weight) ** 2 / (scale * weight) for key, weight in weights.items())
    assert statistic < freedom + 4 * (2 * freedom) ** 0.5


def test_each_deal_that_fits_is_as_likely_as_any_other():
    fitting = Counter(
        (first[1], second, third[1])
        for first, second, third in permutations(TOEPEN_DECK, 3)
        if first[1] != "S" and second[1] == "H" and third[1] != "C"
    )
    lines = deal("toepen", 6000, cards=1, seed=1, length=["0:S=0", "1:hearts=1+", "2:♣=0–0"])
    assert_in_proportion(Counter((a[0][1], b[0], c[0][1]) for a, b, c in map(hands_of, lines)), fitting)


def test_a_turned_up_card_leaves_fewer_trumps_in_play():
    fitting = Counter()
    for cards in permutations(DECK, 2):
        if "AS" not in cards:
            fitting[cards[0][1], cards[1][1]] += 13 - sum(card[1] == "H" for card in cards)
    lines = deal("knaves", 3000, cards=1, seed=1, trump="H", holds="0=AS", turned_up=True)
    assert_in_proportion(Counter((b[0][1], c[0][1]) for _, b, c in map(hands_of, lines)), fitting)
    for trump in ("D", None):
        for position in map(parse_position, deal("knaves", 20, seed=2, trump=trump, turned_up=True)):
            assert [card.suit for card in DECK if not card.bit & sum(position.hands)] == [position.trump]


def test_an_x_is_any_card_below_the_ten():
    for hands in map(hands_of, deal("knaves", 20, seed=1, holds="0=KJxx.Axxx.Qxxx.TXxxx")):
        assert "".join("x" if card[0].isdigit() else card[0] for card in hands[0]) == "KJxxAxxxQxxxTxxxx"
        assert "".join(card[1] for card in hands[0]) == "SSSSHHHHDDDDCCCCC"


def test_deals_with_an_x_are_even_though_a_hand_may_have_more_low_cards():
    def kinds(cards):
        return tuple(sorted(card[1] + "x" * card[0].isdigit() if card[1] == "S" else "-" for card in cards))

    spades = [card for card in DECK if card[1] == "S" and card != "2S"]
    fitting = Counter(
        (kinds(cards[:2]), kinds(cards[2:]))
        for cards in permutations(spades, 3)
        if any(card[0].isdigit() for card in cards[:2])
    )
    lines = deal("knaves", 2000, cards=2, seed=1, holds=["0=x♠", "1=2S"], length=["0:S=2", "1:S=2"])
    assert_in_proportion(Counter((kinds(a), kinds(set(b) - {"2S"})) for a, b, _ in map(hands_of, lines)), fitting)


def test_conditions_that_few_deals_meet_are_met():
    conditions = {"holds": {2: ["AD", "2c"]}, "length": {(0, "S"): 13, "1:H": (13, 13), "2:D": range(1, 2)}}
    for hands in map(hands_of, deal("knaves13", 20, seed=1, trump="none", **conditions)):
        assert [Counter(card[1] for card in hand) for hand in hands] == [{"S": 13}, {"H": 13}, {"D": 1, "C": 12}]
        assert {"AD", "2C"} <= set(hands[2])


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"holds": ["0=JH", "1=JH"]}, "JH is in two hands"),
        ({"holds": "0=AS,KS", "cards": 1}, "a hand has 1"),
        ({"holds": "0=AS,KS", "length": "0:S=0-1"}, "seat 0 cannot have that length in spades"),
        ({"length": ["0:S=7-9", "1:S=7"]}, "too few spades"),
        ({"length": ["0:S=9", "0:H=9"]}, "do not allow three hands of 17 cards"),
        ({"length": ["0:S=0", "1:S=0", "2:S=0-11"]}, "no deal fits"),
        ({"length": "0:S=5-2"}, "from low to high"),
        ({"length": "S=5"}, "not a seat and a suit"),
        ({"holds": "JH"}, "SEAT=CARDS"),
        ({"holds": "3=JH"}, "the seat must be"),
        ({"holds": ["0=xxxxx...", "1=2xxx..."]}, "too few spades below the ten"),
        ({"holds": "0=Axx...", "cards": 2}, "is to hold 3 cards"),
        ({"holds": "0=Ax.."}, "in 'Ax..'.* has 3 suits"),
        ({"game": "toepen", "holds": "0=x..."}, "below the ten in Knaves"),
        ({"holds": 7}, "SEAT=CARDS"),
        ({"game": "toepen", "holds": "0=2S"}, "not in the deck"),
        ({"game": "toepen", "trump": "H"}, "no trump"),
        ({"game": "rush"}, "no open-hand positions"),
        ({"cards": 18}, "from 1 to 17"),
        ({"count": -1}, "the count"),
    ],
)
def test_what_nothing_fits_is_refused(conditions, message):
    with pytest.raises(KnavesError, match=message):
        deal(**conditions)


def test_the_command_gives_the_functions_lines_and_a_seed_fixes_them():
    flags = "knaves --count 3 --cards 4 --seed 5 --holds 1=jh --length 0:S=1-2"
    done = subprocess.run([sys.executable, "-m", "knaves", "deal", *flags.split()], capture_output=True, text=True)
    longer, other = (deal("knaves", 9, cards=4, seed=seed, holds={1: "JH"}, length="0:S=1-2") for seed in (5, -5))
    assert (done.stdout.splitlines(), done.stderr) == (longer[:3], "")
    assert len({*longer, *other}) == 18
