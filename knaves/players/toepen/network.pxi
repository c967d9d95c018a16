# The expert's model of a player: a small network, learned by self-play, from what a seat knows to what it does.
# Its inputs are switches, one of each group being on. Sums keep their order, so they are the same on any machine.

cdef extern from "players/toepen/rows.h" nogil:
    enum: MAX_COLUMNS "KN_MAX_COLUMNS"
    void add_rows "kn_add_rows"(
        float* sums, int columns, const float* matrix, int stride, const int* rows, const float* factors, int size
    )

cdef enum:
    INPUTS = 327
    CARD_INPUTS = 34
    MAX_ON = 64
    FIRST_LAYER = 64
    SECOND_LAYER = 32
    # One for each place in the sorted hand, one for the yes of each question, and one for no.
    OUTPUTS = 12
    NO_OUTPUT = 8

ctypedef struct Network:
    float first[INPUTS][FIRST_LAYER]
    float second[FIRST_LAYER + 1][SECOND_LAYER]  # the last row is the bias
    float third[SECOND_LAYER + 1][OUTPUTS]

ctypedef struct Senses:
    int size
    int next_group
    int on[MAX_ON]
    int outputs[HAND_SIZE]  # for each action of the choice


cdef inline void sense(Senses* senses, int value, int values) noexcept nogil:
    """Adds a group of switches. The last stands for all greater values too, and a negative value sets none."""
    senses.on[senses.size] = senses.next_group + min(value, values - 1)
    senses.size += value >= 0
    senses.next_group += values


cdef inline int seen_from(int seat, int other) noexcept nogil:
    return other - seat if other >= seat else other - seat + SEATS


cdef inline int suit_count(uint32_t cards, int card) noexcept nogil:
    """How many of the cards are of this card's suit."""
    return (<uint32_t>((cards >> (card & 24) & 0xFF) * 0x08040201U) >> 3 & 0x11111111U) * 0x11111111U >> 28


cdef inline int count_above(uint32_t cards, int card) noexcept nogil:
    return suit_count(cards & cards_above(card), card)


cdef int sort_hand(const Deal* deal, uint32_t unseen, int* cards) noexcept nogil:
    """Puts first the cards that fewest can beat, so that the network need not tell the suits apart."""
    cdef uint32_t hand = deal.seats[deal.to_move].hand, rest = hand
    cdef int size = 0, card, key, place
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        key = count_above(unseen, card) << 16 | 4 - suit_count(hand, card) << 12 | 7 - (card & 7) << 8 | card
        place = size
        while place and cards[place - 1] > key:
            cards[place] = cards[place - 1]
            place -= 1
        cards[place] = key
        size += 1
    for place in range(size):
        cards[place] &= 31
    return size


cdef inline void sense_card(Senses* senses, const Deal* deal, uint32_t unseen, int card, int best) noexcept nogil:
    cdef const Seat* left = &deal.seats[left_of(deal.to_move)]
    cdef const Seat* right = &deal.seats[left_of(left_of(deal.to_move))]
    cdef bint follows = deal.trick_size and suit_of(card) == suit_of(deal.best_card)
    sense(senses, count_above(unseen, card), 7)
    sense(senses, suit_count(unseen, card), 8)
    sense(senses, 2 * (suit_count(deal.seats[deal.to_move].hand, card) - 1) + (card >> 3 == best >> 3), 6)
    sense(senses, follows + takes_trick(deal, card) - 1, 2)
    sense(senses, 3 * suit_history(left, card) + suit_history(right, card) - 1, 8)
    sense(senses, suit_count(deal.seats[deal.to_move].played, card) - 1, 3)


cdef inline int suit_history(const Seat* rival, int card) noexcept nogil:
    """2 if the rival cannot play the card's suit, else 1 if it has played it."""
    return 2 if rival.folded or rival.voids >> card & 1 else rival.played & suit_of(card) != 0


cdef inline int top_rank(uint32_t cards) noexcept nogil:
    cards |= cards >> 16
    return highest((cards | cards >> 8) & 0xFF) if cards else -1


cdef inline void sense_seat(Senses* senses, const Deal* deal, const Seat* seat) noexcept nogil:
    sense(senses, seat.left - 1, 8)
    sense(senses, max(seat.left - deal.stake + 1, 0) if seat.left <= deal.stake + 1 else -1, 3)
    sense(senses, 2 * seat.folded + seat.in_trick - 1, 3)
    sense(senses, HAND_SIZE * (seat.knocks > 1) + seat.knocked_in if seat.knocks else -1, 8)
    sense(senses, 2 if seat.tens else 1 if seat.jacks else 0 if seat.exchanges else -1, 3)
    sense(senses, top_rank(seat.played) - 3, 5)


