"""The one sampler: deals worlds that fit a seat's evidence, all equally likely.

A world is one way for the unseen cards to lie: a perfect matching of cards to places. A first one is found by
augmenting paths. A Markov chain then swaps cards wherever the evidence allows, which converges to the uniform
distribution. Only a deal's last shuffle is sampled, since the order of earlier ones cannot affect future play.
"""

from libc.stdint cimport uint8_t

from knaves.engine.cards cimport DECK_SIZE, CardSet
from knaves.engine.random cimport Random


cdef enum:
    MAX_QUOTAS = 32
    SETTLING_SWEEPS = 64  # The chain's burn-in. The tests compare the result with exact probabilities.

ctypedef struct World:
    uint8_t order[DECK_SIZE]  # the card in each place
    uint8_t places[64]  # the place of each card

# A quota: the places from `first` up to `end` hold between `least` and `most` of `cards`.
ctypedef struct Bounds:
    int first
    int end
    CardSet cards
    int least
    int most


cdef class Sampler:
    cdef World first_world
    cdef int size
    cdef CardSet allowed[DECK_SIZE]
    cdef uint8_t choices[DECK_SIZE][DECK_SIZE]  # the cards of `allowed`, as a list for each place
    cdef int choice_counts[DECK_SIZE]
    cdef int open_places[DECK_SIZE]  # the places that allow more than one card
    cdef int open_count
    cdef Bounds quotas[MAX_QUOTAS]
    cdef int quota_count
    cdef list _earlier
    cdef bytes _earlier_orders
    cdef const uint8_t* _orders
    cdef int _last

    # The order of one of the deal's shuffles, counted from 0.
    cdef const uint8_t* order(self, const World* world, int shuffle) noexcept nogil
    # One step of the chain: tries to swap the place's card for a random one that it allows. Returns the other place,
    # or -1 if nothing changed. The proposal is symmetric, so the chain stays uniform.
    cdef int exchange(self, World* world, int place, Random* random) noexcept nogil
    # Runs the chain. A sweep tries one swap for every open place.
    cdef void mix(self, World* world, int sweeps, Random* random) noexcept nogil

    cdef bint _rotate(self, World* world, const int* places, int length) noexcept nogil
    cdef bint _meets_quotas(self, const World* world, const int* places, int length) noexcept nogil
    cdef void _match(self, shuffle) except *
