# Answers that need no search.

cdef enum Answer:
    NO = 0
    YES = 1
    UNKNOWN = 2


cdef inline int least_value(const Rules* rules, const State* state) noexcept nogil:
    return min(0, rules.worth - state.risk + min(rules.last, 0))


cdef inline int greatest_value(const Rules* rules, const State* state) noexcept nogil:
    return rules.worth * state.tricks + max(rules.last, 0)


cdef inline uint64_t sure_trumps(uint64_t ours, uint64_t theirs, int wanted) noexcept nogil:
    """The fewest top trumps among which `ours` outnumber `theirs` by `wanted`, or 0 if there are none such."""
    cdef uint64_t rest = ours, top
    while rest:
        top = ~below(highest(rest))
        if count(ours & top) - count(theirs & top) >= wanted:
            return top
        rest &= ~top
    return 0


cdef inline Answer bound(const Rules* rules, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef uint64_t trumps, top, mine, theirs
    cdef int wanted, seat
    memset(used, 0, sizeof(Comparisons))
    if state.tricks == 0:
        return YES if need <= 0 else NO
    if need > greatest_value(rules, state):
        return NO
    if need <= least_value(rules, state):
        return YES
    if rules.trump == NO_SUIT or not rules.worth:
        return UNKNOWN
    trumps = suit_mask(rules.trump)
    mine = state.hands[0] & trumps
    wanted = need + state.risk - min(rules.last, 0)
    if count(mine) >= wanted:
        theirs = (state.hands[1] | state.hands[2]) & trumps
        if count(mine) - count(theirs) >= wanted:
            return YES
        top = sure_trumps(mine, theirs, wanted)
        if top:
            used.suits[rules.trump] = lines_of(state, 0, mine & top) & (
                lines_of(state, 1, state.hands[1] & trumps & ~top) | lines_of(state, 2, state.hands[2] & trumps & ~top))
            return YES
    wanted = greatest_value(rules, state) - need + 1
    for seat in range(1, 3):
        theirs = state.hands[seat] & trumps
        if count(theirs) >= wanted:
            if count(theirs) - count(mine) >= wanted:
                return NO
            top = sure_trumps(theirs, mine, wanted)
            if top:
                used.suits[rules.trump] = lines_of(state, seat, theirs & top) & lines_of(state, 0, mine & ~top)
                return NO
    return UNKNOWN
