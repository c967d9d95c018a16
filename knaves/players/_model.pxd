"""What the search and the trainer need to know of a game beyond its rules.

There is one objective: the chance of winning the match, plus a small weight on the deal's points to break ties. A
*value* is that objective, scaled so that an ordinary deal swings it by about one *unit* at any score. One network can
therefore serve whatever the score is.
"""

from libc.stdint cimport int16_t, uint8_t, uint64_t

from knaves.engine._rules cimport Engine, Standing, State
from knaves.engine.cards cimport CardSet
from knaves.engine.random cimport Random
from knaves.engine.tricks cimport MAX_SEATS
from knaves.players._network cimport MAX_OPTIONS, Features, Network


cdef enum:
    MEMORY_WORDS = 16
    MAX_YES_NO_PHASES = 4

# A state of the rules, with the public history that the networks use.
ctypedef struct Node:
    State state
    uint64_t memory[MEMORY_WORDS]  # What everyone has seen of this deal that the state forgets. It starts as zeros.
    # How often each seat has said no and yes in each yes-or-no phase, in earlier deals too.
    uint8_t answers[MAX_SEATS][MAX_YES_NO_PHASES][2]

# The actions worth searching: one from each set of equivalent actions, and no breach of the rules such as a revoke.
ctypedef struct OptionList:
    int size
    int actions[MAX_OPTIONS]
    int equals[MAX_OPTIONS]  # The number of equivalent cards that each action represents.

# For each seat, value = (objective - offset) / unit_worth.
ctypedef struct ValueScale:
    double offset[MAX_SEATS]
    double unit_worth[MAX_SEATS]

# The sizes of a network's two embedding tables.
ctypedef struct RowCounts:
    int option_rows
    int wide_rows


cdef class Model:
    cdef readonly Engine engine
    cdef readonly double unit  # The points in one unit. It is negative where points are lives lost.
    cdef double tiebreak_weight  # The chance of winning that one unit of lead in the deal is worth to the objective.
    cdef double typical_lead  # The units by which `add_typical_win` puts a winner ahead of a loser.
    # The number of yes-or-no phases. They come first among the phases, and each seat's answers to them are counted.
    cdef readonly int yes_no_phases
    cdef int forecast_work  # The cost of one `forecast`, counted in actions played.
    cdef int outcome_size  # The number of 16-bit fields in the struct that `record_step` fills.

    # Each game implements the methods of this group.
    cdef void options(self, const Node* node, OptionList* options) noexcept nogil
    # The option that is equivalent to a legal action, or NO_ACTION if none is.
    cdef int representative(self, const Node* node, int action) noexcept nogil
    # A playout's action in a phase that the network does not play, or NO_ACTION in other phases. It may use any card.
    cdef int scripted_action(self, const Node* node) noexcept nogil
    # Updates the node's `memory` and `answers` with an action that is about to be applied.
    cdef void remember(self, Node* node, int action) noexcept nogil
    # Writes the features of what the seat to move knows. `open_hands` adds the hidden cards, for the critic.
    cdef RowCounts encode(
        self, const Node* node, const OptionList* options, bint open_hands, Features* out
    ) noexcept nogil
    # Each seat's chance of being among the match's winners, between deals, by a formula. The scores may be past the
    # match's end.
    cdef void forecast(self, const Standing* standing, double* chances) noexcept nogil
    # Changes the scores as a typical deal would if this seat won it.
    cdef void add_typical_win(self, Standing* standing, int winner) noexcept nogil
    # The deal's points as the seat would count them. By default, what the deal adds to its score.
    cdef int points(self, const State* state, int seat) noexcept nogil

    # Only a game with a belief network (`belief.pxd`) needs these two: the cards that the seat to move has not seen,
    # and the features of what it knows about one rival's hand.
    cdef CardSet unseen(self, const Node* node) noexcept nogil
    cdef RowCounts encode_hand(self, const Node* node, int rival, Features* out) noexcept nogil

    # Only a game with a `forecast` network needs this: the features of a standing, with an option for each seat.
    # `chances` are the formula's.
    cdef RowCounts encode_standing(self, const Standing* standing, const double* chances, Features* out) noexcept nogil

    # Only a game with a `rival` network needs this. It adds the seats' `answers` to what `encode` wrote and returned.
    cdef RowCounts add_habits(self, const Node* node, RowCounts counts, Features* out) noexcept nogil

    # For the reasons of advice: adds one action of a playout for `seat` to its outcome, which starts as zeros.
    cdef void record_step(
        self, const State* before, int action, const State* after, int seat, int16_t* outcome
    ) noexcept nogil

    # For `casual`: like `scripted_action`, but it uses only what the seat to move can see.
    cdef int unaided_action(self, const Node* node) noexcept nogil
    # For `casual`: whether an option would look absurd to a person. At least one option must not.
    cdef bint looks_absurd(self, const Node* node, int action, bint is_favourite) noexcept nogil

    # All games share the rest. `step` remembers and applies an action, and makes any reshuffle at random.
    cdef void step(self, Node* node, int action, Random* random) noexcept nogil
    # Like `forecast`, but exact if the match is over. Unless it is None, the network corrects each seat's log odds.
    cdef void win_chances(self, Network correction, const Standing* standing, double* chances) noexcept nogil
    cdef void find_value_scale(self, Network correction, const Standing* opening, ValueScale* scale) noexcept nogil
    # The seat's points in this deal so far, less the mean of its rivals', in units.
    cdef double lead(self, const State* state, int seat) noexcept nogil
    # The value of a finished deal, given the seat's chance of winning the match after it.
    cdef double value(self, const State* state, const ValueScale* scale, int seat, double chance) noexcept nogil


cdef inline void add_option(OptionList* options, int action, int equals) noexcept nogil:
    options.actions[options.size], options.equals[options.size] = action, equals
    options.size += 1


cdef inline void count_answer(Node* node, int seat, int phase, bint yes) noexcept nogil:
    """Both counts are halved when one would overflow, which keeps their ratio."""
    cdef uint8_t* answers = node.answers[seat][phase]
    if answers[yes] == 255:
        answers[0], answers[1] = answers[0] // 2, answers[1] // 2
    answers[yes] += 1


cdef inline int deals_left(const Standing* standing, int max_deals) noexcept nogil:
    """The most deals that can still be played, counting the standing's own."""
    return max_deals + 1 - standing.deal_number
