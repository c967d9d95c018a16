"""Many episodes on one engine, stepped without the GIL. `_games.pyi` documents it."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from knaves.engine._observation cimport Encoder, Token, Tokens
from knaves.engine._rules cimport CHANCE, MAX_LEGAL, Engine, Standing, State, left_of, read_cards
from knaves.engine.bits cimport bit
from knaves.engine.cards cimport DECK_SIZE, TWO, CardSet, list_cards
from knaves.engine.log cimport NOBODY, Log
from knaves.engine.seeded cimport derive_seed, reshuffle, shuffle_deck
from knaves.engine.tricks cimport MAX_SEATS, NO_SUIT
from knaves.envs.thread_pool cimport ThreadPool, run_task, start_workers, stop_workers


cdef extern from *:
    """
    #ifdef _WIN32
    #define kn_process_id() 0
    #else
    #define kn_process_id() getpid()
    #endif
    """
    long process_id "kn_process_id"() nogil


cdef enum:
    DRAWN_DEALER = -1
    FIRST_ROOM = 64

# What is looked at before any game moves, apart from the rest so that one thread gets through it quickly.
ctypedef struct Ledger:
    uint64_t legal[(MAX_LEGAL >> 6) + 1]  # a bit for each action number
    uint16_t* actions  # of the episode so far
    int size
    int room

ctypedef struct Table:
    State state
    uint64_t seed
    int reshuffles
    Tokens tokens


@cython.final
cdef class Games:
    cdef Engine engine
    cdef Encoder encoder
    cdef bint whole_match
    cdef int first_dealer
    cdef uint8_t deck[DECK_SIZE]
    cdef int count
    cdef Table* tables
    cdef Ledger* ledgers
    cdef Token* tokens
    cdef ThreadPool pool
    cdef long owner  # A forked process has none of the pool's threads.
    # The arrays of the step in hand.
    cdef const int64_t* actions
    cdef float* observations
    cdef uint8_t* masks
    cdef int32_t* seats
    cdef uint8_t* done
    cdef float* rewards

    def __cinit__(self, Encoder encoder not None, bint whole_match, first_dealer, int count, int threads):
        cdef Py_ssize_t game
        self.engine, self.encoder, self.whole_match, self.owner = encoder.engine, encoder, whole_match, process_id()
        self.first_dealer = DRAWN_DEALER if first_dealer is None else first_dealer % self.engine.seats
        read_cards(self.engine.rules.cards(), self.deck)
        self.tables, self.ledgers = <Table*>calloc(count, sizeof(Table)), <Ledger*>calloc(count, sizeof(Ledger))
        self.tokens = <Token*>calloc(count, 1 + encoder.token_room * sizeof(Token))
        if not (self.tables and self.ledgers and self.tokens):
            raise MemoryError
        self.count = count
        for game in range(count):
            self.tables[game].tokens.items = self.tokens + game * encoder.token_room
        start_workers(&self.pool, threads - 1)

    def __dealloc__(self):
        cdef int game
        if self.owner == process_id():
            stop_workers(&self.pool)
        for game in range(self.count):
            free(self.ledgers[game].actions)
        free(self.tables)
        free(self.ledgers)
        free(self.tokens)

    def start(self, int game, uint64_t seed):
        self._start_episode(range(self.count).index(game), seed)

    def episode(self, int game):
        cdef const Ledger* ledger = &self.ledgers[<int>range(self.count).index(game)]
        return self.tables[game].seed, [ledger.actions[place] for place in range(ledger.size)]

    def first_illegal(self, actions):
        cdef const int64_t* numbers = <const int64_t*>address(actions, self.count * sizeof(int64_t), PyBUF_SIMPLE)
        cdef int game
        for game in range(self.count):
            if not 0 <= numbers[game] < MAX_LEGAL:
                return game
            if not self.ledgers[game].legal[numbers[game] >> 6] & bit(numbers[game] & 63):
                return game
            make_room(&self.ledgers[game])
        return None

    def take(self, int game, int action):
        cdef float rewards[MAX_SEATS]
        make_room(&self.ledgers[<int>range(self.count).index(game)])
        self._take(game, action, rewards)

    def step(self, actions, observations, masks, seats, done, rewards):
        cdef size_t count = self.count
        self.actions = NULL if actions is None else <int64_t*>address(actions, count * sizeof(int64_t), PyBUF_SIMPLE)
        self.observations = <float*>address(observations, count * self.encoder.size * sizeof(float), PyBUF_WRITABLE)
        self.masks = <uint8_t*>address(masks, count * self.encoder.action_count, PyBUF_WRITABLE)
        self.seats = <int32_t*>address(seats, count * sizeof(int32_t), PyBUF_WRITABLE)
        self.done = <uint8_t*>address(done, count, PyBUF_WRITABLE)
        self.rewards = <float*>address(rewards, count * self.engine.seats * sizeof(float), PyBUF_WRITABLE)
        if self.owner != process_id():
            self.pool.size = 0
        with nogil:
            run_task(&self.pool, step_games, <void*>self, self.count)

    cdef void _step(self, size_t game) noexcept nogil:
        cdef const Table* table = &self.tables[game]
        cdef const State* state = &table.state
        cdef uint64_t* legal = self.ledgers[game].legal
        cdef uint8_t* mask = self.masks + game * self.encoder.action_count
        cdef float* observation = self.observations + game * self.encoder.size
        cdef int actions[MAX_LEGAL]
        cdef int place
        if self.actions and self._take(game, self.actions[game], self.rewards + game * self.engine.seats):
            self.done[game] = True
        self.seats[game] = state.to_move
        self.encoder.write(state, state.standing.dealer, &table.tokens, state.to_move, observation)
        memset(mask, 0, self.encoder.action_count)
        memset(legal, 0, sizeof(self.ledgers[game].legal))
        for place in range(self.engine.legal(state, actions)):
            mask[actions[place]] = True
            legal[actions[place] >> 6] |= bit(actions[place] & 63)

    cdef bint _take(self, int game, int action, float* rewards) noexcept nogil:
        """Tells whether that ended the episode, in which case it is paid, and the next one dealt."""
        cdef Table* table = &self.tables[game]
        cdef Ledger* ledger = &self.ledgers[game]
        cdef State* state = &table.state
        cdef uint8_t pile[DECK_SIZE]
        cdef uint8_t order[DECK_SIZE]
        cdef int size
        cdef Log room
        cdef Log* log = self._empty_log(&room)
        assert ledger.size < ledger.room
        ledger.actions[ledger.size] = action
        ledger.size += 1
        self.engine.apply(state, action, log)
        while state.to_move == CHANCE:
            size = list_cards(state.unshuffled, TWO, pile)
            reshuffle(pile, size, table.seed, state.standing.deal_number, table.reshuffles, order)
            table.reshuffles += 1
            self.engine.restock(state, order, log)
        self._note(log, table)
        if state.standing.winners:
            self.encoder.pay(state, self.whole_match, rewards)
            self._start_episode(game, derive_seed(table.seed, b"episode") >> 11)
            return True
        if state.to_move == NOBODY:
            self._start_deal(table, &state.standing)
        return False

    cdef void _start_episode(self, int game, uint64_t seed) noexcept nogil:
        cdef Standing standing
        memset(&standing, 0, sizeof(Standing))
        standing.deal_number, standing.dealer, standing.previous_trump = 1, self.first_dealer, NO_SUIT
        if self.first_dealer == DRAWN_DEALER:
            standing.dealer = derive_seed(seed, b"dealer") % self.engine.seats
        self.tables[game].seed, self.ledgers[game].size = seed, 0
        self._start_deal(&self.tables[game], &standing)

    cdef void _start_deal(self, Table* table, const Standing* standing) noexcept nogil:
        cdef uint8_t order[DECK_SIZE]
        cdef CardSet hands[MAX_SEATS]
        cdef int place, seat = standing.dealer, dealt = self.engine.seats * self.engine.hand_size
        cdef Log room
        cdef Log* log = self._empty_log(&room)
        shuffle_deck(self.deck, self.engine.deck_size, table.seed, standing.deal_number, order)
        memset(hands, 0, sizeof(hands))
        for place in range(dealt):
            seat = left_of(seat, self.engine.seats)
            hands[seat] |= bit(order[place])
        table.reshuffles = table.tokens.size = 0
        self.engine.start_with(&table.state, standing, hands, order + dealt, self.engine.deck_size - dealt, log)
        assert table.state.to_move >= 0
        self._note(log, table)

    cdef inline Log* _empty_log(self, Log* room) noexcept nogil:
        """Only the history needs one."""
        room.size = 0
        return room if self.encoder.history_size else NULL

    cdef inline void _note(self, const Log* log, Table* table) noexcept nogil:
        cdef int place
        for place in range(log.size if log else 0):
            self.encoder.note(&log.entries[place], &table.tokens)


cdef void step_games(void* games, int first, int end) noexcept nogil:
    cdef int game
    for game in range(first, end):
        (<Games>games)._step(game)


cdef void* address(array, size_t size, int flags) except NULL:
    """Of a contiguous array that the caller keeps alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, flags)
    start, length = <size_t>view.buf, <size_t>view.len
    PyBuffer_Release(&view)
    if length != size:
        raise ValueError(f"an array has {length} bytes, not {size}")
    return <void*>start


cdef inline int make_room(Ledger* ledger) except -1:
    """For one more action."""
    cdef int room = max(2 * ledger.room, <int>FIRST_ROOM)
    cdef void* larger
    if ledger.size == ledger.room:
        larger = realloc(ledger.actions, room * sizeof(uint16_t))
        if not larger:
            raise MemoryError
        ledger.actions, ledger.room = <uint16_t*>larger, room
    return 0
