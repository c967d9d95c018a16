# Answers that need no search.

cdef enum Answer:
    NO = 0
    YES = 1
    UNKNOWN = 2


cdef inline int least_value(const Rules* rules, const State* state) noexcept nogil:
    """The worst that can happen to the hero: either no trick, or one trick that holds every penalty."""
    return min(0, rules.worth - state.penalties_left + min(rules.last, 0))


cdef inline int greatest_value(const Rules* rules, const State* state) noexcept nogil:
    return rules.worth * state.tricks + max(rules.last, 0)


cdef inline uint64_t defenders_lines(const State* state, uint64_t cards) noexcept nogil:
    return lines_of(state, 1, state.hands[1] & cards) | lines_of(state, 2, state.hands[2] & cards)


cdef inline bint can_duck(const State* state, int suit, uint64_t* used) noexcept nogil:
    """Whether the hero's nth lowest card is under the defenders' nth lowest, for as many rounds as they can lead."""
    cdef uint64_t mine = state.hands[0] & suit_mask(suit), theirs = (state.hands[1] | state.hands[2]) & suit_mask(suit)
    cdef int rounds = max(length(state.shape, 1, suit), length(state.shape, 2, suit))
    for _ in range(min(rounds, length(state.shape, 0, suit))):
        if mine & -mine > theirs & -theirs:
            return False
        if used != NULL:
            used[0] |= line_of(state, 0, lowest(mine)) & defenders_lines(state, theirs)
        mine &= mine - 1
        theirs &= theirs - 1
    return True


cdef bint ducks_every_trick(const State* state, Comparisons* used) noexcept nogil:
    """Whether the hero can lose every trick. It must have no trump, and not be on lead."""
    cdef int suit
    for suit in range(4):
        if not can_duck(state, suit, NULL):
            return False
    for suit in range(4):
        can_duck(state, suit, &used.suits[suit])
    return True


cdef bint wins_trumps(const State* state, int suit, int seat, int wanted, uint64_t* used) noexcept nogil:
    """Whether, down to some rank, a seat has `wanted` more trumps than the other side: each of those wins a trick."""
    cdef uint64_t ours = state.hands[seat] & suit_mask(suit), rest = ours, top
    cdef uint64_t theirs = (state.hands[0] if seat else state.hands[1] | state.hands[2]) & suit_mask(suit)
    if count(ours) - count(theirs) >= wanted:
        return True
    while rest:
        top = ~below(highest(rest))
        rest &= ~top
        if count(ours & top) - count(theirs & top) >= wanted:
            theirs &= ~top
            used[0] = lines_of(state, seat, ours & top) & (lines_of(state, 0, theirs) if seat else
                                                           defenders_lines(state, theirs))
            return True
    return False


cdef inline int last_tricks_value(const Rules* rules, const State* state, Comparisons* used) noexcept nogil:
    """The value with one card in each hand. If the hero's card loses, only its comparison with the winner counts."""
    cdef uint64_t cards = state.hands[0] | state.hands[1] | state.hands[2]
    cdef int mine = lowest(state.hands[0]), top = winning_card(rules, cards, lowest(state.hands[state.leader]) >> 4)
    if mine >> 4 == top >> 4:
        used.suits[top >> 4] = line_of(state, 0, mine) & line_of(state, owner_of(state.hands, top), top)
    return rules.worth - state.penalties_left + rules.last if mine == top else 0


cdef inline Answer bound(const Rules* rules, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef int seat, trumps = count(state.hands[0] & rules.trumps)
    cdef int to_win = need + state.penalties_left - min(rules.last, 0), to_spare = greatest_value(rules, state) - need
    clear_comparisons(used)
    if state.tricks == 0:
        return YES if need <= 0 else NO
    if to_spare < 0:
        return NO
    if need <= least_value(rules, state):
        return YES
    if state.tricks == 1 and not has_debts(state):
        return YES if need <= last_tricks_value(rules, state, used) else NO
    if (need <= 0) & (state.leader != 0) & (trumps == 0) and ducks_every_trick(state, used):
        return YES
    if not rules.worth:
        return UNKNOWN
    if trumps >= to_win and wins_trumps(state, rules.trump, 0, to_win, &used.suits[rules.trump]):
        return YES
    for seat in range(1, 3):
        if count(state.hands[seat] & rules.trumps) > to_spare:
            if wins_trumps(state, rules.trump, seat, to_spare + 1, &used.suits[rules.trump]):
                return NO
    return UNKNOWN
