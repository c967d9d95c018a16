"""Pages, lists and dialogs."""

from collections.abc import Sequence
from functools import partial

from knaves.support.language import gettext
from knaves.ui.scene import Block, Page, Row, Scene, Text
from knaves.ui.terminal.drawing.blocks import block_lines
from knaves.ui.terminal.drawing.canvas import Box, Canvas, Ink, Line, Paper, Span, width_of
from knaves.ui.terminal.drawing.garden import draw_emblem, draw_lavender, emblem_height
from knaves.ui.terminal.drawing.words import TONE_INKS, balanced, button_lines, clipped, inked, padded, paragraph
from knaves.ui.viewport import Viewport

PAGE_WIDTH = 72
WIDE_PAGE_WIDTH = 84
MENU_WIDTH = 50
NARROWEST_DIALOG = 34
ENTRY_WIDTH = 27
DETAIL_HEIGHT = 2


def draw_page(canvas: Canvas, window: Box, scene: Scene, page: Page, viewport: Viewport) -> None:
    width = WIDE_PAGE_WIDTH if window.width >= 110 else PAGE_WIDTH
    lines, places = _page_lines(page.blocks, width, viewport)
    foot = _foot_lines(scene, page, width, viewport)
    height = min(window.height, len(lines) + len(foot) + 2)
    box = window.centred(width + 4, height)
    if window.height - height >= 6:
        bed = min(6, (window.height - height) // 2)
        box = box._replace(y=window.y + (window.height - bed - height) // 2)
        draw_lavender(canvas, Box(window.x, window.bottom - bed, window.width, bed))
    _draw_sheet(canvas, box, lines, places, foot, viewport)


def draw_dialog(canvas: Canvas, window: Box, scene: Scene, page: Page, viewport: Viewport) -> None:
    width = WIDE_PAGE_WIDTH if window.width >= 110 else PAGE_WIDTH
    if not any(isinstance(block, Row) for block in page.blocks):
        content = _page_lines(page.blocks, width, viewport)[0] + _foot_lines(scene, page, width, viewport)
        width = min(width, max(NARROWEST_DIALOG, len(scene.title) + 2, *map(width_of, content)))
    lines, places = _page_lines(page.blocks, width, viewport)
    foot = _foot_lines(scene, page, width, viewport)
    if len(lines) + len(foot) + 4 <= window.height:
        lines, places, foot = [[], *lines] if lines else [], [place + 1 for place in places], [*foot, []]
    box = window.centred(width + 4, min(window.height, len(lines) + len(foot) + 2))
    _draw_sheet(canvas, box, lines, places, foot, viewport)
    _draw_title(canvas, box, scene.title)


def draw_cover(canvas: Canvas, window: Box, scene: Scene, page: Page, viewport: Viewport, unicode: bool) -> None:
    lines, places = _page_lines(page.blocks, MENU_WIDTH, viewport)
    foot = _foot_lines(scene, page, MENU_WIDTH, viewport)
    sheet = len(lines) + len(foot) + 2
    emblem = emblem_height(window.height - sheet)
    whole = window.centred(MENU_WIDTH + 4, min(window.height, emblem + sheet))
    side = whole.x - window.x
    for x in (window.x, whole.right):
        draw_lavender(canvas, Box(x, window.y, side, whole.bottom - window.y))
    draw_emblem(canvas, whole._replace(height=emblem), unicode)
    box = Box(whole.x, whole.y + emblem, whole.width, whole.height - emblem)
    _draw_sheet(canvas, box, lines, places, foot, viewport)
    _draw_title(canvas, box, scene.title)


def _draw_title(canvas: Canvas, box: Box, title: str) -> None:
    canvas.centre(box, box.y, clipped(inked(f" {title} ", Ink.ACCENT), box.width - 4))


def _draw_sheet(
    canvas: Canvas, box: Box, lines: list[Line], places: list[int], foot: list[Line], viewport: Viewport
) -> None:
    """The lines that the viewport has scrolled to, over a foot that stays."""
    canvas.frame(box, Ink.LINE, Paper.PANEL)
    inside = box.inset(2, 1)
    height = max(1, inside.height - len(foot))
    viewport.fit(len(lines), height, places)
    for y, line in enumerate(lines[viewport.top : viewport.top + height], inside.y):
        canvas.write(inside.x, y, clipped(line, inside.width))
    for y, line in enumerate(foot, inside.y + height if lines else inside.y):
        canvas.centre(inside, y, line)
    more = gettext("more")
    x = box.right - len(more) - 7
    if viewport.top:
        canvas.write(x, box.y, [Span(f" ↑ {more} ", Ink.KEY, None, partial(viewport.turn, -1))])
    if viewport.top + height < len(lines):
        canvas.write(x, box.bottom - 1, [Span(f" ↓ {more} ", Ink.KEY, None, partial(viewport.turn, 1))])


def _page_lines(blocks: Sequence[Block], width: int, viewport: Viewport) -> tuple[list[Line], list[int]]:
    """The lines, and which of them each row is."""
    lines: list[Line] = []
    places: list[int] = []
    keyed = any(isinstance(block, Row) and block.key for block in blocks)
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and _set_apart(before, block):
            lines.append([])
        if isinstance(block, Row):
            lines.append(_row_line(block, len(places), width, keyed, viewport))
            places.append(len(lines) - 1)
        else:
            lines += block_lines(block, width)
    return lines, places


def _set_apart(before: Block, block: Block) -> bool:
    if isinstance(before, Text) and not before.text:
        return False
    return not (isinstance(before, Row) and isinstance(block, Row))


def _row_line(row: Row, number: int, width: int, keyed: bool, viewport: Viewport) -> Line:
    focused = number == viewport.focus
    key = (f"[{row.key}] " if row.key else "    ") if keyed else ""
    value = inked(f"◄ {row.value} ►" if row.previous else row.value, TONE_INKS[row.tone] if row.enabled else Ink.FAINT)
    label = [
        Span(" ► " if focused else "   ", Ink.KEY),
        Span(key, Ink.KEY if row.enabled else Ink.FAINT),
        *inked(row.label, Ink.STRONG if row.enabled else Ink.FAINT),
    ]
    value = clipped(value, max(width // 2, width - width_of(label) - 3))
    line = [*padded(label, width - width_of(value) - 2), Span(" "), *value, Span(" ")]
    command = partial(viewport.choose, number, row.command)
    line = [span._replace(paper=Paper.BUTTON if focused else None, command=command) for span in line]
    if row.previous:
        arrow = next(place for place, span in enumerate(line) if span.text.startswith("◄ "))
        back = line[arrow]._replace(text="◄ ", command=partial(viewport.choose, number, row.previous))
        line[arrow : arrow + 1] = [back, line[arrow]._replace(text=line[arrow].text[2:])]
    return line


def _foot_lines(scene: Scene, page: Page, width: int, viewport: Viewport) -> list[Line]:
    """The focused row's detail, which keeps its room from row to row, and then whatever is said and asked."""
    rows = [block for block in page.blocks if isinstance(block, Row)]
    details = [paragraph(row.detail, width, Ink.QUIET)[: DETAIL_HEIGHT + 1] for row in rows]
    depth = max(map(len, details), default=0)
    message = paragraph(scene.message, width, TONE_INKS[scene.tone])[:4]
    parts = [(message or details[viewport.focus]) if depth else message, paragraph(scene.question, width, Ink.STRONG)]
    parts[0] = parts[0] + [[]] * (depth - len(parts[0]))
    if page.entry:
        tails = ([Span(f" {viewport.typed[start:]}_", Ink.STRONG)] for start in range(len(viewport.typed) + 1))
        typed = next(tail for tail in tails if width_of(tail) <= width)
        field = padded(typed, max(ENTRY_WIDTH, width_of(typed)))
        parts.append([[span._replace(paper=Paper.BUTTON) for span in field]])
    answers = [*viewport.entry_buttons(page), *scene.answers]
    parts.append(balanced(button_lines(answers, prominent=True), width, ("   ", " ")))
    if page.dialog:
        parts.append(balanced(button_lines(scene.tools), width, ("  ",)))
    return [line for part in parts if part for line in ([], *part)]
