"""The person's place in a screen: the focused row, how far it is scrolled, and what has been asked and typed."""

from collections.abc import Sequence
from functools import partial

from knaves.support.language import gettext
from knaves.support.text import printable
from knaves.ui.controls import command_for_key, key_name, rows_of
from knaves.ui.scene import Button, Command, Page, Row, Scene

_FAR = 10**9


class Viewport:
    LONGEST_ENTRY = 300

    def __init__(self) -> None:
        self.focus = 0
        self.top = 0
        self.typed = ""
        self.question = ""  # The question that was last drawn.
        self._height = 1
        self._rows = 0
        self._current: tuple[str, int] | None = None

    def follow(self, scene: Scene) -> None:
        """Call with each new scene. The focus jumps only when the title or the current row is another."""
        rows = rows_of(scene)
        current = scene.title, next((number for number, row in enumerate(rows) if row.current), 0)
        if current != self._current:
            self._current, self.focus, self.top = current, current[1], 0
        self._rows = len(rows)
        self.focus = max(0, min(self.focus, self._rows - 1))

    def fit(self, length: int, height: int, places: Sequence[int]) -> None:
        """Scrolls `length` lines in a window of `height` so that the focused row, at its place, is in view."""
        self._height = height
        if places:
            place = places[self.focus]
            wanted = 0 if self.focus == 0 else length if self.focus == len(places) - 1 else self.top
            self.top = max(place - height + 1, min(wanted, place))
        self.top = max(0, min(self.top, length - height))

    def move(self, step: int) -> None:
        if self._rows:
            self.focus = max(0, min(self.focus + step, self._rows - 1))
        else:
            self.top += step

    def turn(self, pages: int) -> None:
        self.move(pages * max(1, self._height - 1))

    def choose(self, number: int, command: Command) -> None:
        self.focus = number
        command()

    def entry_buttons(self, page: Page) -> list[Button]:
        if (entry := page.entry) is None:
            return []

        def submit() -> None:
            text, self.typed = self.typed, ""
            entry.submit(text.strip())

        return [Button("ok", gettext("OK"), "Enter", submit)]

    def command_for(self, scene: Scene, key: str) -> Command | None:
        """`key` is in the letter case in which it was typed, since a text entry keeps that."""
        name = key_name(key)
        if not isinstance(page := scene.body, Page):
            return command_for_key(scene, name)
        if page.entry:
            return self._typing(page, key) or command_for_key(scene, name)
        return self._on_rows(rows_of(scene), name) or command_for_key(scene, name) or self._scrolling(name)

    def command_for_paste(self, scene: Scene, text: str) -> Command | None:
        """Only an entry takes pasted text."""
        taken = isinstance(scene.body, Page) and scene.body.entry
        return partial(self._set_typed, self.typed + text.strip()) if taken else None

    def _typing(self, page: Page, key: str) -> Command | None:
        if key == "Enter":
            return self.entry_buttons(page)[0].command
        if key == "Backspace":
            return partial(self._set_typed, self.typed[:-1])
        if key == "Space" or len(key) == 1:
            return partial(self._set_typed, self.typed + key.replace("Space", " "))
        return None

    def _set_typed(self, text: str) -> None:
        self.typed = printable(text[: self.LONGEST_ENTRY])

    def _on_rows(self, rows: Sequence[Row], key: str) -> Command | None:
        if not rows:
            return None
        row = rows[self.focus]
        if step := {"Up": -1, "Down": 1, "Tab": 1}.get(key):
            return partial(self.move, (self.focus + step) % len(rows) - self.focus)
        if key in ("Enter", "Space") or (key == "Right" and row.previous):
            return row.command
        if key == "Left":
            return row.previous
        keyed = (partial(self.choose, number, row.command) for number, row in enumerate(rows) if row.key == key)
        return next(keyed, None)

    def _scrolling(self, key: str) -> Command | None:
        if pages := {"PageUp": -1, "PageDown": 1}.get(key):
            return partial(self.turn, pages)
        step = {"Up": -1, "Down": 1, "Home": -_FAR, "End": _FAR}.get(key)
        return partial(self.move, step) if step else None
