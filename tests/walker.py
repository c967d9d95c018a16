"""Walks through an app's screens: presses everything once, and plays every table that it comes to."""

import random
import re
from collections import Counter

from knaves.ui.controls import buttons_of, rows_of, tiles_of
from knaves.ui.scene import Page, Tabletop
from knaves.ui.screens.seat_screen import SeatScreen

# These end the walk, or leave a screen before the rest of it has been seen.
LEAVING = {"quit", "leave", "back", "close", "cancel", "language"}
MOST_MOVES, MOST_STEPS_THROUGH = 150, 8


class Walker:
    """`look` is called after every step. `wait` lets the computer players move, and `skipped` are ids not to press."""

    def __init__(self, app, look, wait=None, skipped=(), seed=0):
        self.app, self._look, self._wait = app, look, wait or app.settle
        self._skipped, self._dice = LEAVING | set(skipped), random.Random(seed)
        self._settings = app.storage.settings
        self._pressed, self._moves = set(), Counter()

    def run(self, command):
        self.app.run(command)
        if self.app.screens:
            self._look(self.app)
            self._wait()
        if self.app.screens:
            self._look(self.app)
        self.app.storage.settings = self._settings

    def walk(self):
        """Explores the top screen. False if that closed before everything on it had been pressed."""
        app, screen, depth = self.app, self.app.top, len(self.app.screens)
        while step := self._next_step(screen):
            name, command = step
            self._pressed.add(name)
            self.run(command)
            while len(app.screens) > depth or (len(app.screens) == depth and app.top is not screen):
                above, pressed = app.top, len(self._pressed)
                if self.walk():
                    self.run(app.pop) if app.screens and app.top is above else None
                elif len(self._pressed) > pressed:
                    self._pressed.discard(name)
            if screen not in app.screens:
                return False
        return True

    def _next_step(self, screen):
        scene = self.app.scene(screen)
        place = type(screen).__name__, re.sub(r"\d+", "", scene.title)
        at_table = isinstance(scene.body, Tabletop)
        offered = [*rows_of(scene), *scene.tools, *([] if at_table else scene.answers)]
        offered += [] if at_table else scene.body.posters
        if isinstance(scene.body, Page) and (entry := scene.body.entry) and (*place, "typing") not in self._pressed:
            return (*place, "typing"), lambda: entry.submit("?" * 40)
        for each in offered:
            name = (*place, re.sub(r":.*\d.*", "", each.id), getattr(each, "enabled", True))
            if (
                name not in self._pressed
                and self._skipped.isdisjoint(each.id.split(":"))
                and not (at_table and self._ends(each))
            ):
                return name, each.command
        return self._move(place, scene) if at_table else None

    @staticmethod
    def _ends(button):
        return button.id in ("restart", "new_match", "rematch")

    def _move(self, place, scene):
        """An answer that has not been given here yet, or else any way to play on."""
        answers = [answer for answer in scene.answers if answer.id not in self._skipped and not self._ends(answer)]
        for answer in answers:
            name = (*place, re.sub(r"\b\w\w\b", "", answer.id), answer.enabled)
            if name not in self._pressed:
                return name, answer.command
        self._moves[place] += 1
        if self._moves[place] > (MOST_MOVES if isinstance(self.app.top, SeatScreen) else MOST_STEPS_THROUGH):
            return None
        onward = [answer.command for answer in answers if answer.enabled and answer.id not in _LOOKING]
        asked_further = any(button.id == "cancel" for button in buttons_of(scene))
        cards = [] if asked_further else [tile for tile in tiles_of(scene) if tile.offered]
        playable = [tile for tile in cards if tile.playable or self._moves[place] < 10]
        commands = [*onward, *(tile.named or tile.command for tile in playable)]
        return (None, self._dice.choice(commands)) if commands else None


_LOOKING = {"review", "summary", "board", "figures", "solution", "share"}
