"""The rules of A Knight and Rush Knight."""

from knaves.engine._rules cimport CHANCE, OWN_WORDS, all_seats, ask, card_tuple, left_of, number_tuple
from knaves.engine.bits cimport bit, lowest
from knaves.engine.cards cimport QUEEN, TWO, card_action, list_cards
from knaves.engine.log cimport (
    NOBODY,
    announce,
    log_action,
    whisper,
    with_card,
    with_cards,
    with_hand,
    with_text,
    with_value,
    with_values,
)

from knaves.engine.cards import CARDS, DECK, RANKS, SUITS, mask_of
from knaves.games.knight.options import COLOURS, MATCH_TYPES


cdef enum:
    QUEEN_DRAWS = 2
    ACTION_LIMIT = 1000
    JACK_OF_SPADES = 9

assert sizeof(Knight) <= 8 * OWN_WORDS

MAX_ACTIONS = ACTION_LIMIT
CARD_POINTS = tuple([points_of(rank) for rank in range(13)])
# The jack of spades fixes whichever type its player chooses.
JACK_TYPES = {"JH": "suit", "JD": "colour", "JC": "rank"}
TERMS = (*SUITS, *COLOURS, *RANKS)
ACES = [card for card in DECK if card.rank == ACE]
WORDS = (
    "draw",
    *[f"{ace}={term}" for ace in ACES for term in TERMS],
    *[f"{card}:{kind}" for card in DECK if card.rank != ACE and card != "JS" for kind in MATCH_TYPES],
    *[f"JS:{kind}:{choice}" for kind in MATCH_TYPES for choice in MATCH_TYPES],
)
RUSH_WORDS = ("draw", *[f"{ace}={colour}" for ace in ACES for colour in COLOURS])

cdef const char* TYPE_WORDS[3]
TYPE_WORDS[0], TYPE_WORDS[1], TYPE_WORDS[2] = b"rank", b"suit", b"colour"


cdef int points_in(CardSet hand) noexcept nogil:
    cdef int points = 0
    while hand:
        points += points_of(lowest(hand))
        hand &= hand - 1
    return points


def hand_points(cards):
    return points_in(mask_of(cards))


def playable_on(KnightEngine engine not None, events):
    cdef Demand demand = Demand(0, BY_COLOUR if engine.rush else BY_ANY, NO_TERM)
    cdef list found = []
    for event in events:
        if event.kind == "open":
            demand = Demand(event.cards[0].code, BY_COLOUR if engine.rush else BY_ANY, NO_TERM)
        elif event.kind == "play":
            demand = demand_after(&demand, engine.moves[<int>engine.action_numbers[event.action]], engine.rush)
        found.append(playable(&demand))
    return found


cdef Move read_move(str spelling):
    card = CARDS[spelling[:2]]
    declared, _, choice = spelling[3:].partition(":")
    if card.rank == ACE:
        return Move(card.code, UNDECLARED, TERMS.index(declared) if declared else NO_TERM)
    choice = JACK_TYPES.get(card, choice)
    return Move(
        card.code, MATCH_TYPES.index(declared) if declared else UNDECLARED, MATCH_TYPES.index(choice) if choice else 0
    )


