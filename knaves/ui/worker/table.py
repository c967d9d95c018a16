"""One person's screens, in the browser's worker that takes the place of a server."""

import json
from collections.abc import Callable
from pathlib import Path
from tempfile import gettempdir
from typing import SupportsBytes

from knaves.storage import Storage
from knaves.support.language import best_language, languages
from knaves.ui.app import App
from knaves.ui.router import open_address
from knaves.ui.screens.site_menu import SiteMenu
from knaves.ui.web.remote_app import RemoteApp
from knaves.ui.web.wire import CloseCode
from knaves.ui.worker.tasks import WorkerRunner


class BrowserTable:
    """The script `table.js` calls these methods, each while it has the saved files in `home` to itself.

    `device_languages` are the browser's, with commas between. `tell_page` passes background work on, and `wake`
    asks for a `tick`.
    """

    def __init__(
        self,
        home: str,
        site_url: str,
        device_languages: str,
        tell_page: Callable[[dict[str, object]], object],
        wake: Callable[[], object],
    ) -> None:
        self._runner = WorkerRunner(tell_page, lambda: self.app.language)
        self.app: App = App(Storage(Path(home), locking=False), runner=self._runner)
        app = self.app
        app.site_url, app.wake = site_url, wake
        app.device_language = best_language(device_languages.split(","))
        self._remote = RemoteApp(app, lambda app: app.push(SiteMenu(app)), router=open_address)
        self._frames: list[str] = []
        self._viewer = self._remote.connect(self._send)
        app.on_page = True

    def _send(self, frame: str | CloseCode) -> None:
        if isinstance(frame, CloseCode):
            raise RuntimeError(f"the screens were closed: {frame.name}")
        self._frames.append(frame)

    def receive(self, message: str) -> None:
        self._remote.receive(self._viewer, message)

    def deliver(self, job: int, result: SupportsBytes | None) -> None:
        self._runner.deliver(job, None if result is None else bytes(result))

    def tick(self) -> str:
        """As JSON: the new `frames`, and the `delay` in seconds after which to call again, if any."""
        delay = self._remote.tick()
        frames, self._frames = self._frames, []
        return json.dumps({"frames": frames, "delay": delay})

    def keep_own_changes(self, replace_folder: Callable[[], object]) -> None:
        """For a tab that could not store its changes while another tab stored its own: both are kept."""
        from knaves.storage.archive import export_data, import_data

        own = export_data(self.app.storage)
        replace_folder()
        import_data(self.app.storage, own.encode(), "this tab")


def home_frames() -> str:
    """As JSON, a newcomer's home screen by language. The build stores it, to be shown before Python has started."""

    def home_frame(language: str) -> object:
        table = BrowserTable(f"{gettempdir()}/{language}", "/", language, lambda message: None, lambda: None)
        return json.loads(json.loads(table.tick())["frames"][0])

    return json.dumps({language: home_frame(language) for language in languages()})
