# A deal of A Knight or Rush Knight as a small value that can be copied and played out. Cards are their `code`.
# Nobody here forgets to declare, and which true declaration is made changes nothing, so neither is modelled.

cdef enum:
    JACK = 9
    QUEEN = 10
    KING = 11
    ACE = 12
    QUEEN_DRAWS = 2
    NOBODY = 2
    # What an ace names: a suit from 0, then a colour, then a rank.
    RED = 4
    BLACK = 5
    FIRST_RANK = 6
    TERMS = 19
    MAX_MOVES = 4 * TERMS + 52

cdef enum MatchType:
    BY_RANK, BY_SUIT, BY_COLOUR, BY_ANY

cdef uint64_t TWOS = 0x0001000100010001ULL
cdef uint64_t ACES = TWOS << ACE
cdef uint64_t RED_CARDS = 0x00001FFF1FFF0000ULL
cdef uint64_t BLACK_CARDS = 0x1FFF000000001FFFULL
cdef int[13] POINTS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 25, 15]
cdef int[4] JACK_TYPES = [BY_ANY, BY_SUIT, BY_COLOUR, BY_RANK]

# `choice` is the term that an ace names, or the type that the jack of spades fixes.
ctypedef struct Move:
    int card
    int choice

ctypedef struct Deal:
    uint64_t hands[2]
    uint64_t stock  # in no order: a playout draws from it at random
    uint64_t pile
    uint64_t playable  # all cards that can go on the pile now
    uint64_t lacks[2]  # what a seat's last draw showed that it does not hold
    int fixed_type
    int to_move
    int winner
    bint rush


cdef inline uint64_t suit_of(int card) noexcept nogil:
    return 0x1FFFULL << (card & 48)


cdef inline uint64_t colour_of(int card) noexcept nogil:
    return RED_CARDS if RED_CARDS >> card & 1 else BLACK_CARDS


cdef inline uint64_t named_by(int term) noexcept nogil:
    if term < RED:
        return suit_of(16 * term)
    return RED_CARDS if term == RED else BLACK_CARDS if term == BLACK else TWOS << term - FIRST_RANK


cdef inline uint64_t matching(int card, int fixed_type) noexcept nogil:
    if fixed_type == BY_ANY:
        return colour_of(card) | TWOS << (card & 15)
    return TWOS << (card & 15) if fixed_type == BY_RANK else suit_of(card) if fixed_type == BY_SUIT else colour_of(card)


cdef inline int type_after(const Deal* deal, Move move) noexcept nogil:
    cdef int rank = move.card & 15
    if deal.rush or rank < JACK:
        return deal.fixed_type
    return BY_ANY if rank > JACK else move.choice if move.card == JACK else JACK_TYPES[move.card >> 4]


cdef inline uint64_t playable_after(const Deal* deal, Move move) noexcept nogil:
    return ACES | (named_by(move.choice) if move.card & 15 == ACE else matching(move.card, type_after(deal, move)))


cdef inline void open_with(Deal* deal, int card) noexcept nogil:
    deal.pile = bit(card)
    deal.fixed_type = BY_COLOUR if deal.rush else BY_ANY
    deal.playable = RED_CARDS | BLACK_CARDS if card & 15 == ACE else ACES | matching(card, deal.fixed_type)


cdef inline int points_of(uint64_t cards) noexcept nogil:
    cdef int points = 0
    while cards:
        points += POINTS[lowest(cards) & 15]
        cards &= cards - 1
    return points


cdef inline int take_from_stock(Deal* deal, Dice* dice) noexcept nogil:
    """Tries places until one holds a card. So playouts with the same dice draw the same cards, as far as they can."""
    cdef uint64_t places = 0
    cdef int tries = 0
    while True:
        if tries % 10 == 0:
            places = next_bits(dice)
        if deal.stock >> (places & 63) & 1:
            deal.stock ^= bit(places & 63)
            return places & 63
        places >>= 6
        tries += 1


cdef void draw(Deal* deal, int seat, Dice* dice) noexcept nogil:
    if not deal.stock:
        if not deal.pile & (deal.pile - 1):
            return
        deal.stock = deal.pile
        open_with(deal, take_from_stock(deal, dice))
    deal.hands[seat] |= bit(take_from_stock(deal, dice))


cdef inline void lay(Deal* deal, Move move) noexcept nogil:
    """The card and what it puts in force, without its effect on the turn."""
    deal.hands[deal.to_move] &= ~bit(move.card)
    deal.pile |= bit(move.card)
    deal.playable = playable_after(deal, move)
    deal.fixed_type = type_after(deal, move)


cdef inline void play(Deal* deal, Move move, Dice* dice) noexcept nogil:
    cdef int seat = deal.to_move
    lay(deal, move)
    if move.card & 15 == QUEEN:
        deal.lacks[1 - seat] = 0
        for _ in range(QUEEN_DRAWS):
            draw(deal, 1 - seat, dice)
    if not deal.hands[seat]:
        deal.winner = seat
    elif move.card & 15 != KING:
        deal.to_move = 1 - seat


cdef inline bint can_play_after_any_draw(Deal* deal, Dice* dice) noexcept nogil:
    """If not, the turn has passed."""
    cdef int seat = deal.to_move
    if deal.hands[seat] & deal.playable:
        return True
    deal.lacks[seat] = deal.playable
    draw(deal, seat, dice)
    if deal.hands[seat] & deal.playable:
        return True
    deal.to_move = 1 - seat
    return False
