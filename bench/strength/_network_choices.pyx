"""Lets a playout that runs in Python ask the networks what a seat does. `reasons.py` builds this."""

from knaves.engine._deal cimport LoggedDeal
from knaves.engine.log cimport NO_ACTION
from knaves.players._model cimport Node, OptionList
from knaves.players._network cimport MAX_OPTIONS, argmax, pick
from knaves.players._worlds cimport Worlds


cdef class NetworkChoices:
    cdef Worlds worlds
    cdef Node start
    cdef Node node

    def __cinit__(self, Worlds worlds not None):
        self.worlds = worlds

    def next_layout(self):
        """Deals the next world."""
        self.start = self.worlds.next()[0]
        return self.worlds.layout_of(self.worlds.latest_world())

    def restart(self):
        """Forgets what has been played since the decision."""
        self.node = self.start

    def remember(self, LoggedDeal deal, action):
        """Tells the networks of an action that is about to be taken."""
        self.node.state = deal.state
        self.worlds.model.remember(&self.node, deal.engine.action_numbers[action])

    def choose(self, LoggedDeal deal, double fraction):
        cdef OptionList options
        cdef float scores[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        cdef int index = 0
        self.node.state = deal.state
        cdef int action = self.worlds.model.scripted_action(&self.node)
        if action != NO_ACTION:
            return deal.engine.actions[action]
        self.worlds.model.options(&self.node, &options)
        if options.size > 1 and self.worlds.sharpness:
            self.worlds.predict(&self.node, &options, chances)
            index = pick(chances, options.size, fraction)
        elif options.size > 1:
            self.worlds.score(self.worlds.policy, &self.node, &options, False, scores)
            index = argmax(scores, options.size)
        return deal.engine.actions[options.actions[index]]
