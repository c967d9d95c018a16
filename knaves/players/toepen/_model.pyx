"""Toepen for the search, at every table. The weights must be trained again after any change to a feature."""

from libc.math cimport sqrt
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from knaves.engine._rules cimport Standing, State, left_of
from knaves.engine.bits cimport bit, count, highest
from knaves.engine.cards cimport DECK_SIZE, JACK, SEVEN, TEN, CardSet, action_card, holding, rank_mask, rank_of, suit_of
from knaves.engine.log cimport NO_ACTION, NOBODY
from knaves.engine.tricks cimport MAX_SEATS, NO_SUIT, winning_place
from knaves.games.toepen._rules cimport (
    ANSWERING,
    CHALLENGE,
    CHALLENGING,
    EXCHANGE,
    EXCHANGING,
    FOLD,
    KEEP,
    KNOCK,
    KNOCKING,
    PASS,
    SIGNAL,
    STAY,
    TRICKS,
    Toepen,
    ToepenEngine,
    is_laundry,
    toepen_of,
)
from knaves.players._model cimport MEMORY_WORDS, Model, Node, OptionList, RowCounts, count_answer, deals_left
from knaves.players._network cimport (
    NO_GROUP,
    RowWriter,
    Features,
    crossed,
    crossed3,
    writer_after,
    writer_for,
    exp_negative,
    finished,
    next_group,
    next_option,
    one_hot,
)
from knaves.players.holdings cimport above, length, owners, under
from knaves.players.toepen.outcome cimport ToepenOutcome, record_toepen_step


cdef enum:
    PHASES = 6
    MOST_LIVES = 50
    REPUTATIONS = 80
    HORIZON = 100  # Nearly every match is over within this many deals.

# What a seat's answers and cards suggest about its hand. A field that ends in `_at` is a trick's number, or 0.
ctypedef struct SeatTells:
    uint8_t threw_tens  # Whether its latest exchange threw away announced tens.
    uint8_t knocked_at
    uint8_t stayed_at
    uint8_t stays
    uint8_t passed_at
    uint8_t passes_now  # Whether it has passed since the last card was played.
    uint8_t last_strength  # 1 more than the strength of its latest card, or 0.
    uint8_t last_role  # From 0 to 3: it led that card, followed under the best, followed over it, or discarded.
    uint8_t best_discard  # 1 more than the strength of its best discard, or 0.

assert MAX_SEATS * sizeof(SeatTells) <= 8 * MEMORY_WORDS

# The table as the seat to move sees it. Holdings are by strength, from the jack at 0 to the ten at 7.
ctypedef struct ToepenSeatView:
    int seat
    int mine[4]
    int unseen[4]
    int others[4]  # The cards of the rivals who have not folded. Only the critic uses them.
    int led
    int best  # The strength of the trick's best card.
    int best_seat
    int in_trick  # The seats that have played to the trick, as bits.
    int next_player
    int strongest_suit
    int tricks

cdef double[4] LOSSES = [0, 0.73, 0.18, 0.09]  # How often a deal's loser loses 0, 1, 2 and 3 lives in self-play.
# Players fold to avoid going out in the same deal. So that happens only this often, as a share of how often it would
# if each lost lives independently.
cdef double JOINT_EXITS = 0.35


cdef inline int strength(int card) noexcept nogil:
    return (rank_of(card) - JACK) & 7


cdef inline int strengths(CardSet cards, int suit) noexcept nogil:
    return holding(cards, suit) >> JACK | (holding(cards, suit) >> SEVEN & 15) << 4


cdef inline int top_of(int held) noexcept nogil:
    """1 more than the best strength, or 0."""
    return highest(2 * held + 1)


cdef inline SeatTells* tells_of(const Node* node, int seat) noexcept nogil:
    return <SeatTells*>node.memory + seat


cdef inline int reputation(const Node* node, int seat, int question) noexcept nogil:
    """One category for how often the seat has been asked a yes-or-no question, and how often it said yes."""
    cdef int seconds = node.answers[seat][question][1], asked = node.answers[seat][question][0] + seconds
    return 10 * min(highest(2 * asked + 1), 7) + <int>(9 * sqrt(<double>seconds / max(asked, 1)))


