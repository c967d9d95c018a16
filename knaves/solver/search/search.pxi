# The null-window search: can the hero make sure of `need`? An answer comes with the comparisons that its proof used.
# UNKNOWN means that the search was stopped, and then nothing is stored.

cdef enum:
    FEWEST_TRICKS_LARGE = 13
    FEWEST_TRICKS_SCORED = 3  # With fewer, ordering costs more than it saves. A small search needs one more.
    FEWEST_TRICKS_LAZY = 7  # With fewer, lazy discards save too little to risk searching a card twice.
    FEWEST_TRICKS_PROBED = 7  # With fewer, probing all the hero's cards takes as long as searching the first.
    FEWEST_TRICKS_SHARED = 11  # Smaller searches are over before another thread could help.


cdef inline bint is_large(const Search* search) noexcept nogil:
    """Whether the question is so large that extra probes of the table, and prefetching from it, pay off."""
    return search.tricks >= FEWEST_TRICKS_LARGE


cdef Answer prove(Search* search, State* state, const Key* key, int need, Comparisons* used) noexcept nogil:
    """Searches from the start of a trick, and stores the answer."""
    cdef int suit
    if is_large(search):
        for suit in range(4):
            prefetch_slot(&search.job.table, shape_if_all_follow(state, suit))
    clear_comparisons(&state.needed)
    cdef Answer answer = search_choice(search, state, state.leader, need, used)
    if answer != UNKNOWN:
        record(search, state, key, need, answer, used)
    return answer


cdef Answer search_next_trick(Search* search, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef Step step
    cdef Key key
    cdef Answer answer = UNKNOWN
    step_forward(&search.rules, state, &step)
    make_key(&key, &step.after)
    if search.shared and state.tricks >= FEWEST_TRICKS_SHARED:  # Another thread may have answered since the probe.
        answer = probe(search, &step.after, &key, need - gain_of(&step), used)
    if answer == UNKNOWN:
        answer = prove(search, &step.after, &key, need - gain_of(&step), used)
    if answer != UNKNOWN:
        back_up(search, state, &step, &key, need, answer, used)
    return answer


cdef inline Answer search_card(Search* search, State* state, Choice* choice, int card,
                               Comparisons* used) noexcept nogil:
    """Plays a card and searches on. If it fails, it is struck off the choice."""
    cdef int seat = choice.seat
    cdef Answer answer = UNKNOWN
    put_card(state, seat, card)
    if next_seat(seat) == state.leader:
        answer = search_next_trick(search, state, choice.need, used)
    elif count_node(search):
        if seat == state.leader and is_large(search):
            prefetch_facts(&search.job.table, shape_if_all_follow(state, card >> 4))
        answer = search_choice(search, state, next_seat(seat), choice.need, used)
    if answer == unwanted_by(seat):
        rule_out(state, choice, card, used)
        if seat == state.leader:
            state.needed = choice.used
    return answer


cdef Answer search_together(Search* search, State* state, Choice* choice, const int* scores,
                            Comparisons* used) noexcept nogil:
    """Searches the cards that no other thread has claimed, and leaves the others for later."""
    cdef uint64_t unclaimed = choice.to_try, claim
    cdef uint64_t* place
    cdef Answer answer = unwanted_by(choice.seat)
    cdef int card
    while unclaimed and several(choice.to_try) and answer == unwanted_by(choice.seat):
        card = best_scored(unclaimed, scores)
        claim = claim_of(state, choice.seat, card)
        place = &search.job.claims[hash_to_bits(claim, CLAIM_BITS)]
        if atomic_load(place) != claim:
            atomic_store(place, claim)
            answer = search_card(search, state, choice, card, used)
            atomic_store(place, 0)
        unclaimed &= choice.to_try & ~bit(card)
    return answer


cdef Answer search_choice(Search* search, State* state, int seat, int need, Comparisons* used) noexcept nogil:
    """Tries a seat's cards until one gives the answer that it wants, and leaves that card in `state.cards`."""
    cdef Choice choice
    cdef int scores[64]
    cdef Answer answer, failure = unwanted_by(seat)

    # Step 1. List the cards, one of each run.
    start_choice(&choice, state, seat, need, choices(search, state, seat))

    # Step 2. Before searching any, see what is known: for a trick's last card, and for the hero's in a large search.
    if next_seat(seat) == state.leader or (
            is_large(search) & (seat == 0) & several(choice.to_try) & (state.tricks >= FEWEST_TRICKS_PROBED)):
        answer = probe_cards(search, state, &choice, False, used)
        if answer != UNKNOWN or search.stopped:
            return answer

    # Step 3. Order the cards that are left.
    if several(choice.to_try) and state.tricks < FEWEST_TRICKS_SCORED + is_small(search):
        score_alike(choice.to_try, scores)
    elif several(choice.to_try):
        score_cards(&search.orderer, &search.rules, state, seat, need, choice.to_try, scores)

    # Step 4. Search the first, which mostly gives a cutoff if any card does.
    cdef int first = best_scored(choice.to_try, scores)
    cdef uint64_t nodes_before = own_nodes(search)
    answer = search_card(search, state, &choice, first, used)
    if answer != failure:
        return answer
    cdef uint64_t wasted_nodes = own_nodes(search) - nodes_before

    # Step 5. A defender's other cards will probably fail too, and that is cheaper to prove with lazy discards.
    if (seat != 0) & (not search.lazy) & (state.tricks >= search.lazy_from) and choice.to_try:
        search.lazy = True
        answer = search_choice(search, state, seat, need, used)
        search.lazy = False
        if answer != NO:
            return answer
        scores[state.cards[seat]], answer = BEST_SCORE, YES

    # Step 6. Search the others. Threads share them out.
    if search.shared and state.tricks >= FEWEST_TRICKS_SHARED:
        answer = search_together(search, state, &choice, scores, used)
    while answer == failure and choice.to_try:
        answer = search_card(search, state, &choice, best_scored(choice.to_try, scores), used)

    # Step 7. If all have failed, the proof is all of theirs together. If one has worked, it should have come first.
    if answer == failure:
        used[0] = choice.used
    elif answer != UNKNOWN and state.tricks >= FEWEST_TRICKS_CORRECTED and not is_small(search):
        correct(search.orderer.corrections, &search.rules, state, seat, first, state.cards[seat], wasted_nodes)
    return answer


cdef void help_search(Search* helper) noexcept nogil:
    """Searches each question that the first thread opens, for as long as helpers are wanted."""
    cdef Job* job = helper.job
    cdef Question question
    cdef Comparisons used
    cdef uint64_t serial
    while atomic_load(&job.helpers_wanted):
        serial = atomic_load(&job.serial)
        if not serial & 1 or serial == helper.serial:
            yield_processor()
            continue
        lock(job)
        question = job.question
        unlock(job)
        helper.serial, helper.tricks, helper.stopped = serial, question.state.tricks, False
        if join_search(helper):
            search_choice(helper, &question.state, question.seat, question.need, &used)
        atomic_add(&job.helpers_searching, -1)
        return_batch(helper)
    atomic_add(&job.helpers, -1)


cdef void await_helpers(Search* search) noexcept nogil:
    while atomic_load(&search.job.helpers):
        yield_processor()
    search.shared = False
