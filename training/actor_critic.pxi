# Learns the policy, and a critic that sees every card.
#
# The critic learns each option's value from Retrace targets. The policy climbs the critic's values of all options, with
# a bonus for entropy; the option that was taken is corrected by its target, so that the critic's errors cancel.

from libc.math cimport copysign

from knaves.engine._deal cimport LoggedDeal
from knaves.players._model cimport ValueScale


cdef enum:
    MOST_DECISIONS = 256  # Any more in a deal are played, but not learned from.

cdef double LARGEST_ERROR = 6
# Smaller policy gradients are rounded at random to this size or to 0. That is unbiased, and skips most backward passes.
cdef double SMALLEST_GRADIENT = 0.05

ctypedef struct LoggedDecision:
    ForwardPass policy
    ForwardPass critic
    double chances[MAX_OPTIONS]
    double lead  # The seat's lead so far. The critic predicts only what is still to come.
    int seat
    int taken


cdef class ActorCritic:
    cdef public double temperature  # The weight of the entropy bonus, in units of value.
    cdef public double exploration  # The share of decisions that are taken uniformly at random.
    cdef public double trace  # Retrace's lambda.
    cdef public bint for_points  # Whether the objective is each deal's lead instead of the match.
    cdef public long long decisions
    cdef public double error  # The sum of the critic's squared errors.
    cdef TrainedNetwork policy
    cdef TrainedNetwork critic
    cdef Random random
    cdef bytearray memory
    cdef LoggedDecision* log
    cdef int logged
    cdef ValueScale scale

    def __cinit__(self, TrainedNetwork policy, TrainedNetwork critic, uint64_t seed):
        self.policy, self.critic, self.random.state = policy, critic, seed
        self.memory = bytearray((MOST_DECISIONS + 1) * sizeof(LoggedDecision) + 64)
        self.log = <LoggedDecision*>aligned(self.memory)

    def play(self, TrainingTable table, int deals, Network rivals=None, bint learning=True):
        """With `rivals`, that policy plays every seat but seat 0. Returns the sum of seat 0's leads, in units."""
        cdef Network others = rivals or self.policy.network
        cdef bint self_play = rivals is None
        cdef int mover, action
        cdef double leads = 0
        with nogil:
            for _ in range(deals):
                table.deal(&self.random)
                self._begin(table)
                while table.node.state.to_move != NOBODY:
                    mover = table.node.state.to_move
                    if not table.styles[mover].is_biased if self_play else mover == 0:
                        action = self._decide(table)
                    else:
                        action = table.choose(others, self.temperature, &self.random)
                    table.model.step(&table.node, action, &self.random)
                if learning:
                    self._learn(table)
                leads += table.model.lead(&table.node.state, 0)
        return leads

    def play_against(self, TrainingTable table, match, int seat, rival, bint learning=True):
        """Plays a match's present deal from its start, with a Python player in all other seats. Returns the lead."""
        cdef LoggedDeal deal = match.deal
        engine = table.model.engine
        table.node.state = deal.state
        table.forget(deal.state.standing.deal_number == 1)
        self._begin(table)
        while (mover := deal.to_move) is not None:
            action = engine.actions[self._decide(table)] if mover == seat else rival.choose(match.view(mover))
            table.model.remember(&table.node, engine.action_numbers[action])
            match.play(action)
            table.node.state = deal.state
        if learning:
            self._learn(table)
        return table.model.lead(&table.node.state, seat)

    cdef void _begin(self, TrainingTable table) noexcept nogil:
        table.model.find_value_scale(&table.node.state.standing, &self.scale)
        self.logged = 0

    cdef int _decide(self, TrainingTable table) noexcept nogil:
        cdef LoggedDecision* decision = &self.log[self.logged]
        cdef OptionList options
        cdef int forced = table.forced(&options)
        if forced != NO_ACTION:
            return forced
        table.model.encode(&table.node, &options, False, &decision.policy.features)
        forward(self.policy.network, &decision.policy)
        table.model.encode(&table.node, &options, True, &decision.critic.features)
        forward(self.critic.network, &decision.critic)
        softmax(decision.policy.scores, options.size, 1, decision.chances)
        if random_fraction(&self.random) < self.exploration:
            decision.taken = random_below(&self.random, options.size)
        else:
            decision.taken = pick(decision.chances, options.size, random_fraction(&self.random))
        decision.seat = table.node.state.to_move
        decision.lead = table.model.lead(&table.node.state, decision.seat)
        self.logged += self.logged < MOST_DECISIONS
        return options.actions[decision.taken]

    cdef void _learn(self, TrainingTable table) noexcept nogil:
        cdef double targets[MAX_SEATS]
        cdef int seat, index
        table.model.win_chances(&table.node.state.standing, targets)
        for seat in range(table.model.engine.seats):
            if self.for_points:
                targets[seat] = table.model.lead(&table.node.state, seat)
            else:
                targets[seat] = table.model.value(&table.node.state, &self.scale, seat, targets[seat])
        for index in range(self.logged - 1, -1, -1):
            seat = self.log[index].seat
            targets[seat] = self._learn_from(&self.log[index], targets[seat])
        self.decisions += self.logged

    cdef double _learn_from(self, LoggedDecision* decision, double target) noexcept nogil:
        """Adds one decision's gradients, and returns the Retrace target for the same seat's previous decision."""
        cdef float gradients[MAX_OPTIONS]
        cdef double odds[MAX_OPTIONS]  # The probabilities of the behaviour policy, with exploration.
        cdef const float* values = &decision.critic.scores[0]
        cdef int option, taken = decision.taken, size = decision.policy.features.option_count
        cdef double error = target - decision.lead - values[taken], expected = 0, mean = 0
        cdef double bounded = min(max(error, -LARGEST_ERROR), LARGEST_ERROR)
        cdef double largest = 0, threshold = SMALLEST_GRADIENT * random_fraction(&self.random)
        cdef bint is_kept
        self.error += bounded * bounded
        for option in range(size):
            gradients[option] = bounded if option == taken else 0
        self.critic.learn(&decision.critic, gradients)
        for option in range(size):
            odds[option] = (1 - self.exploration) * decision.chances[option] + self.exploration / size
            expected += decision.chances[option] * values[option]
            gradients[option] = values[option] - self.temperature * decision.policy.scores[option]
            mean += odds[option] * gradients[option]
        for option in range(size):
            gradients[option] = odds[option] * (gradients[option] - mean) + bounded * ((option == taken) - odds[option])
            largest = max(largest, abs(gradients[option]))
        if largest > threshold:
            for option in range(size):
                if abs(gradients[option]) < SMALLEST_GRADIENT:
                    is_kept = abs(gradients[option]) > threshold
                    gradients[option] = copysign(SMALLEST_GRADIENT, gradients[option]) * is_kept
            self.policy.learn(&decision.policy, gradients)
        return decision.lead + expected + self.trace * min(1.0, decision.chances[taken] / odds[taken]) * error
