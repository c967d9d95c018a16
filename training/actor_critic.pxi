# Learns the policy, a critic that sees every card, and the forecast of the match between deals.
#
# The critic learns each option's value from Retrace targets. The policy climbs the critic's values of all options, with
# a bonus for entropy; the option that was taken is corrected by its target, so that the critic's errors cancel.
# The forecast before a deal learns from the forecast after it, which is the true result once the match is over.
#
# Where players bluff, that alone goes round in circles: bluffs draw calls, which end the bluffs, which ends the calls.
# So the policy can also be pulled towards a magnet, a copy of itself that follows slowly (magnetic mirror descent).

from libc.math cimport copysign, sqrt

from knaves.players._model cimport ValueScale
from knaves.players._network cimport with_log_odds_added


cdef enum:
    MOST_DECISIONS = 256  # Any more in a deal are played, but not learned from.

cdef double TRACE = 0.7  # Retrace's lambda.
cdef double LARGEST_ERROR = 6
# Smaller gradients are rounded at random to these sizes or to 0. That is unbiased, and skips many backward passes.
cdef double SMALLEST_GRADIENT = 0.05, SMALLEST_ERROR = 0.3
# A deal counts for more if more of the match hangs on it, within these limits.
cdef double LEAST_WEIGHT = 0.3, MOST_WEIGHT = 1.5
cdef double MAGNET_PULL = 1  # In units of value, for each unit by which a score differs from the magnet's.
# With a magnet, this share of a decision's gradient is spread evenly, so that an abandoned option can come back.
cdef double EVEN_SHARE = 0.1
cdef double MOST_IMPORTANCE = 3  # Limits how far one rare action may then move the policy.

ctypedef struct LoggedDecision:
    ForwardPass policy
    ForwardPass critic
    double chances[MAX_OPTIONS]
    float magnet_scores[MAX_OPTIONS]
    double exploration
    double lead  # The seat's lead so far. The critic predicts only what is still to come.
    int seat
    int taken


cdef double pull_to_magnet(const LoggedDecision* decision, double error, float* values, double* odds) noexcept nogil:
    """Adds the pull to the options' values, and evens out their odds a little. Returns the new mean value."""
    cdef int option, taken = decision.taken, size = decision.policy.features.option_count
    cdef double mean = 0, true_odds = odds[taken]
    for option in range(size):
        values[option] += MAGNET_PULL * (decision.magnet_scores[option] - decision.policy.scores[option])
        odds[option] = (1 - EVEN_SHARE) * odds[option] + EVEN_SHARE / size
    # The action was taken at its true odds, so the critic's error on it must count for more or for less.
    values[taken] += error * (min(odds[taken] / true_odds, MOST_IMPORTANCE) - 1) / odds[taken]
    for option in range(size):
        mean += odds[option] * values[option]
    return mean


