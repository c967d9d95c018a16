"""The compiled core: integers in, integers out."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

include "_search/machine.pxi"
include "_search/cards.pxi"
include "_search/state.pxi"
include "_search/bounds.pxi"
include "_search/table.pxi"
include "_search/ordering.pxi"
include "_search/search.pxi"
include "_search/values.pxi"

cdef uint64_t DECK = 0x1FFF1FFF1FFF1FFF
cdef uint64_t NO_LIMIT = 1ULL << 62
cdef double SECONDS_BETWEEN_REPORTS = 0.04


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


cdef long long checked(value, long long least, long long most, str name) except? -1:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}")
    return value


cdef int clamped(value) except? -1:
    """No value is outside this range, so a target beyond it has the same answer as one at its end."""
    return max(-1000, min(value, 1000))


cdef int read_rules(Rules* rules, trump, jacks, last, worth) except -1:
    cdef int suit
    rules.trump = checked(trump, 0, NO_SUIT, "trump")
    rules.last = checked(last, -64, 64, "last")
    rules.worth = checked(worth, 0, 1, "a trick's worth")
    if len(jacks) != 4:
        raise ValueError("there are four jacks")
    for suit in range(4):
        rules.penalties[suit] = checked(jacks[suit], 0, 9, "a penalty")
    return 0


cdef int read_root(Root* root, const Rules* rules, hands, int leader, trick, int hero) except -1:
    """Turns the seats so that the hero is 0, takes the trick back into the hands, and plays it again."""
    cdef uint64_t held[3]
    cdef int cards[2]
    cdef int seat, place, played = min(len(trick), 3)
    if len(hands) != 3 or played > 2:
        raise ValueError("there are three hands, and at most two cards on the table")
    for seat in range(3):
        held[seat] = checked(hands[(hero + seat) % 3], 0, DECK, "a hand")
    leader = (leader + 3 - hero) % 3
    cdef int total = count(held[0]) + count(held[1]) + count(held[2]) + played
    for place in range(played):
        cards[place] = checked(trick[place], 0, 63, "a card")
        held[(leader + place) % 3] |= bit(cards[place])
    if count((held[0] | held[1] | held[2]) & DECK) != total:
        raise ValueError("a card is given twice, or is not in the deck")
    if not count(held[0]) == count(held[1]) == count(held[2]):
        raise ValueError("the hands are of unequal size")
    set_up(&root.state, rules, held, leader)
    root.seat = leader
    start_root(root, rules)
    for place in range(played):
        advance(root, rules, cards[place])
    return 0


cdef bint watch(void* owner) noexcept nogil:
    cdef double* due = &(<Searcher>owner).next_report
    if not due[0]:
        due[0] = now() + SECONDS_BETWEEN_REPORTS
    if due[0] < 0:
        return True
    if now() < due[0]:
        return False
    due[0] = now() + SECONDS_BETWEEN_REPORTS
    with gil:
        return (<Searcher>owner).report()


@cython.final
@cython.auto_pickle(False)
cdef class Searcher:
    """An exact open-hand search and its table. `_solver.pyi` documents it."""

    cdef Search search
    cdef Table table
    cdef Root root
    cdef int threads
    cdef bint busy
    cdef double next_report
    cdef object progress
    cdef object interruption

    def __cinit__(self, memory=1 << 30, threads=1):
        self.threads = checked(threads, 1, 64, "threads")
        if not open_table(&self.table, min(checked(memory, 0, NO_LIMIT, "memory"), 1LL << 34)):
            raise MemoryError("there is no memory for the search's table")
        self.search.table = &self.table
        self.search.watcher = watch
        self.search.owner = <void*>self
        self.search.node_limit = NO_LIMIT
        start_root(&self.root, &self.search.rules)

    def __dealloc__(self):
        close_table(&self.table)

    def begin(self, max_nodes=None, seconds=None, progress=None):
        self.check_idle()
        self.search.nodes = 0
        self.set_limits(max_nodes, seconds)
        self.progress = progress
        atomic_store(&self.search.cancelled, False)
        clear_table(&self.table)
        start_root(&self.root, &self.search.rules)

    def allow(self, max_nodes=None, seconds=None):
        self.check_idle()
        self.set_limits(max_nodes, seconds)

    def load(self, hands, trump, leader, trick, hero, jacks, last=0, worth=1):
        cdef Rules rules
        cdef Root root
        read_rules(&rules, trump, jacks, last, worth)
        read_root(&root, &rules, hands, checked(leader, 0, 2, "the leader"), trick, checked(hero, 0, 2, "the hero"))
        self.check_idle()
        if memcmp(&rules, &self.search.rules, sizeof(Rules)):
            clear_table(&self.table)
        self.search.rules, self.root = rules, root

    def solve(self, guess=None):
        cdef int start = first_guess(&self.root) if guess is None else clamped(guess)
        self.enter()
        with nogil:
            narrow(&self.search, &self.root, start)
        self.leave()
        if self.root.lower < self.root.upper or self.root.best == NO_CARD:
            return self.root.lower, self.root.upper, None
        return self.root.lower, self.root.upper, self.root.best

    def reaches(self, target):
        cdef int need = clamped(target)
        cdef Answer answer
        self.enter()
        with nogil:
            answer = ask(&self.search, &self.root, need)
        self.leave()
        return None if answer == UNKNOWN else answer == YES

    def moves(self):
        cdef int card
        cdef int lower[64]
        cdef int upper[64]
        cdef uint64_t cards = playable(&self.root.state, self.root.seat)
        self.enter()
        with nogil:
            narrow(&self.search, &self.root, first_guess(&self.root))
            for card in range(64):
                if cards & bit(card):
                    value_card(&self.search, &self.root, card, &lower[card], &upper[card])
        self.leave()
        return {card: (lower[card], upper[card]) for card in range(64) if cards & bit(card)}

    def best_line(self):
        cdef int cards[3 * MOST_TRICKS]
        cdef int played = -1
        self.enter()
        with nogil:
            if narrow(&self.search, &self.root, first_guess(&self.root)):
                played = follow_best(&self.search, &self.root, cards)
        self.leave()
        return None if played < 0 else [cards[place] for place in range(played)]

    def cancel(self):
        atomic_store(&self.search.cancelled, True)

    @property
    def nodes(self):
        return self.search.nodes

    @property
    def bounds(self):
        return self.root.lower, self.root.upper

    cdef int set_limits(self, max_nodes, seconds) except -1:
        if seconds is not None and not seconds >= 0:
            raise ValueError("seconds must not be negative")
        self.search.node_limit = NO_LIMIT
        if max_nodes is not None:
            self.search.node_limit = self.search.nodes + checked(min(max_nodes, NO_LIMIT), 0, NO_LIMIT, "max_nodes")
        self.search.deadline = 0 if seconds is None else now() + min(seconds, NO_LIMIT)
        return 0

    cdef int check_idle(self) except -1:
        if self.busy:
            raise RuntimeError("this searcher is in use: give each thread its own")
        return 0

    cdef int enter(self) except -1:
        self.check_idle()
        self.busy = True
        self.search.next_check = self.search.nodes
        return 0

    cdef int leave(self) except -1:
        self.busy = False
        self.next_report = 0
        if self.interruption is not None:
            error, self.interruption = self.interruption, None
            raise error
        return 0

    cdef bint report(self) noexcept:
        """Runs signal handlers and the progress callback. True if one raised, which `leave` then raises again."""
        try:
            PyErr_CheckSignals()
            if self.progress is not None:
                self.progress(self.root.lower, self.root.upper)
        except BaseException as error:
            self.interruption = error
            self.next_report = -1
        return self.interruption is not None
