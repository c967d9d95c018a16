# Learns the opponent model: what a seat does, given its cards and its answers so far, without being told its style.

from libc.math cimport log


cdef class OpponentModelLearner(SupervisedLearner):
    cdef int _observe(self, TrainingTable table) noexcept nogil:
        cdef double chances[MAX_OPTIONS]
        cdef float gradients[MAX_OPTIONS]
        cdef OptionList options
        cdef int index, action = SupervisedLearner._observe(self, table)
        if table.forced(&options) == NO_ACTION:
            self.passes.features = table.seen.features
            table.model.add_habits(&table.node, table.counts, &self.passes.features)
            forward(self.trained.network, self.passes)
            softmax(self.passes.scores, options.size, 1, chances)
            for index in range(options.size):
                gradients[index] = table.chances[index] - chances[index]
                self.error -= table.chances[index] * log(chances[index])
            self.trained.learn(self.passes, gradients)
            self.decisions += 1
        return action
