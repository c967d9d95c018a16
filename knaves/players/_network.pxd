"""The network, which gives a score to each option of a decision. Policies, critics and beliefs all have this design.

Every feature is categorical, and picks one row of an embedding table. The rows of features about the whole card table
are added to those of each group of features, such as a suit or a rival. The groups are summed into a context, as in
Deep Sets, so their number may vary. An option's own rows, its group's and the context then pass through a last layer.
"""

from libc.stdint cimport int8_t, int16_t, uint16_t


cdef extern from "players/network.h" nogil:
    enum:
        HIDDEN "KN_HIDDEN"
        WIDE "KN_WIDE"
        TOP "KN_TOP"
        UNIT_BITS "KN_UNIT_BITS"
        FACTOR_BITS "KN_FACTOR_BITS"
        MAX_ROWS "KN_MAX_ROWS"
        MAX_GROUPS "KN_MAX_GROUPS"
        MAX_OPTIONS "KN_MAX_OPTIONS"
    ctypedef struct Rows "kn_rows":
        uint16_t size
        uint16_t rows[MAX_ROWS]
    ctypedef struct Features "kn_features":
        int group_count
        int option_count
        Rows table
        Rows groups[MAX_GROUPS]
        Rows options[MAX_OPTIONS]
        int8_t group_of[MAX_OPTIONS]
    ctypedef struct Layers "kn_layers":
        pass
    ctypedef struct Weights "kn_weights":
        Layers* layers
        int16_t* option_rows
        int16_t* wide_rows
    ctypedef struct Activations "kn_activations":
        pass
    ctypedef void (*Scorer "kn_scorer")(const Weights*, const Features*, Activations*, float*) noexcept


cdef enum:
    NO_GROUP = -1

# Fills one list of embedding rows. `next_row` is where the next feature's rows begin in the embedding table.
ctypedef struct RowWriter:
    uint16_t* rows
    uint16_t* size
    int count
    int next_row


cdef class Network:
    cdef Weights weights
    cdef Scorer scorer
    cdef readonly int option_rows
    cdef readonly int wide_rows
    cdef readonly object parameters  # a buffer of 16-bit weights, in the order that `network.h` gives
    cdef object _storage


cdef inline RowWriter writer_for(Rows* rows, int first_row) noexcept nogil:
    return RowWriter(&rows.rows[0], &rows.size, 0, first_row)


cdef inline RowWriter writer_after(Rows* rows, int first_row) noexcept nogil:
    """Adds to a list that was finished."""
    return RowWriter(&rows.rows[0], &rows.size, rows.size, first_row)


cdef inline RowWriter next_group(Features* features, int first_row) noexcept nogil:
    features.group_count += 1
    return writer_for(&features.groups[features.group_count - 1], first_row)


cdef inline RowWriter next_option(Features* features, int group, int first_row) noexcept nogil:
    features.group_of[features.option_count] = group
    features.option_count += 1
    return writer_for(&features.options[features.option_count - 1], first_row)


cdef inline int clipped(int value, int values) noexcept nogil:
    return min(max(value, 0), values - 1)


cdef inline void one_hot(RowWriter* writer, int value, int values) noexcept nogil:
    """A feature with a row for each value from 0. Values outside the range count as its nearest end."""
    writer.rows[writer.count] = writer.next_row + clipped(value, values)
    writer.count += 1
    writer.next_row += values


cdef inline void crossed(RowWriter* writer, int first, int firsts, int second, int seconds) noexcept nogil:
    """A feature with a row for each pair of values."""
    one_hot(writer, clipped(first, firsts) * seconds + clipped(second, seconds), firsts * seconds)


cdef inline void crossed3(
    RowWriter* writer, int first, int firsts, int second, int seconds, int third, int thirds
) noexcept nogil:
    crossed(writer, clipped(first, firsts) * seconds + clipped(second, seconds), firsts * seconds, third, thirds)


cdef inline void bagged(RowWriter* writer, int row) noexcept nogil:
    """Adds an item to a bag of features that share rows. After the last item, advance `next_row` past those rows."""
    writer.rows[writer.count] = writer.next_row + row
    writer.count += 1


cdef inline int finished(RowWriter* writer) noexcept nogil:
    """Ends the list, and returns the first row that none of its features can use."""
    writer.size[0] = writer.count
    return writer.next_row


cdef inline double exp_negative(double x) noexcept nogil:
    """Close to exp(-x) for x >= 0, and the same on every machine, which the C library's `exp` is not."""
    cdef double power = 1.0 / (1.0 + x / 16 + x * x / 512)
    power *= power
    power *= power
    power *= power
    return power * power


cdef inline double with_log_odds_added(double chance, double added) noexcept nogil:
    cdef double yes = chance * exp_negative(max(-added, 0.0)), no = (1 - chance) * exp_negative(max(added, 0.0))
    return yes / (yes + no)


cdef inline int argmax(const float* scores, int size) noexcept nogil:
    cdef int index, best = 0
    for index in range(1, size):
        best = index if scores[index] > scores[best] else best
    return best


cdef inline void softmax(const float* scores, int size, double sharpness, double* chances) noexcept nogil:
    cdef double total = 0, top = scores[argmax(scores, size)]
    cdef int index
    for index in range(size):
        chances[index] = exp_negative((top - scores[index]) * sharpness)
        total += chances[index]
    for index in range(size):
        chances[index] /= total


cdef inline int pick(const double* chances, int size, double fraction) noexcept nogil:
    """Samples an index from the probabilities, given a uniform random fraction."""
    cdef int index = 0
    while index < size - 1 and fraction >= chances[index]:
        fraction -= chances[index]
        index += 1
    return index
