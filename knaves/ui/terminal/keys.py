"""Turns a terminal's bytes into keys and clicks.

Curses can do this too, but only for the sequences in its description of the terminal. It passes the others on as
letters, which here would play cards.
"""

import codecs
import re
import time
from collections.abc import Callable
from typing import NamedTuple

from knaves.ui.chooser import SLOT_KEYS


class Click(NamedTuple):
    x: int
    y: int


class Paste(NamedTuple):
    """Pasted text, cut short if it is long."""

    text: str


Event = str | Click | Paste
"""A string is a character as it was typed, or the name of a key."""

INTERRUPT, REDRAW, SUSPEND = "Ctrl+C", "Ctrl+L", "Ctrl+Z"
ALT_SECONDS = 0.06  # A character this soon after an escape byte was typed with Alt.
ESCAPE_SECONDS = 0.15  # An escape byte that stays alone for this long is the Escape key.
LATEST_SECONDS = 3.0  # How late the rest of a sequence, or of a marked paste, may be.
PASTE_GAP_SECONDS = 0.2  # An unmarked paste lasts until a silence of this length.
MOST_TYPED = 16  # More characters at once are a paste.
MOST_EVENTS = 200
LONGEST_PASTE = 1000

_CONTROLS = {
    "\r": "Enter",
    "\n": "Enter",
    " ": "Space",
    "\t": "Tab",
    "\x08": "Backspace",
    "\x7f": "Backspace",
    "\x03": INTERRUPT,
    "\x0c": REDRAW,
    "\x1a": SUSPEND,
    "\x1b": "Escape",
}
_FINALS = {"A": "Up", "B": "Down", "C": "Right", "D": "Left", "H": "Home", "F": "End"}
_NUMBERED = {"1": "Home", "7": "Home", "4": "End", "8": "End", "3": "Delete", "5": "PageUp", "6": "PageDown"}
_WHEEL = {64: "WheelUp", 65: "WheelDown"}
_MODIFIER_BITS = 0b11100
_ESCAPE, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# The forms are those of ECMA-48, with the exceptions that terminals have made.
_SEQUENCE = re.compile(
    r"""\x1b(?:
        \[M(?P<old_mouse>[^\x1b]{3})
      | \[<(?P<mouse>[0-9]{1,5};[0-9]{1,5};[0-9]{1,5})M
      | \[\[[A-E]                                      # A function key of the Linux console.
      | \[[0-9]+\$                                     # A key with Shift in rxvt.
      | (?:\[(?![M\[])|O)(?P<parameters>[0-?]*)[ -/]*(?P<final>[@-~])
      | [\]P_^][ -\xff]*(?:\x07|\x1b\\)                # A terminal's report.
    )""",
    re.VERBOSE,
)
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]{0,2}|\[\[|[\[O][ -?]*|[\]P_^][ -\xff]*(?:\x1b\Z)?|\Z)")
_WITH_ALT = re.compile(r"\x1b[^\x1b\x03]")
# What may be the rest of a sequence, however late. P is left out, because it plays a card.
_LATE_REST = re.compile(r"[\[O\]_^]|P[0-?]")


def _looks_pasted(events: list[Event]) -> bool:
    """Where a terminal does not bracket a paste, long text or prose that arrives at once is taken for one."""
    typed = [key for key in events if isinstance(key, str) and (len(key) == 1 or key in ("Enter", "Space"))]
    letters = {key.upper() for key in typed if len(key) == 1 and key.isalpha()}.difference(SLOT_KEYS)
    return len(events) > MOST_EVENTS or len(typed) > MOST_TYPED or (len(typed) > 5 and len(letters) > 3)


def _paste_of(text: str) -> Paste:
    return Paste(_SEQUENCE.sub("", text[:LONGEST_PASTE]).encode("latin-1").decode("utf-8", "ignore"))


class Decoder:
    """Decodes bytes however they are split. The late rest of an escape sequence is never taken for keys.

    >>> decoder = Decoder()
    >>> decoder.feed(b"p\\x1b"), decoder.feed(b"[B")
    (['p'], ['Down'])
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._characters = codecs.getincrementaldecoder("utf-8")("ignore")
        self._begun = ""  # Bytes are held as Latin-1, because an old mouse report is not UTF-8.
        self._pasted: str | None = None
        self._escape_told = False
        self._heard_at = self._flood_until = -LATEST_SECONDS

    def patience(self, seconds: float | None) -> float | None:
        """How long to wait for bytes before calling `feed` with none, if the caller has `seconds` to spare."""
        if not self._escape_is_open():
            return seconds
        left = max(0.0, self._heard_at + ESCAPE_SECONDS - self._clock())
        return left if seconds is None else min(left, seconds)

    def feed(self, data: bytes) -> list[Event]:
        now = self._clock()
        silence = now - self._heard_at
        if not data:
            if not self._escape_is_open() or silence < ESCAPE_SECONDS:
                return []
            self._escape_told = True
            return ["Escape"]
        text, self._heard_at = data.decode("latin-1").replace("\r\n", "\r"), now
        if now < self._flood_until:
            return self._flood(text, [])
        escape = self._settle(text, silence)
        text, self._begun = self._begun + text, ""
        events = self._parse(text)
        return self._flood(text, [_paste_of(text)]) if _looks_pasted(events) else escape + events

    def _escape_is_open(self) -> bool:
        return self._begun == _ESCAPE and not self._escape_told and self._pasted is None

    def _settle(self, text: str, silence: float) -> list[Event]:
        """Drops an unfinished escape sequence, unless this text may be the rest of it."""
        events: list[Event] = []
        alone = self._begun == _ESCAPE and self._pasted is None and not _LATE_REST.match(text)
        if silence > LATEST_SECONDS or (alone and silence > ALT_SECONDS):
            events += ["Escape"] * self._escape_is_open()
            self._begun, self._pasted = "", None
        self._escape_told = False
        return events

    def _flood(self, text: str, events: list[Event]) -> list[Event]:
        self._begun, self._pasted, self._flood_until = "", None, self._clock() + PASTE_GAP_SECONDS
        return [INTERRUPT] if "\x03" in text else events

    def _parse(self, text: str) -> list[Event]:
        events: list[Event | None] = []
        place = 0
        while place < len(text):
            if self._pasted is not None:
                place = self._paste(text, place, events)
            elif text.startswith(_PASTE_START, place):
                self._pasted, place = "", place + len(_PASTE_START)
            elif found := _SEQUENCE.match(text, place):
                events.append(_event_of(found))
                place = found.end()
            elif found := _BEGUN.match(text, place) or _WITH_ALT.match(text, place):
                place = found.end()
                if found.re is _BEGUN and place == len(text) and len(found[0]) <= LONGEST_PASTE:
                    self._begun = found[0]
            else:
                char = self._characters.decode(text[place].encode("latin-1"))
                events.append(_CONTROLS.get(char) or (char if char >= "\xa0" or char.isprintable() else None))
                place += 1
        return [event for event in events if event]

    def _paste(self, text: str, place: int, events: list[Event | None]) -> int:
        """Consumes text inside a bracketed paste, and returns the index at which it stopped."""
        end = text.find(_PASTE_END, place)
        if end >= 0:
            events.append(_paste_of(f"{self._pasted}{text[place:end]}"))
            self._pasted = None
            return end + len(_PASTE_END)
        kept = max(place, len(text) - len(_PASTE_END))  # The end may be the start of the closing bracket.
        self._pasted, self._begun = f"{self._pasted}{text[place:kept]}"[:LONGEST_PASTE], text[kept:]
        return len(text)


def _event_of(sequence: re.Match[str]) -> Event | None:
    if sequence["mouse"]:
        return _mouse(*map(int, sequence["mouse"].split(";")))
    if sequence["old_mouse"]:
        return _mouse(*(ord(char) - 32 for char in sequence["old_mouse"]))
    if sequence["final"] == "~":
        return _NUMBERED.get(sequence["parameters"].partition(";")[0])
    return "Enter" if sequence[0] == "\x1bOM" else _FINALS.get(sequence["final"] or "")


def _mouse(button: int, column: int, row: int) -> Event | None:
    button &= ~_MODIFIER_BITS
    return Click(column - 1, row - 1) if button == 0 else _WHEEL.get(button)
