"""The curses table's loop: draw, wait, act."""

import time
from contextlib import ExitStack
from weakref import WeakKeyDictionary

from knaves.ui.app import App, Screen
from knaves.ui.controls import is_dialog, key_name
from knaves.ui.repeats import Press, RepeatGuard
from knaves.ui.scene import Command, Page, Scene, Tabletop
from knaves.ui.terminal.display import Display
from knaves.ui.terminal.drawing.canvas import Canvas
from knaves.ui.terminal.drawing.frame import Look, draw_window, fits
from knaves.ui.terminal.keyboard import CursesKeyboard, Keyboard
from knaves.ui.terminal.keys import INTERRUPT, REDRAW, SUSPEND, Click, Event, Paste
from knaves.ui.viewport import Viewport

NOTICE_SECONDS = 2.0
_WHEEL_STEPS = {"WheelUp": -1, "WheelDown": 1}


def run_curses(app: App, unicode: bool) -> None:
    """The terminal is restored however the loop ends."""
    with ExitStack() as stack:
        display = Display(unicode)
        stack.callback(display.close)
        keyboard = _open_keyboard(display)
        stack.callback(keyboard.close)
        app.wake = keyboard.wake
        Loop(app, display, keyboard).run()


def _open_keyboard(display: Display) -> Keyboard:
    try:
        from knaves.ui.terminal.posix import PosixKeyboard
    except ImportError:
        return CursesKeyboard(display)
    return PosixKeyboard(display)


class Loop:
    def __init__(self, app: App, display: Display, keyboard: Keyboard) -> None:
        self._app, self._display, self._keyboard = app, display, keyboard
        self._viewports: WeakKeyDictionary[Screen, Viewport] = WeakKeyDictionary()
        self._events: list[Event] = []
        self._guard = RepeatGuard()
        self._notices: list[str] = []
        self._noticed_at = 0.0

    def run(self) -> None:
        while self._app.screens:
            with self._app.in_own_language():
                layers = self._layers()
                canvas = self._draw(layers)
                self._act(canvas, *layers[-1])

    def _layers(self) -> list[tuple[Scene, Viewport]]:
        """The top screen's scene, over those that show behind it."""
        layers = []
        for screen in reversed(self._app.screens):
            scene, viewport = self._app.scene(screen), self._viewports.setdefault(screen, Viewport())
            viewport.follow(scene)
            layers.append((scene, viewport))
            if not is_dialog(scene):
                break
        return layers[::-1]

    def _draw(self, layers: list[tuple[Scene, Viewport]]) -> Canvas:
        if notices := self._app.take_notices():
            self._notices, self._noticed_at = list(dict.fromkeys(self._notices + notices)), time.monotonic()
        look = Look(self._app.full_screen, self._display.unicode, self._notices, self._app.warning)
        canvas = draw_window(*self._display.size(), layers, look)
        scene, viewport = layers[-1]
        if scene.question and scene.question != viewport.question:
            self._drop_typed_ahead()
        viewport.question = scene.question
        self._guard.follow(self._app.top, scene)
        ground = layers[0][0].body
        red_and_black = isinstance(ground, Tabletop) and ground.red_and_black
        self._display.show(canvas, self._app.storage.settings.four_colours and not red_and_black)
        if self._app.ringing:
            self._app.ringing = False
            self._display.ring()
        if self._app.copied:
            self._display.copy(self._app.copied)
            self._app.copied = ""
        return canvas

    def _drop_typed_ahead(self) -> None:
        """Reads rather than flushes, so that no half of a sequence is left behind, and no Ctrl+C or resize is lost."""
        typed = [*self._events, *self._keyboard.take_typed()]
        self._events = [event for event in (INTERRUPT, REDRAW) if event in typed]
        if typed:
            self._guard.took(_press_of(typed[-1]), None, time.monotonic())

    def _act(self, canvas: Canvas, scene: Scene, viewport: Viewport) -> None:
        """Returns after the first thing that may have changed the picture. In too small a window, play waits."""
        playing = fits(canvas.box.width, canvas.box.height)
        while True:
            if not self._events:
                delay = self._app.delay() if playing else None
                self._events = self._keyboard.wait(delay, playing and self._app.busy)
            if self._events:
                if self._take(self._events.pop(0), canvas, scene, viewport):
                    return
            elif playing and self._app.delay() == 0:
                self._app.step()
                return

    def _take(self, event: Event, canvas: Canvas, scene: Scene, viewport: Viewport) -> bool:
        if event == INTERRUPT:
            raise KeyboardInterrupt
        if event == REDRAW:
            self._display.forget()
            return True
        playing = fits(canvas.box.width, canvas.box.height)
        command = _command_for(event, canvas, scene, viewport) if playing else None
        if event == SUSPEND and command is None:
            command = self._suspend
        elif not playing:
            return False
        read = bool(self._notices) and time.monotonic() > self._noticed_at + NOTICE_SECONDS
        if read:
            self._notices = []
        press = _press_of(event)
        if not self._guard.allows(press, command, time.monotonic()):
            return read
        if command:
            self._app.run(command)
        self._guard.took(press, command, time.monotonic())
        return read or command is not None

    def _suspend(self) -> None:
        self._keyboard.suspend()
        self._events = [REDRAW]


def _press_of(event: Event) -> Press:
    return event.text if isinstance(event, Paste) else key_name(event) if isinstance(event, str) else event


def _command_for(event: Event, canvas: Canvas, scene: Scene, viewport: Viewport) -> Command | None:
    if isinstance(event, Click):
        return canvas.command_at(*event)
    if isinstance(event, Paste):
        return viewport.command_for_paste(scene, event.text)
    if step := _WHEEL_STEPS.get(event):
        return (lambda: viewport.move(step)) if isinstance(scene.body, Page) else None
    return viewport.command_for(scene, event)
