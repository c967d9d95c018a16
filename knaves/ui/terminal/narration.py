"""The parts of a scene as sentences, for plain mode."""

import re
from collections.abc import Iterable, Sequence

from knaves.engine.cards import SUIT_NAMES, SUIT_SYMBOLS, SUITS
from knaves.ui.scene import CARD_TEXT, Block, Cards, Chart, Fact, Grid, Row, Scene, SeatPanel, Tabletop, Text, Tile

_SYMBOL_BESIDE_NAME = re.compile(rf"(?<!\w)[{SUIT_SYMBOLS}] (?=(?i:{'|'.join(SUIT_NAMES)}))")
_SIGNS = str.maketrans({"−": "-", "–": "-", "·": "-", "…": "...", "→": "->", "←": "<-"})


def spoken(text: str) -> str:
    """Cards as they are typed, and suits by name: a screen reader may skip a symbol."""

    def name(found: re.Match[str]) -> str:
        rank, suit = found[0][:-1].replace("10", "T"), SUIT_SYMBOLS.index(found[0][-1])
        return rank + SUITS[suit] if rank else SUIT_NAMES[suit]

    return CARD_TEXT.sub(name, _SYMBOL_BESIDE_NAME.sub("", text)).translate(_SIGNS)


def facts_line(facts: Sequence[Fact]) -> str:
    return "; ".join(f"{fact.label} {fact.value}".strip() for fact in facts)


def _tiles(tiles: Iterable[Tile | None], separator: str = " ") -> str:
    return separator.join(
        f"{tile.card or 'face down'}{f' ({tile.note})' if tile.note else ''}" for tile in tiles if tile
    )


def _is_own(seat: SeatPanel) -> bool:
    return seat.name == "You" or seat.name.endswith("(you)")


def hand_lines(table: Tabletop) -> list[str]:
    """Every hand that is face up, the person's last."""
    lines = [
        f"{seat.name} holds: {' '.join(seat.cards) or 'nothing'}" for seat in table.seats[1:] if seat.cards is not None
    ]
    lines += [f"Shown by {seat.name}: {_tiles(seat.shown)}" for seat in table.seats if seat.shown]
    if not table.hand.slots and not _is_own(table.seats[0]):
        return lines  # An onlooker's table.
    name = table.seats[0].name
    own = _is_own(table.seats[0])
    return [*lines, f"{'Your hand' if own else name + ' holds'}: {_tiles(table.hand.slots) or 'nothing'}"]


def cards_line(cards: Cards) -> str:
    laid = f"{cards.heading or 'Cards'}: {_tiles(cards.tiles, ', ') or 'no cards yet'}"
    return f"{laid}. {cards.caption}" if cards.caption else laid


def _seat_line(seat: SeatPanel) -> str:
    badges = [*[seat.detail] * bool(seat.detail), *seat.badge_labels, *["to move"] * seat.to_move]
    facts = [*seat.all_facts, *[Fact("Cards", str(seat.hidden))] * bool(seat.hidden)]
    facts += [Fact("Played", seat.played)] if seat.played else []
    return f"{seat.name}{f''' ({', '.join(badges)})''' if badges else ''}: {facts_line(facts)}"


def round_the_table(table: Tabletop) -> list[str]:
    """Where players have lives: who sits where and how they stand, in one line."""
    seats = [", ".join([f"{seat.name} {seat.lives.lost}", *seat.badge_labels]) for seat in table.seats if seat.lives]
    lives = table.seats[0].lives
    return [f"Lives lost of {lives.limit}, round the table: {'; '.join(seats)}."] if lives else []


def score_lines(scene: Scene, table: Tabletop) -> list[str]:
    return [facts_line(scene.facts), *map(_seat_line, table.seats)]


def block_lines(blocks: Sequence[Block]) -> list[str]:
    lines, rows = [], 0
    for block in blocks:
        match block:
            case Row():
                rows += 1
                value = f": {block.value}" if block.value else ""
                lines.append(f"{rows}. {block.label}{value}{f'. {block.detail}' if block.detail else ''}")
            case Text():
                lines += [block.heading, block.text]
            case Grid():
                lines += [block.heading, *(_grid_row(block.header, row) for row in block.rows)]
            case Chart():
                values = ", ".join("unknown" if value is None else block.label(value) for value in block.values)
                lines.append(f"{block.heading or 'Chart'}: {values}")
            case Cards():
                lines.append(cards_line(block))
    return lines


def _grid_row(header: Sequence[str], row: Sequence[str]) -> str:
    """Each cell with its column's name, since a listener cannot look up."""
    names = [*header, *[""] * len(row)]
    cells = [f"{name} {cell}".strip() for name, cell in zip(names, row, strict=False) if cell]
    return f"{cells[0]}: {'; '.join(cells[1:])}" if len(cells) > 1 else "".join(cells)
