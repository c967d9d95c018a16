# Answering from the bounds and the table alone, and taking an answer's proof back over a trick.

cdef enum:
    GENERALISING_DEPTH = 6  # So many tricks below the question, a fact recurs often enough to repay a second proof.
    MOST_TRICKS_SMALL = 8


cdef inline bint is_small(const Search* search) noexcept nogil:
    """Whether the question is so small that it is quicker to search more nodes with less work at each."""
    return search.tricks <= MOST_TRICKS_SMALL


cdef inline Answer wanted_by(int seat) noexcept nogil:
    return NO if seat else YES


cdef inline Answer unwanted_by(int seat) noexcept nogil:
    return YES if seat else NO


cdef inline uint64_t choices(const Search* search, const State* state, int seat) noexcept nogil:
    return lazily_playable(&search.rules, state, seat) if seat and search.lazy else playable(state, seat)


cdef Answer probe(Search* search, const State* state, const Key* key, int need, Comparisons* used) noexcept nogil:
    """The answer that the bounds or the table give at the start of a trick, or UNKNOWN."""
    cdef Answer answer = bound(&search.rules, state, need, used)
    cdef Query query = Query(key, need, 0 if search.lazy else IS_DOUBT)
    return look_up(&search.job.table, state.shape, &query, used) if answer == UNKNOWN else answer


cdef inline bint holds_with_leader(Search* search, Step* step, const Key* key, int leader, int need, Answer answer,
                                   bint worth_a_search, Comparisons* used) noexcept nogil:
    """Whether the answer would be the same if `leader` had won the trick. If so, adds that proof."""
    cdef Comparisons other
    pass_lead(&step.after, leader)
    cdef Answer found = probe(search, &step.after, key, need - gain_of(step), &other)
    if found == UNKNOWN and worth_a_search:
        found = prove(search, &step.after, key, need - gain_of(step), &other)
    if found == answer:
        include_used(used, &other)
    return found == answer


cdef void back_up(Search* search, const State* state, Step* step, const Key* key, int need, Answer answer,
                  Comparisons* used) noexcept nogil:
    """Takes a proof back over a trick, and adds the comparisons that decided the trick, if the answer rests on them.

    It does not rest on how the winner's card compares with a loser's if it holds with that loser on lead too.
    """
    cdef int winner = step.after.leader, suit = state.cards[winner] >> 4, loser
    cdef bint deep = answer == YES and winner != 0 and step.after.tricks + GENERALISING_DEPTH <= search.tricks
    cdef bint generalising = answer == YES or not is_small(search)
    cdef uint64_t deciding = 0, comparison
    cdef int losers[2]
    losers[0], losers[1] = 3 - winner if winner else 1, 0 if winner else 2
    for loser in losers:
        if state.cards[loser] >> 4 == suit:
            comparison = state.lines[winner] & state.lines[loser]
            if not generalising or comparison & state.needed.suits[suit] or not holds_with_leader(
                    search, step, key, loser, need, answer, deep and (loser != 0 or step.trick_value > 0), used):
                deciding |= comparison
    step_back(&search.rules, step, used)
    used.suits[suit] |= deciding


cdef inline Answer probe_next_trick(Search* search, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef Step step
    cdef Key key
    step_forward(&search.rules, state, &step)
    make_key(&key, &step.after)
    cdef Answer answer = probe(search, &step.after, &key, need - gain_of(&step), used)
    if answer != UNKNOWN:
        back_up(search, state, &step, &key, need, answer, used)
    return answer


cdef Answer probe_cards(Search* search, State* state, Choice* choice, bint all_or_nothing,
                        Comparisons* used) noexcept nogil:
    """Enhanced transposition cutoffs: plays each card, from the top, to the end of the trick, and probes there.

    Rules out the cards that are known to fail. UNKNOWN if some are left, or if the search must stop.
    """
    cdef uint64_t rest = choice.to_try
    cdef int card, seat = choice.seat, follower = next_seat(seat)
    cdef Choice reply
    cdef Answer answer
    while rest:
        if not count_node(search):
            return UNKNOWN
        card = highest(rest)
        put_card(state, seat, card)
        if follower == state.leader:
            answer = probe_next_trick(search, state, choice.need, used)
        else:
            start_choice(&reply, state, follower, choice.need, choices(search, state, follower))
            answer = probe_cards(search, state, &reply, True, used)
        if answer == wanted_by(seat) or answer == UNKNOWN and all_or_nothing:
            return answer
        if answer != UNKNOWN:
            rule_out(state, choice, card, used)
        rest &= ~bit(card) & choice.to_try
    if choice.to_try:
        return UNKNOWN
    used[0] = choice.used
    return unwanted_by(seat)
