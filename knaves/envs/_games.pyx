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
from knaves.engine.random cimport Random, random_below
from knaves.engine.seeded cimport derive_seed, reshuffle, shuffle_deck
from knaves.engine.tricks cimport MAX_SEATS, NO_SUIT
from knaves.envs.thread_pool cimport ThreadPool, run_task, start_workers, stop_workers
from knaves.players._casual cimport CasualPlayer
from knaves.players._model cimport Node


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
    FIRST_CAPACITY = 64
    MOVES_PER_SEED = 1_000_003  # Keeps apart the random numbers of episodes whose seeds are close.

# A game's legal and past actions. All of these are checked before any game moves, on one thread. That is quicker with
# them packed together, away from the large `GameSlot`s.
ctypedef struct ActionLog:
    uint64_t legal[(MAX_LEGAL >> 6) + 1]  # A bit for each action number.
    uint16_t* actions  # Those of the episode so far.
    int size
    int capacity

ctypedef struct GameSlot:
    Node node  # Only `casual` needs more of it than its state.
    uint64_t seed
    int reshuffles
    Tokens tokens

# Each seat's starting score is one of `count` numbers from `lowest` up.
ctypedef struct ScoreRanges:
    int seats
    int lowest[MAX_SEATS]
    int count[MAX_SEATS]


cdef ScoreRanges read_ranges(ranges) except *:
    cdef ScoreRanges found
    if len(ranges) > MAX_SEATS:
        raise ValueError("there are more scores than seats")
    found.seats = len(ranges)
    for seat, scores in enumerate(ranges):
        found.lowest[seat], found.count[seat] = scores.start, len(scores)
    return found


cdef void draw_scores(const ScoreRanges* ranges, uint64_t seed, int* scores) noexcept nogil:
    cdef Random random = Random(derive_seed(seed, b"scores") if ranges.seats else 0)
    cdef int seat
    for seat in range(ranges.seats):
        scores[seat] = ranges.lowest[seat] + random_below(&random, ranges.count[seat])


def starting_scores(seed, ranges):
    cdef ScoreRanges read = read_ranges(ranges)
    cdef int scores[MAX_SEATS]
    draw_scores(&read, seed % 2**64, scores)
    return [scores[seat] for seat in range(read.seats)]