cdef inline void sense_table(Senses* senses, const Deal* deal, uint32_t unseen) noexcept nogil:
    cdef int seat = deal.to_move, moment = 4 * deal.tricks + deal.trick_size
    cdef int number_cards = count(deal.seats[seat].hand & NUMBER_CARDS)
    cdef bint in_tricks = deal.phase >= KNOCK
    sense(senses, 16 * (deal.phase - KNOCK) + moment if in_tricks else -1, 48)
    sense(senses, -1 if in_tricks else 5 * deal.phase + number_cards, 10)
    sense(senses, seen_from(seat, deal.exchanger) - 1 if deal.phase == CHALLENGE else -1, 2)
    sense(senses, deal.stake - 1, 6)
    sense(senses, -1 if deal.last_knocker == NOBODY else seen_from(seat, deal.last_knocker), 3)
    sense(senses, seen_from(seat, deal.leader), 3)
    cdef int threats = min(count_above(unseen, deal.best_card), 3)
    cdef bint complete = next_player(deal) == NOBODY
    sense(senses, 5 * seen_from(seat, deal.best_seat) + (4 if complete else threats) if deal.trick_size else -1, 15)
    sense(senses, SEATS * deal.tricks + seen_from(seat, deal.best_seat) if deal.trick_size else -1, 12)


cdef void perceive(Senses* senses, const Deal* deal, const Prospects* prospects, const Choice* choice) noexcept nogil:
    """Reads only what the seat to move may know."""
    cdef uint32_t unseen = unseen_by(deal, deal.to_move)
    cdef int[HAND_SIZE] cards
    cdef int held = sort_hand(deal, unseen, cards), seat = deal.to_move, place, option
    senses.size = senses.next_group = 0
    senses.outputs[0], senses.outputs[1] = NO_OUTPUT, HAND_SIZE + deal.phase
    for place in range(held):
        sense_card(senses, deal, unseen, cards[place], cards[0])
        for option in range(choice.size):
            if choice.actions[option] == cards[place]:
                senses.outputs[option] = place
    senses.next_group = HAND_SIZE * CARD_INPUTS
    for _ in range(SEATS):
        sense_seat(senses, deal, &deal.seats[seat])
        seat = left_of(seat)
    sense_table(senses, deal, unseen)
    sense(senses, prospects.deals_to_come == 0, 2)


cdef inline void feed(const float* inputs, int width, const float* weights, float* outputs, int height) noexcept nogil:
    """A layer of rectified units. Those that are on are listed first, as a branch for each would be mispredicted."""
    cdef int[FIRST_LAYER] on
    cdef int size = 0, unit
    for unit in range(width):
        on[size] = unit
        size += inputs[unit] > 0
    memcpy(outputs, &weights[width * height], height * sizeof(float))
    add_rows(outputs, height, weights, height, on, inputs, size)


cdef void consult(const Network* network, const Senses* senses, Choice* choice) noexcept nogil:
    cdef float[FIRST_LAYER] first
    cdef float[SECOND_LAYER] second
    cdef float[OUTPUTS] scores
    cdef int part, place
    memset(first, 0, sizeof(first))
    for part in range(FIRST_LAYER // MAX_COLUMNS):
        place = part * MAX_COLUMNS
        add_rows(&first[place], MAX_COLUMNS, &network.first[0][place], FIRST_LAYER, senses.on, NULL, senses.size)
    feed(first, FIRST_LAYER, &network.second[0][0], second, SECOND_LAYER)
    feed(second, SECOND_LAYER, &network.third[0][0], scores, OUTPUTS)
    cdef float top = scores[senses.outputs[0]]
    for place in range(1, choice.size):
        top = max(top, scores[senses.outputs[place]])
    for place in range(choice.size):
        choice.chances[place] = <float>decay(scores[senses.outputs[place]] - top)
    normalise(choice)


cdef inline void normalise(Choice* choice) noexcept nogil:
    cdef float total = 0
    for place in range(choice.size):
        total += choice.chances[place]
    for place in range(choice.size):
        choice.chances[place] /= total
