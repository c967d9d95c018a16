"""Screens, and the stack that holds them.

A renderer's loop draws `app.scene(app.top)`, waits for input or `app.delay()`, and calls `app.run(command)` or
`app.step()`. Every command and callback runs on that one thread, and the scene is asked for again after each.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from datetime import date
from gettext import NullTranslations
from typing import TypeVar

from knaves.session.agenda import Agenda, Job
from knaves.session.runners import Runner, ThreadRunner
from knaves.storage import Storage
from knaves.support.errors import KnavesError
from knaves.support.language import best_language, gettext, reading_in, translations_of
from knaves.ui.scene import Command, Scene

T = TypeVar("T")
RETRY_SECONDS = 2.0


class Screen(ABC):
    """Gives a scene, whose buttons and cards carry its commands. Only the top screen's jobs run."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.jobs = app.new_agenda()

    @abstractmethod
    def scene(self) -> Scene:
        """What to show now. It must be quick and change nothing."""

    @property
    def address(self) -> str:
        """What follows the `#` in a link that opens this screen. If it is empty, that of the screen below counts."""
        return ""

    @property
    def is_busy(self) -> bool:
        """Whether something will happen without the person, so that plain mode does not prompt yet."""
        return bool(self.jobs)

    @property
    def is_stale(self) -> bool:
        """Whether the scene has yet to show the effect of the last command, as a server's may."""
        return False

    def shown(self) -> None:  # noqa: B027
        """Called on coming to the top: when pushed, and again whenever a screen above it closes."""

    def covered(self) -> None:  # noqa: B027
        """Called when another screen opens above this one."""

    def connection_changed(self) -> None:  # noqa: B027
        """Called, also under other screens, when the app's `is_connected` has changed."""

    def closed(self) -> None:  # noqa: B027
        """Called on leaving the stack, also when the program ends."""

    def typed(self, line: str) -> bool:
        """Takes a line of plain mode that is no button, row or card, such as `7H:suit`. False if it means nothing."""
        return False

    def after(self, seconds: float, command: Command) -> None:
        """Runs the command later. Plain mode does not wait: it runs every job before it prompts."""
        self.jobs.at(self.app.now() + seconds, command)

    def work(self, task: Callable[[], T], done: Callable[[T], object]) -> Job:
        """Runs `task` in the background, then `done` with its result. The task and its result must pickle."""
        with self.app.in_own_language():
            return self.jobs.work(task, done)

    def stream(self, task: Callable[[], Iterable[T]], each: Callable[[T | None], object]) -> None:
        """As `work`, for a task whose results come one by one. `each` gets them in turn, and then None."""
        with self.app.in_own_language():
            self.jobs.stream(task, each)

    def cancel_jobs(self) -> None:
        """Forgets every timer, and the result of all work under way."""
        self.jobs.clear()


