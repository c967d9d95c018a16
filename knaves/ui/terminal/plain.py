"""The plain renderer: the same screens as lines of text, for screen readers, pipes and any terminal."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import IO
from weakref import WeakKeyDictionary

from knaves.engine.card_words import find_typed_card, typed_card
from knaves.support.files import MAX_LINE_LENGTH
from knaves.support.language import gettext, pgettext
from knaves.support.text import ascii_only, printable, quoted
from knaves.ui.app import App, Screen
from knaves.ui.controls import command_for_line, is_dialog, rows_of, tiles_of, word_of
from knaves.ui.dialogs import ask_to_quit
from knaves.ui.scene import Button, Page, Scene, Tabletop
from knaves.ui.terminal.narration import (
    block_lines,
    cards_line,
    facts_line,
    hand_lines,
    round_the_table,
    score_lines,
    spoken,
)
from knaves.ui.typed_actions import engine_spelling

_REPORTS: dict[str, Callable[[Scene, Tabletop], Sequence[str]]] = {
    "hand": lambda scene, table: hand_lines(table),
    "trick": lambda scene, table: [cards_line(table.centre)],
    "scores": score_lines,
    "table": lambda scene, table: [*score_lines(scene, table), cards_line(table.centre), *hand_lines(table)],
    "log": lambda scene, table: table.log,
}
LONGEST_CATCH_UP = 40
_ERASE_SCREEN_AND_HISTORY = "\x1b[H\x1b[2J\x1b[3J"


def _own_words() -> dict[str, str]:
    """The words that plain mode itself understands, by id, in the reader's language."""
    return {
        "hand": pgettext("typed", "hand"),
        "trick": pgettext("typed", "trick"),
        "scores": pgettext("typed", "scores"),
        "table": pgettext("typed", "table"),
        "log": pgettext("typed", "log"),
        "cancel": gettext("Cancel").lower(),
        "quit": pgettext("typed", "quit"),
    }


def _own_word(line: str) -> str:
    """The id of the word that the line is, if it is one. The ids themselves work in every language."""
    synonyms = {
        pgettext("typed", "pile"): "trick",
        pgettext("typed", "score"): "scores",
        pgettext("typed", "cards"): "hand",
        "exit": "quit",
    }
    ids = synonyms | {word: id for id, word in _own_words().items()}
    return ids.get(line.lower(), line.lower())


@dataclass
class Told:
    """What has been said of a screen, so that it is not said again."""

    log: list[str] = field(default_factory=list)
    log_start: int = 0
    parts: dict[str, Sequence[str]] = field(default_factory=dict)


class PlainLoop:
    def __init__(self, app: App, unicode: bool) -> None:
        self._app, self._unicode = app, unicode
        self._told: WeakKeyDictionary[Screen, Told] = WeakKeyDictionary()

    def run(self) -> None:
        """Until the last screen closes or the input ends."""
        app = self._app
        while app.screens:
            with app.in_own_language():
                scene = app.scene(app.top)
                self._tell(scene, waiting=not app.busy)
                if app.busy:
                    app.step()
                elif only_to_read(scene):
                    app.run(scene.answers[0].command)
                elif (line := self._ask(scene)) is None:
                    return
                else:
                    self._obey(scene, line)

    def _say(self, *lines: str) -> None:
        for line in filter(None, lines):
            text = printable(spoken(line))
            print(text if self._unicode else ascii_only(text), flush=True)

    def _news(self, part: str, lines: Sequence[str]) -> list[str]:
        """The lines, if they differ from the last time."""
        told = self._told[self._app.top]
        before, told.parts[part] = told.parts.get(part), lines
        return [] if lines == before else list(lines)

    def _tell(self, scene: Scene, waiting: bool) -> None:
        """Events as they happen; how things stand only when the person is about to be asked."""
        told = self._told.setdefault(self._app.top, Told())
        if self._app.concealing:
            self._app.concealing = False
            _conceal()
        self._say(*self._app.take_notices(), *self._news("title", [scene.title]))
        body = scene.body
        events = _new_events(told, body) if isinstance(body, Tabletop) else []
        self._say(*events)
        if waiting:
            self._say(*self._news("facts", [facts_line(scene.facts)]))
            self._say(*(self._standing(body) if isinstance(body, Tabletop) else self._page(body)))
        self._say(*(line for line in self._news("message", [scene.message]) if line not in events))
        if self._app.ringing and sys.stdout.isatty():
            print("\a", end="")
        self._app.ringing = False

    def _standing(self, table: Tabletop) -> list[str]:
        tiles = [tile for tile in table.centre.tiles if tile]
        logged = table.log and any(tile.marked for tile in tiles)  # A won trick has had its line.
        centre = [cards_line(table.centre)] if tiles and not logged else []
        news = self._news("seats", round_the_table(table)) + self._news("centre", centre)
        for number, line in enumerate(hand_lines(table)):
            news += self._news(f"hand {number}", [line])
        return news + self._news("notes", block_lines(table.notes))

    def _page(self, page: Page) -> list[str]:
        """If only a line or two has changed, as when a setting has, just those."""
        lines, before = block_lines(page.blocks), self._told[self._app.top].parts.get("page", ())
        changed = [line for line in self._news("page", lines) if line not in before]
        return changed if len(lines) == len(before) and len(changed) <= 2 else lines

    def _ask(self, scene: Scene) -> str | None:
        self._say(self._app.warning, prompt(scene))
        typing = bool(sys.stdin) and sys.stdin.isatty()
        if typing:
            print("> ", end="", flush=True)
        line = read_line(sys.stdin.buffer) if sys.stdin else None
        if line is None and typing:
            print()
        return line

    def _obey(self, scene: Scene, line: str) -> None:
        app, screen = self._app, self._app.top
        word = _own_word(line)
        if word == "quit":
            ask_to_quit(app)
        elif word in _REPORTS and (table := self._table()):
            self._say(*_REPORTS[word](*table))
        else:
            app.run(lambda: self._answer(scene, line))
        # Coming back from a whole screen, the person needs telling where they are.
        if app.screens and app.top is not screen and app.top in self._told and not is_dialog(scene):
            self._told[app.top].parts.clear()

    def _answer(self, scene: Scene, line: str) -> None:
        screen, body = self._app.top, scene.body
        said = self._told[screen].parts
        if isinstance(body, Page) and body.entry and _own_word(line) != "cancel":
            body.entry.submit(line)
        elif command := command_for_line(scene, line):
            command()
        elif not line:
            said.clear()
        elif not screen.typed(engine_spelling(line) if isinstance(body, Tabletop) else line):
            if isinstance(body, Tabletop) and (card := find_typed_card(line)):
                self._say(gettext("You do not hold {card}.", card=typed_card(card)))
            else:
                self._say(gettext("{answer} is not one of the answers.", answer=quoted(line)))
            return
        if self._app.screens and self._app.top is screen:
            said.pop("message", None)  # The same refusal twice is said twice.

    def _table(self) -> tuple[Scene, Tabletop] | None:
        """The table that is open, even behind a question."""
        for screen in reversed(self._app.screens):
            scene = self._app.scene(screen)
            if isinstance(scene.body, Tabletop):
                return scene, scene.body
            if not scene.body.dialog:
                break
        return None


