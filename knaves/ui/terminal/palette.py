"""The colour scheme, for 256 colours, 8 or none. Every cell gets a background, so the terminal's own never shows."""

import curses
import os
from contextlib import suppress

from knaves.ui.terminal.drawing.canvas import SUIT_INKS, Ink, Paper

_CARD_PAPERS = (Paper.CARD, Paper.CHOSEN_CARD, Paper.DULL_CARD)
_BOLD = (Ink.STRONG, Ink.KEY, Ink.ACCENT)
# Curses' names are used, not the ANSI numbers, since Windows swaps those of red and blue.
BLACK, RED, GREEN, YELLOW = curses.COLOR_BLACK, curses.COLOR_RED, curses.COLOR_GREEN, curses.COLOR_YELLOW
BLUE, MAGENTA, CYAN, WHITE = curses.COLOR_BLUE, curses.COLOR_MAGENTA, curses.COLOR_CYAN, curses.COLOR_WHITE

# Each colour is a pair: one for terminals with 256 colours, and one for those with 8.
_PAPERS = {
    Paper.GROUND: (234, BLACK),
    Paper.PANEL: (235, BLACK),
    Paper.FELT: (60, BLACK),
    Paper.BAR: (97, MAGENTA),
    Paper.BUTTON: (60, MAGENTA),
    Paper.NOTICE: (131, RED),
    Paper.CARD: (231, WHITE),
    Paper.CHOSEN_CARD: (230, WHITE),
    Paper.DULL_CARD: (146, WHITE),
    Paper.CARD_BACK: (97, BLACK),
}
_INKS = {
    Ink.TEXT: (189, WHITE),
    Ink.QUIET: (146, WHITE),
    Ink.FAINT: (243, WHITE),
    Ink.STRONG: (231, WHITE),
    Ink.ACCENT: (183, MAGENTA),
    Ink.KEY: (222, YELLOW),
    Ink.GOOD: (151, GREEN),
    Ink.BAD: (217, RED),
    Ink.LINE: (103, MAGENTA),
    Ink.BLOOM: (141, MAGENTA),
    Ink.LEAF: (108, GREEN),
    Ink.SPADES: (255, WHITE),
    Ink.HEARTS: (211, RED),
    Ink.DIAMONDS: (117, CYAN),
    Ink.CLUBS: (114, GREEN),
}
_INKS_ON_CARDS = {
    Ink.LINE: (103, BLACK),
    Ink.ACCENT: (92, MAGENTA),
    Ink.SPADES: (234, BLACK),
    Ink.HEARTS: (160, RED),
    Ink.DIAMONDS: (26, BLUE),
    Ink.CLUBS: (28, GREEN),
}
_EXCEPTIONS = {
    (Ink.LINE, Paper.FELT): (146, MAGENTA),
    (Ink.HEARTS, Paper.FELT): (218, RED),
    (Ink.HEARTS, Paper.BUTTON): (218, RED),
    (Ink.FAINT, Paper.FELT): (103, WHITE),
    (Ink.LINE, Paper.CARD_BACK): (189, MAGENTA),
    (Ink.LINE, Paper.DULL_CARD): (60, BLACK),
    (Ink.HEARTS, Paper.DULL_CARD): (88, RED),
    (Ink.DIAMONDS, Paper.DULL_CARD): (18, BLUE),
    (Ink.CLUBS, Paper.DULL_CARD): (22, GREEN),
    (Ink.QUIET, Paper.BAR): (189, WHITE),
    (Ink.FAINT, Paper.BUTTON): (146, WHITE),
}
_TWO_COLOURS = {Ink.DIAMONDS: Ink.HEARTS, Ink.CLUBS: Ink.SPADES}


class Palette:
    def __init__(self) -> None:
        self._colours = 0
        if not os.environ.get("NO_COLOR") and curses.has_colors():
            with suppress(curses.error):
                curses.start_color()
                self._colours = curses.COLORS if curses.COLORS >= 8 else 0
        self._pairs: dict[tuple[int, int], int] = {}

    def attribute(self, ink: Ink, paper: Paper, four_colours: bool) -> int:
        if not four_colours:
            ink = _TWO_COLOURS.get(ink, ink)
        if not self._colours:
            return _monochrome(ink, paper)
        # A terminal with more than 256 colours reads their numbers as red, green and blue.
        depth = 0 if self._colours == 256 else 1
        on_card = paper in _CARD_PAPERS
        front = (_EXCEPTIONS.get((ink, paper)) or (on_card and _INKS_ON_CARDS.get(ink)) or _INKS[ink])[depth]
        back = _PAPERS[paper][depth]
        if depth and back in (MAGENTA, RED) and ink is not Ink.KEY:
            front = WHITE
        # Of the 8 colours, bold is also brighter: good on black, and poor on a white card.
        bold = (depth == 0 and ink in SUIT_INKS) if on_card else ink in _BOLD or (depth and front in (RED, BLUE))
        dim = depth and ink is Ink.FAINT
        return self._pair(front, back) | (curses.A_BOLD if bold else curses.A_DIM if dim else 0)

    def _pair(self, front: int, back: int) -> int:
        if (front, back) not in self._pairs:
            if len(self._pairs) + 1 >= min(curses.COLOR_PAIRS, 256):
                return 0
            self._pairs[front, back] = len(self._pairs) + 1
            curses.init_pair(len(self._pairs), front, back)
        return curses.color_pair(self._pairs[front, back])


def _monochrome(ink: Ink, paper: Paper) -> int:
    if paper in (Paper.BAR, Paper.BUTTON, Paper.NOTICE, Paper.CHOSEN_CARD):
        return curses.A_REVERSE
    if ink is Ink.FAINT or paper is Paper.DULL_CARD:
        return curses.A_DIM
    return curses.A_BOLD if ink in _BOLD or ink in SUIT_INKS else curses.A_NORMAL