class App:
    """One person's stack of screens, and what those share. The program ends when the stack is empty."""

    def __init__(self, storage: Storage, plain: bool = False, runner: Runner | None = None) -> None:
        self.storage = storage
        self.plain = plain
        self.runner = runner or ThreadRunner()
        self.device_language = "en"
        self.forced_language = ""  # From the command line. It overrides the setting.
        self.full_screen = False
        self.is_remote = False  # The screens are a server's, and may change at any moment.
        self.on_page = False  # A browser shows the screens, so files are picked and saved through the browser.
        self.site_url = ""  # The static site's own address, to which shared links lead. A server has none to give.
        self.is_guest = False  # The person is a server's guest, and must reach none of its files.
        self.is_connected = True  # False while a server has no page or terminal to show these screens on.
        self.ringing = self.buzzing = False
        self.copied = ""  # For the clipboard, until a renderer takes it.
        self.concealing = False  # What has been shown is secret from whoever looks next.
        self.screens: list[Screen] = []
        self.table_agendas: list[Agenda] = []  # Those of this person's own tables, which run under any screen.
        self.woken = threading.Event()
        self.wake: Callable[[], object] = self.woken.set
        self.timers = self.new_agenda()  # These run under any screen.
        self._notices: list[str] = []
        self._retried_at = self.now()

    def now(self) -> float:
        return self.runner.now()

    def today(self) -> date:
        return self.runner.today()

    def new_agenda(self) -> Agenda:
        return Agenda(self.runner, lambda: self.wake())  # A renderer replaces `wake` later.

    @property
    def language(self) -> str:
        return best_language([self.forced_language, self.storage.settings.language, self.device_language])

    @property
    def translations(self) -> NullTranslations:
        return translations_of(self.language)

    def in_own_language(self) -> AbstractContextManager[None]:
        """Inside this block, texts are in this person's language."""
        return reading_in(self.translations)

    def scene(self, screen: Screen) -> Scene:
        with self.in_own_language():
            return screen.scene()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def busy(self) -> bool:
        return self.top.is_busy

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.covered()
        self.screens.append(screen)
        screen.shown()

    def pop(self, count: int = 1) -> None:
        for _ in range(count):
            self._close_top()
        if self.screens:
            self.top.shown()

    def replace(self, screen: Screen, count: int = 1) -> None:
        """Puts the screen in the place of the top `count`."""
        for _ in range(count):
            self._close_top()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self._close_top()

    def _close_top(self) -> None:
        screen = self.screens.pop()
        screen.cancel_jobs()
        screen.closed()

    def bell(self) -> None:
        """Rings, if sound is on."""
        self.ringing = self.storage.settings.sound

    def nudge(self) -> None:
        """Rings, and buzzes a phone."""
        self.bell()
        self.buzzing = True

    def set_connected(self, is_connected: bool) -> None:
        if is_connected != self.is_connected:
            self.is_connected = is_connected
            for screen in list(self.screens):
                screen.connection_changed()

    def notify(self, notice: str) -> None:
        """Shows a line above whatever screen is open."""
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        notices, self._notices = self.storage.take_notices() + self._notices, []
        return notices

    @property
    def warning(self) -> str:
        """A line for renderers to keep in view over every screen. Empty while everything is saved."""
        with self.in_own_language():
            cause = self.storage.unsaved
            return cause and gettext("Cannot save ({cause}). Still trying.", cause=cause)

    def is_on(self, setting: str) -> bool:
        """Whether a switch is on. One that the person has never set is on at a table, and off in plain mode."""
        chosen = getattr(self.storage.settings, setting)
        return not self.plain if chosen is None else bool(chosen)

    def run(self, command: Command) -> None:
        """Runs a command. Bad input that its screen did not expect becomes a notice."""
        self.retry_saving()
        with self.in_own_language():
            try:
                command()
            except KnavesError as error:
                self.notify(str(error))

    def retry_saving(self) -> None:
        self._retried_at = self.now()
        self.storage.retry()

    def _next_agenda(self) -> Agenda | None:
        """The one whose job is due first."""
        due = {
            agenda: job.due or 0.0
            for agenda in (self.top.jobs, self.timers, *self.table_agendas)
            if (job := agenda.next_job())
        }
        return min(due, key=due.__getitem__, default=None)

    def _retry_delay(self) -> float | None:
        return max(0.0, self._retried_at + RETRY_SECONDS - self.now()) if self.storage.unsaved else None

    def delay(self) -> float | None:
        """Seconds until `step` has something to do, or None if only input or finished work can change anything."""
        agenda = self._next_agenda()
        delays = (None if agenda is None else agenda.delay(), self._retry_delay())
        return min((delay for delay in delays if delay is not None), default=None)

    def step(self) -> None:
        """Saves again if that is due. Else runs the next job, due or not; if there is only unfinished work, waits."""
        self.woken.clear()
        if self._retry_delay() == 0:
            self.retry_saving()
        elif (agenda := self._next_agenda()) is not None:
            self.run(agenda.step)
        elif self.busy:
            self.woken.wait()

    def settle(self) -> None:
        """Runs jobs without their pauses until the top screen needs the person."""
        while self.screens and self.busy:
            self.step()
