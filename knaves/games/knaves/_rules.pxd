"""The state of a deal of Knaves, for compiled code that observes or plays it."""

from libc.stdint cimport uint8_t

from knaves.engine._rules cimport Engine, State
from knaves.engine.cards cimport JACK, CardSet, rank_of, suit_of
from knaves.engine.log cimport Log
from knaves.engine.tricks cimport MAX_SEATS, Trick


# Phases
cdef enum:
    PLAYING, DEMANDING, CORRECTING, CALLING

# Action numbers. The first three begin a run of 52, one for each card.
cdef enum:
    SHOW = 52
    DEMAND = 104
    CORRECT = 156
    PASS = 208
    STAND = 209
    CALL = 210

cdef enum:
    NO_CARD = -1

# Every player knows all the fields except `bound`, which only the seat to move knows.
ctypedef struct Knaves:
    int turned_up
    int trump  # or NO_SUIT
    int last  # the points added for the last trick, when a turned-up jack is charged to it
    int leader
    Trick trick  # A full trick stays here until nobody can call a revoke on it.
    int trick_winner  # set once the trick is gathered
    int subject  # the seat that the current demand or call is about
    int bound  # the card that a demand forces, or NO_CARD
    uint8_t tricks_won[MAX_SEATS]
    uint8_t voids[MAX_SEATS]  # suits not followed in gathered tricks, as bits
    Trick jacks  # each jack gathered so far, with its taker
    CardSet played[MAX_SEATS]  # in gathered tricks
    CardSet shown[MAX_SEATS]
    CardSet taken_back[MAX_SEATS]  # the cards that each seat has taken back at any time in this deal


cdef class KnavesEngine(Engine):
    cdef int target
    cdef int jacks[4]
    cdef int wrong_call
    cdef int revoke_penalty
    cdef bint jack_voids_trump
    cdef bint jack_costs_last_trick
    cdef bint repeat_no_trump
    cdef bint table_penalties

    cdef void _start_turn(self, State* state, int seat) noexcept nogil
    cdef void _play(self, State* state, int action, Log* log) noexcept nogil
    cdef void _gather(self, State* state, Log* log) noexcept nogil
    cdef void _next_trick(self, State* state, Log* log) noexcept nogil
    cdef void _pass(self, State* state, Log* log) noexcept nogil
    cdef void _demand(self, State* state, int action, Log* log) noexcept nogil
    cdef void _correct(self, State* state, int action, Log* log) noexcept nogil
    cdef void _call(self, State* state, Log* log) noexcept nogil
    cdef void _ask_corrections(self, State* state, int first_place, Log* log) noexcept nogil
    cdef void _ask_calls(self, State* state, int first_place, Log* log) noexcept nogil


cdef inline Knaves* knaves_of(const State* state) noexcept nogil:
    return <Knaves*>state.own


cdef inline int penalty_of(const int* jacks, int card) noexcept nogil:
    return jacks[suit_of(card)] if rank_of(card) == JACK else 0


cdef inline int trick_penalty(const int* jacks, const Trick* trick) noexcept nogil:
    cdef int place, penalty = 0
    for place in range(trick.size):
        penalty += penalty_of(jacks, trick.cards[place])
    return penalty
