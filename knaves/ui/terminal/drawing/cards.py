"""Playing cards, in several sizes."""

from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine.card_words import card_text
from knaves.engine.cards import SUIT_SYMBOLS, Card
from knaves.ui.scene import Tile
from knaves.ui.terminal.drawing.canvas import SUIT_INKS, Box, Canvas, Ink, Paper, Span
from knaves.ui.terminal.drawing.words import clipped, inked


class Size(NamedTuple):
    width: int
    height: int


TINY = Size(width=5, height=3)
SMALL = Size(width=5, height=4)
MEDIUM = Size(width=7, height=5)
LARGE = Size(width=9, height=7)
HUGE = Size(width=13, height=9)
GIANT = Size(width=15, height=11)
SIZES = (SMALL, MEDIUM, LARGE, HUGE)

# How many pips stand in each row, on a face of three rows and on one of five.
_PIPS = {
    "A": ("010", "00100"),
    "2": ("101", "10001"),
    "3": ("111", "10101"),
    "4": ("202", "20002"),
    "5": ("212", "20102"),
    "6": ("222", "20202"),
    "7": ("232", "21202"),
    "8": ("323", "21212"),
    "9": ("333", "22122"),
    "T": ("343", "22222"),
}
# A hat, a face and a robe, in which * is the suit.
_COURT = {
    "J": ("_/¯\\,", "(•_-)", "/ * \\", "/ * * \\", "¯¯¯¯¯¯¯"),
    "Q": ("°\\°/°", "(^_^)", "/ * \\", "/ * * \\", "~~~~~~~"),
    "K": ("\\^^^/", "(•_•)", "/ * \\", "/ * * \\", "═══════"),
}


def draw_card(canvas: Canvas, box: Box, tile: Tile) -> None:
    canvas.target(box, tile.command)
    if tile.card is None:
        draw_back(canvas, box)
        return
    raised = tile.selected or tile.marked
    paper = Paper.DULL_CARD if not tile.playable else Paper.CHOSEN_CARD if raised else Paper.CARD
    canvas.frame(box, Ink.ACCENT if raised else Ink.LINE, paper, heavy=raised)
    face, ink, name = box.inset(1, 1), SUIT_INKS[tile.card.suit], card_text(tile.card)
    canvas.put(face.x, face.y, name, ink)
    if face.height == 1:
        return
    if not tile.playable:
        for y in range(face.y + 1, face.bottom):
            canvas.put(face.x, y, "░" * face.width, Ink.LINE)
    elif face.height < 3 or face.width < 4:
        canvas.centre(face, face.y + face.height // 2, [Span(name[-1], ink)])
    else:
        canvas.put(face.right - len(name), face.bottom - 1, name, ink)
        _draw_picture(canvas, face.inset(0, 1), tile.card)


def _draw_picture(canvas: Canvas, box: Box, card: Card) -> None:
    pip, ink = SUIT_SYMBOLS[card.suit], SUIT_INKS[card.suit]
    if box.height < 3 or box.width < LARGE.width - 2:
        rows = [pip]
    elif card[0] in _COURT:
        rows = [row.replace("*", pip) for row in _COURT[card[0]][: box.height]]
    else:
        rows = [("   " if count == "2" else " ").join(pip * int(count)) for count in _PIPS[card[0]][box.height > 3]]
    for y, row in enumerate(rows, box.y + (box.height - len(rows)) // 2):
        canvas.centre(box, y, [Span(row, ink)])


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.frame(box, Ink.LINE, Paper.CARD_BACK)
    for y in range(box.y + 1, box.bottom - 1):
        canvas.put(box.x + 1, y, "▒" * (box.width - 2), Ink.BLOOM)


def draw_place(canvas: Canvas, box: Box) -> None:
    """The dotted outline of where a card will lie."""
    inside = box.width - 2
    rows = [f"╭{'┄' * inside}╮", *[f"┆{' ' * inside}┆"] * (box.height - 2), f"╰{'┄' * inside}╯"]
    for y, row in enumerate(rows, box.y):
        canvas.put(box.x, y, row, Ink.FAINT)


def draw_row(canvas: Canvas, box: Box, tiles: Sequence[Tile | None]) -> None:
    """Cards side by side in the middle of the box, as large as fit, each over its note."""
    if not tiles:
        return
    share = box.width // len(tiles)
    size = max((size for size in SIZES if size.width <= share and size.height < box.height), default=TINY)
    pitch = min(share, size.width + 4)
    row = box.centred(pitch * (len(tiles) - 1) + size.width, size.height + 1)
    for place, tile in enumerate(tiles):
        spot = Box(row.x + place * pitch, row.y, *size)
        if tile is None:
            draw_place(canvas, spot)
            continue
        draw_card(canvas, spot, tile)
        note = f"[{tile.key}] {tile.note}".rstrip() if tile.key else tile.note
        canvas.centre(spot, spot.bottom, clipped(inked(note, Ink.KEY if tile.marked else Ink.TEXT), pitch - 1))
