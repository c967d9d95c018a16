"""`knaves.engine.shuffle` without the GIL, with the same results. The labels are a seed, a purpose and its numbers."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdio cimport snprintf
from libc.string cimport memset

from knaves.engine.cards cimport DECK_SIZE


cdef extern from "engine/shake.h" nogil:
    void shake "kn_shake"(const char* text, int length, uint64_t* words, int count)


cdef enum:
    LABELS_SIZE = 96
    BUCKET_BITS = 7


cdef inline uint64_t derive_seed(uint64_t seed, const char* purpose) noexcept nogil:
    cdef char labels[LABELS_SIZE]
    cdef uint64_t derived
    shake(labels, snprintf(labels, LABELS_SIZE, "%llu %s", <unsigned long long>seed, purpose), &derived, 1)
    return derived


cdef inline void shuffle_deck(const uint8_t* cards, int size, uint64_t seed, int deal, uint8_t* order) noexcept nogil:
    cdef char labels[LABELS_SIZE]
    cdef int length = snprintf(labels, LABELS_SIZE, "%llu deal %d", <unsigned long long>seed, deal)
    shuffle_by(labels, length, cards, size, order)


cdef inline void reshuffle(
    const uint8_t* cards, int size, uint64_t seed, int deal, int made, uint8_t* order
) noexcept nogil:
    """Shuffles a new stock. `made` is the number of reshuffles that the deal has already had."""
    cdef char labels[LABELS_SIZE]
    cdef int length = snprintf(labels, LABELS_SIZE, "%llu reshuffle %d %d", <unsigned long long>seed, deal, made)
    shuffle_by(labels, length, cards, size, order)


cdef inline void shuffle_by(
    const char* labels, int length, const uint8_t* cards, int size, uint8_t* order
) noexcept nogil:
    """Gives each card a key from the labels' hash and sorts by it: a bucket sort, finished by an insertion sort."""
    cdef uint64_t keys[DECK_SIZE]
    cdef uint8_t starts[(1 << BUCKET_BITS) + 1]
    cdef uint8_t ranking[DECK_SIZE]
    cdef int place, bucket, other
    shake(labels, length, keys, size)
    memset(starts, 0, sizeof(starts))
    for place in range(size):
        starts[(keys[place] >> 64 - BUCKET_BITS) + 1] += 1
    for bucket in range(1 << BUCKET_BITS):
        starts[bucket + 1] += starts[bucket]
    for place in range(size):
        bucket = keys[place] >> 64 - BUCKET_BITS
        ranking[starts[bucket]] = place
        starts[bucket] += 1
    for place in range(1, size):
        other = place
        while other and keys[ranking[other - 1]] > keys[ranking[other]]:
            ranking[other - 1], ranking[other] = ranking[other], ranking[other - 1]
            other -= 1
    for place in range(size):
        order[place] = cards[ranking[place]]
