# What the search learns from its own mistakes.
#
# When the first card of a choice fails and a later one works, the network will misjudge that suit in the same way in
# many other positions of this deal. So the two cards get a correction, which is added to their scores from then on.
# Threads share them without a lock, since a lost correction only changes the order.

cdef enum:
    CORRECTION_BITS = 13
    LARGEST_CORRECTION = 1 << 17
    FEWEST_TRICKS_CORRECTED = 5

cdef struct Corrections:
    volatile bint has_any
    volatile int amounts[1 << CORRECTION_BITS]


cdef inline void forget_corrections(Corrections* corrections) noexcept nogil:
    if corrections.has_any:
        memset(corrections, 0, sizeof(Corrections))


cdef inline size_t correction_place(const Rules* rules, const State* state, const Trick* trick, int seat,
                                    int card) noexcept nogil:
    """A card has one for each split of its suit and each kind of trick. A collision can only change the order."""
    cdef uint64_t suit = (state.shape >> (card & 48)) & below(LEADER_SHIFT)
    cdef uint64_t play = card | (trick.led == card >> 4) << 6 | (beaters(rules, trick.top) >> card & 1) << 7
    cdef uint64_t situation = seat | trick.place << 2 | trick.holder << 4 | trick.pot << 6
    return hash_to_bits(situation << 22 | suit << 8 | play, CORRECTION_BITS)


cdef void correct(Corrections* corrections, const Rules* rules, const State* state, int seat, int failed, int worked,
                  uint64_t wasted_nodes) noexcept nogil:
    """A mistake that wasted more nodes is corrected by more."""
    cdef int size = highest(wasted_nodes + 1), step = 100 + 20 * size * size
    cdef Trick trick
    read_trick(rules, state, seat, &trick)
    cdef size_t place = correction_place(rules, state, &trick, seat, failed)
    corrections.amounts[place] = max(corrections.amounts[place] - step, -LARGEST_CORRECTION)
    place = correction_place(rules, state, &trick, seat, worked)
    corrections.amounts[place] = min(corrections.amounts[place] + step, <int>LARGEST_CORRECTION)
    if not corrections.has_any:  # A needless write would slow the threads that read it.
        corrections.has_any = True
