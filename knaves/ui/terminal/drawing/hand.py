"""The person's hand: a fan of cards over their keys, the enlarged preview, and the buttons that choose."""

from collections.abc import Sequence

from knaves.engine.card_words import card_text
from knaves.support.language import gettext
from knaves.ui.chooser import SLOT_KEYS
from knaves.ui.scene import Hand, Tile
from knaves.ui.terminal.drawing.canvas import SUIT_INKS, Box, Canvas, Ink, Line, Paper, Span
from knaves.ui.terminal.drawing.cards import Size, draw_card, draw_place
from knaves.ui.terminal.drawing.words import button_lines, flowed

ROW = len(SLOT_KEYS)
NARROWEST = 4
BUTTONS_WIDTH = 62


def hand_height(hand: Hand, size: Size) -> int:
    """The lines that a hand needs: one for a chosen card to rise into, the cards, their keys and the buttons."""
    return size.height + (3 if hand.buttons else 1)


def draw_hand(canvas: Canvas, box: Box, hand: Hand, size: Size, preview: Size) -> None:
    room = box._replace(width=box.width - preview.width) if hand.buttons else box
    cards = room._replace(height=box.height - bool(hand.buttons))
    right = (_draw_fan if len(hand.slots) <= ROW else _draw_rows)(canvas, cards, box, hand.slots, size)
    for line in flowed(button_lines(hand.buttons), room.width, ("   ", " "))[:1]:
        canvas.centre(box, box.bottom - 1, line)
    x = min(max(right, box.x + (box.width + BUTTONS_WIDTH) // 2) + 3, box.right - preview.width)
    spot = Box(x, box.bottom - preview.height, *preview)
    if hand.preview:
        draw_card(canvas, spot, Tile(hand.preview))
    elif hand.buttons and right + 1 >= room.right and any(hand.slots):
        draw_place(canvas, spot)  # It balances a hand that has moved aside for it.
        canvas.centre(spot, spot.y + spot.height // 2, [Span(gettext("preview"), Ink.FAINT)])


def _start(room: Box, whole: Box, width: int) -> int:
    """The left edge of the cards. They are centred in the window, unless the preview needs that room."""
    return max(room.x, min(whole.centred(width, 0).x, room.right - width - 1))


def _draw_fan(canvas: Canvas, room: Box, whole: Box, slots: Sequence[Tile | None], size: Size) -> int:
    """Where the cards do not fit side by side, they narrow and share their edges."""
    pitch = max(NARROWEST, min(size.width + 1, (room.width - 2) // max(1, len(slots))))
    size = size._replace(width=min(pitch + 1, size.width))
    width = pitch * (len(slots) - 1) + size.width
    left, top = _start(room, whole, width), room.bottom - size.height - 1
    for slot, tile in sorted(enumerate(slots), key=lambda pair: bool(pair[1] and pair[1].selected)):
        under = Box(left + slot * pitch, room.bottom - 1, size.width, 1)
        if tile is None:
            canvas.centre(under, under.y, [Span("·", Ink.FAINT)])
            continue
        canvas.target(Box(under.x, top, *size), tile.command)  # A second click finds the card although it has risen.
        draw_card(canvas, Box(under.x, max(room.y, top - tile.selected), *size), tile)
        canvas.centre(under, under.y, _key_line(tile))
    return left + width


def _draw_rows(canvas: Canvas, room: Box, whole: Box, slots: Sequence[Tile | None], size: Size) -> int:
    """More cards than keys: rows of card corners, with the keys under the row that has the focus."""
    pitch = max(NARROWEST, min(size.width + 1, room.width // ROW))
    left = _start(room, whole, pitch * ROW)
    rows = [slots[first : first + ROW] for first in range(0, len(slots), ROW)]
    spaced = 2 * len(rows) <= room.height
    y = room.bottom - (2 * len(rows) if spaced else len(rows) + 1)
    for row in rows:
        keyed = any(tile and tile.key for tile in row)
        for place, tile in enumerate(row):
            if tile and tile.card:
                spot = Box(left + place * pitch, y, pitch - 1, 1)
                paper = Paper.CHOSEN_CARD if tile.selected else Paper.CARD if tile.playable else Paper.DULL_CARD
                name = card_text(tile.card).center(spot.width, " " if tile.playable else "░")
                canvas.write(spot.x, y, [Span(name, SUIT_INKS[tile.card.suit], paper, tile.command)])
                if keyed:
                    canvas.centre(spot, y + 1, _key_line(tile))
        y += 1 + (spaced or keyed)
    return left + pitch * ROW


def _key_line(tile: Tile) -> Line:
    label = tile.note or tile.key
    if tile.focused and tile.key:
        return [Span(f"[{label}]", Ink.KEY, Paper.BUTTON, tile.command)]
    ink = Ink.FAINT if not tile.playable else Ink.GOOD if tile.marked else Ink.KEY
    return [Span(label, ink, None, tile.command)]
