"""A whole server without sockets or threads, on a fake clock, and people who read its frames as the page does."""

import json
from functools import cached_property
from itertools import count
from secrets import token_hex

from knaves.games import GAMES
from knaves.session.agenda import Agenda
from knaves.session.hosting.members import RoomMember
from knaves.session.hosting.room_state import Chair
from knaves.session.hosting.rooms import Rooms
from knaves.session.runners import FakeRunner
from knaves.storage import Storage
from knaves.ui.web.lobby import Lobby, Machinery, ServerLinks
from knaves.ui.web.wire import ClientMessage, CloseCode

OWNER, CLUB = "0" * 32, "f" * 32
NAMES = ["Ben", "Cas", "Dirk", "Els", "Fien", "Gert", "Hein"]


def parts(data, kind):
    """Every object of that type, at any depth."""
    if isinstance(data, dict):
        yield from [data] * (data.get("type") == kind)
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from parts(item, kind)


class FrameReader:
    """Whoever inherits this appends each frame to `received`, and forgets `frame`."""

    @cached_property
    def frame(self):
        return json.loads(self.received[-1])

    @property
    def scene(self):
        return self.frame["layers"][-1]["scene"]

    @property
    def hand(self):
        return [tile for tile in self.scene["body"]["hand"]["slots"] if tile]

    @property
    def cards(self):
        return [tile["card"] for tile in self.hand]

    @property
    def at_table(self):
        return self.scene["body"]["type"] == "Tabletop"

    @property
    def notices(self):
        return [notice for text in self.received for notice in json.loads(text)["notices"]]

    def controls(self):
        """The commands of the buttons and rows on offer, by their labels."""
        offered = [*parts(self.scene, "Row"), *parts(self.scene, "Button")]
        return {each["label"]: each["command"] for each in offered if each["enabled"]}

    def value(self, label):
        return next(row["value"] for row in parts(self.scene, "Row") if row["label"] == label)

    def badges(self, name):
        return next(seat["badges"] for seat in parts(self.frame, "SeatPanel") if seat["name"] == name)

    def quiet_move(self):
        """The command of a plain way to go on: no knock, bluff, call or rematch."""
        controls = self.controls()
        reds = sum(tile["card"][1] in "HD" for tile in self.hand)
        colour = "Red" if 2 * reds > len(self.hand) else "Black"
        quiet = ("Next deal", "Keep", "Pass", "Stay", "Stand", "Move on", "Draw", colour, "Suit")
        if label := next((label for label in quiet if label in controls), None):
            return controls[label]
        if anyway := next((label for label in controls if label.endswith("anyway")), None):
            return controls[anyway]
        return None if "Tally" in controls else next(tile["named"] for tile in self.hand if tile["playable"])


def setup_choices(game, seats, choices):
    """What the rows of Invite friends must say, for these levels of the other seats."""
    wanted = {"Game": GAMES[game].title, **({"Players": str(len(seats) + 1)} if game == "toepen" else {}), **choices}
    for seat, level in enumerate(seats, 2):
        wanted[f"Seat {seat}"] = "a friend, by link" if level == "human" else f"computer, {level}"
    return wanted


def stored_table(storage, match, levels=None, host_seat=0, device=""):
    """Stores a hosted table at this match, for a server to take up. `levels` are by seat, and by default all human."""
    levels, names = levels or ["human"] * match.seats, ["Ann", *NAMES]
    rooms = Rooms(storage, lambda: Agenda(FakeRunner(), lambda: None))
    room = rooms.open_table(match.game.name, match.rules.spelled(), levels[1:], device=device, name=names[host_seat])
    for seat, level in enumerate(levels):
        if level == "human" and seat != host_seat:
            room.state.members.append(RoomMember(seat + 2, token_hex(16), names[seat]))
        number = room.state.host if seat == host_seat else seat + 2
        room.state.chairs[seat] = Chair(number) if level == "human" else Chair(level=level)
    room.start_match(match)
    return room


