# The playout policy: a network with one hidden layer, in 16-bit integers, that rates each card a seat may play.

include "features.pxi"

cdef extern from "players/knaves/layer.h" nogil:
    enum:
        UNITS "KN_UNITS"
    ctypedef struct Layer "kn_layer":
        int16_t units[UNITS]
    void kn_add_rows(Layer* total, const Layer* start, const int16_t* rows, const int* chosen, int count)

cdef enum:
    LOGIT = 1 << 14  # a rating of this much more makes a card e times as likely

# One role's weights. They are small enough that no sum of rows overflows.
ctypedef struct Network:
    int16_t rows[ROWS][UNITS]
    int16_t output[UNITS]

ctypedef struct Ratings:
    int cards[MAX_HAND]
    int values[MAX_HAND]
    int size
    int best


cdef inline void add_rows(
    Layer* total, const Layer* start, const Network* network, const Features* features
) noexcept nogil:
    kn_add_rows(total, start, &network.rows[0][0], features.rows, features.size)


cdef inline int output_of(const Layer* layer, const Network* network) noexcept nogil:
    cdef int unit, total = 0
    cdef int16_t active
    for unit in range(UNITS):
        active = layer.units[unit] if layer.units[unit] > 0 else 0
        total += active * network.output[unit]
    return total


cdef void rate(
    Ratings* ratings, const Network* networks, const Terms* terms, const Play* play, uint64_t cards
) noexcept nogil:
    """Rates some of the mover's playable cards, from the lowest up."""
    cdef const Network* network = networks + role_of(play)
    cdef Features features
    cdef Layer of_table, of_suit, of_card
    cdef Suit suit
    cdef int ranks, value, size = 0, best = 0, top = -0x7FFFFFFF
    memset(&of_table, 0, sizeof(Layer))
    table_features(&features, terms, play)
    add_rows(&of_table, &of_table, network, &features)
    while cards:
        suit = see_suit(terms, play, lowest(cards) >> 4)
        ranks = holding(cards, suit.index)
        cards &= ~suit_mask(suit.index)
        suit_features(&features, terms, play, suit)
        add_rows(&of_suit, &of_table, network, &features)
        while ranks:
            card_features(&features, terms, play, suit, lowest(ranks))
            add_rows(&of_card, &of_suit, network, &features)
            value = output_of(&of_card, network)
            ratings.cards[size], ratings.values[size] = 16 * suit.index + lowest(ranks), value
            best = size if value > top else best
            top = max(top, value)
            size += 1
            ranks &= ranks - 1
    ratings.size, ratings.best = size, best


cdef inline int favourite(const Network* networks, const Terms* terms, const Play* play) noexcept nogil:
    cdef uint64_t cards = distinct(terms, play)
    cdef Ratings ratings
    if not cards & cards - 1:
        return lowest(cards)
    rate(&ratings, networks, terms, play, cards)
    return ratings.cards[ratings.best]


cdef inline void play_out(const Network* networks, const Terms* terms, Play* play) noexcept nogil:
    while play.tricks_left:
        lay(terms, play, favourite(networks, terms, play))


cdef inline double decay(double x) noexcept nogil:
    """Close to exp(-x) for x >= 0, and unlike the C library's the same on every machine."""
    cdef double power = 1.0 / (1.0 + x / 16 + x * x / 512)
    power *= power
    power *= power
    power *= power
    return power * power


cdef inline void odds_of(double* odds, const Ratings* ratings, double sharpness) noexcept nogil:
    """The chance that each rated card is played."""
    cdef int index
    cdef double total = 0
    for index in range(ratings.size):
        odds[index] = decay((<double>ratings.values[ratings.best] - ratings.values[index]) * (sharpness / <int>LOGIT))
        total += odds[index]
    total = 1 / total
    for index in range(ratings.size):
        odds[index] *= total


cdef inline int grudge(const double* chances, int seat) noexcept nogil:
    """A point to a rival hurts in proportion to that rival's chance of winning the match."""
    cdef double left = chances[left_of(seat)], right = chances[right_of(seat)]
    return <int>(0.5 + <int>MAX_GRUDGE * left / (left + right))


cdef inline double margin(const Terms* terms, const Play* play, int seat) noexcept nogil:
    """What the policy plays for: the seat's points less its rivals', each weighed by the grudge."""
    cdef double share = terms.grudges[seat] / <double>MAX_GRUDGE
    return play.points[seat] - share * play.points[left_of(seat)] - (1 - share) * play.points[right_of(seat)]
