"""Times the solver against its peers and against itself, on seeded random deals. Needs `endplay`.

    python bench/speed/solver.py [--quick] [--seed N] [COMPARISON]...

Each line gives both times and their ratio. The exit status is 1 if two values differ.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from time import perf_counter

import knaves
from knaves import _solver
from knaves.solver.builds import Searcher
from knaves.solver.solving import load

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))
import bridge_solver as dds
from random_deals import random_deal
from reference import Reference

WHOLE_DEAL_LIMIT = 120


def timed(work: Callable, inputs: Iterable) -> tuple[list, list[float]]:
    results, times = [], []
    for item in inputs:
        started = perf_counter()
        results.append(work(item))
        times.append(perf_counter() - started)
    return results, times


def in_turns(first: Callable, second: Callable, inputs: list) -> tuple[float, float]:
    """The total times of two ways to the same values. They take turns, so that a drift in speed falls on both."""
    totals = [0.0, 0.0]
    for item in inputs:
        found, times = timed(lambda work, item=item: work(item), [first, second])
        check(found[:1], found[1:])
        totals = [total + time for total, time in zip(totals, times, strict=True)]
    return totals[0], totals[1]


def value(text: str, **options) -> int | None:
    return knaves.solve(text, **options).value


def deals(rng: random.Random, size: int, count: int) -> list[str]:
    return [str(random_deal(rng, size)) for _ in range(count)]


def report(work: str, first: tuple[str, float], second: tuple[str, float]) -> None:
    times = ", ".join(f"{name} {seconds * 1e3:,.3f} ms" for name, seconds in (first, second))
    print(f"{work}: {times}, ratio {first[1] / second[1]:,.2f}", flush=True)


def check(first: list, second: list) -> None:
    if first != second:
        sys.exit(f"the values differ: {first} and {second}")


def against_reference(rng: random.Random, quick: bool) -> None:
    texts = deals(rng, 5, 10 if quick else 100)
    expected, theirs = timed(lambda text: Reference(text).value(), texts)
    timed(value, deals(rng, 5, 20))  # The first calls load the weights and map the table.
    found, ours = timed(value, texts)
    check(found, expected)
    report("5 cards, mean", ("reference", statistics.mean(theirs)), ("ours", statistics.mean(ours)))


def against_dds(rng: random.Random, quick: bool) -> None:
    dds.leaders_tricks(dds.board_of(dds.deal_for_dds(rng, 5)))  # Its first call sets up its memory.
    for size in 8, 10, 12:
        positions = [dds.deal_for_dds(rng, size) for _ in range(40 if quick else 500)]
        tricks, theirs = timed(dds.leaders_tricks, [dds.board_of(position) for position in positions])
        found, ours = timed(value, [str(position) for position in positions])
        check(found, list(map(dds.heros_tricks, positions, tricks)))
        work = f"{size} cards without penalties, mean"
        report(work, ("DDS", statistics.mean(theirs)), ("ours", statistics.mean(ours)))


def spread(times: list[float]) -> str:
    figures = statistics.median(times), statistics.quantiles(times, n=10)[-1], max(times)
    return "median {:.3f} s, 90th percentile {:.3f} s, slowest {:.3f} s".format(*figures)


def whole_deals(rng: random.Random, quick: bool) -> None:
    found, ours, theirs = [], [], []
    for text in deals(rng, 17, 10 if quick else 100):
        values, times = timed(partial(value, time_limit=WHOLE_DEAL_LIMIT), [text])
        found, ours = found + values, ours + times
        theirs += timed(dds.leaders_tricks, [dds.bridge_board(rng)])[1]
    bridge = ("DDS at bridge", statistics.median(theirs))
    report("whole deals, median", ("ours", statistics.median(ours)), bridge)
    print(f"{len(found)} whole deals, {found.count(None)} unsolved in {WHOLE_DEAL_LIMIT} s: {spread(ours)}")
    print(f"{len(theirs)} bridge deals: {spread(theirs)}")


def little_memory(rng: random.Random, quick: bool) -> None:
    texts = deals(rng, 17, 5 if quick else 30)
    usual, little = in_turns(value, partial(value, memory=64), texts)
    report(f"whole deals, total of {len(texts)}", ("--memory 64", little), ("the default", usual))


def portable_build(rng: random.Random, quick: bool) -> None:
    def solved_by(searcher: Searcher, position) -> int:
        searcher.begin()
        load(searcher, position)
        return searcher.solve()[0]

    positions = [random_deal(rng, 14) for _ in range(10 if quick else 100)]
    portable, usual = in_turns(partial(solved_by, _solver.Searcher()), partial(solved_by, Searcher()), positions)
    report(f"14 cards, total of {len(positions)}", ("portable", portable), ("this processor's build", usual))


def threads_on_a_file(rng: random.Random, quick: bool) -> None:
    def solve_file(threads: int) -> list[int]:
        command = [sys.executable, "-m", "knaves", "solve", "--file", "-", "--json", "--threads", str(threads)]
        with tempfile.TemporaryDirectory() as folder:
            output = subprocess.run(command, input=lines, cwd=folder, capture_output=True, text=True, check=True)
        return [json.loads(line)["value"] for line in output.stdout.splitlines()]

    count = 60 if quick else 200
    lines = "\n".join(deals(rng, 13, count))
    found, (one, two) = timed(solve_file, [1, 2])
    check(*found)
    work = f"a file of {count} positions of 13 cards, start-up included"
    report(work, ("1 thread", one), ("2 threads", two))


def threads_on_a_position(rng: random.Random, quick: bool) -> None:
    texts = deals(rng, 17, 3 if quick else 12)
    one, two = in_turns(value, partial(value, threads=2), texts)
    report(f"whole deals, total of {len(texts)}", ("1 thread", one), ("2 threads", two))


def every_move(rng: random.Random, quick: bool) -> None:
    texts = deals(rng, 13, 20 if quick else 200)
    alone, moves = in_turns(value, partial(value, moves=True), texts)
    report(f"13 cards, total of {len(texts)}", ("--moves", moves), ("the value", alone))


def by_size(rng: random.Random, quick: bool) -> None:
    for size, count in (8, 1000), (10, 500), (12, 200), (14, 100):
        results, times = timed(knaves.solve, deals(rng, size, count // 10 if quick else count))
        nodes = statistics.mean(result.nodes for result in results)
        print(f"{size} cards, mean of {len(times)}: {statistics.mean(times) * 1e3:.3f} ms, {nodes:,.0f} nodes")


COMPARISONS = {
    "reference": against_reference,
    "dds": against_dds,
    "whole": whole_deals,
    "file": threads_on_a_file,
    "threads": threads_on_a_position,
    "moves": every_move,
    "memory": little_memory,
    "portable": portable_build,
    "sizes": by_size,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="COMPARISON", help=f"any of {', '.join(COMPARISONS)}; default all")
    parser.add_argument("--quick", action="store_true", help="fewer deals")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if unknown := set(given.names) - set(COMPARISONS):
        parser.error(f"there is no comparison called {min(unknown)}")
    for name in given.names or COMPARISONS:
        COMPARISONS[name](random.Random(f"{given.seed} {name}"), given.quick)
