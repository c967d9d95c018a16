"""The rules of Toepen, at every table."""

from knaves.engine._deal cimport LoggedDeal
from knaves.engine._rules cimport OWN_WORDS, all_seats, ask, card_tuple, number_tuple, seat_flags
from knaves.engine.bits cimport bit, lowest
from knaves.engine.cards cimport DECK_SIZE, TEN, action_card, list_card_actions, list_cards, rank_of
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
)
from knaves.engine.tricks cimport NO_SUIT, add_to_trick, note_trick, playable_to, winning_place

from knaves.engine.cards import mask_of


cdef enum:
    FEWEST_SIGNALLED = 3

assert sizeof(Toepen) <= 8 * OWN_WORDS

SIGNAL_COUNT = FEWEST_SIGNALLED
WORDS = ("pass", "keep", "exchange", "challenge", "knock", "stay", "fold", "signal")
PHASES = ("exchange", "challenge", "knock", "answer", "play", "poverty")

# By phase, the two answers to its question.
cdef int ANSWERS[6][2]
ANSWERS[:] = [[KEEP, EXCHANGE], [PASS, CHALLENGE], [PASS, KNOCK], [STAY, FOLD], [0, 0], [STAY, FOLD]]


def earns_exchange(hand, rules):
    return is_laundry(mask_of(hand), rules.laundry == "seven")


cdef inline int first_from(int seats, int first) noexcept nogil:
    """The first seat in a bit set, going clockwise and starting with `first` itself."""
    return first + lowest(seats >> first) if seats >> first else lowest(seats) if seats else NOBODY


cdef void award_last_trick(ToepenEngine engine, State* state, int winner, bint is_jack, Log* log) noexcept nogil:
    """Charges the losers and ends the deal. `is_jack` says whether the winning card is a jack."""
    cdef Toepen* deal = toepen_of(state)
    cdef bint by_jack = is_jack and not deal.folded >> winner & 1
    cdef int back = 0
    if by_jack and (engine.jack_doubles or engine.jack_gives_life):
        back = engine.jack_gives_life and state.standing.scores[winner] > 0
        state.standing.scores[winner] -= back
        state.points[winner] -= back
        announce(log, b"jack_finish", winner)
        with_value(log, back)
        with_text(log, b"double" if engine.jack_doubles else b"life_back")
    engine._lose(state, ~deal.folded & ~(1 << winner), deal.stake << (by_jack and engine.jack_doubles), log)
    engine._finish(state, winner, log)


def points_if_won(LoggedDeal deal not None, int winner, bint is_jack):
    cdef ToepenEngine engine = <ToepenEngine?>deal.engine
    cdef State state = deal.state
    if deal.outcome is not None or not 0 <= winner < engine.seats:
        raise ValueError("the deal must be in play, and the winner one of its seats")
    award_last_trick(engine, &state, winner, is_jack, NULL)
    return number_tuple(state.points, engine.seats)


