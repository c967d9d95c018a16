"""The table: rivals either side of the felt, what is said, and the person's hand."""

from collections.abc import Sequence
from typing import NamedTuple

from knaves.support.language import gettext
from knaves.ui.scene import Cards, Chart, Scene, Tabletop, Text
from knaves.ui.terminal.drawing.blocks import block_lines, chart_width
from knaves.ui.terminal.drawing.canvas import Box, Canvas, Ink, Line, Paper, Span, width_of
from knaves.ui.terminal.drawing.cards import GIANT, HUGE, LARGE, MEDIUM, SMALL, Size, draw_row
from knaves.ui.terminal.drawing.garden import draw_lavender
from knaves.ui.terminal.drawing.hand import draw_hand, hand_height
from knaves.ui.terminal.drawing.ring import FEWEST_SEATS, draw_ring
from knaves.ui.terminal.drawing.seats import draw_panel, own_lines
from knaves.ui.terminal.drawing.words import TONE_INKS, balanced, button_lines, clipped, inked, joined, paragraph


class Scale(NamedTuple):
    """The sizes of things in a window with at least this much room."""

    width: int
    height: int
    hand: Size
    preview: Size
    body: int  # The height of the rivals' panels and the felt between them.


SCALES = (
    Scale(width=0, height=0, hand=SMALL, preview=LARGE, body=9),
    Scale(width=80, height=23, hand=MEDIUM, preview=LARGE, body=11),
    Scale(width=110, height=28, hand=LARGE, preview=HUGE, body=13),
    Scale(width=150, height=36, hand=HUGE, preview=GIANT, body=15),
)
WIDEST = 170
LOWEST_BODY, TALLEST_BODY, TALLEST_RING = 8, 19, 29
# Numbers of lines. The talk is what lies between the felt and the hand: events, the message and the question.
TALK = 3
MOST_TALK = 7
LONGEST_MESSAGE = 5
NOTES = 4
NARROWEST_NOTE, WIDEST_NOTE = 32, 90


