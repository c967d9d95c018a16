# What the ordering network sees. Every feature is a row of its weights; training/fit_ordering.py fits them.

cdef enum:
    # A suit is described by six features. Each name below is the first row of one feature.
    BY_LENGTHS = 0
    BY_TOP_CARDS = BY_LENGTHS + 6 * 6 * 6
    BY_BOTTOM_CARDS = BY_TOP_CARDS + 121
    BY_ROUNDS = BY_BOTTOM_CARDS + 40
    BY_JACK_AND_HERO = BY_ROUNDS + 5 * 5 * 4
    BY_JACK_AND_HOLDER = BY_JACK_AND_HERO + 1 + 3 * 4 * 3 * 3
    SIDE_SUIT_ROWS = BY_JACK_AND_HOLDER + 1 + 3 * 4 * 3 * 2
    SUIT_ROWS = 2 * SIDE_SUIT_ROWS
    SUIT_FEATURES = 6

    # A position is described by its four suits and by what the hero needs. Each seat to move has its own rows.
    BY_NEED = SUIT_ROWS
    BY_TRICKS_TO_WIN = BY_NEED + 13 * 7
    BY_TRICKS_TO_SPARE = BY_TRICKS_TO_WIN + 12 * 6
    BY_PLACE = BY_TRICKS_TO_SPARE + 12 * 4
    BY_DEBTS = BY_PLACE + 3 * 12
    POSITION_ROWS = BY_DEBTS + 5 * 5 * 4
    GOAL_FEATURES = 5

    # A card is described by its suit and by its own features. Each seat and kind of play has its own rows.
    BY_CARDS_ABOVE = SUIT_ROWS
    BY_CARDS_BELOW = BY_CARDS_ABOVE + 2 * 64
    BY_JACK = BY_CARDS_BELOW + 2 * 64
    BY_PROSPECTS = BY_JACK + 2 * 4 * 3 * 5
    CARD_ROWS = BY_PROSPECTS + 3 * 6 * 17
    CARD_FEATURES = 4

    # Each seat has the position's rows, then for each kind of play a card's rows and one row of output weights.
    KIND_ROWS = CARD_ROWS + 1
    KINDS = 4
    SEAT_ROWS = POSITION_ROWS + KINDS * KIND_ROWS
    ALL_ROWS = 3 * SEAT_ROWS

cdef enum Kind:
    LEADING
    FOLLOWING
    VOID
    LAZY_DISCARD

cdef struct Trick:
    # The trick so far, for the seat to move.
    int led
    int top
    int holder
    int pot
    int place


cdef inline int capped(int value, int most) noexcept nogil:
    return min(value, most)


cdef inline int clipped(int value, int least, int most) noexcept nogil:
    """How far `value` is above `least`, once it is brought into the range."""
    return min(max(value, least), most) - least


cdef inline int top_cards_code(const uint64_t* held) noexcept nogil:
    cdef uint64_t rest = held[0] | held[1] | held[2]
    cdef int code = 0
    while rest and code < 40:
        code = 3 * code + 1 + owner_of(held, highest(rest))
        rest ^= bit(highest(rest))
    return code


cdef inline int bottom_cards_code(const uint64_t* held) noexcept nogil:
    cdef uint64_t rest = held[0] | held[1] | held[2]
    cdef int code = 0
    while rest and code < 13:
        code = 3 * code + 1 + owner_of(held, lowest(rest))
        rest &= rest - 1
    return code


cdef inline int wins_from_top(uint64_t mine, uint64_t left, uint64_t right) noexcept nogil:
    """The hero's wins in one suit, if all play from the top."""
    cdef int wins = 0
    cdef uint64_t card
    while mine:
        card = mine & -mine
        wins += count(mine) > max(count(left & -card), count(right & -card))
        mine ^= card
    return wins


