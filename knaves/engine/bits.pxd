"""Sets as 64-bit words. Everything is inline, so each extension uses the instructions that its flags allow."""

from libc.stdint cimport uint64_t


cdef extern from "engine/bits.h" nogil:
    int count "kn_count"(uint64_t bits)
    # The place of the lowest or the highest bit. The word must not be 0.
    int lowest "kn_lowest"(uint64_t bits)
    int highest "kn_highest"(uint64_t bits)
    # Removes the bits at the places in `gaps` (as PEXT does), or inserts zeros there (as PDEP does).
    uint64_t close_gaps "kn_close_gaps"(uint64_t bits, uint64_t gaps)
    uint64_t open_gaps "kn_open_gaps"(uint64_t bits, uint64_t gaps)


cdef inline uint64_t bit(int place) noexcept nogil:
    return (<uint64_t>1) << place


cdef inline uint64_t below(int place) noexcept nogil:
    """The set of all places lower than this one."""
    return bit(place) - 1