cdef class ToepenEngine(Engine):
    def __init__(self, rules, hand_size):
        super().__init__(rules, hand_size, WORDS, PHASES, JACK)
        self.lives, self.elimination, self.poverty = rules.lives, rules.elimination, rules.poverty
        self.own_turn, self.seven_is_laundry = rules.knocking == "own_turn", rules.laundry == "seven"
        self.jack_doubles, self.jack_gives_life = rules.jack_finish == "double", rules.jack_finish == "life_back"

    cdef void begin(self, State* state, const uint8_t* stock, int size, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int seat, place
        deal.stake, deal.last_knocker, deal.stock_size = 1, NOBODY, size
        for place in range(size):
            deal.stock[place] = stock[place]
        for seat in range(self.seats):
            if state.standing.scores[seat] >= self.lives:
                deal.out |= 1 << seat
                deal.stock_size += list_cards(state.hands[seat], JACK, deal.stock + deal.stock_size)
                state.hands[seat] = 0
        assert deal.stock_size <= LARGEST_STOCK and count(deal.out) < self.seats - 1
        deal.folded = deal.out
        deal.leader = first_from(all_seats(self.seats) & ~deal.out, state.standing.dealer + 1)
        for place in range(self.seats):
            seat = (deal.leader + place) % self.seats
            if state.hands[seat]:
                self._receive(state, seat, state.hands[seat], log)
        self._ask_exchange(state, state.standing.dealer, log)

    cdef int legal(self, const State* state, int* actions) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef CardSet hand = state.hands[state.to_move]
        cdef int size = 2
        if state.phase == PLAYING:
            size = list_card_actions(playable_to(&deal.trick, hand), JACK, 0, actions)
        else:
            actions[0], actions[1] = ANSWERS[state.phase][0], ANSWERS[state.phase][1]
        actions[size] = SIGNAL
        return size + (not deal.jacks[state.to_move] and count(hand & rank_mask(JACK)) >= FEWEST_SIGNALLED)

    cdef void apply(self, State* state, int action, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int seat = state.to_move
        assert not deal.folded >> seat & 1
        if action < DECK_SIZE:
            log_action(log, b"play", seat, action)
            with_card(log, action_card(action))
            state.hands[seat] ^= bit(action_card(action))
            add_to_trick(&deal.trick, seat, action_card(action))
            self._open_window(state, seat + 1, log)
        elif action == PASS:
            log_action(log, b"pass", seat, action)
            with_text(log, b"knock" if state.phase == KNOCKING else b"challenge")
            self._go_round(state, seat, state.phase, log)
        elif action == KEEP:
            log_action(log, b"keep", seat, action)
            deal.keeps += 1
            self._ask_exchange(state, seat, log)
        elif action == KNOCK:
            deal.stake += 1
            deal.knocks[seat] += 1
            deal.last_knocker, deal.waiting = seat, all_seats(self.seats) & ~deal.folded & ~(1 << seat)
            log_action(log, b"knock", seat, action)
            with_value(log, deal.stake)
            self._go_round(state, seat, ANSWERING, log)
        elif action == STAY:
            log_action(log, b"stay", seat, action)
            self._go_round(state, seat, state.phase, log)
        elif action == FOLD:
            deal.folded |= 1 << seat
            log_action(log, b"fold", seat, action)
            with_value(log, deal.stake - 1)
            if self._lose(state, 1 << seat, deal.stake - 1, log):
                self._finish(state, NOBODY, log)
            else:
                self._go_round(state, seat, state.phase, log)
        elif action == EXCHANGE:
            self._exchange(state, log)
        elif action == CHALLENGE:
            self._challenge(state, log)
        else:
            deal.jacks[seat] = count(state.hands[seat] & rank_mask(JACK))
            log_action(log, b"signal", seat, action)
            with_value(log, deal.jacks[seat])

    cdef int next_player(self, const State* state) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef int place, to_play = all_seats(self.seats) & ~deal.folded
        for place in range(deal.trick.size):
            to_play &= ~(1 << deal.trick.seats[place])
        return first_from(to_play, deal.leader)

    cdef bint may_knock(self, const State* state, int seat) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef bint affordable = state.standing.scores[seat] + deal.stake + 1 <= self.lives
        return affordable and seat != deal.last_knocker and not deal.folded >> seat & 1

    cdef void _receive(self, State* state, int seat, CardSet hand, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int tens = count(hand & rank_mask(TEN))
        state.hands[seat], deal.jacks[seat], deal.tens[seat] = hand, 0, tens if tens >= FEWEST_SIGNALLED else 0
        whisper(log, b"hand", seat)
        with_hand(log, hand, JACK)
        if deal.tens[seat]:
            announce(log, b"tens", seat)
            with_value(log, tens)

    cdef void _ask_exchange(self, State* state, int after, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int still_in = all_seats(self.seats) & ~deal.folded
        if deal.keeps < count(still_in) and deal.stock_size >= self.hand_size:
            ask(state, first_from(still_in, after + 1), EXCHANGING)
        else:
            self._judge_poverty(state, log)

    cdef void _exchange(self, State* state, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int place, seat = state.to_move
        cdef CardSet hand = 0
        log_action(log, b"exchange", seat, EXCHANGE)
        deal.exchanger, deal.discards, deal.keeps = seat, state.hands[seat], 0
        deal.discarded[seat] |= deal.discards
        deal.exchanges[seat] += 1
        for place in range(self.hand_size):
            hand |= bit(deal.stock[deal.drawn + place])
        deal.drawn += self.hand_size
        deal.stock_size -= self.hand_size
        self._receive(state, seat, hand, log)
        deal.waiting = all_seats(self.seats) & ~deal.folded & ~(1 << seat)
        self._go_round(state, seat, CHALLENGING, log)

    cdef void _challenge(self, State* state, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef bint honest = is_laundry(deal.discards, self.seven_is_laundry)
        cdef int loser = state.to_move if honest else deal.exchanger
        deal.challenged |= deal.discards
        log_action(log, b"challenge", state.to_move, CHALLENGE)
        with_value(log, deal.exchanger)
        announce(log, b"verdict", loser)
        with_hand(log, deal.discards, JACK)
        with_value(log, deal.exchanger)
        with_text(log, b"honest" if honest else b"bluff")
        if self._lose(state, 1 << loser, 1, log):
            self._finish(state, NOBODY, log)
        else:
            self._ask_exchange(state, deal.exchanger, log)

    cdef void _judge_poverty(self, State* state, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int place, seat
        for place in range(self.seats if self.poverty else 0):
            seat = (state.standing.dealer + 1 + place) % self.seats
            if state.standing.scores[seat] == self.lives - 1:
                if not deal.poor:
                    deal.stake, deal.leader = 2, seat
                    announce(log, b"poverty", NOBODY)
                deal.poor |= 1 << seat
                with_value(log, seat)
        deal.waiting = all_seats(self.seats) & ~deal.folded & ~deal.poor if deal.poor else 0
        self._go_round(state, deal.leader, POVERTY, log)

    cdef void _open_window(self, State* state, int first, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int seat, player = self.next_player(state) if self.own_turn else NOBODY
        deal.waiting = 0
        for seat in range(self.seats):
            deal.waiting |= (self.may_knock(state, seat) and (seat == player or not self.own_turn)) << seat
        self._go_round(state, first, KNOCKING, log)

    cdef void _go_round(self, State* state, int first, int phase, Log* log) noexcept nogil:
        """Asks the next seat that is waiting to speak. If there is none, goes on to the step after this round."""
        cdef Toepen* deal = toepen_of(state)
        cdef int still_in = all_seats(self.seats) & ~deal.folded
        if deal.waiting:
            ask(state, first_from(deal.waiting, first), phase)
            deal.waiting ^= 1 << state.to_move
        elif phase == KNOCKING:
            self._ask_card(state, log)
        elif phase == CHALLENGING:
            self._ask_exchange(state, deal.exchanger, log)
        elif not still_in & still_in - 1:
            self._finish(state, lowest(still_in), log)
        else:
            self._open_window(state, deal.leader if phase == POVERTY else deal.last_knocker + 1, log)

    cdef void _ask_card(self, State* state, Log* log) noexcept nogil:
        cdef int player = self.next_player(state)
        if player == NOBODY:
            self._settle_trick(state, log)
        else:
            ask(state, player, PLAYING)

    cdef void _settle_trick(self, State* state, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int place, best = winning_place(&deal.trick, NO_SUIT, JACK), winner = deal.trick.seats[best]
        announce(log, b"trick", winner)
        with_cards(log, deal.trick.cards, deal.trick.size)
        for place in range(deal.trick.size):
            with_value(log, deal.trick.seats[place])
        note_trick(&deal.trick, deal.played, deal.voids)
        deal.leader, deal.trick.size = winner, 0
        deal.tricks_played += 1
        if deal.tricks_played < TRICKS:
            self._open_window(state, winner, log)
        else:
            award_last_trick(self, state, winner, rank_of(deal.trick.cards[best]) == JACK, log)

    cdef bint _lose(self, State* state, int losers, int lives, Log* log) noexcept nogil:
        """Takes the lives from all the losers at once. Returns whether that ends the match."""
        cdef Toepen* deal = toepen_of(state)
        cdef int seat, spent = 0
        for seat in range(self.seats):
            if losers >> seat & 1:
                state.standing.scores[seat] += lives
                state.points[seat] += lives
                spent |= (state.standing.scores[seat] >= self.lives) << seat
                if self.elimination and spent >> seat & 1:
                    announce(log, b"out", seat)
        if not self.elimination:
            return spent != 0
        deal.latest_out = spent
        deal.out |= spent
        deal.folded |= spent
        return count(deal.out) >= self.seats - 1

    cdef void settle(self, State* state, int winner, Log* log) noexcept nogil:
        cdef Toepen* deal = toepen_of(state)
        cdef int* lost = state.standing.scores
        cdef int seat, out = 0
        deal.latest_out = 0
        for seat in range(self.seats):
            deal.latest_out |= (lost[seat] < self.lives <= lost[seat] + state.points[seat]) << seat
            lost[seat] += state.points[seat]
            if self.elimination and lost[seat] >= self.lives:
                out |= 1 << seat
                if not deal.out >> seat & 1:
                    announce(log, b"out", seat)
        deal.out, deal.folded = out, deal.folded | out
        self._finish(state, winner, log)

    cdef void _finish(self, State* state, int winner, Log* log) noexcept nogil:
        cdef const int* lost = state.standing.scores
        cdef int seat, alive = 0, winners = 0
        for seat in range(self.seats):
            alive |= (lost[seat] < self.lives) << seat
        self.announce_totals(state, winner, log)
        if not alive:
            winners = self.best_seats(lost, -1, toepen_of(state).latest_out)
        elif count(alive) < (2 if self.elimination else self.seats):
            winners = alive
        elif self.is_last(state):
            winners = self.best_seats(lost, -1, alive)
        seat = state.standing.dealer if winner == NOBODY else winner
        self.close(state, state.standing.dealer if winners else first_from(alive, seat), winners, log)

    cdef dict describe(self, const State* state, int seat):
        cdef const Toepen* deal = toepen_of(state)
        cdef int place, lost = state.standing.scores[seat], phase = -1 if state.to_move == NOBODY else state.phase
        cdef int player = self.next_player(state) if phase in (KNOCKING, ANSWERING, PLAYING) else NOBODY
        if self.may_knock(state, seat):
            no_knock = None
        elif deal.folded >> seat & 1:
            no_knock = "you are out" if deal.out >> seat & 1 else "you have folded"
        elif seat == deal.last_knocker:
            no_knock = "you knocked last"
        else:
            no_knock = f"your {lost} lost and a stake of {deal.stake + 1} would pass {self.lives} lives"
        return {
            "stake": deal.stake,
            "last_knocker": None if deal.last_knocker == NOBODY else deal.last_knocker,
            "folded": seat_flags(deal.folded, self.seats),
            "stock_size": deal.stock_size,
            "exchanger": deal.exchanger if phase == CHALLENGING else None,
            "leader": deal.leader,
            "next_player": None if player == NOBODY else player,
            "trick": card_tuple(deal.trick.cards, deal.trick.size),
            "trick_seats": tuple([deal.trick.seats[place] for place in range(deal.trick.size)]),
            "tricks_played": deal.tricks_played,
            "no_knock": no_knock,
            "out": seat_flags(deal.out, self.seats),
            "poor": seat_flags(deal.poor, self.seats),
        }
