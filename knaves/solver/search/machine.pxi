# Vectors, atomic words, the clock and memory.

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort
from libc.string cimport memcmp, memcpy, memmove, memset

from knaves.engine.bits cimport below, bit, close_gaps, count, highest, lowest, open_gaps
from knaves.engine.tricks cimport NO_SUIT, beats, following, suit_mask

cdef extern from "solver/search/machine.h" nogil:
    const uint64_t HASH_MULTIPLIER "0x9E3779B97F4A7C15ULL"
    ctypedef struct Row "kn_row":
        pass
    ctypedef struct Sums "kn_sums":
        pass
    Sums widen "kn_widen"(const Row* row)
    Sums plus "kn_plus"(Sums first, Sums second)
    int positive_dot "kn_positive_dot"(Sums first, Sums second)
    uint64_t extract "kn_extract"(uint64_t word, uint64_t mask)
    unsigned disjoint "kn_disjoint"(const uint64_t* eight, uint64_t word)
    bint processor_has_fast_bits "kn_has_fast_bits"()
    void prefetch "kn_prefetch"(const void* address)
    double now "kn_now"()
    void* reserve "kn_reserve"(size_t size)
    bint commit "kn_commit"(void* start, size_t size)
    void release "kn_release"(void* start, size_t size)
    const uint64_t LARGEST_TABLE "KN_LARGEST_TABLE"
    void* open_block "kn_open_block"(size_t size)
    void* grow_block "kn_grow_block"(char* start, size_t old_size, size_t new_size)
    void close_block "kn_close_block"(void* start, size_t size)
    void yield_processor "kn_yield"()
    uint64_t atomic_load "kn_load"(uint64_t* word)
    void atomic_store "kn_store"(uint64_t* word, uint64_t value)
    uint64_t atomic_add "kn_add"(uint64_t* word, uint64_t value)
    bint atomic_replace "kn_replace"(uint64_t* word, uint64_t old, uint64_t value)


cdef inline bint several(uint64_t bits) noexcept nogil:
    return bits & (bits - 1) != 0


cdef inline size_t hash_to_bits(uint64_t key, int bits) noexcept nogil:
    return key * HASH_MULTIPLIER >> (64 - bits)
