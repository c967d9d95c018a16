"""Seeded rough treatment of the real program. The tests take a small sample, and bench/speed/table.py a large one."""

import fcntl
import os
import random
import select
import signal
import string
import subprocess
import sys
import termios
import time
from collections import Counter
from pathlib import Path

import psutil
from terminal import KEYS, PATIENCE, Terminal, click_report, environment

from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.chooser import SLOT_KEYS
from knaves.ui.controls import command_for_line, tiles_of, word_of
from knaves.ui.screens.match import resume_match, start_match
from knaves.ui.terminal.narration import spoken

ODD_KEYS = ["\x1bOP", "\x1b[15~", "\x1b[1;5C", "\x1b[200~p1p\r\x1b[201~", "é", "\x00", "\x13", "\x1c", "\x1b[<64;9;9M"]
ESCAPE = "\x1b\x1b[I"  # With a report behind it, or the next key would follow soon enough to be read as Alt with it.
# Play gets nowhere unless the keys that play are the commonest, and those that give up the rarest.
KEY_WEIGHTS = (
    dict.fromkeys([*string.ascii_letters, *string.punctuation, *ODD_KEYS, *KEYS], 1)
    | dict.fromkeys(SLOT_KEYS.lower(), 4)
    | dict.fromkeys(["Enter", "Space", ESCAPE, "Right", "h", "c"], 25)
    | dict.fromkeys("aAnNxX", 0.2)
    | {"p": 100, "Ctrl+C": 0, "Ctrl+Z": 0}
)


class BlindTerminal(Terminal):
    """Keeps the output without drawing it, which would take longer than the program does."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.wait_for("Help", "Leave")
        self.process = psutil.Process(self.child.pid)
        self._keyboard = os.open(Path(f"/proc/{self.child.pid}/fd/0").readlink(), os.O_RDONLY | os.O_NOCTTY)

    def __exit__(self, *_):
        os.close(self._keyboard)
        super().__exit__()

    def settle(self):
        """Waits until the program has read all its input and sleeps. False if it has ended instead."""
        start = time.monotonic()
        while (waited := time.monotonic() - start) < PATIENCE:
            if select.select([self.child.child_fd], [], [], min(0.001 + waited / 2, 0.05))[0]:
                self.output = self.output[-4000:] + os.read(self.child.child_fd, 65536)
            elif (status := self.process.status()) == psutil.STATUS_ZOMBIE:
                return False
            elif status == psutil.STATUS_SLEEPING and not self._unread():
                return True
        raise AssertionError("the program hangs")

    def _unread(self):
        try:
            return any(fcntl.ioctl(self._keyboard, termios.FIONREAD, bytes(4)))
        except OSError:  # It is ending.
            return True


def _stir(table, dice):
    rows, columns = table.child.getwinsize()
    chance = dice.random()
    if chance < (0.01 if columns >= 80 and rows >= 24 else 0.3):
        sizes = [(24, 80), (dice.randint(24, 50), dice.randint(80, 170)), (dice.randint(1, 30), dice.randint(1, 90))]
        table.child.setwinsize(*dice.choices(sizes, (4, 2, 1))[0])
    elif chance > 0.85:
        table.send(click_report(dice.randrange(columns + 2), dice.randrange(rows + 2), dice.choice((0, 0, 0, 1, 2))))
    else:
        table.send(*dice.choices(list(KEY_WEIGHTS), KEY_WEIGHTS.values()))


def _arguments(game, dice):
    if game == "menu":
        return ()
    if game == "study":
        return "study", dice.choice(("knaves", "toepen")), 1
    return (
        "play",
        game,
        "--seed",
        dice.randrange(10**6),
        "--level",
        "easy",
        "--rule",
        f"max_deals={dice.choice((1, 9))}",
    )


def mash(game, events, seed, home):
    """Sends random keys, clicks and resizes to a game, `study` or `menu`. Returns how often it had to be started."""
    dice, starts = random.Random(seed), 0
    while events:
        starts += 1
        with BlindTerminal(*_arguments(game, dice), home=home) as table:
            while (running := table.settle()) and events:
                _stir(table, dice)
                events -= 1
            if running:
                table.child.kill(signal.SIGINT)
                deadline = time.monotonic() + PATIENCE
                while table.settle():
                    assert time.monotonic() < deadline, "Ctrl+C does not end the program"
            status = table.child.wait()
            assert status in (0, 130 * running) and b"Traceback" not in table.output, table.output[-3000:].decode()
    return starts


def _play_on(app, screen):
    """Gives the first answer to every question until the match ends. Returns the answers and the log."""
    answers = []
    app.push(screen)
    app.settle()
    while not screen.match.winners:
        scene = screen.scene()
        cards = [tile.card for tile in tiles_of(scene) if tile.playable and tile.offered]
        answers.append([*cards, *(word_of(answer) for answer in scene.answers if answer.enabled and answer.plain)][0])
        command_for_line(scene, answers[-1])()
        app.settle()
    return answers, list(screen.scene().body.log)


def kill_at_random(game, seed, kills, folder):
    """Kills a one-deal match `kills` times. Each save must open, hold every event shown, and lead to the same end.

    Returns how many kills found each of "unfinished" and "finished".
    """
    dice, found = random.Random(seed), Counter()
    app = App(Storage(folder / "whole"), plain=True)
    whole = start_match(app, game, seed=seed, levels=["easy"], rules={"max_deals": 1})
    answers, log = _play_on(app, whole)
    for kill in range(kills):
        home = folder / str(kill)
        arguments = ["play", game, "--seed", str(seed), "--level", "easy", "--rule", "max_deals=1", "--plain"]
        lines = _killed(arguments, answers, dice.randrange(1, len(log)), dice.uniform(0, 0.005), home)
        shown = iter(lines)
        events_shown = sum(spoken(event) in shown for event in log)
        app = App(Storage(home), plain=True)
        saves = app.storage.unfinished()
        assert events_shown and len(saves or app.storage.finished_matches()) == 1
        for save in saves:
            screen = resume_match(app, save)
            assert len(screen.scene().body.log) >= events_shown
            _play_on(app, screen)
            assert screen.match.record() == whole.match.record()
        assert app.take_notices() == []
        found["unfinished" if saves else "finished"] += 1
    return found


def _killed(arguments, answers, lines, seconds, home):
    """The output of a program killed so many seconds after so many lines past its title."""
    Path(home).mkdir(parents=True)
    command, pipe = [sys.executable, "-m", "knaves", *arguments], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment(home), cwd=home) as program:
        program.stdin.write("".join(f"{answer}\n" for answer in answers))
        program.stdin.flush()
        output = [program.stdout.readline() for _ in range(lines + 1)]
        time.sleep(seconds)
        program.kill()
        return "".join([*output, program.stdout.read()]).splitlines()
