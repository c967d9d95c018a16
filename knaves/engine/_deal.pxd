"""A deal with its log of events, for use from Python. Other compiled modules may read `state` and `engine`."""

from knaves.engine._rules cimport Engine, State
from knaves.engine.log cimport Log


cdef class LoggedDeal:
    cdef State state
    cdef readonly Engine engine
    cdef readonly object standing
    cdef readonly object outcome
    cdef readonly list events
    cdef public object layout
    cdef public object seed
    cdef tuple _legal
    cdef int _reshuffles

    # `legal` and `take` for other compiled modules, without the cost of a call through Python.
    cdef tuple legal_spellings(self)
    cdef bint take_if_legal(self, action) except -1
    cdef void _take(self, int action) except *
    cdef void _keep(self, const Log* log) except *
    cdef void _reshuffle(self, Log* log) except *
