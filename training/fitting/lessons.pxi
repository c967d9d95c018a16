# A lesson is a position from a real proof, with the number of nodes that it takes to search each card there.

cdef enum:
    GIVE_UP_RATIO = 6  # A card is given up on when it has cost this many times the best so far.
    MOST_NODES = 1 << 24

cdef struct Trial:
    uint32_t nodes
    uint8_t card
    uint8_t works

cdef struct Lesson:
    uint64_t hands[3]
    int8_t penalties[4]
    int8_t cards[3]
    int8_t trump
    int8_t leader
    int8_t seat
    int8_t need
    int8_t size
    Trial trials[MOST_TRICKS]


cdef void start_lesson(Lesson* lesson, const Rules* rules, const Root* root, int need) noexcept:
    cdef int seat, suit
    memset(lesson, 0, sizeof(Lesson))
    for seat in range(3):
        lesson.hands[seat], lesson.cards[seat] = root.state.hands[seat], root.state.cards[seat]
    for suit in range(4):
        lesson.penalties[suit] = penalty(rules, &root.state, 16 * suit + JACK)
    lesson.trump, lesson.leader, lesson.seat, lesson.need = rules.trump, root.state.leader, root.seat, need


cdef bint never(void* owner) noexcept nogil:
    return False


cdef class Teacher:
    """Collects lessons, as bytes, from searches that are ordered by the given weights."""

    cdef Search* search
    cdef Job job
    cdef bytes weights
    cdef object rng
    cdef public bytearray lessons

    def __cinit__(self, bytes weights, rng):
        self.weights, self.rng, self.lessons = weights, rng, bytearray()
        self.search = <Search*>reserve(sizeof(Search))
        if self.search == NULL or not commit(self.search, sizeof(Search)) or not open_table(&self.job.table, 1 << 28):
            raise MemoryError
        self.search.orderer.weights = <const Row*><const char*>weights
        self.search.orderer.corrections = &self.job.corrections
        self.search.job, self.search.lazy_from, self.job.watcher = &self.job, FEWEST_TRICKS_LAZY, never

    def __dealloc__(self):
        close_table(&self.job.table)
        release(self.search, sizeof(Search))

    def study(self, hands, int trump, int leader, jacks, int tricks, int slack, bint lazy):
        """Plays a deal down to `tricks`, then walks a yes and a no, each `slack` easier than the value allows."""
        cdef Root root
        cdef Rules* rules = &self.search.rules
        read_rules(rules, trump, jacks, 0, 1)
        read_root(&root, rules, hands, leader, (), 0)
        self.search.lazy = lazy
        while root.state.tricks > tricks:
            cards = self.ranked(&root, first_guess(&root, rules))
            advance(&root, rules, self.rng.choice(cards[:4 if root.seat else 1]))
        self.refresh(MOST_NODES)
        if find_value(self.search, &root, first_guess(&root, rules)):
            self.walk(root, root.lower - slack, YES)
            self.walk(root, root.lower + 1 + slack, NO)

    cdef void refresh(self, uint64_t limit):
        clear_table(&self.job.table)
        forget_corrections(&self.job.corrections)
        self.job.nodes = self.search.nodes_left = self.search.stopped = 0
        self.job.node_limit = limit

    cdef list ranked(self, const Root* root, int need):
        cdef int scores[64]
        cdef int card
        cdef uint64_t cards = distinct(&root.state, root.seat, choices(self.search, &root.state, root.seat))
        score_cards(&self.search.orderer, &self.search.rules, &root.state, root.seat, need, cards, scores)
        ranked = []
        while cards:
            card = best_scored(cards, scores)
            cards ^= bit(card)
            ranked.append(card)
        return ranked

    cdef Trial trial(self, Root root, int card, int need, uint64_t limit):
        """Searches one card with an empty table."""
        cdef Comparisons used
        cdef Answer answer = UNKNOWN, wanted = wanted_by(root.seat)
        need -= advance(&root, &self.search.rules, card)
        self.refresh(limit)
        clear_comparisons(&root.state.needed)
        if root.seat == root.state.leader:
            answer = bound(&self.search.rules, &root.state, need, &used)
        if answer == UNKNOWN:
            answer = search_choice(self.search, &root.state, root.seat, need, &used)
        return_batch(self.search)
        return Trial(self.job.nodes, card, answer == wanted)

    cdef walk(self, Root root, int need, Answer answer):
        """Follows one line of a proof. The winning side plays its first good card, the other mostly a costly one."""
        cdef Comparisons used
        cdef int card
        while root.seat != root.state.leader or (
            root.state.tricks > 3 and bound(&self.search.rules, &root.state, need, &used) == UNKNOWN
        ):
            cards = self.ranked(&root, need)
            if len(cards) == 1:
                card = cards[0]
            elif answer == wanted_by(root.seat):
                card = self.teach(&root, cards, need)
            else:
                cards = self.rng.sample(cards, 2)
                costs = [self.trial(root, card, need, MOST_NODES).nodes + 1 for card in cards]
                card = self.rng.choices(cards, costs)[0]
            if card == NO_CARD:
                return
            need -= advance(&root, &self.search.rules, card)

    cdef int teach(self, const Root* root, list cards, int need) except -2:
        """Adds a lesson, and returns the first card that works."""
        cdef uint64_t limit = MOST_NODES
        cdef int card, chosen = NO_CARD
        cdef Lesson lesson
        cdef Trial trial
        start_lesson(&lesson, &self.search.rules, root, need)
        for card in cards:
            trial = self.trial(root[0], card, need, limit)
            lesson.trials[lesson.size] = trial
            lesson.size += 1
            if trial.works:
                limit = min(limit, <uint64_t>GIVE_UP_RATIO * (trial.nodes + 10))
                chosen = card if chosen == NO_CARD else chosen
        if chosen != NO_CARD:
            self.lessons += (<const char*>&lesson)[:sizeof(Lesson)]
        return chosen
