"""Finds choice depth by a yes-or-no search: can the hero reach the target with at most so many critical choices?

A choice is critical if some legal card gives the target away. The last trick has no choice, so allowing one for every
other trick simply asks whether the target is assured. A yes also holds for a lower target, or for more choices.
"""

cimport cython
from libc.stdint cimport int8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from knaves.engine.bits cimport count, lowest
from knaves.engine.tricks cimport NO_SUIT, suit_mask
from knaves.solver.measuring._walk cimport (
    MOST_CARDS, TreeWalk, Trick, new_trick, playable, seat_to_move, tick, with_card
)


cdef enum:
    ANY_CHOICES = MOST_CARDS
    NEVER = 127
    MOST_POINTS = 20
    JACK_RANK = 9


cdef struct Bounds:
    # The key of a position at the start of a trick: who holds each card in order of rank, and where the jacks are.
    uint64_t owners
    uint16_t jacks
    # For each number of choices allowed: the greatest target known to be reached, and the least known to be missed.
    int8_t reached[MOST_CARDS]
    int8_t missed[MOST_CARDS]


cdef struct Plays:
    int count
    int cards[MOST_CARDS]


@cython.final
cdef class DepthSearch(TreeWalk):
    cdef int penalties[4]
    cdef int worth, last
    cdef uint64_t costly  # The jacks that have a penalty.
    cdef Bounds* table
    cdef size_t capacity
    # The history heuristic: credit for the cutoffs that each card gave, by its place in the trick and the suit led.
    cdef int cutoffs[3][NO_SUIT + 1][64]

    def __init__(self, position, poll):
        cdef int suit
        super().__init__(position, poll)
        self.worth, self.last = (0, 1) if self.toepen else (1, position.last)
        if abs(position.last) > MOST_POINTS or not all([0 <= penalty <= 9 for penalty in position.jacks]):
            raise ValueError("a penalty is out of range")
        for suit in range(4):
            self.penalties[suit] = 0 if self.toepen else position.jacks[suit]
            self.costly |= <uint64_t>(self.penalties[suit] > 0) << (16 * suit + JACK_RANK)

    def __dealloc__(self):
        free(self.table)

    cdef depth(self, int target, size_t memory):
        cdef int choices = 0
        cdef bint assured
        if self.size == 0:
            return 0 if target <= 0 else None
        self.capacity = min(<size_t>1 << (2 * self.size + 1), memory // sizeof(Bounds) + 1)
        self.table = <Bounds*>calloc(self.capacity, sizeof(Bounds))
        if not self.table:
            raise MemoryError
        target = max(-NEVER, min(target, NEVER))
        with nogil:
            assured = self.holds(self.first_trick, target, ANY_CHOICES)
            while assured and not self.holds(self.first_trick, target, choices):
                choices += 1
        return choices if assured else None

    cdef inline int penalty_of(self, uint64_t cards) noexcept nogil:
        cdef int suit, total = 0
        if cards & self.costly:
            for suit in range(4):
                total += self.penalties[suit] * <int>(cards >> (16 * suit + JACK_RANK) & 1)
        return total

    cdef Bounds* entry(self, int leader, uint64_t live) noexcept nogil:
        """The position's entry in the transposition table. If another position has that slot, it is overwritten."""
        cdef uint64_t owners = 4 | leader, rest, card
        cdef int suit, jacks = 0
        for suit in range(4):
            rest = live & suit_mask(suit)
            card = rest & self.costly
            jacks = jacks << 4 | (count(rest & (card - 1)) + 1 if card else 0)
            while rest:
                card = rest & (~rest + 1)
                rest ^= card
                owners = owners << 2 | (self.hands[1] & card != 0) | (self.hands[2] & card != 0) << 1
            owners = owners << 2 | 3
        cdef uint64_t mixed = (owners ^ owners >> 29 ^ <uint64_t>jacks << 44) * <uint64_t>0x9E3779B97F4A7C15
        cdef Bounds* bounds = &self.table[(mixed >> 32) * self.capacity >> 32]
        if bounds.owners != owners or bounds.jacks != jacks:
            bounds.owners, bounds.jacks = owners, jacks
            memset(bounds.reached, -NEVER, MOST_CARDS)
            memset(bounds.missed, NEVER, MOST_CARDS)
        return bounds

    cdef int holds_from_lead(self, int leader, int target, int choices) except -1 nogil:
        cdef uint64_t live = self.hands[0] | self.hands[1] | self.hands[2]
        cdef int tricks = count(self.hands[0]), allowed
        if target <= min(0, self.worth - self.penalty_of(live) + min(0, self.last)):
            return True
        if target > tricks * self.worth + max(0, self.last):
            return False
        if tricks == 1:
            return self.holds(new_trick(leader), target, ANY_CHOICES)
        choices = min(choices, tricks - 1)
        cdef Bounds* slot = self.entry(leader, live)
        cdef Bounds bounds = slot[0]
        if not bounds.reached[choices] < target < bounds.missed[choices]:
            return target <= bounds.reached[choices]
        cdef bint held = self.holds(new_trick(leader), target, ANY_CHOICES if choices == tricks - 1 else choices)
        if slot.owners == bounds.owners and slot.jacks == bounds.jacks:
            bounds = slot[0]
        for allowed in range(MOST_CARDS):
            if held and allowed >= choices:
                bounds.reached[allowed] = max(bounds.reached[allowed], target)
            elif not held and allowed <= choices:
                bounds.missed[allowed] = min(bounds.missed[allowed], target)
        slot[0] = bounds
        return held

    cdef inline int holds_after(self, Trick trick, int card, int target, int choices) except -1 nogil:
        cdef int seat = seat_to_move(&trick), held
        cdef bint is_last
        self.hands[seat] ^= <uint64_t>1 << card
        trick = with_card(trick, card, self.trump)
        if trick.played < 3:
            held = self.holds(trick, target, choices)
        else:
            is_last = self.hands[seat] == 0
            if trick.winner == self.hero:
                target -= self.worth - self.penalty_of(trick.cards) + self.last * is_last
            held = target <= 0 if is_last else self.holds_from_lead(trick.winner, target, choices)
        self.hands[seat] ^= <uint64_t>1 << card
        return held

    cdef void list_plays(self, const Trick* trick, Plays* plays) noexcept nogil:
        """Lists one card of each run of equal cards. Those that have given the most cutoffs come first."""
        cdef uint64_t legal = playable(self.hands[seat_to_move(trick)], trick), rest = legal, card, above
        cdef uint64_t live = self.hands[0] | self.hands[1] | self.hands[2] | trick.cards
        cdef int* cutoffs = self.cutoffs[trick.played][trick.led]
        cdef int code, place
        plays.count = 0
        while rest:
            card = rest & (~rest + 1)
            rest ^= card
            code = lowest(card)
            above = live & suit_mask(code >> 4) & ~(2 * card - 1)
            above &= ~above + 1
            if above & legal and not (above | card) & self.costly:
                continue
            place = plays.count
            plays.count += 1
            while place and cutoffs[plays.cards[place - 1]] < cutoffs[code]:
                plays.cards[place] = plays.cards[place - 1]
                place -= 1
            plays.cards[place] = code

    cdef int holds(self, Trick trick, int target, int choices) except -1 nogil:
        cdef Plays plays
        cdef bint is_hero = seat_to_move(&trick) == self.hero
        cdef int index, card
        tick(self)
        self.list_plays(&trick, &plays)
        if is_hero and choices < ANY_CHOICES and plays.count > 1 and self.can_go_wrong(trick, &plays, target):
            if choices == 0:
                return False
            choices -= 1
        for index in range(plays.count):
            card = plays.cards[index]
            if is_hero and choices < ANY_CHOICES and not self.holds_after(trick, card, target, ANY_CHOICES):
                continue
            if self.holds_after(trick, card, target, choices) == is_hero:
                self.cutoffs[trick.played][trick.led][card] += index * count(self.hands[0])
                return is_hero
        return not is_hero

    cdef int can_go_wrong(self, Trick trick, const Plays* plays, int target) except -1 nogil:
        cdef int index
        for index in range(plays.count - 1, -1, -1):
            if not self.holds_after(trick, plays.cards[index], target, ANY_CHOICES):
                return True
        return False


def choice_depth(position, int target, size_t memory, poll):
    return DepthSearch(position, poll).depth(target, memory)