cdef inline int rounds_code(const uint64_t* held) noexcept nogil:
    """The hero's wins if all play from the top, its wins if all play from the bottom, and its master cards."""
    cdef uint64_t mine = held[0], left = held[1], right = held[2], card
    cdef int from_bottom = 0, masters = count(mine >> highest((left | right) << 1 | 1))
    while mine:
        card = mine & -mine
        from_bottom += card > (left & -left) | (right & -right)
        mine, left, right = mine ^ card, left & (left - 1), right & (right - 1)
    return (capped(wins_from_top(held[0], held[1], held[2]), 4) * 5 + capped(from_bottom, 4)) * 4 + capped(masters, 3)


cdef inline void describe_jack(const uint64_t* held, int cost, uint16_t* rows) noexcept nogil:
    """The jack counts as the lowest of its run, as suits that compare alike must be described alike."""
    cdef int holder = owner_of(held, JACK)
    cdef uint64_t others = (held[0] | held[1] | held[2]) & ~held[holder]
    cdef uint64_t under = below(highest((others & below(JACK)) << 1 | 1)), over = ~under & ~bit(JACK)
    cdef int hero = capped(count(held[0] & over), 2) * 3 + capped(count(held[0] & under), 2)
    cdef int guards = capped(count(held[holder] & under), 3) * 3 + capped(count(held[holder] & over), 2)
    rows[0] += 1 + (holder * 4 + clipped(cost, 1, 4)) * 9 + hero
    rows[1] += 1 + (holder * 12 + guards) * 2 + (others & ~held[0] > bit(JACK))


cdef void describe_suit(const Rules* rules, const State* state, int suit, uint16_t* rows) noexcept nogil:
    cdef uint64_t held[3]
    cdef int seat, feature, lengths = 0
    for seat in range(3):
        held[seat] = (state.hands[seat] >> 16 * suit) & suit_mask(0)
        lengths = 6 * lengths + capped(count(held[seat]), 5)
    rows[0] = BY_LENGTHS + lengths
    rows[1] = BY_TOP_CARDS + top_cards_code(held)
    rows[2] = BY_BOTTOM_CARDS + bottom_cards_code(held)
    rows[3] = BY_ROUNDS + rounds_code(held)
    rows[4], rows[5] = BY_JACK_AND_HERO, BY_JACK_AND_HOLDER
    if state.jacks & suit_mask(suit):
        describe_jack(held, rules.penalties[suit], rows + 4)
    for feature in range(SUIT_FEATURES):
        rows[feature] += SIDE_SUIT_ROWS if suit == rules.trump else 0


cdef inline void describe_goal(const Rules* rules, const State* state, const Trick* trick, int seat, int need,
                               uint16_t* rows) noexcept nogil:
    cdef int trumps = count(state.hands[0] & rules.trumps)
    rows[0] = BY_NEED + clipped(need, -7, 5) * 7 + clipped(state.tricks >> 1, 1, 7)
    rows[1] = BY_TRICKS_TO_WIN + clipped(need + state.penalties_left, 1, 12) * 6 + capped(trumps, 5)
    rows[2] = BY_TRICKS_TO_SPARE + clipped(state.tricks - need, 0, 11) * 4 + capped((state.penalties_left + 3) >> 2, 3)
    rows[3] = BY_PLACE + trick.place * 12 + clipped(state.tricks, 2, 13)
    rows[4] = (BY_DEBTS + 20 * capped(debt_of(state, 1), 4) + 4 * capped(debt_of(state, 2), 4)
               + (capped(length(state.shape, seat, trick.led), 3) if trick.place else 0))


cdef inline void read_trick(const Rules* rules, const State* state, int seat, Trick* trick) noexcept nogil:
    cdef int second = next_seat(state.leader)
    trick.led = trick.top = trick.holder = trick.pot = trick.place = 0
    if seat == state.leader:
        return
    trick.top, trick.holder, trick.place = state.cards[state.leader], state.leader, 1
    trick.led, trick.pot = trick.top >> 4, penalty(rules, state, trick.top)
    if seat != second:
        trick.place = 2
        trick.pot += penalty(rules, state, state.cards[second])
        if beaters(rules, trick.top) & bit(state.cards[second]):
            trick.top, trick.holder = state.cards[second], second


