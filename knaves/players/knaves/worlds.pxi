# Worlds: the unseen cards dealt to the two rivals, evenly among the deals that fit what is known.

cdef enum:
    MAX_REDEALS = 64

# One way to share the pool out: which cards each rival may hold, and how many come from those that only it may.
ctypedef struct Split:
    uint64_t allowed[2]
    int alone[2]
    double running_weight

# Index 0 is the rival on the left, and 1 the one on the right.
ctypedef struct Worlds:
    uint64_t seen[2]  # cards known to be in its hand
    uint64_t owed[2]  # whole suits, of each of which it must hold a card
    int room[2]  # how many cards it takes from the pool
    Split* splits
    int size

ctypedef struct World:
    uint64_t hands[2]
    const Split* split


cdef uint64_t draw_cards(Dice* dice, uint64_t cards, int wanted) noexcept nogil:
    cdef uint64_t drawn = 0, card
    cdef int left = count(cards)
    cdef bint takes
    while wanted:
        card = cards & (0 - cards)
        cards ^= card
        takes = roll(dice, left) < wanted
        drawn |= card if takes else 0
        wanted -= takes
        left -= 1
    return drawn


cdef const Split* draw_split(const Worlds* worlds, Dice* dice) noexcept nogil:
    cdef double weight = uniform(dice) * worlds.splits[worlds.size - 1].running_weight
    cdef int low = 0, high = worlds.size - 1, middle
    while low < high:
        middle = (low + high) // 2
        if worlds.splits[middle].running_weight > weight:
            high = middle
        else:
            low = middle + 1
    return &worlds.splits[low]


cdef bint holds_what_is_owed(const Worlds* worlds, const World* world) noexcept nogil:
    cdef int rival, suit
    for rival in range(2):
        for suit in range(4):
            if holding(worlds.owed[rival], suit) and not holding(world.hands[rival], suit):
                return False
    return True


cdef inline void draw_world(World* world, const Worlds* worlds, Dice* dice) noexcept nogil:
    cdef const Split* split
    cdef uint64_t either, drawn
    cdef int rival
    for _ in range(MAX_REDEALS):
        world.split = split = draw_split(worlds, dice)
        either = split.allowed[0] & split.allowed[1]
        for rival in range(2):
            drawn = draw_cards(dice, either, worlds.room[rival] - split.alone[rival])
            either ^= drawn
            drawn |= draw_cards(dice, split.allowed[rival] & ~split.allowed[1 - rival], split.alone[rival])
            world.hands[rival] = worlds.seen[rival] | drawn
        if holds_what_is_owed(worlds, world):
            return


cdef inline bint swap_cards(World* world, const Worlds* worlds, Dice* dice) noexcept nogil:
    """Swaps a rival's card with one from elsewhere. Any swap is as likely as its undoing. False if it does not fit."""
    cdef int rival = roll(dice, 2)
    cdef uint64_t allowed = world.split.allowed[rival], hand = world.hands[rival], given, taken
    if not allowed & hand or not allowed & ~hand:
        return False
    given, taken = bit(pick_bit(dice, allowed & hand)), bit(pick_bit(dice, allowed & ~hand))
    world.hands[rival] ^= given | taken
    if world.hands[1 - rival] & taken:
        if not world.split.allowed[1 - rival] & given:
            return False
        world.hands[1 - rival] ^= given | taken
    return holds_what_is_owed(worlds, world)
