# What a deal's points are worth in the match.

# IEEE 754 fixes every bit of a square root, as it does of + - * and /.
from libc.math cimport sqrt

# What a point counts for by itself, so that play stays sensible in a match that is as good as decided.
# In an even match a point moves the chance of winning by about 0.22 on the same scale.
cdef double PRIDE = 0.15
# A single deal from level scores is played for its points, as the environments pay it. Winning it counts as two more.
cdef double SINGLE_DEAL_POINT = 0.5

ctypedef struct Standing:
    int scores[3]
    int target
    int deals_to_come  # at most, after this one
    double deviation  # of one seat's points in a deal
    double pace  # the points a deal by which the highest total grows
    double point  # the utility of a point in itself


cdef double spread(const Standing* standing, const int* totals, double more_deals) noexcept nogil:
    """The lead that makes a seat e times as likely to win as another."""
    cdef int gap = standing.target - max(totals[0], totals[1], totals[2])
    cdef double deals = min(1 + (gap - 1) / standing.pace, standing.deals_to_come) if gap > 0 else 0
    return standing.deviation * sqrt(deals + more_deals)


cdef void win_chances(double* chances, const int* totals, double width) noexcept nogil:
    cdef int seat, top = max(totals[0], totals[1], totals[2])
    cdef double total = 0
    for seat in range(3):
        chances[seat] = decay((top - totals[seat]) / width) if width else <double>(totals[seat] == top)
        total += chances[seat]
    if width:  # Else the match is over, and joint winners each win in full.
        for seat in range(3):
            chances[seat] /= total


cdef void add_points(int* totals, const Standing* standing, const Play* play) noexcept nogil:
    cdef int seat
    for seat in range(3):
        totals[seat] = standing.scores[seat] + play.points[seat]


cdef void take_stock(Standing* standing, Terms* terms, const Play* play, int hand_size) noexcept nogil:
    """Works out how uncertain the match is, and from that whom each seat most wants to hold back."""
    cdef double chances[3]
    cdef int totals[3]
    cdef double dealt = 3.0 * hand_size / 52, variance = 0.3 * hand_size, gain = hand_size, width
    cdef int index
    for index in range(4):
        variance += 0.2 * dealt * terms.jacks[index] * terms.jacks[index]
        gain -= dealt * terms.jacks[index]
    standing.deviation = sqrt(variance)
    standing.pace = max(gain / 3, 0) + 0.4 * standing.deviation
    add_points(totals, standing, play)
    width = spread(standing, totals, <double>play.tricks_left / hand_size)
    standing.point = PRIDE / width
    win_chances(chances, totals, width)
    for index in range(3):
        terms.grudges[index] = grudge(chances, index)
    if not standing.deals_to_come and standing.scores[0] == standing.scores[1] == standing.scores[2]:
        standing.point = SINGLE_DEAL_POINT
        terms.grudges[0] = terms.grudges[1] = terms.grudges[2] = MAX_GRUDGE // 2


cdef double win_chance(const Standing* standing, const Play* play, int seat) noexcept nogil:
    cdef double chances[3]
    cdef int totals[3]
    add_points(totals, standing, play)
    win_chances(chances, totals, spread(standing, totals, 0))
    return chances[seat]