class Evening:
    """A new one on the same folder is the server started again after a kill."""

    def __init__(self, home=None, runner=None, **settings):
        self.storage, self.runner = Storage(home), runner or FakeRunner()
        if settings:
            self.storage.change_settings(**settings)
        self._due = {}
        machinery = Machinery(owner=self.runner, moves=self.runner, analysis=self.runner, ticker=self._ticker)
        self.lobby = Lobby(self.storage, machinery, ServerLinks("http://127.0.0.1/", True), OWNER, CLUB)

    def _ticker(self, tick):
        return lambda: self._due.update({tick: self.runner.time})

    def wait(self, seconds=0.0):
        end = self.runner.time + seconds
        while self._due and (due := min(self._due.values())) <= end:
            tick = min(self._due, key=self._due.get)
            del self._due[tick]
            self.runner.time = max(due, self.runner.time)
            if (delay := tick()) is not None:
                self._due.setdefault(tick, self.runner.time + delay)
        self.runner.time = max(end, self.runner.time)

    def visit(self, link=OWNER, device=None, **how):
        return Person(self, link.removesuffix("/")[-32:], device or token_hex(16), **how)

    def join(self, link, name, sit=True):
        person = self.visit(link).enter(name)
        return person.press("Take a seat") if sit else person

    def invite(self, game, seats, link=OWNER, name="Ann", **choices):
        """Sets a table up through the menus. Gives its host and its link."""
        host = self.visit(link).press("Invite friends" if link == OWNER else "Open a table")
        for label, value in setup_choices(game, seats, choices).items():
            while host.value(label) != value:
                host.press(label)
        host.press("Invite").enter(name)
        return host, next(parts(host.scene, "Link"))["text"]

    def table(self, game, seats, **options):
        """As `invite`, with the guests seated. Gives everyone, the host first, and the link."""
        host, link = self.invite(game, seats, **options)
        return [host, *(self.join(link, name) for name in NAMES[: seats.count("human")])], link

    def play(self, people, until=lambda: False):
        """Everyone gives plain answers, until the condition holds or the match is over."""
        for _ in range(5000):
            if until() or all("Tally" in person.controls() for person in people):
                return
            asked = next((person for person in people if not person.frame["busy"]), None)
            asked.send(run=asked.quiet_move()) if asked else self.wait(0.5)
        raise AssertionError(f"the table is stuck at {[person.scene['question'] for person in people]}")


class Person(FrameReader):
    _tabs = count()

    def __init__(self, evening, token, device, plain=False):
        self.evening, self.token, self.device = evening, token, device
        self.received, self.arrivals, self.farewell = [], [], None
        self._tab, self._plain, self._numbers = str(next(self._tabs)), plain, count(1)
        self.connect()

    def connect(self, by_hand=True):
        self.farewell, self._remote = None, self.evening.lobby.remote_for(self.token, self.device)
        self._viewer = self._remote.connect(self._take, self._plain, tab=self._tab, by_hand=by_hand)
        self.evening.wait()
        return self

    @property
    def app(self):
        return self._remote.app

    def cut(self):
        self._remote.disconnect(self._viewer)
        self.evening.wait()
        return self

    def _take(self, message):
        if isinstance(message, CloseCode):
            self.farewell = message
        else:
            self.received.append(message)
            self.arrivals.append(self.evening.runner.time)
            vars(self).pop("frame", None)

    def send(self, question=None, **message):
        question = self.frame["question"] if question is None else question
        self._remote.obey(self._viewer, ClientMessage(question, next(self._numbers), **message))
        self.evening.wait()
        return self

    def press(self, *labels):
        for label in labels:
            assert label in self.controls(), (label, list(self.controls()), self.scene["question"])
            self.send(run=self.controls()[label])
        return self

    def enter(self, text):
        return self.send(run=self.scene["body"]["entry"]["submit"], text=text)
