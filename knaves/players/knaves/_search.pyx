"""The search behind `normal` and `expert` in Knaves: integers in, a card out. `_search.pyi` describes it."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

include "play.pxi"
include "policy.pxi"
include "worlds.pxi"
include "reading.pxi"
include "chances.pxi"
include "race.pxi"

# What one logit of the policy stands for, in points, and the most that it is believed.
cdef double POINTS_A_LOGIT = 0.06
cdef double MAX_PRIOR = 0.8

cdef Network[ROLES] NETWORKS


def load_policy(const uint8_t[::1] data):
    cdef int16_t* weights = <int16_t*>NETWORKS
    cdef Py_ssize_t index
    if data.shape[0] != <Py_ssize_t>sizeof(NETWORKS):
        raise ValueError("the policy's weights do not fit its features")
    for index in range(data.shape[0] // 2):
        weights[index] = <int8_t>data[2 * index + 1] * 256 + data[2 * index]


cdef class Search:
    cdef Terms terms
    cdef Play play
    cdef Standing standing
    cdef Worlds worlds
    cdef History history
    cdef Reader reader
    cdef Race race
    cdef int seat
    cdef int hand_size

    def __cinit__(self, int seat, int hand_size, int first_leader, int turned_up, int trump, jacks, int last):
        cdef int[4] penalties = jacks
        set_jacks(&self.terms, penalties)
        self.terms.trump, self.terms.last, self.terms.undealt = trump, last, hand_size < MAX_HAND
        self.seat, self.hand_size = seat, hand_size
        self.play.unplayed, self.play.tricks_left, self.play.mover = ALL_CARDS ^ bit(turned_up), hand_size, first_leader

    def __dealloc__(self):
        PyMem_Free(self.worlds.splits)

    def replay(self, cards, uint64_t forced):
        cdef Choice* choice
        cdef int card, rival, index
        for card in cards:
            if self.play.mover != self.seat:
                rival = self.play.mover == right_of(self.seat)
                if not forced & bit(card):
                    choice = &self.history.choices[rival][self.history.sizes[rival]]
                    choice.before, choice.card = self.play, card
                    self.history.sizes[rival] += 1
                for index in range(self.history.sizes[rival]):
                    self.history.choices[rival][index].before.hands[self.play.mover] |= bit(card)
            lay(&self.terms, &self.play, card)

    def set_standing(self, scores, points, int target, int deals_to_come):
        self.standing.scores, self.standing.target, self.standing.deals_to_come = scores, target, deals_to_come
        self.play.points = points
        take_stock(&self.standing, &self.terms, &self.play, self.hand_size)

    def set_cards(self, uint64_t hand, seen, owed, room, splits):
        cdef Split* split
        cdef double running_weight = 0
        if not splits:
            raise ValueError("no deal fits what is known")
        PyMem_Free(self.worlds.splits)
        self.worlds.splits = <Split*>PyMem_Malloc(len(splits) * sizeof(Split))
        if not self.worlds.splits:
            raise MemoryError
        self.play.hands[self.seat] = hand
        self.worlds.seen, self.worlds.owed, self.worlds.room, self.worlds.size = seen, owed, room, len(splits)
        for index, (allowed, alone, weight) in enumerate(splits):
            running_weight += <double>weight
            split = &self.worlds.splits[<int>index]
            split.allowed, split.alone, split.running_weight = allowed, alone, running_weight

    def worlds_drawn(self, int number, uint64_t seed, bint reads):
        cdef Dice dice = seeded(seed)
        cdef World world
        self.start_reading()
        for _ in range(number):
            self.next_world(&world, &dice, reads)
            yield world.hands[0], world.hands[1]

    def best_card(self, uint64_t seed, effort):
        cdef Ratings ratings
        cdef double logits
        cdef int index
        rate(&ratings, NETWORKS, &self.terms, &self.play, distinct(&self.terms, &self.play))
        memset(&self.race, 0, sizeof(Race))
        for index in range(ratings.size):
            logits = (<double>ratings.values[ratings.best] - ratings.values[index]) / <int>LOGIT
            enter(&self.race, ratings.cards[index], -min(POINTS_A_LOGIT * logits, MAX_PRIOR))
        return self.decide(seed, effort)

    def best_demand(self, cards, uint64_t seed, effort):
        memset(&self.race, 0, sizeof(Race))
        enter(&self.race, FREE, 0)
        for card in cards[:MAX_HAND]:
            enter(&self.race, card, 0)
        card = self.decide(seed, effort)
        return None if card == FREE else card

    cdef int decide(self, uint64_t seed, effort) except -2:
        cdef int work = effort.work
        cdef double deviations = effort.deviations
        cdef bint reads = effort.reads
        with nogil:
            self.run(seeded(seed), work, deviations, reads)
        return self.race.cards[front_runner(&self.race)]

    cdef void run(self, Dice dice, int work, double deviations, bint reads) noexcept nogil:
        cdef Play play = self.play
        cdef World world
        cdef int cards_left = 3 * play.tricks_left - play.place
        self.start_reading()
        while self.race.runners > 1 and work > self.reader.work:
            for _ in range(WORLDS_A_LAP):
                self.next_world(&world, &dice, reads)
                play.hands[left_of(self.seat)], play.hands[right_of(self.seat)] = world.hands[0], world.hands[1]
                run_world(&self.race, NETWORKS, &self.terms, &self.standing, &play, self.seat)
            work -= WORLDS_A_LAP * (self.race.runners * cards_left + WORLD_WORK)
            drop_stragglers(&self.race, deviations)

    cdef void start_reading(self) noexcept nogil:
        self.reader.networks, self.reader.terms = NETWORKS, &self.terms
        self.reader.worlds, self.reader.history = &self.worlds, &self.history
        self.reader.visits = self.reader.work = 0

    cdef void next_world(self, World* world, Dice* dice, bint reads) noexcept nogil:
        if reads:
            read_world(world, &self.reader, dice)
        else:
            draw_world(world, &self.worlds, dice)
