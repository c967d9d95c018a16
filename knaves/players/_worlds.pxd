"""Deals worlds for the search. A world is one way in which the hidden cards could lie: a determinization.

The engine's sampler makes all worlds equally likely. Metropolis chains then weigh each by the likelihood of the rivals'
actions in it, under the opponent model. If the family has a belief network, it guides the chains' proposals.
"""

from libc.stdint cimport uint64_t

from knaves.engine._rules cimport Standing
from knaves.engine._sampler cimport Sampler, World
from knaves.engine.cards cimport CardSet
from knaves.engine.random cimport Random
from knaves.players._model cimport Model, Node, OptionList
from knaves.players._network cimport Network
from knaves.players.belief cimport CardBelief


cdef enum:
    MAX_CHAINS = 64
    MAX_WEIGHED = 48  # Only this many of the rivals' latest actions count towards a world's likelihood.

ctypedef struct Chain:
    World world
    Node node  # The present moment of the deal in that world.
    double likelihood
    # A cache: for each weighed action, the hand that it was taken from and its probability from that hand.
    CardSet hands[MAX_WEIGHED]
    float chances[MAX_WEIGHED]


cdef class Worlds:
    cdef Model model
    cdef Network policy
    cdef Network rival  # The policy, if the family has no opponent model.
    cdef Network forecast
    cdef Network critic
    cdef CardBelief belief  # Its `unseen` is empty if no belief network is in use.
    cdef Node before  # Only its `answers` are used: those of earlier deals.
    cdef Standing opening
    cdef int seat
    cdef int[::1] history  # The action numbers of the deal so far.
    cdef int first_weighed  # The index in `history` of the first action that is weighed.
    cdef int weighed_count
    cdef double sharpness
    cdef double lapse_rate
    cdef Sampler sampler
    cdef Sampler alternative  # Deals worlds under a second theory, such as that a rival has revoked.
    cdef double alternative_share
    cdef Chain chains[MAX_CHAINS]
    cdef int chain_count
    cdef int burn_in_steps
    cdef int steps
    cdef World unweighted[2]  # The latest world of each sampler, from which new chains start.
    cdef int visits
    cdef Random random
    cdef readonly long long work  # One evaluation of the network is 16, and one action of the rules is 1.

    # The next world. The pointer stays valid until the next call.
    cdef const Node* next(self) noexcept nogil
    # The cards as they were dealt in the world that `next` last gave.
    cdef const World* latest_world(self) noexcept nogil
    # The same cards as a `Layout`.
    cdef object layout_of(self, const World* world)
    # Scores the options with the policy, or with open hands the critic.
    cdef void score(
        self, Network network, const Node* node, const OptionList* options, bint open_hands, float* scores
    ) noexcept nogil
    # The probability that the seat to move takes each option: by the policy for the searching seat, and by the opponent
    # model for the others.
    cdef void predict(self, const Node* node, const OptionList* options, double* chances) noexcept nogil

    cdef void _evaluate_belief(self, Network network) noexcept nogil
    cdef double _exchange(self, World* world, int offers) noexcept nogil
    cdef double _chance_of(self, const Node* node, int action) noexcept nogil
    cdef bint _replay(self, Sampler sampler, Chain* chain, double needed) noexcept nogil
    cdef void _step(self, Chain* chain) noexcept nogil
    cdef const Node* _visit(self, Sampler sampler, World* unweighted, Chain* chain, bint fresh) noexcept nogil
