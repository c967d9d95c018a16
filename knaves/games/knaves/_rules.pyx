"""The rules of Knaves, table penalties included."""

from knaves.engine._deal cimport LoggedDeal
from knaves.engine._rules cimport OWN_WORDS, all_seats, ask, card_tuple, hand_tuple, left_of, number_tuple
from knaves.engine.bits cimport bit
from knaves.engine.cards cimport DECK_SIZE, TWO, action_card, list_card_actions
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
from knaves.engine.tricks cimport NO_SUIT, add_to_trick, note_trick, playable_to, suit_mask, winning_place

from knaves.engine.cards import CARD_BY_CODE, DECK
from knaves.games.knaves.options import REVOKE_PENALTY

assert sizeof(Knaves) <= 8 * OWN_WORDS

WORDS = (*[f"{verb}:{card}" for verb in ("show", "demand", "correct") for card in DECK], "pass", "stand", "call")


cdef inline CardSet suit_led_held(const State* state, int seat) noexcept nogil:
    return state.hands[seat] & suit_mask(suit_of(knaves_of(state).trick.cards[0]))


cdef inline int place_of(const Trick* trick, int seat) noexcept nogil:
    cdef int place = 0
    while trick.seats[place] != seat:
        place += 1
    return place


cdef inline int off_suit_seat(const Trick* trick, int first_place) noexcept nogil:
    """The first player, from that place in the trick on, whose card does not follow suit."""
    cdef int place
    for place in range(first_place, trick.size):
        if suit_of(trick.cards[place]) != suit_of(trick.cards[0]):
            return trick.seats[place]
    return NOBODY


cdef inline int worth_of(const Trick* trick, const int* jacks, int last_trick_points) noexcept nogil:
    return 1 - trick_penalty(jacks, trick) + last_trick_points


def trick_worth(LoggedDeal deal not None, cards, bint is_last):
    cdef KnavesEngine engine = <KnavesEngine?>deal.engine
    cdef Trick trick
    trick.size = 0
    for card in tuple(cards)[: engine.seats]:
        add_to_trick(&trick, 0, 16 * card.suit + card.rank)
    return worth_of(&trick, engine.jacks, knaves_of(&deal.state).last if is_last else 0)


