from hypothesis import example, given
from hypothesis import strategies as st

from knaves import _hands
from knaves.cards import DECK, cards_of, mask_of


@given(st.sets(st.sampled_from(DECK)))
@example(set(DECK))
def test_the_compiled_listing_is_the_plain_one(cards):
    assert _hands.cards_of(mask_of(cards)) == cards_of(mask_of(cards))
