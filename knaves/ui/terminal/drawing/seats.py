"""The players: a panel for each rival, or at a large table a plate, and a line for the person."""

import math
from collections.abc import Sequence
from dataclasses import replace

from knaves.engine.card_words import card_text
from knaves.engine.cards import SUIT_SYMBOLS, Card
from knaves.support.language import gettext, ngettext, pgettext
from knaves.ui.scene import Fact, Lives, SeatPanel, Tile, Tone
from knaves.ui.terminal.drawing.canvas import SUIT_INKS, Box, Canvas, Ink, Line, Paper, Span, width_of
from knaves.ui.terminal.drawing.cards import MEDIUM, SMALL, draw_back, draw_card
from knaves.ui.terminal.drawing.words import TONE_INKS, clipped, fact_line, flowed, joined, paragraph


def draw_panel(canvas: Canvas, box: Box, seat: SeatPanel, longest_hand: int) -> None:
    """A rival's panel. Open hands are all drawn in the style that fits `longest_hand`, so that they look alike."""
    _draw_edge(canvas, box, seat, seat.badge_labels, box.width - 2)
    inside = box.inset(2 if box.width > 26 else 1, 1)
    shown = flowed([_shown_line(tile) for tile in seat.shown], inside.width, (" ",))
    room = inside.height - (len(SUIT_SYMBOLS) + len(shown) if seat.cards is not None else max(3, len(shown) + 1))
    facts = _fact_lines(seat.all_facts, inside.width, room)
    if seat.lives and len(facts) < room:
        facts.insert(1, _meter(seat.lives, inside.width))
    lines = (facts + shown)[: inside.height]
    for y, line in enumerate(lines, inside.y):
        canvas.write(inside.x, y, line)
    rest = Box(inside.x, inside.y + len(lines), inside.width, inside.height - len(lines))
    if seat.cards is not None:
        _draw_open_hand(canvas, rest, seat.cards, longest_hand)
    elif seat.hidden and rest.height > 0:
        _draw_backs(canvas, rest, seat.hidden)


def draw_plate(canvas: Canvas, box: Box, seat: SeatPanel, covered: int) -> None:
    """A small panel, of which a card may hide the last `covered` columns. What matters least is left out first."""
    width = box.width - 1 - max(covered, 1)
    badges = list(seat.badge_labels)
    edge = next(count for count in range(len(badges), -1, -1) if width_of(_badge_line(badges[:count])) <= width)
    _draw_edge(canvas, box, seat, badges[:edge], width)
    margin = int(width > 20)
    inside = Box(box.x + 1 + margin, box.y + 1, width - 2 * margin, box.height - 2)
    items = [[Span(badge, Ink.GOOD)] for badge in badges[edge:]]
    lines = []
    if seat.lives:
        # If the badges need more lines than are left, the shortest joins the lives.
        crowded = len(flowed(items, inside.width, (" ",))) >= inside.height
        beside = [Span(" "), *items.pop(items.index(min(items, key=width_of)))] if crowded else []
        lines.append(_lives_line(seat.lives, inside.width - width_of(beside)) + beside)
    items += [_fitting(inside.width, fact_line(fact), fact_line(replace(fact, label=""))) for fact in seat.facts]
    items += map(_shown_line, [*seat.shown, *map(Tile, seat.cards or ())])
    if len(lines) + len(more := flowed(items, inside.width, (" ",))) < inside.height and seat.lives:
        lines.append(_meter(seat.lives, inside.width))
    lines += more
    for y, line in enumerate(lines[: inside.height], inside.y):
        canvas.write(inside.x, y, [span._replace(ink=Ink.FAINT) for span in line] if seat.idle else line)
    if seat.hidden and len(lines) < inside.height:
        _draw_backs(canvas, inside._replace(y=inside.y + len(lines), height=inside.height - len(lines)), seat.hidden)


def _draw_edge(canvas: Canvas, box: Box, seat: SeatPanel, badges: Sequence[str], width: int) -> None:
    """The frame, with the name and the badges set into its first `width` columns."""
    canvas.frame(box, Ink.KEY if seat.to_move else Ink.FAINT if seat.idle else Ink.LINE, Paper.PANEL)
    name = _name_line(seat)
    detailed = [*name, Span(f"({seat.detail}) " if seat.detail else "", Ink.QUIET)]
    tight = [name[0]._replace(text="►" * seat.to_move + seat.name)]
    canvas.write(box.x + 1, box.y, _fitting(width, detailed, name, tight))
    canvas.centre(Box(box.x + 1, 0, width, 0), box.bottom - 1, clipped(_badge_line(badges), width))


def _fitting(width: int, *lines: Line) -> Line:
    """The first that fits, or else the last cut short."""
    return next((line for line in lines if width_of(line) <= width), clipped(lines[-1], width))


