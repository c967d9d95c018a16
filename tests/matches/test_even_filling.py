"""Every deal that fits a record is equally likely, and the seed's order of a listed stock never changes."""

from collections import Counter
from math import comb

import pytest

import knaves
from knaves.matches.records import read_record


def is_even(counts, cards):
    """A chi-squared test, with room for about four standard deviations."""
    mean = counts.total() / cards
    return (
        len(counts) == cards and sum((n - mean) ** 2 / mean for n in counts.values()) < cards + 4 * (2 * cards) ** 0.5
    )


def layouts(text, count):
    return [knaves.load_match(text.replace("\n", f" seed={seed}\n", 1)).deals[0].layout for seed in range(count)]


def test_a_rivals_hand_in_toepen():
    dealt = layouts("toepen players=4\ndeal TH,9H,JS,QC ? ? ?", 700)
    assert is_even(Counter(card for layout in dealt for card in layout.hands[1]), 28)


@pytest.mark.parametrize(
    ("text", "cards"), [("knaves\ndeal AKQJT98765.AKQJT.A.A ? ?", 35), ("rush\ndeal 6S,7S,8S,9S,TS ?", 31)]
)
def test_the_card_that_is_turned_up(text, cards):
    assert is_even(Counter(layout.stock[0] for layout in layouts(text, 250)), cards)


def test_a_challenge_comes_out_as_often_as_the_cards_make_it():
    reading = read_record("toepen\ndeal TH,9H,8S,7C ? ?\n1 exchange, 2 challenge")
    honest = sum(reading.redealt(seed).scores == (0, 0, 1) for seed in range(1000))
    assert honest == pytest.approx(1000 * comb(16, 4) / comb(28, 4), abs=35)


def test_dealing_afresh_keeps_what_is_written_and_varies_the_rest():
    reading = read_record("toepen\ndeal T7.J..Q 9.Q.A.7 8..7.AK stock=JS\n0 exchange\ndeal AS,? ? ?")
    matches = [reading.redealt(seed) for seed in range(300)]
    assert {(match.deal.hand(1), "JS" in match.deal.hand(0)) for match in matches} == {(("9S", "QH", "AD", "7C"), True)}
    assert is_even(Counter(card for match in matches for card in match.deal.hand(0) if card != "JS"), 19)
    assert all("AS" in match.layouts[1].hands[0] for match in matches)
    assert len({match.layouts[1] for match in matches}) == len(matches)


@pytest.mark.parametrize(
    ("text", "top"),
    [
        ("toepen seed=7\ndeal T7.J..Q 9.Q.A.7 8..7.AK stock=JS", "JS QS KD 9C 8C TH"),
        ("knight seed=7\ndeal K9.83.Q4.72 T5.J6.93.K8", "KD TD JS TC TH 9C"),
        ("knaves13 seed=7\ndeal 3.AQT8.QJ543.J32 QT7.J962.K87.T84 A852.K753.62.A96 trump=C", "5C 9S 6S TD JS 9D"),
    ],
)
def test_a_stock_that_is_left_out_has_the_order_of_release_0_2_0(text, top):
    assert knaves.load_match(text).record()["deals"][0]["stock"][:6] == top.split()
