# The transposition table: for each shape, a list of facts.
#
# Lists only grow, and a full list moves to twice the room, so that threads read without a lock. Writers take turns.

cdef enum:
    FIRST_SLOT_BITS = 6
    LEAST_MEMORY = 1 << 16
    MOST_WORDS_KEPT = 1 << 24  # Bounds the pause for making room.

cdef struct Slot:
    uint64_t shape
    uint64_t facts  # The list's first word in the upper half, and its length in the lower.

cdef struct Table:
    Slot* slots  # An index of n slots lies at slots[n:2 * n], clear of the smaller ones that it replaced.
    uint64_t* words
    size_t slot_capacity
    size_t word_capacity
    uint64_t slot_bits
    uint64_t padding[8]  # Keeps what writers change out of the cache line that every reader needs.
    uint64_t lock
    Region slot_region
    Region word_region
    size_t shapes
    size_t top


cdef void empty_index(Table* table, int bits) noexcept nogil:
    memset(table.slots + bit(bits), 0, bit(bits) * sizeof(Slot))


cdef void clear_table(Table* table) noexcept nogil:
    table.slot_bits, table.shapes, table.top = FIRST_SLOT_BITS, 0, 0
    empty_index(table, FIRST_SLOT_BITS)


cdef void close_table(Table* table) noexcept nogil:
    close_region(&table.slot_region)
    close_region(&table.word_region)


