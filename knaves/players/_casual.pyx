"""`_casual.pxd` documents this module."""

from knaves.engine.log cimport NO_ACTION
from knaves.engine.random cimport random_fraction
from knaves.players._model cimport OptionList
from knaves.players._network cimport MAX_OPTIONS, Activations, Features, argmax, pick, softmax
from knaves.players._worlds cimport Worlds


cdef class CasualPlayer:
    def __cinit__(self, Model model not None, Network policy not None, *, double sharpness, double widest_gap):
        self.model, self.policy, self.sharpness, self.widest_gap = model, policy, sharpness, widest_gap

    def choose_in(self, Worlds worlds not None):
        if worlds.model.engine.rules != self.model.engine.rules:
            raise ValueError("the worlds are of another game")
        return self.model.engine.actions[self.choose(worlds.next(), &worlds.random)]

    cdef int choose(self, const Node* node, Random* random) noexcept nogil:
        cdef OptionList options
        cdef Features features
        cdef Activations activations
        cdef float scores[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        cdef int index, favourite, size = 0, action = self.model.unaided_action(node)
        cdef double lowest_score
        if action != NO_ACTION:
            return action
        self.model.options(node, &options)
        if options.size == 1:
            return options.actions[0]
        self.model.encode(node, &options, False, &features)
        self.policy.scorer(&self.policy.weights, &features, &activations, scores)
        favourite = argmax(scores, options.size)
        for index in range(options.size):
            if not self.model.looks_absurd(node, options.actions[index], index == favourite):
                options.actions[size], scores[size] = options.actions[index], scores[index]
                size += 1
        assert size
        lowest_score = scores[argmax(scores, size)] - self.widest_gap
        options.size = 0
        for index in range(size):
            if scores[index] >= lowest_score:
                options.actions[options.size], scores[options.size] = options.actions[index], scores[index]
                options.size += 1
        softmax(scores, options.size, self.sharpness, chances)
        return options.actions[pick(chances, options.size, random_fraction(random))]
