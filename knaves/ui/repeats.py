"""Keeps the second half of a double click or a doubled key from answering whatever the first half brought up."""

from knaves.ui.controls import buttons_of, rows_of
from knaves.ui.scene import Command, Scene, Tabletop

DOUBLE_SECONDS = 0.45
HELD_SECONDS = 0.12  # A key that is held down repeats faster than this.
STEPPING_KEYS = frozenset({"Left", "Right", "Up", "Down", "PageUp", "PageDown", "Home", "End", "Tab"})
_DRIFT = 1  # How many cells the pointer may slip between two clicks.

Press = str | tuple[int, int]
"""A key, or the place of a click."""


class RepeatGuard:
    """Tell it of every scene with `follow`, ask `allows` before each press, and report it to `took` afterwards.

    >>> from knaves.ui.scene import Page
    >>> guard = RepeatGuard()
    >>> guard.follow("the menu", Scene("Menu", Page([])))
    >>> guard.took("Enter", print, now=0.0)
    >>> guard.follow("the settings", Scene("Settings", Page([])))
    >>> guard.allows("Enter", print, now=0.15), guard.allows("Enter", print, now=1.0)
    (False, True)
    """

    def __init__(self) -> None:
        self._screen: object = None
        self._scene: Scene | None = None
        self._last: Press = ""
        self._until = 0.0
        self._moved_on = False
        self._repeatable = ""  # The key of the button last pressed, if it is one to press again and again.

    def follow(self, screen: object, scene: Scene) -> None:
        if screen is not self._screen:
            self._moved_on, self._repeatable = True, ""
        elif self._scene and _asked(scene) != _asked(self._scene):
            self._moved_on = True
        self._screen, self._scene = screen, scene

    def allows(self, press: Press, command: Command | None, now: float) -> bool:
        """`command` is what the press would do in the scene last followed."""
        if now >= self._until or not self._moved_on or not _alike(press, self._last) or press in STEPPING_KEYS:
            return True
        if self._repeatable and self._repeatable == self._repeatable_key(command):
            return True
        self._until = max(self._until, now + HELD_SECONDS)
        return False

    def took(self, press: Press, command: Command | None, now: float) -> None:
        """Pressing an answer always counts as moving on, since the next question may have the same words."""
        self._last, self._until = press, now + DOUBLE_SECONDS
        self._moved_on = self._scene is not None and any(answer.command is command for answer in self._scene.answers)
        self._repeatable = self._repeatable_key(command)

    def _repeatable_key(self, command: Command | None) -> str:
        if self._scene is None:
            return ""
        pressed = (button for button in buttons_of(self._scene) if button.command is command)
        return next(
            (button.key for button in pressed if button.key in STEPPING_KEYS or button in self._scene.tools), ""
        )


def _asked(scene: Scene) -> object:
    """A value that changes when the scene asks something new, but not when a card or a setting is chosen."""
    if isinstance(table := scene.body, Tabletop):
        events = table.log_start + len(table.log)
        return scene.title, scene.question, events, [tile and tile.card for tile in table.hand.slots]
    return scene.title, scene.question, [row.id for row in rows_of(scene)]


def _alike(press: Press, other: Press) -> bool:
    if isinstance(press, str) or isinstance(other, str):
        return press == other
    return all(abs(here - there) <= _DRIFT for here, there in zip(press, other, strict=True))
