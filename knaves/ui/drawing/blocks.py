"""Paragraphs, grids, charts and rows of cards as lines."""

import re
from collections.abc import Sequence

from knaves.ui.drawing.canvas import Canvas, Ink, Line, Span, cells_of
from knaves.ui.drawing.cards import MEDIUM, draw_row
from knaves.ui.drawing.words import TONE_INKS, inked, joined, padded, paragraph
from knaves.ui.scene import Cards, Chart, Grid, Text

_NUMBER = re.compile(r"[-+−–]?[\d.,]*%?")
_GUTTER = "  "
_AXIS_WIDTH = 4
_NARROWEST_COLUMN = 12


def block_lines(block: Text | Grid | Chart | Cards, width: int, chart_height: int = 6) -> list[Line]:
    heading = paragraph(block.heading, width, Ink.ACCENT)
    match block:
        case Text():
            return heading + paragraph(block.text, width, TONE_INKS[block.tone])
        case Grid():
            return heading + _grid_lines(block, width)
        case Chart():
            return heading + _chart_lines(block, width, chart_height - len(heading))
        case Cards():
            canvas = Canvas(min(width, (MEDIUM.width + 3) * len(block.tiles)), MEDIUM.height + 1)
            draw_row(canvas, canvas.box, block.tiles)
            cards = canvas.lines()[: MEDIUM.height + any(tile and tile.note for tile in block.tiles)]
            return heading + cards + paragraph(block.caption, width, TONE_INKS[block.tone])


def _grid_lines(grid: Grid, width: int) -> list[Line]:
    rows = [grid.header, *grid.rows] if grid.header else list(grid.rows)
    count = max(map(len, rows), default=0)
    rows = [[*row, *[""] * (count - len(row))] for row in rows]
    widths = [max(len(cells_of(cell)) for cell in column) for column in zip(*rows, strict=True)]
    _shrink(widths, width - len(_GUTTER) * (count - 1))
    body = rows[bool(grid.header) :]
    numeric = [all(_NUMBER.fullmatch(row[column]) for row in body) for column in range(count)]
    lines = []
    for number, row in enumerate(rows):
        inks = [Ink.QUIET] * count if grid.header and number == 0 else [Ink.STRONG, *[Ink.TEXT] * count]
        cells = [paragraph(cell, widths[column], inks[column]) for column, cell in enumerate(row)]
        for depth in range(max(1, *map(len, cells), 0)):
            parts = (cell[depth] if depth < len(cell) else [] for cell in cells)
            lines.append(joined(map(padded, parts, widths, numeric), _GUTTER))
    return lines


def _shrink(widths: list[int], room: int) -> None:
    """Narrows the widest columns until they all fit."""
    while widths and sum(widths) > room and max(widths) > 2:
        widest = widths.index(max(widths))
        widths[widest] = max(min(_NARROWEST_COLUMN, widths[widest] - 1), widths[widest] - (sum(widths) - room))


def chart_width(chart: Chart, pitch: int) -> int:
    return max(_AXIS_WIDTH + 1 + pitch * len(chart.values), len(chart.heading))


def _chart_lines(chart: Chart, width: int, height: int) -> list[Line]:
    """Bars in half cells, over a line that points at the current value and flags the marked ones."""
    known = [value for value in chart.values if value is not None]
    high, low = max([0, *known]), min([0, *known])
    rows = max(2, height - 1)
    above = rows if low == 0 else 0 if high == 0 else min(rows - 1, max(1, round(rows * high / (high - low))))
    scale = min(2 * count / extent for count, extent in ((above, high), (rows - above, -low), (1, 1)) if extent)
    pitch = max(1, min(3, (width - _AXIS_WIDTH - 1) // max(1, len(chart.values))))
    labels = {0: high, rows - 1: low}
    lines = []
    for row in range(rows):
        label = f"{labels[row]:+}".replace("+0", "0").replace("-", "−") if row in labels else ""
        bars = [_bar(value, above - row, scale, pitch) for value in chart.values]
        lines.append([Span(f"{label:>{_AXIS_WIDTH - 1}} │", Ink.QUIET), *bars])
    return [*lines, [Span(" " * _AXIS_WIDTH + "╰", Ink.QUIET), *_pointers(chart, pitch)]]


def _bar(value: int | None, level: int, scale: float, pitch: int) -> Span:
    """The part of a bar in one row. Level 1 is just above zero, and 0 just below."""
    if not value:
        mark = "_" if value == 0 and level == 1 else " "
        return Span((mark * max(1, pitch - 1)).ljust(pitch), Ink.QUIET)
    distance = level - 1 if value > 0 else -level
    halves = max(1, round(abs(value) * scale)) - 2 * distance if distance >= 0 else 0
    mark = " " if halves <= 0 else "█" if halves > 1 else "▄" if value > 0 else "▀"
    return Span((mark * max(1, pitch - 1)).ljust(pitch), Ink.GOOD if value > 0 else Ink.BAD)


def _pointers(chart: Chart, pitch: int) -> Sequence[Span]:
    line = []
    for place, value in enumerate(chart.values):
        mark = "▲" if place == chart.current else "!" if place in chart.marked else "?" if value is None else "─"
        line += inked(mark, {"▲": Ink.KEY, "!": Ink.BAD}.get(mark, Ink.QUIET))
        line.append(Span("─" * (pitch - 1), Ink.QUIET))
    return line
