"""Limits how often something may happen."""


class RateLimit:
    """A token bucket: `burst` at once, and after that `per_second`.

    >>> limit = RateLimit(burst=2, per_second=0.5)
    >>> [limit.allows(now) for now in (0.0, 0.1, 0.2, 2.1)]
    [True, True, False, True]
    """

    def __init__(self, *, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._checked_at = float(burst), float("-inf")

    def delay(self, now: float) -> float:
        """Seconds until the next one is allowed."""
        self._tokens = min(self._burst, self._tokens + (now - self._checked_at) * self._per_second)
        self._checked_at = now
        return max(0.0, (1 - self._tokens) / self._per_second)

    def allows(self, now: float) -> bool:
        """Counts one, if it is allowed."""
        allowed = self.delay(now) == 0
        self._tokens -= allowed
        return allowed
