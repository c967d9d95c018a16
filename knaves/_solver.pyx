"""The compiled core: integers in, integers out."""

include "_search/cards.pxi"


def legal_cards(uint64_t hand, int suit_led):
    """The bit set of the cards that may be played to a trick."""
    if not 0 <= suit_led < 4:
        raise ValueError("a suit is from 0 to 3")
    return following(hand, suit_led)


def trick_winner(codes, int trump):
    """The place in `codes` of the card that wins. Trump 4 is none."""
    cdef int place = 0, best_place = 0, best = -1, card
    for card in codes:
        if place == 0 or beats(card, best, trump):
            best_place, best = place, card
        place += 1
    return best_place
