"""Observations and rewards for training. An observation is one flat vector, made of named pieces.

A game's encoder declares its pieces, and `write_own` writes them in that order through a `Cursor`. A piece with an
entry for each seat starts at the observer and goes left. Nothing here needs the GIL, and threads may share an encoder.
"""

from libc.stdint cimport uint8_t, uint16_t

from knaves.engine._rules cimport Engine, State
from knaves.engine.bits cimport lowest
from knaves.engine.cards cimport DECK_SIZE, CardSet, card_action
from knaves.engine.log cimport NOBODY, Entry
from knaves.engine.tricks cimport MAX_SEATS, Trick, note_trick


cdef enum:
    MAX_NOTED_KINDS = 8

# Where the next piece of `seat`'s observation is written. The vector is all zeros beforehand.
ctypedef struct Cursor:
    float* at
    int seat
    int seats

# One event in a deal's history. Its seat is absolute here, and is made relative when an observation is written.
ctypedef struct Token:
    uint16_t code
    signed char seat  # or NOBODY
    uint8_t is_private

ctypedef struct Tokens:
    Token* items  # with room for the encoder's `token_room`
    int size


cdef class Encoder:
    cdef readonly Engine engine
    cdef readonly dict pieces
    cdef readonly int size
    cdef readonly int longest_deal
    cdef readonly tuple noted_kinds
    cdef int action_count
    cdef int phase_count
    cdef int history_size  # 0 without the history
    cdef int token_room
    cdef list _kind_bytes
    cdef const char* _kinds[MAX_NOTED_KINDS]
    cdef int _kind_count

    # Each game may override these. `rewards` has an entry for each seat, and by default gets the deal's points.
    cdef void write_own(self, const State* state, Cursor* cursor) noexcept nogil
    cdef void pay_deal(self, const State* state, float* rewards) noexcept nogil

    # Writes `size` floats. The dealer is passed in, because a finished state already names the next deal's dealer.
    cdef void write(self, const State* state, int dealer, const Tokens* tokens, int seat, float* out) noexcept nogil
    # Writes each seat's reward for a finished episode.
    cdef void pay(self, const State* state, bint whole_match, float* rewards) noexcept nogil
    # Appends an event to the history, if it is of a kind that the history keeps.
    cdef void note(self, const Entry* entry, Tokens* tokens) noexcept nogil


cdef inline int seat_in_row(const Cursor* cursor, int row) noexcept nogil:
    return cursor.seat + row - (cursor.seats if cursor.seat + row >= cursor.seats else 0)


cdef inline int row_of(const Cursor* cursor, int seat) noexcept nogil:
    return seat - cursor.seat + (cursor.seats if seat < cursor.seat else 0)


cdef inline void put_number(Cursor* cursor, int number) noexcept nogil:
    cursor.at[0] = number
    cursor.at += 1


cdef inline void put_choice(Cursor* cursor, int chosen, int choices) noexcept nogil:
    """One-hot, or all zeros if `chosen` is not among the choices."""
    if 0 <= chosen < choices:
        cursor.at[chosen] = 1
    cursor.at += choices


cdef inline void put_seat(Cursor* cursor, int seat) noexcept nogil:
    put_choice(cursor, NOBODY if seat == NOBODY else row_of(cursor, seat), cursor.seats)


cdef inline void put_seats(Cursor* cursor, int chosen) noexcept nogil:
    """Writes a flag for each seat, from a bit set of seats."""
    cdef int row
    for row in range(cursor.seats):
        put_number(cursor, chosen >> seat_in_row(cursor, row) & 1)


ctypedef fused Count:
    int
    uint8_t


cdef inline void put_counts(Cursor* cursor, const Count* by_seat) noexcept nogil:
    cdef int row
    for row in range(cursor.seats):
        put_number(cursor, by_seat[seat_in_row(cursor, row)])


cdef inline void put_cards(Cursor* cursor, CardSet cards) noexcept nogil:
    cdef float* at = cursor.at
    while cards:
        at[card_action(lowest(cards))] = 1
        cards &= cards - 1
    cursor.at += DECK_SIZE


cdef inline void put_card_rows(Cursor* cursor, const CardSet* by_seat) noexcept nogil:
    cdef int row
    for row in range(cursor.seats):
        put_cards(cursor, by_seat[seat_in_row(cursor, row)])


cdef inline void put_tricks(
    Cursor* cursor, int leader, const Trick* trick, const CardSet* gathered, const uint8_t* voids, CardSet* played
) noexcept nogil:
    """Writes the `trick_pieces`. `played` gets each seat's cards so far, the one on the table included."""
    cdef CardSet on_table[MAX_SEATS]
    cdef uint8_t off_suit[MAX_SEATS]
    cdef int seat, row, suit
    for seat in range(cursor.seats):
        on_table[seat], off_suit[seat] = 0, voids[seat]
    note_trick(trick, on_table, off_suit)
    for seat in range(cursor.seats):
        played[seat] = gathered[seat] | on_table[seat]
    put_seat(cursor, leader)
    put_card_rows(cursor, on_table)
    put_card_rows(cursor, played)
    for row in range(cursor.seats):
        for suit in range(4):
            put_number(cursor, off_suit[seat_in_row(cursor, row)] >> suit & 1)
