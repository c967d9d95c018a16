# Learns where the unseen cards lie, by telling the true hands from those in which two cards have changed places.

from knaves.engine._rules cimport MAX_LEGAL
from knaves.engine.bits cimport bit, count
from knaves.engine.cards cimport CardSet
from knaves.players.belief cimport TERMS, CardBelief, SwapTerms, swap_gain


cdef enum:
    LEARN_EVERY = 8  # It learns from one decision in this many, because those of one deal are much alike.
    SWAPS_PER_CARD = 6


cdef class BeliefLearner(SupervisedLearner):
    cdef int _observe(self, TrainingTable table) noexcept nogil:
        cdef int equals[MAX_LEGAL]
        cdef int index, size = 0, action = SupervisedLearner._observe(self, table)
        if not random_below(&self.random, LEARN_EVERY):
            self._learn(table)
        # The policy plays the lowest of equivalent cards. A random one is played here, or the network would learn that.
        for index in range(table.model.engine.legal(&table.node.state, equals)):
            equals[size] = equals[index]
            size += table.model.representative(&table.node, equals[index]) == action
        return equals[random_below(&self.random, size)]

    cdef void _learn(self, TrainingTable table) noexcept nogil:
        cdef const CardSet* hands = table.node.state.hands
        cdef CardBelief belief
        cdef float gradients[MAX_SEATS][MAX_OPTIONS]
        cdef uint8_t unseen[DECK_SIZE]
        cdef int seat, size, first, second, own = table.node.state.to_move, seats = table.model.engine.seats
        belief.unseen = table.model.unseen(&table.node)
        size = list_cards(belief.unseen, TWO, unseen)
        memset(gradients, 0, sizeof(gradients))
        for seat in range(seats):
            if seat != own:
                table.model.encode_hand(&table.node, seat, &self.passes[seat].features)
                forward(self.trained.network, &self.passes[seat])
                belief.scores[seat] = self.passes[seat].scores
        for first in range(SWAPS_PER_CARD * size):
            second = random_below(&self.random, size)
            self._compare(&belief, hands, seats, unseen[first % size], unseen[second], gradients)
        for seat in range(seats):
            if seat != own:
                self.trained.learn(&self.passes[seat], gradients[seat])
        self.decisions += 1

    cdef void _compare(
        self, const CardBelief* belief, const CardSet* hands, int seats, int one, int other,
        float gradients[][MAX_OPTIONS],
    ) noexcept nogil:
        """Logistic regression on whether the two cards have changed places."""
        cdef SwapTerms swaps[MAX_SEATS]
        cdef int seat, given, term, swappers = 0
        cdef double rise = 0, fooled
        for seat in range(seats):
            if (hands[seat] & bit(one) == 0) != (hands[seat] & bit(other) == 0):
                given = one if hands[seat] & bit(one) else other
                rise += swap_gain(belief, seat, hands[seat], given, one + other - given, &swaps[seat])
                swappers |= 1 << seat
        fooled = 1 / (1 + exp(-rise))
        self.error -= log(1 - fooled) / (SWAPS_PER_CARD * count(belief.unseen)) if swappers else 0
        for seat in range(seats):
            for term in range(TERMS if swappers >> seat & 1 else 0):
                gradients[seat][swaps[seat].gained[term]] -= fooled / SWAPS_PER_CARD
                gradients[seat][swaps[seat].lost[term]] += fooled / SWAPS_PER_CARD
