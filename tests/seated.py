"""A person at the table without a terminal: keys and typed lines go in, scenes and 80x24 pictures come out."""

import random
from types import SimpleNamespace

from knaves.players.base import fair_actions
from knaves.session import effects
from knaves.session.options import TableOptions
from knaves.session.runners import FakeRunner
from knaves.session.seating import seat_players
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.controls import buttons_of, command_for_key, command_for_line, is_dialog, tiles_of
from knaves.ui.screens.match import resume_match, sit_down, start_match
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.viewport import Viewport

QUIET = ("pass", "keep", "stand", "stay")


def script_rivals(monkeypatch, actions):
    """The rivals take these actions in order, each as soon as it is legal. Until then they keep quiet."""
    script = actions.split()
    planned = {}

    def choose(view):
        if view not in planned:
            quiet = next((action for action in QUIET if action in view.legal), view.legal[0])
            planned[view] = script.pop(0) if script and script[0] in view.legal else quiet
        return planned[view]

    monkeypatch.setattr(effects, "computer", lambda level, seed: SimpleNamespace(choose=choose))


def start(storage, game, seed=None, **options):
    """The open screen of a new match. Its clock is a fake one."""
    app = App(storage, runner=FakeRunner())
    app.push(start_match(app, game, seed=seed, **options))
    return app.top


def resume(storage, save):
    app = App(storage, runner=FakeRunner())
    app.push(resume_match(app, save))
    return app.top


def pass_time(app, seconds):
    """Lets game time pass on the app's fake clock, and runs each job when it is due."""
    end = app.runner.time + seconds
    while app.screens and (delay := app.delay()) is not None and app.runner.time + delay <= end:
        app.runner.time += delay
        app.step()
    app.runner.time = end


def step(screen):
    """Whatever happens next by itself, or else one action of the person's."""
    if screen.is_busy:
        screen.app.runner.time += screen.app.delay()
        screen.app.step()
    elif screen.model.deal_is_over:
        screen.next_deal()
    else:
        screen.act(fair_actions(screen.view)[0])


class Seated:
    """At a match that is given, or at a new one of the game that is named."""

    def __init__(self, match, home=None, seat=0, plain=False, settle=True, settings=None, **start):
        self.app = App(Storage(home), plain, FakeRunner())
        self.app.storage.change_settings(**settings or {})
        self._settling = settle
        if isinstance(match, str):
            screen = start_match(self.app, match, seat=seat, **{"levels": ["easy"], **start})
        else:
            screen = sit_down(self.app, match, seat_players(match, seat, ["easy"]), seat, TableOptions())
        self._run(lambda: self.app.push(screen))

    def _run(self, command):
        assert command, f"that does nothing in\n{self.picture}"
        self.app.run(command)
        if self._settling:
            self.app.settle()
        return self

    @property
    def session(self):
        """The match's own screen, with its `match` and `view`."""
        return self.app.screens[0]

    @property
    def scene(self):
        return self.app.top.scene()

    @property
    def log(self):
        return list(self.app.screens[0].scene().body.log)

    @property
    def actions(self):
        return [action for deal in self.session.match.record()["deals"] for action in deal["actions"]]

    @property
    def answers(self):
        return [button.caption for button in self.scene.answers if button.enabled and not button.hidden]

    @property
    def facts(self):
        return {fact.label: fact.value for fact in self.scene.facts}

    @property
    def picture(self):
        scenes = [screen.scene() for screen in self.app.screens]
        bottom = max(place for place, scene in enumerate(scenes) if not is_dialog(scene))
        layers = [(scene, Viewport()) for scene in scenes[bottom:]]
        return "\n".join("".join(row) for row in draw_window(80, 24, layers, Look()).chars)

    def missing_from_the_picture(self):
        scene, picture = self.scene, " ".join(self.picture.split())
        buttons = [button.caption for button in (*scene.answers, *scene.tools) if not button.hidden]
        facts = [*scene.facts, *(fact for seat in scene.body.seats for fact in seat.facts)]
        said = [scene.message, scene.question, *buttons, *(f"{fact.label} {fact.value}" for fact in facts)]
        return [text for text in (*said, *scene.body.centre.caption.split()) if text not in picture]

    def press(self, *keys):
        for key in keys:
            self._run(command_for_key(self.scene, key))
        return self

    def type(self, line):
        return self._run(command_for_line(self.scene, line) or (lambda: self.app.top.typed(line)))

    def choose(self, card):
        return self._run(next(tile.command for tile in tiles_of(self.scene) if tile.card == card))

    def play(self, *cards):
        for card in cards:
            self.choose(card).press("P")
        return self

    def moves(self, seed):
        """Until the match is over, yields a random one of the cards and answers on offer, for the caller to take."""
        chance = random.Random(seed)
        while not self.session.match.winners:
            scene = self.scene
            answers = [button for button in scene.answers if button.enabled and not button.hidden]
            answers = [button for button in answers if button.id != "review"]
            cards = [tile for tile in scene.body.hand.slots if tile and tile.offered and tile.playable]
            asked_further = any(button.id == "cancel" for button in buttons_of(scene))
            yield chance.choice(answers if asked_further else answers + cards)
