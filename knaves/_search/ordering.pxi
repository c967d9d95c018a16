# Which card to try first.


cdef inline int score_card(const Rules* rules, const State* state, int seat, int need, int card) noexcept nogil:
    cdef int rank = card & 15, cost = penalty(rules, state, card), holder = state.leader, pot, score = 0
    cdef uint64_t suit = suit_mask(card >> 4), mine = state.hands[0] & suit
    cdef uint64_t theirs = (state.hands[1] | state.hands[2]) & suit
    if seat == state.leader:
        if seat == 0:
            return (30 - 30 * cost if theirs < bit(card) else 15 * cost - rank) - 2 * count(theirs)
        return (30 if theirs > mine else 0) - 10 * cost - rank // 2 - 2 * count(mine)
    pot = cost + penalty(rules, state, state.cards[holder])
    if seat == seat_before(state.leader):
        pot += penalty(rules, state, state.cards[seat_before(seat)])
        if beats(state.cards[seat_before(seat)], state.cards[holder], rules.trump):
            holder = seat_before(seat)
    if beats(card, state.cards[holder], rules.trump):
        holder = seat
    if holder == 0:
        score = (-40 if seat else 40) * (1 - pot)
    return score + (-12 if seat else 20) * cost - rank - (12 if card >> 4 == rules.trump else 0)