cdef class KnavesEngine(Engine):
    def __init__(self, rules, hand_size):
        super().__init__(rules, hand_size, WORDS, ("play", "demand", "correct", "call"))
        self.target, self.jacks, self.wrong_call = rules.target, rules.jacks, rules.wrong_call
        self.repeat_no_trump, self.table_penalties = rules.repeat_no_trump, rules.table_penalties
        self.jack_voids_trump = rules.indicator_jack == "no_trump"
        self.jack_costs_last_trick = rules.indicator_jack == "last_trick"
        self.revoke_penalty = REVOKE_PENALTY

    cdef void begin(self, State* state, const uint8_t* stock, int size, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef int seat, turned_up = stock[0]
        cdef bint repeated = self.repeat_no_trump and suit_of(turned_up) == state.standing.previous_trump
        deal.turned_up, deal.bound = turned_up, NO_CARD
        deal.trump = NO_SUIT if repeated or self.jack_voids_trump and rank_of(turned_up) == JACK else suit_of(turned_up)
        deal.last = -penalty_of(self.jacks, turned_up) if self.jack_costs_last_trick else 0
        deal.leader = left_of(state.standing.dealer, self.seats)
        for seat in range(self.seats):
            whisper(log, b"hand", seat)
            with_hand(log, state.hands[seat], TWO)
        announce(log, b"turn_up", NOBODY)
        with_card(log, turned_up)
        if deal.trump != NO_SUIT:
            with_value(log, deal.trump)
        self._start_turn(state, deal.leader)

    cdef int legal(self, const State* state, int* actions) noexcept nogil:
        cdef const Knaves* deal = knaves_of(state)
        cdef CardSet hand = state.hands[state.to_move]
        cdef int size
        if not self.table_penalties:
            return list_card_actions(playable_to(&deal.trick, hand), TWO, 0, actions)
        if state.phase == PLAYING and deal.bound != NO_CARD:
            return list_card_actions(bit(deal.bound), TWO, 0, actions)
        if state.phase == PLAYING:
            size = list_card_actions(hand, TWO, 0, actions)
            return size + list_card_actions(hand & ~deal.shown[state.to_move], TWO, SHOW, actions + size)
        if state.phase == CORRECTING:
            actions[0] = STAND
            return 1 + list_card_actions(suit_led_held(state, state.to_move), TWO, CORRECT, actions + 1)
        actions[0] = PASS
        if state.phase == DEMANDING:
            return 1 + list_card_actions(deal.shown[deal.subject], TWO, DEMAND, actions + 1)
        actions[1] = CALL
        return 2

    cdef void apply(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        if action < DECK_SIZE:
            self._play(state, action, log)
        elif action < DEMAND:
            log_action(log, b"show", state.to_move, action)
            with_card(log, action_card(action - SHOW))
            deal.shown[state.to_move] |= bit(action_card(action - SHOW))
        elif action < CORRECT:
            self._demand(state, action, log)
        elif action < PASS:
            self._correct(state, action, log)
        elif action == PASS:
            self._pass(state, log)
        elif action == STAND:
            log_action(log, b"stand", state.to_move, action)
            self._ask_corrections(state, place_of(&deal.trick, state.to_move) + 1, log)
        else:
            self._call(state, log)

    cdef void _start_turn(self, State* state, int seat) noexcept nogil:
        if knaves_of(state).shown[seat]:
            knaves_of(state).subject = seat
            ask(state, left_of(seat, self.seats), DEMANDING)
        else:
            ask(state, seat, PLAYING)

    cdef void _play(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef int seat = state.to_move, card = action_card(action)
        assert state.hands[seat] & bit(card) and deal.trick.size < self.seats
        log_action(log, b"play", seat, action)
        with_card(log, card)
        deal.bound = NO_CARD
        deal.shown[seat] &= ~bit(card)
        state.hands[seat] ^= bit(card)
        add_to_trick(&deal.trick, seat, card)
        if deal.trick.size < self.seats:
            self._start_turn(state, left_of(seat, self.seats))
        elif self.table_penalties:
            self._ask_corrections(state, 1, log)
        else:
            self._gather(state, log)
            self._next_trick(state, log)

    cdef void _gather(self, State* state, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef int place, winner = deal.trick.seats[winning_place(&deal.trick, deal.trump, TWO)]
        cdef int worth = worth_of(&deal.trick, self.jacks, 0 if state.hands[winner] else deal.last)
        for place in range(self.seats):
            if rank_of(deal.trick.cards[place]) == JACK:
                add_to_trick(&deal.jacks, winner, deal.trick.cards[place])
        note_trick(&deal.trick, deal.played, deal.voids)
        deal.trick_winner = winner
        deal.tricks_won[winner] += 1
        state.points[winner] += worth
        announce(log, b"trick", winner)
        with_cards(log, deal.trick.cards, self.seats)
        with_value(log, deal.leader)
        with_value(log, worth)

    cdef void _next_trick(self, State* state, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        deal.leader, deal.trick.size = deal.trick_winner, 0
        if state.hands[deal.leader]:
            self._start_turn(state, deal.leader)
        else:
            self.settle(state, NOBODY, log)

    cdef void settle(self, State* state, int winner, Log* log) noexcept nogil:
        cdef int* scores = state.standing.scores
        cdef int seat, winners
        cdef bint decided = self.is_last(state)
        for seat in range(self.seats):
            scores[seat] += state.points[seat]
            decided |= scores[seat] >= self.target
        self.announce_totals(state, NOBODY, log)
        state.standing.previous_trump = knaves_of(state).trump
        winners = self.best_seats(scores, 1, all_seats(self.seats)) if decided else 0
        self.close(state, left_of(state.standing.dealer, self.seats), winners, log)

    cdef void _pass(self, State* state, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        log_action(log, b"pass", state.to_move, PASS)
        with_text(log, b"demand" if state.phase == DEMANDING else b"call")
        if left_of(state.to_move, self.seats) != deal.subject:
            state.to_move = left_of(state.to_move, self.seats)
        elif state.phase == DEMANDING:
            ask(state, deal.subject, PLAYING)
        else:
            self._ask_calls(state, place_of(&deal.trick, deal.subject) + 1, log)

    cdef void _demand(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef int owner = deal.subject, card = action_card(action - DEMAND)
        cdef bint binds = playable_to(&deal.trick, state.hands[owner]) & bit(card) != 0
        log_action(log, b"demand", state.to_move, action)
        with_card(log, card)
        with_value(log, owner)
        whisper(log, b"bound" if binds else b"lapsed", owner)
        with_card(log, card)
        deal.bound = card if binds else NO_CARD
        ask(state, owner, PLAYING)

    cdef void _ask_corrections(self, State* state, int first_place, Log* log) noexcept nogil:
        cdef int seat = off_suit_seat(&knaves_of(state).trick, first_place)
        if seat == NOBODY:
            self._gather(state, log)
            self._ask_calls(state, 1, log)
        else:
            ask(state, seat, CORRECTING)

    cdef void _correct(self, State* state, int action, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef int seat = state.to_move, card = action_card(action - CORRECT), place = place_of(&deal.trick, seat), later
        log_action(log, b"correct", seat, action)
        with_card(log, card)
        with_card(log, deal.trick.cards[place])
        for later in range(place, self.seats):
            state.hands[deal.trick.seats[later]] |= bit(deal.trick.cards[later])
            deal.taken_back[deal.trick.seats[later]] |= bit(deal.trick.cards[later])
            if later > place:
                announce(log, b"take_back", deal.trick.seats[later])
                with_card(log, deal.trick.cards[later])
        state.hands[seat] ^= bit(card)
        deal.shown[seat] &= ~bit(card)
        deal.trick.cards[place], deal.trick.size = card, place + 1
        if deal.trick.size < self.seats:
            self._start_turn(state, left_of(seat, self.seats))
        else:
            self._ask_corrections(state, place + 1, log)

    cdef void _ask_calls(self, State* state, int first_place, Log* log) noexcept nogil:
        cdef int accused = off_suit_seat(&knaves_of(state).trick, first_place)
        if accused == NOBODY:
            self._next_trick(state, log)
        else:
            knaves_of(state).subject = accused
            ask(state, left_of(accused, self.seats), CALLING)

    cdef void _call(self, State* state, Log* log) noexcept nogil:
        cdef Knaves* deal = knaves_of(state)
        cdef bint revoked = suit_led_held(state, deal.subject) != 0
        cdef int payer = deal.subject if revoked else state.to_move
        cdef int cost = self.revoke_penalty if revoked else self.wrong_call
        state.points[payer] -= cost
        log_action(log, b"call", state.to_move, CALL)
        with_value(log, deal.subject)
        announce(log, b"verdict", payer)
        with_value(log, deal.subject)
        with_value(log, cost)
        with_text(log, b"revoke" if revoked else b"wrong")
        self._ask_calls(state, place_of(&deal.trick, deal.subject) + 1, log)

    cdef dict describe(self, const State* state, int seat):
        cdef const Knaves* deal = knaves_of(state)
        cdef int place, other
        cdef bint asking = state.to_move != NOBODY and state.phase in (DEMANDING, CALLING)
        cdef list jacks_taken = [()] * self.seats
        for place in range(deal.jacks.size):
            jacks_taken[deal.jacks.seats[place]] += card_tuple(deal.jacks.cards + place, 1)
        return {
            "turned_up": CARD_BY_CODE[deal.turned_up],
            "trump": None if deal.trump == NO_SUIT else deal.trump,
            "last": deal.last,
            "leader": deal.leader,
            "trick": card_tuple(deal.trick.cards, deal.trick.size),
            "tricks_won": tuple([deal.tricks_won[other] for other in range(self.seats)]),
            "jacks_taken": tuple(jacks_taken),
            "points": number_tuple(state.points, self.seats),
            "shown": tuple([hand_tuple(deal.shown[other], TWO) for other in range(self.seats)]),
            "subject": deal.subject if asking else None,
            "bound": CARD_BY_CODE.get(deal.bound) if seat == state.to_move else None,
        }
