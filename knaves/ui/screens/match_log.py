"""The log of a match's latest deals."""

from collections.abc import Sequence

LOGGED_DEALS = 10


class MatchLog:
    """`start` is how many earlier lines have been dropped, and `deal_length` how many lines the last deal has.

    >>> log = MatchLog()
    >>> log.tell(1, ["West deals."]), log.tell(1, ["West deals.", "You pass."]), log.tell(2, ["East deals."])
    (0, 1, 0)
    >>> log.lines
    ['West deals.', 'You pass.', 'East deals.']
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.start = self.deal_length = 0
        self._deals: dict[int, Sequence[str]] = {}

    @property
    def last_deal(self) -> int:
        return max(self._deals, default=0)

    def tell(self, deal: int, lines: Sequence[str]) -> int:
        """Replaces that deal's lines, and drops any later deal's. Returns how many it had before."""
        told = len(self._deals.get(deal, ()))
        self._deals = {number: kept for number, kept in self._deals.items() if number < deal} | {deal: lines}
        if len(self._deals) > LOGGED_DEALS:
            self.start += len(self._deals.pop(min(self._deals)))
        self.lines, self.deal_length = [line for kept in self._deals.values() for line in kept], len(lines)
        return told