def _lives_line(lives: Lives, width: int) -> Line:
    short = Fact(pgettext("short for lives lost", "Lost"), f"{lives.lost}/{lives.limit}", lives.tone)
    forms = lives.fact, replace(lives.fact, label=short.label), short, replace(short, label="")
    return _fitting(width, *map(fact_line, forms))


def _meter(lives: Lives, width: int) -> Line:
    """A bead for each life, or for each share of them, filled while it is left."""
    beads = min(lives.limit, width)
    left = math.ceil(beads * max(0, lives.limit - lives.lost) / lives.limit)
    ink = TONE_INKS[Tone.BAD if lives.tone is Tone.BAD else Tone.GOOD]
    return [Span("●" * left, ink), Span("○" * (beads - left), Ink.FAINT)]


def own_lines(seat: SeatPanel, width: int) -> list[Line]:
    """The person's name and facts, to be set into the rule above their hand."""
    name = _name_line(seat) + _badge_line(seat.badge_labels)
    facts = [fact_line(fact) for fact in seat.all_facts]
    shown = [[Span(gettext("Shown"), Ink.QUIET)], *map(_shown_line, seat.shown)] if seat.shown else []
    lines = flowed([name, *facts, *shown], width - 2, ("   ", "  "))
    return [[*line, Span(" ")] for line in lines]


def _name_line(seat: SeatPanel) -> Line:
    if seat.to_move:
        return [Span(f" ► {seat.name} ", Ink.KEY)]
    return [Span(f" {seat.name} ", Ink.FAINT if seat.idle else Ink.ACCENT)]


def _badge_line(badges: Sequence[str]) -> Line:
    return [Span(f" {', '.join(badges)} ", Ink.GOOD)] if badges else []


def _shown_line(tile: Tile) -> Line:
    key = [Span(f"[{tile.key}]", Ink.KEY, None, tile.command)] if tile.key else []
    if tile.card is None:
        return key
    paper = Paper.CHOSEN_CARD if tile.marked or tile.selected else Paper.CARD
    mark = "!" if tile.marked or tile.selected else ""
    return [*key, Span(card_text(tile.card) + mark, SUIT_INKS[tile.card.suit], paper, tile.command)]


def _fact_lines(facts: Sequence[Fact], width: int, room: int) -> list[Line]:
    """A line for each fact if there is room, with the values in a column; else run together."""
    lines = [fact_line(fact) for fact in facts]
    if any(width_of(line) > width for line in lines):
        return [line for fact in facts for line in paragraph(f"{fact.label} {fact.value}".strip(), width)]
    if len(lines) > room:
        return flowed(lines, width, ("  ", " "))
    return [[line[0], Span(" " * (width - width_of(line))), *line[1:]] for line in lines]


def _draw_backs(canvas: Canvas, box: Box, count: int) -> None:
    label = [Span(ngettext("{count} card", "{count} cards", count), Ink.QUIET)]
    if box.height < 3:
        canvas.centre(box, box.bottom - 1, label)
        return
    height = min(box.height - (box.height > 3), SMALL.height)
    pitch = 2 if 2 * count + SMALL.width <= box.width else 1
    drawn = min(count, box.width - SMALL.width + 1)
    fan = box.centred(pitch * (drawn - 1) + SMALL.width, height + (box.height > 3))
    for place in range(drawn):
        draw_back(canvas, Box(fan.x + place * pitch, fan.y, SMALL.width, height))
    if box.height > 3:
        canvas.centre(box, fan.bottom - 1, label)
    else:
        canvas.put(fan.right - 4, fan.y + 1, f"{count:^3}", Ink.STRONG)


def _draw_open_hand(canvas: Canvas, box: Box, cards: Sequence[Card], longest: int) -> None:
    """As cards if they fit, or else a line for each suit."""
    for size in (MEDIUM, SMALL) if box.width > 24 else (SMALL,):
        pitch = size.width - 1
        per_row = (box.width - 1) // pitch
        if longest <= per_row * (box.height // size.height):
            rows = [cards[first : first + per_row] for first in range(0, len(cards), per_row)]
            for number, row in enumerate(rows):
                fan = box.centred(pitch * len(row) + 1, len(rows) * size.height)
                for place, card in enumerate(row):
                    draw_card(canvas, Box(fan.x + place * pitch, fan.y + number * size.height, *size), Tile(card))
            return
    _draw_suit_lines(canvas, box, cards)


def _draw_suit_lines(canvas: Canvas, box: Box, cards: Sequence[Card]) -> None:
    top = box.y + max(0, (box.height - len(SUIT_SYMBOLS) + 1) // 2)
    for suit, symbol in enumerate(SUIT_SYMBOLS):
        ranks = [[Span(card_text(card)[:-1], SUIT_INKS[suit])] for card in cards if card.suit == suit]
        spaced = joined(ranks, " ") or [Span("–", Ink.FAINT)]
        holding = spaced if width_of(spaced) <= box.width - 2 else joined(ranks, "")
        canvas.write(box.x, top + suit, [Span(f"{symbol} ", SUIT_INKS[suit]), *holding])
