"""The compiled game interface: a `State` that is copied by assignment, and an `Engine` that holds the rules.

To play a deal, call `start`. Then `apply` one of the `legal` actions at a time, or call `restock` when `to_move` is
CHANCE, until `to_move` is NOBODY. The state's `standing` then names the match's winners, or is the start of the next
deal. Nothing here needs the GIL. An engine never changes, so threads may share one.
"""

from libc.stdint cimport uint8_t, uint64_t

from knaves.engine.cards cimport CardSet
from knaves.engine.log cimport Log
from knaves.engine.tricks cimport MAX_SEATS


cdef enum:
    CHANCE = -2  # As `to_move`, it means that the cards in `unshuffled` must be shuffled into a new stock.
    MAX_LEGAL = 280  # The most legal actions that one decision can have.
    OWN_WORDS = 48  # The room in a state for the game's own struct, in 64-bit words.

# How the match stands between two deals.
ctypedef struct Standing:
    int deal_number
    int dealer
    int scores[MAX_SEATS]
    int games_won[MAX_SEATS]
    int previous_trump  # or NO_SUIT
    int winners  # a bit set of seats, empty while the match goes on

ctypedef struct State:
    CardSet hands[MAX_SEATS]
    CardSet unshuffled
    int to_move
    int phase  # indexes the engine's `phases`
    int points[MAX_SEATS]  # what this deal adds to each score, so far
    Standing standing
    uint64_t own[OWN_WORDS]  # The game casts this to its own struct. It is all zeros when a deal starts.


cdef class Engine:
    cdef readonly object rules
    cdef readonly tuple actions  # the spelling of each action number
    cdef readonly dict action_numbers
    cdef readonly tuple phases
    cdef readonly int seats
    cdef readonly int hand_size
    cdef readonly int max_deals
    cdef readonly int lowest_rank  # the rank that loses to all others: the two, or in Toepen the jack
    cdef readonly CardSet deck
    cdef readonly int deck_size

    # Each game overrides the next methods. When `begin` is called the hands are dealt. The stock is top first.
    cdef void begin(self, State* state, const uint8_t* stock, int size, Log* log) noexcept nogil
    # Lists the action numbers in the game's fixed order, and returns how many there are.
    cdef int legal(self, const State* state, int* actions) noexcept nogil
    # The action must be legal.
    cdef void apply(self, State* state, int action, Log* log) noexcept nogil
    # Only a game that reshuffles needs this. `order` is the cards of `unshuffled`, top first.
    cdef void restock(self, State* state, const uint8_t* order, Log* log) noexcept nogil
    # Adds the state's `points` to its scores and ends the deal, whatever has been played. This scores a deal of which
    # only the result is known. `winner` is NOBODY if the deal has none, or if it is not known.
    cdef void settle(self, State* state, int winner, Log* log) noexcept nogil
    # The fields that the game's view adds to `View`.
    cdef dict describe(self, const State* state, int seat)

    # Starts a deal from the whole deck in this order: each seat's hand in turn, then the stock.
    cdef void start(self, State* state, const Standing* standing, const uint8_t* order, Log* log) noexcept nogil
    # Starts a deal from the given hands and stock.
    cdef void start_with(
        self, State* state, const Standing* standing, const CardSet* hands, const uint8_t* stock, int size, Log* log
    ) noexcept nogil

    # Helpers for ending a deal. Call `announce_totals` once the scores include the deal's points, and `close` last.
    cdef void announce_totals(self, const State* state, int winner, Log* log) noexcept nogil
    cdef void close(self, State* state, int next_dealer, int winners, Log* log) noexcept nogil
    cdef bint is_last(self, const State* state) noexcept nogil
    # The seats with the highest value, or the lowest if `sign` is -1. `among` and the result are bit sets of seats.
    cdef int best_seats(self, const int* values, int sign, int among) noexcept nogil


cdef inline void ask(State* state, int seat, int phase) noexcept nogil:
    state.to_move, state.phase = seat, phase


cdef inline int left_of(int seat, int seats) noexcept nogil:
    return seat + 1 if seat + 1 < seats else 0


cdef inline int all_seats(int seats) noexcept nogil:
    return (1 << seats) - 1


# Conversions between C and Python values.
cdef tuple card_tuple(const uint8_t* cards, int size)
cdef tuple hand_tuple(CardSet cards, int lowest_rank)
cdef tuple number_tuple(const int* numbers, int size)
cdef tuple seat_flags(int chosen, int seats)
cdef int read_cards(cards, uint8_t* codes) except -1
cdef void read_standing(standing, Standing* found) except *
