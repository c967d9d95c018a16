"""Reads a position for the measures. `_walk.pxd` documents it."""

from cpython.exc cimport PyErr_CheckSignals

from knaves.engine.bits cimport count, lowest

cdef int POLL_INTERVAL = 16384
cdef uint64_t EACH_SUIT = 0x0001000100010001
cdef uint64_t NO_CARD = 1ULL << 63  # Stands for a card that is not in the deck, which `check_cards` refuses.

MAX_CARDS = MOST_CARDS


cdef uint64_t ranked(uint64_t cards, bint toepen) noexcept:
    """Toepen's J Q K A move below its 7 8 9 T."""
    return (cards >> 9) & 0x0F * EACH_SUIT | (cards >> 1) & 0xF0 * EACH_SUIT if toepen else cards


cdef class TreeWalk:
    def __init__(self, position, poll):
        cdef int seat
        self.toepen = position.game == "toepen"
        self.trump = NO_SUIT if position.trump is None or self.toepen else position.trump
        self.hero, self.poll, self.countdown = position.hero, poll, POLL_INTERVAL
        if not (0 <= self.hero < 3 and 0 <= position.leader < 3 and len(position.trick) < 3):
            raise ValueError("seats are from 0 to 2, and a trick has at most 2 cards")
        for seat in range(3):
            self.hands[seat] = ranked(position.hands[seat], self.toepen)
        self.first_trick = new_trick(position.leader)
        for card in position.trick:
            self.first_trick = with_card(self.first_trick, lowest(ranked(card.bit, self.toepen) | NO_CARD), self.trump)
        self.size = count(self.hands[seat_to_move(&self.first_trick)])
        self.check_cards()

    cdef check_cards(self):
        cdef uint64_t live = self.hands[0] | self.hands[1] | self.hands[2] | self.first_trick.cards
        cdef int place
        if self.size > MOST_CARDS or count(live & 0x1FFF * EACH_SUIT) != 3 * self.size:
            raise ValueError(f"a position has three hands of at most {MOST_CARDS} different cards")
        for place in range(3):
            if count(self.hands[(self.first_trick.leader + place) % 3]) != (
                self.size - (place < self.first_trick.played)
            ):
                raise ValueError("the hands are of unequal size")

    cdef int run_callbacks(self) except -1:
        self.countdown = POLL_INTERVAL
        PyErr_CheckSignals()
        if self.poll is not None:
            self.poll()
        return 0
