# A deal of Toepen as a small value that can be copied and played out. A card is 8 * suit + rank, jack 0 to ten 7.

cdef enum:
    SEATS = 3
    NOBODY = 3
    HAND_SIZE = 4
    MAX_EXCHANGES = 5
    SIGNAL_COUNT = 3
    # An action is a card, or an answer to the phase's question: exchange? challenge? knock? fold?
    NO = 32
    YES = 33

cdef enum Phase:
    EXCHANGE, CHALLENGE, KNOCK, ANSWER, PLAY, OVER

cdef uint32_t ALL_CARDS = 0xFFFFFFFFU
cdef uint32_t JACKS = 0x01010101U
cdef uint32_t TENS = 0x80808080U
cdef uint32_t NUMBER_CARDS = 0xF0F0F0F0U

ctypedef struct Seat:
    uint32_t hand
    uint32_t discarded
    # The rest is public.
    uint32_t played
    uint32_t voids  # every card of the suits that it has failed to follow
    int8_t left  # lives
    int8_t tens  # as announced for this hand, or 0
    int8_t jacks
    int8_t exchanges
    int8_t knocks
    int8_t knocked_in  # the trick of its last knock
    int8_t folded
    int8_t in_trick

ctypedef struct Deal:
    Seat seats[SEATS]
    uint32_t stock  # in no order: a playout draws from it at random
    uint32_t discards  # of the exchange that may be challenged
    uint32_t shown  # played, or turned up by a challenge
    Phase phase
    int8_t to_move
    int8_t to_ask  # seats after `to_move` that this round of questions has yet to reach
    int8_t keeps
    int8_t exchanges
    int8_t exchanger
    int8_t stake
    int8_t last_knocker
    int8_t leader
    int8_t tricks
    int8_t trick_size
    int8_t best_card
    int8_t best_seat

# The legal actions, with the chance that a model of the player gives each.
ctypedef struct Choice:
    int size
    int actions[HAND_SIZE]
    float chances[HAND_SIZE]


cdef inline int left_of(int seat) noexcept nogil:
    return 0 if seat == SEATS - 1 else seat + 1


cdef inline uint32_t suit_of(int card) noexcept nogil:
    return 0xFFU << (card & 24)


cdef inline uint32_t cards_above(int card) noexcept nogil:
    return suit_of(card) & 0xFFFFFFFEU << card


cdef inline bint earns_exchange(uint32_t hand) noexcept nogil:
    return not hand & NUMBER_CARDS


cdef inline bint takes_trick(const Deal* deal, int card) noexcept nogil:
    """Whether the card beats the best one on the table."""
    return deal.trick_size and cards_above(deal.best_card) >> card & 1


cdef inline uint32_t unseen_by(const Deal* deal, int seat) noexcept nogil:
    return ~(deal.shown | deal.seats[seat].hand | deal.seats[seat].discarded)


cdef void start_deal(Deal* deal, int dealer, const int* lives_left) noexcept nogil:
    """The hands and the stock are left empty."""
    memset(deal, 0, sizeof(Deal))
    for seat in range(SEATS):
        deal.seats[seat].left = lives_left[seat]
    deal.stake = 1
    deal.last_knocker = NOBODY
    deal.leader = deal.to_move = left_of(dealer)


cdef void draw_hand(Deal* deal, int seat, Dice* dice) noexcept nogil:
    cdef Seat* player = &deal.seats[seat]
    for _ in range(HAND_SIZE):
        player.hand |= 1U << pick_bit(dice, deal.stock)
        deal.stock &= ~player.hand
    cdef int tens = count(player.hand & TENS)
    player.tens = tens if tens >= SIGNAL_COUNT else 0


cdef inline void list_actions(const Deal* deal, Choice* choice) noexcept nogil:
    cdef uint32_t cards = deal.seats[deal.to_move].hand
    if deal.phase != PLAY:
        choice.size, choice.actions[0], choice.actions[1] = 2, NO, YES
        return
    if deal.trick_size and cards & suit_of(deal.best_card):
        cards &= suit_of(deal.best_card)
    choice.size = 0
    while cards:
        choice.actions[choice.size] = lowest(cards)
        choice.size += 1
        cards &= cards - 1


cdef inline int next_player(const Deal* deal) noexcept nogil:
    cdef int seat = deal.leader
    for _ in range(SEATS):
        if not (deal.seats[seat].folded or deal.seats[seat].in_trick):
            return seat
        seat = left_of(seat)
    return NOBODY


cdef inline bint ask_next(Deal* deal) noexcept nogil:
    """Moves on to the next seat that has a say in this round of questions, if any has."""
    cdef Seat* player
    while deal.to_ask:
        deal.to_ask -= 1
        deal.to_move = left_of(deal.to_move)
        player = &deal.seats[deal.to_move]
        if player.folded:
            continue
        if deal.phase != KNOCK or (deal.to_move != deal.last_knocker and player.left > deal.stake):
            return True
    return False


