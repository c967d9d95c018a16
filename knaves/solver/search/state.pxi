# A position as the search sees it. The hero is always seat 0.
#
# Play depends on ranks only through comparisons between cards of one suit in different hands. So a position is its
# *shape* (suit lengths, who holds each costly jack, the leader) and one word of comparisons for each suit: three
# matrices, seat 0 by seat 1, 1 by 2 and 2 by 0. A hand's cards are numbered upwards, with a costly jack last.
#
# A card's *line* is the set of comparisons that it takes part in: a row of one matrix and a column of another.
#
# A defender who discards lazily keeps its cards and *owes* one. Its debt is how many more cards it holds than the hero.

cdef enum:
    MOST_TRICKS = 17
    JACK = 9
    LENGTHS = 0xFFF  # A suit's 16 bits of the shape hold three lengths, then the jack's holder plus one.
    HOLDER_SHIFT = 12
    LEADER_SHIFT = 14
    LEADER = 3 << LEADER_SHIFT

cdef extern from *:
    # A lazy discard is played as a card above the ace that nobody holds, in a suit that cannot win the trick.
    const uint64_t LAZY_DISCARDS "0x2000200020002000ULL"

cdef struct Rules:
    uint64_t trumps
    uint64_t packed_penalties  # In 16 bits each, with the first suit's at the top.
    int trump
    int worth
    int last
    int penalties[4]

cdef struct Comparisons:
    uint64_t suits[4]

cdef struct State:
    # The fields up to `penalties_left` describe the start of the trick.
    uint64_t hands[3]
    uint64_t jacks  # The jacks that are still in play and have a penalty.
    uint64_t shape
    Comparisons order
    int leader
    int tricks
    int penalties_left  # The penalties of `jacks` together.
    int cards[3]  # The trick so far, by seat.
    uint64_t lines[3]  # The comparisons that each of those cards takes part in.
    # The comparisons that the proofs for earlier leads used. They are kept anyway, so later proofs use them for free.
    Comparisons needed

cdef struct Layout:
    # The bits of each seat's first card: its row against the next seat, and its column against the seat before.
    uint64_t row[3]
    uint64_t column[3]
    uint64_t lines[2]  # The bits of all the cards of seat 1, and of seat 2.

# Filled at import, and only read afterwards.
cdef Layout LAYOUTS[LENGTHS + 1]
cdef uint8_t COMPARISON_COUNTS[LENGTHS + 1]


cdef inline int next_seat(int seat) noexcept nogil:
    return (0b001001 >> 2 * seat) & 3


cdef inline int seat_before(int seat) noexcept nogil:
    return (0b010010 >> 2 * seat) & 3


cdef inline int length(uint64_t shape, int seat, int suit) noexcept nogil:
    return (shape >> (16 * suit + 4 * seat)) & 15


cdef inline int tricks_of(uint64_t shape) noexcept nogil:
    return length(shape, 0, 0) + length(shape, 0, 1) + length(shape, 0, 2) + length(shape, 0, 3)


cdef inline const Layout* layout_of(uint64_t shape, int suit) noexcept nogil:
    return &LAYOUTS[(shape >> 16 * suit) & LENGTHS]


cdef inline int comparison_count(uint64_t shape, int suit) noexcept nogil:
    return COMPARISON_COUNTS[(shape >> 16 * suit) & LENGTHS]


cdef void fill_layouts() noexcept nogil:
    cdef int lengths, seat, row, columns, size
    cdef uint64_t matrices[3]
    cdef Layout* layout
    for lengths in range(LENGTHS + 1):
        if length(lengths, 0, 0) + length(lengths, 1, 0) + length(lengths, 2, 0) > 13:
            continue
        layout, size = &LAYOUTS[lengths], 0
        for seat in range(3):
            columns = length(lengths, next_seat(seat), 0)
            layout.row[seat] = below(columns) << size
            matrices[seat] = below(columns * length(lengths, seat, 0)) << size
            for row in range(length(lengths, seat, 0)):
                layout.column[next_seat(seat)] |= bit(size)
                size += columns
        layout.lines[0], layout.lines[1] = matrices[0] | matrices[1], matrices[1] | matrices[2]
        COMPARISON_COUNTS[lengths] = size


