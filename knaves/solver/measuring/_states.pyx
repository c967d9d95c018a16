"""Counts decision states one trick at a time.

A holding is a subset of the cards that a hand started with, written as a binary number. For each leader and pair
of the defenders' holdings, one bit set says which of the hero's holdings can be reached, so a card is played from all
of them by a mask and a shift.
A position within a trick can come from only one start of that trick, so none is counted twice.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from knaves.engine.bits cimport count, lowest
from knaves.engine.tricks cimport NO_SUIT
from knaves.solver.measuring._walk cimport MOST_CARDS, TreeWalk, Trick, new_trick, seat_to_move, tick, with_card


cdef enum:
    MOST_HOLDINGS = 512
    MOST_WORDS = 8


cdef struct Holdings:
    uint64_t words[MOST_WORDS]


@cython.final
cdef class StateCounter(TreeWalk):
    cdef int cards[3][MOST_CARDS]
    cdef int held[3]
    cdef int in_suit[3][NO_SUIT + 1]  # Each seat's cards of each suit, as a holding.
    cdef int holding[3]  # The defenders' holdings in the line of play being followed.
    cdef int order[MOST_HOLDINGS]  # Each holding's index among the holdings of its size.
    cdef Holdings may_play[NO_SUIT + 1][MOST_CARDS]  # By suit led and card: the hero's holdings that allow it.
    cdef Holdings has_choice[NO_SUIT + 1]
    cdef int words, width, left, right
    cdef bint counting_only  # True with two tricks left: the last trick has no choices, so it is not visited.
    cdef uint64_t* block
    cdef uint64_t* reached_next
    cdef long long found

    def __dealloc__(self):
        free(self.block)

    cdef long long total(self) except -1:
        self.left, self.right = (self.hero + 1) % 3, (self.hero + 2) % 3
        self.number_cards()
        self.number_holdings()
        self.mark_legal_cards()
        cdef size_t layer = 3 * self.width * self.width * self.words
        self.block = <uint64_t*>calloc(2 * layer, sizeof(uint64_t))
        if not self.block:
            raise MemoryError
        with nogil:
            self.walk_tricks(self.block, self.block + layer, layer)
        return self.found

    cdef void number_cards(self) noexcept:
        cdef int seat, card
        cdef uint64_t rest
        for seat in range(3):
            rest = self.hands[seat]
            while rest:
                card = lowest(rest)
                rest &= rest - 1
                self.cards[seat][self.held[seat]] = card
                self.in_suit[seat][card >> 4] |= 1 << self.held[seat]
                self.held[seat] += 1
            self.holding[seat] = (1 << self.held[seat]) - 1

    cdef void number_holdings(self) noexcept:
        cdef int[MOST_CARDS + 1] of_size
        cdef int holding
        memset(of_size, 0, sizeof(of_size))
        for holding in range(1 << self.size):
            self.order[holding] = of_size[count(holding)]
            of_size[count(holding)] += 1
        self.width = of_size[self.size // 2]
        self.words = ((1 << self.size) + 63) // 64

    cdef void mark_legal_cards(self) noexcept:
        cdef int led, holding, legal, index
        cdef uint64_t bit
        for led in range(NO_SUIT + 1):
            for holding in range(1 << self.held[self.hero]):
                legal = holding & self.in_suit[self.hero][led] or holding
                bit = <uint64_t>1 << (holding & 63)
                if legal & (legal - 1):
                    self.has_choice[led].words[holding >> 6] |= bit
                for index in range(self.held[self.hero]):
                    self.may_play[led][index].words[holding >> 6] |= bit * (legal >> index & 1)

    cdef inline uint64_t* slot(self, uint64_t* layer, int leader) noexcept nogil:
        cdef int row = leader * self.width + self.order[self.holding[self.left]]
        return layer + (row * self.width + self.order[self.holding[self.right]]) * self.words

    cdef int walk_tricks(self, uint64_t* reached, uint64_t* spare, size_t layer) except -1 nogil:
        cdef Holdings whole
        cdef int size
        memset(&whole, 0, sizeof(whole))
        whole.words[self.holding[self.hero] >> 6] = <uint64_t>1 << (self.holding[self.hero] & 63)
        self.reached_next = spare
        self.walk(self.first_trick, whole.words)
        for size in range(self.size - 1, 1, -1):
            reached, self.reached_next = self.reached_next, reached
            self.counting_only = size == 2
            memset(self.reached_next, 0, layer * sizeof(uint64_t))
            self.walk_layer(reached, size)
        return 0

    cdef int walk_layer(self, uint64_t* reached, int size) except -1 nogil:
        cdef int left, right, leader
        for left in range(1 << self.held[self.left]):
            if count(left) != size:
                continue
            for right in range(1 << self.held[self.right]):
                if count(right) == size:
                    self.holding[self.left], self.holding[self.right] = left, right
                    for leader in range(3):
                        if self.any_of(self.slot(reached, leader)):
                            self.walk(new_trick(leader), self.slot(reached, leader))
        return 0

    cdef inline bint any_of(self, const uint64_t* holdings) noexcept nogil:
        cdef uint64_t union_ = 0
        cdef int word
        for word in range(self.words):
            union_ |= holdings[word]
        return union_ != 0

    cdef inline int advance(self, Trick trick, const uint64_t* holdings) except -1 nogil:
        if trick.played < 3:
            return self.walk(trick, holdings)
        cdef uint64_t* reached = self.slot(self.reached_next, trick.winner)
        cdef int word
        for word in range(self.words):
            reached[word] |= holdings[word]
        return 0

    cdef int walk(self, Trick trick, const uint64_t* holdings) except -1 nogil:
        cdef int seat = seat_to_move(&trick)
        if seat == self.hero:
            return self.walk_hero(trick, holdings)
        cdef int holding = self.holding[seat], index
        cdef int legal = holding & self.in_suit[seat][trick.led] or holding
        for index in range(self.held[seat]):
            if legal >> index & 1:
                self.holding[seat] = holding ^ 1 << index
                self.advance(with_card(trick, self.cards[seat][index], self.trump), holdings)
        self.holding[seat] = holding
        return 0

    cdef int walk_hero(self, Trick trick, const uint64_t* holdings) except -1 nogil:
        cdef Holdings after
        cdef int index, word, word_step, bit_step
        cdef const uint64_t* may_play
        cdef uint64_t any_left
        tick(self)
        for word in range(self.words):
            self.found += count(holdings[word] & self.has_choice[trick.led].words[word])
        if self.counting_only:
            return 0
        for index in range(self.held[self.hero]):
            # Playing the card clears bit `index` of a holding's number: a move within a word, or to another word.
            word_step, bit_step = (1 << index) >> 6, (1 << index) & 63
            may_play, any_left = self.may_play[trick.led][index].words, 0
            for word in range(self.words):
                after.words[word ^ word_step] = (holdings[word] & may_play[word]) >> bit_step
                any_left |= after.words[word ^ word_step]
            if any_left:
                self.advance(with_card(trick, self.cards[self.hero][index], self.trump), after.words)
        return 0


def decision_states(position, poll):
    return StateCounter(position, poll).total()
