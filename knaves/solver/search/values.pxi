# From yes-or-no answers to values and best cards.

cdef enum:
    NO_CARD = -1

cdef struct Root:
    State state
    int seat  # The seat to move.
    int lower
    int upper
    int best  # A card that proves the mover's bound, once there is one.


cdef void start_root(Root* root, const Rules* rules) noexcept nogil:
    root.lower = least_value(rules, &root.state) if root.state.tricks else 0
    root.upper = greatest_value(rules, &root.state) if root.state.tricks else 0
    # Until a search narrows the mover's bound, every card keeps it.
    root.best = lowest(playable(&root.state, root.seat)) if root.state.tricks else NO_CARD


cdef void deal_root(Root* root, const Rules* rules, const uint64_t* hands, int leader) noexcept nogil:
    set_up(&root.state, rules, hands, leader)
    if harmless_jack(rules, &root.state):
        retire_jack(rules, &root.state)
    root.seat = leader
    start_root(root, rules)


cdef int advance(Root* root, const Rules* rules, int card) noexcept nogil:
    """Plays a card, and returns what the hero gains by it."""
    cdef Step step
    memset(&step, 0, sizeof(Step))
    put_card(&root.state, root.seat, card)
    root.seat = next_seat(root.seat)
    if root.seat == root.state.leader:
        step_forward(rules, &root.state, &step)
        root.state, root.seat = step.after, step.after.leader
    start_root(root, rules)
    return gain_of(&step)


cdef Answer ask(Search* search, Root* root, int need) noexcept nogil:
    cdef Comparisons used
    if not root.lower < need <= root.upper:
        return YES if need <= root.lower else NO
    search.tricks, search.stopped = root.state.tricks, False
    clear_comparisons(&root.state.needed)
    open_question(search.job, &root.state, root.seat, need)
    cdef Answer answer = search_choice(search, &root.state, root.seat, need, &used)
    close_question(search.job)
    if answer == YES:
        root.lower = need
    elif answer == NO:
        root.upper = need - 1
    assert root.lower <= root.upper, "answers never contradict each other"
    if answer == wanted_by(root.seat):
        root.best = root.state.cards[root.seat]
    return answer


cdef int first_guess(const Root* root, const Rules* rules) noexcept nogil:
    """Estimates the value. The coefficients, in sixteenths, are a least-squares fit to random deals."""
    cdef const State* state = &root.state
    cdef uint64_t cards
    cdef int suit, wins = 0
    for suit in range(4):
        cards = suit_mask(suit)
        wins += wins_from_top(state.hands[0] & cards, state.hands[1] & cards, state.hands[2] & cards)
    return (7 * (wins - state.penalties_left) + 4 * count(state.hands[0] & rules.trumps) + 15) >> 4


cdef bint find_value(Search* search, Root* root, int guess) noexcept nogil:
    """Steps from a guess to the value. False if stopped first."""
    while root.lower < root.upper:
        if ask(search, root, min(max(guess, root.lower + 1), root.upper)) == UNKNOWN:
            return False
    return True


cdef void value_card(Search* search, const Root* root, int card, int* lower, int* upper) noexcept nogil:
    """Bounds on the value after a card. No card is better for the mover than the position's own bound."""
    cdef Root child = root[0]
    cdef int gain = advance(&child, &search.rules, card)
    if root.seat == 0 or card == root.best:
        child.upper = min(child.upper, root.upper - gain)
    if root.seat != 0 or card == root.best:
        child.lower = max(child.lower, root.lower - gain)
    find_value(search, &child, child.lower + 1 if root.seat else child.upper)
    lower[0], upper[0] = child.lower + gain, child.upper + gain


cdef int follow_best(Search* search, const Root* solved, int* cards) noexcept nogil:
    """Writes best cards to the end, and returns how many, or -1 if stopped first."""
    cdef Root root = solved[0]
    cdef int value = root.lower, played = 0
    while root.state.tricks:
        cards[played] = root.best
        played += 1
        value -= advance(&root, &search.rules, root.best)
        if ask(search, &root, value + 1 if root.seat else value) == UNKNOWN:
            return -1
    return played
