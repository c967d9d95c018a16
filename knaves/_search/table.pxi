# The table: for each shape, a list of proved facts.

cdef enum:
    FIRST_SLOTS = 64

cdef struct Slot:
    uint64_t shape
    uint32_t start
    uint32_t size

cdef struct Table:
    uint64_t* words
    size_t capacity
    size_t top
    Slot* slots
    size_t slot_count
    size_t filled
    int shift

cdef struct Fact:
    Comparisons used
    Comparisons order
    long long need
    long long answer


cdef void clear_table(Table* table) noexcept nogil:
    table.slots = <Slot*>table.words
    table.slot_count = FIRST_SLOTS
    table.shift = 64 - lowest(FIRST_SLOTS)
    table.filled = 0
    table.top = 2 * FIRST_SLOTS
    memset(table.slots, 0, FIRST_SLOTS * sizeof(Slot))


cdef bint open_table(Table* table, size_t size) noexcept nogil:
    size = max(size, <size_t>65536)
    table.words = <uint64_t*>reserve(size)
    while table.words == NULL and size > 65536:
        size //= 2
        table.words = <uint64_t*>reserve(size)
    table.capacity = size // 8
    if table.words != NULL:
        clear_table(table)
    return table.words != NULL


cdef void close_table(Table* table) noexcept nogil:
    if table.words != NULL:
        release(table.words, table.capacity * 8)


cdef inline Slot* slot_of(const Table* table, uint64_t shape) noexcept nogil:
    cdef size_t place = shape * 0x9E3779B97F4A7C15ULL >> table.shift
    while table.slots[place].shape != shape and table.slots[place].shape:
        place = (place + 1) & (table.slot_count - 1)
    return &table.slots[place]


cdef inline Answer look_up(const Table* table, const State* state, int need, Comparisons* used) noexcept nogil:
    cdef Slot* slot = slot_of(table, state.shape)
    cdef Fact* facts = <Fact*>(table.words + slot.start)
    cdef int i, suit
    cdef uint64_t differ
    for i in range(<int>slot.size - 1, -1, -1):
        differ = 0
        for suit in range(4):
            differ |= (facts[i].order.suits[suit] ^ state.order.suits[suit]) & facts[i].used.suits[suit]
        if not differ and (facts[i].need >= need if facts[i].answer else facts[i].need <= need):
            used[0] = facts[i].used
            return <Answer>facts[i].answer
    return UNKNOWN


cdef void remember(Table* table, const State* state, int need, Answer answer, const Comparisons* used) noexcept nogil:
    cdef Slot* old = table.slots
    cdef Slot* slot = slot_of(table, state.shape)
    cdef size_t i
    cdef Fact* fact
    if table.top + 4 * table.slot_count + 20 * slot.size + 10 > table.capacity:
        clear_table(table)
    elif 2 * table.filled > table.slot_count:
        table.slots = <Slot*>(table.words + table.top)
        table.slot_count *= 2
        table.shift -= 1
        table.top += 2 * table.slot_count
        memset(table.slots, 0, table.slot_count * sizeof(Slot))
        for i in range(table.slot_count // 2):
            if old[i].shape:
                slot_of(table, old[i].shape)[0] = old[i]
    slot = slot_of(table, state.shape)
    table.filled += not slot.shape
    slot.shape = state.shape
    if not slot.size & (slot.size - 1):
        memcpy(table.words + table.top, table.words + slot.start, slot.size * sizeof(Fact))
        slot.start = table.top
        table.top += 10 * max(2 * slot.size, <uint32_t>1)
    fact = <Fact*>(table.words + slot.start) + slot.size
    slot.size += 1
    fact.used, fact.order, fact.need, fact.answer = used[0], state.order, need, answer
