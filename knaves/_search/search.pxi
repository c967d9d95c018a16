# The zero-window search: can the hero make sure of `need`?

cdef enum:
    NODES_BETWEEN_CHECKS = 2048

ctypedef bint (*Watcher)(void* owner) noexcept nogil

cdef struct Search:
    Rules rules
    Table* table
    uint64_t nodes
    uint64_t next_check
    uint64_t node_limit
    double deadline
    uint64_t cancelled
    Watcher watcher  # Asked now and then whether to stop.
    void* owner
    int best


cdef bint must_stop(Search* search) noexcept nogil:
    if search.nodes >= search.node_limit or atomic_load(&search.cancelled):
        return True
    if search.deadline and now() >= search.deadline or search.nodes and search.watcher(search.owner):
        return True
    search.next_check = min(search.nodes + NODES_BETWEEN_CHECKS, search.node_limit)
    return False


cdef inline uint64_t cover(const State* state, int seat, int card, uint64_t open_cards, uint64_t used,
                           uint64_t* all_used) noexcept nogil:
    """The neighbours of a failed card that fail by the same proof. Adds what that takes to `all_used`."""
    cdef int suit = card >> 4, stride = length(state.shape, next_seat(seat), suit)
    cdef const Layout* layout = layout_of(state.shape, suit)
    cdef uint64_t plain = state.hands[seat] & suit_mask(suit) & ~state.jacks, order = state.order.suits[suit]
    cdef uint64_t covered = 0, rest = plain & ~below(card + 1), moved = used, swapped, row, column
    cdef int first = count(plain & below(card)), number = first
    while rest & -rest & open_cards:
        row, column = layout.row[seat] << number * stride, layout.column[seat] << number
        if (order ^ swap_lines(order, row, stride, column)) & moved:
            break
        moved = swap_lines(moved, row, stride, column)
        all_used[0] |= moved
        covered |= rest & -rest
        rest &= rest - 1
        number += 1
    rest, moved, number = plain & below(card), used, first
    while rest and bit(highest(rest)) & open_cards:
        number -= 1
        row, column = layout.row[seat] << number * stride, layout.column[seat] << number
        if (order ^ swap_lines(order, row, stride, column)) & moved:
            break
        moved = swap_lines(moved, row, stride, column)
        all_used[0] |= moved
        covered |= bit(highest(rest))
        rest ^= bit(highest(rest))
    return covered


cdef inline uint64_t swap_lines(uint64_t word, uint64_t row, int stride, uint64_t column) noexcept nogil:
    cdef uint64_t rows = (word ^ word >> stride) & row, columns = (word ^ word >> 1) & column
    return word ^ rows ^ rows << stride ^ columns ^ columns << 1


cdef Answer finish_trick(Search* search, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef State after
    cdef Comparisons gone
    need -= gather(&search.rules, state, &after, &gone)
    cdef Answer answer = bound(&search.rules, &after, need, used)
    if answer == UNKNOWN:
        answer = look_up(search.table, &after, need, used)
    if answer == UNKNOWN:
        answer = choose(search, &after, after.leader, need, used)
        if answer != UNKNOWN:
            remember(search.table, &after, need, answer, used)
    scatter(state, after.leader, &gone, used)
    return answer


cdef inline Answer try_card(Search* search, State* state, int seat, int card, int need,
                            Comparisons* used) noexcept nogil:
    if search.nodes >= search.next_check and must_stop(search):
        return UNKNOWN
    search.nodes += 1
    put_card(state, seat, card)
    if next_seat(seat) == state.leader:
        return finish_trick(search, state, need, used)
    return choose(search, state, next_seat(seat), need, used)


cdef Answer choose(Search* search, State* state, int seat, int need, Comparisons* used) noexcept nogil:
    cdef uint64_t open_cards = playable(state, seat), rest = open_cards
    cdef int scores[64]
    cdef int card, suit
    cdef Comparisons all_used
    cdef Answer answer, hoped = NO if seat else YES
    while rest:
        scores[lowest(rest)] = score_card(&search.rules, state, seat, need, lowest(rest))
        rest &= rest - 1
    memset(&all_used, 0, sizeof(Comparisons))
    while open_cards:
        card, rest = lowest(open_cards), open_cards
        while rest:
            if scores[lowest(rest)] > scores[card]:
                card = lowest(rest)
            rest &= rest - 1
        answer = try_card(search, state, seat, card, need, used)
        if answer == hoped or answer == UNKNOWN:
            return answer
        for suit in range(4):
            all_used.suits[suit] |= used.suits[suit]
        open_cards ^= bit(card)
        if not state.jacks & bit(card):
            open_cards &= ~cover(state, seat, card, open_cards, used.suits[card >> 4], &all_used.suits[card >> 4])
    used[0] = all_used
    return YES if seat else NO