@cython.final
cdef class Games:
    cdef Engine engine
    cdef Encoder encoder
    cdef bint whole_match
    cdef int first_dealer
    cdef ScoreRanges score_ranges
    cdef CasualPlayer casual
    cdef int casual_seats  # A bit set.
    cdef bint out_of_memory
    cdef uint8_t deck[DECK_SIZE]
    cdef int count
    cdef GameSlot* slots
    cdef ActionLog* action_logs
    cdef Token* tokens
    cdef ThreadPool pool
    cdef long owner  # The process that started the pool's threads. A forked copy of it does not have them.
    # The arrays of the current call of `step`.
    cdef const int64_t* actions
    cdef float* observations
    cdef uint8_t* masks
    cdef int32_t* seats
    cdef uint8_t* done
    cdef float* rewards

    def __cinit__(
        self,
        Encoder encoder not None,
        *,
        bint whole_match,
        first_dealer,
        score_ranges,
        int count,
        int threads,
        CasualPlayer casual,
        casual_seats,
    ):
        cdef Py_ssize_t game
        self.engine, self.encoder, self.whole_match, self.owner = encoder.engine, encoder, whole_match, process_id()
        self.first_dealer = DRAWN_DEALER if first_dealer is None else first_dealer % self.engine.seats
        self.score_ranges = read_ranges(score_ranges)
        if casual is not None:
            self.casual, self.casual_seats = casual, sum([1 << seat for seat in casual_seats])
        read_cards(self.engine.rules.cards(), self.deck)
        self.slots = <GameSlot*>calloc(count, sizeof(GameSlot))
        self.action_logs = <ActionLog*>calloc(count, sizeof(ActionLog))
        self.tokens = <Token*>calloc(count, 1 + encoder.token_room * sizeof(Token))
        if not (self.slots and self.action_logs and self.tokens):
            raise MemoryError
        self.count = count
        for game in range(count):
            self.slots[game].tokens.items = self.tokens + game * encoder.token_room
        start_workers(&self.pool, threads - 1)

    def __dealloc__(self):
        cdef int game
        if self.owner == process_id():
            stop_workers(&self.pool)
        for game in range(self.count):
            free(self.action_logs[game].actions)
        free(self.slots)
        free(self.action_logs)
        free(self.tokens)

    def start(self, int game, uint64_t seed):
        self._start_episode(range(self.count).index(game), seed)

    def episode(self, int game):
        cdef const ActionLog* action_log = &self.action_logs[<int>range(self.count).index(game)]
        return self.slots[game].seed, [action_log.actions[place] for place in range(action_log.size)]

    def first_illegal(self, actions):
        cdef const int64_t* numbers = <const int64_t*>address(actions, self.count * sizeof(int64_t), PyBUF_SIMPLE)
        cdef int game
        for game in range(self.count):
            if not 0 <= numbers[game] < MAX_LEGAL:
                return game
            if not self.action_logs[game].legal[numbers[game] >> 6] & bit(numbers[game] & 63):
                return game
            if not make_room(&self.action_logs[game]):
                raise MemoryError
        return None

    def take(self, int game, int action):
        cdef float rewards[MAX_SEATS]
        if not make_room(&self.action_logs[<int>range(self.count).index(game)]):
            raise MemoryError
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
        if self.out_of_memory:
            self.out_of_memory = False
            raise MemoryError

    cdef void _step(self, size_t game) noexcept nogil:
        cdef const GameSlot* slot = &self.slots[game]
        cdef const State* state = &slot.node.state
        cdef uint64_t* legal = self.action_logs[game].legal
        cdef uint8_t* mask = self.masks + game * self.encoder.action_count
        cdef float* observation = self.observations + game * self.encoder.size
        cdef int actions[MAX_LEGAL]
        cdef int place
        if self.actions and self._take(game, self.actions[game], self.rewards + game * self.engine.seats):
            self.done[game] = True
        if self.casual_seats:
            self._play_casual(game)
        self.seats[game] = state.to_move
        self.encoder.write(state, state.standing.dealer, &slot.tokens, state.to_move, observation)
        memset(mask, 0, self.encoder.action_count)
        memset(legal, 0, sizeof(self.action_logs[game].legal))
        for place in range(self.engine.legal(state, actions)):
            mask[actions[place]] = True
            legal[actions[place] >> 6] |= bit(actions[place] & 63)

    cdef void _play_casual(self, size_t game) noexcept nogil:
        """Plays until it is a learner's turn. An episode that ends before a learner has had one is passed over."""
        cdef GameSlot* slot = &self.slots[game]
        cdef float unpaid[MAX_SEATS]
        cdef Random random
        cdef bint pays = self.actions != NULL and not self.done[game]
        while self.casual_seats >> slot.node.state.to_move & 1:
            if not make_room(&self.action_logs[game]):
                self.out_of_memory = True
                return
            # The random numbers depend only on the episode so far, so a copy that has replayed it plays on alike.
            random.state = slot.seed * <uint64_t>MOVES_PER_SEED + self.action_logs[game].size
            if self._take(
                game,
                self.casual.choose(&slot.node, &random),
                self.rewards + game * self.engine.seats if pays else &unpaid[0],
            ) and pays:
                self.done[game], pays = True, False

    cdef bint _take(self, int game, int action, float* rewards) noexcept nogil:
        """Returns whether the action ended the episode. If so, it has filled `rewards` and dealt the next episode."""
        cdef GameSlot* slot = &self.slots[game]
        cdef ActionLog* action_log = &self.action_logs[game]
        cdef State* state = &slot.node.state
        cdef uint8_t pile[DECK_SIZE]
        cdef uint8_t order[DECK_SIZE]
        cdef int size
        cdef Log room
        cdef Log* log = self._empty_log(&room)
        assert action_log.size < action_log.capacity
        action_log.actions[action_log.size] = action
        action_log.size += 1
        if self.casual_seats:
            self.casual.model.remember(&slot.node, action)
        self.engine.apply(state, action, log)
        while state.to_move == CHANCE:
            size = list_cards(state.unshuffled, TWO, pile)
            reshuffle(pile, size, slot.seed, state.standing.deal_number, slot.reshuffles, order)
            slot.reshuffles += 1
            self.engine.restock(state, order, log)
        self._note(log, slot)
        if state.standing.winners:
            self.encoder.pay(state, self.whole_match, rewards)
            self._start_episode(game, derive_seed(slot.seed, b"episode") >> 11)
            return True
        if state.to_move == NOBODY:
            self._start_deal(slot, &state.standing)
        return False

    cdef void _start_episode(self, int game, uint64_t seed) noexcept nogil:
        cdef Standing standing
        memset(&standing, 0, sizeof(Standing))
        standing.deal_number, standing.dealer, standing.previous_trump = 1, self.first_dealer, NO_SUIT
        if self.first_dealer == DRAWN_DEALER:
            standing.dealer = derive_seed(seed, b"dealer") % self.engine.seats
        draw_scores(&self.score_ranges, seed, standing.scores)
        memset(self.slots[game].node.answers, 0, sizeof(self.slots[game].node.answers))
        self.slots[game].seed, self.action_logs[game].size = seed, 0
        self._start_deal(&self.slots[game], &standing)

    cdef void _start_deal(self, GameSlot* slot, const Standing* standing) noexcept nogil:
        cdef uint8_t order[DECK_SIZE]
        cdef CardSet hands[MAX_SEATS]
        cdef int place, seat = standing.dealer, dealt = self.engine.seats * self.engine.hand_size
        cdef Log room
        cdef Log* log = self._empty_log(&room)
        shuffle_deck(self.deck, self.engine.deck_size, slot.seed, standing.deal_number, order)
        memset(hands, 0, sizeof(hands))
        for place in range(dealt):
            seat = left_of(seat, self.engine.seats)
            hands[seat] |= bit(order[place])
        slot.reshuffles = slot.tokens.size = 0
        memset(slot.node.memory, 0, sizeof(slot.node.memory))
        self.engine.start_with(&slot.node.state, standing, hands, order + dealt, self.engine.deck_size - dealt, log)
        assert slot.node.state.to_move >= 0
        self._note(log, slot)

    cdef inline Log* _empty_log(self, Log* room) noexcept nogil:
        """Returns NULL, for no log, unless the observations include the history."""
        room.size = 0
        return room if self.encoder.history_size else NULL

    cdef inline void _note(self, const Log* log, GameSlot* slot) noexcept nogil:
        cdef int place
        for place in range(log.size if log else 0):
            self.encoder.note(&log.entries[place], &slot.tokens)


cdef void step_games(void* games, int first, int end) noexcept nogil:
    cdef int game
    for game in range(first, end):
        (<Games>games)._step(game)


cdef void* address(array, size_t size, int flags) except NULL:
    """The address of a contiguous array of `size` bytes. The caller must keep the array alive."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, flags)
    start, length = <size_t>view.buf, <size_t>view.len
    PyBuffer_Release(&view)
    if length != size:
        raise ValueError(f"an array has {length} bytes, not {size}")
    return <void*>start


cdef inline bint make_room(ActionLog* action_log) noexcept nogil:
    """Makes room for one more action. Returns False if memory has run out."""
    cdef int capacity = max(2 * action_log.capacity, <int>FIRST_CAPACITY)
    cdef void* larger
    if action_log.size == action_log.capacity:
        larger = realloc(action_log.actions, capacity * sizeof(uint16_t))
        if not larger:
            return False
        action_log.actions, action_log.capacity = <uint16_t*>larger, capacity
    return True