cdef class KnightEngine(Engine):
    def __init__(self, rules, hand_size):
        super().__init__(rules, hand_size, RUSH_WORDS if rules.rush else WORDS, ("turn", "drawn"))
        self.rush, self.target, self.games = rules.rush, rules.target, rules.games
        for number, spelling in reversed(list(enumerate(self.actions))):
            if number != DRAW:
                self.moves[number] = read_move(str(spelling))
            if number > DRAW:
                self.first_actions[self.moves[number].card] = number
        for term in rules.terms():
            self.terms[self.term_count] = self.action_numbers[f"AS={term}"] - self.first_actions[<int>ACE]
            self.term_count += 1

    cdef void begin(self, State* state, const uint8_t* stock, int size, Log* log) noexcept nogil:
        cdef int seat
        for seat in range(self.seats):
            whisper(log, b"hand", seat)
            with_hand(log, state.hands[seat], TWO)
        lay_stock(knight_of(state), stock, size)
        self._open_with(state, take_top(knight_of(state)), log)
        self._start_turn(state, left_of(state.standing.dealer, self.seats), log)

    cdef int legal(self, const State* state, int* actions) noexcept nogil:
        cdef const Demand* demand = &knight_of(state).demand
        cdef uint8_t cards[DECK_SIZE]
        cdef int place, card, kind, choice, choices, size = 0
        for place in range(list_cards(state.hands[state.to_move] & playable(demand), TWO, cards)):
            card = cards[place]
            if rank_of(card) == ACE:
                for choice in range(self.term_count):
                    actions[size] = self.first_actions[card] + self.terms[choice]
                    size += 1
                continue
            choices = BY_ANY if card == JACK_OF_SPADES else 1
            for kind in range(0 if self.rush else BY_ANY):
                for choice in range(choices if matching(demand, kind) & bit(card) else 0):
                    actions[size] = self.first_actions[card] + kind * choices + choice
                    size += 1
            actions[size] = card_action(card)
            size += 1
        actions[size] = DRAW
        return size or 1

    cdef void apply(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knight* deal = knight_of(state)
        deal.action_count += 1
        if action == DRAW:
            log_action(log, b"draw", deal.player, action)
            deal.lacked[deal.player], deal.drawn_since[deal.player] = playable(&deal.demand), 0
            deal.drawer, deal.to_draw, deal.drawn = deal.player, 1, 0
            self._draw(state, log)
        elif action < DECK_SIZE and not self.rush:
            self._forget(state, action, log)
        else:
            self._play(state, action, log)

    cdef void restock(self, State* state, const uint8_t* order, Log* log) noexcept nogil:
        cdef Knight* deal = knight_of(state)
        cdef int seat
        assert state.to_move == CHANCE and not deal.stock_size
        for seat in range(self.seats):
            deal.deduced[seat], deal.drawn_since[seat] = state.hands[seat], 0
        lay_stock(deal, order, deal.pile_size)
        announce(log, b"reshuffle", NOBODY)
        with_value(log, deal.stock_size)
        self._open_with(state, take_top(deal), log)
        self._draw(state, log)

    cdef void _open_with(self, State* state, int card, Log* log) noexcept nogil:
        cdef Knight* deal = knight_of(state)
        deal.pile[0], deal.pile_size, deal.piled = card, 1, bit(card)
        deal.demand = Demand(card, BY_COLOUR if self.rush else BY_ANY, NO_TERM)
        announce(log, b"open", NOBODY)
        with_card(log, card)

    cdef void _start_turn(self, State* state, int seat, Log* log) noexcept nogil:
        knight_of(state).player = seat
        if knight_of(state).action_count >= ACTION_LIMIT:
            self._finish(state, NOBODY, log)
        else:
            ask(state, seat, TURN)

    cdef void _forget(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knight* deal = knight_of(state)
        cdef int seat = deal.player, card = self.moves[action].card
        cdef CardSet taken = deal.piled | (bit(card) if deal.stock_size else 0)
        log_action(log, b"forget", seat, action)
        with_card(log, card)
        announce(log, b"pick_up", seat)
        with_cards(log, deal.pile, deal.pile_size)
        if deal.stock_size:
            with_card(log, card)
        state.hands[seat] = state.hands[seat] & ~bit(card) | taken
        deal.picked_up[seat] = deal.picked_up[seat] & ~bit(card) | taken
        self._open_with(state, take_top(deal) if deal.stock_size else card, log)
        self._start_turn(state, left_of(seat, self.seats), log)

    cdef void _play(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knight* deal = knight_of(state)
        cdef Move move = self.moves[action]
        assert state.hands[deal.player] & playable(&deal.demand) & bit(move.card)
        log_action(log, b"play", deal.player, action)
        with_card(log, move.card)
        if move.declared != UNDECLARED:
            with_text(log, TYPE_WORDS[move.declared])
        state.hands[deal.player] ^= bit(move.card)
        if deal.lacked[deal.player] & ~(deal.picked_up[deal.player] | deal.deduced[deal.player]) & bit(move.card):
            deal.drawn_since[deal.player] -= deal.drawn_since[deal.player] > 0
        deal.picked_up[deal.player] &= ~bit(move.card)
        deal.pile[deal.pile_size] = move.card
        deal.pile_size += 1
        deal.piled |= bit(move.card)
        deal.demand = demand_after(&deal.demand, move, self.rush)
        if rank_of(move.card) == QUEEN:
            deal.drawer, deal.to_draw, deal.drawn = left_of(deal.player, self.seats), QUEEN_DRAWS, 0
            self._draw(state, log)
        elif rank_of(move.card) == KING and state.hands[deal.player]:
            announce(log, b"skipped", left_of(deal.player, self.seats))
            self._start_turn(state, (deal.player + 2) % self.seats, log)
        else:
            self._end_play(state, log)

    cdef void _draw(self, State* state, Log* log) noexcept nogil:
        """Draws the cards that are owed and continues the turn. Stops early if the pile must be reshuffled first."""
        cdef Knight* deal = knight_of(state)
        cdef int card
        while deal.drawn < deal.to_draw and (deal.stock_size or deal.pile_size > 1):
            if not deal.stock_size:
                state.to_move, state.unshuffled = CHANCE, deal.piled
                return
            card = take_top(deal)
            state.hands[deal.drawer] |= bit(card)
            deal.drawn += 1
            whisper(log, b"received", deal.drawer)
            with_card(log, card)
        announce(log, b"drew", deal.drawer)
        with_value(log, deal.drawn)
        with_text(log, b"draw" if deal.drawer == deal.player else b"queen")
        if deal.drawer != deal.player:
            deal.drawn_since[deal.drawer] = min(deal.drawn_since[deal.drawer] + deal.drawn, DECK_SIZE)
            self._end_play(state, log)
        elif state.hands[deal.player] & playable(&deal.demand):
            ask(state, deal.player, DRAWN)
        else:
            self._start_turn(state, left_of(deal.player, self.seats), log)

    cdef void _end_play(self, State* state, Log* log) noexcept nogil:
        cdef int player = knight_of(state).player
        if state.hands[player]:
            self._start_turn(state, left_of(player, self.seats), log)
        else:
            self._finish(state, player, log)

    cdef void _finish(self, State* state, int winner, Log* log) noexcept nogil:
        cdef int seat
        for seat in range(self.seats if winner != NOBODY else 0):
            if seat != winner:
                announce(log, b"reveal", seat)
                with_hand(log, state.hands[seat], TWO)
                state.points[winner] += points_in(state.hands[seat])
        self.settle(state, winner, log)

    cdef void settle(self, State* state, int winner, Log* log) noexcept nogil:
        cdef int* scores = state.standing.scores
        cdef int* games = state.standing.games_won
        cdef int seat, leader = 0, winners = 0
        cdef bint decided = False
        for seat in range(self.seats):
            scores[seat] += state.points[seat]
            leader = seat if scores[seat] > scores[leader] else leader
        self.announce_totals(state, winner, log)
        if scores[leader] >= self.target:
            games[leader] += 1
            announce(log, b"game_won", leader)
            with_values(log, games, self.seats)
            decided = games[leader] > self.games // 2
            for seat in range(0 if decided else self.seats):
                scores[seat] = 0
        if decided or self.is_last(state):
            winners = self.best_seats(scores, 1, self.best_seats(games, 1, all_seats(self.seats)))
        self.close(state, left_of(state.standing.dealer, self.seats), winners, log)

    cdef dict describe(self, const State* state, int seat):
        cdef const Knight* deal = knight_of(state)
        return {
            "games_won": number_tuple(state.standing.games_won, self.seats),
            "pile": card_tuple(deal.pile, deal.pile_size),
            "stock_size": deal.stock_size,
            "fixed_type": None if deal.demand.fixed_type == BY_ANY else MATCH_TYPES[deal.demand.fixed_type],
            "term": None if deal.demand.term == NO_TERM else TERMS[deal.demand.term],
        }


cdef inline void lay_stock(Knight* deal, const uint8_t* top_first, int size) noexcept nogil:
    cdef int place
    deal.stock_size = size
    for place in range(size):
        deal.stock[place] = top_first[size - 1 - place]


cdef inline int take_top(Knight* deal) noexcept nogil:
    assert deal.stock_size > 0
    deal.stock_size -= 1
    return deal.stock[deal.stock_size]
