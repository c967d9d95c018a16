# Reading the rivals' play: Metropolis chains that visit each world as often as it explains their cards.

cdef enum:
    CHAINS = 64
    SETTLING_STEPS = 48
    STEPS_A_WORLD = 5
    FRESH_EVERY = 8  # One step in so many tries a whole new world.

# Real rivals are less sure than the policy, and sometimes play anything at all.
cdef double SHARPNESS = 0.45
cdef double WHIM = 0.1

# A card that a rival chose freely. In `before`, its hand has only the cards that it has played since.
ctypedef struct Choice:
    Play before
    int card

ctypedef struct History:
    Choice choices[2][MAX_HAND]
    int sizes[2]

ctypedef struct Chain:
    World world
    double likelihoods[2]

ctypedef struct Reader:
    const Network* networks
    const Terms* terms
    const Worlds* worlds
    const History* history
    Chain chains[CHAINS]
    int visits
    int work


cdef double chance_of_card(Reader* reader, const Choice* choice, uint64_t hand) noexcept nogil:
    cdef Play play = choice.before
    cdef Ratings ratings
    cdef double odds[MAX_HAND]
    cdef int run, alike
    cdef uint64_t cards, legal, above
    play.hands[play.mover] |= hand
    legal, cards = playable(&play), distinct(reader.terms, &play)
    reader.work += 1
    if not legal & bit(choice.card):
        return 1  # A revoke, which the world's own weight has allowed for.
    if not cards & cards - 1:
        return 1.0 / count(legal)
    rate(&ratings, reader.networks, reader.terms, &play, cards)
    odds_of(odds, &ratings, SHARPNESS)
    # The card is one of a run of equals, which is rated as its lowest.
    run = count(cards & below(choice.card + 1)) - 1
    above = cards & ~below(choice.card + 1)
    alike = count(legal & ~below(ratings.cards[run]) & above - 1 & ~above)
    return (1 - WHIM) * odds[run] / alike + WHIM / count(legal)


cdef double likelihood(Reader* reader, int rival, uint64_t hand, double needed) noexcept nogil:
    """The chance that the rival would have played as it did. Gives up as soon as that is less than is needed."""
    cdef double chance = 1
    cdef int index
    for index in range(reader.history.sizes[rival]):
        chance *= chance_of_card(reader, &reader.history.choices[rival][index], hand)
        if chance < needed:
            break
    return chance


cdef void step(Reader* reader, Chain* chain, Dice* dice) noexcept nogil:
    cdef Chain tried = chain[0]
    cdef double needed = uniform(dice) * chain.likelihoods[0] * chain.likelihoods[1]
    cdef int rival
    reader.work += 1
    if roll(dice, FRESH_EVERY) == 0:
        draw_world(&tried.world, reader.worlds, dice)
    elif not swap_cards(&tried.world, reader.worlds, dice):
        return
    for rival in range(2):
        if tried.world.hands[rival] != chain.world.hands[rival]:
            tried.likelihoods[rival] = 1
    for rival in range(2):
        if tried.world.hands[rival] != chain.world.hands[rival]:
            tried.likelihoods[rival] = likelihood(
                reader, rival, tried.world.hands[rival], needed / tried.likelihoods[1 - rival]
            )
            if tried.likelihoods[0] * tried.likelihoods[1] < needed:
                return
    chain[0] = tried


cdef void read_world(World* world, Reader* reader, Dice* dice) noexcept nogil:
    """The chains take turns, so that one world has little to do with the next."""
    cdef Chain* chain = &reader.chains[reader.visits % CHAINS]
    cdef int rival, steps = STEPS_A_WORLD
    if reader.visits < CHAINS:
        steps = SETTLING_STEPS
        draw_world(&chain.world, reader.worlds, dice)
        for rival in range(2):
            chain.likelihoods[rival] = likelihood(reader, rival, chain.world.hands[rival], 0)
    for _ in range(steps):
        step(reader, chain, dice)
    reader.visits += 1
    world[0] = chain.world
