"""How the rules report what happens. Playouts pass a NULL log, and then every function here does nothing.

`announce`, `whisper` and `log_action` begin an event, and the `with_` functions add to the newest one.
"""

from libc.stdint cimport uint8_t

from knaves.engine.cards cimport DECK_SIZE, CardSet, list_cards
from knaves.engine.tricks cimport MAX_SEATS


cdef enum:
    NOBODY = -1
    NO_ACTION = -1
    MAX_EVENTS = 32  # The most events that one call of the rules may report.

# `knaves.engine.events.Event`, in C. `kind` and `text` are string literals.
ctypedef struct Entry:
    const char* kind
    const char* text
    int seat
    int action
    bint is_private
    int card_count
    int value_count
    uint8_t cards[DECK_SIZE]
    int values[MAX_SEATS]

ctypedef struct Log:
    int size
    Entry entries[MAX_EVENTS]


cdef inline Entry* newest(Log* log) noexcept nogil:
    return &log.entries[log.size - 1]


cdef inline void announce(Log* log, const char* kind, int seat) noexcept nogil:
    """A public event about a seat, or about NOBODY."""
    cdef Entry* entry
    if log:
        assert log.size < MAX_EVENTS
        log.size += 1
        entry = newest(log)
        entry.kind, entry.text, entry.seat, entry.action = kind, NULL, seat, NO_ACTION
        entry.is_private, entry.card_count, entry.value_count = False, 0, 0


cdef inline void whisper(Log* log, const char* kind, int seat) noexcept nogil:
    """An event that the seat alone sees."""
    announce(log, kind, seat)
    if log:
        newest(log).is_private = True


cdef inline void log_action(Log* log, const char* kind, int seat, int action) noexcept nogil:
    """Begins the public event of an action. Every action must report exactly one."""
    announce(log, kind, seat)
    if log:
        newest(log).action = action


cdef inline void with_text(Log* log, const char* text) noexcept nogil:
    if log:
        newest(log).text = text


cdef inline void with_card(Log* log, int card) noexcept nogil:
    if log:
        newest(log).cards[newest(log).card_count] = card
        newest(log).card_count += 1


cdef inline void with_cards(Log* log, const uint8_t* cards, int size) noexcept nogil:
    cdef int place
    for place in range(size if log else 0):
        with_card(log, cards[place])


cdef inline void with_hand(Log* log, CardSet hand, int lowest_rank) noexcept nogil:
    if log:
        newest(log).card_count = list_cards(hand, lowest_rank, newest(log).cards)


cdef inline void with_value(Log* log, int value) noexcept nogil:
    if log:
        newest(log).values[newest(log).value_count] = value
        newest(log).value_count += 1


cdef inline void with_values(Log* log, const int* values, int size) noexcept nogil:
    cdef int place
    for place in range(size if log else 0):
        with_value(log, values[place])


cdef inline void with_seats(Log* log, int seats) noexcept nogil:
    """Adds each seat of a bit set as a value."""
    cdef int seat
    for seat in range(MAX_SEATS if log else 0):
        if seats >> seat & 1:
            with_value(log, seat)
