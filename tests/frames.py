"""Frames made in Python with no waiting, and the real page drawing them with no server behind it."""

import json
import random
from importlib.resources import files

from knaves.session.runners import FakeRunner
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.router import open_address
from knaves.ui.screens.menu import MainMenu
from knaves.ui.web.remote_app import RemoteApp

PAGE = files("knaves.ui.web") / "page"
TOUCH = {"has_touch": True, "is_mobile": True}
SCREENS = {
    "short phone": {"viewport": {"width": 360, "height": 560}, **TOUCH},
    "phone": {"viewport": {"width": 360, "height": 640}, **TOUCH},
    "sideways phone": {"viewport": {"width": 740, "height": 360}, **TOUCH},
    "tablet": {"viewport": {"width": 768, "height": 1024}, **TOUCH},
    "desktop": {"viewport": {"width": 1280, "height": 720}},
}
# Stands in for connection.js: a test calls `show` with a frame, and reads in `sent` what the page would have sent.
CONNECTION = """
export class Connection {
  constructor(listener) { Object.assign(window, { show: listener.frame, sent: [] }); }
  open() {}
  send(question, message) { window.sent.push(message); }
}"""
ENDINGS = {"leave", "review", "summary", "rematch", "new_match", "skip", "auto_pass", "practise", "next_study", "board"}


class PausableRunner(FakeRunner):
    is_working = True  # While this is false, background work is never finished.

    def work(self, task, finished):
        return super().work(task, finished) if self.is_working else lambda: None


class Tour:
    """One person's screens, worked by the commands of their frames. `frames` holds every frame that they were sent."""

    def __init__(self, home, first=None, **settings):
        storage = Storage(home)
        storage.change_settings(**{"level": "easy", **settings})
        self.app, self.frames = App(storage, runner=PausableRunner()), []
        self._remote = RemoteApp(self.app, lambda app: self._open(first), open_address)
        self._viewer = self._remote.connect(lambda text: self.frames.append(json.loads(text)))
        self.app.on_page = True
        self.settle()

    def _open(self, first):
        self.app.push(MainMenu(self.app))
        if first:
            self.app.push(first(self.app))

    @property
    def scene(self):
        return self.frames[-1]["layers"][-1]["scene"]

    def settle(self):
        """Lets the clock jump from one job to the next, until the person is needed."""
        while (delay := self._remote.tick()) is not None:
            self.app.runner.time += delay + 1e-6

    def send(self, **message):
        numbers = {"question": self.frames[-1]["question"], "number": self._viewer.heard + 1}
        self._remote.receive(self._viewer, json.dumps(numbers | message))
        self.settle()

    def run(self, command):
        self.send(run=command)

    def go(self, address):
        """Gives the frame that the address leads to."""
        self.send(address=f"#{address}")
        return self.frames[-1]

    def return_to(self, screens):
        """Closes what has opened since these were the screens, and opens again any that it replaced."""
        while self.app.screens != screens[: len(self.app.screens)]:
            self.app.run(self.app.pop)
        self.app.screens += screens[len(self.app.screens) :]
        self.settle()

    def press(self, *ids):
        """Buttons, rows and posters, by their ids. Gives the last frame."""
        for id in ids:
            assert f'"{id}/command"' in json.dumps(self.scene), f"no {id} in {self.scene}"
            self.run(f"{id}/command")
        return self.frames[-1]

    def play(self, seed, steps, prefer=()):
        """Answers and plays at random until the match is over. Answers with a `prefer`red id come first."""
        rng = random.Random(seed)
        for _ in range(steps):
            if self.scene["body"]["type"] != "Tabletop":
                break
            answers = [one for one in self.scene["answers"] if one["enabled"] and not one["hidden"]]
            answers = [one for one in answers if one["id"] not in ENDINGS]
            cards = [tile for tile in self.scene["body"]["hand"]["slots"] if tile and tile["command"]]
            cards = [tile for tile in cards if tile["playable"] and tile["offered"]]
            if any(answer["id"] in ("cancel", "no") for answer in answers):
                cards = []
            elif chosen := [tile for tile in cards if tile["selected"]]:
                cards = chosen
            if not (options := [one for one in answers if one["id"] in prefer] or answers + cards + cards):
                break
            self.run(rng.choice(options)["command"])
        return self


def open_page(browser, **options):
    """The page, ready for `show`. An error in its script fails the test that next draws on it."""

    def answer(route):
        name = route.request.url.rpartition("/")[2] or "index.html"
        if name == "connection.js":
            route.fulfill(body=CONNECTION, content_type="text/javascript")
        else:
            route.fulfill(path=PAGE / name)

    page = browser.new_page(**options)
    page.set_default_timeout(60_000)
    page.route("**/*", answer)
    page.goto("http://localhost/")
    return page


def show(page, frame):
    """Playwright passes one long text much faster than many small objects."""
    page.evaluate("(text) => show(JSON.parse(text))", json.dumps(frame))
