"""Where the unseen cards probably lie, by a network that has learned what each kind of play gives away.

For each rival's hand, the network scores each unseen card and each possible length of each suit. The probability of a
world is proportional to the exponential of the sum of its hands' scores. This suits games in which no card is drawn.
"""

from knaves.engine.bits cimport bit, count
from knaves.engine.cards cimport CardSet, holding, suit_of
from knaves.engine.tricks cimport MAX_SEATS
from knaves.players._network cimport MAX_OPTIONS
from knaves.players.holdings cimport length


cdef enum:
    LENGTHS = 8  # Suit lengths from 7 up share one score.
    TERMS = 3  # A swap changes the score of one card and of two suit lengths.

# A rival's `scores` begin with each suit's lengths. The unseen cards follow, from the lowest code up.
ctypedef struct CardBelief:
    CardSet unseen
    float scores[MAX_SEATS][MAX_OPTIONS]

# The indexes of the scores that a hand gains and loses by a swap.
ctypedef struct SwapTerms:
    int gained[TERMS]
    int lost[TERMS]


cdef inline int length_term(int suit, int cards) noexcept nogil:
    return LENGTHS * suit + min(cards, LENGTHS - 1)


cdef inline double swap_gain(
    const CardBelief* belief, int seat, CardSet hand, int given, int taken, SwapTerms* terms
) noexcept nogil:
    """How much a hand's score rises if it gives one unseen card for another."""
    cdef int index, moved = suit_of(given) != suit_of(taken)
    cdef int shortened = length(holding(hand & belief.unseen, suit_of(given)))
    cdef int lengthened = length(holding(hand & belief.unseen, suit_of(taken)))
    cdef double rise = 0
    terms.gained[0] = 4 * LENGTHS + count(belief.unseen & bit(taken) - 1)
    terms.lost[0] = 4 * LENGTHS + count(belief.unseen & bit(given) - 1)
    terms.gained[1] = length_term(suit_of(given), shortened - moved)
    terms.lost[1] = length_term(suit_of(given), shortened)
    terms.gained[2] = length_term(suit_of(taken), lengthened + moved)
    terms.lost[2] = length_term(suit_of(taken), lengthened)
    for index in range(TERMS):
        rise += belief.scores[seat][terms.gained[index]] - belief.scores[seat][terms.lost[index]]
    return rise