cdef class ToepenModel(Model):
    cdef ToepenEngine game
    # survival[seats][lives][deals] is the chance that a seat with that many lives outlasts that many more deals.
    cdef float survival[MAX_SEATS + 1][MOST_LIVES + 2][HORIZON + 1]

    def __init__(self, ToepenEngine engine not None):
        super().__init__(engine, unit=-1, tiebreak_weight=0.004, typical_lead=1.0 + 1.0 / (engine.seats - 1))
        cdef int seats, left, deals, lost
        cdef double chance
        self.yes_no_phases, self.outcome_size = ANSWERING + 1, sizeof(ToepenOutcome) // sizeof(int16_t)
        self.game = engine
        self.forecast_work = 16 + engine.seats * engine.seats * engine.seats * (1 + engine.elimination)
        for seats in range(2 if engine.elimination else engine.seats, engine.seats + 1):
            for left in range(1, engine.lives + 1):
                self.survival[seats][left][0] = 1
                for deals in range(1, HORIZON + 1):
                    chance = self.survival[seats][left][deals - 1]
                    for lost in range(1, min(left, 4)):
                        chance += (seats - 1) * LOSSES[lost] * self.survival[seats][left - lost][deals - 1]
                    self.survival[seats][left][deals] = chance / seats if chance > 1e-6 else 0

    cdef inline bint _is_fatal(self, const State* state, int action) noexcept nogil:
        """A fold that costs the last life is never better than staying, however hopeless that is."""
        return action == FOLD and state.standing.scores[state.to_move] + toepen_of(state).stake > self.game.lives

    cdef void options(self, const Node* node, OptionList* options) noexcept nogil:
        cdef int index
        options.size = self.engine.legal(&node.state, options.actions)
        options.size -= options.actions[options.size - 1] == SIGNAL
        options.size -= self._is_fatal(&node.state, options.actions[options.size - 1])
        for index in range(options.size):
            options.equals[index] = 1

    cdef int representative(self, const Node* node, int action) noexcept nogil:
        return NO_ACTION if action == SIGNAL or self._is_fatal(&node.state, action) else action

    def blank_outcome(self):
        cdef ToepenOutcome blank
        memset(&blank, 0, sizeof(blank))
        return blank

    cdef void record_step(
        self, const State* before, int action, const State* after, int seat, int16_t* outcome
    ) noexcept nogil:
        record_toepen_step(before, action, after, seat, self.engine.seats, <ToepenOutcome*>outcome)

    cdef bint looks_absurd(self, const Node* node, int action, bint is_favourite) noexcept nogil:
        """To throw away good cards, to keep a worthless hand, or to guess at a bet once the last trick is led."""
        cdef const Toepen* deal = toepen_of(&node.state)
        cdef CardSet hand = node.state.hands[node.state.to_move], tens = hand & rank_mask(TEN)
        if is_favourite:
            return False
        if action < DECK_SIZE:
            return rank_of(action_card(action)) == TEN and deal.trick.size and (
                suit_of(action_card(action)) != suit_of(deal.trick.cards[0])
            )
        if action == EXCHANGE:
            return (tens | hand & rank_mask(TEN - 1)) != 0
        if action == KEEP:
            return is_laundry(hand, self.game.seven_is_laundry)
        if action == FOLD and count(tens) > 1:
            return True
        return action != PASS and deal.tricks_played == TRICKS - 1 and deal.trick.size > 0

    cdef void remember(self, Node* node, int action) noexcept nogil:
        cdef const Toepen* deal = toepen_of(&node.state)
        cdef SeatTells* tells = tells_of(node, node.state.to_move)
        cdef int seat, card, best, question
        if PASS <= action < SIGNAL:  # Facing poverty counts as answering a knock.
            question = min(node.state.phase, ANSWERING)
            count_answer(node, node.state.to_move, question, action in (EXCHANGE, CHALLENGE, KNOCK, FOLD))
        if action == KNOCK:
            tells.knocked_at = deal.tricks_played + 1
        elif action == EXCHANGE:
            tells.threw_tens = deal.tens[node.state.to_move] > 0
        elif action == STAY:
            tells.stayed_at = deal.tricks_played + 1
            tells.stays += 1
        elif action == PASS and node.state.phase == KNOCKING:
            tells.passed_at, tells.passes_now = deal.tricks_played + 1, 1
        elif action < DECK_SIZE:
            card, tells.last_role = action_card(action), 0
            tells.last_strength = strength(card) + 1
            if deal.trick.size:
                best = deal.trick.cards[winning_place(&deal.trick, NO_SUIT, JACK)]
                tells.last_role = 1 + (strength(card) > strength(best)) if suit_of(card) == suit_of(best) else 3
            if tells.last_role == 3:
                tells.best_discard = max(tells.best_discard, tells.last_strength)
            for seat in range(self.engine.seats):
                tells_of(node, seat).passes_now = 0

    cdef void add_typical_win(self, Standing* standing, int winner) noexcept nogil:
        cdef int seat
        for seat in range(self.engine.seats):
            standing.scores[seat] += seat != winner
        # If the supposed winner is already out, the deal must not put all the others out too.
        for seat in range(self.engine.seats if standing.scores[winner] >= self.game.lives else 0):
            standing.scores[seat] -= seat != winner

    cdef void forecast(self, const Standing* standing, double* chances) noexcept nogil:
        """Averages over the next deal's likely results. After that deal, each seat loses lives independently."""
        cdef int left[MAX_SEATS]
        cdef int after[MAX_SEATS]
        cdef int seat, winner, lost, alive = 0, seats = self.engine.seats
        cdef int deals = deals_left(standing, self.engine.max_deals)
        for seat in range(seats):
            left[seat], chances[seat] = max(self.game.lives - standing.scores[seat], 0), 0
            alive += left[seat] > 0
        if not deals or alive < (2 if self.game.elimination else seats):
            self._add_race(left, 0, 1, chances)
            return
        for winner in range(seats):
            for lost in range(1, 3 if left[winner] else 0):
                for seat in range(seats):
                    after[seat] = max(left[seat] - lost * (seat != winner), 0)
                self._add_race(after, deals - 1, (LOSSES[1] if lost == 1 else 1 - LOSSES[1]) / alive, chances)

    cdef void _add_race(self, const int* left, int deals, double weight, double* chances) noexcept nogil:
        """Adds the weighted chances of winning, if each seat loses its lives independently of the others."""
        cdef const float* survival[MAX_SEATS]
        cdef double found[MAX_SEATS]
        cdef double before, now, going_on = 1, total = 0
        cdef int seat, other, deal, alive = 0, most = 0, seats = self.engine.seats
        for seat in range(seats):
            alive, most, found[seat] = alive + (left[seat] > 0), max(most, left[seat]), 0
        if alive < (2 if self.game.elimination else seats) or not deals:
            for seat in range(seats):
                chances[seat] += weight * (left[seat] > 0 if alive < seats and deals else left[seat] == most)
            return
        for seat in range(seats):
            survival[seat] = self.survival[alive][left[seat]]
        for deal in range(1, min(deals, HORIZON) + 1):
            going_on = 1
            for seat in range(seats):
                before = now = 1
                for other in range(seats):
                    if other != seat and self.game.elimination:
                        now *= 1 - survival[other][deal]
                        before *= 1 - survival[other][deal - 1]
                    elif other != seat:
                        now *= survival[other][deal]
                        before *= survival[other][deal - 1]
                if self.game.elimination:  # Of two who would go out together, one wins that deal.
                    found[seat] += (now - before) * (survival[seat][deal] + survival[seat][deal - 1]) / 2
                    going_on -= found[seat]
                else:
                    found[seat] += (before - now) * survival[seat][deal]
                    going_on *= survival[seat][deal]
            if going_on < 1e-3:
                break
        cdef double ended = 1 - going_on, exits = 0
        for seat in range(0 if self.game.elimination else seats):
            exits += ended - found[seat]
        for seat in range(seats if exits > max(ended, 1e-9) and not self.game.elimination else 0):
            found[seat] += (ended - found[seat]) * (1 - JOINT_EXITS) * (exits - ended) / exits
        # If the deals run out first, the most lives win.
        cdef double width = 0.7 * sqrt(deals)
        for seat in range(seats):
            total += exp_negative((most - left[seat]) / width) * (left[seat] > 0)
        for seat in range(seats):
            found[seat] += max(going_on, 0.0) * exp_negative((most - left[seat]) / width) * (left[seat] > 0) / total
            chances[seat] += weight * min(found[seat], 1.0)

    cdef RowCounts encode(
        self, const Node* node, const OptionList* options, bint open_hands, Features* out
    ) noexcept nogil:
        cdef const Toepen* deal = toepen_of(&node.state)
        cdef ToepenSeatView view
        cdef RowWriter writer = writer_for(&out.table, 0)
        cdef RowCounts counts = RowCounts(0, 0)
        cdef int index, action, first_row, seat = node.state.to_move, place = 0
        out.group_count = out.option_count = 0
        self._look(&node.state, &view)
        self._encode_table(node, &view, &writer)
        first_row = finished(&writer)
        for index in range(4):
            writer = next_group(out, first_row)
            self._encode_suit(&node.state, &view, index, open_hands, &writer)
            counts.wide_rows = finished(&writer)
        first_row = counts.wide_rows
        for _ in range(1, self.engine.seats):
            seat = left_of(seat, self.engine.seats)
            if not deal.out >> seat & 1:
                writer = next_group(out, first_row)
                self._encode_rival(node, &view, seat, place, &writer)
                if open_hands:
                    self._encode_open_hand(&node.state, &view, seat, &writer)
                counts.wide_rows = finished(&writer)
                place += not deal.folded >> seat & 1
        for index in range(options.size):
            action = options.actions[index]
            writer = next_option(out, suit_of(action_card(action)) if action < DECK_SIZE else NO_GROUP, 0)
            self._encode_action(&node.state, &view, action, open_hands, &writer)
            counts.option_rows = finished(&writer)
        return counts

    cdef RowCounts add_habits(self, const Node* node, RowCounts counts, Features* out) noexcept nogil:
        cdef RowWriter writer
        cdef RowCounts more = counts
        cdef int index, question, own = 0, group = 4, seat = node.state.to_move  # The rivals' groups follow the suits'.
        if node.state.phase < self.yes_no_phases:
            own = 1 + REPUTATIONS * node.state.phase + reputation(node, seat, node.state.phase)
        for index in range(out.option_count):
            writer = writer_after(&out.options[index], counts.option_rows)
            one_hot(&writer, own if index else 0, 1 + REPUTATIONS * self.yes_no_phases)
            more.option_rows = finished(&writer)
        for _ in range(1, self.engine.seats):
            seat = left_of(seat, self.engine.seats)
            if not toepen_of(&node.state).out >> seat & 1:
                writer = writer_after(&out.groups[group], counts.wide_rows)
                for question in range(self.yes_no_phases):
                    one_hot(&writer, reputation(node, seat, question), REPUTATIONS)
                more.wide_rows = finished(&writer)
                group += 1
        return more

    cdef RowCounts encode_standing(self, const Standing* standing, const double* chances, Features* out) noexcept nogil:
        cdef RowWriter writer = writer_for(&out.table, 0)
        cdef RowCounts counts = RowCounts(0, 0)
        cdef int left[MAX_SEATS]
        cdef int seat, other, place, fewest, most, first_row, alive = 0, seats = self.engine.seats
        for seat in range(seats):
            left[seat] = max(self.game.lives - standing.scores[seat], 0)
            alive += left[seat] > 0
        out.group_count = out.option_count = 0
        crossed3(&writer, alive - 2, 7, self.game.elimination, 2, self.game.poverty, 2)
        crossed(&writer, self.game.own_turn, 2, self.game.jack_doubles + 2 * self.game.jack_gives_life, 3)
        one_hot(&writer, deals_left(standing, self.engine.max_deals) // 2, 8)
        first_row = finished(&writer)
        for seat in range(seats):
            fewest, most = MOST_LIVES, 0
            for other in range(seats):
                if other != seat and left[other]:
                    fewest, most = min(fewest, left[other]), max(most, left[other])
            place = (seat - standing.dealer + seats) % seats
            writer = next_group(out, first_row)
            crossed3(&writer, alive - 2, 3, place, 4, left[seat], 6)
            crossed3(&writer, alive > 2, 2, left[seat], 11, fewest - 1, 10)
            crossed(&writer, left[seat], 5, most - 1, 8)
            one_hot(&writer, <int>(12 * chances[seat]), 12)
            counts.wide_rows = finished(&writer)
            writer = next_option(out, seat, 0)
            one_hot(&writer, place, 4)
            counts.option_rows = finished(&writer)
        return counts

    cdef inline void _look(self, const State* state, ToepenSeatView* view) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef int index, risk, least = 99, seat = state.to_move
        cdef CardSet seen = state.hands[seat] | deal.discarded[seat] | deal.challenged, others = 0
        view.seat, view.tricks, view.in_trick, view.strongest_suit = seat, deal.tricks_played, 0, 0
        view.led, view.best, view.best_seat = NO_SUIT, 0, NOBODY
        view.next_player = self.game.next_player(state)
        for index in range(self.engine.seats):
            seen |= deal.played[index]
            others |= 0 if index == seat or deal.folded >> index & 1 else state.hands[index]
        for index in range(deal.trick.size):
            seen |= bit(deal.trick.cards[index])
            view.in_trick |= 1 << deal.trick.seats[index]
        if deal.trick.size:
            index = winning_place(&deal.trick, NO_SUIT, JACK)
            view.led, view.best = suit_of(deal.trick.cards[index]), strength(deal.trick.cards[index])
            view.best_seat = deal.trick.seats[index]
        for index in range(4):
            view.mine[index], view.unseen[index] = strengths(state.hands[seat], index), strengths(~seen, index)
            view.others[index] = strengths(others, index)
            risk = 4 * length(view.unseen[index] >> top_of(view.mine[index])) - length(view.mine[index])
            if view.mine[index] and risk < least:
                view.strongest_suit, least = index, risk

    cdef inline void _encode_table(
        self, const Node* node, const ToepenSeatView* view, RowWriter* writer
    ) noexcept nogil:
        cdef const State* state = &node.state
        cdef const Toepen* deal = toepen_of(state)
        cdef const SeatTells* tells = tells_of(node, view.seat)
        cdef CardSet hand = state.hands[view.seat]
        cdef int seat, worst = 0, fewest = MOST_LIVES, to_play = 0, lost = state.standing.scores[view.seat]
        cdef int left = self.game.lives - lost, still_in = self.engine.seats - length(deal.folded)
        cdef int pictures = 0, unseen_pictures = 0, masters = 0
        for seat in range(self.engine.seats):
            if seat != view.seat and not deal.out >> seat & 1:
                worst, fewest = max(worst, state.standing.scores[seat]), min(fewest, state.standing.scores[seat])
                to_play += not (deal.folded | view.in_trick) >> seat & 1
        for seat in range(4):
            pictures += length(view.mine[seat] & 15)
            unseen_pictures += length(view.unseen[seat] & 15)
            masters += length(view.mine[seat] >> top_of(view.unseen[seat]))
        # Who holds the trick: 0 nobody; 1 or 2 a rival, before or after this seat's card; 3 this seat; more if folded.
        cdef int holder = 0 if view.best_seat == NOBODY else 3 if view.best_seat == view.seat else (
            1 + (view.in_trick >> view.seat & 1) + 3 * (deal.folded >> view.best_seat & 1)
        )
        crossed3(writer, state.phase, PHASES, view.tricks, TRICKS, deal.stake - 1, 5)
        crossed(writer, left - 1, 12, deal.stake - 1, 6)
        crossed(writer, self.game.lives - worst - 1, 10, worst - lost + 6, 13)
        crossed3(writer, fewest - lost + 4, 9, deals_left(&state.standing, self.engine.max_deals) - 1, 4,
                 self.game.elimination, 2)
        crossed(writer, self.engine.seats - length(deal.out) - 2, 7, still_in - 1, 8)
        crossed3(writer, self.game.poverty + (deal.poor != 0), 3, self.game.own_turn, 2,
                 self.game.jack_doubles + 2 * self.game.jack_gives_life, 3)
        crossed3(writer, view.tricks, TRICKS, 2 * holder + (view.next_player == view.seat), 12, to_play, 4)
        crossed3(
            writer, 2 * view.tricks + (to_play > 0), 2 * TRICKS, holder, 6,
            above(view.unseen[view.led], view.best) if holder else 0, 8,
        )
        crossed3(writer, count(hand), 5, masters, 5,
                 (view.best_seat == view.seat) if holder else 2 * (view.next_player == view.seat), 3)
        crossed3(writer, tells.knocked_at, 5, deal.last_knocker == view.seat, 2, tells.stays, 3)
        crossed3(writer, tells.last_strength, 9, deal.tens[view.seat] > 0, 2, deal.exchanges[view.seat], 3)
        if state.phase in (EXCHANGING, CHALLENGING):
            seat = 1 + 2 * self.game.seven_is_laundry + is_laundry(hand, self.game.seven_is_laundry)
            crossed(writer, seat, 5, pictures, 5)
            crossed(writer, unseen_pictures + 1, 18, deal.stock_size // 4, 6)
        else:
            crossed(writer, 0, 5, 0, 5)
            crossed(writer, 0, 18, 0, 6)
        crossed3(writer, self.engine.seats - length(deal.out) - 2, 3, state.phase, PHASES, view.tricks, TRICKS)

    cdef inline void _encode_suit(
        self, const State* state, const ToepenSeatView* view, int suit, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef int seat, void = 0, may_hold = 0, mine = view.mine[suit], unseen = view.unseen[suit], knocker = 0
        for seat in range(self.engine.seats):
            if seat != view.seat and not deal.folded >> seat & 1:
                void += deal.voids[seat] >> suit & 1
                may_hold += not deal.voids[seat] >> suit & 1
        if deal.last_knocker not in (NOBODY, view.seat):
            knocker = 1 if deal.voids[deal.last_knocker] >> suit & 1 else (
                2 + length(strengths(deal.played[deal.last_knocker], suit))
            )
        one_hot(writer, mine, 256)
        crossed(writer, view.tricks, TRICKS, owners(mine, unseen, 5, True), 64)
        crossed3(writer, suit == view.led, 2, length(mine), 5, length(unseen), 9)
        crossed3(writer, void, 3, may_hold, 4, length(unseen >> top_of(mine)) + 1 if mine else 0, 6)
        crossed3(writer, knocker, 5, deal.voids[view.seat] >> suit & 1, 2, mine != 0, 2)
        crossed3(
            writer, view.tricks, TRICKS, above(mine, view.best) if suit == view.led else 0, 3,
            1 + under(mine, view.best) if suit == view.led else 0, 4,
        )
        if open_hands:
            crossed(writer, view.tricks, TRICKS, owners(mine, view.others[suit], 4, True), 32)

    cdef inline void _encode_rival(
        self, const Node* node, const ToepenSeatView* view, int seat, int place, RowWriter* writer
    ) noexcept nogil:
        """`place` counts the rivals who are still in between the mover and this one."""
        cdef const State* state = &node.state
        cdef const Toepen* deal = toepen_of(state)
        cdef const SeatTells* tells = tells_of(node, seat)
        cdef int left = self.game.lives - state.standing.scores[seat], tens = 0
        cdef int status = 0 if deal.folded >> seat & 1 else 1 + (deal.last_knocker == seat)
        cdef int role = 3 if seat == view.best_seat else 2 if view.in_trick >> seat & 1 else seat == view.next_player
        cdef bint exchanging = state.phase == CHALLENGING and deal.exchanger == seat
        if deal.tens[seat]:
            tens = 1 + deal.tens[seat] - count(deal.played[seat] & rank_mask(JACK - 1))
        crossed3(writer, 3 * status + min(place, 2), 9, role, 4, view.tricks, TRICKS)
        crossed3(writer, status, 3, left - 1, 11, deal.stake - 1, 4)
        crossed3(writer, exchanging + (status > 0), 3,
                 state.standing.scores[view.seat] - state.standing.scores[seat] + 4, 9,
                 deal.waiting >> seat & 1, 2)
        crossed3(writer, tells.knocked_at if status else 0, 5, deal.knocks[seat], 3, view.tricks, TRICKS)
        crossed3(writer, tells.stayed_at if status else 0, 5, tells.stays, 3, tells.passed_at + tells.passes_now, 6)
        crossed3(writer, tells.last_strength if status else 0, 9, tells.last_role, 4, view.tricks, TRICKS)
        crossed3(writer, tells.best_discard if status else 0, 9, deal.voids[seat] >> view.strongest_suit & 1, 2,
                 deal.voids[seat] >> view.led & 1, 2)
        crossed3(writer, 6 if deal.jacks[seat] else tens, 7, deal.exchanges[seat], 4,
                 exchanging * (1 + tells.threw_tens), 3)

    cdef inline void _encode_open_hand(
        self, const State* state, const ToepenSeatView* view, int seat, RowWriter* writer
    ) noexcept nogil:
        cdef const Toepen* deal = toepen_of(state)
        cdef CardSet hand = 0 if deal.folded >> seat & 1 else state.hands[seat]
        cdef int suit, held, every = 0, masters = 0, tens = 0, suits = 0, reply = 0, own = view.strongest_suit
        for suit in range(4):
            held = strengths(hand, suit)
            every |= held
            tens, suits = tens + (held >> 7), suits + (held != 0)
            masters += length(held >> top_of(view.mine[suit] | view.others[suit] & ~held))
        if view.led != NO_SUIT and not view.in_trick >> seat & 1:
            held = strengths(hand, view.led)
            reply = 1 + (held != 0) + (held >> view.best != 0) + (held >> view.best != 0 and length(held) > 1)
        crossed3(writer, view.tricks, TRICKS, top_of(every), 9, tens, 3)
        crossed3(writer, view.tricks, TRICKS, masters, 5, suits, 5)
        crossed3(writer, view.tricks, TRICKS, reply, 5, deal.last_knocker == seat, 2)
        crossed(writer, view.tricks, TRICKS, owners(view.mine[own], strengths(hand, own), 3, True), 16)
        one_hot(
            writer,
            1 + is_laundry(deal.discards, self.game.seven_is_laundry)
            if state.phase == CHALLENGING and deal.exchanger == seat else 0,
            3,
        )

    cdef inline void _encode_action(
        self, const State* state, const ToepenSeatView* view, int action, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef int word = action - PASS + 1, height = 0, role = 0, mine = 0, unseen = 0, others = 0, suit
        if action < DECK_SIZE:
            word, suit, height = 0, suit_of(action_card(action)), strength(action_card(action))
            mine, unseen, others = view.mine[suit], view.unseen[suit], view.others[suit]
            role = 1 if view.led == NO_SUIT else 4 if suit != view.led else 2 + (height > view.best)
        crossed3(writer, word, 8, view.tricks, TRICKS, toepen_of(state).stake - 1, 4)
        crossed3(writer, role, 5, view.tricks, TRICKS, height, 8)
        crossed3(writer, role, 5, view.tricks, TRICKS, above(unseen, height), 6)
        crossed3(writer, role, 5, above(mine, height), 4, under(mine, height), 4)
        crossed3(writer, self.engine.seats - length(toepen_of(state).folded) - 2, 3, word, 8, view.tricks, TRICKS)
        if open_hands:
            crossed3(writer, role, 5, view.tricks, TRICKS, above(others, height), 3)
