"""The part of an observation that all games share. `_observation.pxd` and `_observation.pyi` document it."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.string cimport memset, strcmp

from knaves.engine._deal cimport LoggedDeal
from knaves.engine._rules cimport read_cards
from knaves.engine.bits cimport count
from knaves.engine.log cimport NO_ACTION

from knaves.engine.pieces import CARD_COUNT, Piece


cdef enum:
    # A token is divided by this, which is exact, so that it does not swamp a network's other inputs.
    TOKEN_SCALE = 4096
    SCORE_LIMIT = 10_000_000


cdef class Encoder:
    def __cinit__(self, engine, *arguments, **keywords):
        """Refuses `__new__` without arguments, which would leave compiled code with fields that are None."""

    def __init__(self, Engine engine not None, bint history, own_pieces, phases, longest_deal, noted_kinds, most_noted):
        seats = engine.seats
        self.engine, self.action_count, self.phase_count = engine, len(engine.actions), phases
        self.longest_deal, self.noted_kinds, self._kind_count = longest_deal, noted_kinds, len(noted_kinds)
        assert self._kind_count <= MAX_NOTED_KINDS
        assert seats * (self.action_count + DECK_SIZE * self._kind_count) < TOKEN_SCALE
        self._kind_bytes = [kind.encode() for kind in noted_kinds]
        for place, kind in enumerate(self._kind_bytes):
            self._kinds[place] = kind
        self.pieces = {
            "hand": Piece((CARD_COUNT,)),
            "phase": Piece((phases,)),
            "to_move": Piece((seats,)),
            "dealer": Piece((seats,)),
            "hand_sizes": Piece((seats,), 0, CARD_COUNT),
            "scores": Piece((seats,), -SCORE_LIMIT, SCORE_LIMIT),
            **own_pieces,
        }
        if history:
            self.history_size = longest_deal + most_noted
            self.token_room = self.history_size + DECK_SIZE  # The others' hands are noted too.
            self.pieces["history"] = Piece((self.history_size,))
        self.size = sum([piece.size for piece in self.pieces.values()])

    def __reduce__(self):
        return type(self), (self.engine, self.history_size > 0)

    cdef void write_own(self, const State* state, Cursor* cursor) noexcept nogil:
        pass

    cdef void pay_deal(self, const State* state, float* rewards) noexcept nogil:
        cdef int seat
        for seat in range(self.engine.seats):
            rewards[seat] = state.points[seat]

    cdef void write(self, const State* state, int dealer, const Tokens* tokens, int seat, float* out) noexcept nogil:
        cdef Cursor cursor = Cursor(out, seat, self.engine.seats)
        cdef int row, place, codes = self.action_count + DECK_SIZE * self._kind_count
        cdef Token token
        memset(out, 0, self.size * sizeof(float))
        put_cards(&cursor, state.hands[seat])
        put_choice(&cursor, NOBODY if state.to_move == NOBODY else state.phase, self.phase_count)
        put_seat(&cursor, state.to_move)
        put_seat(&cursor, dealer)
        for row in range(cursor.seats):
            put_number(&cursor, count(state.hands[seat_in_row(&cursor, row)]))
        put_counts(&cursor, &state.standing.scores[0])
        self.write_own(state, &cursor)
        assert cursor.at + self.history_size == out + self.size
        for place in range(tokens.size):
            token = tokens.items[place]
            if (not token.is_private or token.seat == seat) and cursor.at < out + self.size:
                row = 0 if token.seat == NOBODY else row_of(&cursor, token.seat)
                cursor.at[0] = <float>(1 + row * codes + token.code) / <float>TOKEN_SCALE
                cursor.at += 1

    cdef void pay(self, const State* state, bint whole_match, float* rewards) noexcept nogil:
        cdef int seat
        if not whole_match:
            self.pay_deal(state, rewards)
            return
        for seat in range(self.engine.seats):
            rewards[seat] = 1 if state.standing.winners >> seat & 1 else -1

    cdef void note(self, const Entry* entry, Tokens* tokens) noexcept nogil:
        cdef int kind, place, first
        if entry.action != NO_ACTION:
            add_token(tokens, self.token_room, entry, entry.action)
        for kind in range(self._kind_count):
            if not strcmp(entry.kind, self._kinds[kind]):
                first = self.action_count + DECK_SIZE * kind
                for place in range(entry.card_count):
                    add_token(tokens, self.token_room, entry, first + card_action(entry.cards[place]))
                if not entry.card_count:
                    add_token(tokens, self.token_room, entry, first + entry.values[entry.value_count - 1])

    def observe(self, LoggedDeal deal not None, int seat, out):
        cdef bytearray room = bytearray(self.token_room * sizeof(Token))
        cdef Tokens tokens = Tokens(<Token*><char*>room, 0)
        cdef Entry entry
        cdef Py_buffer floats
        if deal.engine.rules != self.engine.rules or not 0 <= seat < self.engine.seats:
            raise ValueError(f"this encoder has no seat {seat} under these rules")
        for event in deal.events if self.history_size else ():
            kind = event.kind.encode()
            entry.kind, entry.is_private = kind, event.private
            entry.seat = NOBODY if event.seat is None else event.seat
            entry.action = self.engine.action_numbers.get(event.action, NO_ACTION)
            entry.card_count = read_cards(event.cards, entry.cards)
            entry.value_count, entry.values[0] = 1, event.values[len(event.values) - 1] if event.values else 0
            self.note(&entry, &tokens)
        cdef int dealer = deal.standing.dealer
        PyObject_GetBuffer(out, &floats, PyBUF_WRITABLE)
        try:
            if floats.len != self.size * <Py_ssize_t>sizeof(float):
                raise ValueError(f"an observation is {self.size} floats")
            self.write(&deal.state, dealer, &tokens, seat, <float*>floats.buf)
        finally:
            PyBuffer_Release(&floats)

    def returns(self, LoggedDeal deal not None, bint whole_match):
        cdef float rewards[MAX_SEATS]
        self.pay(&deal.state, whole_match, rewards)
        return [rewards[seat] for seat in range(self.engine.seats)]


cdef inline void add_token(Tokens* tokens, int room, const Entry* entry, int code) noexcept nogil:
    assert tokens.size < room
    if tokens.size < room:
        tokens.items[tokens.size] = Token(code, entry.seat, entry.is_private)
        tokens.size += 1
