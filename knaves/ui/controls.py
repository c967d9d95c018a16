"""Finds the command that a key or a typed line means in a scene."""

from collections.abc import Iterator
from itertools import chain, repeat

from knaves.engine.card_words import find_typed_card
from knaves.ui.scene import Button, Command, Page, Row, Scene, Tabletop, Tile


def is_dialog(scene: Scene) -> bool:
    return isinstance(scene.body, Page) and scene.body.dialog


def buttons_of(scene: Scene) -> list[Button]:
    hand = scene.body.hand.buttons if isinstance(scene.body, Tabletop) else ()
    return [*scene.answers, *hand, *scene.tools]


def rows_of(scene: Scene) -> list[Row]:
    blocks = scene.body.blocks if isinstance(scene.body, Page) else ()
    return [block for block in blocks if isinstance(block, Row)]


def tiles_of(scene: Scene) -> list[Tile]:
    """The cards of a table that do something."""
    if not isinstance(table := scene.body, Tabletop):
        return []
    shown = [tile for seat in table.seats for tile in seat.shown]
    return [tile for tile in (*table.hand.slots, *shown, *table.centre.tiles) if tile and tile.command]


def word_of(button: Button) -> str:
    return (button.word or button.label).lower()


def number_keys() -> Iterator[str]:
    """Keys for the rows of a list of any length: 1 to 9, and then none."""
    return chain("123456789", repeat(""))


def key_name(key: str) -> str:
    """The key's name as buttons spell it: a letter is a capital, however it was typed.

    >>> key_name("p"), key_name("Enter"), key_name("ß")
    ('P', 'Enter', 'ß')
    """
    return key.upper() if len(key) == 1 and key.isascii() else key


def command_for_key(scene: Scene, key: str) -> Command | None:
    buttons = [button for button in buttons_of(scene) if key == button.key or key in button.also]
    candidates = [
        *(button.command for button in buttons if button.enabled and button in scene.answers),
        *(tile.command for tile in tiles_of(scene) if tile.key == key),
        *(row.command for row in rows_of(scene) if row.key == key),
        *(button.command for button in sorted(buttons, key=lambda button: not button.enabled)),
    ]
    return candidates[0] if candidates else None


def command_for_line(scene: Scene, line: str) -> Command | None:
    """A line may be a button's word, key or id, a card, a row's number or label, or the start of one word."""
    line = " ".join(line.lower().split())
    buttons = sorted((button for button in buttons_of(scene) if button.plain), key=lambda button: not button.enabled)
    rows = rows_of(scene)
    words = [(word_of(button), button.command) for button in buttons]
    words += [(row.label.lower(), row.command) for row in rows]
    card = find_typed_card(line)
    candidates = [
        *(command for word, command in words if word == line),
        *(tile.named or tile.command for tile in tiles_of(scene) if card and tile.card == card),
        *(row.command for number, row in enumerate(rows, 1) if line == str(number)),
        *(button.command for button in buttons if _typed_as(button, line)),
        *(button.command for button in buttons if button.id.lower() == line),
    ]
    if candidates:
        return candidates[0]
    begun = {word: command for word, command in reversed(words) if len(line) > 2 and f" {line}" in f" {word}"}
    return begun.popitem()[1] if len(begun) == 1 else None


def _typed_as(button: Button, line: str) -> bool:
    """An empty line stands for Enter."""
    return (line or "enter") in (key.lower() for key in (button.key, *button.also))
