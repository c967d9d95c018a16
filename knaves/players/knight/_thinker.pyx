"""A Knight's search: plays every move out in the same worlds, and drops those that fall behind. It is seat 0."""

include "playout.pxi"

cdef enum:
    DECK_SIZE = 52
    MOST_POINTS = 416
    BATCH = 64

MOST_DEAL_POINTS = MOST_POINTS
# In a deal's worth. A move is not told from the best when it is surely this close.
cdef double PRECISION = 0.003

ctypedef struct Knowledge:
    Deal deal  # the rival's hand holds only the cards that it is known to have, and the stock all unseen ones
    int hidden
    uint64_t allowed[DECK_SIZE]  # for each hidden card. Each set holds those before it.

ctypedef struct Trial:
    Move move
    bint dropped
    int wins
    double worth
    double squared_gaps[MAX_MOVES]


cdef void deal_world(const Knowledge* known, Deal* deal, Dice* dice) noexcept nogil:
    """As the sets are nested, this makes all hands that fit equally likely."""
    cdef uint64_t allowed, card
    deal[0] = known.deal
    for place in range(known.hidden):
        allowed = deal.stock & known.allowed[place]
        card = bit(pick_bit(dice, allowed if allowed else deal.stock))
        deal.hands[1] |= card
        deal.stock ^= card


cdef class Thinker:
    cdef Knowledge known
    cdef Policy policy
    cdef double[2 * MOST_POINTS + 1] worths
    cdef Trial[MAX_MOVES] trials
    cdef int moves, leader, playouts
    cdef long work

    def __init__(self, bint rush, uint64_t hand, uint64_t pile, uint64_t unseen, uint64_t playable, int fixed_type):
        if not hand or (hand | pile | unseen) & ~(RED_CARDS | BLACK_CARDS) or not BY_RANK <= fixed_type <= BY_ANY:
            raise ValueError("these are not the cards of a deal in play")
        memset(&self.known, 0, sizeof(Knowledge))
        cdef Deal* deal = &self.known.deal
        deal.rush, deal.hands[0], deal.pile, deal.stock = rush, hand, pile, unseen
        deal.playable, deal.fixed_type, deal.winner = playable, fixed_type, NOBODY

    def expect_rival(self, uint64_t known, hidden):
        cdef Deal* deal = &self.known.deal
        if known & ~deal.stock or len(hidden) > count(deal.stock & ~known) or not (known or hidden):
            raise ValueError("the unseen cards do not make up the rival's hand")
        deal.hands[1], deal.stock = known, deal.stock & ~known
        self.known.hidden = len(hidden)
        for place in range(self.known.hidden):
            self.known.allowed[place] = hidden[place]
        deal.lacks[1] = ~(known | self.known.allowed[self.known.hidden - 1]) if hidden else ~known

    def imagine(self, uint64_t seed):
        cdef Dice dice = seeded(seed)
        cdef Deal deal
        deal_world(&self.known, &deal, &dice)
        return deal.hands[1]

    def after(self, int card, int choice):
        cdef Dice dice = seeded(0)
        cdef Deal deal
        deal_world(&self.known, &deal, &dice)
        play(&deal, self.checked(card, choice), &dice)
        return deal.playable, deal.to_move, count(deal.hands[1]), count(deal.stock), points_won(&deal, 0)

    cdef Move checked(self, int card, int choice) except *:
        if not (0 <= card < 64 and self.known.deal.hands[0] >> card & 1 and 0 <= choice < TERMS):
            raise ValueError("that is no move from this hand")
        return Move(card, choice)

    def choose(self, moves, bytes policy, bytes worths, long work, uint64_t seed):
        if len(policy) != sizeof(Policy) or len(worths) != sizeof(self.worths) or not 0 < len(moves) <= MAX_MOVES:
            raise ValueError("the moves, the policy or the worths have the wrong size")
        if not (self.known.hidden or self.known.deal.hands[1]):
            raise ValueError("the rival has no cards")
        cdef Dice dice = seeded(seed)
        memcpy(&self.policy, <char*>policy, sizeof(Policy))
        memcpy(self.worths, <char*>worths, sizeof(self.worths))
        memset(self.trials, 0, len(moves) * sizeof(Trial))
        self.moves, self.leader, self.playouts, self.work = len(moves), 0, 0, 0
        for place, (card, choice) in enumerate(moves):
            self.trials[<int>place].move = self.checked(card, choice)
        with nogil:
            self.race(work, &dice)
        return self.leader, <double>self.trials[self.leader].wins / self.playouts

    cdef void race(self, long work, Dice* dice) noexcept nogil:
        while True:
            self.try_moves(dice)
            if self.playouts % BATCH == 0 or self.work >= work:
                # The standard for dropping a move is lowered as the work runs out.
                if self.is_settled(9 - 8 * <double>self.work / work) or self.work >= work:
                    return

    cdef void try_moves(self, Dice* dice) noexcept nogil:
        cdef double[MAX_MOVES] worths
        cdef Dice[2] draws, luck
        cdef Deal start, end
        cdef Trial* trial
        cdef int place, other
        deal_world(&self.known, &start, dice)
        luck[0], luck[1] = seeded(next_bits(dice)), seeded(next_bits(dice))
        for place in range(self.moves):
            trial, worths[place] = &self.trials[place], 0
            if trial.dropped:
                continue
            end, draws[0], draws[1] = start, luck[0], luck[1]
            play(&end, trial.move, &draws[1])
            self.work += 2 + play_out(&end, &self.policy, &self.policy, draws)
            worths[place] = self.worths[MOST_POINTS + min(max(points_won(&end, 0), -MOST_POINTS), MOST_POINTS)]
            trial.worth += worths[place]
            trial.wins += end.winner == 0
            for other in range(place):
                trial.squared_gaps[other] += (worths[place] - worths[other]) * (worths[place] - worths[other])
        self.playouts += 1

    cdef bint is_settled(self, double squared_errors) noexcept nogil:
        """Finds the leading move, and drops those that are so many standard errors behind it."""
        cdef int place, rivals = 0
        cdef double behind, squares, variance
        for place in range(self.moves):
            if not self.trials[place].dropped and self.trials[place].worth > self.trials[self.leader].worth:
                self.leader = place
        for place in range(self.moves):
            if place == self.leader or self.trials[place].dropped:
                continue
            behind = (self.trials[self.leader].worth - self.trials[place].worth) / self.playouts
            squares = 1 + self.trials[max(place, self.leader)].squared_gaps[min(place, self.leader)]
            variance = (squares / self.playouts - behind * behind) / self.playouts
            self.trials[place].dropped = (behind + PRECISION) * (behind + PRECISION) > squared_errors * variance
            rivals += not self.trials[place].dropped
        return rivals == 0
