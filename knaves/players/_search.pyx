"""The search: determinized Monte Carlo with a racing bandit. `_search.pyi` documents what Python may call.

Every action is played out in the same worlds with the same random numbers, so that comparisons are paired. In a playout
each seat follows a network that sees only that seat's cards. An action drops out of the race once another is almost
surely as good. The race ends when one action is left or the work is spent.
"""

from array import array

from libc.math cimport sqrt
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memset

from knaves.engine._rules cimport MAX_LEGAL, Standing, State
from knaves.engine._sampler cimport World
from knaves.engine.log cimport NO_ACTION, NOBODY
from knaves.engine.random cimport Random, random_fraction, random_word
from knaves.engine.tricks cimport MAX_SEATS
from knaves.players._model cimport Model, Node, OptionList, ValueScale
from knaves.players._network cimport MAX_OPTIONS, argmax, pick
from knaves.players._worlds cimport MAX_CHAINS, Worlds


cdef enum:
    FIRST_ROUND = 8  # The worlds that are played before the actions are first compared.
    CONVINCING = 48  # An action that is better in every one of this many worlds is believed, whatever the priors say.
    MOST_RESULTS = 1 << 20
    MOST_OUTCOMES = 2048  # Outcomes are recorded in this many worlds, which gives frequencies to about 1%.
    MOST_REPLAYABLE = 128
    LONGEST_LINE = 400
    KEPT_FORECASTS = 256

cdef double NEGLIGIBLE = 0.004  # A difference in value that is not worth any work to find.

REPLAYABLE_WORLDS = MOST_REPLAYABLE

ctypedef struct PlayoutResult:
    float value
    float win
    float points

# What is needed to repeat a world's playouts.
ctypedef struct SavedWorld:
    World cards
    Node node
    uint64_t playout_seed

ctypedef struct PlayedLine:
    int size
    int actions[LONGEST_LINE]

ctypedef struct Forecast:
    Standing standing
    double chances[MAX_SEATS]

# The posterior of how much better one action is than another.
ctypedef struct Advantage:
    double mean
    double variance
    bint unanimous  # The action was better in every world, or worse in every one, and there were CONVINCING worlds.
    bint worse_so_far  # It was worse in every world, however few.