def _conceal() -> None:
    """Scrolls what has been printed out of sight, and asks a terminal to forget it."""
    print("\n" * shutil.get_terminal_size().lines, end="")
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        print(_ERASE_SCREEN_AND_HISTORY, end="")


def read_line(stream: IO[bytes]) -> str | None:
    """None at the end of the input. Of a line past the limit, only the start is kept."""
    data = rest = stream.readline(MAX_LINE_LENGTH)
    while len(rest) == MAX_LINE_LENGTH and not rest.endswith(b"\n"):
        rest = stream.readline(MAX_LINE_LENGTH)
    return data.decode("utf-8-sig", "replace").strip() if data else None


def _new_events(told: Told, table: Tabletop) -> list[str]:
    """After an undo the log is shorter, and what follows the part in common is new. A resumed game's is cut short."""
    start = max(told.log_start, table.log_start)
    before, log = told.log[start - told.log_start :], table.log[start - table.log_start :]
    known = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, log, strict=False))))
    events = list(log[known:] if told.log else log[-LONGEST_CATCH_UP:])
    told.log, told.log_start = list(table.log), table.log_start
    return events


def only_to_read(scene: Scene) -> bool:
    """Whether the scene is a dialog that asks nothing, which plain mode prints and closes."""
    asks = scene.question or rows_of(scene)
    return is_dialog(scene) and not asks and [answer.key for answer in scene.answers] == ["Escape"]


def _offered(buttons: Sequence[Button]) -> list[str]:
    """Each button's word, with what is at stake."""
    offered = (button for button in buttons if button.plain and button.enabled and not button.hidden)
    stakes = ((word_of(button), button.detail) for button in offered)
    return [f"{word} ({stake})" if stake else word for word, stake in stakes]


def prompt(scene: Scene) -> str:
    question, words = scene.question + "." * scene.question[-1:].isalnum(), _own_words()
    if isinstance(scene.body, Page) and scene.body.entry:
        return f"{question} " + gettext("Also: {others}.", others=f"{words['cancel']}, {words['quit']}")
    answers = [typed_card(tile.card) for tile in tiles_of(scene) if tile.card and tile.playable and tile.offered]
    if rows := rows_of(scene):
        answers.append(gettext("1 to {last}", last=len(rows)) if len(rows) > 1 else "1")
    answers += _offered(scene.answers)
    reports = [words["hand"], words["trick"], words["scores"]] if isinstance(scene.body, Tabletop) else []
    others = ", ".join(other for other in (*_offered(scene.tools), *reports, words["quit"]) if other not in answers)
    if not answers:
        return (f"{question} " + gettext("Answers: {answers}.", answers=others)).strip()
    listing = gettext("Answers: {answers}. Also: {others}.", answers=", ".join(answers), others=others)
    return f"{question} {listing}".strip()
