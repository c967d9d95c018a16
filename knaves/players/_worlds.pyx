"""`_worlds.pxd` documents this module."""

from array import array

from libc.string cimport memset

from knaves.engine._rules cimport CHANCE, card_tuple, read_standing
from knaves.engine._sampler cimport SETTLING_SWEEPS
from knaves.engine.bits cimport bit
from knaves.engine.log cimport NO_ACTION
from knaves.engine.random cimport random_below, random_fraction
from knaves.engine.tricks cimport MAX_SEATS
from knaves.players._model cimport RowCounts, count_answer
from knaves.players._network cimport MAX_OPTIONS, Activations, Features, exp_negative, softmax
from knaves.players.belief cimport SwapTerms, swap_gain

from knaves.engine.standing import Layout


cdef enum:
    EVALUATION = 16  # The work of one evaluation of a network.
    SWEEPS_PER_WORLD = 2
    GUIDED_SWEEPS = 3  # The belief refuses some swaps, so it needs more sweeps to mix as well.
    GUIDED_SETTLING_SWEEPS = 8

WORK_UNIT = EVALUATION


cdef class Worlds:
    def __cinit__(self, Model model not None, networks, opening, view, assumptions, inference, uint64_t seed):
        engine = model.engine
        events = [event for event in view.deal_events if event.action]
        weighed = [place for place, event in enumerate(events) if event.seat != view.seat][-MAX_WEIGHED:]
        self.model, self.seat, self.random.state = model, view.seat, seed
        self.policy, self.rival, self.critic = networks.policy, networks.rival or networks.policy, networks.critic
        self.forecast = networks.forecast
        read_standing(opening, &self.opening)
        self.history = array("i", [engine.action_numbers[event.action] for event in events])
        self.sharpness, self.lapse_rate = inference.sharpness, inference.lapse_rate
        self.burn_in_steps, self.steps = inference.burn_in_steps, inference.steps
        self.chain_count = min(max(inference.chains, 1), MAX_CHAINS)
        self.sampler, self.alternative = assumptions.sampler, assumptions.alternative
        self.alternative_share = assumptions.alternative_share
        for seat, phase, yes in assumptions.answers:
            phase_number = engine.phases[: model.yes_no_phases].index(phase)
            count_answer(&self.before, range(engine.seats).index(seat), phase_number, yes)
        self.unweighted[0] = self.sampler.first_world
        self.sampler.mix(&self.unweighted[0], SETTLING_SWEEPS, &self.random)
        self.first_weighed = len(events)
        if self.alternative is not None:
            self.unweighted[1] = self.alternative.first_world
            self.alternative.mix(&self.unweighted[1], SETTLING_SWEEPS, &self.random)
        elif networks.belief is not None and self.sampler.open_count:
            self._evaluate_belief(networks.belief)
        if self.steps and weighed:
            self.first_weighed, self.weighed_count = weighed[0], len(weighed)

    cdef void _evaluate_belief(self, Network network) noexcept nogil:
        cdef Features features
        cdef Activations activations
        cdef Chain chain
        cdef int rival
        chain.world = self.unweighted[0]
        self._replay(self.sampler, &chain, 0)
        self.belief.unseen = self.model.unseen(&chain.node)
        for rival in range(self.model.engine.seats):
            if rival != self.seat:
                self.model.encode_hand(&chain.node, rival, &features)
                network.scorer(&network.weights, &features, &activations, self.belief.scores[rival])
                self.work += EVALUATION + 3 * features.option_count
        self._exchange(&self.unweighted[0], GUIDED_SETTLING_SWEEPS * self.sampler.open_count)

    cdef double _exchange(self, World* world, int offers) noexcept nogil:
        """Offers swaps of two cards, and returns the rise in the belief's score of the world.

        Each swap is accepted by the Metropolis rule on that score. Without a belief, all are accepted.
        """
        cdef CardSet hands[MAX_SEATS]
        cdef int places[2]
        cdef int cards[2]
        cdef int seats[2]
        cdef SwapTerms terms
        cdef int side, hand_size = self.model.engine.hand_size, dealt = self.model.engine.seats * hand_size
        cdef double rise, total = 0
        memset(hands, 0, sizeof(hands))
        for side in range(dealt if self.belief.unseen else 0):
            hands[side // hand_size] |= bit(world.order[side])
        self.work += offers // 2
        for _ in range(offers):
            places[0] = self.sampler.open_places[random_below(&self.random, self.sampler.open_count)]
            places[1] = self.sampler.exchange(world, places[0], &self.random)
            if not self.belief.unseen or places[1] < 0:
                continue
            for side in range(2):
                seats[side], cards[side] = min(places[side], dealt) // hand_size, world.order[places[side]]
            if seats[0] == seats[1] or (bit(cards[0]) | bit(cards[1])) & ~self.belief.unseen:
                continue
            rise = 0
            for side in range(2):
                if places[side] < dealt:
                    rise += swap_gain(
                        &self.belief, seats[side], hands[seats[side]], cards[1 - side], cards[side], &terms
                    )
            if rise < 0 and random_fraction(&self.random) > exp_negative(-rise):
                self.sampler._rotate(world, places, 2)
                continue
            total += rise
            for side in range(2):
                if places[side] < dealt:
                    hands[seats[side]] ^= bit(cards[0]) | bit(cards[1])
        return total

    cdef const Node* next(self) noexcept nogil:
        cdef Chain* chain = &self.chains[self.visits % self.chain_count]
        self.visits += 1
        if self.alternative is None:
            return self._visit(self.sampler, &self.unweighted[0], chain, self.visits <= self.chain_count)
        # The two theories alternate in proportion to their probabilities, so each visit starts a fresh chain.
        if <int>(self.visits * self.alternative_share + 0.5) > <int>((self.visits - 1) * self.alternative_share + 0.5):
            return self._visit(self.alternative, &self.unweighted[1], chain, True)
        return self._visit(self.sampler, &self.unweighted[0], chain, True)

    cdef const World* latest_world(self) noexcept nogil:
        return &self.chains[(self.visits - 1) % self.chain_count].world

    cdef object layout_of(self, const World* world):
        cdef int seat, seats = self.model.engine.seats, size = self.model.engine.hand_size
        first, *reshuffles = self.sampler._earlier + [card_tuple(world.order, self.sampler.size)]
        hands = tuple([first[seat * size : (seat + 1) * size] for seat in range(seats)])
        return Layout(hands, first[seats * size :], tuple(reshuffles))

    cdef const Node* _visit(self, Sampler sampler, World* unweighted, Chain* chain, bint fresh) noexcept nogil:
        if fresh or not self.weighed_count:
            if self.belief.unseen:
                self._exchange(unweighted, GUIDED_SWEEPS * sampler.open_count)
            else:
                sampler.mix(unweighted, SWEEPS_PER_WORLD, &self.random)
                self.work += SWEEPS_PER_WORLD * sampler.open_count // 2
            chain.world = unweighted[0]
            memset(chain.hands, 255, sizeof(chain.hands))
            self._replay(sampler, chain, 0)
        if self.weighed_count and sampler.open_count and self.alternative is None:
            for _ in range(self.burn_in_steps if fresh else self.steps):
                self._step(chain)
        return &chain.node

    cdef void _step(self, Chain* chain) noexcept nogil:
        """One Metropolis step. The proposal has a random size, from a few swaps to a wholly new world."""
        cdef Chain tried = chain[0]
        cdef int offers = (8 if self.belief.unseen else 2) << random_below(&self.random, 6)
        cdef double rise = self._exchange(&tried.world, offers)
        cdef double threshold = random_fraction(&self.random)
        # The belief and the likelihood are two estimates of one weight, so the chain follows their geometric mean.
        if self.belief.unseen:
            threshold *= threshold * (exp_negative(-rise) if rise < 0 else 1 / exp_negative(rise))
        self.work += 2
        if self._replay(self.sampler, &tried, threshold * chain.likelihood):
            chain[0] = tried

    cdef bint _replay(self, Sampler sampler, Chain* chain, double needed) noexcept nogil:
        """Plays the deal so far in the chain's world. Returns False once the likelihood falls below `needed`."""
        cdef Node* node = &chain.node
        cdef int place, action, weighed = 0, shuffles = 0
        self.model.engine.start(&node.state, &self.opening, sampler.order(&chain.world, 0), NULL)
        memset(node.memory, 0, sizeof(node.memory))
        node.answers = self.before.answers
        chain.likelihood = 1
        self.work += 4
        for place in range(self.history.shape[0]):
            action = self.history[place]
            if place >= self.first_weighed and node.state.to_move != self.seat:
                if chain.hands[weighed] != node.state.hands[node.state.to_move]:
                    chain.hands[weighed] = node.state.hands[node.state.to_move]
                    chain.chances[weighed] = self._chance_of(node, action)
                chain.likelihood *= chain.chances[weighed]
                weighed += 1
                if chain.likelihood < needed:
                    return False
            self.work += 1
            self.model.remember(node, action)
            self.model.engine.apply(&node.state, action, NULL)
            while node.state.to_move == CHANCE:
                shuffles += 1
                self.model.engine.restock(&node.state, sampler.order(&chain.world, shuffles), NULL)
        assert node.state.to_move == self.seat and weighed == self.weighed_count
        return True

    cdef double _chance_of(self, const Node* node, int action) noexcept nogil:
        cdef double chances[MAX_OPTIONS]
        cdef OptionList options
        cdef int index, cards = 0, taken = -1
        action = self.model.representative(node, action)
        if action == NO_ACTION or self.model.scripted_action(node) != NO_ACTION:
            return 1  # The networks do not model this action, and the sampler already keeps to what it proves.
        self.model.options(node, &options)
        for index in range(options.size):
            cards += options.equals[index]
            taken = index if options.actions[index] == action else taken
        if options.size == 1 or taken < 0:
            return (1.0 if taken == 0 else self.lapse_rate) / cards
        self.predict(node, &options, chances)
        return (1 - self.lapse_rate) * chances[taken] / options.equals[taken] + self.lapse_rate / cards

    cdef void score(
        self, Network network, const Node* node, const OptionList* options, bint open_hands, float* scores
    ) noexcept nogil:
        cdef Features features
        cdef Activations activations
        cdef RowCounts counts = self.model.encode(node, options, open_hands, &features)
        if network is self.rival and network is not self.policy:
            self.model.add_habits(node, counts, &features)
        network.scorer(&network.weights, &features, &activations, scores)
        self.work += EVALUATION - 8 + features.group_count + features.option_count

    cdef void predict(self, const Node* node, const OptionList* options, double* chances) noexcept nogil:
        cdef float scores[MAX_OPTIONS]
        if node.state.to_move == self.seat:
            self.score(self.policy, node, options, False, scores)
            softmax(scores, options.size, 1, chances)
        else:
            self.score(self.rival, node, options, False, scores)
            softmax(scores, options.size, self.sharpness, chances)
