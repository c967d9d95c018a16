"""The interface of a source of keys and clicks, and one that needs nothing but curses, for Windows."""

import curses
import math
from contextlib import suppress
from typing import Protocol

from knaves.ui.terminal.display import Display
from knaves.ui.terminal.keys import REDRAW, Click, Decoder, Event

POLL_SECONDS = 0.05
_NAMED = {
    curses.KEY_UP: "Up",
    curses.KEY_DOWN: "Down",
    curses.KEY_LEFT: "Left",
    curses.KEY_RIGHT: "Right",
    curses.KEY_HOME: "Home",
    curses.KEY_END: "End",
    curses.KEY_PPAGE: "PageUp",
    curses.KEY_NPAGE: "PageDown",
    curses.KEY_DC: "Delete",
    curses.KEY_BACKSPACE: "Backspace",
    curses.KEY_ENTER: "Enter",
    curses.KEY_RESIZE: REDRAW,
}
# PDCurses' codes for the keypad, from its curses.h.
_KEYPAD = {
    449: "Home",
    450: "Up",
    451: "PageUp",
    452: "Left",
    454: "Right",
    455: "End",
    456: "Down",
    457: "PageDown",
    458: "/",
    459: "Enter",
    462: "Delete",
    463: "*",
    464: "-",
    465: "+",
}
# PDCurses reports the second press of a double click as the double click.
_CLICKS = curses.BUTTON1_PRESSED | curses.BUTTON1_DOUBLE_CLICKED
_WHEEL = {curses.BUTTON4_PRESSED: "WheelUp", getattr(curses, "BUTTON5_PRESSED", 0): "WheelDown"}
_BYTES = range(256)


class Keyboard(Protocol):
    def wait(self, seconds: float | None, working: bool) -> list[Event]:
        """Sleeps until there is input, the time is up, or `wake` is called. `working` says that work may wake it."""

    def wake(self) -> None:
        """Ends a `wait`. May be called from any thread."""

    def take_typed(self) -> list[Event]:
        """All the input that has arrived, without waiting."""

    def suspend(self) -> None:
        """Gives the terminal back to the shell, where there is job control, until the program is resumed."""

    def close(self) -> None: ...


class CursesKeyboard:
    """Another thread cannot interrupt curses' wait for a key, so this polls while background work is under way."""

    def __init__(self, display: Display) -> None:
        self._window = display.window
        self._decoder = Decoder()
        # PDCurses reads whole keys from the console. ncurses would pass on the late rest of a sequence as letters.
        self._whole_keys = not hasattr(curses, "ncurses_version")
        self._window.keypad(self._whole_keys)
        curses.raw()
        curses.mousemask(_CLICKS | sum(_WHEEL))
        curses.mouseinterval(0)

    def wait(self, seconds: float | None, working: bool) -> list[Event]:
        if working:
            seconds = POLL_SECONDS if seconds is None else min(seconds, POLL_SECONDS)
        seconds = self._decoder.patience(seconds)
        self._window.timeout(-1 if seconds is None else math.ceil(1000 * seconds))
        events: list[Event] = []
        data = bytearray()
        while (key := self._read()) is not None:
            self._window.timeout(0)
            if isinstance(key, bytes):
                data += key
            else:
                events += self._decoder.feed(bytes(data)) + self._events(key)
                data.clear()
        return events + self._decoder.feed(bytes(data))

    def _read(self) -> bytes | int | None:
        """Text or a key's code. PDCurses' `getch` would give the letter ą and the right arrow the same number."""
        try:
            key = self._window.get_wch() if self._whole_keys else self._window.getch()
        except curses.error:
            return None
        if isinstance(key, str):
            return key.encode("utf-8", "ignore")
        return None if key == curses.ERR else bytes([key]) if key in _BYTES else key

    def _events(self, code: int) -> list[Event]:
        if code == curses.KEY_MOUSE:
            with suppress(curses.error):
                _, x, y, _, buttons = curses.getmouse()
                return [Click(x, y)] if buttons & _CLICKS else [turn for bit, turn in _WHEEL.items() if buttons & bit]
        key = _NAMED.get(code) or _KEYPAD.get(code)
        return [key] if key else []

    def wake(self) -> None:
        """Does nothing, as `wait` polls while there is work that could call this."""

    def take_typed(self) -> list[Event]:
        return self.wait(0, working=False)

    def suspend(self) -> None:
        """Does nothing, as Windows has no job control."""

    def close(self) -> None:
        self._window.keypad(False)
