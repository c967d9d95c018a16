# A list of the facts that have been proved about one shape.
#
# A fact is a position's comparisons, followed by a mask of those that its proof used. Both are packed into one, two or
# four words, as the shape needs, and the low bits of the first word hold the verdict.
#
# A long list is followed by an index: a mask of the 32 comparisons that tell its facts apart best, and for each fact a
# signature of one word, which says which of those it needs set and which clear. A scan reads only the signatures.

cdef enum:
    # A verdict is the need in a signed byte, then these flags.
    IS_YES = 1 << 8
    IS_DOUBT = 1 << 9  # A no that holds only against lazy discards.
    VERDICT_BITS = 10
    SIGNATURE_BITS = 32
    SHORT_LIST = 16

cdef struct Key:
    # A position's comparisons, packed.
    uint64_t order[4]
    int width
    int sizes[4]

cdef struct Query:
    const Key* key
    int need
    uint64_t refused  # A fact whose verdict has any of these flags is passed over.


cdef inline int width_of(uint64_t shape) noexcept nogil:
    cdef int first = VERDICT_BITS + comparison_count(shape, 0) + comparison_count(shape, 1)
    cdef int second = comparison_count(shape, 2) + comparison_count(shape, 3)
    return 1 if first + second < 64 else 2 if max(first, second) < 64 else 4


cdef inline void pack(const Key* key, const Comparisons* bits, uint64_t* words) noexcept nogil:
    cdef uint64_t first = (bits.suits[1] << key.sizes[0] | bits.suits[0]) << VERDICT_BITS
    cdef uint64_t second = bits.suits[3] << key.sizes[2] | bits.suits[2]
    if key.width == 1:
        words[0] = second << (VERDICT_BITS + key.sizes[0] + key.sizes[1]) | first
    elif key.width == 2:
        words[0], words[1] = first, second
    else:
        # A suit has up to 56 comparisons, so the first suit's top bits go to the top of the second's word.
        words[0], words[1] = bits.suits[0] << VERDICT_BITS, bits.suits[0] >> 48 << 56 | bits.suits[1]
        words[2], words[3] = bits.suits[2], bits.suits[3]


cdef inline void unpack(const Key* key, int width, const uint64_t* words, Comparisons* bits) noexcept nogil:
    cdef uint64_t first = words[0] >> VERDICT_BITS, second
    if width == 4:
        bits.suits[0], bits.suits[1] = words[1] >> 56 << 48 | first, words[1] & below(56)
        bits.suits[2], bits.suits[3] = words[2], words[3]
        return
    second = first >> (key.sizes[0] + key.sizes[1]) if width == 1 else words[1]
    bits.suits[0] = first & below(key.sizes[0])
    bits.suits[1] = first >> key.sizes[0] & below(key.sizes[1])
    bits.suits[2] = second & below(key.sizes[2])
    bits.suits[3] = second >> key.sizes[2]


cdef inline void make_key(Key* key, const State* state) noexcept nogil:
    cdef int suit
    for suit in range(4):
        key.sizes[suit] = comparison_count(state.shape, suit)
    key.width = width_of(state.shape)
    pack(key, &state.order, key.order)


cdef inline size_t room_for(size_t size) noexcept nogil:
    """The capacity of a list of this length: the next power of two."""
    return 2 if size <= 2 else bit(highest(size - 1) + 1)


cdef inline size_t words_for(size_t size, int width) noexcept nogil:
    return room_for(size) * 2 * width + (4 + room_for(size) if size > SHORT_LIST else 0)


cdef inline uint64_t selected(const uint64_t* index, int width, const uint64_t* words) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int word
    for word in range(width):
        bits = bits << count(index[word]) | extract(words[word], index[word])
    return bits


cdef inline uint64_t signature_of(const uint64_t* index, int width, const uint64_t* fact) noexcept nogil:
    cdef uint64_t order = selected(index, width, fact), used = selected(index, width, fact + width)
    return (used & ~order) << SIGNATURE_BITS | used & order


