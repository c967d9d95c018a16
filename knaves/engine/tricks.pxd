"""The trick rules. A card is 16 * suit + rank, and a hand is a bit set of cards."""

from libc.stdint cimport uint8_t, uint64_t


cdef enum:
    NO_SUIT = 4
    MAX_SEATS = 8

# The cards on the table, in the order played, and who played each.
ctypedef struct Trick:
    uint8_t cards[MAX_SEATS]
    uint8_t seats[MAX_SEATS]
    int size


cdef inline uint64_t suit_mask(int suit) noexcept nogil:
    return (<uint64_t>0x1FFF) << (16 * suit)


cdef inline uint64_t following(uint64_t hand, int suit_led) noexcept nogil:
    """The cards that may be played to a trick."""
    cdef uint64_t in_suit = hand & suit_mask(suit_led)
    return in_suit if in_suit else hand


cdef inline bint beats(int card, int best, int trump) noexcept nogil:
    """Whether the card takes over from the best so far. `trump` may be NO_SUIT."""
    return card > best if card >> 4 == best >> 4 else card >> 4 == trump


cdef inline int ranked(int card, int lowest_rank) noexcept nogil:
    """Renumbers a card so that `beats` can compare it in a game such as Toepen, where 7 to 10 rank above the ace."""
    return card & 48 | (card - lowest_rank) & 15


cdef inline void add_to_trick(Trick* trick, int seat, int card) noexcept nogil:
    trick.cards[trick.size], trick.seats[trick.size] = card, seat
    trick.size += 1


cdef inline uint64_t playable_to(const Trick* trick, uint64_t hand) noexcept nogil:
    return following(hand, trick.cards[0] >> 4) if trick.size else hand


cdef inline int winning_place(const Trick* trick, int trump, int lowest_rank) noexcept nogil:
    """Which card is winning a trick that has been led to."""
    cdef int place, best = 0
    for place in range(1, trick.size):
        if beats(ranked(trick.cards[place], lowest_rank), ranked(trick.cards[best], lowest_rank), trump):
            best = place
    return best


cdef inline void note_trick(const Trick* trick, uint64_t* played, uint8_t* voids) noexcept nogil:
    """Adds the trick to what each seat has played, and to the suits that it has failed to follow."""
    cdef int place, led = trick.cards[0] >> 4
    for place in range(trick.size):
        played[trick.seats[place]] |= (<uint64_t>1) << trick.cards[place]
        voids[trick.seats[place]] |= (trick.cards[place] >> 4 != led) << led