fill_layouts()


cdef inline int penalty(const Rules* rules, const State* state, int card) noexcept nogil:
    return rules.penalties[card >> 4] & -<int>((state.jacks >> card) & 1)


cdef inline int penalties_of(const Rules* rules, uint64_t jacks) noexcept nogil:
    """One product adds up the penalties of a set of jacks, in its top 16 bits."""
    return (jacks >> JACK) * rules.packed_penalties >> 48


cdef inline uint64_t beaters(const Rules* rules, int card) noexcept nogil:
    """The cards that take a trick from this one."""
    return suit_mask(card >> 4) & ~below(card + 1) | rules.trumps & ~suit_mask(card >> 4)


cdef inline int winning_card(const Rules* rules, uint64_t trick, int led) noexcept nogil:
    return highest(trick & (rules.trumps if trick & rules.trumps else suit_mask(led)))


cdef inline int owner_of(const uint64_t* hands, int card) noexcept nogil:
    return ((hands[1] >> card) & 1) + 2 * ((hands[2] >> card) & 1)


cdef inline int number_of(const State* state, int seat, int card) noexcept nogil:
    cdef uint64_t plain = state.hands[seat] & suit_mask(card >> 4) & ~state.jacks
    return count(plain if state.jacks & bit(card) else plain & below(card))


cdef inline uint64_t line_of(const State* state, int seat, int card) noexcept nogil:
    cdef const Layout* layout = layout_of(state.shape, card >> 4)
    cdef int number = number_of(state, seat, card)
    return layout.row[seat] << number * length(state.shape, next_seat(seat), card >> 4) | layout.column[seat] << number


cdef inline uint64_t lines_of(const State* state, int seat, uint64_t cards) noexcept nogil:
    cdef uint64_t lines = 0
    while cards:
        lines |= line_of(state, seat, lowest(cards))
        cards &= cards - 1
    return lines


cdef inline void put_card(State* state, int seat, int card) noexcept nogil:
    assert (state.hands[seat] | LAZY_DISCARDS) & bit(card), "a seat plays only a card that it holds"
    state.cards[seat] = card
    state.lines[seat] = line_of(state, seat, card) & -((state.hands[seat] >> card) & 1)


cdef inline uint64_t playable(const State* state, int seat) noexcept nogil:
    if seat == state.leader:
        return state.hands[seat]
    return following(state.hands[seat], state.cards[state.leader] >> 4)


cdef inline int debt_of(const State* state, int seat) noexcept nogil:
    return count(state.hands[seat]) - state.tricks


cdef inline bint has_debts(const State* state) noexcept nogil:
    return count(state.hands[1] | state.hands[2]) > 2 * state.tricks


cdef inline bint can_show_out(const Rules* rules, const State* state, int seat, int suit) noexcept nogil:
    """Whether a seat is void, or can be by paying its debt. Trumps and costly jacks are never owed."""
    cdef uint64_t cards = state.hands[seat] & suit_mask(suit)
    return (cards & (rules.trumps | state.jacks) == 0) & (count(cards) <= debt_of(state, seat))


cdef inline uint64_t lazily_playable(const Rules* rules, const State* state, int seat) noexcept nogil:
    """The plays of every hand that paying a defender's debt could leave, with one lazy discard for all plain ones."""
    cdef uint64_t hand = state.hands[seat], kept = hand & (rules.trumps | state.jacks), cards = hand
    cdef int led
    assert count(kept) <= state.tricks <= count(hand), "a debt can always be paid"
    if seat != state.leader:
        led = state.cards[state.leader] >> 4
        cards &= suit_mask(led)
        if can_show_out(rules, state, seat, led):
            cards |= kept | LAZY_DISCARDS & 0xFFFFULL << 16 * (led ^ 2 if led ^ 1 == rules.trump else led ^ 1)
    return cards if count(kept) < state.tricks else cards & kept


cdef inline uint64_t distinct(const State* state, int seat, uint64_t cards) noexcept nogil:
    """One card of each run that no other hand's card divides. A costly jack is a run of its own."""
    cdef uint64_t others = (state.hands[0] | state.hands[1] | state.hands[2]) & ~state.hands[seat]
    cdef uint64_t plain = cards & ~state.jacks & ~LAZY_DISCARDS
    cdef uint64_t passable = ~(others | plain | 0x8000800080008000ULL)
    # Each card sends a carry upwards, through the gaps, to mark the next card if that is of the same hand.
    return cards & ~((passable + (plain << 1)) & plain)


