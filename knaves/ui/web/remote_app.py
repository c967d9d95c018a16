"""The screens behind one link, and the connections that show them."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

from knaves.support.text import quoted
from knaves.ui.app import App, Screen
from knaves.ui.controls import command_for_key, is_dialog
from knaves.ui.repeats import STEPPING_KEYS
from knaves.ui.scene import Command, Page, Scene, Tabletop
from knaves.ui.web.wire import ClientMessage, CloseCode, Commands, Frame, Layer, encode

LOG_LINES = 60


class Outbox:
    """Holds only the latest frame, so a slow connection skips frames instead of piling them up."""

    def __init__(self) -> None:
        self._latest: str | CloseCode = ""
        self._filled = asyncio.Event()

    @property
    def closing(self) -> bool:
        return isinstance(self._latest, CloseCode)

    def put(self, message: str | CloseCode) -> None:
        if not self.closing:
            self._latest = message
            self._filled.set()

    async def take(self) -> str | CloseCode:
        await self._filled.wait()
        self._filled.clear()
        return self._latest


class Clock:
    """Runs an app's jobs on the event loop as they fall due, and calls `changed` after whatever may have changed it."""

    def __init__(self, app: App, changed: Callable[[], object]) -> None:
        self._app, self._changed = app, changed
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.Handle | None = None
        self._woken = False
        self.running = True
        app.wake = self.wake

    def wake(self) -> None:
        """May be called from any thread, also after the server has stopped."""
        if not self._woken:
            self._woken = True
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._tick)

    def _tick(self) -> None:
        self._woken = False
        if self._timer:
            self._timer.cancel()
        if not (self.running and self._app.screens):
            return
        if self._app.delay() == 0:
            self._app.step()
        self._changed()
        if self._app.screens and (delay := self._app.delay()) is not None:
            self._timer = self._loop.call_later(delay, self.wake)


class RemoteApp:
    """An app that outlives its connections. It stands still while it has none.

    A new connection takes over from the one before, unless the station is for a `crowd`, which can only look.
    """

    def __init__(self, app: App, opening: Callable[[App], object], crowd: bool = False) -> None:
        self.app, self.crowd = app, crowd
        self.outboxes: set[Outbox] = set()
        self._opening = opening
        self._clock = Clock(app, self._show)
        self._numbers: WeakKeyDictionary[Screen, int] = WeakKeyDictionary()
        self._counter = count()
        self._asked: object = None
        self._question = self._heard = 0
        self._sent = ""

    def connect(self, plain: bool) -> Outbox:
        if not self.crowd:
            self.dismiss(CloseCode.TAKEN_OVER)
        self.app.plain = plain
        if self.app.screens:
            self.app.top.shown()
        else:
            self.app.run(partial(self._opening, self.app))
        self.outboxes.add(outbox := Outbox())
        self._heard, self._sent, self._clock.running = 0, "", True
        self._clock.wake()
        return outbox

    def disconnect(self, outbox: Outbox) -> None:
        self.outboxes.discard(outbox)
        self._clock.running = bool(self.outboxes)

    def dismiss(self, farewell: CloseCode) -> None:
        for outbox in list(self.outboxes):
            outbox.put(farewell)
            self.disconnect(outbox)

    def obey(self, outbox: Outbox, order: ClientMessage) -> None:
        if self.crowd or outbox not in self.outboxes or order.number <= self._heard:
            return
        self._heard = order.number
        scene = self._top_scene()
        if order.question == self._question and (command := self._command(scene, order)):
            # The same question may come again at once, as when a drawn card does not fit either.
            self._question += any(
                answer.command is command and answer.key not in STEPPING_KEYS for answer in scene.answers
            )
            self.app.run(command)
        if self.app.screens:
            self._clock.wake()
        else:
            self.dismiss(CloseCode.LEFT)

    def _command(self, scene: Scene, order: ClientMessage) -> Command | None:
        if order.key:
            return command_for_key(scene, order.key)
        if not order.run:
            return partial(self._typed, order.text)
        commands: Commands = {}
        encode(scene, commands)
        command = commands.get(order.run)
        if isinstance(scene.body, Page) and (entry := scene.body.entry) and command is entry.submit:
            return partial(entry.submit, order.text.strip())
        return command

    def _typed(self, line: str) -> None:
        if not self.app.top.typed(line):
            self.app.notify(f"{quoted(line)} is not one of the answers.")

    def _top_scene(self) -> Scene:
        """Also notes whether it asks something new."""
        screen = self.app.top
        scene = screen.scene()
        asked = (
            self._number(screen),
            scene.title,
            scene.question,
            [(answer.id, answer.detail) for answer in scene.answers],
        )
        self._question += asked != self._asked
        self._asked = asked
        return scene

    def _number(self, screen: Screen) -> int:
        if screen not in self._numbers:
            self._numbers[screen] = next(self._counter)
        return self._numbers[screen]

    def _layers(self) -> list[Layer]:
        layers: list[Layer] = []
        for screen in reversed(self.app.screens):
            scene = screen.scene() if layers else self._top_scene()
            if isinstance(table := scene.body, Tabletop) and (cut := len(table.log) - LOG_LINES) > 0:
                scene = replace(scene, body=replace(table, log=table.log[cut:], log_start=table.log_start + cut))
            layers.append(Layer(self._number(screen), scene))
            if not is_dialog(scene):
                break
        return layers[::-1]

    def _show(self) -> None:
        """Sends a frame only if it differs from the last, so that not even its arrival tells of anything unseen."""
        app = self.app
        if not app.screens:
            self.dismiss(CloseCode.LEFT)
            return
        layers = self._layers()
        bell, app.ringing = app.ringing, False
        frame = Frame(
            layers,
            self._question,
            self._heard,
            bool(app.top.jobs),
            app.take_notices(),
            app.warning,
            bell,
            app.storage.settings.four_colours,
            app.full_screen,
        )
        text = json.dumps(encode(frame, {}), separators=(",", ":"))
        if bell or text != self._sent:
            self._sent = text
            for outbox in self.outboxes:
                outbox.put(text)