def draw_table(canvas: Canvas, window: Box, scene: Scene, table: Tabletop) -> None:
    scale = next(scale for scale in SCALES[::-1] if scale.width <= window.width and scale.height <= window.height)
    box = window.centred(min(window.width - (2 if window.width > 90 else 0), WIDEST), window.height)
    own = own_lines(table.seats[0], box.width)
    hand = hand_height(table.hand, scale.hand)
    room = box.height - len(own) - hand
    said = _said_lines(scene, box.width - 2)
    played_out = not any(table.hand.slots)
    notes = () if played_out else table.notes
    wanted = max(TALK, len(said) + _notes_height(notes, box.width - 2))
    body = max(LOWEST_BODY, min(room - wanted, _body_height(table, scale, room)))
    talk = min(room - body, max(wanted, MOST_TALK))
    spare = room - body - talk
    y = box.y + (spare // 2 if spare < 4 else 1)
    _draw_body(canvas, Box(box.x, y, box.width, body), table)
    _draw_talk(canvas, Box(box.x + 1, y + body, box.width - 2, talk), said, notes, _events(scene, table))
    y += body + talk
    canvas.put(box.x, y, "─" * box.width, Ink.KEY if table.seats[0].to_move else Ink.LINE)
    for row, line in enumerate(own, y):
        canvas.centre(box, row, line)
    place = Box(box.x, y + len(own), box.width, hand)
    if not played_out:
        draw_hand(canvas, place, table.hand, scale.hand, scale.preview)
    elif table.notes:
        _draw_notes(canvas, place.inset(2, 0), table.notes)
    elif spare < 4:
        draw_lavender(canvas, Box(place.x, place.y + 2, place.width, place.height - 2))
    draw_lavender(canvas, Box(window.x, window.bottom - min(spare - 1, 6), window.width, min(spare - 1, 6)))


def _body_height(table: Tabletop, scale: Scale, room: int) -> int:
    """A ring makes good use of height, so it leaves less of it to the latest events."""
    if len(table.seats) >= FEWEST_SEATS:
        return min(room - max(TALK, min(room // 4, MOST_TALK)), TALLEST_RING)
    return min(scale.body + max(0, room - scale.body - MOST_TALK) // 2, TALLEST_BODY)


def _draw_body(canvas: Canvas, box: Box, table: Tabletop) -> None:
    if len(table.seats) >= FEWEST_SEATS:
        draw_ring(canvas, box, table)
        return
    side = min(40, max(24, box.width * 27 // 100))
    gap = int(box.width > 90)
    left, right = box._replace(width=side), box._replace(x=box.right - side, width=side)
    longest = max(len(seat.cards or ()) for seat in table.seats)
    draw_panel(canvas, left, table.seats[1], longest)
    _draw_felt(canvas, box.inset(side + gap, 0), table.centre)
    if len(table.seats) > 2:
        draw_panel(canvas, right, table.seats[2], longest)
        return
    canvas.frame(right, Ink.LINE, Paper.PANEL)
    canvas.put(right.x + 1, right.y, " " + gettext("So far") + " ", Ink.ACCENT)
    inside = right.inset(1 + gap, 1)
    for y, line in enumerate(_recent(table.log, inside.width, inside.height), inside.y):
        canvas.write(inside.x, y, line)


def _draw_felt(canvas: Canvas, box: Box, centre: Cards) -> None:
    canvas.frame(box, Ink.LINE, Paper.FELT)
    if centre.heading:
        canvas.centre(box, box.y, clipped(inked(f" {centre.heading} ", Ink.STRONG), box.width - 2))
    inside = box.inset(1, 1)
    caption = paragraph(centre.caption, inside.width, Ink.STRONG)[:3]
    # A second line of caption lies on the border, so that the cards keep their size.
    cards = inside._replace(height=inside.height - max(1, len(caption) - 1))
    draw_row(canvas, cards, centre.tiles)
    for y, line in enumerate(caption, cards.bottom):
        canvas.centre(box, y, [Span(" "), *line, Span(" ")] if width_of(line) < inside.width - 1 else line)


def _said_lines(scene: Scene, width: int) -> list[Line]:
    message = paragraph(scene.message, width, TONE_INKS[scene.tone])[:LONGEST_MESSAGE]
    question = paragraph(scene.question, width, Ink.KEY)
    answers = balanced(button_lines(scene.answers, prominent=True), width, ("  ", " "))
    if len(question) == len(answers) == 1 and width_of(together := joined([*question, *answers], "  ")) <= width:
        return [*message, together]
    return [*message, *question, *answers]


def _events(scene: Scene, table: Tabletop) -> list[str]:
    """The latest events that are shown nowhere else."""
    return [event for event in table.log[-MOST_TALK:] if event not in scene.message] if len(table.seats) > 2 else []


def _draw_talk(canvas: Canvas, box: Box, said: list[Line], notes: Sequence[Text | Chart], events: list[str]) -> None:
    """The message, the question and its answers, under the notes or as many events as there is room for."""
    box = box.inset(0, int(box.height > max(TALK, len(said) + _notes_height(notes, box.width)) + 1))
    above = box._replace(height=max(0, box.height - len(said)))
    if notes:
        _draw_notes(canvas, above, notes)
    else:
        said = _recent(events, box.width, above.height) + said
    for y, line in enumerate(said, box.bottom - len(said)):
        canvas.fill(Box(box.x - 1, y, box.width + 2, 1), Paper.GROUND)
        canvas.centre(box, y, line)


def _recent(log: Sequence[str], width: int, height: int) -> list[Line]:
    """The last events that fit whole."""
    lines: list[Line] = []
    for event in reversed(log):
        more = paragraph(event, width, Ink.QUIET)
        if len(more) + len(lines) > height:
            break
        lines = more + lines
    return lines


def _note_lines(notes: Sequence[Text | Chart], width: int) -> list[Line]:
    return [line for note in notes if isinstance(note, Text) for line in block_lines(note, min(width, WIDEST_NOTE))]


def _notes_height(notes: Sequence[Text | Chart], width: int) -> int:
    return NOTES if any(isinstance(note, Chart) for note in notes) else min(NOTES, len(_note_lines(notes, width)))


def _draw_notes(canvas: Canvas, box: Box, notes: Sequence[Text | Chart]) -> None:
    """Text in the middle, or on the left of a chart."""
    charts = [note for note in notes if isinstance(note, Chart)]
    for chart in charts:
        width = min(chart_width(chart, 1), box.width - NARROWEST_NOTE - 2)
        width = next((wider for pitch in (3, 2) if (wider := chart_width(chart, pitch)) <= box.width * 2 // 5), width)
        box = box._replace(width=box.width - width - 2)
        for y, line in enumerate(block_lines(chart, width, box.height)[: box.height], box.y):
            canvas.write(box.right + 2, y, line)
    lines = _note_lines(notes, box.width)[: box.height]
    for y, line in enumerate(lines, box.centred(0, len(lines)).y):
        canvas.centre(box._replace(width=width_of(line)) if charts else box, y, line)
