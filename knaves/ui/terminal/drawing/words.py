"""Text, facts and buttons as lines that fit a width."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from knaves.engine.cards import SUIT_SYMBOLS
from knaves.support.language import pgettext
from knaves.ui.scene import CARD_TEXT, Button, Fact, Tone
from knaves.ui.terminal.drawing.canvas import SUIT_INKS, Ink, Line, Paper, Span, cells_of, width_of

TONE_INKS = {
    Tone.PLAIN: Ink.TEXT,
    Tone.QUIET: Ink.QUIET,
    Tone.STRONG: Ink.STRONG,
    Tone.GOOD: Ink.GOOD,
    Tone.BAD: Ink.BAD,
}
_KEY_LABELS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Escape": "Esc", "Delete": "Del"}


def inked(text: str, ink: Ink = Ink.TEXT, chips: bool = False) -> Line:
    """The text with its cards and suits in their colours; as `chips`, cards look like small cards."""
    line = []
    for place, part in enumerate(CARD_TEXT.split(text)):
        if place % 2 == 0:
            line.append(Span(part, ink))
            continue
        suit = SUIT_INKS[SUIT_SYMBOLS.index(part[-1])]
        line.append(Span(f" {part} ", suit, Paper.CARD) if chips and len(part) > 1 else Span(part, suit))
    return line


@lru_cache(maxsize=4096)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Wraps by terminal columns. `textwrap` counts characters, which is wrong for wide and combining ones."""
    lines: list[str] = []
    cells, width = cells_of(text.rstrip()), max(width, 2)
    while len(cells) > width:
        space = next((place for place in range(width, 0, -1) if cells[place] == " "), None)
        cut = space or (width if cells[width] else width - 1)
        lines.append("".join(cells[:cut]).rstrip())
        cells = cells[cut + bool(space) :]
    return (*lines, "".join(cells))


def paragraph(text: str, width: int, ink: Ink = Ink.TEXT) -> list[Line]:
    return [inked(line, ink) for line in wrapped(text, width)] if text else []


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept, room = [], width - 1
    for span in line:
        cells = cells_of(span.text)
        cut = room if room >= len(cells) or cells[room] else room - 1
        kept.append(span._replace(text="".join(cells[: max(cut, 0)])))
        room = max(0, room - len(cells))
    return [*kept, Span("…", Ink.QUIET)] if width > 0 else []


def padded(line: Line, width: int, right: bool = False) -> Line:
    line = clipped(line, width)
    padding = Span(" " * (width - width_of(line)))
    return [padding, *line] if right else [*line, padding]


def joined(items: Iterable[Line], gap: str) -> Line:
    return [span for item in items for span in (Span(gap, Ink.LINE), *item)][1:]


def flowed(items: Sequence[Line], width: int, gaps: Sequence[str] = ("  ",)) -> list[Line]:
    """Whole items on as few lines as they need, with the first of the gaps that costs no extra line."""
    return min((_flowed(items, width, gap) for gap in gaps), key=len)


def _flowed(items: Sequence[Line], width: int, gap: str) -> list[Line]:
    lines: list[Line] = []
    for item in items:
        if lines and width_of(lines[-1]) + len(gap) + width_of(item) <= width:
            lines[-1] = joined([lines[-1], item], gap)
        else:
            lines.append(clipped(item, width))
    return lines


def balanced(items: Sequence[Line], width: int, gaps: Sequence[str]) -> list[Line]:
    """As `flowed`, but with lines of about the same length."""
    lines = flowed(items, width, gaps)
    if len(lines) > 1:
        even = max(sum(map(width_of, lines)) // len(lines), *map(width_of, items))
        for narrower in range(even, width, 3):
            if len(tighter := _flowed(items, narrower, gaps[0])) == len(lines):
                return tighter
    return lines


def fact_line(fact: Fact, chips: bool = False) -> Line:
    ink = Ink.STRONG if fact.tone is Tone.PLAIN else TONE_INKS[fact.tone]
    label = f"{fact.label} " if fact.label and fact.value else fact.label
    return [Span(label, Ink.QUIET), *inked(fact.value, ink, chips)]


def button_lines(buttons: Iterable[Button], prominent: bool = False) -> list[Line]:
    return [_button_line(button, prominent) for button in buttons if not button.hidden]


def _button_line(button: Button, prominent: bool) -> Line:
    key = pgettext("a key", "Space") if button.key == "Space" else _KEY_LABELS.get(button.key, button.key)
    if not button.enabled:
        return [Span(f"({key}) {button.caption}", Ink.FAINT, None, button.command)]
    margin, paper = (" ", Paper.BUTTON) if prominent else ("", None)
    return [
        Span(f"{margin}[{key}] " if key else margin, Ink.KEY, paper, button.command),
        Span(button.caption + margin, Ink.TEXT, paper, button.command),
    ]
