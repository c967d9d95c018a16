"""Turns an app into frames, and takes its person's messages. It uses no socket, thread or event loop."""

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
from knaves.ui.typed_actions import engine_spelling
from knaves.ui.web.wire import ClientMessage, CloseCode, Commands, Frame, Layer, decode, to_json

LOG_LINES = 60


@dataclass(eq=False)
class Viewer:
    """A page or terminal that shows the app. `send` takes a frame as JSON, or the code with which to close."""

    send: Callable[[str | CloseCode], object]
    tab: str = ""
    heard: int = 0  # The number of its last message.


class RemoteApp:
    """An app that outlives its connections. Its screens stand still while it has none.

    The owner calls `tick` whenever `app.wake` is called, and after the delay that the last `tick` returned. `opening`
    pushes the first screens. The `router` opens the screen that an address names; without one, addresses are ignored.
    """

    def __init__(
        self, app: App, opening: Callable[[App], object], router: Callable[[App, str], object] | None = None
    ) -> None:
        self.app = app
        self.viewer: Viewer | None = None
        self._opening, self._router = opening, router
        self._tab_last_used = ""
        self._numbers: WeakKeyDictionary[Screen, int] = WeakKeyDictionary()
        self._counter = count()
        self._asked: object = None
        self._question = 0
        self._offered_since: dict[tuple[int, str, str], int] = {}
        self._sent = ""
        app.is_connected = False

    def connect(
        self, send: Callable[[str | CloseCode], object], plain: bool = False, *, tab: str = "", by_hand: bool = True
    ) -> Viewer:
        """A new viewer takes over from the one before, unless it reconnects by itself and the other was used later.

        `tab` names a page or terminal for as long as it is open.
        """
        viewer, app = Viewer(send, tab), self.app
        if self.viewer and not by_hand and tab not in (self.viewer.tab, self._tab_last_used):
            send(CloseCode.TAKEN_OVER)
            return viewer
        if self.viewer:
            self.viewer.send(CloseCode.TAKEN_OVER)
        if by_hand:
            self._tab_last_used = tab
        self.viewer, self._sent = viewer, ""
        app.plain, app.on_page = plain, False
        app.run(partial(app.set_connected, True))
        app.run(app.top.shown if app.screens else partial(self._opening, app))
        app.wake()
        return viewer

    def disconnect(self, viewer: Viewer) -> None:
        if viewer is self.viewer:
            self.viewer = None
            self.app.run(partial(self.app.set_connected, False))

    def dismiss(self, code: CloseCode) -> None:
        if viewer := self.viewer:
            viewer.send(code)
            self.disconnect(viewer)

    def tick(self) -> float | None:
        """Runs a job if one is due, and sends a frame if it has changed. Returns the seconds until the next job."""
        app = self.app
        if self.viewer is None:
            return None
        if app.screens and app.delay() == 0:
            app.step()
        if not app.screens or self.viewer is None:
            self.dismiss(CloseCode.LEFT)
            return None
        self._show(self.viewer)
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
        if viewer is not self.viewer or not self.app.screens or message.number <= viewer.heard:
            return
        viewer.heard = message.number
        scene = self._top_scene()
        if message.address:
            self._open(message.address.removeprefix("#"))
        elif message.back:
            self._go_back(message.back)
        elif self._is_in_time(message) and (command := self._command(scene, message)):
            self._tab_last_used = viewer.tab
            # The same question may come again at once, as when a drawn card does not fit either.
            if any(answer.command is command and answer.key not in STEPPING_KEYS for answer in scene.answers):
                self._question += 1
                self._offered_since.clear()
            self.app.run(command)
        if self.app.screens:
            self.app.wake()
        else:
            self.dismiss(CloseCode.LEFT)

    def _is_in_time(self, message: ClientMessage) -> bool:
        """A tap counts although the question has moved on, if its button has been on offer, unchanged, all along."""
        id = message.run.rpartition("/")[0]
        since = (since for (_, offered, _), since in self._offered_since.items() if offered == id)
        return next(since, self._question) <= message.question <= self._question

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
        to_json(scene, commands)
        command = commands.get(message.run)
        takes_text = message.run.endswith("/submit")
        return partial(command, message.text.strip()) if command and takes_text else command

    def _typed(self, line: str) -> None:
        is_at_a_table = isinstance(self.app.top.scene().body, Tabletop)
        if not self.app.top.typed(engine_spelling(line) if is_at_a_table and " " not in line.strip() else line):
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
        offered = [(answer.id, answer.detail) for answer in scene.answers if answer.enabled]
        offered += [(tool.id, "") for tool in scene.tools if tool.enabled]
        keys = ((self._number(screen), *button) for button in offered)
        self._offered_since = {key: self._offered_since.get(key, self._question) for key in keys}
        return scene

    def _number(self, screen: Screen) -> int:
        if screen not in self._numbers:
            self._numbers[screen] = next(self._counter)
        return self._numbers[screen]

    def _layers(self) -> list[Layer]:
        layers: list[Layer] = []
        for screen in reversed(self.app.screens):
            scene = self.app.scene(screen) if layers else self._top_scene()
            if isinstance(table := scene.body, Tabletop) and (cut := len(table.log) - _lines_sent(table)) > 0:
                scene = replace(scene, body=replace(table, log=table.log[cut:], log_start=table.log_start + cut))
            layers.append(Layer(self._number(screen), scene))
            if not is_dialog(scene):
                break
        return layers[::-1]

    def _show(self, viewer: Viewer) -> None:
        """Sends a frame only if it differs from the last, so that not even its arrival tells of anything unseen."""
        app = self.app
        layers = self._layers()
        bell, buzz, app.ringing, app.buzzing = app.ringing, app.buzzing, False, False
        with app.in_own_language():
            notices = app.take_notices()
        frame = Frame(
            layers,
            self._question,
            viewer.heard,
            app.busy,
            notices,
            app.warning,
            bell,
            app.storage.settings.four_colours,
            app.full_screen,
            language=app.language,
            sound=app.storage.settings.sound,
            one_tap=app.storage.settings.one_tap,
            buzz=buzz,
            address=self._address(),
            depth=len(app.screens) - 1,
        )
        text = to_json(frame, {})
        if bell or buzz or notices or text != self._sent:
            self._sent = text
            viewer.send(text)


def _lines_sent(table: Tabletop) -> int:
    """The whole of this deal, and early in a deal the end of the one before."""
    return max(LOG_LINES, table.deal_log_length)
