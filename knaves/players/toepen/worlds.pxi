# Ways in which the unseen cards can lie, each weighed by how well it explains what the rivals have done.

cdef enum:
    MAX_HOLDINGS = 8  # three dealt and five exchanged
    MAX_CLUES = 512  # above the longest deal, which has some 300 decisions
    MEMO_BITS = 13

# The chance of any action, however little the model thinks of it.
cdef double SURPRISE = 0.012

# Four cards that a rival received, and still plays or has discarded unchallenged.
ctypedef struct Holding:
    int seat
    int tens
    int jacks
    uint32_t played
    uint32_t voids
    bint discarded
    bint shown

# A rival's decision, with the deal as it then stood.
ctypedef struct Clue:
    Deal deal
    int action
    int holding

ctypedef struct Knowledge:
    Deal deal  # with the rivals' cards and the stock left out
    int seat
    int holdings
    int clues
    int held[SEATS]
    int last_discarded
    Holding holding[MAX_HOLDINGS]
    Clue clue[MAX_CLUES]

ctypedef struct World:
    uint32_t cards[MAX_HOLDINGS]
    double weight_so_far

ctypedef struct Memo:
    uint64_t key
    double fit

ctypedef struct Worlds:
    int size
    double weight
    double squared_weight
    World* all
    Memo memo[1 << MEMO_BITS]


cdef void note_action(Knowledge* known, int action) noexcept nogil:
    cdef int seat = known.deal.to_move
    cdef Holding* holding = &known.holding[known.held[seat]]
    cdef Clue* clue
    if seat != known.seat and known.clues < MAX_CLUES:
        clue = &known.clue[known.clues]
        clue.deal, clue.action, clue.holding = known.deal, action, known.held[seat]
        known.clues += 1
    if known.deal.phase == EXCHANGE and action == YES:
        holding.discarded, known.last_discarded = True, known.held[seat]
        note_new_hand(known, seat)
    elif known.deal.phase == CHALLENGE and action == YES:
        known.holding[known.last_discarded].shown = True
    apply(&known.deal, action)
    if action < NO:
        holding.played, holding.voids = known.deal.seats[seat].played, known.deal.seats[seat].voids


cdef void note_new_hand(Knowledge* known, int seat) noexcept nogil:
    known.held[seat] = known.holdings
    known.holding[known.holdings].seat = seat
    known.holdings += 1


cdef inline bint is_hidden(const Knowledge* known, int index) noexcept nogil:
    return known.holding[index].seat != known.seat and not known.holding[index].shown


cdef inline double deal_cards(uint32_t* hand, uint32_t* rest, uint32_t allowed, int cards, Dice* dice) noexcept nogil:
    """Returns the number of ways to do so. As a weight, it makes all worlds that fit equally likely."""
    cdef double ways = 1
    for _ in range(cards):
        if not rest[0] & allowed:
            return 0
        ways *= count(rest[0] & allowed)
        hand[0] |= 1U << pick_bit(dice, rest[0] & allowed)
        rest[0] &= ~hand[0]
    return ways


cdef double deal_announced(const Holding* holding, uint32_t* hand, uint32_t* rest, Dice* dice) noexcept nogil:
    cdef int tens = holding.tens - count(holding.played & TENS), jacks = holding.jacks - count(holding.played & JACKS)
    cdef double ways = deal_cards(hand, rest, TENS & ~holding.voids, tens, dice)
    return ways * deal_cards(hand, rest, JACKS & ~holding.voids, jacks, dice)


cdef double deal_others(const Holding* holding, uint32_t* hand, uint32_t* rest, Dice* dice) noexcept nogil:
    cdef uint32_t barred = holding.voids | (TENS if holding.tens else 0) | (JACKS if holding.jacks else 0)
    cdef double ways = deal_cards(hand, rest, ~barred, HAND_SIZE - count(hand[0] | holding.played), dice)
    # Three tens would have announced themselves.
    return ways if holding.tens or count((hand[0] | holding.played) & TENS) < SIGNAL_COUNT else 0


