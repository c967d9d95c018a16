"""A whole window: the title, the facts, the body, the tools, any dialog and any notice."""

from collections.abc import Sequence
from dataclasses import dataclass

from knaves.support.language import gettext
from knaves.ui.controls import rows_of
from knaves.ui.dialogs import FULL_SCREEN_KEY
from knaves.ui.scene import Page, Scene, Tabletop
from knaves.ui.terminal.drawing.canvas import Box, Canvas, Ink, Line, Paper, Span, width_of
from knaves.ui.terminal.drawing.page import draw_cover, draw_dialog, draw_page
from knaves.ui.terminal.drawing.table import draw_table
from knaves.ui.terminal.drawing.words import (
    balanced,
    button_lines,
    clipped,
    fact_line,
    flowed,
    inked,
    joined,
    paragraph,
)
from knaves.ui.viewport import Viewport

SMALLEST = (80, 24)
_FACT_GAPS = ("   ·   ", "  ·  ", " · ", "  ")


@dataclass(frozen=True)
class Look:
    """What a window shows besides its scenes."""

    full_screen: bool = False
    unicode: bool = True
    notices: Sequence[str] = ()
    warning: str = ""  # It stays in view, so unlike a notice it gets a line of its own.


def fits(width: int, height: int) -> bool:
    return width >= SMALLEST[0] and height >= SMALLEST[1]


def draw_window(width: int, height: int, layers: Sequence[tuple[Scene, Viewport]], look: Look) -> Canvas:
    """Draws a scene, and over it the dialogs that are open."""
    canvas = Canvas(width, height)
    if not fits(width, height):
        _draw_too_small(canvas)
        return canvas
    notices = [clipped(inked(look.warning, Ink.STRONG), width - 2)] if look.warning else []
    below = Box(0, len(notices), width, height - len(notices))
    for scene, viewport in layers:
        if isinstance(scene.body, Page) and scene.body.dialog:
            canvas.fade()
            draw_dialog(canvas, below, scene, scene.body, viewport)
        else:
            _draw_scene(canvas, below.y, scene, viewport, look)
    notices += [line for notice in look.notices for line in paragraph(notice, width - 2, Ink.STRONG)[:3]]
    for y, line in enumerate(notices):
        canvas.fill(Box(0, y, width, 1), Paper.NOTICE)
        canvas.write(1, y, line)
    return canvas


def _draw_too_small(canvas: Canvas) -> None:
    _, _, width, height = canvas.box
    text = gettext(
        "Too small: needs {needed}. This window is {size}. Enlarge it to play on.",
        needed="{}x{}".format(*SMALLEST),
        size=f"{width}x{height}",
    )
    lines = paragraph(text, width, Ink.STRONG)
    for y, line in enumerate(lines, max(0, (height - len(lines)) // 2)):
        canvas.centre(canvas.box, y, line)


def _draw_scene(canvas: Canvas, top: int, scene: Scene, viewport: Viewport, look: Look) -> None:
    body, window = scene.body, canvas.box
    back = button_lines(tool for tool in scene.tools if tool.key == FULL_SCREEN_KEY)
    if look.full_screen and back:
        top, bottom = _draw_bare_head(canvas, top, scene, back), window.height
    else:
        top = top if isinstance(body, Page) and body.cover else _draw_head(canvas, top, scene)
        bottom = _draw_tools(canvas, scene)
    box = Box(0, top, window.width, bottom - top)
    if isinstance(body, Tabletop):
        draw_table(canvas, box, scene, body)
    elif body.cover:
        draw_cover(canvas, box, scene, body, viewport, look.unicode)
    else:
        draw_page(canvas, box, scene, body, viewport)


def _draw_head(canvas: Canvas, top: int, scene: Scene) -> int:
    """The title bar, and the facts under it. Those that do not fit there move up beside the title."""
    width = canvas.box.width
    title = clipped(inked(f" {scene.title}", Ink.STRONG), width)
    facts = [fact_line(fact, chips=True) for fact in scene.facts]
    beside: list[Line] = []
    while width_of(joined(facts, "  ·  ")) > width - 2 > width_of(joined([title, *beside, facts[0]], "   ")):
        beside.append(facts.pop(0))
    canvas.fill(Box(0, top, width, 1), Paper.BAR)
    canvas.write(0, top, title)
    corner = joined(beside, "   ")
    canvas.write(width - 1 - width_of(corner), top, corner)
    lines = flowed(facts, width - 2, _FACT_GAPS)
    margin = canvas.box.height >= 32 and bool(lines)
    for y, line in enumerate(lines, top + 1 + margin):
        canvas.centre(canvas.box, y, line)
    return top + 1 + len(lines) + 2 * margin


def _draw_bare_head(canvas: Canvas, top: int, scene: Scene, back: list[Line]) -> int:
    """The head of a full-screen table: only the facts, and the button that ends full screen."""
    facts = [fact_line(fact, chips=True) for fact in scene.facts]
    lines = flowed(facts + back, canvas.box.width, _FACT_GAPS)
    for y, line in enumerate(lines, top):
        canvas.centre(canvas.box, y, line)
    return top + len(lines)


def _draw_tools(canvas: Canvas, scene: Scene) -> int:
    _, _, width, height = canvas.box
    items = button_lines(scene.tools)
    if rows := rows_of(scene):
        guide = (
            gettext("↑↓ move   Enter choose   ←→ change")
            if any(row.previous for row in rows)
            else gettext("↑↓ move   Enter choose")
        )
        items.insert(0, [Span(guide, Ink.QUIET)])
    lines = min(balanced(items, width - 2, ("   ", "  ")), balanced(items, width, ("  ", " ")), key=len)
    top = height - len(lines)
    canvas.fill(Box(0, top, width, len(lines)), Paper.PANEL)
    for y, line in enumerate(lines, top):
        canvas.centre(canvas.box, y, line)
    return top
