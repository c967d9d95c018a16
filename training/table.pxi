# The table at which learners play. Some seats may have a biased style, so that the networks meet players with habits.

from libc.math cimport exp
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from knaves.engine._rules cimport Standing
from knaves.engine.cards cimport DECK_SIZE, TWO, list_cards
from knaves.engine.log cimport NO_ACTION, NOBODY
from knaves.engine.random cimport Random, random_below, random_fraction, shuffle
from knaves.engine.tricks cimport MAX_SEATS, NO_SUIT
from knaves.players._model cimport MAX_YES_NO_PHASES, Model, Node, OptionList, RowCounts
from knaves.players._network cimport pick, softmax

# How a seat departs from the policy, for a whole match.
ctypedef struct PlayStyle:
    bint is_biased
    double sharpness  # Multiplies the policy's scores, except in the yes-or-no phases.
    double biases[MAX_YES_NO_PHASES]  # Added to the value of saying yes.
    double blind_shares[MAX_YES_NO_PHASES][2]  # How often it says no, and yes, whatever it holds.


cdef void draw_style(PlayStyle* drawn, int yes_no_phases, Random* random) noexcept nogil:
    """In each yes-or-no phase a seat is sound, has a bias, or sometimes answers blindly, and then more often yes."""
    cdef int question, kind, second
    cdef double size
    drawn.is_biased, drawn.sharpness = True, exp(-2.5 * random_fraction(random))
    for question in range(yes_no_phases):
        kind = random_below(random, 3)
        second = random_below(random, 3) > 0
        size = random_fraction(random)
        if kind == 1:
            drawn.biases[question] = (1 if random_below(random, 2) else -1) * exp(-3 * size)
        elif kind == 2:
            drawn.blind_shares[question][second] = min(1.3 * size * size, 1.0)


cdef class TrainingTable:
    """One set of rules, at which match follows match. `biased_share` of the seats get a biased style."""

    cdef Model model
    cdef double even_worth  # The worth of a unit at the start of a match.
    cdef double biased_share
    cdef PlayStyle styles[MAX_SEATS]
    cdef Node node
    cdef bytearray memory
    cdef ForwardPass* seen  # The forward pass of the latest choice.
    cdef RowCounts counts  # Where its features end.
    cdef double chances[MAX_OPTIONS]  # The probabilities of that choice.

    def __init__(self, Model model, double biased_share=0):
        self.model, self.biased_share, self.node.state.standing.winners = model, biased_share, 1
        self.even_worth = model.even_match()[1] + model.tiebreak_weight
        self.memory = bytearray(sizeof(ForwardPass) + 64)
        self.seen = <ForwardPass*>aligned(self.memory)

    cdef void forget(self, bint new_match) noexcept nogil:
        memset(self.node.memory, 0, sizeof(self.node.memory))
        if new_match:
            memset(self.node.answers, 0, sizeof(self.node.answers))

    cdef void deal(self, Random* random) noexcept nogil:
        cdef Standing standing = self.node.state.standing
        cdef uint8_t order[DECK_SIZE]
        cdef int seat
        self.forget(standing.winners)
        if standing.winners:
            memset(&standing, 0, sizeof(Standing))
            memset(self.styles, 0, sizeof(self.styles))
            standing.deal_number, standing.previous_trump = 1, NO_SUIT
            standing.dealer = random_below(random, self.model.engine.seats)
            for seat in range(self.model.engine.seats if self.biased_share else 0):
                if random_fraction(random) < self.biased_share:
                    draw_style(&self.styles[seat], self.model.yes_no_phases, random)
        shuffle(order, list_cards(self.model.engine.deck, TWO, order), random)
        self.model.engine.start(&self.node.state, &standing, order, NULL)

    cdef int forced(self, OptionList* options) noexcept nogil:
        """The action, if no network has a say in it. Otherwise it returns NO_ACTION and fills in the options."""
        cdef int scripted = self.model.scripted_action(&self.node)
        if scripted != NO_ACTION:
            return scripted
        self.model.options(&self.node, options)
        return options.actions[0] if options.size == 1 else NO_ACTION

    cdef inline void _score(self, Network policy, const OptionList* options) noexcept nogil:
        self.counts = self.model.encode(&self.node, options, False, &self.seen.features)
        forward(policy, self.seen)

    cdef int sample(self, Network policy, double sharpness, Random* random) noexcept nogil:
        """Samples an action from the policy, with its scores multiplied by the sharpness."""
        cdef OptionList options
        cdef int forced = self.forced(&options)
        if forced != NO_ACTION:
            return forced
        self._score(policy, &options)
        softmax(self.seen.scores, options.size, sharpness, self.chances)
        return options.actions[pick(self.chances, options.size, random_fraction(random))]

    cdef int choose(self, Network policy, double temperature, Random* random) noexcept nogil:
        """Samples an action in the seat's style. The temperature turns the policy's scores into values."""
        cdef const PlayStyle* style = &self.styles[self.node.state.to_move]
        cdef OptionList options
        cdef int index, phase = self.node.state.phase, forced = self.forced(&options)
        cdef bint asked = style.is_biased and phase < self.model.yes_no_phases
        cdef const double* blind_shares
        if forced != NO_ACTION:
            return forced
        self._score(policy, &options)
        if asked:
            self.seen.scores[1] += style.biases[phase] / temperature
        softmax(self.seen.scores, options.size, style.sharpness if style.is_biased > asked else 1, self.chances)
        for index in range(2 if asked else 0):
            blind_shares = style.blind_shares[phase]
            self.chances[index] = blind_shares[index] + (1 - blind_shares[0] - blind_shares[1]) * self.chances[index]
        return options.actions[pick(self.chances, options.size, random_fraction(random))]


cdef class SupervisedLearner:
    """Trains a network on the play of a policy that is no longer changing."""

    cdef public double temperature  # The policy's final temperature.
    cdef public long long decisions
    cdef public double error  # The sum of the cross-entropies.
    cdef TrainedNetwork trained
    cdef Network policy
    cdef Random random
    cdef bytearray memory
    cdef ForwardPass* passes  # One for each seat.

    def __cinit__(self, TrainedNetwork trained, Network policy, uint64_t seed):
        self.trained, self.policy, self.random.state = trained, policy, seed
        self.memory = bytearray(MAX_SEATS * sizeof(ForwardPass) + 64)
        self.passes = <ForwardPass*>aligned(self.memory)

    def play(self, TrainingTable table, int deals):
        with nogil:
            for _ in range(deals):
                table.deal(&self.random)
                while table.node.state.to_move != NOBODY:
                    table.model.step(&table.node, self._observe(table), &self.random)

    cdef int _observe(self, TrainingTable table) noexcept nogil:
        """Returns the action that is taken."""
        return table.choose(self.policy, self.temperature, &self.random)
