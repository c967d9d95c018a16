"""The part of a game's model that all games share. `_model.pxd` documents it."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from knaves.engine._rules cimport CHANCE, left_of
from knaves.engine.cards cimport DECK_SIZE, TWO, list_cards
from knaves.engine.log cimport NO_ACTION
from knaves.engine.random cimport shuffle
from knaves.players._network cimport Activations, with_log_odds_added


cdef class Model:
    def __cinit__(self, engine, *arguments, **keywords):
        """Refuses `__new__` without arguments, which would leave compiled code with fields that are None."""

    def __init__(self, Engine engine not None, *, double unit, double tiebreak_weight, double typical_lead):
        self.engine, self.unit = engine, unit
        self.tiebreak_weight, self.typical_lead = tiebreak_weight, typical_lead

    def __reduce__(self):
        return type(self), (self.engine,)

    def row_counts(self, role):
        cdef uint8_t order[DECK_SIZE]
        cdef Standing opening
        cdef Node node
        cdef OptionList options
        cdef Features features
        cdef double chances[MAX_SEATS]
        memset(&opening, 0, sizeof(Standing))
        memset(&node, 0, sizeof(Node))
        list_cards(self.engine.deck, TWO, order)
        self.engine.start(&node.state, &opening, order, NULL)
        self.options(&node, &options)
        cdef RowCounts counts = self.encode(&node, &options, role == "critic", &features)
        if role == "belief":
            counts = self.encode_hand(&node, left_of(node.state.to_move, self.engine.seats), &features)
        elif role == "rival":
            counts = self.add_habits(&node, counts, &features)
        elif role == "forecast":
            memset(chances, 0, sizeof(chances))
            counts = self.encode_standing(&opening, chances, &features)
        return counts.option_rows, counts.wide_rows

    def blank_outcome(self):
        return {}

    def even_match(self):
        cdef Standing opening
        cdef ValueScale scale
        memset(&opening, 0, sizeof(Standing))
        opening.deal_number = 1
        self.find_value_scale(None, &opening, &scale)
        return scale.offset[0], scale.unit_worth[0] - self.tiebreak_weight

    cdef void options(self, const Node* node, OptionList* options) noexcept nogil:
        options.size = 0

    cdef int representative(self, const Node* node, int action) noexcept nogil:
        return action

    cdef int scripted_action(self, const Node* node) noexcept nogil:
        return NO_ACTION

    cdef void remember(self, Node* node, int action) noexcept nogil:
        pass

    cdef RowCounts encode(
        self, const Node* node, const OptionList* options, bint open_hands, Features* out
    ) noexcept nogil:
        return RowCounts(0, 0)

    cdef CardSet unseen(self, const Node* node) noexcept nogil:
        return 0

    cdef RowCounts encode_hand(self, const Node* node, int rival, Features* out) noexcept nogil:
        return RowCounts(0, 0)

    cdef RowCounts encode_standing(self, const Standing* standing, const double* chances, Features* out) noexcept nogil:
        return RowCounts(0, 0)

    cdef RowCounts add_habits(self, const Node* node, RowCounts counts, Features* out) noexcept nogil:
        return counts

    cdef void forecast(self, const Standing* standing, double* chances) noexcept nogil:
        pass

    cdef void add_typical_win(self, Standing* standing, int winner) noexcept nogil:
        pass

    cdef int points(self, const State* state, int seat) noexcept nogil:
        return state.points[seat]

    cdef void record_step(
        self, const State* before, int action, const State* after, int seat, int16_t* outcome
    ) noexcept nogil:
        pass

    cdef int unaided_action(self, const Node* node) noexcept nogil:
        return NO_ACTION

    cdef bint looks_absurd(self, const Node* node, int action, bint is_favourite) noexcept nogil:
        return False

    cdef void step(self, Node* node, int action, Random* random) noexcept nogil:
        cdef uint8_t order[DECK_SIZE]
        self.remember(node, action)
        self.engine.apply(&node.state, action, NULL)
        while node.state.to_move == CHANCE:
            shuffle(order, list_cards(node.state.unshuffled, TWO, order), random)
            self.engine.restock(&node.state, order, NULL)

    cdef void win_chances(self, Network correction, const Standing* standing, double* chances) noexcept nogil:
        cdef Features features
        cdef Activations activations
        cdef float scores[MAX_OPTIONS]
        cdef int seat
        if standing.winners:
            for seat in range(self.engine.seats):
                chances[seat] = standing.winners >> seat & 1
            return
        self.forecast(standing, chances)
        if correction is not None:
            self.encode_standing(standing, chances, &features)
            correction.scorer(&correction.weights, &features, &activations, scores)
            for seat in range(self.engine.seats):
                chances[seat] = with_log_odds_added(chances[seat], scores[seat])

    cdef void find_value_scale(self, Network correction, const Standing* opening, ValueScale* scale) noexcept nogil:
        """Lets each seat in turn win a typical deal, and sees how far that moves the chances."""
        cdef double chances[MAX_SEATS]
        cdef Standing after
        cdef int winner, seat, seats = self.engine.seats
        memset(scale, 0, sizeof(ValueScale))
        self.win_chances(correction, opening, scale.offset)
        for winner in range(seats):
            after = opening[0]
            after.deal_number += 1
            self.add_typical_win(&after, winner)
            self.forecast(&after, chances)
            for seat in range(seats):
                scale.unit_worth[seat] += chances[seat] if seat == winner else -chances[seat] / (seats - 1)
        for seat in range(seats):
            scale.unit_worth[seat] = max(scale.unit_worth[seat], 0.0) / self.typical_lead + self.tiebreak_weight

    cdef double lead(self, const State* state, int seat) noexcept nogil:
        cdef int other, total = 0, seats = self.engine.seats
        for other in range(seats):
            total += state.points[other]
        return (seats * state.points[seat] - total) / (self.unit * (seats - 1))

    cdef double value(self, const State* state, const ValueScale* scale, int seat, double chance) noexcept nogil:
        return (chance - scale.offset[seat] + self.tiebreak_weight * self.lead(state, seat)) / scale.unit_worth[seat]
