# What the end of a deal is worth to a seat: its chance of winning the match, and a small price on its lead in lives.

cdef enum:
    # Beyond these the chances hardly change, so longer matches are looked up as the nearest one in the table.
    HORIZON = 20
    MOST_LIVES = 16
    MOST_LIVES_OF_WEAKEST = 10

# Roughly how often a deal's loser loses 1, 2 and 3 lives.
cdef float[3] LOSS_CHANCES = [0.65, 0.27, 0.08]
# By deals to come, and by the lives left to the seat and to its rivals, less one.
cdef float WIN_CHANCES[HORIZON + 1][MOST_LIVES][MOST_LIVES][MOST_LIVES]

ctypedef struct Prospects:
    int deals_to_come
    int max_deals


cdef inline float win_chance(int deals_to_come, int mine, int left, int right) noexcept nogil:
    cdef int weakest = min(mine, left, right)
    if weakest <= 0:
        return mine > 0
    cdef int shift = 1 + max(0, weakest - MOST_LIVES_OF_WEAKEST)
    cdef int last = MOST_LIVES - 1
    if deals_to_come == 0:
        return mine >= max(left, right)
    mine, left, right = min(mine - shift, last), min(left - shift, last), min(right - shift, last)
    return WIN_CHANCES[min(deals_to_come, HORIZON)][mine][left][right]


cdef float chance_before_deal(int later, int mine, int left, int right) noexcept nogil:
    cdef float total = 0
    cdef int one, other
    for one in range(1, 4):
        for other in range(1, 4):
            total += LOSS_CHANCES[one - 1] * LOSS_CHANCES[other - 1] * (
                win_chance(later, mine, left - one, right - other)
                + win_chance(later, mine - one, left, right - other)
                + win_chance(later, mine - one, left - other, right)
            )
    return total / SEATS


cdef void fill_win_chances() noexcept nogil:
    cdef int deals, mine, left, right
    cdef float chance
    for deals in range(1, HORIZON + 1):
        for mine in range(MOST_LIVES):
            for left in range(MOST_LIVES):
                for right in range(left + 1):
                    chance = chance_before_deal(deals - 1, mine + 1, left + 1, right + 1)
                    WIN_CHANCES[deals][mine][left][right] = WIN_CHANCES[deals][mine][right][left] = chance


fill_win_chances()


cdef inline double worth_of_lives(const Prospects* prospects, int mine, int left, int right) noexcept nogil:
    # The price keeps a safe or a lost seat playing well. In a match of one deal, a life counts as much as the win.
    cdef double price = 0.004 + 1.0 / (prospects.max_deals * prospects.max_deals)
    return win_chance(prospects.deals_to_come, mine, left, right) + price * (mine - 0.5 * (left + right))


cdef inline double worth(const Prospects* prospects, const Deal* deal, int seat) noexcept nogil:
    cdef int left = left_of(seat)
    return worth_of_lives(prospects, deal.seats[seat].left, deal.seats[left].left, deal.seats[left_of(left)].left)


cdef double worth_of_a_life(const Prospects* prospects, const Deal* deal, int seat) noexcept nogil:
    """The scale of this standing: winning a quiet deal, and not losing it, adds a life and a half to the lead."""
    cdef int mine = deal.seats[seat].left
    cdef int left = deal.seats[left_of(seat)].left, right = deal.seats[left_of(left_of(seat))].left
    cdef double won = worth_of_lives(prospects, mine, left - 1, right - 1)
    cdef double lost = worth_of_lives(prospects, mine - 1, left, right - 1)
    lost += worth_of_lives(prospects, mine - 1, left - 1, right)
    return max((won - lost / 2) / 1.5, 0.004)
