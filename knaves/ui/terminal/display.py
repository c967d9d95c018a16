"""Starts and stops curses, and copies a canvas to the terminal."""

import curses
import locale
import os
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress

from knaves.support.errors import KnavesError
from knaves.support.text import ascii_only, quoted
from knaves.ui.terminal.drawing.canvas import Canvas, cells_of
from knaves.ui.terminal.palette import Palette

_ASCII_SHAPES = str.maketrans("╭╮╰╯─│┄┆╔╗╚╝═║░▒▁▂▃▄▅▆▇█◄►▲←→↑↓…·•¯°§●○", "++++-|.:####=#:%__ooo###<>^<>^v..o-o%o.")


def _ascii_cell(cell: str) -> str:
    return ascii_only(cell.translate(_ASCII_SHAPES))[:1] or "?"


def _pieces(cells: list[str]) -> Iterator[tuple[int, str]]:
    """The pieces to write, with their offsets. ncurses keeps a wide character's accents only in its second cell."""
    start = 0
    for place, cell in enumerate(cells):
        if len(cell) > 1 and len(cells_of(cell[0])) > 1:
            yield start, "".join(cells[start:place]) + cell[0]
            yield place + 1, cell[1:]
            start = place + 2
    yield start, "".join(cells[start:])


def check_terminal() -> None:
    """Raises a KnavesError that says why curses cannot start here, if it cannot."""
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise KnavesError("input or output is not a terminal")
    if sys.platform == "win32":
        return
    name = quoted(os.environ.get("TERM", ""))
    try:
        curses.setupterm()
    except curses.error:
        raise KnavesError(f"the terminal type {name} is unknown") from None
    if not curses.tigetstr("cup"):
        raise KnavesError(f"the terminal type {name} cannot place its cursor")


class Display:
    def __init__(self, unicode: bool) -> None:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        self.window = curses.initscr()
        # The locale may name UTF-8 without being installed, and then curses cannot write it.
        self.unicode = unicode and (sys.platform == "win32" or "utf" in self.window.encoding.lower())
        self._palette = Palette()
        curses.noecho()
        curses.cbreak()
        curses.typeahead(-1)
        with suppress(curses.error):
            curses.curs_set(0)

    def close(self) -> None:
        with suppress(curses.error):
            curses.endwin()

    def size(self) -> tuple[int, int]:
        """The window's present size, in columns and rows."""
        with suppress(OSError, curses.error):
            columns, rows = os.get_terminal_size(sys.stdout.fileno())
            if columns and rows and (rows, columns) != self.window.getmaxyx():
                curses.resize_term(rows, columns)
                self.forget()
        rows, columns = self.window.getmaxyx()
        return columns, rows

    def forget(self) -> None:
        """Makes the next `show` paint every cell."""
        self.window.clearok(True)

    def ring(self) -> None:
        curses.beep()

    def copy(self, text: str) -> None:
        """Puts the text on the clipboard, in a terminal that obeys OSC 52."""
        sys.stdout.write(f"\x1b]52;c;{b64encode(text.encode()).decode()}\a")
        sys.stdout.flush()

    def show(self, canvas: Canvas, four_colours: bool) -> None:
        for y in range(canvas.box.height):
            for x, cells, ink, paper in canvas.runs(y):
                attribute = self._palette.attribute(ink, paper, four_colours)
                for offset, text in _pieces(cells if self.unicode else list(map(_ascii_cell, cells))):
                    with suppress(curses.error):  # Writing the last cell succeeds, but moving past it fails.
                        self.window.addstr(y, x + offset, text, attribute)
        with suppress(curses.error):
            self.window.refresh()
