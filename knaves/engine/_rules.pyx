"""The part of the rules that all games share. `_rules.pxd` documents it."""

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SetItem
from libc.string cimport memset

from knaves.engine.bits cimport bit
from knaves.engine.cards cimport DECK_SIZE, TWO, list_cards
from knaves.engine.log cimport NOBODY, announce, with_seats, with_value, with_values
from knaves.engine.tricks cimport NO_SUIT

from knaves.engine.cards import CARD_BY_CODE, DECK, mask_of

cdef tuple CARD_OBJECTS = tuple([CARD_BY_CODE.get(code) for code in range(64)])


cdef class Engine:
    def __cinit__(self, rules, *arguments, **keywords):
        """Refuses `__new__` without arguments, which would leave compiled code with fields that are None."""

    def __init__(self, rules, int hand_size, words, phases, int lowest_rank=TWO):
        """`words` spell the action numbers after the 52 cards."""
        cards = rules.cards()
        if not 1 < rules.seats <= MAX_SEATS or rules.seats * hand_size > len(cards):
            raise ValueError(f"{rules.seats} hands of {hand_size} cannot be dealt")
        self.rules, self.seats, self.max_deals = rules, rules.seats, rules.max_deals
        self.hand_size, self.lowest_rank, self.phases = hand_size, lowest_rank, tuple(phases)
        self.deck, self.deck_size = mask_of(cards), len(cards)
        self.actions = (*DECK, *words)
        self.action_numbers = {name: number for number, name in enumerate(self.actions)}

    def __reduce__(self):
        return type(self), (self.rules, self.hand_size)

    cdef void begin(self, State* state, const uint8_t* stock, int size, Log* log) noexcept nogil:
        state.to_move = NOBODY

    cdef int legal(self, const State* state, int* actions) noexcept nogil:
        return 0

    cdef void apply(self, State* state, int action, Log* log) noexcept nogil:
        pass

    cdef void restock(self, State* state, const uint8_t* order, Log* log) noexcept nogil:
        pass

    cdef void settle(self, State* state, int winner, Log* log) noexcept nogil:
        cdef int seat, winners = 0
        for seat in range(self.seats):
            state.standing.scores[seat] += state.points[seat]
        self.announce_totals(state, winner, log)
        if self.is_last(state):
            winners = self.best_seats(state.standing.scores, 1, all_seats(self.seats))
        self.close(state, left_of(state.standing.dealer, self.seats), winners, log)

    cdef dict describe(self, const State* state, int seat):
        return {}

    cdef void start(self, State* state, const Standing* standing, const uint8_t* order, Log* log) noexcept nogil:
        cdef CardSet hands[MAX_SEATS]
        cdef int seat, place, dealt = self.seats * self.hand_size
        for seat in range(self.seats):
            hands[seat] = 0
            for place in range(seat * self.hand_size, (seat + 1) * self.hand_size):
                hands[seat] |= bit(order[place])
        self.start_with(state, standing, hands, order + dealt, self.deck_size - dealt, log)

    cdef void start_with(
        self, State* state, const Standing* standing, const CardSet* hands, const uint8_t* stock, int size, Log* log
    ) noexcept nogil:
        cdef Standing opening = standing[0]  # Copied first, since it may lie inside the state that is cleared below.
        cdef int seat
        assert not opening.winners and 0 <= opening.dealer < self.seats
        memset(state, 0, sizeof(State))
        state.standing = opening
        for seat in range(self.seats):
            state.hands[seat] = hands[seat]
        announce(log, b"deal", opening.dealer)
        with_value(log, opening.deal_number)
        self.begin(state, stock, size, log)

    cdef void announce_totals(self, const State* state, int winner, Log* log) noexcept nogil:
        announce(log, b"deal_over", winner)
        with_values(log, state.points, self.seats)
        announce(log, b"totals", NOBODY)
        with_values(log, state.standing.scores, self.seats)

    cdef void close(self, State* state, int next_dealer, int winners, Log* log) noexcept nogil:
        assert winners or not self.is_last(state)
        state.to_move = NOBODY
        state.standing.deal_number += 1
        state.standing.dealer, state.standing.winners = next_dealer, winners
        if winners:
            announce(log, b"match_over", NOBODY)
            with_seats(log, winners)

    cdef bint is_last(self, const State* state) noexcept nogil:
        return state.standing.deal_number >= self.max_deals

    cdef int best_seats(self, const int* values, int sign, int among) noexcept nogil:
        cdef int seat, best = 0, top = 0
        for seat in range(self.seats):
            if among >> seat & 1 and (not best or sign * values[seat] >= top):
                best = (best if sign * values[seat] == top else 0) | 1 << seat
                top = sign * values[seat]
        return best


cdef tuple card_tuple(const uint8_t* cards, int size):
    cdef tuple found = PyTuple_New(size)
    cdef int place
    for place in range(size):
        card = CARD_OBJECTS[cards[place]]
        Py_INCREF(card)
        PyTuple_SetItem(found, place, card)
    return found


cdef tuple hand_tuple(CardSet cards, int lowest_rank):
    cdef uint8_t listed[DECK_SIZE]
    return card_tuple(listed, list_cards(cards, lowest_rank, listed))


cdef tuple number_tuple(const int* numbers, int size):
    return tuple([numbers[place] for place in range(size)]) if size else ()


cdef tuple seat_flags(int chosen, int seats):
    return tuple([chosen >> seat & 1 == 1 for seat in range(seats)])


cdef int read_cards(cards, uint8_t* codes) except -1:
    cdef int size = 0
    if len(cards) > DECK_SIZE:
        raise ValueError("there are more cards than a deck has")
    for card in cards:
        codes[size] = card.code
        size += 1
    return size


cdef void read_standing(standing, Standing* found) except *:
    cdef int seat
    memset(found, 0, sizeof(Standing))
    found.deal_number, found.dealer = standing.deal_number, standing.dealer
    found.previous_trump = NO_SUIT if standing.previous_trump is None else standing.previous_trump
    for seat in range(min(len(standing.scores), MAX_SEATS)):
        found.scores[seat], found.games_won[seat] = standing.scores[seat], standing.games_won[seat]
