"""`_sampler.pxd` documents this module."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from knaves.engine._rules cimport card_tuple
from knaves.engine.bits cimport bit, count, lowest
from knaves.engine.cards cimport TWO, list_cards
from knaves.engine.random cimport random_below

from knaves.engine.standing import Layout
from knaves.support.errors import KnavesError


cdef enum:
    UNPLACED = 255
    LONGEST_CYCLE = 4  # Hands with voids may be able to trade only in a ring, of at most one hand for each suit.
    TIGHT_PLACES = 16  # With so few open, a ring may be the only way to some worlds, so rings are offered more often.


cdef bint augment(World* world, const CardSet* allowed, int place, CardSet* tried) noexcept nogil:
    """Finds the place a card, moving others along as needed."""
    cdef int card
    while allowed[place] & ~tried[0]:
        card = lowest(allowed[place] & ~tried[0])
        tried[0] |= bit(card)
        if world.places[card] == UNPLACED or augment(world, allowed, world.places[card], tried):
            world.order[place], world.places[card] = card, place
            return True
    return False


cdef inline void put(World* world, int place, int card) noexcept nogil:
    world.order[place], world.places[card] = card, place


cdef void narrow(CardSet* narrowed, const CardSet* allowed, const Bounds* quota) except *:
    """Sets places aside for and against the quota's cards, so that any matching meets it."""
    cdef int place, needed = quota.least, barred = quota.end - quota.first - quota.most
    for place in range(quota.first, quota.end):
        needed -= allowed[place] & ~quota.cards == 0 and count(allowed[place]) == 1
        barred -= allowed[place] & quota.cards == 0 and count(allowed[place]) == 1
    for place in range(quota.first, quota.end):
        if count(allowed[place]) > 1 and narrowed[place] == allowed[place]:
            if needed > 0:
                narrowed[place] &= quota.cards
                needed -= 1
            elif barred > 0:
                narrowed[place] &= ~quota.cards
                barred -= 1
    if needed > 0 or barred > 0:
        raise KnavesError("no deal fits what has been seen")


cdef inline void offer_ring(Sampler sampler, World* world, int length, Random* random) noexcept nogil:
    cdef int ring[LONGEST_CYCLE]
    cdef int index
    cdef CardSet chosen = 0
    for index in range(length):
        ring[index] = sampler.open_places[random_below(random, sampler.open_count)]
        chosen |= bit(ring[index])
    if count(chosen) == length:
        sampler._rotate(world, ring, length)


cdef class Sampler:
    def __cinit__(self, shuffles):
        self._earlier, orders = [], []
        for shuffle in shuffles:
            self._match(shuffle)
            self._earlier.append(card_tuple(self.first_world.order, self.size))
            orders.append(self.first_world.order[:DECK_SIZE])
        self._earlier.pop()
        self._last, self._earlier_orders = len(self._earlier), b"".join(orders)
        self._orders = self._earlier_orders

    def layout(self, int seats, int hand_size, uint64_t seed):
        cdef Random random = Random(seed)
        cdef World world = self.first_world
        self.mix(&world, SETTLING_SWEEPS, &random)
        orders = self._earlier + [card_tuple(world.order, self.size)]
        first = orders[0]
        hands = tuple([first[seat * hand_size : (seat + 1) * hand_size] for seat in range(seats)])
        return Layout(hands, first[seats * hand_size :], tuple(orders[1:]))

    cdef const uint8_t* order(self, const World* world, int shuffle) noexcept nogil:
        if shuffle == self._last:
            return world.order
        return self._orders + shuffle * DECK_SIZE

    cdef int exchange(self, World* world, int place, Random* random) noexcept nogil:
        cdef int pair[2]
        pair[0] = place
        pair[1] = world.places[self.choices[place][random_below(random, self.choice_counts[place])]]
        return pair[1] if pair[1] != place and self._rotate(world, pair, 2) else -1

    cdef void mix(self, World* world, int sweeps, Random* random) noexcept nogil:
        cdef int index, length
        for _ in range(sweeps if self.open_count else 0):
            for index in range(self.open_count):
                self.exchange(world, self.open_places[index], random)
            for _ring in range(self.open_count if self.open_count <= TIGHT_PLACES else 1):
                for length in range(3, LONGEST_CYCLE + 1):
                    offer_ring(self, world, length, random)

    cdef bint _rotate(self, World* world, const int* places, int length) noexcept nogil:
        """Gives each of the places the card of the one before it, if the evidence allows."""
        cdef int cards[LONGEST_CYCLE]
        cdef int index
        for index in range(length):
            cards[index] = world.order[places[index - 1 if index else length - 1]]
            if not self.allowed[places[index]] & bit(cards[index]):
                return False
        for index in range(length):
            put(world, places[index], cards[index])
        if self._meets_quotas(world, places, length):
            return True
        for index in range(length):
            put(world, places[index - 1 if index else length - 1], cards[index])
        return False

    cdef bint _meets_quotas(self, const World* world, const int* places, int length) noexcept nogil:
        cdef const Bounds* quota
        cdef int index, place, held
        cdef CardSet moved = 0
        for index in range(length):
            moved |= bit(world.order[places[index]])
        for index in range(self.quota_count):
            quota, held = &self.quotas[index], 0
            if moved & quota.cards:
                for place in range(quota.first, quota.end):
                    held += quota.cards >> world.order[place] & 1
                if not quota.least <= held <= quota.most:
                    return False
        return True

    cdef void _match(self, shuffle) except *:
        cdef CardSet narrowed[DECK_SIZE]
        cdef CardSet known = 0, tried
        cdef int place
        if len(shuffle.allowed) > DECK_SIZE or len(shuffle.quotas) > MAX_QUOTAS:
            raise ValueError("a shuffle has too many places or quotas")
        self.size, self.open_count, self.quota_count = len(shuffle.allowed), 0, 0
        for place in range(self.size):
            self.allowed[place] = shuffle.allowed[place]
            known |= self.allowed[place] if count(self.allowed[place]) == 1 else 0
        for place in range(self.size):
            if count(self.allowed[place]) > 1:
                self.allowed[place] &= ~known
                self.choice_counts[place] = list_cards(self.allowed[place], TWO, self.choices[place])
                self.open_places[self.open_count] = place
                self.open_count += self.choice_counts[place] > 1
            narrowed[place] = self.allowed[place]
        for places, cards, least, most in shuffle.quotas:
            if not 0 <= places.start <= places.stop <= self.size:
                raise ValueError("a quota lies outside its shuffle")
            self.quotas[self.quota_count] = Bounds(places.start, places.stop, cards, least, most)
            narrow(narrowed, self.allowed, &self.quotas[self.quota_count])
            self.quota_count += 1
        memset(&self.first_world, UNPLACED, sizeof(World))
        for place in range(self.size):
            tried = 0
            if not augment(&self.first_world, narrowed, place, &tried):
                raise KnavesError("no deal fits what has been seen")
        for place in range(self.open_count):
            for card in self.choices[self.open_places[place]][: self.choice_counts[self.open_places[place]]]:
                if self.first_world.places[card] == UNPLACED:
                    raise ValueError("a shuffle has more cards than places")
