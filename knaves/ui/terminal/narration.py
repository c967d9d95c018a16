"""The parts of a scene as sentences, for plain mode."""

import re
from collections.abc import Iterable, Sequence

from knaves.engine.card_words import suit_letter, suit_name, typed_card
from knaves.engine.cards import SUIT_SYMBOLS
from knaves.support.language import N_, gettext, pgettext
from knaves.ui.scene import CARD_TEXT, Block, Cards, Chart, Fact, Grid, Row, Scene, SeatPanel, Tabletop, Text, Tile

_SIGNS = str.maketrans({"−": "-", "–": "-", "·": "-", "…": "...", "→": "->", "←": "<-"})


def spoken(text: str) -> str:
    """Cards as they are typed, and suits by name: a screen reader may skip a symbol."""

    def name(found: re.Match[str]) -> str:
        rank, suit = found[0][:-1].replace("10", "T"), SUIT_SYMBOLS.index(found[0][-1])
        return rank + suit_letter(suit) if rank else suit_name(suit)

    names = "|".join(re.escape(suit_name(suit)) for suit in range(len(SUIT_SYMBOLS)))
    symbol_before_name = rf"(?<!\w)[{SUIT_SYMBOLS}] (?=(?i:{names}))"
    return CARD_TEXT.sub(name, re.sub(symbol_before_name, "", text)).translate(_SIGNS)


def facts_line(facts: Sequence[Fact]) -> str:
    return "; ".join(f"{fact.label} {fact.value}".strip() for fact in facts)


def _tiles(tiles: Iterable[Tile | None], separator: str = " ") -> str:
    return separator.join(_tile(tile) for tile in tiles if tile)


def _tile(tile: Tile) -> str:
    card = typed_card(tile.card) if tile.card else gettext("face down")
    return f"{card} ({tile.note})" if tile.note else card


def _holding(seat: SeatPanel, cards: str) -> str:
    cards = cards or gettext("nothing")
    if seat.is_you:
        return gettext("Your hand: {cards}", cards=cards)
    return gettext("{name} holds: {cards}", name=seat.name, cards=cards)


def _shown(seat: SeatPanel) -> str:
    sentence = N_("Shown by you: {cards}") if seat.is_you else N_("Shown by {name}: {cards}")
    return gettext(sentence, name=seat.name, cards=_tiles(seat.shown))


def hand_lines(table: Tabletop) -> list[str]:
    """Every hand that is face up, the person's last."""
    own, *rivals = table.seats
    lines = [_holding(seat, " ".join(map(typed_card, seat.cards))) for seat in rivals if seat.cards is not None]
    lines += [_shown(seat) for seat in table.seats if seat.shown]
    return [*lines, _holding(own, _tiles(table.hand.slots))] if table.hand.slots or own.is_you else lines


def cards_line(cards: Cards) -> str:
    heading, tiles = cards.heading or gettext("Cards"), _tiles(cards.tiles, ", ") or gettext("no cards yet")
    return f"{heading}: {tiles}. {cards.caption}" if cards.caption else f"{heading}: {tiles}"


def _seat_line(seat: SeatPanel) -> str:
    badges = ", ".join(filter(None, [seat.detail, *seat.badge_labels, gettext("to move") if seat.to_move else ""]))
    facts = seat.all_facts
    facts += [Fact(gettext("Cards"), str(seat.hidden))] if seat.hidden else []
    facts += [Fact(pgettext("a card", "Played"), typed_card(seat.played))] if seat.played else []
    return f"{seat.name} ({badges}): {facts_line(facts)}" if badges else f"{seat.name}: {facts_line(facts)}"


def round_the_table(table: Tabletop) -> list[str]:
    """In a game with lives: who sits where and how they stand, in one line."""
    if (lives := table.seats[0].lives) is None:
        return []
    seats = (", ".join([f"{seat.name} {seat.lives.lost}", *seat.badge_labels]) for seat in table.seats if seat.lives)
    return [gettext("Lives lost of {limit}, round the table: {seats}.", limit=lives.limit, seats="; ".join(seats))]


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
                values = ", ".join(
                    gettext("unknown") if value is None else block.label(value) for value in block.values
                )
                lines.append((block.heading or gettext("Chart")) + f": {values}")
            case Cards():
                lines.append(cards_line(block))
    return lines


def _grid_row(header: Sequence[str], row: Sequence[str]) -> str:
    """Each cell with its column's name, since a listener cannot look up."""
    names = [*header, *[""] * len(row)]
    cells = [f"{name} {cell}".strip() for name, cell in zip(names, row, strict=False) if cell]
    return f"{cells[0]}: {'; '.join(cells[1:])}" if len(cells) > 1 else "".join(cells)
