# The race: every option is played out in the same worlds, and drops out once another is surely as good.

cdef enum:
    FREE = -1  # the option that forces no card
    MAX_OPTIONS = MAX_HAND + 1
    WORLDS_A_LAP = 16
    WORLD_WORK = 4  # Dealing a world takes about as long as playing this many cards.

# How far, in points, an option's prior is taken to be out: widely for dropping it, narrowly for choosing.
cdef double WIDE_DOUBT = 0.6
cdef double NARROW_DOUBT = 0.2
# A difference too small to be worth finding, and the squared surprise that the next world may always bring.
cdef double TRIFLE = 0.015
cdef double SURPRISE = 9

ctypedef struct Race:
    int cards[MAX_OPTIONS]
    double priors[MAX_OPTIONS]  # in points
    double sums[MAX_OPTIONS]  # of utility
    double squares[MAX_OPTIONS][MAX_OPTIONS]  # of the differences in utility
    int running[MAX_OPTIONS]
    int runners
    int worlds
    # Over all pairs of options. Their ratio turns utility into points.
    double utility_squares
    double margin_squares

ctypedef struct Estimate:
    double mean
    double variance


cdef void enter(Race* race, int card, double prior) noexcept nogil:
    cdef int option = race.runners
    race.cards[option], race.priors[option], race.running[option] = card, prior, option
    race.runners += 1


cdef void run_world(
    Race* race, const Network* networks, const Terms* terms, const Standing* standing, const Play* start, int seat
) noexcept nogil:
    cdef double utilities[MAX_OPTIONS]
    cdef double margins[MAX_OPTIONS]
    cdef double square
    cdef Play play
    cdef int lane, other, option
    for lane in range(race.runners):
        option, play = race.running[lane], start[0]
        if race.cards[option] != FREE and playable(&play) & bit(race.cards[option]):
            lay(terms, &play, race.cards[option])
        play_out(networks, terms, &play)
        margins[lane] = margin(terms, &play, seat)
        utilities[lane] = win_chance(standing, &play, seat) + standing.point * margins[lane]
        race.sums[option] += utilities[lane]
        for other in range(lane):
            square = (utilities[lane] - utilities[other]) * (utilities[lane] - utilities[other])
            race.squares[option][race.running[other]] += square
            race.utility_squares += square
            race.margin_squares += (margins[lane] - margins[other]) * (margins[lane] - margins[other])
    race.worlds += 1


cdef Estimate advantage(const Race* race, int one, int two, double doubt) noexcept nogil:
    """How many points better one option is than another, by their playouts and their priors together."""
    cdef double scale = sqrt((race.margin_squares + 1) / race.utility_squares) if race.utility_squares else 0
    cdef double worlds = race.worlds
    cdef double mean = scale * (race.sums[one] - race.sums[two]) / worlds
    cdef double squares = scale * scale * race.squares[max(one, two)][min(one, two)]
    cdef double noise = (squares - worlds * mean * mean + SURPRISE) / (worlds * worlds)
    cdef double trust = doubt * doubt / (doubt * doubt + noise)
    return Estimate(trust * mean + (1 - trust) * (race.priors[one] - race.priors[two]), trust * noise)


cdef int front_runner(const Race* race) noexcept nogil:
    cdef int lane, best = race.running[0]
    for lane in range(1, race.runners):
        if advantage(race, race.running[lane], best, NARROW_DOUBT).mean > 0:
            best = race.running[lane]
    return best


cdef void drop_stragglers(Race* race, double deviations) noexcept nogil:
    cdef int lane, option, kept = 0, best = front_runner(race)
    cdef Estimate lead
    for lane in range(race.runners):
        option = race.running[lane]
        lead = advantage(race, best, option, WIDE_DOUBT)
        if option == best or lead.mean + TRIFLE < deviations * sqrt(lead.variance):
            race.running[kept] = option
            kept += 1
    race.runners = kept
