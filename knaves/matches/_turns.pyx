# A match is copied through `__new__`, so one can exist without a deal. Using it must raise, and not crash.
# cython: nonecheck=True
"""The three calls that every move of a match makes. `_turns.pyi` documents them."""

cimport cython

from knaves.engine._deal cimport LoggedDeal
from knaves.engine.log cimport NOBODY


@cython.auto_pickle(False)
cdef class Turns:
    cdef LoggedDeal _deal

    @property
    def deal(self):
        return self._deal

    @deal.setter
    def deal(self, LoggedDeal deal not None):
        self._deal = deal

    @property
    def to_move(self):
        """The seat whose decision it is, or None when the match is over."""
        return None if self._deal.state.to_move == NOBODY else self._deal.state.to_move

    # Python calls a plain built-in method faster than a Cython function, above all in a wheel.
    @cython.binding(False)
    def legal_actions(self):
        """Their spellings, in a fixed order. Every decision is an action, even a forced one."""
        return self._deal.legal_spellings()

    @cython.binding(False)
    def play(self, action):
        """Takes an action for the seat to move. The next deal starts by itself."""
        if not self._deal.take_if_legal(action):
            self._take_typed(action)
        if self._deal.outcome is not None:
            self.go_on()
