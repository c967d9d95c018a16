"""Four to eight players round an oval of felt, each with the card that they have played."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from knaves.ui.scene import Cards, Tabletop
from knaves.ui.terminal.drawing.canvas import Box, Canvas, Ink, Paper
from knaves.ui.terminal.drawing.cards import LARGE, MEDIUM, SIZES, SMALL, TINY, Size, draw_card, draw_place, draw_row
from knaves.ui.terminal.drawing.seats import draw_plate
from knaves.ui.terminal.drawing.words import clipped, inked

FEWEST_SEATS = 4
# For each number of rivals, how many sit on either side. The others sit opposite the person.
_ON_A_SIDE = {3: 1, 4: 1, 5: 1, 6: 2, 7: 2}
WIDEST_PLATE = 32
PLATE_HEIGHTS = (5, 7, 9)  # With the cards held as a number, as small backs, or as large ones.
NARROWEST_WORDS = 11


class RivalBoxes(NamedTuple):
    """Where a rival's card lies, and their plate: the small panel that is used at a large table."""

    plate: Box
    card: Box


def draw_ring(canvas: Canvas, box: Box, table: Tabletop) -> None:
    """Cards lie on the felt in front of their owners, or on the end of their plates where the felt is too small."""
    person, *rivals = table.seats
    on_a_side = _ON_A_SIDE[len(rivals)]
    column = box.width // (len(rivals) - 2 * on_a_side + 2)
    plate, size, on_felt = _sizes(column, box.height)
    felt = Box(box.x + plate.width // 2, box.y + plate.height // 2, 0, box.height - plate.height // 2)
    felt = felt._replace(width=box.width - 2 * (felt.x - box.x))
    canvas.frame(felt, Ink.LINE, Paper.FELT)
    played = {seat.played for seat in table.seats} - {None}
    tiles = {tile.card: tile for tile in table.centre.tiles if tile and tile.card in played}
    others = [tile for tile in table.centre.tiles if tile and tile.card not in played]
    places = list(_places(box, len(rivals), plate, size, on_felt))
    for seat, place in zip(rivals, places, strict=True):
        tile = tiles.get(seat.played)
        draw_plate(canvas, place.plate, seat, covered=size.width if tile and not on_felt else 0)
        if tile:
            draw_card(canvas, place.card, tile)
        elif on_felt and not (seat.idle or others):
            draw_place(canvas, place.card)
    middle = Box(box.x + plate.width, box.y + plate.height, box.width - 2 * plate.width, box.height - plate.height - 1)
    own = tiles.get(person.played)
    size = size if size.height <= middle.height else TINY
    spot = middle.centred(*size)._replace(y=middle.bottom - size.height)
    if others:
        if middle.height <= TINY.height:  # A note under the cards would push them up over a plate.
            others = [replace(tile, note="") for tile in others]
        noted = any(tile.note for tile in others)
        draw_row(canvas, middle._replace(height=middle.height + (not noted)), [*others, *[own] * bool(own)])
    elif own:
        draw_card(canvas, spot, own)
    elif not person.idle:
        draw_place(canvas, spot)
    _draw_words(canvas, felt.inset(1, 1) if places[0].plate.bottom < box.bottom else middle, table.centre)


def _sizes(column: int, height: int) -> tuple[Size, Size, bool]:
    """The size of a plate and of a card, and whether the cards have room on the felt."""
    width = min(column - (column > 20), WIDEST_PLATE)
    for size in (LARGE, MEDIUM, SMALL):
        left = height - 2 * size.height - 2
        if left >= PLATE_HEIGHTS[0] and 3 * size.width + 2 <= column:
            return Size(width, max(tall for tall in PLATE_HEIGHTS if tall <= left)), size, True
    fitting = (size for size in SIZES if 2 * size.height < height and size.width + NARROWEST_WORDS <= width)
    size = max(fitting, default=SMALL)
    return Size(width, size.height), size, False


def _places(box: Box, rivals: int, plate: Size, size: Size, on_felt: bool) -> Iterator[RivalBoxes]:
    """Clockwise from the person's left: up the left side, across the top, and down the right side."""
    on_a_side = _ON_A_SIDE[rivals]
    opposite = rivals - 2 * on_a_side
    spare = box.height - on_a_side * plate.height
    first = spare * 2 // 3 if on_a_side == 1 else spare // 2
    rows = [box.y + first + row * (plate.height + (spare + 2) // 4) for row in range(on_a_side)]
    pitch = box.width // (opposite + 2)
    top = box.centred(pitch * (opposite - 1) + plate.width, 0).x
    corners = [(box.x, y) for y in reversed(rows)]
    corners += [(top + pitch * place, box.y) for place in range(opposite)]
    corners += [(box.right - plate.width, y) for y in rows]
    for number, corner in enumerate(corners):
        spot = Box(*corner, *plate)
        card = spot.centred(*size)
        if not on_felt:
            card = card._replace(x=spot.right - size.width)
        elif on_a_side <= number < on_a_side + opposite:
            card = card._replace(y=spot.bottom)
        else:
            above = rows.index(spot.y) * size.height
            highest, lowest = box.y + plate.height + above, box.bottom - 1 - on_a_side * size.height + above
            y = min(max(card.y, highest), lowest)
            card = card._replace(x=spot.right + 1 if number < on_a_side else spot.x - 1 - size.width, y=y)
        yield RivalBoxes(spot, card)


def _draw_words(canvas: Canvas, inside: Box, centre: Cards) -> None:
    """On the near rim of the felt. The heading gives way to the caption."""
    both = " · ".join(filter(None, (centre.heading, centre.caption)))
    if words := both if len(both) + 2 <= inside.width else centre.caption or both:
        canvas.centre(inside, inside.bottom, clipped(inked(f" {words} ", Ink.STRONG), inside.width))
