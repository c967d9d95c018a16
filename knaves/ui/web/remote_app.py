"""Turns an app into frames, and takes its person's messages. It uses no socket, thread or event loop."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import quoted
from knaves.ui.app import App, Screen
from knaves.ui.controls import buttons_of, command_for_key, is_dialog
from knaves.ui.repeats import STEPPING_KEYS
from knaves.ui.scene import Command, Scene, Tabletop
from knaves.ui.web.wire import ClientMessage, CloseCode, Commands, Frame, Layer, decode, encode

LOG_LINES = 60


@dataclass(eq=False)
class Viewer:
    """A page or terminal that shows the app. `send` takes a frame as JSON, or the code with which to close."""

    send: Callable[[str | CloseCode], object]
    heard: int = 0  # The number of its last message.


class RemoteApp:
    """An app that outlives its connections. Its screens stand still while it has none.

    The owner calls `tick` whenever `app.wake` is called, and after the delay that the last `tick` returned. `opening`
    pushes the first screens. A new viewer takes over from the one before, unless this is for a `crowd`, which can only
    look. The `router` opens the screen that an address names; without one, addresses are ignored.
    """

    def __init__(
        self,
        app: App,
        opening: Callable[[App], object],
        crowd: bool = False,
        router: Callable[[App, str], object] | None = None,
    ) -> None:
        self.app, self.crowd = app, crowd
        self._router = router
        self.viewers: list[Viewer] = []
        self._opening = opening
        self._numbers: WeakKeyDictionary[Screen, int] = WeakKeyDictionary()
        self._counter = count()
        self._asked: object = None
        self._question = 0
        self._sent = ""

    def connect(self, send: Callable[[str | CloseCode], object], plain: bool = False) -> Viewer:
        if not self.crowd:
            self.dismiss(CloseCode.TAKEN_OVER)
        self.app.plain, self.app.on_page = plain, False
        self.app.run(self.app.top.shown if self.app.screens else partial(self._opening, self.app))
        self.viewers.append(viewer := Viewer(send))
        self._sent = ""
        self.app.wake()
        return viewer

    def disconnect(self, viewer: Viewer) -> None:
        if viewer in self.viewers:
            self.viewers.remove(viewer)

    def dismiss(self, code: CloseCode) -> None:
        for viewer in list(self.viewers):
            viewer.send(code)
            self.disconnect(viewer)

    def tick(self) -> float | None:
        """Runs a job if one is due, and sends a frame if it has changed. Returns the seconds until the next job."""
        app = self.app
        if not self.viewers:
            return None
        if app.screens and app.delay() == 0:
            app.step()
        if not app.screens:
            self.dismiss(CloseCode.LEFT)
            return None
        self._show()
        return app.delay()

    def receive(self, viewer: Viewer, text: str) -> None:
        """Takes a `ClientMessage` as JSON. A viewer that sends anything else is closed."""
        try:
            message = decode(ClientMessage, text)
        except NotationError:
            viewer.send(CloseCode.BAD_ORDER)
            self.disconnect(viewer)
        else:
            self.obey(viewer, message)

    def obey(self, viewer: Viewer, message: ClientMessage) -> None:
        if self.crowd or viewer not in self.viewers or message.number <= viewer.heard:
            return
        viewer.heard = message.number
        scene = self._top_scene()
        if message.address:
            self._open(message.address.removeprefix("#"))
        elif message.back:
            self._go_back(message.back)
        elif message.question == self._question and (command := self._command(scene, message)):
            # The same question may come again at once, as when a drawn card does not fit either.
            self._question += any(
                answer.command is command and answer.key not in STEPPING_KEYS for answer in scene.answers
            )
            self.app.run(command)
        if self.app.screens:
            self.app.wake()
        else:
            self.dismiss(CloseCode.LEFT)

    def _address(self) -> str:
        addresses = (screen.address for screen in reversed(self.app.screens))
        return next(filter(None, addresses), "/") if self._router else ""

    def _open(self, address: str) -> None:
        """A link without an address leaves the person where they were."""
        self.app.on_page = True
        if self._router and address not in ("", self._address()):
            self.app.run(partial(self._router, self.app, address))

    def _go_back(self, steps: int) -> None:
        """Leaves each screen by its own button, so that one which must ask first still asks. The last screen stays."""
        screens = self.app.screens
        wanted = max(1, len(screens) - steps)
        while (before := len(screens)) > wanted:
            scene = self.app.scene(self.app.top)
            leaving = (button.command for button in buttons_of(scene) if button.id in ("back", "leave"))
            self.app.run(next(leaving, None) or command_for_key(scene, "Escape") or self.app.pop)
            if len(screens) >= before:
                return

    def _command(self, scene: Scene, message: ClientMessage) -> Command | None:
        if message.key:
            return command_for_key(scene, message.key)
        if not message.run:
            return partial(self._typed, message.text)
        commands: Commands = {}
        encode(scene, commands)
        command = commands.get(message.run)
        takes_text = message.run.endswith("/submit")
        return partial(command, message.text.strip()) if command and takes_text else command

    def _typed(self, line: str) -> None:
        if not self.app.top.typed(line):
            self.app.notify(gettext("{typed} is not one of the answers.", typed=quoted(line)))

    def _top_scene(self) -> Scene:
        """Also notes whether it asks something new."""
        screen = self.app.top
        scene = self.app.scene(screen)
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
            scene = self.app.scene(screen) if layers else self._top_scene()
            if isinstance(table := scene.body, Tabletop) and (cut := len(table.log) - LOG_LINES) > 0:
                scene = replace(scene, body=replace(table, log=table.log[cut:], log_start=table.log_start + cut))
            layers.append(Layer(self._number(screen), scene))
            if not is_dialog(scene):
                break
        return layers[::-1]

    def _show(self) -> None:
        """Sends a frame only if it differs from the last, so that not even its arrival tells of anything unseen."""
        app = self.app
        layers = self._layers()
        bell, app.ringing = app.ringing, False
        frame = Frame(
            layers,
            self._question,
            self.viewers[0].heard,
            app.busy,
            app.take_notices(),
            app.warning,
            bell,
            app.storage.settings.four_colours,
            app.full_screen,
            address=self._address(),
            depth=len(app.screens) - 1,
        )
        text = json.dumps(encode(frame, {}), separators=(",", ":"))
        if bell or text != self._sent:
            self._sent = text
            for viewer in self.viewers:
                viewer.send(text)
