"""Plain lines for a table that others play at too: news is told as it comes, also while the prompt is open."""

import os
import sys
from queue import SimpleQueue
from threading import Thread

from knaves.ui.app import App
from knaves.ui.scene import Scene
from knaves.ui.terminal.plain import PlainLoop, only_to_read, prompt, read_line


class LivePlainLoop(PlainLoop):
    """At a terminal one may type at any moment, as to knock. Lines from a pipe wait for their prompts."""

    def __init__(self, app: App, unicode: bool) -> None:
        super().__init__(app, unicode)
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._typing = bool(sys.stdin) and sys.stdin.isatty()

    def run(self) -> None:
        app = self._app
        Thread(target=self._listen, daemon=True).start()
        while app.screens:
            with app.in_own_language():
                app.woken.clear()
                scene, asked = app.scene(app.top), not app.busy
                self._tell(scene, waiting=asked)
                if app.delay() == 0:
                    app.step()
                elif asked and only_to_read(scene):
                    app.run(scene.answers[0].command)
                elif not self._take_line(scene, asked):
                    return

    def _take_line(self, scene: Scene, asked: bool) -> bool:
        """Obeys a typed line, or if none is due, waits for anything to happen. False at the end of the input."""
        app = self._app
        if not app.top.is_stale:
            self._say(*self._news("prompt", [prompt(scene) if asked else scene.question]))
        if self._lines.empty() or app.top.is_stale or not (asked or self._typing):
            app.woken.wait()
            return True
        if (line := self._lines.get()) is None:
            return False
        self._told[app.top].parts.pop("prompt")
        self._obey(scene, line)
        return True

    def _listen(self) -> None:
        # Unbuffered, since Python cannot shut down while a thread holds the lock of its standard input.
        with open(sys.stdin.fileno() if sys.stdin else os.devnull, "rb", 0, closefd=not sys.stdin) as stream:
            line: str | None = ""
            while line is not None:
                self._lines.put(line := read_line(stream))
                self._app.wake()
