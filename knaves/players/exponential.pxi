# The C library's exp() rounds differently from one system to the next, and players must act alike on all.

cdef inline double decay(double power) noexcept nogil:
    """Close to e ** power, for a power of at most 0."""
    cdef double result = 1 + max(power, -30) / 256
    for _ in range(8):
        result *= result
    return result
