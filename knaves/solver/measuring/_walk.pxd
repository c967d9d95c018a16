"""What both measures need to walk a position's game tree: the cards as integers, a trick, and a way to be stopped."""

from libc.stdint cimport uint64_t

from knaves.engine.tricks cimport NO_SUIT, beats, following


cdef enum:
    MOST_CARDS = 9  # The limit for one hand.


cdef struct Trick:
    int leader
    int played  # How many cards are on the table.
    int led  # The suit led, or NO_SUIT before the lead.
    int best
    int winner
    uint64_t cards


cdef class TreeWalk:
    cdef uint64_t hands[3]  # Toepen's ranks are renumbered, so that a higher bit is a higher card.
    cdef Trick first_trick
    cdef int size, trump, hero
    cdef bint toepen
    cdef int countdown  # The steps of work left until `poll` is next called.
    cdef object poll

    cdef check_cards(self)
    cdef int run_callbacks(self) except -1


cdef inline int tick(TreeWalk walk) except -1 nogil:
    """Counts a step of work. Now and then it runs `poll` and the signal handlers, and raises what they raise."""
    walk.countdown -= 1
    if walk.countdown == 0:
        with gil:
            walk.run_callbacks()
    return 0


cdef inline Trick new_trick(int leader) noexcept nogil:
    return Trick(leader=leader, played=0, led=NO_SUIT, best=0, winner=leader, cards=0)


cdef inline int seat_to_move(const Trick* trick) noexcept nogil:
    return (trick.leader + trick.played) % 3


cdef inline Trick with_card(Trick trick, int card, int trump) noexcept nogil:
    if trick.played == 0:
        trick.led, trick.best = card >> 4, card
    elif beats(card, trick.best, trump):
        trick.best, trick.winner = card, seat_to_move(&trick)
    trick.played += 1
    trick.cards |= <uint64_t>1 << card
    return trick


cdef inline uint64_t playable(uint64_t hand, const Trick* trick) noexcept nogil:
    return following(hand, trick.led) if trick.played else hand
