# Address space that is reserved whole and committed as it is used: Windows charges for all that is committed.

cdef enum:
    HUGE_PAGE = 1 << 21

cdef struct Region:
    char* start
    size_t size
    size_t committed


cdef bint open_region(Region* region, size_t size) noexcept nogil:
    region.start, region.size, region.committed = <char*>open_block(size), size, 0
    return region.start != NULL


cdef void close_region(Region* region) noexcept nogil:
    if region.start != NULL:
        close_block(region.start, region.size)
    region.start = NULL


cdef inline bint extend_region(Region* region, size_t size) noexcept nogil:
    """Makes the first `size` bytes usable. False if the region, or the system, has not so many.

    In a browser this may move the region.
    """
    if size <= region.committed:
        return True
    # A huge page is given only where all of it is committed.
    cdef size_t end = min(size + (-(<size_t>region.start + size) & (HUGE_PAGE - 1)), region.size)
    cdef char* start = NULL if size > end else <char*>grow_block(region.start, region.committed, end)
    if start == NULL:
        return False
    region.start, region.committed = start, end
    return True
