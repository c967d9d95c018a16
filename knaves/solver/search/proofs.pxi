# Keeping track of the comparisons that a proof uses. It holds in every position of its shape that agrees on them.

cdef struct Choice:
    int seat
    int need
    uint64_t open_cards  # The cards that are not yet known to fail.
    uint64_t to_try  # One card from each run of equal open cards.
    Comparisons used  # The comparisons used to prove that the other cards fail.

cdef struct Step:
    # The change from a full trick to the start of the next, kept so that a proof can be taken back over it.
    State after
    Comparisons gone  # The lines of the trick's cards.
    int trick_value  # What the trick is worth to the hero, if it is the hero's.
    bint retired  # Whether `retire_jack` made a jack a plain card on the way.


cdef inline void clear_comparisons(Comparisons* used) noexcept nogil:
    used.suits[0] = used.suits[1] = used.suits[2] = used.suits[3] = 0


cdef inline void include_used(Comparisons* total, const Comparisons* used) noexcept nogil:
    cdef int suit
    for suit in range(4):
        total.suits[suit] |= used.suits[suit]


cdef inline uint64_t swap_cards(uint64_t word, uint64_t shape, int seat, int suit, int number) noexcept nogil:
    """A suit's word with a seat's card `number` and the next one exchanged."""
    cdef const Layout* layout = layout_of(shape, suit)
    cdef int stride = length(shape, next_seat(seat), suit)
    cdef uint64_t rows = (word ^ word >> stride) & layout.row[seat] << number * stride
    cdef uint64_t columns = (word ^ word >> 1) & layout.column[seat] << number
    return word ^ rows ^ rows << stride ^ columns ^ columns << 1


cdef inline uint64_t equivalent_failures(const State* state, int seat, int card, uint64_t open_cards, uint64_t used,
                                         uint64_t* total) noexcept nogil:
    """The neighbours of a failed card that fail by the same proof, with the two exchanged. Adds those proofs."""
    cdef int suit = card >> 4
    cdef uint64_t plain = state.hands[seat] & suit_mask(suit) & ~state.jacks, order = state.order.suits[suit]
    cdef uint64_t covered = 0, rest = plain & ~below(card + 1), moved = used
    cdef int first = count(plain & below(card)), number = first
    while rest & -rest & open_cards and not (order ^ swap_cards(order, state.shape, seat, suit, number)) & moved:
        moved = swap_cards(moved, state.shape, seat, suit, number)
        total[0] |= moved
        covered |= rest & -rest
        rest &= rest - 1
        number += 1
    rest, moved, number = plain & below(card), used, first - 1
    while rest and bit(highest(rest)) & open_cards:
        if (order ^ swap_cards(order, state.shape, seat, suit, number)) & moved:
            break
        moved = swap_cards(moved, state.shape, seat, suit, number)
        total[0] |= moved
        covered |= bit(highest(rest))
        rest ^= bit(highest(rest))
        number -= 1
    return covered


cdef inline void start_choice(Choice* choice, const State* state, int seat, int need, uint64_t cards) noexcept nogil:
    assert cards, "a seat always has a card to play"
    choice.seat, choice.need = seat, need
    choice.open_cards = cards
    choice.to_try = distinct(state, seat, cards)
    clear_comparisons(&choice.used)


cdef inline void rule_out(const State* state, Choice* choice, int card, const Comparisons* used) noexcept nogil:
    """Strikes off a card that has failed, and the others that its proof covers."""
    assert choice.open_cards & bit(card), "a card fails only once"
    include_used(&choice.used, used)
    choice.open_cards ^= bit(card)
    if choice.open_cards & suit_mask(card >> 4) and not (state.jacks | LAZY_DISCARDS) & bit(card):
        choice.open_cards &= ~equivalent_failures(state, choice.seat, card, choice.open_cards, used.suits[card >> 4],
                                                  &choice.used.suits[card >> 4])
    choice.to_try &= choice.open_cards


cdef inline uint64_t harmless_jack(const Rules* rules, const State* state) noexcept nogil:
    """A defender's jack of trumps that is above all the hero's trumps: no trick of the hero's can hold it."""
    cdef uint64_t jack = state.jacks & rules.trumps
    return jack if jack > state.hands[0] & rules.trumps else 0


cdef void retire_jack(const Rules* rules, State* state) noexcept nogil:
    """Makes the harmless jack a plain card, numbered by its rank."""
    cdef int jack = 16 * rules.trump + JACK, seat = owner_of(state.hands, jack), number
    cdef uint64_t* order = &state.order.suits[rules.trump]
    state.jacks ^= bit(jack)
    state.penalties_left -= rules.penalties[rules.trump]
    state.shape &= ~(<uint64_t>3 << (16 * rules.trump + HOLDER_SHIFT))
    for number in range(length(state.shape, seat, rules.trump) - 2, number_of(state, seat, jack) - 1, -1):
        order[0] = swap_cards(order[0], state.shape, seat, rules.trump, number)


cdef void recall_jack(const Rules* rules, const State* state, Comparisons* used) noexcept nogil:
    """Takes a proof back to before `retire_jack`, and adds what made the jack harmless."""
    cdef int jack = 16 * rules.trump + JACK, seat = owner_of(state.hands, jack), number
    cdef uint64_t* word = &used.suits[rules.trump]
    word[0] |= line_of(state, seat, jack) & lines_of(state, 0, state.hands[0] & rules.trumps)
    for number in range(number_of(state, seat, jack), length(state.shape, seat, rules.trump) - 1):
        word[0] = swap_cards(word[0], state.shape, seat, rules.trump, number)


cdef inline void step_forward(const Rules* rules, const State* state, Step* step) noexcept nogil:
    complete_trick(rules, state, &step.after, &step.gone)
    cdef int penalties = state.penalties_left - step.after.penalties_left
    step.trick_value = rules.worth - penalties + (0 if step.after.tricks else rules.last)
    step.retired = harmless_jack(rules, &step.after) != 0
    if step.retired:
        retire_jack(rules, &step.after)


cdef inline int gain_of(const Step* step) noexcept nogil:
    return 0 if step.after.leader else step.trick_value


cdef inline void step_back(const Rules* rules, const Step* step, Comparisons* used) noexcept nogil:
    """Takes a proof back to the start of the trick before."""
    cdef int suit
    if step.retired:
        recall_jack(rules, &step.after, used)
    for suit in range(4):
        used.suits[suit] = open_gaps(used.suits[suit], step.gone.suits[suit])