cdef void build_index(uint64_t* index, int width, const uint64_t* facts, size_t size) noexcept nogil:
    """Selects the comparisons that best tell the newest facts apart, and writes each fact's signature."""
    cdef int differing[256]  # For each comparison, the positions that differ from the list's first.
    cdef int needs[2][256]  # The facts that need it as it is in the first, and the other way.
    cdef int gains[256]
    cdef int place, word, sample = min(size, <size_t>64), places = 64 * width, gain, best
    cdef uint64_t rest
    cdef const uint64_t* fact
    cdef size_t number
    memset(differing, 0, sizeof(differing))
    memset(needs, 0, sizeof(needs))
    for number in range(size - sample, size):
        fact = facts + 2 * width * number
        for word in range(width):
            rest = fact[word] ^ facts[word]
            while rest:
                differing[64 * word + lowest(rest)] += 1
                rest &= rest - 1
            rest = fact[width + word]
            while rest:
                needs[(fact[word] ^ facts[word]) >> lowest(rest) & 1][64 * word + lowest(rest)] += 1
                rest &= rest - 1
    for place in range(places):
        gain = needs[0][place] * (differing[place] + 1) + needs[1][place] * (sample - differing[place])
        gains[place] = gain << 8 | place
    memset(index, 0, 4 * sizeof(uint64_t))
    for _ in range(SIGNATURE_BITS):
        best = 0
        for place in range(places):
            best = max(best, gains[place])
        gains[best & 255] = 0
        index[(best & 255) >> 6] |= bit(best & 63)
    for number in range(size):
        index[4 + number] = signature_of(index, width, facts + 2 * width * number)


cdef inline void append_fact(uint64_t* facts, size_t size, const Key* key, uint64_t verdict,
                             const Comparisons* used) noexcept nogil:
    """Writes a fact after the first `size`, in a list that has room for it."""
    cdef uint64_t* fact = facts + 2 * key.width * size
    cdef uint64_t* index = facts + 2 * key.width * room_for(size + 1)
    cdef int word
    for word in range(key.width):
        fact[word] = key.order[word]
    fact[0] |= verdict
    pack(key, used, fact + key.width)
    if size >= SHORT_LIST and size == room_for(size):
        build_index(index, key.width, facts, size + 1)
    elif size >= SHORT_LIST:
        index[4 + size] = signature_of(index, key.width, fact)


cdef inline bint answers(const uint64_t* fact, int width, const Query* query) noexcept nogil:
    """A yes also answers lower needs, and a no higher ones."""
    cdef uint64_t differences = fact[0] & query.refused
    cdef int word
    for word in range(width):
        differences |= (fact[word] ^ query.key.order[word]) & fact[width + word]
    if differences:
        return False
    return <int8_t>fact[0] >= query.need if fact[0] & IS_YES else <int8_t>fact[0] <= query.need


cdef inline const uint64_t* find_fact(const uint64_t* facts, size_t size, int width, const Query* query) noexcept nogil:
    """The newest fact that answers the query, or NULL."""
    cdef const uint64_t* fact = facts + 2 * width * size
    if size <= SHORT_LIST:
        while fact != facts:
            fact -= 2 * width
            if answers(fact, width, query):
                return fact
        return NULL
    cdef const uint64_t* index = facts + 2 * width * room_for(size)
    cdef uint64_t order = selected(index, width, query.key.order)
    cdef uint64_t conflicts = order << SIGNATURE_BITS | ~order & below(SIGNATURE_BITS)
    cdef size_t first = (size - 1) & ~<size_t>7
    cdef uint64_t likely = disjoint(index + 4 + first, conflicts) & below(size - first)
    while True:
        while likely:
            fact = facts + 2 * width * (first + highest(likely))
            if answers(fact, width, query):
                return fact
            likely ^= bit(highest(likely))
        if not first:
            return NULL
        first -= 8
        likely = disjoint(index + 4 + first, conflicts)


cdef inline Answer scan(const uint64_t* facts, size_t size, int width, const Query* query,
                        Comparisons* used) noexcept nogil:
    """Looks for an answer in a list. Callers give a constant `width`, so that the loops unroll."""
    cdef const uint64_t* fact = find_fact(facts, size, width, query)
    if fact == NULL:
        return UNKNOWN
    unpack(query.key, width, fact + width, used)
    return YES if fact[0] & IS_YES else NO