cdef class Search:
    cdef Worlds worlds
    cdef Model model
    cdef ValueScale scale
    cdef Node root
    cdef Forecast forecasts[KEPT_FORECASTS]  # A hash table. Many playouts end with the same scores.
    # `RaceSettings` describes these.
    cdef int horizon
    cdef double prior_stddev
    cdef double critic_stddev
    cdef double pseudo_variance
    cdef double confidence
    cdef long long even_work
    cdef int fewest_worlds
    # The actions in the race. Those from `contenders` on are only measured.
    cdef list names
    cdef int size
    cdef int contenders
    cdef int actions[MAX_LEGAL]
    cdef double priors[MAX_LEGAL]
    cdef int played[MAX_LEGAL]  # The number of worlds that each action has been played in.
    cdef int leader
    cdef bint used_critic  # Whether any playout ended with the critic's estimate.
    cdef PlayoutResult* results  # By world, then by action.
    # These are kept only if the race records outcomes.
    cdef int16_t* recorded  # By action, then by world.
    cdef int recorded_worlds
    cdef SavedWorld* saved
    cdef double chance_sums[MAX_SEATS]
    cdef int playouts

    def __cinit__(self, Worlds worlds not None):
        self.worlds, self.model, self.names = worlds, worlds.model, []
        self.model.find_value_scale(worlds.forecast, &worlds.opening, &self.scale)
        self.root = worlds.next()[0]

    def __dealloc__(self):
        free(self.results)
        free(self.recorded)
        free(self.saved)

    def options(self):
        cdef float scores[MAX_OPTIONS]
        cdef OptionList options
        self.model.options(&self.root, &options)
        cdef bint scored = options.size > 1 and self.model.scripted_action(&self.root) == NO_ACTION
        if scored:
            self.worlds.score(self.worlds.policy, &self.root, &options, False, scores)
        spelled = self.model.engine.actions
        return {spelled[options.actions[index]]: scores[index] if scored else None for index in range(options.size)}

    def representative(self, action):
        cdef int number = self.model.representative(&self.root, self.model.engine.action_numbers[action])
        return action if number == NO_ACTION else self.model.engine.actions[number]

    def race(self, priors, settings, measured_only=()):
        cdef long long work = settings.work
        cdef int enough = settings.enough_worlds
        cdef Advantage lead
        if self.results or not 0 < len(priors) <= MAX_LEGAL - len(measured_only):
            raise ValueError("a search races some actions, once")
        if settings.horizon and self.worlds.critic is None:
            raise ValueError("a horizon needs a critic")
        self.horizon, self.critic_stddev = settings.horizon, settings.critic_stddev
        self.prior_stddev, self.pseudo_variance = settings.prior_stddev, settings.pseudo_variance
        self.confidence, self.even_work = settings.confidence, settings.even_work
        self.fewest_worlds, self.contenders = settings.fewest_worlds, len(priors)
        for action, prior in {**priors, **dict.fromkeys(measured_only, 0)}.items():
            self.actions[self.size], self.priors[self.size] = self.model.engine.action_numbers[action], prior
            self.size += 1
            self.names.append(action)
        cdef int most = min(MOST_RESULTS // self.size, FIRST_ROUND + work // 16)
        self._allocate(most, settings.records_outcomes)
        with nogil:
            self._race(work, most, enough)
        found = {}
        for index, action in enumerate(self.names):
            lead = self._advantage(self.leader, index, self.prior_stddev)
            found[action] = {"leads": index == self.leader, "shortfall": lead.mean, "always_worse": lead.unanimous}
        return found

    cdef void _allocate(self, int worlds, bint records_outcomes) except *:
        self.results = <PlayoutResult*>malloc(worlds * self.size * sizeof(PlayoutResult))
        if records_outcomes:
            self.recorded_worlds = min(worlds, <int>MOST_OUTCOMES)
            self.recorded = <int16_t*>calloc(
                self.recorded_worlds * self.size * self.model.outcome_size + 1, sizeof(int16_t)
            )
            self.saved = <SavedWorld*>malloc(MOST_REPLAYABLE * sizeof(SavedWorld))
        if not self.results or records_outcomes and not (self.recorded and self.saved):
            self.names = []
            raise MemoryError

    cdef void _race(self, long long work, int most, int enough) noexcept nogil:
        cdef int running[MAX_LEGAL]
        cdef const Node* node
        cdef uint64_t playout_seed
        cdef int index, action, kept, runners = self.size, world = 0, round_end = FIRST_ROUND
        for index in range(runners):
            running[index] = index
        while world < FIRST_ROUND or world < most and self.worlds.work < work and (runners > 1 or world < enough):
            node = self.worlds.next()
            playout_seed = random_word(&self.worlds.random)
            if self.saved and world < MOST_REPLAYABLE:
                self.saved[world].cards, self.saved[world].node = self.worlds.latest_world()[0], node[0]
                self.saved[world].playout_seed = playout_seed
            for index in range(runners):
                action = running[index]
                self._result(world, action)[0] = self._play_out(
                    node, self.actions[action], playout_seed, self._outcome(world, action), NULL
                )
                self.played[action] += 1
            world += 1
            if world == round_end:
                round_end += FIRST_ROUND + world // 4
                self._find_leader(running, runners)
                kept = 0
                for index in range(runners):
                    if self._stays_in(running[index], world):
                        running[kept] = running[index]
                        kept += 1
                runners = kept
        self._find_leader(running, runners)

    cdef bint _stays_in(self, int action, int worlds) noexcept nogil:
        if action == self.leader or worlds < self.fewest_worlds:
            return True
        if action >= self.contenders:
            return False
        # Dropping an action is final, so the priors are trusted only half as much for it.
        cdef Advantage lead = self._advantage(self.leader, action, 2 * self.prior_stddev)
        if self.worlds.work < self.even_work or lead.worse_so_far and not self.used_critic:
            return True
        return lead.mean + NEGLIGIBLE < self.confidence * sqrt(lead.variance)

    cdef inline PlayoutResult* _result(self, int world, int action) noexcept nogil:
        return self.results + world * self.size + action

    cdef inline int16_t* _outcome(self, int world, int action) noexcept nogil:
        """NULL for a world whose outcomes are not recorded."""
        if world >= self.recorded_worlds:
            return NULL
        return self.recorded + (action * self.recorded_worlds + world) * self.model.outcome_size

    cdef void _find_leader(self, const int* running, int runners) noexcept nogil:
        cdef int index, action
        self.leader = running[0]
        for index in range(1, runners):
            action = running[index]
            if action < self.contenders and self._advantage(action, self.leader, self.prior_stddev).mean > 0:
                self.leader = action

    cdef Advantage _advantage(self, int one, int other, double prior_stddev) noexcept nogil:
        """Combines the difference of the priors with the mean difference in the worlds that both were played in."""
        cdef int world, better = 0, worse = 0, worlds = min(self.played[one], self.played[other])
        cdef double difference, total = 0, squares = 0
        for world in range(worlds):
            difference = self._result(world, one).value - self._result(world, other).value
            total += difference
            squares += difference * difference
            better += difference > 0
            worse += difference < 0
        cdef double mean = total / worlds
        cdef double noise = (squares - total * mean + self.pseudo_variance) / worlds / worlds
        noise += self.critic_stddev * self.critic_stddev * self.used_critic
        cdef bint unanimous = max(better, worse) == worlds >= CONVINCING and not self.used_critic
        cdef double prior = self.priors[one] - self.priors[other]
        # The policy is sometimes far wrong. If the playouts contradict it by far more than noise, its prior is widened.
        cdef double spread = max(prior_stddev * prior_stddev, (mean - prior) * (mean - prior) - 6 * noise)
        cdef double trust = 1 if unanimous else spread / (spread + noise)
        return Advantage(
            mean=prior + trust * (mean - prior),
            variance=trust * noise,
            unanimous=unanimous,
            worse_so_far=worse == worlds,
        )

    cdef PlayoutResult _play_out(
        self, const Node* start, int action, uint64_t playout_seed, int16_t* outcome, PlayedLine* line
    ) noexcept nogil:
        """Plays the action and then the rest of the deal. `outcome` and `line` are filled in unless they are NULL."""
        cdef Node node = start[0]
        cdef State before
        cdef Random random = Random(playout_seed)
        cdef OptionList options
        cdef int other, seat = start.state.to_move, own_decisions = 0
        while True:
            if outcome:
                before = node.state
            if line and line.size < LONGEST_LINE:
                line.actions[line.size] = action
                line.size += 1
            self.model.step(&node, action, &random)
            self.worlds.work += 1
            if outcome:
                self.model.record_step(&before, action, &node.state, seat, outcome)
            if node.state.to_move == NOBODY:
                break
            action = self.model.scripted_action(&node)
            if action == NO_ACTION:
                self.model.options(&node, &options)
                own_decisions += options.size > 1 and node.state.to_move == seat
                if self.horizon and own_decisions == self.horizon:
                    self.used_critic = True
                    return PlayoutResult(value=self._estimate(&node, &options), win=0, points=0)
                action = options.actions[self._choose(&node, &options, &random) if options.size > 1 else 0]
        cdef const double* chances = self._win_chances(&node.state.standing)
        if outcome:
            self.playouts += 1
            for other in range(self.model.engine.seats):
                self.chance_sums[other] += chances[other]
        return PlayoutResult(
            value=self.model.value(&node.state, &self.scale, seat, chances[seat]),
            win=chances[seat],
            points=self.model.points(&node.state, seat),
        )

    cdef const double* _win_chances(self, const Standing* standing) noexcept nogil:
        cdef unsigned int key = standing.dealer
        cdef int seat
        for seat in range(self.model.engine.seats):
            key = 37 * key + <unsigned int>standing.scores[seat]
        cdef Forecast* kept = &self.forecasts[key % KEPT_FORECASTS]
        if memcmp(&kept.standing, standing, sizeof(Standing)):
            kept.standing = standing[0]
            self.model.win_chances(self.worlds.forecast, standing, kept.chances)
            self.worlds.work += self.model.forecast_work
        return kept.chances

    cdef inline int _choose(self, const Node* node, const OptionList* options, Random* random) noexcept nogil:
        cdef float scores[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        if not self.worlds.sharpness:
            self.worlds.score(self.worlds.policy, node, options, False, scores)
            return argmax(scores, options.size)
        self.worlds.predict(node, options, chances)
        return pick(chances, options.size, random_fraction(random))

    cdef double _estimate(self, const Node* node, const OptionList* options) noexcept nogil:
        """The value that the critic expects if the policy plays on from here."""
        cdef float values[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        cdef double value = self.model.lead(&node.state, node.state.to_move)
        cdef int index
        self.worlds.predict(node, options, chances)
        self.worlds.score(self.worlds.critic, node, options, True, values)
        for index in range(options.size):
            value += chances[index] * values[index]
        return value

    def means(self, action):
        cdef int world, index = self.names.index(action), worlds = self.played[index]
        cdef double win = 0, points = 0
        for world in range(worlds):
            win += self._result(world, index).win
            points += self._result(world, index).points
        return win / worlds, points / worlds

    def compare(self, one, other):
        cdef int first = self.names.index(one), second = self.names.index(other)
        found = {}
        for field, name in enumerate(("value", "win", "points")):
            found[name], found[f"{name}_error"] = self._paired_difference(first, second, field)
        found["value_error"] = max(found["value_error"], sqrt(self._advantage(first, second, 1e6).variance))
        return found

    cdef tuple _paired_difference(self, int one, int other, int field):
        """The mean difference in one field of `PlayoutResult`, and its standard error."""
        cdef int world, worlds = min(self.played[one], self.played[other])
        cdef int chains = min(self.worlds.chain_count, worlds)
        cdef double mean = 0, squares = 0
        cdef double[MAX_CHAINS] residuals
        for world in range(worlds):
            mean += self._difference(world, one, other, field) / worlds
        # The worlds of one chain are correlated, so errors are clustered by chain, with a correction for few chains.
        memset(residuals, 0, sizeof(residuals))
        for world in range(worlds):
            residuals[world % chains] += self._difference(world, one, other, field) - mean
        for world in range(chains):
            squares += residuals[world] * residuals[world]
        return mean, sqrt(squares) * chains / max(chains - 2, 1) / worlds

    cdef inline double _difference(self, int world, int one, int other, int field) noexcept:
        return (<float*>self._result(world, one))[field] - (<float*>self._result(world, other))[field]

    def seat_chances(self):
        return [self.chance_sums[seat] / max(self.playouts, 1) for seat in range(self.model.engine.seats)]

    def outcomes(self, action):
        cdef int index = self.names.index(action)
        cdef size_t size = min(self.played[index], self.recorded_worlds) * self.model.outcome_size * sizeof(int16_t)
        return array("h", (<char*>self._outcome(0, index))[:size] if size else b"")

    cdef SavedWorld* _saved(self, int world) except NULL:
        if not (self.saved and 0 <= world < min(self.played[self.leader], <int>MOST_REPLAYABLE)):
            raise IndexError("that world was not saved")
        return self.saved + world

    def layout(self, int world):
        return self.worlds.layout_of(&self._saved(world).cards)

    def line(self, int world, action):
        cdef const SavedWorld* saved = self._saved(world)
        cdef int index = self.names.index(action)
        cdef PlayedLine line
        line.size = 0
        self._play_out(&saved.node, self.actions[index], saved.playout_seed, NULL, &line)
        return tuple([self.model.engine.actions[line.actions[index]] for index in range(line.size)])
