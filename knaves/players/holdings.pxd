"""Summaries of one suit's cards, as features. A holding is a bit set of ranks, in the game's order."""

from libc.stdint cimport uint8_t

from knaves.engine.bits cimport highest


cdef extern from "players/holdings.h" nogil:
    const uint8_t LENGTH_OF "kn_lengths"[]


cdef inline int length(int holding) noexcept nogil:
    """The number of cards. A table beats counting bits in a build that may not use the popcount instruction."""
    return LENGTH_OF[holding]


cdef inline int above(int holding, int rank) noexcept nogil:
    return length(holding >> rank + 1)


cdef inline int under(int holding, int rank) noexcept nogil:
    return length(holding & (1 << rank) - 1)


cdef inline int outermost(int holding, bint from_top) noexcept nogil:
    """The highest or the lowest card alone, or 0 if there is none."""
    return holding & (1 << highest(holding | 1) if from_top else -holding)


cdef inline int owners(int mine, int others, int cards, bint from_top) noexcept nogil:
    """Which of the highest or the lowest few cards are mine, as a number below 2 ** (cards + 1)."""
    cdef int pattern = 1, live = mine | others, card
    for _ in range(cards):  # Stopping when the cards run out would be slower: the processor cannot predict it.
        card = outermost(live, from_top)
        pattern = (pattern << (card != 0)) + (mine & card != 0)
        live ^= card
    return pattern


cdef inline int owners_of_three(int mine, int second, int third, int cards, bint from_top) noexcept nogil:
    """Like `owners`, for three holdings, as a number below (3 ** (cards + 1) - 1) / 2."""
    cdef int pattern = 0, live = mine | second | third, card
    for _ in range(cards):
        card = outermost(live, from_top)
        pattern += (card != 0) * (2 * pattern + 1) + (second & card != 0) + 2 * (third & card != 0)
        live ^= card
    return pattern