cdef inline void open_round(Deal* deal, Phase phase, int after, int seats) noexcept nogil:
    deal.phase, deal.to_move, deal.to_ask = phase, after, seats


cdef void ask_knock(Deal* deal) noexcept nogil:
    while not ask_next(deal):
        deal.to_move = next_player(deal)
        if deal.to_move != NOBODY:
            deal.phase = PLAY
            return
        settle_trick(deal)
        if deal.phase == OVER:
            return


cdef inline void open_lead(Deal* deal) noexcept nogil:
    open_round(deal, KNOCK, left_of(left_of(deal.leader)), SEATS)


cdef void settle_trick(Deal* deal) noexcept nogil:
    cdef int seat
    deal.leader, deal.trick_size = deal.best_seat, 0
    deal.tricks += 1
    for seat in range(SEATS):
        deal.seats[seat].in_trick = False
        if deal.tricks == HAND_SIZE and seat != deal.leader and not deal.seats[seat].folded:
            deal.seats[seat].left -= deal.stake
    if deal.tricks == HAND_SIZE:
        deal.phase = OVER
    else:
        open_lead(deal)


cdef void ask_exchange(Deal* deal, int after) noexcept nogil:
    if deal.keeps < SEATS and deal.exchanges < MAX_EXCHANGES:
        deal.phase, deal.to_move = EXCHANGE, left_of(after)
    else:
        open_lead(deal)
        ask_knock(deal)


cdef inline bint loses_match(Deal* deal, int seat, int lives) noexcept nogil:
    deal.seats[seat].left -= lives
    if deal.seats[seat].left <= 0:
        deal.phase = OVER
    return deal.phase == OVER


cdef void answer_exchange(Deal* deal, bint exchanges) noexcept nogil:
    """The new hand is for the caller to give."""
    cdef Seat* player = &deal.seats[deal.to_move]
    if not exchanges:
        deal.keeps += 1
        ask_exchange(deal, deal.to_move)
        return
    deal.keeps, deal.exchanger, deal.discards = 0, deal.to_move, player.hand
    deal.exchanges += 1
    player.exchanges += 1
    player.discarded |= player.hand
    player.hand = player.tens = player.jacks = 0
    open_round(deal, CHALLENGE, deal.to_move, SEATS - 1)
    ask_next(deal)


cdef void answer_challenge(Deal* deal, bint challenges) noexcept nogil:
    if challenges:
        deal.shown |= deal.discards
        if loses_match(deal, deal.to_move if earns_exchange(deal.discards) else deal.exchanger, 1):
            return
    elif ask_next(deal):
        return
    ask_exchange(deal, deal.exchanger)


cdef void answer_window(Deal* deal, bint knocks) noexcept nogil:
    if not knocks:
        ask_knock(deal)
        return
    deal.stake += 1
    deal.last_knocker = deal.to_move
    deal.seats[deal.to_move].knocks += 1
    deal.seats[deal.to_move].knocked_in = deal.tricks
    open_round(deal, ANSWER, deal.to_move, SEATS - 1)
    ask_next(deal)


cdef void answer_knock(Deal* deal, bint folds) noexcept nogil:
    if folds:
        deal.seats[deal.to_move].folded = True
        if loses_match(deal, deal.to_move, deal.stake - 1):
            return
    if ask_next(deal):
        return
    if deal.seats[0].folded + deal.seats[1].folded + deal.seats[2].folded == SEATS - 1:
        deal.phase = OVER
    else:
        open_round(deal, KNOCK, deal.last_knocker, SEATS)
        ask_knock(deal)


cdef void play_card(Deal* deal, int card) noexcept nogil:
    cdef Seat* player = &deal.seats[deal.to_move]
    player.hand &= ~(1U << card)
    player.played |= 1U << card
    player.in_trick = True
    deal.shown |= 1U << card
    if not deal.trick_size or takes_trick(deal, card):
        deal.best_card, deal.best_seat = card, deal.to_move
    elif suit_of(card) != suit_of(deal.best_card):
        player.voids |= suit_of(deal.best_card)
    deal.trick_size += 1
    open_round(deal, KNOCK, deal.to_move, SEATS)
    ask_knock(deal)


cdef inline void apply(Deal* deal, int action) noexcept nogil:
    if deal.phase == KNOCK:
        answer_window(deal, action == YES)
    elif deal.phase == PLAY:
        play_card(deal, action)
    elif deal.phase == ANSWER:
        answer_knock(deal, action == YES)
    elif deal.phase == EXCHANGE:
        answer_exchange(deal, action == YES)
    else:
        answer_challenge(deal, action == YES)


cdef inline void advance(Deal* deal, int action, uint64_t luck) noexcept nogil:
    """As `apply`, with an exchanger's new hand drawn from the stock."""
    cdef bint exchanges = deal.phase == EXCHANGE and action == YES
    cdef Dice dice
    apply(deal, action)
    if exchanges:
        dice = seeded(luck + deal.exchanges)
        draw_hand(deal, deal.exchanger, &dice)
