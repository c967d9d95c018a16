# Which card to try first: a small network scores each card for how cheaply it should settle the question.

cdef enum:
    SUIT_CACHE_BITS = 11
    BEST_SCORE = 1 << 24

cdef struct CachedSuit:
    uint64_t order
    uint32_t key
    uint16_t rows[SUIT_FEATURES]
    Sums sums[3]  # For each seat to move, the sum of its weights in those rows.

cdef struct Orderer:
    const Row* weights
    Corrections* corrections
    CachedSuit suits[1 << SUIT_CACHE_BITS]


cdef inline Sums sum_rows(const Row* weights, const uint16_t* rows, int size) noexcept nogil:
    cdef Sums sums = widen(weights + rows[0])
    cdef int feature
    for feature in range(1, size):
        sums = plus(sums, widen(weights + rows[feature]))
    return sums


cdef void fill_cached_suit(const Orderer* orderer, const Rules* rules, const State* state, int suit,
                           CachedSuit* known) noexcept nogil:
    cdef int seat
    describe_suit(rules, state, suit, known.rows)
    for seat in range(3):
        known.sums[seat] = sum_rows(orderer.weights + seat * SEAT_ROWS, known.rows, SUIT_FEATURES)


cdef inline const CachedSuit* cached_suit(Orderer* orderer, const Rules* rules, const State* state,
                                          int suit) noexcept nogil:
    cdef uint64_t order = state.order.suits[suit]
    cdef uint32_t key = ((state.shape >> 16 * suit) & below(LEADER_SHIFT) | rules.penalties[suit] << 16
                         | (1 + (suit == rules.trump)) << 20)
    # Each suit has its own quarter of the cache, so the four of one position never displace each other.
    cdef CachedSuit* known = &orderer.suits[4 * hash_to_bits(order ^ <uint64_t>key << 32, SUIT_CACHE_BITS - 2) + suit]
    if (known.order ^ order) | (known.key ^ key):
        known.order, known.key = order, key
        fill_cached_suit(orderer, rules, state, suit, known)
    return known


cdef void score_cards(Orderer* orderer, const Rules* rules, const State* state, int seat, int need, uint64_t cards,
                      int* scores) noexcept nogil:
    """Sets `scores[card]` for each of `cards`. Higher is better for `seat`."""
    cdef const Row* weights = orderer.weights + seat * SEAT_ROWS
    cdef const CachedSuit* suits[4]
    cdef Sums position, in_suit, output
    cdef uint16_t rows[GOAL_FEATURES]
    cdef Trick trick
    cdef int suit, card
    read_trick(rules, state, seat, &trick)
    for suit in range(4):
        suits[suit] = cached_suit(orderer, rules, state, suit)
    describe_goal(rules, state, &trick, seat, need, rows)
    position = sum_rows(weights, rows, GOAL_FEATURES)
    for suit in range(4):
        position = plus(position, suits[suit].sums[seat])
    cdef const Row* of_kind
    cdef uint64_t in_play = cards_in_play(state, &trick), group
    while cards:
        # The cards of one suit, or a lazy discard, share a kind of play.
        card = lowest(cards)
        group = cards & suit_mask(card >> 4) | bit(card)
        cards ^= group
        of_kind = weights + first_row_of_kind(&trick, card)
        in_suit = plus(position, sum_rows(of_kind, suits[described_suit(&trick, card)].rows, SUIT_FEATURES))
        output = widen(of_kind + CARD_ROWS)
        while group:
            card = lowest(group)
            group &= group - 1
            describe_card(rules, state, &trick, seat, card, in_play, rows)
            scores[card] = positive_dot(plus(in_suit, sum_rows(of_kind, rows, CARD_FEATURES)), output)
            if orderer.corrections.has_any:
                scores[card] += orderer.corrections.amounts[correction_place(rules, state, &trick, seat, card)]


cdef inline void score_alike(uint64_t cards, int* scores) noexcept nogil:
    while cards:
        scores[lowest(cards)] = 0
        cards &= cards - 1


cdef inline int best_scored(uint64_t cards, const int* scores) noexcept nogil:
    cdef int best = -(1 << 30)
    if not cards & (cards - 1):
        return lowest(cards)
    while cards:
        best = max(best, scores[lowest(cards)] * 64 + lowest(cards))
        cards &= cards - 1
    return best & 63
