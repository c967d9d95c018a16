"""The compiled core: integers in, integers out."""

import os
from contextlib import suppress
from functools import cache
from threading import Thread

cimport cython
from cpython.exc cimport PyErr_CheckSignals

include "solver/search/all.pxi"
include "solver/search/arguments.pxi"

cdef uint64_t NO_LIMIT = 1ULL << 62
cdef uint64_t NODES_BEFORE_HELP = 10_000  # A shorter search is over before a thread has started.
cdef double SECONDS_BETWEEN_REPORTS = 0.04

cdef struct Schedule:
    uint64_t first_node
    uint64_t help_node
    double next_report
    bint interrupted


def has_fast_bits():
    """Whether this processor should use the build with BMI2 and AVX2."""
    return processor_has_fast_bits()


def legal_cards(uint64_t hand, int suit_led):
    """The bit set of the cards that may be played to a trick."""
    if not 0 <= suit_led < 4:
        raise ValueError("a suit is from 0 to 3")
    return following(hand, suit_led)


def trick_winner(codes, int trump):
    """The place in `codes` of the card that wins. Trump 4 is none."""
    cdef int place = 0, best_place = 0, best = -1, card
    for card in codes:
        if place == 0 or beats(card, best, trump):
            best_place, best = place, card
        place += 1
    return best_place


@cache
def _weights():
    with open(os.path.join(os.path.dirname(__file__), "solver", "search", "weights.bin"), "rb") as file:
        weights = file.read()
    if len(weights) != ALL_ROWS * sizeof(Row):
        raise ImportError("the search's weights.bin is damaged: install knaves again")
    return weights


cdef bint must_stop(void* owner) noexcept nogil:
    """Takes the GIL only to start helpers and, now and then, to report. True if the search must stop."""
    cdef Schedule* schedule = &(<Searcher>owner).schedule
    cdef uint64_t nodes = atomic_load(&(<Searcher>owner).job.nodes)
    if schedule.interrupted or nodes == schedule.first_node:
        return schedule.interrupted
    if not schedule.next_report:
        schedule.next_report = now() + SECONDS_BETWEEN_REPORTS
    if nodes >= schedule.help_node or now() >= schedule.next_report:
        with gil:
            (<Searcher>owner).run_callbacks()
    return schedule.interrupted


