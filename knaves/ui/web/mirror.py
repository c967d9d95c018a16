"""Screens that show a server's frames, so that the terminal's renderers draw a table that is somewhere else."""

import os
import re
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from knaves.support.errors import KnavesError
from knaves.support.files import write_atomically
from knaves.support.language import N_, gettext
from knaves.support.text import printable
from knaves.ui.app import App, Screen
from knaves.ui.scene import Command, Download, Page, Row, Scene
from knaves.ui.web.client import Client
from knaves.ui.web.wire import ClientMessage, Frame, Layer, read_frame

LINE_DOWN = N_("The connection is lost. Trying again...")
LONGEST_TEXT = 200
LONGEST_FILE_NAME = 60


class MirrorScreen(Screen):
    def __init__(self, mirror: "Mirror", layer: Layer) -> None:
        super().__init__(mirror.app)
        self.mirror, self.layer = mirror, layer

    def scene(self) -> Scene:
        """A file that a browser would download becomes a row that saves it."""
        scene = self.layer.scene
        if not isinstance(page := scene.body, Page):
            return scene
        blocks = [
            Row("download", block.text, partial(self._save, block)) if isinstance(block, Download) else block
            for block in page.blocks
        ]
        return replace(scene, body=replace(page, blocks=blocks))

    def _save(self, download: Download) -> None:
        """The server chooses only letters and digits of the name, and no file is overwritten."""
        stem = re.sub(r"[^\w-]", "", download.name.removesuffix(".json"), flags=re.ASCII)[:LONGEST_FILE_NAME]
        paths = (Path(f"record-{stem}{f'-{number}' * (number > 1)}.json").absolute() for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        write_atomically(path, download.content, overwrite=False)
        self.app.notify(gettext("Saved as {file}.", file=printable(str(path))))

    @property
    def is_stale(self) -> bool:
        return self.mirror.is_stale

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.mirror.is_busy

    def shown(self) -> None:
        self.mirror.watch()

    def typed(self, line: str) -> bool:
        self.mirror.give(text=line)
        return True


class Mirror:
    """Keeps the app's screens like the server's layers."""

    def __init__(self, app: App, client: Client) -> None:
        self.app, self._client = app, client
        client.language = app.language
        self._frame = self._read(client.open())
        app.forced_language = self._frame.language
        self._text: str | None = ""  # The message last caught up with, or None while the line is down.
        client.changed, app.is_remote = self._news, True

    @property
    def is_stale(self) -> bool:
        return self._text is not None and self._frame.heard < self._client.orders

    @property
    def is_busy(self) -> bool:
        return self._frame.busy or self._text is None or self.is_stale

    def first_screen(self) -> Screen:
        return MirrorScreen(self, self._frame.layers[0])

    def give(self, run: str = "", text: str = "") -> None:
        self._client.send(ClientMessage(self._frame.question, 0, run[:LONGEST_TEXT], text=text[:LONGEST_TEXT]))
        self.watch()

    def watch(self) -> None:
        """Leaves the top screen a job to catch up, if there is news."""
        client = self._client
        self.app.top.cancel_jobs()
        if client.latest != self._text or client.farewell or client.error:
            self._news()

    def _news(self) -> None:
        """Called on either thread. If the top screen changes meanwhile, `watch` follows and finds the same news."""
        for screen in self.app.screens[-1:]:
            screen.after(0, self._catch_up)
        self.app.wake()

    def _read(self, text: str) -> Frame:
        return read_frame(text, self._remote_command)

    def _remote_command(self, name: str) -> Command:
        return partial(self.give, name)

    def _catch_up(self) -> None:
        client, app = self._client, self.app
        text = client.latest
        try:
            if text and text != self._text:
                self._show(self._read(text))
        except KnavesError as error:
            client.error = error
        if client.farewell or client.error:
            app.quit()
            return
        if text is None and self._text is not None:
            app.notify(gettext(LINE_DOWN))
        self._text = text
        self.watch()

    def _show(self, frame: Frame) -> None:
        app = self.app
        kept = {screen.layer.screen: screen for screen in app.screens if isinstance(screen, MirrorScreen)}
        screens = [kept.get(layer.screen) or MirrorScreen(self, layer) for layer in frame.layers]
        for screen, layer in zip(screens, frame.layers, strict=True):
            screen.layer = layer
            screen.cancel_jobs()
        self._frame, app.screens[:] = frame, screens
        app.forced_language = frame.language  # Cards are read and typed in the letters of the server's texts.
        app.ringing, app.full_screen = frame.bell and app.storage.settings.sound, frame.full_screen
        for notice in filter(None, (*frame.notices, frame.warning)):
            app.notify(notice)
