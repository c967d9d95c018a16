"""The `casual` level: the policy network with no search, sampled at a raised temperature."""

from knaves.engine.random cimport Random
from knaves.players._model cimport Model, Node
from knaves.players._network cimport Network


cdef class CasualPlayer:
    cdef readonly Model model
    cdef Network policy
    cdef double sharpness  # Multiplies the policy's scores: 1 is the policy as trained, and 0 chooses evenly.
    cdef double widest_gap  # An option that scores more than this below the favourite is never taken.

    # A legal action for the seat to move, from only what that seat can see. The player never changes, so threads may
    # share one. The node's `memory` and `answers` must have followed the play, through `Model.remember`.
    cdef int choose(self, const Node* node, Random* random) noexcept nogil
