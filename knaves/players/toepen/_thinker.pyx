"""Toepen's search. Cards and actions are the numbers of rules.pxi, and hands are bit sets."""

from libc.stdlib cimport calloc, free, malloc

include "playout.pxi"
include "worlds.pxi"
include "search.pxi"

PHASES = ("exchange", "challenge", "knock", "answer", "play", "over")
NO_ACTION, YES_ACTION = NO, YES


cdef int checked(int number, int limit) except -1:
    if not 0 <= number < limit:
        raise ValueError(f"{number} is not from 0 to {limit - 1}")
    return number


cdef class Thinker:
    """Is told a deal as one seat has seen it, and then chooses for that seat."""

    cdef Knowledge known
    cdef Model model
    cdef bytes weights

    def __init__(self, int seat, int dealer, lives_left, int deals_to_come, int max_deals, bytes weights=None):
        cdef int[SEATS] lives = [checked(left, 100) for left in lives_left]
        if weights is not None and len(weights) != sizeof(Network):
            raise ValueError("the weights do not fit the network")
        self.weights = weights
        self.model.prospects = Prospects(checked(deals_to_come, max_deals), max_deals)
        self.known.seat = checked(seat, SEATS)
        self.known.holdings = 0
        start_deal(&self.known.deal, checked(dealer, SEATS), lives)
        for seat in range(SEATS):
            self.model.networks[seat] = NULL if weights is None else <Network*><char*>weights
            note_new_hand(&self.known, seat)

    def receive(self, uint32_t hand):
        if count(hand) != HAND_SIZE:
            raise ValueError("a hand has four cards")
        self.known.deal.seats[self.known.seat].hand = hand

    def hear_tens(self, int seat, int tens):
        self.known.holding[self.known.held[checked(seat, SEATS)]].tens = checked(tens, HAND_SIZE + 1)
        self.known.deal.seats[seat].tens = tens

    def hear_jacks(self, int seat, int jacks):
        cdef Seat* player = &self.known.deal.seats[checked(seat, SEATS)]
        player.jacks = checked(jacks, HAND_SIZE + 1) + count(player.played & JACKS)
        self.known.holding[self.known.held[seat]].jacks = player.jacks

    def see(self, int action):
        if self.known.deal.phase == OVER or (self.known.deal.phase == PLAY) != (checked(action, YES + 1) < NO):
            raise ValueError("the action does not belong to this phase")
        note_action(&self.known, action)

    def see_challenge(self, uint32_t discards):
        self.known.deal.discards = discards
        self.see(YES)

    def expect_habit(self, int seat, int phase, float yes, float no):
        self.model.habits[checked(seat, SEATS)][checked(phase, PLAY)] = Habit(yes, no)

    def state(self):
        cdef Choice choice
        cdef const Deal* deal = &self.known.deal
        choice.size = 0
        if deal.phase != OVER and deal.to_move == self.known.seat:
            list_actions(deal, &choice)
        lives = tuple([deal.seats[seat].left for seat in range(SEATS)])
        return PHASES[deal.phase], deal.to_move, lives, [choice.actions[option] for option in range(choice.size)]

    def imagine(self, uint64_t seed):
        cdef Dice dice = seeded(seed)
        cdef World world
        cdef Deal deal
        if deal_world(&self.known, &world, &dice) == 0:
            return None
        lay_out(&self.known, &world, &deal)
        return [deal.seats[seat].hand for seat in range(SEATS)]

    def choose(self, long work, uint64_t seed):
        if not self.state()[3]:
            raise ValueError("the seat has nothing to choose")
        cdef Dice dice = seeded(seed)
        cdef Model model = self.model
        cdef Trials trials
        cdef Worlds* worlds = <Worlds*>calloc(1, sizeof(Worlds))
        cdef World* room = <World*>malloc(MAX_WORLDS * sizeof(World))
        memset(&trials, 0, sizeof(Trials))
        try:
            if worlds == NULL or room == NULL:
                raise MemoryError
            worlds.all = room
            with nogil:
                run_trials(&self.known, &model, worlds, &trials, work, &dice)
        finally:
            free(room)
            free(worlds)
        cdef int option = choose_option(&trials, &dice)
        return trials.choice.actions[option], trials.deals_won[option] / max(trials.playouts, 1.0)