cdef double deal_world(const Knowledge* known, World* world, Dice* dice) noexcept nogil:
    """Returns its weight, which is 0 if the cards ran out. The choosiest hands are served first."""
    cdef uint32_t rest = unseen_by(&known.deal, known.seat)
    cdef double ways = 1
    cdef int index, turn
    memset(world.cards, 0, sizeof(world.cards))
    for index in range(known.holdings):
        if is_hidden(known, index) and (known.holding[index].tens or known.holding[index].jacks):
            ways *= deal_announced(&known.holding[index], &world.cards[index], &rest, dice)
    for turn in range(2):
        for index in range(known.holdings):
            if is_hidden(known, index) and turn == (known.holding[index].voids == 0):
                ways *= deal_others(&known.holding[index], &world.cards[index], &rest, dice)
    return ways


cdef double fit_of(const Knowledge* known, Model* model, int index, uint32_t cards) noexcept nogil:
    """The chance that a rival with these cards would have acted as it did."""
    cdef const Holding* holding = &known.holding[index]
    cdef Deal deal
    cdef Choice choice
    cdef double fit = 1
    cdef int clue, option
    for clue in range(known.clues):
        if known.clue[clue].holding == index:
            deal = known.clue[clue].deal
            deal.seats[holding.seat].hand = (cards | holding.played) & ~deal.seats[holding.seat].played
            foresee(model, &deal, &choice)
            for option in range(choice.size):
                if choice.actions[option] == known.clue[clue].action:
                    fit *= SURPRISE + (1 - SURPRISE * choice.size) * choice.chances[option]
    return fit


cdef inline double recall_fit(
    const Knowledge* known, Model* model, Worlds* worlds, int index, uint32_t cards
) noexcept nogil:
    cdef uint64_t key = <uint64_t>(index + 1) << 32 | cards
    cdef Memo* memo = &worlds.memo[key * 0x9E3779B97F4A7C15ULL >> 64 - MEMO_BITS]
    if memo.key != key:
        memo.key, memo.fit = key, fit_of(known, model, index, cards)
    return memo.fit


cdef void add_world(const Knowledge* known, Model* model, Worlds* worlds, Dice* dice) noexcept nogil:
    cdef World* world = &worlds.all[worlds.size]
    cdef double weight = deal_world(known, world, dice)
    cdef int index
    model.work += 1
    if weight == 0:
        return
    for index in range(known.holdings):
        if is_hidden(known, index):
            weight *= recall_fit(known, model, worlds, index, world.cards[index])
    worlds.weight += weight
    worlds.squared_weight += weight * weight
    world.weight_so_far = worlds.weight
    worlds.size += 1


cdef inline bint are_as_good_as(const Worlds* worlds, int equals) noexcept nogil:
    """Whether the weighed worlds tell as much as so many of equal weight would."""
    return worlds.weight * worlds.weight > equals * worlds.squared_weight


cdef const World* draw_world(const Worlds* worlds, Dice* dice) noexcept nogil:
    cdef double mark = uniform(dice) * worlds.weight
    cdef int low = 0, high = worlds.size - 1, middle
    while low < high:
        middle = (low + high) // 2
        if worlds.all[middle].weight_so_far > mark:
            high = middle
        else:
            low = middle + 1
    return &worlds.all[low]


cdef void lay_out(const Knowledge* known, const World* world, Deal* deal) noexcept nogil:
    cdef int index
    deal[0] = known.deal
    deal.stock = unseen_by(deal, known.seat)
    for index in range(known.holdings):
        if is_hidden(known, index):
            deal.stock &= ~world.cards[index]
            if not known.holding[index].discarded:
                deal.seats[known.holding[index].seat].hand = world.cards[index]
                continue
            deal.seats[known.holding[index].seat].discarded |= world.cards[index]
            if index == known.last_discarded:
                deal.discards = world.cards[index]
