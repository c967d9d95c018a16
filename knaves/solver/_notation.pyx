"""The fast way to read a position that is spelled as we write it. All else is left to `knaves.solver.notation`."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, strchr, strlen, strncmp

from knaves.engine.cards import CARD_BY_CODE, DEFAULT_JACKS
from knaves.solver.position import Position

cdef enum:
    MOST_CARDS = 17
    MOST_LAST = 20
    MOST_CHARACTERS = 200
    NONE = -1

MAX_CARDS = MOST_CARDS
MAX_LAST = MOST_LAST

cdef const char* RANKS = "23456789TJQKA"
cdef const char* SUITS = "SHDC"
cdef const char* DIGITS = "0123456789"
cdef const char* SEATS = "012"
cdef object new_tuple = tuple.__new__


cdef inline int place_of(char letter, const char* letters) noexcept:
    cdef const char* found = strchr(letters, letter) if letter else NULL
    return found - letters if found else NONE


@cython.final
@cython.freelist(1)
@cython.auto_pickle(False)
cdef class PositionReader:
    """Each method returns false if the text at that point is not in our own spelling.

    What is read is copied to `spelling`, with the settings that were left out added.
    """

    cdef const char* rest
    cdef char spelling[MOST_CHARACTERS]
    cdef int length
    cdef const char* order  # The game's ranks, from high to low.
    cdef uint64_t hands[3]
    cdef uint64_t seen
    cdef int sizes[3]
    cdef int cards[2]
    cdef int jacks[4]
    cdef int trump, leader, played, hero, last
    cdef bint toepen, own_jacks

    cdef inline void write(self, const char* letters, int count) noexcept:
        memcpy(self.spelling + self.length, letters, count)
        self.length += count

    cdef inline bint skip(self, const char* word) noexcept:
        if strncmp(self.rest, word, strlen(word)):
            return False
        self.rest += strlen(word)
        return True

    cdef inline bint take(self, const char* word) noexcept:
        if not self.skip(word):
            return False
        self.write(word, strlen(word))
        return True

    cdef inline int take_one(self, const char* letters) noexcept:
        cdef int place = place_of(self.rest[0], letters)
        if place != NONE:
            self.write(self.rest, 1)
            self.rest += 1
        return place

    cdef bint add_new_card(self, int card) noexcept:
        cdef bint is_new = not self.seen >> card & 1
        self.seen |= <uint64_t>1 << card
        return is_new

    cdef bint read_hand(self, int seat) noexcept:
        cdef const char* lower_ranks
        cdef int suit, place, card
        for suit in range(4):
            if not (self.take(".") if suit else self.take(" ")):
                return False
            lower_ranks = self.order
            while (place := self.take_one(lower_ranks)) != NONE:
                card = 16 * suit + place_of(lower_ranks[place], RANKS)
                lower_ranks += place + 1
                self.hands[seat] |= <uint64_t>1 << card
                self.sizes[seat] += 1
                if not self.add_new_card(card):
                    return False
        return True

    cdef bint read_trump(self) noexcept:
        self.trump = NONE
        if self.toepen or self.take(" trump=none"):
            return True
        if self.take(" trump="):
            self.trump = self.take_one(SUITS)
        return self.trump != NONE

    cdef int read_seat(self, const char* setting, int default) noexcept:
        if self.take(setting):
            return self.take_one(SEATS)
        self.write(setting, strlen(setting))
        self.write(SEATS + default, 1)
        return default

    cdef bint read_trick(self) noexcept:
        cdef int place, suit
        while self.played < 2 and (self.take(",") if self.played else self.take(" trick=")):
            place = self.take_one(self.order)
            suit = self.take_one(SUITS)
            if place == NONE or suit == NONE:
                return False
            self.cards[self.played] = 16 * suit + place_of(self.order[place], RANKS)
            self.sizes[(self.leader + self.played) % 3] += 1
            if not self.add_new_card(self.cards[self.played]):
                return False
            self.played += 1
        return True

    cdef bint read_jacks(self) noexcept:
        cdef int suit
        if self.skip(" jacks=1,4,3,2") or not self.take(" jacks="):
            return True
        self.own_jacks = True
        for suit in range(4):
            self.jacks[suit] = self.take_one(DIGITS) if suit == 0 or self.take(",") else NONE
            if self.jacks[suit] == NONE:
                return False
        return True

    cdef bint read_last(self) noexcept:
        if self.skip(" last=0") or not self.take(" last="):
            return True
        cdef int sign = -1 if self.take("-") else 1
        cdef int first = self.take_one(DIGITS)
        cdef int second = self.take_one(DIGITS)
        self.last = sign * (first if second == NONE else 10 * first + second)
        return first > 0 and sign * self.last <= MOST_LAST

    cdef bint is_legal(self) noexcept:
        cdef int led = self.cards[0] >> 4
        if self.played == 2 and self.cards[1] >> 4 != led and self.hands[(self.leader + 1) % 3] >> 16 * led & 0xFFFF:
            return False
        return 0 < self.sizes[0] <= MOST_CARDS and self.sizes[0] == self.sizes[1] == self.sizes[2]

    cdef bint read(self) noexcept:
        self.toepen = self.take("toepen")
        self.order = <const char*>"T987AKQJ" if self.toepen else <const char*>"AKQJT98765432"
        if not (self.toepen or self.take("knaves")):
            return False
        if not (self.read_hand(0) and self.read_hand(1) and self.read_hand(2) and self.read_trump()):
            return False
        self.leader = self.read_seat(" leader=", 0)
        if self.leader == NONE or not self.read_trick():
            return False
        self.hero = self.read_seat(" hero=", (self.leader + self.played) % 3)
        if self.hero == NONE or not (self.toepen or (self.read_jacks() and self.read_last())):
            return False
        return self.rest[0] == 0 and self.is_legal()

    cdef position(self):
        return new_tuple(Position, (
            "toepen" if self.toepen else "knaves",
            (self.hands[0], self.hands[1], self.hands[2]),
            None if self.trump == NONE else self.trump,
            self.leader,
            tuple([CARD_BY_CODE[card] for card in self.cards[:self.played]]) if self.played else (),
            self.hero,
            (self.jacks[0], self.jacks[1], self.jacks[2], self.jacks[3]) if self.own_jacks else DEFAULT_JACKS,
            self.last,
        ))


def read_plain(text):
    """The position and its full spelling, or None. Settings that have their default may be given or left out."""
    if type(text) is not str or len(<str>text) > MOST_CHARACTERS or not text.isascii():
        return None
    cdef bytes letters = (<str>text).encode("ascii")
    cdef PositionReader reader = PositionReader.__new__(PositionReader)
    reader.rest = letters
    if strlen(reader.rest) != <size_t>len(letters) or not reader.read():
        return None
    return reader.position(), PyUnicode_DecodeASCII(reader.spelling, reader.length, NULL)
