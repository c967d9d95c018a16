"""Times a wheel beside the build from source that runs this script: `python bench/speed/wheel_and_source.py WHEEL`.

The two take turns on the same seeded work, in processor time. A ratio above 1 means that the wheel is slower.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import knaves

TURNS = 7


def solve(cards: int, count: int) -> Callable[[], object]:
    lines = list(knaves.deal("knaves", count=count, cards=cards, seed=1))
    return lambda: [knaves.solve(line, max_nodes=10**8).value for line in lines]


def play(level: str, matches: int) -> Callable[[], object]:
    def whole_matches() -> list[list[int]]:
        player, results = knaves.computer(level, seed=1), []
        for seed in range(matches):
            for game in ("knaves", "toepen", "knight"):
                match = knaves.new_match(game, seed=seed, rules={"max_deals": 1 if level == "normal" else 5})
                while match.to_move is not None:
                    match.play(player.choose(match.view(match.to_move)))
                results.append(list(match.scores))
        return results

    return whole_matches


def bare_moves(deals: int) -> Callable[[], object]:
    def random_match() -> list[int]:
        match, chance = knaves.new_match("knaves", seed=1, rules={"max_deals": deals, "target": 500}), random.Random(1)
        while match.to_move is not None:
            match.play(chance.choice(match.legal_actions()))
        return list(match.scores)

    return lambda: [random_match() for _ in range(20)]


WORK = {
    "solving 5 cards": partial(solve, 5, 10_000),
    "solving 14 cards": partial(solve, 14, 15),
    "matches by normal": partial(play, "normal", 1),
    "matches by easy": partial(play, "easy", 10),
    "random moves with no view": partial(bare_moves, 150),
}


def answer_requests() -> None:
    """Does each piece of work that standard input names, and prints its time and its results."""
    tasks = {name: prepare() for name, prepare in WORK.items()}
    for line in sys.stdin:
        began = time.process_time()
        results = tasks[line.strip()]()
        print(json.dumps([time.process_time() - began, results]), flush=True)


def compare(wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        start = partial(subprocess.Popen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
        command = [sys.executable, __file__, "--answer", str(wheel)]
        with start(command) as source, start(command, env=os.environ | {"PYTHONPATH": folder}) as built:
            for name in WORK:
                ratios = []
                for _ in range(TURNS):
                    (source_time, expected), (wheel_time, results) = (ask(side, name) for side in (source, built))
                    if results != expected:
                        sys.exit(f"{name}: the wheel's results differ, so it is of another version")
                    ratios.append(wheel_time / source_time)
                print(f"| {name} | {statistics.median(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f} |")


def ask(side: subprocess.Popen, name: str) -> list:
    print(name, file=side.stdin)
    return json.loads(side.stdout.readline())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("--answer", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    answer_requests() if given.answer else compare(given.wheel)