@cython.final
@cython.auto_pickle(False)
cdef class Searcher:
    """An exact open-hand search and its table. `_solver.pyi` documents it."""

    cdef Job job
    cdef Search* search  # The first of `threads`.
    cdef int threads
    cdef Root root
    cdef bint busy
    cdef Schedule schedule
    cdef object progress
    cdef object interruption

    def __cinit__(self, memory=1 << 30, threads=1, lazy_from=FEWEST_TRICKS_LAZY):
        self.threads = checked(threads, 1, 64, "threads")
        self.search = <Search*>reserve(self.threads * sizeof(Search))
        if (self.search == NULL or not commit(self.search, self.threads * sizeof(Search))
                or not open_table(&self.job.table, checked(memory, 0, NO_LIMIT, "memory"))):
            raise MemoryError("there is no memory for the search's table")
        self.job.watcher, self.job.owner, self.job.node_limit = must_stop, <void*>self, NO_LIMIT
        self.search.lazy_from = checked(lazy_from, 0, MOST_TRICKS + 1, "lazy_from")
        cdef bytes weights = _weights()
        self.search.job, self.search.orderer.weights = &self.job, <const Row*><const char*>weights
        self.search.orderer.corrections = &self.job.corrections
        start_root(&self.root, &self.search.rules)

    def __dealloc__(self):
        close_table(&self.job.table)
        if self.search != NULL:
            release(self.search, self.threads * sizeof(Search))

    def begin(self, max_nodes=None, seconds=None, progress=None):
        self.set_limits(0, max_nodes, seconds)
        self.progress = progress
        self.job.nodes = self.job.cancelled = self.job.full = 0
        clear_table(&self.job.table)
        forget_corrections(&self.job.corrections)
        start_root(&self.root, &self.search.rules)

    def allow(self, max_nodes=None, seconds=None):
        self.set_limits(self.job.nodes, max_nodes, seconds)

    def load(self, hands, trump, leader, trick, hero, jacks, last=0, worth=1):
        cdef Rules rules
        cdef Root root
        read_rules(&rules, trump, jacks, last, worth)
        read_root(&root, &rules, hands, checked(leader, 0, 2, "the leader"), trick, checked(hero, 0, 2, "the hero"))
        self.check_idle()
        if memcmp(&rules, &self.search.rules, sizeof(Rules)):
            clear_table(&self.job.table)
        self.search.rules, self.root = rules, root

    def solve(self, guess=None):
        cdef int start = first_guess(&self.root, &self.search.rules) if guess is None else clamped(guess)
        self.start_question()
        with nogil:
            find_value(self.search, &self.root, start)
        self.end_question()
        if self.root.lower < self.root.upper or self.root.best == NO_CARD:
            return self.root.lower, self.root.upper, None
        return self.root.lower, self.root.upper, self.root.best

    def reaches(self, target):
        cdef int need = clamped(target)
        cdef Answer answer
        self.start_question()
        with nogil:
            answer = ask(self.search, &self.root, need)
        self.end_question()
        return None if answer == UNKNOWN else answer == YES

    def moves(self):
        cdef int card
        cdef int lower[64]
        cdef int upper[64]
        cdef uint64_t cards = playable(&self.root.state, self.root.seat)
        self.start_question()
        with nogil:
            find_value(self.search, &self.root, first_guess(&self.root, &self.search.rules))
            for card in range(64):
                if cards & bit(card):
                    value_card(self.search, &self.root, card, &lower[card], &upper[card])
        self.end_question()
        return {card: (lower[card], upper[card]) for card in range(64) if cards & bit(card)}

    def best_line(self):
        cdef int cards[3 * MOST_TRICKS]
        cdef int played = -1
        self.start_question()
        with nogil:
            if find_value(self.search, &self.root, first_guess(&self.root, &self.search.rules)):
                played = follow_best(self.search, &self.root, cards)
        self.end_question()
        return None if played < 0 else [cards[place] for place in range(played)]

    def cancel(self):
        atomic_store(&self.job.cancelled, True)

    @property
    def nodes(self):
        return atomic_load(&self.job.nodes)

    @property
    def bounds(self):
        return self.root.lower, self.root.upper

    cdef int set_limits(self, uint64_t spent, max_nodes, seconds) except -1:
        nodes = NO_LIMIT if max_nodes is None else min(max_nodes, NO_LIMIT)
        cdef uint64_t allowed = checked(nodes, 0, NO_LIMIT, "max_nodes")
        cdef double span = 0 if seconds is None else min(seconds, NO_LIMIT)
        if not span >= 0:
            raise ValueError("seconds must not be negative")
        self.check_idle()
        self.job.node_limit = spent + allowed
        self.job.deadline = 0 if seconds is None else now() + span
        return 0

    cdef int check_idle(self) except -1:
        if self.busy:
            raise RuntimeError("this searcher is in use: give each thread its own")
        return 0

    cdef int start_question(self) except -1:
        self.check_idle()
        self.busy = True
        cdef uint64_t help_node = self.job.nodes + (NODES_BEFORE_HELP if self.threads > 1 else NO_LIMIT)
        self.schedule = Schedule(first_node=self.job.nodes, help_node=help_node, next_report=0, interrupted=False)
        return 0

    cdef int end_question(self) except -1:
        return_batch(self.search)
        if self.job.helpers_wanted:
            atomic_store(&self.job.helpers_wanted, False)
            with nogil:
                await_helpers(self.search)
        self.busy = False
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        return 0

    cdef void run_callbacks(self) noexcept:
        """Runs signal handlers and the progress callback. If they raise, the search stops and raises it too."""
        try:
            if self.job.nodes >= self.schedule.help_node:
                self.start_helpers()
            if now() >= self.schedule.next_report:
                PyErr_CheckSignals()
                if self.progress is not None:
                    self.progress(self.root.lower, self.root.upper)
                self.schedule.next_report = now() + SECONDS_BETWEEN_REPORTS
        except BaseException as error:
            self.interruption, self.schedule.interrupted = error, True

    cdef int start_helpers(self) except -1:
        self.schedule.help_node += NO_LIMIT
        self.job.helpers_wanted = True
        # A system that has no thread to give only makes the search slower.
        with suppress(RuntimeError):
            for _ in range(1, self.threads):
                Thread(target=lambda: self.help(), name="knaves search", daemon=True).start()
        return 0

    cdef void help(self) noexcept:
        """A thread that starts late finds that it is not wanted, or helps with a later question."""
        if not self.job.helpers_wanted or self.job.helpers + 1 >= <uint64_t>self.threads:
            return
        cdef Search* helper = self.search + 1 + atomic_add(&self.job.helpers, 1)
        helper.rules, helper.job, helper.orderer.weights = self.search.rules, &self.job, self.search.orderer.weights
        helper.lazy_from, helper.shared = self.search.lazy_from, True
        helper.orderer.corrections = &self.job.corrections
        with nogil:
            help_search(helper)