cdef inline int described_suit(const Trick* trick, int card) noexcept nogil:
    """A lazy discard is described by the suit led, whose cards it gives up."""
    return trick.led if LAZY_DISCARDS & bit(card) else card >> 4


cdef inline int first_row_of_kind(const Trick* trick, int card) noexcept nogil:
    cdef int kind = LEADING if not trick.place else FOLLOWING if card >> 4 == trick.led else VOID
    return POSITION_ROWS + (<int>LAZY_DISCARD if LAZY_DISCARDS & bit(card) else kind) * KIND_ROWS


cdef inline int replies_code(const Rules* rules, const State* state, int seat, int led,
                             uint64_t winners) noexcept nogil:
    """Whether a later seat can win, can duck, can duck with a jack, and can show out."""
    cdef bint shows_out = can_show_out(rules, state, seat, led)
    cdef uint64_t cards = state.hands[seat] & (suit_mask(led) | -<uint64_t>shows_out), ducks = cards & ~winners
    return (cards != ducks) + 2 * (ducks != 0) + 4 * (ducks & state.jacks != 0) + 8 * shows_out


cdef inline int prospects_code(const Rules* rules, const State* state, const Trick* trick, int seat,
                               int card) noexcept nogil:
    cdef uint64_t winners = beaters(rules, card)
    cdef int holder = seat, replies = 16
    if not trick.place:
        return (16 * replies_code(rules, state, next_seat(seat), card >> 4, winners)
                + replies_code(rules, state, seat_before(seat), card >> 4, winners))
    if not beaters(rules, trick.top) & bit(card):
        holder, winners = trick.holder, beaters(rules, trick.top)
    if trick.place == 1:
        replies = replies_code(rules, state, next_seat(seat), trick.led, winners)
    return (holder * 6 + capped(trick.pot + penalty(rules, state, card), 5)) * 17 + replies


cdef inline int holdings_code(const State* state, uint64_t cards) noexcept nogil:
    return (16 * capped(count(state.hands[0] & cards), 3) + 4 * capped(count(state.hands[1] & cards), 3)
            + capped(count(state.hands[2] & cards), 3))


cdef inline void describe_card(const Rules* rules, const State* state, const Trick* trick, int seat, int card,
                               uint64_t in_play, uint16_t* rows) noexcept nogil:
    """`in_play` leaves out the cards on the table."""
    rows[3] = BY_PROSPECTS + prospects_code(rules, state, trick, seat, card)
    card = 16 * described_suit(trick, card) + (card & 15)
    cdef int suit = card >> 4, is_trump = suit == rules.trump, jack = 16 * suit + JACK
    cdef int holder = (state.shape >> (16 * suit + HOLDER_SHIFT)) & 3 if in_play & bit(jack) else 0
    cdef uint64_t cards = in_play & suit_mask(suit)
    rows[0] = BY_CARDS_ABOVE + 64 * is_trump + holdings_code(state, cards & ~below(card + 1))
    rows[1] = BY_CARDS_BELOW + 64 * is_trump + holdings_code(state, cards & below(card))
    rows[2] = BY_JACK + 60 * is_trump
    if holder:
        rows[2] += (holder * 3 + (card > jack) + (card >= jack)) * 5 + capped(rules.penalties[suit], 4)


cdef inline uint64_t cards_in_play(const State* state, const Trick* trick) noexcept nogil:
    cdef uint64_t cards = state.hands[0] | state.hands[1] | state.hands[2]
    if trick.place:
        cards ^= bit(state.cards[state.leader])
    if trick.place == 2:
        cards &= ~bit(state.cards[next_seat(state.leader)])
    return cards