cdef class ActorCritic:
    cdef public double temperature  # The weight of the entropy bonus, in units of value.
    cdef public double exploration  # The share of decisions that are taken uniformly at random.
    cdef public double least_opening_exploration  # A floor to that share, in the game's first phase.
    cdef public long long decisions
    cdef public double error  # The sum of the critic's squared errors.
    cdef TrainedNetwork policy
    cdef TrainedNetwork critic
    cdef TrainedNetwork forecast  # None if the family trusts its formula.
    cdef Network forecast_network
    cdef Network magnet  # May be None.
    cdef Random random
    cdef bytearray memory
    cdef LoggedDecision* log
    cdef int logged
    cdef Standing opening
    cdef ValueScale scale

    def __cinit__(
        self, TrainedNetwork policy, TrainedNetwork critic, TrainedNetwork forecast=None, *, uint64_t seed,
        Network magnet=None,
    ):
        self.policy, self.critic, self.magnet, self.random.state = policy, critic, magnet, seed
        self.forecast, self.forecast_network = forecast, forecast and forecast.network
        self.memory = bytearray((MOST_DECISIONS + 1) * sizeof(LoggedDecision) + 64)
        self.log = <LoggedDecision*>aligned(self.memory)

    def play(self, TrainingTable table, int deals):
        with nogil:
            for _ in range(deals):
                table.deal(&self.random)
                self._begin(table)
                while table.node.state.to_move != NOBODY:
                    table.model.step(&table.node, self._decide(table), &self.random)
                self._learn(table, table.model.engine.seats)

    cdef void _begin(self, TrainingTable table) noexcept nogil:
        self.opening, self.logged = table.node.state.standing, 0
        table.model.find_value_scale(self.forecast_network, &self.opening, &self.scale)

    cdef int _decide(self, TrainingTable table) noexcept nogil:
        cdef LoggedDecision* decision = &self.log[self.logged]
        cdef OptionList options
        cdef int forced = table.forced(&options)
        if forced != NO_ACTION:
            return forced
        table.model.encode(&table.node, &options, False, &decision.policy.features)
        if self.magnet is not None:
            forward(self.magnet, &decision.policy)
            memcpy(decision.magnet_scores, decision.policy.scores, options.size * sizeof(float))
        forward(self.policy.network, &decision.policy)
        table.model.encode(&table.node, &options, True, &decision.critic.features)
        forward(self.critic.network, &decision.critic)
        softmax(decision.policy.scores, options.size, 1, decision.chances)
        decision.exploration = max(self.exploration, self.least_opening_exploration * (table.node.state.phase == 0))
        if random_fraction(&self.random) < decision.exploration:
            decision.taken = random_below(&self.random, options.size)
        else:
            decision.taken = pick(decision.chances, options.size, random_fraction(&self.random))
        decision.seat = table.node.state.to_move
        decision.lead = table.model.lead(&table.node.state, decision.seat)
        self.logged += self.logged < MOST_DECISIONS
        return options.actions[decision.taken]

    cdef void _learn(self, TrainingTable table, int seats) noexcept nogil:
        """Learns from a finished deal, for the first few seats."""
        cdef double chances[MAX_SEATS]
        cdef double targets[MAX_SEATS]
        cdef double weights[MAX_SEATS]
        cdef int seat, index
        table.model.win_chances(self.forecast_network, &table.node.state.standing, chances)
        for seat in range(seats):
            targets[seat] = table.model.value(&table.node.state, &self.scale, seat, chances[seat])
            weights[seat] = min(max(sqrt(self.scale.unit_worth[seat] / table.even_worth), LEAST_WEIGHT), MOST_WEIGHT)
        for index in range(self.logged - 1, -1, -1):
            seat = self.log[index].seat
            targets[seat] = self._learn_from(&self.log[index], targets[seat], weights[seat])
        self.decisions += self.logged
        if self.forecast is not None:
            self._learn_forecast(table.model, chances, seats)

    cdef void _learn_forecast(self, Model model, const double* after, int seats) noexcept nogil:
        cdef ForwardPass seen
        cdef double before[MAX_SEATS]
        cdef float gradients[MAX_SEATS]
        cdef int seat
        model.forecast(&self.opening, before)
        model.encode_standing(&self.opening, before, &seen.features)
        forward(self.forecast_network, &seen)
        for seat in range(model.engine.seats):
            gradients[seat] = after[seat] - with_log_odds_added(before[seat], seen.scores[seat]) if seat < seats else 0
        self.forecast.learn(&seen, gradients)

    cdef double _learn_from(self, LoggedDecision* decision, double target, double weight) noexcept nogil:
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
        if weight * abs(bounded) > SMALLEST_ERROR * random_fraction(&self.random):
            memset(gradients, 0, size * sizeof(float))
            gradients[taken] = copysign(max(weight * abs(bounded), SMALLEST_ERROR), bounded)
            self.critic.learn(&decision.critic, gradients)
        for option in range(size):
            odds[option] = (1 - decision.exploration) * decision.chances[option] + decision.exploration / size
            expected += decision.chances[option] * values[option]
            gradients[option] = values[option] - self.temperature * decision.policy.scores[option]
            mean += odds[option] * gradients[option]
        cdef double taken_odds = odds[taken]
        if self.magnet is not None:
            mean = pull_to_magnet(decision, bounded, gradients, odds)
        for option in range(size):
            gradients[option] = odds[option] * (gradients[option] - mean) + bounded * ((option == taken) - odds[option])
            gradients[option] *= weight
            largest = max(largest, abs(gradients[option]))
        if largest > threshold:
            for option in range(size):
                if abs(gradients[option]) < SMALLEST_GRADIENT:
                    is_kept = abs(gradients[option]) > threshold
                    gradients[option] = copysign(SMALLEST_GRADIENT, gradients[option]) * is_kept
            self.policy.learn(&decision.policy, gradients)
        return decision.lead + expected + TRACE * min(1.0, decision.chances[taken] / taken_odds) * error
