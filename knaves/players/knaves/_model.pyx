"""Knaves for the search. The weights must be trained again after any change to a feature."""

# `sqrt` is safe for players that must act alike everywhere: IEEE 754 fixes every bit of it, as it does for + - * /.
from libc.math cimport sqrt
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from knaves.engine._rules cimport Standing, State, left_of
from knaves.engine.bits cimport bit, count, lowest
from knaves.engine.cards cimport DECK_SIZE, JACK, TWO, CardSet, action_card, card_action, holding, rank_of, suit_of
from knaves.engine.log cimport NO_ACTION
from knaves.engine.tricks cimport NO_SUIT, beats, playable_to, suit_mask, winning_place
from knaves.games.knaves._rules cimport (
    CALL,
    CORRECTING,
    DEMAND,
    DEMANDING,
    NO_CARD,
    PASS,
    PLAYING,
    STAND,
    Knaves,
    KnavesEngine,
    knaves_of,
    penalty_of,
    trick_penalty,
)
from knaves.players._model cimport MEMORY_WORDS, Model, Node, OptionList, RowCounts, add_option, deals_left
from knaves.players._network cimport (
    MAX_OPTIONS,
    RowWriter,
    Features,
    crossed,
    crossed3,
    writer_for,
    exp_negative,
    finished,
    next_group,
    next_option,
    one_hot,
)
from knaves.players.holdings cimport above, length, owners, owners_of_three, under
from knaves.players.knaves.belief_features cimport encode_rival_hand
from knaves.players.knaves.outcome cimport KnavesOutcome, record_knaves_step


cdef enum:
    SEATS = 3
    ROLES = 5  # A seat leads, or plays second or third, and then can follow suit or cannot.

# Where a suit's jack is. A jack without a penalty counts as gone.
cdef enum:
    GONE, MINE, THEIRS

# What a seat's play in one suit suggests about its hand. A clean trick is one without a jack.
ctypedef struct SuitTells:
    uint8_t kept_jack  # It could have dropped the jack on a rival, and did not.
    uint8_t leads
    uint8_t discards
    uint8_t floor  # The rank of the last card with which it lost a clean trick.
    uint8_t ceiling  # 1 more than the lowest rank that it failed to beat in a clean trick, or 0 for none.
    uint8_t ducked_with  # 1 more than the rank with which it last ducked a trick that had a jack, or 0 for none.

ctypedef struct KnavesMemory:
    SuitTells tells[SEATS][4]
    uint8_t cards[DECK_SIZE]  # The cards played, in order.

assert sizeof(KnavesMemory) <= 8 * MEMORY_WORDS

# The table as the seat to move sees it.
ctypedef struct KnavesSeatView:
    int seats[SEATS]  # The seat to move, then its left and its right.
    int voids[SEATS]  # The suits that each of them has failed to follow, as bits.
    CardSet hand
    CardSet unseen
    int trump
    int place
    int led
    int best
    int role
    int penalty
    bint left_wins
    int left_share  # The left rival's share of both rivals' chances of the match, in eighths.


cdef inline SuitTells* tells_of(const Node* node, int seat) noexcept nogil:
    return (<KnavesMemory*>node.memory).tells[seat]


cdef inline int void_kind(const KnavesSeatView* view, int rival, int suit) noexcept nogil:
    """0 if the rival may follow, 1 if it cannot but may trump, else 2."""
    cdef int voids = view.voids[rival] | 1 << NO_SUIT
    return (voids >> suit & 1) << (voids >> view.trump & 1)


cdef inline int reply_kind(CardSet hand, int led, int best, int trump) noexcept nogil:
    """From 0 to 4: a hand must discard, may trump, must lose, may win or lose, or must beat the best card."""
    cdef int in_suit = holding(hand, led), higher
    if not in_suit:
        return trump != NO_SUIT and holding(hand, trump) >> (rank_of(best) if suit_of(best) == trump else 0) != 0
    higher = in_suit >> rank_of(best) << rank_of(best) if suit_of(best) == led else 0
    return 2 + (higher != 0) + (higher == in_suit)