cdef bint open_table(Table* table, uint64_t memory) noexcept nogil:
    """Reserves up to `memory` bytes, or as much less as the system will give."""
    memory = min(max(memory, <uint64_t>LEAST_MEMORY), LARGEST_TABLE)
    while memory >= LEAST_MEMORY:
        table.slot_capacity = bit(highest(memory // 4)) // sizeof(Slot)
        table.word_capacity = (memory - table.slot_capacity * sizeof(Slot)) // sizeof(uint64_t)
        if (open_region(&table.slot_region, table.slot_capacity * sizeof(Slot))
                and open_region(&table.word_region, table.word_capacity * sizeof(uint64_t))
                and extend_region(&table.slot_region, sizeof(Slot) << (FIRST_SLOT_BITS + 1))):
            table.slots, table.words = <Slot*>table.slot_region.start, <uint64_t*>table.word_region.start
            clear_table(table)
            return True
        close_table(table)
        memory //= 2
    return False


cdef inline size_t home_of(uint64_t shape, int bits) noexcept nogil:
    """Shapes that differ only in the leader share a cache line."""
    return hash_to_bits(shape & ~<uint64_t>LEADER, bits) ^ (shape & LEADER) >> LEADER_SHIFT


cdef inline Slot* slot_of(const Table* table, int bits, uint64_t shape) noexcept nogil:
    cdef Slot* index = table.slots + bit(bits)
    cdef size_t place = home_of(shape, bits)
    cdef uint64_t found = atomic_load(&index[place].shape)
    while found != shape and found:
        place = (place + 1) & below(bits)
        found = atomic_load(&index[place].shape)
    return &index[place] if found else NULL


cdef inline void prefetch_slot(Table* table, uint64_t shape) noexcept nogil:
    cdef int bits = atomic_load(&table.slot_bits)
    prefetch(table.slots + bit(bits) + home_of(shape, bits))


cdef inline void prefetch_facts(Table* table, uint64_t shape) noexcept nogil:
    """Prefetches the memory that a scan of this shape would read first, for each of the three leaders."""
    cdef int bits = atomic_load(&table.slot_bits), leader, width = width_of(shape)
    cdef size_t home = home_of(shape & ~<uint64_t>LEADER, bits), size
    cdef uint64_t facts
    cdef const uint64_t* end
    for leader in range(3):
        facts = atomic_load(&table.slots[bit(bits) + (home ^ leader)].facts)
        size = <uint32_t>facts
        end = table.words + (facts >> 32) + 2 * width * (size if size <= SHORT_LIST else room_for(size))
        prefetch(end - 1 if size <= SHORT_LIST else end)
        prefetch(end - 9 if size <= SHORT_LIST else end + size)


cdef inline Answer look_up(Table* table, uint64_t shape, const Query* query, Comparisons* used) noexcept nogil:
    cdef Slot* slot = slot_of(table, atomic_load(&table.slot_bits), shape)
    if slot == NULL:
        return UNKNOWN
    cdef uint64_t facts = atomic_load(&slot.facts)
    cdef const uint64_t* first = table.words + (facts >> 32)
    if query.key.width == 1:
        return scan(first, <uint32_t>facts, 1, query, used)
    if query.key.width == 2:
        return scan(first, <uint32_t>facts, 2, query, used)
    return scan(first, <uint32_t>facts, 4, query, used)


cdef Slot* add_slot(Table* table, int bits, uint64_t shape, uint64_t facts) noexcept nogil:
    cdef Slot* index = table.slots + bit(bits)
    cdef size_t place = home_of(shape, bits)
    while index[place].shape:
        place = (place + 1) & below(bits)
    index[place].facts = facts
    atomic_store(&index[place].shape, shape)
    return &index[place]


cdef bint grow_index(Table* table) noexcept nogil:
    cdef size_t place, size = bit(table.slot_bits)
    if not extend_region(&table.slot_region, 4 * size * sizeof(Slot)):
        return False
    table.slots = <Slot*>table.slot_region.start
    empty_index(table, table.slot_bits + 1)
    for place in range(size, 2 * size):
        if table.slots[place].shape:
            add_slot(table, table.slot_bits + 1, table.slots[place].shape, table.slots[place].facts)
    atomic_store(&table.slot_bits, table.slot_bits + 1)
    return True


cdef bint store(Table* table, uint64_t shape, const Key* key, uint64_t verdict, const Comparisons* used) noexcept nogil:
    """Adds a fact. False if the table is full."""
    cdef Slot* slot = slot_of(table, table.slot_bits, shape)
    if slot == NULL:
        if 2 * table.shapes >= bit(table.slot_bits) and not grow_index(table):
            return False
        slot = add_slot(table, table.slot_bits, shape, 0)
        table.shapes += 1
    cdef size_t start = slot.facts >> 32, size = <uint32_t>slot.facts, top
    if not size or size == room_for(size):
        top = table.top + words_for(size + 1, key.width)
        if not extend_region(&table.word_region, top * sizeof(uint64_t)):
            return False
        if table.words != <uint64_t*>table.word_region.start:  # A needless write would slow the threads that read it.
            table.words = <uint64_t*>table.word_region.start
        memcpy(table.words + table.top, table.words + start, 2 * key.width * size * sizeof(uint64_t))
        start, table.top = table.top, top
    append_fact(table.words + start, size, key, verdict, used)
    atomic_store(&slot.facts, <uint64_t>start << 32 | (size + 1))
    return True


cdef inline size_t words_of(const Slot* slot) noexcept nogil:
    return words_for(<uint32_t>slot.facts, width_of(slot.shape))


cdef int fewest_tricks_kept(const Table* table) noexcept nogil:
    """Facts about more tricks took more work, so those stay, as far as a third of the table holds them."""
    cdef size_t words[MOST_TRICKS + 1]
    cdef size_t shapes[MOST_TRICKS + 1]
    cdef size_t place, kept_words = 0, kept_shapes = 0
    cdef size_t most_words = min(table.word_capacity // 3, <size_t>MOST_WORDS_KEPT)
    cdef int tricks
    memset(words, 0, sizeof(words))
    memset(shapes, 0, sizeof(shapes))
    for place in range(bit(table.slot_bits), bit(table.slot_bits + 1)):
        if table.slots[place].facts:
            words[tricks_of(table.slots[place].shape)] += words_of(&table.slots[place])
            shapes[tricks_of(table.slots[place].shape)] += 1
    for tricks in range(MOST_TRICKS, 0, -1):
        kept_words += words[tricks]
        kept_shapes += shapes[tricks]
        if kept_words > most_words or kept_shapes > table.slot_capacity // 12:
            return tricks + 1
    return 0


cdef int by_address(const void* first, const void* second) noexcept nogil:
    return 1 if (<const Slot*>first).facts > (<const Slot*>second).facts else -1


cdef void make_room(Table* table) noexcept nogil:
    """Drops the cheaper facts and slides the others down. No other thread may be using the table."""
    cdef int fewest = fewest_tricks_kept(table)
    cdef Slot* kept = table.slots  # The outgrown indexes are free to use.
    cdef size_t place
    table.shapes = table.top = 0
    for place in range(bit(table.slot_bits), bit(table.slot_bits + 1)):
        if table.slots[place].facts and tricks_of(table.slots[place].shape) >= fewest:
            kept[table.shapes] = table.slots[place]
            table.shapes += 1
    qsort(kept, table.shapes, sizeof(Slot), by_address)
    empty_index(table, table.slot_bits)
    for place in range(table.shapes):
        memmove(table.words + table.top, table.words + (kept[place].facts >> 32), 8 * words_of(&kept[place]))
        add_slot(table, table.slot_bits, kept[place].shape, <uint64_t>table.top << 32 | <uint32_t>kept[place].facts)
        table.top += words_of(&kept[place])