cdef uint64_t suit_order(const State* state, int suit) noexcept nogil:
    """A bit is set where the row's card beats the column's."""
    cdef const Layout* layout = layout_of(state.shape, suit)
    cdef uint64_t cards = (state.hands[0] | state.hands[1] | state.hands[2]) & suit_mask(suit), order = 0, line
    cdef uint64_t lower[3]
    cdef int card, seat
    lower[0] = lower[1] = lower[2] = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        seat = ((state.hands[1] >> card) & 1) + 2 * ((state.hands[2] >> card) & 1)
        line = line_of(state, seat, card)
        order |= line & lower[next_seat(seat)]
        lower[seat] |= line
    return order


cdef void set_up(State* state, const Rules* rules, const uint64_t* hands, int leader) noexcept nogil:
    cdef int seat, suit
    memset(state, 0, sizeof(State))
    state.leader = leader
    state.tricks = count(hands[0])
    state.shape = leader << LEADER_SHIFT
    for seat in range(3):
        state.hands[seat] = hands[seat]
        for suit in range(4):
            state.shape += <uint64_t>count(hands[seat] & suit_mask(suit)) << (16 * suit + 4 * seat)
            if rules.penalties[suit] and hands[seat] & bit(16 * suit + JACK):
                state.shape += <uint64_t>(seat + 1) << (16 * suit + HOLDER_SHIFT)
                state.jacks |= bit(16 * suit + JACK)
                state.penalties_left += rules.penalties[suit]
    for suit in range(4):
        state.order.suits[suit] = suit_order(state, suit)


cdef inline void complete_trick(const Rules* rules, const State* state, State* after, Comparisons* gone) noexcept nogil:
    """Sets `after` to the position after a full trick, and `gone` to the lines of the cards that have left."""
    cdef int seat, suit, card, winner, led = state.cards[state.leader] >> 4
    cdef uint64_t shape = state.shape & ~<uint64_t>LEADER, played = 0, jacks, shown_out
    gone.suits[0] = gone.suits[1] = gone.suits[2] = gone.suits[3] = 0
    for seat in range(3):
        card = state.cards[seat]
        played |= bit(card)
        after.hands[seat] = state.hands[seat] & ~bit(card)
        shape -= ((state.hands[seat] >> card) & 1) << ((card & 48) + 4 * seat)
        gone.suits[card >> 4] |= state.lines[seat]
    # A defender who has not followed suit has paid debts with any cards that it had there.
    if has_debts(state):
        for seat in range(1, 3):
            shown_out = -<uint64_t>(state.cards[seat] >> 4 != led)
            after.hands[seat] &= ~(suit_mask(led) & shown_out)
            shape &= ~(<uint64_t>15 << (16 * led + 4 * seat) & shown_out)
            gone.suits[led] |= layout_of(state.shape, led).lines[seat - 1] & shown_out
    winner = owner_of(state.hands, winning_card(rules, played, led))
    for suit in range(4):
        after.order.suits[suit] = close_gaps(state.order.suits[suit], gone.suits[suit])
    jacks = state.jacks & played
    after.jacks = state.jacks ^ jacks
    after.shape = shape & ~(3 * jacks << (HOLDER_SHIFT - JACK)) | winner << LEADER_SHIFT
    after.leader = winner
    after.tricks = state.tricks - 1
    after.penalties_left = state.penalties_left - penalties_of(rules, jacks)


cdef inline uint64_t shape_if_all_follow(const State* state, int suit) noexcept nogil:
    """The shape to prefetch after a lead of this suit: the likeliest one, apart from who leads next."""
    cdef int seat
    cdef uint64_t shape = state.shape
    for seat in range(3):
        shape -= <uint64_t>(length(shape, seat, suit) != 0) << (16 * suit + 4 * seat)
    return shape


cdef inline void pass_lead(State* state, int leader) noexcept nogil:
    state.leader = leader
    state.shape = state.shape & ~<uint64_t>LEADER | leader << LEADER_SHIFT
