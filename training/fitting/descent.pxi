# The network in floating point, fitted by Adagrad.

cdef enum:
    UNITS = 32

cdef float SCALE = 48  # Of the 8-bit weights.
cdef float ENTROPY_BONUS = 0.1  # The reward for spreading the softmax, which keeps gradients alive.
cdef float WEIGHT_DECAY = 0.001

ctypedef float Vector[UNITS]


cdef inline void add(float* sums, const float* row, float factor) noexcept:
    cdef int unit
    for unit in range(UNITS):
        sums[unit] += factor * row[unit]


cdef inline float dot(const float* first, const float* second) noexcept:
    cdef int unit
    cdef float total = 0
    for unit in range(UNITS):
        total += first[unit] * second[unit]
    return total


cdef class OrderingNetwork:
    cdef float[:, ::1] weights
    cdef float[::1] squares
    cdef float rate
    cdef Vector hidden[MOST_TRICKS]
    cdef float scores[MOST_TRICKS]

    def __cinit__(self, rng):
        weights = rng.normal(0, 0.03, (ALL_ROWS, UNITS))
        for seat in range(3):
            # The kinds of play start with the same output weights, as one choice may hold cards of several.
            outputs = seat * SEAT_ROWS + POSITION_ROWS + np.arange(KINDS) * KIND_ROWS + CARD_ROWS
            weights[outputs] = rng.choice([-0.5, 0.5], UNITS)
        self.weights, self.squares = weights.astype(np.float32), np.zeros(ALL_ROWS, np.float32)

    def resume(self, bytes weights, float squares):
        """Goes on from weights that `to_bytes` gave, as if each row had met gradients with this sum of squares."""
        np.asarray(self.weights)[:] = np.frombuffer(weights, np.int8).reshape(ALL_ROWS, UNITS) / SCALE
        self.squares[:] = squares

    def to_bytes(self):
        """Rows that no lesson used are left empty."""
        weights = np.asarray(self.weights) * (np.asarray(self.squares) > 0)[:, None]
        return np.clip(np.round(weights * SCALE), -127, 127).astype(np.int8).tobytes()

    def descend(self, Examples examples, const int64_t[::1] order, float rate):
        """Learns from examples in this order, and returns the mean regret of the cards that it put first."""
        cdef double regret = 0
        cdef int64_t number
        cdef int best
        self.rate = rate
        for number in order:
            best = self.score(examples.items + number)
            regret += examples.items[number].plays[best].regret
            self.learn(examples.items + number, best)
        return regret / len(order)

    cdef int score(self, const Example* example) noexcept:
        cdef Vector position
        cdef int feature, place, unit, best = 0
        memset(position, 0, sizeof(Vector))
        for feature in range(POSITION_FEATURES):
            add(position, &self.weights[example.position[feature], 0], 1)
        for place in range(example.size):
            memcpy(self.hidden[place], position, sizeof(Vector))
            for feature in range(PLAY_FEATURES):
                add(self.hidden[place], &self.weights[example.plays[place].rows[feature], 0], 1)
            for unit in range(UNITS):
                self.hidden[place][unit] = max(self.hidden[place][unit], <float>0)
            self.scores[place] = dot(self.hidden[place], &self.weights[example.plays[place].output, 0])
            best = place if self.scores[place] > self.scores[best] else best
        return best

    cdef void score_gradients(self, const Example* example, int best, float* by_score) noexcept:
        """The gradient, by each score, of the regret expected of a softmax choice."""
        cdef float total = 0, mean = 0
        cdef int place
        for place in range(example.size):
            by_score[place] = expf(self.scores[place] - self.scores[best])
            total += by_score[place]
            mean += by_score[place] * (example.plays[place].regret + ENTROPY_BONUS * self.scores[place])
        for place in range(example.size):
            by_score[place] *= (example.plays[place].regret + ENTROPY_BONUS * self.scores[place] - mean / total) / total

    cdef void learn(self, const Example* example, int best) noexcept:
        cdef float by_score[MOST_TRICKS]
        cdef Vector gradient, position_gradient, output_gradient
        cdef const Play* play
        cdef float* output
        cdef int place, unit
        self.score_gradients(example, best, by_score)
        memset(position_gradient, 0, sizeof(Vector))
        memset(output_gradient, 0, sizeof(Vector))
        for place in range(example.size):
            play = example.plays + place
            if fabsf(by_score[place]) > 0.001:
                output = &self.weights[play.output, 0]
                for unit in range(UNITS):
                    gradient[unit] = by_score[place] * output[unit] if self.hidden[place][unit] > 0 else 0
                add(position_gradient, gradient, 1)
                add(output_gradient, self.hidden[place], by_score[place])
                self.step(play.rows, PLAY_FEATURES, gradient)
            if place == example.size - 1 or play[1].output != play.output:
                self.step(&play.output, 1, output_gradient)
                memset(output_gradient, 0, sizeof(Vector))
        self.step(example.position, POSITION_FEATURES, position_gradient)

    cdef inline void step(self, const uint16_t* rows, int size, const float* gradient) noexcept:
        cdef float square = dot(gradient, gradient), rate
        cdef float* row
        cdef int feature, unit
        for feature in range(size):
            self.squares[rows[feature]] += square
            row, rate = &self.weights[rows[feature], 0], self.rate / sqrtf(3 + self.squares[rows[feature]])
            for unit in range(UNITS):
                row[unit] -= rate * (gradient[unit] + WEIGHT_DECAY * row[unit])
