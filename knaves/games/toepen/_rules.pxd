"""The state of a deal of Toepen, for compiled code that observes or plays it."""

from libc.stdint cimport uint8_t

from knaves.engine._rules cimport Engine, State
from knaves.engine.bits cimport count
from knaves.engine.cards cimport ACE, JACK, KING, QUEEN, SEVEN, CardSet, rank_mask
from knaves.engine.log cimport Log
from knaves.engine.tricks cimport MAX_SEATS, Trick


# Phases
cdef enum:
    EXCHANGING, CHALLENGING, KNOCKING, ANSWERING, PLAYING, POVERTY

# Action numbers
cdef enum:
    PASS = 52
    KEEP, EXCHANGE, CHALLENGE, KNOCK, STAY, FOLD, SIGNAL

cdef enum:
    TRICKS = 4
    LARGEST_STOCK = 32

# `folded`, `out`, `latest_out`, `poor` and `waiting` are bit sets of seats. Every player knows all the fields except
# `stock`, `discards` and `discarded`.
ctypedef struct Toepen:
    int stake
    int last_knocker  # or NOBODY
    int folded  # includes those who are out
    int out
    int latest_out  # the seats that the latest loss put out of the match
    int poor
    int waiting  # the seats still to be asked in the current round of challenges, knocks or answers
    int leader
    int exchanger  # the seat that exchanged last
    int keeps  # how many players in a row have kept their hand
    int tricks_played
    Trick trick
    int stock_size
    int drawn  # how many cards have left `stock`, and so the index of its top card
    uint8_t stock[LARGEST_STOCK]
    uint8_t exchanges[MAX_SEATS]
    uint8_t knocks[MAX_SEATS]
    uint8_t tens[MAX_SEATS]  # how many tens were announced for the hand now held, or 0
    uint8_t jacks[MAX_SEATS]  # how many jacks were signalled for the hand now held, or 0
    uint8_t voids[MAX_SEATS]  # suits not followed in settled tricks, as bits
    CardSet discards  # of the latest exchange
    CardSet challenged  # all discards that a challenge has shown
    CardSet discarded[MAX_SEATS]
    CardSet played[MAX_SEATS]  # in settled tricks


cdef class ToepenEngine(Engine):
    cdef int lives
    cdef bint elimination
    cdef bint poverty
    cdef bint own_turn
    cdef bint seven_is_laundry
    cdef bint jack_doubles
    cdef bint jack_gives_life

    # Who lays the next card, or NOBODY if the trick is complete.
    cdef int next_player(self, const State* state) noexcept nogil
    cdef bint may_knock(self, const State* state, int seat) noexcept nogil

    cdef void _receive(self, State* state, int seat, CardSet hand, Log* log) noexcept nogil
    cdef void _exchange(self, State* state, Log* log) noexcept nogil
    cdef void _challenge(self, State* state, Log* log) noexcept nogil
    cdef void _ask_exchange(self, State* state, int after, Log* log) noexcept nogil
    cdef void _judge_poverty(self, State* state, Log* log) noexcept nogil
    cdef void _open_window(self, State* state, int first, Log* log) noexcept nogil
    cdef void _go_round(self, State* state, int first, int phase, Log* log) noexcept nogil
    cdef void _ask_card(self, State* state, Log* log) noexcept nogil
    cdef void _settle_trick(self, State* state, Log* log) noexcept nogil
    cdef bint _lose(self, State* state, int losers, int lives, Log* log) noexcept nogil
    cdef void _finish(self, State* state, int winner, Log* log) noexcept nogil


cdef inline Toepen* toepen_of(const State* state) noexcept nogil:
    return <Toepen*>state.own


cdef inline bint is_laundry(CardSet hand, bint with_seven) noexcept nogil:
    """Whether exchanging this hand is honest. Players call such a hand dirty laundry."""
    cdef CardSet others = hand & ~(rank_mask(JACK) | rank_mask(QUEEN) | rank_mask(KING) | rank_mask(ACE))
    return not others or with_seven and count(others) == 1 and others & rank_mask(SEVEN) != 0
