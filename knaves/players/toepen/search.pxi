# Tries every action in the same worlds, until the choice is clear or the work is spent.

cdef enum:
    BATCH = 128
    MAX_WORLDS = 40000

# In lives. Actions this close in worth are mixed as the model would mix them, which keeps bluffs unreadable.
cdef double INDIFFERENCE = 0.02
cdef double PRECISION = 0.01
# How sure the model may be against an action, and how unlikely an action must be to be dropped.
cdef double DOUBT = 0.01

ctypedef struct Trials:
    Choice choice
    int playouts
    int leader
    bint dropped[HAND_SIZE]
    int deals_won[HAND_SIZE]
    double lives[HAND_SIZE]
    double squared_gaps[HAND_SIZE][HAND_SIZE]


cdef void try_actions(
    const Knowledge* known, Model* model, Trials* trials, const World* world, uint64_t luck
) noexcept nogil:
    cdef double life = worth_of_a_life(&model.prospects, &known.deal, known.seat)
    cdef double[HAND_SIZE] lives
    cdef Deal start, end
    cdef int option, other
    lay_out(known, world, &start)
    for option in range(trials.choice.size):
        lives[option] = 0
        if not trials.dropped[option]:
            end = start
            play_out(model, &end, trials.choice.actions[option], luck)
            lives[option] = worth(&model.prospects, &end, known.seat) / life
            trials.lives[option] += lives[option]
            trials.deals_won[option] += end.seats[known.seat].left == start.seats[known.seat].left
        for other in range(option):
            trials.squared_gaps[option][other] += (lives[option] - lives[other]) * (lives[option] - lives[other])
    trials.playouts += 1
    model.work += 1


cdef inline double gap(const Trials* trials, int option, int other) noexcept nogil:
    return (trials.lives[option] - trials.lives[other]) / trials.playouts


cdef double appeal(const Trials* trials, int option, int other) noexcept nogil:
    """How much likelier the option is to be chosen than the other."""
    cdef double ahead = gap(trials, option, other) / INDIFFERENCE
    cdef double odds = (trials.choice.chances[option] + DOUBT) / (trials.choice.chances[other] + DOUBT)
    return odds * decay(ahead) if ahead < 0 else odds / decay(-ahead)


cdef bint is_settled(Trials* trials) noexcept nogil:
    """Finds the leading action, and drops those that are three standard errors behind it."""
    cdef int option, playouts = trials.playouts
    cdef double behind, squares, variance
    cdef bint settled = True
    for option in range(trials.choice.size):
        if not trials.dropped[option] and appeal(trials, option, trials.leader) > 1:
            trials.leader = option
    for option in range(trials.choice.size):
        if option == trials.leader or trials.dropped[option]:
            continue
        behind = gap(trials, trials.leader, option)
        squares = 1 + trials.squared_gaps[max(option, trials.leader)][min(option, trials.leader)]
        variance = (squares / playouts - behind * behind) / playouts
        behind += 2 * INDIFFERENCE * (trials.choice.chances[option] < 3 * DOUBT)
        if behind > 0 and behind * behind > 9 * variance and appeal(trials, option, trials.leader) < 3 * DOUBT:
            trials.dropped[option] = True
        elif variance > PRECISION * PRECISION:
            settled = False
    return settled


cdef void run_trials(
    const Knowledge* known, Model* model, Worlds* worlds, Trials* trials, long work, Dice* dice
) noexcept nogil:
    cdef long weighing = 0, before
    foresee(model, &known.deal, &trials.choice)
    # A fold that loses the match may save a life on paper, but nobody plays for that.
    trials.dropped[1] = known.deal.phase == ANSWER and known.deal.stake > known.deal.seats[known.seat].left
    while model.work < work:
        while 2 * weighing < work and worlds.size < MAX_WORLDS and not are_as_good_as(worlds, trials.playouts + BATCH):
            before = model.work
            add_world(known, model, worlds, dice)
            weighing += model.work - before
        if worlds.size == 0:
            return
        for _ in range(BATCH):
            try_actions(known, model, trials, draw_world(worlds, dice), next_bits(dice))
        if is_settled(trials):
            return


cdef int choose_option(const Trials* trials, Dice* dice) noexcept nogil:
    cdef Choice mixed = trials.choice
    cdef int option
    if trials.playouts:
        for option in range(mixed.size):
            mixed.chances[option] = <float>(0 if trials.dropped[option] else appeal(trials, option, trials.leader))
        normalise(&mixed)
    return draw_option(&mixed, dice)
