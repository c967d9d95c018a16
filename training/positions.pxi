# Lets Python walk through a game as the networks see it, and lets learners start their deals from given positions.

cdef class SteppedPosition:
    """A moment of a deal, with every card. It never changes."""

    cdef Model model
    cdef Node node

    @staticmethod
    def at_start(Model model, LoggedDeal deal):
        cdef SteppedPosition position = SteppedPosition()
        position.model, position.node.state = model, deal.state
        return position

    @property
    def to_move(self):
        return None if self.node.state.to_move == NOBODY else self.node.state.to_move

    def hand(self, int seat):
        return self.node.state.hands[seat]

    def options(self):
        cdef OptionList options
        self.model.options(&self.node, &options)
        return [self.model.engine.actions[options.actions[index]] for index in range(options.size)]

    def after(self, action):
        cdef SteppedPosition position = SteppedPosition()
        cdef Random random = Random(0)
        position.model, position.node = self.model, self.node
        self.model.step(&position.node, self.model.engine.action_numbers[action], &random)
        return position

    def win_chances(self):
        """Each seat's chance of the match, once the deal is over."""
        cdef double chances[MAX_SEATS]
        self.model.win_chances(None, &self.node.state.standing, chances)
        return [chances[seat] for seat in range(self.model.engine.seats)]

    def chances(self, Network policy, double sharpness=1):
        """The policy's probability of each option."""
        cdef OptionList options
        cdef ForwardPass seen
        cdef double chances[MAX_OPTIONS]
        self.model.options(&self.node, &options)
        self.model.encode(&self.node, &options, False, &seen.features)
        forward(policy, &seen)
        softmax(seen.scores, options.size, sharpness, chances)
        return [chances[index] for index in range(options.size)]


cdef class PositionsTable(TrainingTable):
    """Each deal starts from one of the positions, drawn at random."""

    cdef bytearray nodes
    cdef const Node* starts
    cdef int size

    def __init__(self, Model model, positions):
        cdef SteppedPosition position
        super().__init__(model)
        self.nodes = bytearray().join([(<char*>&position.node)[:sizeof(Node)] for position in positions])
        self.starts, self.size = <Node*><char*>self.nodes, len(positions)

    cdef void deal(self, Random* random) noexcept nogil:
        self.node = self.starts[random_below(random, self.size)]


cdef class DecisionBatch:
    """The features of a policy's decisions in self-play, for comparing ways to find their gradient."""

    cdef bytearray memory
    cdef Features* features
    cdef int size

    def __init__(self, TrainingTable table, Network policy, int size, uint64_t seed):
        cdef Random random = Random(seed)
        cdef OptionList options
        self.memory = bytearray(size * sizeof(Features))
        self.features = <Features*><char*>self.memory
        while self.size < size:
            table.deal(&random)
            while table.node.state.to_move != NOBODY:
                if self.size < size and table.forced(&options) == NO_ACTION:
                    table.model.encode(&table.node, &options, False, self.features + self.size)
                    self.size += 1
                table.model.step(&table.node, table.sample(policy, 1, &random), &random)

    def __iter__(self):
        """Gives each decision's `Features` as a dictionary."""
        for index in range(self.size):
            # Cython would read this array of bytes as a string, which ends at the first zero.
            groups = [self.features[index].group_of[option] for option in range(self.features[index].option_count)]
            yield <dict><object>self.features[index] | {"group_of": groups}

    def add_gradient(self, TrainedNetwork trained):
        """Adds the gradient of half the sum of the squared scores."""
        cdef ForwardPass seen
        cdef int index
        for index in range(self.size):
            trained.network.scorer(&trained.network.weights, self.features + index, &seen.activations, seen.scores)
            kn_backward(trained.total, self.features + index, &seen.activations, seen.scores)
