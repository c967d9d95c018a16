"""The emblem over the main menu, and the lavender that fills spare room."""

from knaves.engine.cards import CARDS, SUITS
from knaves.ui.scene import Tile
from knaves.ui.terminal.drawing.canvas import Box, Canvas, Ink, Span
from knaves.ui.terminal.drawing.cards import LARGE, MEDIUM, SMALL, TINY, Size, draw_card

_NAME = (
    "█ ▄▀  █▄  █  ▄▀▀▄  █   █  █▀▀▀  ▄▀▀▀",
    "█▀▄   █ ▀▄█  █▄▄█  ▀▄ ▄▀  █▀▀    ▀▀▄",
    "▀  ▀  ▀   ▀  ▀  ▀    ▀    ▀▀▀▀  ▀▀▀ ",
)
_ASCII_NAME = ("", "K  N  A  V  E  S", "")
_STALK_HEIGHTS = (5, 7, 4, 6, 8, 5, 7, 6, 4, 8, 6)


def _card_size(height: int) -> Size | None:
    """The largest cards that fit above the name in so many rows, if any do."""
    return next((size for size in (LARGE, MEDIUM, SMALL, TINY) if len(_NAME) + size.height < height), None)


def emblem_height(room: int) -> int:
    size = _card_size(room)
    return len(_NAME) + (size.height + 1 if size else 0)


def draw_emblem(canvas: Canvas, box: Box, unicode: bool) -> None:
    """Draws the four jacks above the program's name."""
    if size := _card_size(box.height):
        row = box.centred(len(SUITS) * (size.width + 1) - 1, 0)
        for place, suit in enumerate(SUITS):
            draw_card(canvas, Box(row.x + place * (size.width + 1), box.y, *size), Tile(CARDS[f"J{suit}"]))
    for y, line in enumerate(_NAME if unicode else _ASCII_NAME, box.bottom - len(_NAME)):
        canvas.centre(box, y, [Span(line, Ink.ACCENT)])


def draw_lavender(canvas: Canvas, box: Box) -> None:
    """Draws stalks of lavender along the bottom of the box."""
    if box.height < 3:
        return
    for number, x in enumerate(range(box.x + 1 + box.width % 3 // 2, box.right - 1, 3)):
        height = max(3, _STALK_HEIGHTS[number % len(_STALK_HEIGHTS)] * min(box.height, 10) // max(_STALK_HEIGHTS))
        top = box.bottom - height
        for place in range(height - 1):
            flower = place <= (height - 1) // 2
            mark = "│" if not flower else "§" if place else ","
            canvas.put(x, top + place, mark, Ink.LEAF if not flower else Ink.BLOOM if number % 3 else Ink.ACCENT)
        canvas.put(x - 1, box.bottom - 1, "\\│/", Ink.LEAF)
