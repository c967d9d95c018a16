"""The one search: Monte Carlo over worlds. `_search.pyi` documents its Python face.

Every action is played out in the same worlds, with the same luck, by the policy in every seat, each seeing only its own
cards. It is a race: an action drops out once another is surely as good, until one is left or the work is spent.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from knaves.engine._rules cimport MAX_LEGAL
from knaves.engine.log cimport NO_ACTION, NOBODY
from knaves.engine.random cimport Random, random_fraction, random_word
from knaves.players._model cimport Model, Node, Options, Stakes
from knaves.players._network cimport MAX_OPTIONS, argmax, pick
from knaves.players._worlds cimport MAX_CHAINS, Worlds


cdef enum:
    FIRST_LAP = 8  # worlds
    CONVINCING = 48  # worlds, in all of which one action was the better
    MOST_RESULTS = 1 << 20

cdef double NEGLIGIBLE = 0.004  # a difference in value that is not worth finding

ctypedef struct Result:
    float value
    float win
    float points

# How much better one action is than another.
ctypedef struct Advantage:
    double mean
    double variance
    bint always  # It was better in every world, or worse in every one, and there were enough.
    bint worse_so_far


cdef class Search:
    cdef Worlds worlds
    cdef Model model
    cdef Stakes stakes
    cdef Node root
    cdef int horizon
    cdef double doubt
    cdef double bias
    cdef double surprise
    cdef double confidence
    cdef long long even_work
    cdef int fewest_worlds
    cdef int size
    cdef int contenders  # The actions after these are only measured, in the first few worlds.
    cdef int actions[MAX_LEGAL]
    cdef double priors[MAX_LEGAL]
    cdef int played[MAX_LEGAL]  # in how many worlds
    cdef Result* results  # by world, then by action
    cdef int leader
    cdef bint estimated  # whether the critic has ended any playout

    def __cinit__(self, Worlds worlds not None):
        self.worlds, self.model = worlds, worlds.model
        self.model.appraise(&worlds.opening, &self.stakes)
        self.root = worlds.next()[0]

    def __dealloc__(self):
        free(self.results)

    def options(self):
        cdef float scores[MAX_OPTIONS]
        cdef Options options
        self.model.options(&self.root, &options)
        cdef bint scored = options.size > 1 and self.model.routine(&self.root) == NO_ACTION
        if scored:
            self.worlds.score(self.worlds.policy, &self.root, &options, False, scores)
        spelled = self.model.engine.actions
        return {spelled[options.actions[index]]: scores[index] if scored else None for index in range(options.size)}

    def stand_in(self, action):
        cdef int number = self.model.stand_in(&self.root, self.model.engine.action_numbers[action])
        return action if number == NO_ACTION else self.model.engine.actions[number]

    def race(self, priors, effort, also_rans=()):
        cdef long long work = effort.work
        cdef int enough = effort.enough_worlds
        if self.results or not 0 < len(priors) <= MAX_LEGAL - len(also_rans):
            raise ValueError("a search races some actions, once")
        if effort.horizon and self.worlds.critic is None:
            raise ValueError("a horizon needs a critic")
        self.horizon, self.bias, self.surprise = effort.horizon, effort.bias, effort.surprise
        self.doubt, self.confidence = effort.doubt, effort.confidence
        self.even_work, self.fewest_worlds = effort.even_work, effort.fewest_worlds
        self.contenders, priors = len(priors), {**priors, **dict.fromkeys(also_rans, 0)}
        for action, prior in priors.items():
            self.actions[self.size], self.priors[self.size] = self.model.engine.action_numbers[action], prior
            self.size += 1
        cdef int most = min(MOST_RESULTS // self.size, FIRST_LAP + work // 16)
        self.results = <Result*>malloc(most * self.size * sizeof(Result))
        if not self.results:
            raise MemoryError
        with nogil:
            self._race(work, most, enough)
        return {action: self._report(index) for index, action in enumerate(priors)}

    cdef void _race(self, long long work, int most, int enough) noexcept nogil:
        cdef int running[MAX_LEGAL]
        cdef const Node* world
        cdef uint64_t luck
        cdef int lane, kept, runners = self.size, count = 0, lap_end = FIRST_LAP
        for lane in range(runners):
            running[lane] = lane
        while count < FIRST_LAP or count < most and self.worlds.work < work and (runners > 1 or count < enough):
            world = self.worlds.next()
            luck = random_word(&self.worlds.random)
            for lane in range(runners):
                self._play_out(world, self.actions[running[lane]], luck, self._result(count, running[lane]))
                self.played[running[lane]] += 1
            count += 1
            if count == lap_end:
                lap_end += FIRST_LAP + count // 4
                self._find_leader(running, runners)
                kept = 0
                for lane in range(runners):
                    if self._stays_in(running[lane], count):
                        running[kept] = running[lane]
                        kept += 1
                runners = kept
        self._find_leader(running, runners)

    cdef bint _stays_in(self, int action, int worlds) noexcept nogil:
        if action == self.leader or worlds < self.fewest_worlds:
            return True
        if action >= self.contenders:
            return False
        cdef Advantage lead = self._advantage(self.leader, action, 2 * self.doubt)
        if self.worlds.work < self.even_work or lead.worse_so_far and not self.estimated:
            return True
        return lead.mean + NEGLIGIBLE < self.confidence * sqrt(lead.variance)

    cdef inline Result* _result(self, int world, int action) noexcept nogil:
        return self.results + world * self.size + action

    cdef void _find_leader(self, const int* running, int runners) noexcept nogil:
        cdef int lane
        self.leader = running[0]
        for lane in range(1, runners):
            if running[lane] < self.contenders and self._advantage(running[lane], self.leader, self.doubt).mean > 0:
                self.leader = running[lane]

    cdef Advantage _advantage(self, int one, int other, double doubt) noexcept nogil:
        """By the worlds that both were played in, and by their priors, which are taken to be out by about `doubt`."""
        cdef int world, better = 0, worse = 0, worlds = min(self.played[one], self.played[other])
        cdef double difference, total = 0, squares = 0
        for world in range(worlds):
            difference = self._result(world, one).value - self._result(world, other).value
            total += difference
            squares += difference * difference
            better += difference > 0
            worse += difference < 0
        cdef double mean = total / worlds
        cdef double noise = (squares - total * mean + self.surprise) / worlds / worlds
        noise += self.bias * self.bias * self.estimated
        cdef bint always = max(better, worse) == worlds >= CONVINCING and not self.estimated
        cdef double prior = self.priors[one] - self.priors[other]
        # The policy is now and then far out, so a surprise well past the noise counts against it.
        cdef double spread = max(doubt * doubt, (mean - prior) * (mean - prior) - 6 * noise)
        cdef double trust = 1 if always else spread / (spread + noise)
        return Advantage(prior + trust * (mean - prior), trust * noise, always, worse == worlds)

    cdef void _play_out(self, const Node* world, int action, uint64_t luck, Result* result) noexcept nogil:
        cdef Node node = world[0]
        cdef Random random = Random(luck)
        cdef Options options
        cdef double chances[MAX_OPTIONS]
        cdef int seat = world.state.to_move, own_decisions = 0
        while True:
            self.model.step(&node, action, &random)
            self.worlds.work += 1
            if node.state.to_move == NOBODY:
                break
            action = self.model.routine(&node)
            if action == NO_ACTION:
                self.model.options(&node, &options)
                own_decisions += options.size > 1 and node.state.to_move == seat
                if self.horizon and own_decisions == self.horizon:
                    self.estimated = True
                    result[0] = Result(self._estimate(&node, &options), 0, 0)
                    return
                action = options.actions[self._choose(&node, &options, &random) if options.size > 1 else 0]
        self.model.win_chances(&node.state.standing, chances)
        self.worlds.work += self.model.forecast_work
        result[0] = Result(
            self.model.value(&node.state, &self.stakes, seat, chances[seat]),
            chances[seat],
            self.model.points(&node.state, seat),
        )

    cdef inline int _choose(self, const Node* node, const Options* options, Random* random) noexcept nogil:
        cdef float scores[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        if not self.worlds.sharpness:
            self.worlds.score(self.worlds.policy, node, options, False, scores)
            return argmax(scores, options.size)
        self.worlds.predict(node, options, chances)
        return pick(chances, options.size, random_fraction(random))

    cdef double _estimate(self, const Node* node, const Options* options) noexcept nogil:
        """The critic's value of the policy's play from here."""
        cdef float values[MAX_OPTIONS]
        cdef double chances[MAX_OPTIONS]
        cdef double value = self.model.lead(&node.state, node.state.to_move)
        cdef int index
        self.worlds.predict(node, options, chances)
        self.worlds.score(self.worlds.critic, node, options, True, values)
        for index in range(options.size):
            value += chances[index] * values[index]
        return value

    cdef tuple _report(self, int action):
        cdef Advantage lead = self._advantage(self.leader, action, self.doubt)
        cdef int world, worlds = self.played[action], chains = min(self.worlds.chain_count, worlds)
        cdef double win = 0, points = 0, loss = 0, squares = 0, extra_points = 0
        cdef double[MAX_CHAINS] residuals
        for world in range(self.played[self.leader]):
            win += self._result(world, self.leader).win
            points += self._result(world, self.leader).points
        for world in range(worlds):
            loss += self._loss(world, action) / worlds
            extra_points += self._result(world, action).points - self._result(world, self.leader).points
        # One chain's worlds are alike, so each chain counts as one sample, with an allowance for there being few.
        memset(residuals, 0, sizeof(residuals))
        for world in range(worlds):
            residuals[world % chains] += self._loss(world, action) - loss
        for world in range(chains):
            squares += residuals[world] * residuals[world]
        return (
            action == self.leader,
            lead.mean,
            lead.always,
            win / self.played[self.leader] - loss,
            points / self.played[self.leader] + extra_points / worlds,
            sqrt(squares) * chains / max(chains - 2, 1) / worlds,
        )

    cdef inline double _loss(self, int world, int action) noexcept:
        return self._result(world, self.leader).win - self._result(world, action).win
