# What the threads of a search share, and how each of them learns that it must stop.
#
# The first thread asks the questions and takes the answers. Helpers search the same question, and are of use through
# the facts that they leave in the table.

cdef enum:
    NODES_BETWEEN_CHECKS = 512
    CLAIM_BITS = 12

ctypedef bint (*Watcher)(void* owner) noexcept nogil

cdef struct Question:
    State state
    int seat
    int need

cdef struct Job:
    Table table
    uint64_t nodes  # The nodes handed out to the threads so far, a batch at a time.
    uint64_t node_limit
    double deadline  # It is 0 if there is no time limit.
    uint64_t cancelled
    Watcher watcher  # The first thread asks it at each check whether to stop.
    void* owner
    uint64_t full  # The table needs room, which the first thread makes once no helper is searching.
    uint64_t helpers_searching
    uint64_t helpers_wanted
    uint64_t helpers
    uint64_t serial  # Goes up when a question is opened and when it is closed, so it is odd while one is open.
    Question question
    Corrections corrections
    uint64_t claims[1 << CLAIM_BITS]  # Hashes of the cards that some thread is searching.

cdef struct Search:
    Rules rules
    Job* job
    uint64_t nodes_taken  # All the nodes of this thread's batches so far.
    int nodes_left  # What is left of this thread's batch of nodes.
    int tricks  # The tricks left in the position that was asked about.
    int lazy_from  # The fewest tricks at which lazy discards are tried.
    bint lazy  # The defenders discard lazily, so that only a yes is sure.
    bint stopped  # Set once a limit refuses a node, and cleared by the next question.
    bint shared  # Other threads may be at work.
    uint64_t serial  # The question that a helper is searching; 0 for the first thread.
    Orderer orderer


cdef inline void lock(Job* job) noexcept nogil:
    cdef int tries = 0
    while atomic_load(&job.table.lock) or not atomic_replace(&job.table.lock, 0, 1):
        tries += 1
        if tries > 1000:
            yield_processor()


cdef inline void unlock(Job* job) noexcept nogil:
    atomic_store(&job.table.lock, 0)


cdef inline void return_batch(Search* search) noexcept nogil:
    atomic_add(&search.job.nodes, -search.nodes_left)
    search.nodes_taken -= search.nodes_left
    search.nodes_left = 0


cdef inline uint64_t own_nodes(const Search* search) noexcept nogil:
    """How many nodes this thread has searched."""
    return search.nodes_taken - search.nodes_left


cdef bint take_batch(Search* search) noexcept nogil:
    cdef Job* job = search.job
    cdef uint64_t taken = atomic_load(&job.nodes), size
    while taken < job.node_limit:
        size = min(job.node_limit - taken, <uint64_t>NODES_BETWEEN_CHECKS)
        if atomic_replace(&job.nodes, taken, taken + size):
            search.nodes_left = size
            search.nodes_taken += size
            return True
        taken = atomic_load(&job.nodes)
    return False


cdef bint join_search(Search* helper) noexcept nogil:
    """Counts a helper in once the table has room. False if its question has closed."""
    cdef Job* job = helper.job
    cdef bint is_open, waiting = True
    while waiting:
        lock(job)
        is_open = atomic_load(&job.serial) == helper.serial
        waiting = is_open and atomic_load(&job.full)
        if not waiting:
            atomic_add(&job.helpers_searching, 1)
        unlock(job)
        if waiting:
            yield_processor()
    return is_open


cdef bint helper_may_continue(Search* helper) noexcept nogil:
    if atomic_load(&helper.job.full):
        atomic_add(&helper.job.helpers_searching, -1)
        return join_search(helper)
    return atomic_load(&helper.job.serial) == helper.serial


cdef bint main_thread_may_continue(Search* search) noexcept nogil:
    cdef Job* job = search.job
    if atomic_load(&job.cancelled) or job.deadline and now() >= job.deadline or job.watcher(job.owner):
        return False
    search.shared = job.helpers_wanted
    if atomic_load(&job.full):
        while atomic_load(&job.helpers_searching):
            yield_processor()
        make_room(&job.table)
        atomic_store(&job.full, False)
    return True


cdef bint renew_batch(Search* search) noexcept nogil:
    if not search.stopped:
        search.stopped = not ((helper_may_continue(search) if search.serial else main_thread_may_continue(search))
                              and take_batch(search))
    return not search.stopped


cdef inline bint count_node(Search* search) noexcept nogil:
    """Counts a card tried. False if the search must stop instead."""
    if not search.nodes_left and not renew_batch(search):
        return False
    search.nodes_left -= 1
    return True


cdef inline void record(Search* search, const State* state, const Key* key, int need, Answer answer,
                        const Comparisons* used) noexcept nogil:
    assert answer != UNKNOWN, "nothing is stored from a search that was stopped"
    assert need == <int8_t>need, "the bounds answer any need that is too large to store"
    cdef uint64_t verdict = <uint8_t>need | (IS_YES if answer == YES else IS_DOUBT if search.lazy else 0)
    if search.shared:
        lock(search.job)
    if not store(&search.job.table, state.shape, key, verdict, used):
        atomic_store(&search.job.full, True)
        return_batch(search)
    if search.shared:
        unlock(search.job)


cdef inline void open_question(Job* job, const State* state, int seat, int need) noexcept nogil:
    lock(job)
    job.question.state, job.question.seat, job.question.need = state[0], seat, need
    atomic_store(&job.serial, job.serial + 1)
    unlock(job)


cdef inline void close_question(Job* job) noexcept nogil:
    atomic_add(&job.serial, 1)


cdef inline uint64_t claim_of(const State* state, int seat, int card) noexcept nogil:
    """A hash of the position after a card. A collision can only change the order in which cards are tried."""
    cdef uint64_t claim = (state.hands[0] | state.hands[1] | state.hands[2]) * HASH_MULTIPLIER + card
    while seat != state.leader:
        seat = seat_before(seat)
        claim = claim * HASH_MULTIPLIER + state.cards[seat] + 1
    return claim * HASH_MULTIPLIER + seat | 4
