"""Summaries of one suit's cards, as features. A holding is a bit set of ranks, in the game's order."""

from knaves.engine.bits cimport highest, lowest


cdef inline int length(int holding) noexcept nogil:
    """The number of cards. This beats a 64-bit count in a build that may not use the popcount instruction."""
    holding -= holding >> 1 & 0x5555
    holding = (holding & 0x3333) + (holding >> 2 & 0x3333)
    holding = holding + (holding >> 4) & 0x0F0F
    return holding + (holding >> 8) & 31


cdef inline int above(int holding, int rank) noexcept nogil:
    return length(holding >> rank + 1)


cdef inline int under(int holding, int rank) noexcept nogil:
    return length(holding & (1 << rank) - 1)


cdef inline int owners(int mine, int others, int cards, bint from_top) noexcept nogil:
    """Which of the highest or the lowest few cards are mine, as a number below 2 ** (cards + 1)."""
    cdef int pattern = 1, live = mine | others, rank
    while live and pattern < 1 << cards:
        rank = highest(live) if from_top else lowest(live)
        pattern += pattern + (mine >> rank & 1)
        live ^= 1 << rank
    return pattern


cdef inline int owners_of_three(int mine, int second, int third, int cards, bint from_top) noexcept nogil:
    """Like `owners`, for three holdings, as a number below (3 ** (cards + 1) - 1) / 2."""
    cdef int pattern = 0, live = mine | second | third, rank
    while live and cards:
        rank = highest(live) if from_top else lowest(live)
        pattern = 3 * pattern + 1 + (second >> rank & 1) + 2 * (third >> rank & 1)
        live ^= 1 << rank
        cards -= 1
    return pattern
