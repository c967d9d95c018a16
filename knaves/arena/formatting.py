"""Numbers with their intervals, as the arena and simulations report them."""

from wcwidth import wcswidth

from knaves.support.intervals import Interval
from knaves.support.text import printable


def rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 6) + 0.0  # The addition turns -0.0 into 0.0.


def rounded_interval(interval: Interval | None) -> list[float | None] | None:
    return None if interval is None else [rounded(end) for end in interval]


def share_text(share: float, interval: Interval) -> str:
    """
    >>> share_text(0.5, (0.25, 0.75))
    '50.0% (25.0-75.0)'
    """
    return f"{share:.1%} ({interval[0] * 100:.1f}-{interval[1] * 100:.1f})"


def mean_text(value: float | None, interval: Interval | None, sign: str, digits: int) -> str:
    """Shows more than `digits` decimals where the interval would otherwise seem to have no width.

    >>> mean_text(1.5, (1.496, 1.504), "+", 2)
    '+1.500 +/- 0.004'
    """
    if value is None:
        return "-"
    while interval and interval[1] > value and not round(interval[1] - value, digits):
        digits += 1
    return f"{value:{sign}z.{digits}f}" + (f" +/- {interval[1] - value:.{digits}f}" if interval else "")


def aligned(rows: list[list[str]]) -> list[str]:
    """The lines of a table whose first column holds names, on the left, and whose others are set to the right."""
    names = [printable(row[0]) for row in rows]
    name_width = max(map(wcswidth, names))
    _, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join([name + " " * (name_width - wcswidth(name)), *map(str.rjust, row[1:], widths)])
        for name, row in zip(names, rows, strict=True)
    ]
