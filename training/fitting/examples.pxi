# A lesson as the network meets it: the rows that the search would add up, and the regret of each card.

cdef enum:
    POSITION_FEATURES = 4 * SUIT_FEATURES + GOAL_FEATURES
    PLAY_FEATURES = SUIT_FEATURES + CARD_FEATURES
    OVERHEAD = 4  # Nodes added to every cost, so that trifles do not look like large ratios.

# A defender's failed card costs a whole proof for the hero, which is mostly far past where the trial gave up.
cdef float FAILURE_REGRET = 1

cdef struct Play:
    uint16_t rows[PLAY_FEATURES]
    uint16_t output  # Its place in OUTPUT_ROWS.
    float regret

cdef struct Example:
    uint16_t position[POSITION_FEATURES]
    Play plays[MOST_TRICKS]


cdef void describe(const Lesson* lesson, Example* example):
    cdef Rules rules
    cdef State state
    cdef Trick trick
    cdef int seat, suit, place, card, feature, first = lesson.seat * SEAT_ROWS
    read_rules(&rules, lesson.trump, [lesson.penalties[suit] for suit in range(4)], 0, 1)
    set_up(&state, &rules, lesson.hands, lesson.leader)
    for seat in range(3):
        state.cards[seat] = lesson.cards[seat]
    read_trick(&rules, &state, lesson.seat, &trick)
    for suit in range(4):
        describe_suit(&rules, &state, suit, example.position + SUIT_FEATURES * suit)
    describe_goal(&rules, &state, &trick, lesson.seat, lesson.need, example.position + 4 * SUIT_FEATURES)
    cdef int first_of_kind
    cdef Play* play
    for place in range(lesson.size):
        card, play = lesson.trials[place].card, example.plays + place
        first_of_kind = first + first_row_of_kind(&trick, card)
        memcpy(play.rows, example.position + SUIT_FEATURES * described_suit(&trick, card),
               SUIT_FEATURES * sizeof(uint16_t))
        describe_card(&rules, &state, &trick, lesson.seat, card, cards_in_play(&state, &trick),
                      play.rows + SUIT_FEATURES)
        play.output = lesson.seat * KINDS + (first_of_kind - first - POSITION_ROWS) // KIND_ROWS
        for feature in range(PLAY_FEATURES):
            play.rows[feature] += first_of_kind
    for feature in range(POSITION_FEATURES):
        example.position[feature] += first


cdef void set_regrets(const Lesson* lesson, Example* example) noexcept:
    """The logarithm of a card's cost over the best card's. A card that fails also pays for the next try."""
    cdef float least = MOST_NODES, first = 0, cost
    cdef int place
    for place in range(lesson.size):
        if lesson.trials[place].works:
            least = min(least, lesson.trials[place].nodes + OVERHEAD)
            first = first or lesson.trials[place].nodes + OVERHEAD
    for place in range(lesson.size):
        cost = lesson.trials[place].nodes + OVERHEAD + (0 if lesson.trials[place].works else (least + first) / 2)
        example.plays[place].regret = logf(min(<float>GIVE_UP_RATIO, cost / least))
        if lesson.seat and not lesson.trials[place].works:
            example.plays[place].regret += FAILURE_REGRET


def examples_of(const uint8_t[::1] data):
    """The fields of `Examples` in fit_ordering.py, as arrays."""
    cdef const Lesson* lessons = <const Lesson*>&data[0]
    cdef Py_ssize_t number, place, play = 0, size = data.shape[0] // sizeof(Lesson)
    cdef Example example
    sizes = np.array([lessons[number].size for number in range(size)])
    tricks = np.array([count(lessons[number].hands[0]) for number in range(size)], np.int8)
    cdef int16_t[:, ::1] positions = np.empty((size, POSITION_FEATURES), np.int16)
    cdef int16_t[:, ::1] plays = np.empty((sizes.sum(), PLAY_FEATURES), np.int16)
    cdef int8_t[::1] outputs = np.empty(len(plays), np.int8)
    cdef float[::1] regrets = np.empty(len(plays), np.float32)
    for number in range(size):
        describe(lessons + number, &example)
        set_regrets(lessons + number, &example)
        memcpy(&positions[number, 0], example.position, sizeof(example.position))
        for place in range(lessons[number].size):
            memcpy(&plays[play, 0], example.plays[place].rows, sizeof(example.plays[place].rows))
            outputs[play], regrets[play] = example.plays[place].output, example.plays[place].regret
            play += 1
    return [np.asarray(field) for field in (positions, tricks, sizes, plays, outputs, regrets)]