cdef class KnavesModel(Model):
    cdef KnavesEngine game
    cdef CardSet costly  # The jacks that have a penalty.
    cdef double deviation  # The standard deviation of one seat's points in a deal.
    cdef double pace  # How much the highest total grows in a typical deal.

    def __init__(self, KnavesEngine engine not None):
        super().__init__(engine, unit=2, tiebreak_weight=0.004, typical_lead=4.5)
        self.game, self.outcome_size = engine, sizeof(KnavesOutcome) // sizeof(int16_t)
        self.forecast_work = 16
        dealt, jacks = SEATS * engine.hand_size / float(DECK_SIZE), engine.rules.jacks
        self.costly = sum([bit(16 * suit + JACK) for suit in range(4) if jacks[suit]])
        self.deviation = sqrt(0.3 * engine.hand_size + 0.2 * dealt * sum([cost * cost for cost in jacks]))
        self.pace = max((engine.hand_size - dealt * sum(jacks)) / 3, 0) + 0.4 * self.deviation

    cdef inline CardSet _gathered(self, const Knaves* deal) noexcept nogil:
        return deal.played[0] | deal.played[1] | deal.played[2] | bit(deal.turned_up)

    cdef inline CardSet _run_from(self, const State* state, int card) noexcept nogil:
        """The mover's run of touching cards from this one up. Cards touch if all between them are gone."""
        cdef CardSet plain = state.hands[state.to_move] & ~self.costly
        cdef CardSet bridge = (plain | self._gathered(knaves_of(state))) & suit_mask(suit_of(card))
        return bridge & ~(bridge + bit(card)) & plain if plain & bit(card) else bit(card)

    cdef void options(self, const Node* node, OptionList* options) noexcept nogil:
        cdef const Knaves* deal = knaves_of(&node.state)
        cdef CardSet run, cards = playable_to(&deal.trick, node.state.hands[node.state.to_move])
        cdef int legal[MAX_OPTIONS]
        cdef int index, size
        options.size = 0
        if node.state.phase != PLAYING or deal.bound != NO_CARD:
            size = self.engine.legal(&node.state, legal)
            for index in range(size > 1 and legal[0] == STAND, size):  # A revoke is always corrected.
                add_option(options, legal[index], 1)
            return
        while cards:
            run = self._run_from(&node.state, lowest(cards))
            add_option(options, card_action(lowest(cards)), length(holding(run, suit_of(lowest(cards)))))
            cards &= ~run

    cdef int representative(self, const Node* node, int action) noexcept nogil:
        cdef const Knaves* deal = knaves_of(&node.state)
        cdef CardSet run, cards = playable_to(&deal.trick, node.state.hands[node.state.to_move])
        if node.state.phase != PLAYING or deal.bound != NO_CARD:
            return action
        while cards and action < DECK_SIZE:
            run = self._run_from(&node.state, lowest(cards))
            if run & bit(action_card(action)):
                return card_action(lowest(cards))
            cards &= ~run
        return NO_ACTION

    cdef int scripted_action(self, const Node* node) noexcept nogil:
        """The first rival who is asked demands any shown card and calls any revoke, so no slip looks free."""
        cdef const Knaves* deal = knaves_of(&node.state)
        if node.state.phase == PLAYING or node.state.phase == CORRECTING:
            return NO_ACTION if node.state.phase == PLAYING else STAND
        if node.state.to_move != left_of(deal.subject, SEATS):
            return PASS
        if node.state.phase == DEMANDING:
            return DEMAND + card_action(lowest(deal.shown[deal.subject]))
        return CALL if holding(node.state.hands[deal.subject], suit_of(deal.trick.cards[0])) else PASS

    def blank_outcome(self):
        cdef KnavesOutcome blank
        memset(&blank, 0, sizeof(blank))
        return blank

    cdef void record_step(
        self, const State* before, int action, const State* after, int seat, int16_t* outcome
    ) noexcept nogil:
        record_knaves_step(before, action, after, seat, <KnavesOutcome*>outcome)

    cdef int unaided_action(self, const Node* node) noexcept nogil:
        """It corrects its own revoke, demands nothing, and calls only a revoke that the cards prove."""
        cdef OptionList options
        if node.state.phase == PLAYING:
            return NO_ACTION
        if node.state.phase == CORRECTING:
            self.options(node, &options)
            return options.actions[options.size - 1]
        return CALL if node.state.phase != DEMANDING and self._is_revoke_proved(&node.state) else PASS

    cdef inline bint _is_revoke_proved(self, const State* state) noexcept nogil:
        """Whether the accused was seen to hold the suit led, or more of it is out than could lie elsewhere."""
        cdef const Knaves* deal = knaves_of(state)
        cdef int accused = deal.subject
        cdef CardSet suit = suit_mask(suit_of(deal.trick.cards[0]))
        cdef CardSet unseen = self.engine.deck & ~self._gathered(deal) & ~state.hands[state.to_move]
        cdef int room_elsewhere = count(unseen) - count(state.hands[accused])
        # A card that was taken back leaves the hand face up, so whether it is still held is public.
        if (deal.shown[accused] | deal.taken_back[accused]) & state.hands[accused] & suit:
            return True
        return count(unseen & suit) > room_elsewhere

    cdef inline int _penalty_taken(self, const Knaves* deal, int card) noexcept nogil:
        """What the jacks cost the seat that follows with this card, if no later card beats it."""
        if not beats(card, deal.trick.cards[winning_place(&deal.trick, deal.trump, TWO)], deal.trump):
            return 0
        return trick_penalty(self.game.jacks, &deal.trick) + penalty_of(self.game.jacks, card)

    cdef bint looks_absurd(self, const Node* node, int action, bint is_favourite) noexcept nogil:
        """To take a jack that another card avoids. Before the last card, the policy may expect to be overtaken."""
        cdef const Knaves* deal = knaves_of(&node.state)
        cdef CardSet cards = playable_to(&deal.trick, node.state.hands[node.state.to_move])
        if not deal.trick.size or is_favourite and deal.trick.size < SEATS - 1:
            return False
        cdef int penalty = self._penalty_taken(deal, action_card(action))
        while cards:
            if self._penalty_taken(deal, lowest(cards)) < penalty:
                return True
            cards &= cards - 1
        return False

    cdef void remember(self, Node* node, int action) noexcept nogil:
        if action >= DECK_SIZE:
            return
        cdef const Knaves* deal = knaves_of(&node.state)
        cdef SuitTells* tells = tells_of(node, node.state.to_move)
        cdef int other, card = action_card(action), suit = suit_of(card), rank = rank_of(card)
        cdef int tricks = deal.tricks_won[0] + deal.tricks_won[1] + deal.tricks_won[2]
        (<KnavesMemory*>node.memory).cards[SEATS * tricks + deal.trick.size] = card
        if not deal.trick.size:
            tells[suit].leads += 1
            return
        cdef int led = suit_of(deal.trick.cards[0])
        cdef int best = deal.trick.cards[winning_place(&deal.trick, deal.trump, TWO)]
        cdef bint takes = beats(card, best, deal.trump)
        if suit != led:
            tells[suit].discards += not takes
            for other in range(4):
                tells[other].kept_jack |= other != deal.trump and not bit(card) & self.costly
            return
        tells[suit].kept_jack |= not beats(16 * suit + JACK, best, deal.trump)
        if takes:
            return
        if trick_penalty(self.game.jacks, &deal.trick):
            tells[suit].ducked_with = rank + 1
        elif not bit(card) & self.costly:
            tells[suit].floor = rank
            if suit_of(best) == led and (not tells[suit].ceiling or rank_of(best) < tells[suit].ceiling):
                tells[suit].ceiling = rank_of(best) + 1

    cdef double _chances(self, const int* totals, int deals, double this_deal, double* chances) noexcept nogil:
        """Writes each seat's chance of the match: a softmax of the totals, wider when more play is to come.

        At most `deals` whole deals remain, and the fraction `this_deal` of the present one. Returns the width.
        """
        cdef int seat, top = max(totals[0], totals[1], totals[2]), gap = self.game.target - top
        cdef double to_come = min(1 + (gap - 1) / self.pace, <double>deals) if gap > 0 else 0
        cdef double width = self.deviation * sqrt(to_come + this_deal), total = 0
        for seat in range(SEATS):
            chances[seat] = exp_negative((top - totals[seat]) / width) if width else <double>(totals[seat] == top)
            total += chances[seat]
        for seat in range(SEATS if width else 0):  # Joint winners each win in full.
            chances[seat] /= total
        return width

    cdef void forecast(self, const Standing* standing, double* chances) noexcept nogil:
        self._chances(standing.scores, deals_left(standing, self.engine.max_deals), 0, chances)

    cdef void add_typical_win(self, Standing* standing, int winner) noexcept nogil:
        standing.scores[winner] += 6

    cdef RowCounts encode(
        self, const Node* node, const OptionList* options, bint open_hands, Features* out
    ) noexcept nogil:
        cdef KnavesSeatView view
        cdef RowWriter writer = writer_for(&out.table, 0)
        cdef RowCounts counts = RowCounts(0, 0)
        cdef int index, card, first_row
        out.group_count = out.option_count = 0
        self._look(&node.state, &view)
        self._encode_standing(&node.state, &view, &writer)
        self._encode_trick(&node.state, &view, &writer)
        first_row = finished(&writer)
        for index in range(4):
            writer = next_group(out, first_row)
            self._encode_suit(node, &view, index, &writer)
            if open_hands:
                self._encode_open_suit(&node.state, &view, index, &writer)
            counts.wide_rows = finished(&writer)
        for index in range(options.size):
            card = action_card(options.actions[index])
            writer = next_option(out, suit_of(card), 0)
            self._encode_card(&node.state, &view, card, options.equals[index], open_hands, &writer)
            counts.option_rows = finished(&writer)
        return counts

    cdef RowCounts encode_standing(self, const Standing* standing, const double* chances, Features* out) noexcept nogil:
        cdef RowWriter writer = writer_for(&out.table, 0)
        cdef RowCounts counts = RowCounts(0, 0)
        cdef const int* totals = &standing.scores[0]
        cdef int seat, left, right, first_row, to_end = self.game.target - max(totals[0], totals[1], totals[2])
        cdef bint is_short = self.engine.hand_size < 17
        out.group_count = out.option_count = 0
        crossed(&writer, is_short, 2, to_end - 1, 20)
        one_hot(&writer, deals_left(standing, self.engine.max_deals) - 1, 6)
        first_row = finished(&writer)
        for seat in range(SEATS):
            left, right = totals[left_of(seat, SEATS)], totals[left_of(left_of(seat, SEATS), SEATS)]
            writer = next_group(out, first_row)
            crossed(&writer, is_short, 2, (seat - standing.dealer + SEATS) % SEATS, SEATS)
            crossed(&writer, to_end > 6, 2, totals[seat] - max(left, right) + 14, 27)
            one_hot(&writer, (left - right + 13) // 2, 13)
            one_hot(&writer, <int>(12 * chances[seat]), 12)
            counts.wide_rows = finished(&writer)
            writer = next_option(out, seat, 0)
            one_hot(&writer, is_short, 2)
            counts.option_rows = finished(&writer)
        return counts

    cdef CardSet unseen(self, const Node* node) noexcept nogil:
        cdef KnavesSeatView view
        self._look(&node.state, &view)
        return view.unseen

    cdef RowCounts encode_hand(self, const Node* node, int rival, Features* out) noexcept nogil:
        cdef CardSet unseen = self.unseen(node)
        return encode_rival_hand(&node.state, (<KnavesMemory*>node.memory).cards, self.costly, unseen, rival, out)

    cdef inline void _look(self, const State* state, KnavesSeatView* view) noexcept nogil:
        cdef const Knaves* deal = knaves_of(state)
        cdef int index, seat = state.to_move
        for index in range(SEATS):
            view.seats[index], view.voids[index] = seat, deal.voids[seat]
            seat = left_of(seat, SEATS)
        view.hand, view.trump, view.place = state.hands[seat], deal.trump, deal.trick.size
        view.unseen = self.engine.deck & ~self._gathered(deal) & ~view.hand
        view.led, view.best, view.role, view.left_wins = NO_SUIT, 0, 0, False
        view.penalty = trick_penalty(self.game.jacks, &deal.trick)
        if view.place:
            index = winning_place(&deal.trick, deal.trump, TWO)
            view.led, view.best = suit_of(deal.trick.cards[0]), deal.trick.cards[index]
            view.left_wins = deal.trick.seats[index] == view.seats[1]
            view.role = view.place + 2 * (holding(view.hand, view.led) == 0)
            view.unseen &= ~bit(deal.trick.cards[0]) & ~bit(deal.trick.cards[view.place - 1])
            view.voids[2] |= (suit_of(deal.trick.cards[view.place - 1]) != view.led) << view.led

    cdef inline void _encode_standing(self, const State* state, KnavesSeatView* view, RowWriter* writer) noexcept nogil:
        cdef double chances[SEATS]
        cdef int totals[SEATS]
        cdef int index, tricks = count(view.hand), later = deals_left(&state.standing, self.engine.max_deals) - 1
        for index in range(SEATS):
            totals[index] = state.standing.scores[view.seats[index]] + state.points[view.seats[index]]
        cdef double width = self._chances(totals, later, <double>tricks / self.engine.hand_size, chances)
        cdef int to_end = self.game.target - max(totals[0], totals[1], totals[2]) if later else -9
        cdef bint may_end = to_end <= 6
        view.left_share = <int>(8 * chances[1] / (chances[1] + chances[2] + 1e-12))
        crossed(writer, tricks, 18, self.engine.hand_size < 17, 2)
        crossed(writer, <int>(8 * chances[0]), 8, <int>(width / 2), 4)
        one_hot(writer, view.left_share, 8)
        one_hot(writer, to_end + 4, 16)
        for index in range(1, SEATS):
            one_hot(writer, 1 + min(max(totals[0] - totals[index] + 8, 0), 16) if may_end else 0, 18)

    cdef inline void _encode_trick(
        self, const State* state, const KnavesSeatView* view, RowWriter* writer
    ) noexcept nogil:
        cdef int trumps = 0, out = 0, rivals = holding(view.unseen, suit_of(view.best))
        if view.trump != NO_SUIT:
            trumps, out = holding(view.hand, view.trump), holding(view.unseen, view.trump)
        crossed3(writer, view.role, ROLES, view.left_wins, 2, view.penalty, 8)
        crossed(writer, length(trumps), 8, length(out), 10)
        crossed3(
            writer, view.place, 3, above(rivals, rank_of(view.best)) if view.place else 0, 5,
            (suit_of(view.best) == view.trump) + 2 * (rank_of(view.best) > JACK), 4,
        )
        crossed3(
            writer, (view.voids[1] >> view.trump & 1) + 2 * (view.voids[2] >> view.trump & 1), 4,
            -knaves_of(state).last, 3, view.trump == NO_SUIT, 2,
        )

    cdef inline int _jack_status(self, const KnavesSeatView* view, int suit) noexcept nogil:
        cdef CardSet jack = self.costly & suit_mask(suit)
        return MINE * (view.hand & jack != 0) + THEIRS * (view.unseen & jack != 0)

    cdef inline void _encode_suit(
        self, const Node* node, const KnavesSeatView* view, int suit, RowWriter* writer
    ) noexcept nogil:
        cdef int mine = holding(view.hand, suit), unseen = holding(view.unseen, suit), rival
        cdef int jack = self._jack_status(view, suit)
        cdef bint is_trump = suit == view.trump
        cdef const SuitTells* tells
        crossed3(writer, is_trump, 2, suit == view.led, 2, length(mine), 9)
        crossed3(writer, self.engine.hand_size < 17, 2, length(mine), 7, length(unseen), 11)
        crossed3(writer, is_trump, 2, jack, 3, self.game.jacks[suit] if jack else 0, 10)
        crossed(writer, is_trump, 2, owners(mine, unseen, 5, True), 64)
        one_hot(writer, owners(mine, unseen, 4, False), 32)
        crossed3(writer, jack, 3, 4 * above(mine, JACK) + above(unseen, JACK) if jack else 0, 16,
                 under(mine, JACK) if jack else 0, 5)
        crossed3(writer, is_trump, 2, void_kind(view, 1, suit), 3, void_kind(view, 2, suit), 3)
        for rival in range(1, SEATS):
            tells = tells_of(node, view.seats[rival]) + suit
            crossed3(writer, 1 + tells.kept_jack if jack == THEIRS else 0, 3, tells.discards, 3, tells.leads, 3)
            crossed3(
                writer, under(unseen, tells.floor), 4, above(unseen, tells.ceiling - 1) if tells.ceiling else 0, 4,
                1 + under(unseen, tells.ducked_with - 1) if tells.ducked_with else 0, 3,
            )

    cdef inline void _encode_open_suit(
        self, const State* state, const KnavesSeatView* view, int suit, RowWriter* writer
    ) noexcept nogil:
        cdef int mine = holding(view.hand, suit), jack = holding(self.costly, suit)
        cdef int left = holding(state.hands[view.seats[1]], suit), right = holding(state.hands[view.seats[2]], suit)
        cdef int owner = (mine & jack != 0) + 2 * (left & jack != 0) + 3 * (right & jack != 0)
        crossed3(writer, suit == view.trump, 2, length(left), 8, length(right), 8)
        crossed(writer, suit == view.trump, 2, owners_of_three(mine, left, right, 4, True), 121)
        one_hot(writer, owners_of_three(mine, left, right, 3, False), 40)
        crossed3(writer, owner, 4, above(left, JACK) if owner else 0, 4, under(left, JACK) if owner else 0, 5)
        crossed3(writer, owner, 4, above(right, JACK) if owner else 0, 4, under(right, JACK) if owner else 0, 5)

    cdef inline void _encode_card(
        self, const State* state, const KnavesSeatView* view, int card, int equals, bint open_hands, RowWriter* writer
    ) noexcept nogil:
        cdef int suit = suit_of(card), rank = rank_of(card), penalty = penalty_of(self.game.jacks, card)
        cdef int mine = holding(view.hand, suit), unseen = holding(view.unseen, suit)
        cdef bint takes = not view.place or beats(card, view.best, view.trump)
        cdef int outcome = 2 * view.role + takes, led = view.led if view.place else suit
        cdef int best = card if takes else view.best
        crossed3(writer, view.role, ROLES, suit == view.trump, 2, above(unseen, rank), 8)
        crossed(writer, outcome, 2 * ROLES, under(unseen, rank), 9)
        crossed3(writer, above(mine, rank) - equals + 1, 4, under(mine, rank), 5, equals - 1, 3)
        crossed3(writer, outcome, 2 * ROLES, self._jack_status(view, suit), 3, (rank >= JACK) + (rank > JACK), 3)
        crossed3(writer, outcome, 2 * ROLES, penalty > 0, 2, view.penalty + penalty, 10)
        crossed3(
            writer, 0 if takes else 1 + view.left_wins, 3, view.left_share >> 1, 4, view.penalty + penalty, 5
        )
        if open_hands:
            crossed3(
                writer, outcome, 2 * ROLES,
                reply_kind(state.hands[view.seats[1]], led, best, view.trump) if view.place < 2 else 0, 5,
                reply_kind(state.hands[view.seats[2]], led, best, view.trump) if view.place < 1 else 0, 5,
            )
            crossed(
                writer, above(holding(state.hands[view.seats[1]], suit), rank), 5,
                above(holding(state.hands[view.seats[2]], suit), rank), 5,
            )
