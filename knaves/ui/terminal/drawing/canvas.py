"""A grid of cells, each with a character, a foreground (`Ink`) and a background (`Paper`), and its click targets."""

import unicodedata
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from wcwidth import wcwidth

from knaves.support.text import printable
from knaves.ui.scene import Command


class Ink(IntEnum):
    """What a character is for. The palette chooses its colour."""

    TEXT = auto()
    QUIET = auto()
    FAINT = auto()
    STRONG = auto()
    ACCENT = auto()
    KEY = auto()
    GOOD = auto()
    BAD = auto()
    LINE = auto()
    BLOOM = auto()
    LEAF = auto()
    SPADES = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()


SUIT_INKS = (Ink.SPADES, Ink.HEARTS, Ink.DIAMONDS, Ink.CLUBS)


class Paper(IntEnum):
    GROUND = auto()
    PANEL = auto()
    FELT = auto()
    BAR = auto()
    BUTTON = auto()
    NOTICE = auto()
    CARD = auto()
    CHOSEN_CARD = auto()
    DULL_CARD = auto()
    CARD_BACK = auto()


class Span(NamedTuple):
    """A run of text. Without a `paper`, it keeps the background that it is written on."""

    text: str
    ink: Ink = Ink.TEXT
    paper: Paper | None = None
    command: Command | None = None


Line = list[Span]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Box":
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


def _columns(char: str) -> int:
    """The width as curses counts it: a spacing vowel sign takes a column, and so does each half of a flag."""
    return 1 if unicodedata.category(char) == "Mc" or "\U0001f1e6" <= char <= "\U0001f1ff" else max(0, wcwidth(char))


@lru_cache(maxsize=4096)
def cells_of(text: str) -> tuple[str, ...]:
    """A cell for each column: a letter with its marks and joiners. A wide one is followed by an empty cell.

    >>> cells_of("a漢हिन्")
    ('a', '漢', '', 'हि', '', 'न्')
    """
    cells: list[str] = []
    for char in unicodedata.normalize("NFC", printable(text)):
        width = _columns(char)
        if width == 0:
            if cells:
                cells[-1 if cells[-1] else -2] += char
        elif unicodedata.category(char) == "Mc" and cells and cells[-1]:
            cells[-1:] = cells[-1] + char, ""
        else:
            cells += (char, "")[:width]
    return tuple(cells)


def width_of(line: Iterable[Span]) -> int:
    return sum(len(cells_of(span.text)) for span in line)


class Canvas:
    """The cells of one window. Whatever is drawn outside it is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[Ink.TEXT] * width for _ in range(height)]
        self.papers = [[Paper.GROUND] * width for _ in range(height)]
        self.targets: list[tuple[Box, Command]] = []

    def put(self, x: int, y: int, text: str, ink: Ink = Ink.TEXT, paper: Paper | None = None) -> None:
        cells = cells_of(text)
        start, end = max(x, 0), min(x + len(cells), self.box.width)
        if not 0 <= y < self.box.height or start >= end:
            return
        chars = self.chars[y]
        # Overwriting half of a wide character erases its other half too.
        if not chars[start]:
            chars[start - 1] = " "
        if end < len(chars) and not chars[end]:
            chars[end] = " "
        chars[start:end] = cells[start - x : end - x]
        self.inks[y][start:end] = [ink] * (end - start)
        if paper:
            self.papers[y][start:end] = [paper] * (end - start)

    def write(self, x: int, y: int, line: Iterable[Span]) -> None:
        for span in line:
            width = len(cells_of(span.text))
            self.put(x, y, span.text, span.ink, span.paper)
            self.target(Box(x, y, width, 1), span.command)
            x += width

    def centre(self, box: Box, y: int, line: Line) -> None:
        self.write(box.x + (box.width - width_of(line)) // 2, y, line)

    def fill(self, box: Box, paper: Paper) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width, Ink.TEXT, paper)

    def frame(self, box: Box, ink: Ink, paper: Paper, heavy: bool = False) -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = "╔╗╚╝═║" if heavy else "╭╮╰╯─│"
        inside = box.width - 2
        self.put(box.x, box.y, top_left + across * inside + top_right, ink, paper)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down + " " * inside + down, ink, paper)
        self.put(box.x, box.bottom - 1, bottom_left + across * inside + bottom_right, ink, paper)

    def target(self, box: Box, command: Command | None) -> None:
        if command:
            self.targets.append((box, command))

    def command_at(self, x: int, y: int) -> Command | None:
        """What a click does. Whatever was drawn last lies on top."""
        hits = (command for box, command in self.targets[::-1] if box.x <= x < box.right and box.y <= y < box.bottom)
        return next(hits, None)

    def fade(self) -> None:
        """Dims everything drawn so far, as the background of a dialog."""
        self.inks = [[Ink.FAINT] * self.box.width for _ in self.inks]
        self.papers = [[Paper.GROUND] * self.box.width for _ in self.papers]
        self.targets.clear()

    def runs(self, y: int) -> Iterator[tuple[int, list[str], Ink, Paper]]:
        """A row's stretches of one style, each with its column."""
        x = 0
        for (ink, paper), run in groupby(zip(self.inks[y], self.papers[y], strict=True)):
            end = x + len(list(run))
            yield x, self.chars[y][x:end], ink, paper
            x = end

    def lines(self) -> list[Line]:
        """The rows, to be written on another canvas."""
        return [
            [Span("".join(cells), ink, None if paper is Paper.GROUND else paper) for _, cells, ink, paper in runs]
            for runs in map(self.runs, range(self.box.height))
        ]
