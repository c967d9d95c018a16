"""The state of a deal of A Knight or Rush Knight, for compiled code that observes or plays it."""

from libc.stdint cimport int8_t, uint8_t

from knaves.engine._rules cimport MAX_LEGAL, Engine, State
from knaves.engine.cards cimport ACE, DECK_SIZE, JACK, KING, CardSet, rank_mask, rank_of, suit_of
from knaves.engine.log cimport Log
from knaves.engine.tricks cimport MAX_SEATS, suit_mask


# Phases
cdef enum:
    TURN, DRAWN

# Types of match
cdef enum:
    BY_RANK, BY_SUIT, BY_COLOUR, BY_ANY

# What an ace names: a suit from 0, a colour, or a rank from FIRST_RANK.
cdef enum:
    RED = 4
    BLACK = 5
    FIRST_RANK = 6
    NO_TERM = 19

cdef enum:
    DRAW = 52  # the action number
    UNDECLARED = -1

# What an action number means. `choice` is an ace's term, or the type that a jack fixes.
ctypedef struct Move:
    int8_t card
    int8_t declared
    int8_t choice

# What the next card must match.
ctypedef struct Demand:
    int top
    int fixed_type  # or BY_ANY
    int term  # or NO_TERM

# Every player knows all the fields except `stock`.
ctypedef struct Knight:
    Demand demand
    int action_count
    int player  # whose turn it is, also while a reshuffle is awaited
    int drawer  # the seat that is drawing. It is owed `to_draw` cards, and has had `drawn` of them.
    int to_draw
    int drawn
    int pile_size
    int stock_size
    uint8_t pile[DECK_SIZE]  # top last
    uint8_t stock[DECK_SIZE]  # top last
    CardSet piled  # the cards of `pile`, as a bit set
    CardSet picked_up[MAX_SEATS]  # the cards that a seat picked up from the pile and still holds
    CardSet deduced[MAX_SEATS]  # the hand at the last reshuffle, when the other player could place every card
    CardSet lacked[MAX_SEATS]  # the cards that were playable when the seat last had to draw
    uint8_t drawn_since[MAX_SEATS]  # how many of its hidden cards the seat may have drawn since then


cdef class KnightEngine(Engine):
    cdef bint rush
    cdef int target
    cdef int games
    cdef Move moves[MAX_LEGAL]  # by action number
    cdef int first_actions[64]  # of each card's declared plays, which have consecutive numbers
    cdef int terms[NO_TERM]  # what an ace may name, as offsets from that ace's first action number
    cdef int term_count

    cdef void _open_with(self, State* state, int card, Log* log) noexcept nogil
    cdef void _start_turn(self, State* state, int seat, Log* log) noexcept nogil
    cdef void _forget(self, State* state, int action, Log* log) noexcept nogil
    cdef void _play(self, State* state, int action, Log* log) noexcept nogil
    cdef void _draw(self, State* state, Log* log) noexcept nogil
    cdef void _end_play(self, State* state, Log* log) noexcept nogil
    cdef void _finish(self, State* state, int winner, Log* log) noexcept nogil


cdef inline Knight* knight_of(const State* state) noexcept nogil:
    return <Knight*>state.own


cdef inline int points_of(int card) noexcept nogil:
    return 15 if rank_of(card) == ACE else 25 if rank_of(card) == KING else min(rank_of(card) + 2, 10)


cdef inline CardSet colour_mask(bint red) noexcept nogil:
    return suit_mask(1) | suit_mask(2) if red else suit_mask(0) | suit_mask(3)


cdef inline CardSet same_colour(int card) noexcept nogil:
    return colour_mask(suit_of(card) in (1, 2))


cdef inline CardSet matching(const Demand* demand, int kind) noexcept nogil:
    """The cards that are a true match by one type."""
    cdef int term = demand.term, top = demand.top
    if term != NO_TERM:
        if kind == BY_RANK:
            return rank_mask(term - FIRST_RANK) if term >= FIRST_RANK else 0
        if kind == BY_SUIT:
            return suit_mask(term) if term < RED else 0
        return colour_mask(term == RED) if term in (RED, BLACK) else 0
    if demand.fixed_type != BY_ANY and demand.fixed_type != kind:
        return 0
    if rank_of(top) == ACE:  # An ace with no term is an opening card, and anything goes on it.
        return colour_mask(True) | colour_mask(False)
    if kind == BY_RANK:
        return rank_mask(rank_of(top))
    return suit_mask(suit_of(top)) if kind == BY_SUIT else same_colour(top)


cdef inline CardSet playable(const Demand* demand) noexcept nogil:
    return rank_mask(ACE) | matching(demand, BY_RANK) | matching(demand, BY_SUIT) | matching(demand, BY_COLOUR)


cdef inline Demand demand_after(const Demand* demand, Move move, bint rush) noexcept nogil:
    cdef int rank = rank_of(move.card)
    cdef int fixed_type = demand.fixed_type if rush or rank < JACK else move.choice if rank == JACK else BY_ANY
    return Demand(move.card, fixed_type, move.choice if rank == ACE else NO_TERM)


cdef int points_in(CardSet hand) noexcept nogil
