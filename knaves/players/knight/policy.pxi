# How both seats play in a playout: the move whose traits weigh most. The weights are learned by self-play.
# A trait reads only what the mover may know.

cdef enum Trait:
    IS_JACK, IS_QUEEN, IS_KING, IS_ACE, POINTS_SHED
    RIVAL_STUCK, RIVAL_STUCK_ON_ACE, RIVAL_STUCK_BY_TYPE
    CAN_GO_ON, FOLLOWERS, FOLLOWER_IS_KING, KING_GOES_ON, KING_GOES_ON_TO_ATTACK, KING_STRANDS, ACE_GOES_ON
    COLOUR_LEFT, SUIT_LEFT, LAST_OF_COLOUR, HAS_TWIN, KEEPS_ESCAPE, FIXES_RANK, FIXES_SUIT, LEAVES_KINGS_COLOUR
    TRAITS

cdef enum:
    # The weights differ by the size of the mover's hand (2, 3, 4, more) and of the rival's (1, 2, 3 to 4, more).
    SIZES = 4

ctypedef struct Policy:
    float weights[SIZES][SIZES][<int>TRAITS]

# What the mover sees, worked out once for all its moves.
ctypedef struct Sight:
    uint64_t suspects  # the cards that the rival may hold
    float per_suspect
    int rival_cards
    const float* weights


cdef inline int add_aces(const Deal* deal, int card, Move* moves) noexcept nogil:
    """Names only what the mover can follow."""
    cdef uint64_t others = deal.hands[deal.to_move] & ~ACES
    cdef int size = 0, term
    for term in range(RED if deal.rush else 0, FIRST_RANK if deal.rush else TERMS):
        if others & named_by(term) or (not others and term == (RED if deal.rush else TERMS - 1)):
            moves[size] = Move(card, term)
            size += 1
    return size


cdef inline int list_moves(const Deal* deal, Move* moves) noexcept nogil:
    cdef uint64_t cards = deal.hands[deal.to_move] & deal.playable
    cdef int size = add_aces(deal, lowest(cards & ACES), moves) if cards & ACES else 0, card, choice
    cards &= ~ACES
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        for choice in range(BY_ANY if card == JACK and not deal.rush else 1):
            moves[size] = Move(card, choice)
            size += 1
    return size


cdef inline void look(Sight* sight, const Deal* deal, const Policy* policy) noexcept nogil:
    cdef int rival = 1 - deal.to_move, cards = count(deal.hands[rival])
    cdef int own_size = min(max(count(deal.hands[deal.to_move]) - 2, 0), SIZES - 1)
    sight.suspects = (deal.stock | deal.hands[rival]) & ~deal.lacks[rival]
    sight.per_suspect = <float>1 / max(count(sight.suspects), 1)
    sight.rival_cards = cards
    sight.weights = policy.weights[own_size][3 if cards > 4 else min(cards - 1, 2)]


cdef inline float stuck_chance(const Sight* sight, uint64_t playable) noexcept nogil:
    cdef float each = count(sight.suspects & ~playable) * sight.per_suspect, chance = each
    for _ in range(1, min(sight.rival_cards, 8)):
        chance *= each
    return chance


cdef inline float weigh_king(const float* weights, uint64_t followers) noexcept nogil:
    if not followers:
        return weights[<int>IS_KING] + weights[<int>KING_STRANDS]
    cdef bint attacks = followers & (TWOS << KING | TWOS << QUEEN) != 0
    cdef bint goes_on = followers & ~ACES != 0
    return weights[<int>IS_KING] + goes_on * weights[<int>KING_GOES_ON] + attacks * weights[<int>KING_GOES_ON_TO_ATTACK]


cdef inline float weigh_rest(const float* weights, uint64_t rest, int card) noexcept nogil:
    """What parting with a card other than an ace does to the hand."""
    cdef uint64_t colour = rest & colour_of(card) & ~ACES
    cdef float weight = weights[<int>COLOUR_LEFT] * min(count(colour), 4) + weights[<int>LAST_OF_COLOUR] * (colour == 0)
    weight += weights[<int>SUIT_LEFT] * (colour & suit_of(card) != 0)
    weight += weights[<int>HAS_TWIN] * (rest & TWOS << (card & 15) != 0)
    return weight + weights[<int>LEAVES_KINGS_COLOUR] * (colour & TWOS << KING != 0)


cdef inline float weigh(const Sight* sight, const Deal* deal, Move move) noexcept nogil:
    cdef const float* weights = sight.weights
    cdef int rank = move.card & 15, fixed_type = type_after(deal, move)
    cdef uint64_t rest = deal.hands[deal.to_move] ^ bit(move.card), playable = playable_after(deal, move)
    cdef uint64_t followers = rest & playable & ~ACES
    cdef float weight = weights[<int>POINTS_SHED] * POINTS[rank] * <float>0.125
    if rank != ACE:
        weight += weigh_rest(weights, rest, move.card)
    if rank == KING:
        return weight + weigh_king(weights, rest & playable)
    cdef float stuck = stuck_chance(sight, playable)
    weight += weights[<int>RIVAL_STUCK] * stuck + weights[<int>CAN_GO_ON] * (followers != 0)
    weight += weights[<int>FOLLOWERS] * min(count(followers), 4)
    weight += weights[<int>FOLLOWER_IS_KING] * (followers & TWOS << KING != 0)
    if rank == ACE:
        weight += weights[<int>RIVAL_STUCK_ON_ACE] * stuck + weights[<int>ACE_GOES_ON] * (rest & ACES != 0)
        return weight + weights[<int>IS_ACE]
    if fixed_type < BY_COLOUR:
        weight += weights[<int>FIXES_RANK + fixed_type] + weights[<int>RIVAL_STUCK_BY_TYPE] * stuck
        weight += weights[<int>KEEPS_ESCAPE] * (rest & playable != 0)
    return weight + (weights[<int>IS_JACK + rank - JACK] if rank >= JACK else 0)


cdef inline Move best_move(const Deal* deal, const Policy* policy) noexcept nogil:
    cdef Move[MAX_MOVES] moves
    cdef Sight sight
    cdef int size = list_moves(deal, moves), best = 0, place
    cdef float weight, greatest = -1e30
    if size > 1:
        look(&sight, deal, policy)
        for place in range(size):
            weight = weigh(&sight, deal, moves[place])
            if weight > greatest:
                best, greatest = place, weight
    return moves[best]
