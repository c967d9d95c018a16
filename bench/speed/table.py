"""Treats the table roughly, and measures what it costs. Linux only.

python bench/speed/table.py kills   200 kills at random moments, 40 in each game
python bench/speed/table.py keys    20,000 random keys, clicks and resizes in each game
python bench/speed/table.py cost    processor time and memory while waiting, and processor time for a key
python bench/speed/table.py long    a move with its saving, early and late in a long match, taking turns
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from monkey import BlindTerminal, kill_at_random, mash

import knaves
from knaves.games import GAMES
from knaves.session.commands import Proceed
from knaves.session.options import TableOptions
from knaves.session.runners import FakeRunner
from knaves.session.saved_match import SavedMatch
from knaves.session.seating import seat_players
from knaves.session.table import Table
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.screens.alone import MatchScreen
from knaves.ui.screens.own_table import set_table

KILLS_A_MATCH = 5
IDLE_SECONDS = 10
TIMED_KEYS = 500
# With such jacks nobody reaches the target.
ENDLESS_RULES = {"target": 500, "jacks": "9,9,9,9", "max_deals": 10_000}
TIMED_DEALS = 5


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seed", default=100)
@click.option("--matches", default=8, help="Of each game.")
def kills(seed: int, matches: int) -> None:
    for game in GAMES:
        found: Counter[str] = Counter()
        for number in range(matches):
            with tempfile.TemporaryDirectory() as folder:
                found += kill_at_random(game, seed + number, KILLS_A_MATCH, Path(folder))
        print(f"{game:9} {found.total()} kills, none lost an event: {dict(found)}", flush=True)


@main.command()
@click.argument("games", nargs=-1)
@click.option("--events", default=20_000)
@click.option("--seed", default=100)
def keys(games: tuple[str, ...], events: int, seed: int) -> None:
    """GAMES may also be `menu` and `study`."""
    for game in games or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            starts = mash(game, events, seed, Path(folder))
            finished = len(Storage(Path(folder)).finished_matches())
        print(f"{game:9} {events} events, no traceback, no hang: {starts} starts, {finished} matches ended", flush=True)


@main.command()
def cost() -> None:
    for size in ((80, 24), (200, 60)):
        with tempfile.TemporaryDirectory() as home, BlindTerminal("play", "--seed", 1, home=home, size=size) as table:
            table.settle()
            start, switches = _processor_time(table), sum(table.process.num_ctx_switches())
            time.sleep(IDLE_SECONDS)
            idle, wakes = _processor_time(table) - start, sum(table.process.num_ctx_switches()) - switches
            for _ in range(TIMED_KEYS):
                table.press("Right")
                table.settle()
            key = (_processor_time(table) - start - idle) / TIMED_KEYS
            memory = table.process.memory_info().rss / 2**20
        print(
            f"{size[0]}x{size[1]}: waiting {IDLE_SECONDS} s took {idle:.2f} s and {wakes} wake-ups; "
            f"a key takes {key * 1e3:.1f} ms; {memory:.0f} MB"
        )


@main.command()
@click.option("--deal", default=9_990, help="The late deal.")
def long(deal: int) -> None:
    """A move is any seat's: the action, its saving, the log and the new scene. Undo is that of a practice match."""
    with tempfile.TemporaryDirectory() as folder:
        tables = {number: _table_at(number, Path(folder, str(number))) for number in (2, deal)}
        times: dict[tuple[str, int], list[tuple[float, float]]] = {}
        for _ in range(TIMED_DEALS * 52):
            for number, table in tables.items():
                if table.is_asked and not table.model.deal_is_over:
                    _move(table)
                    times.setdefault(("undo", number), []).append(_timed(table, MatchScreen.undo))
                times.setdefault(("move", number), []).append(_timed(table, _move))
    for what in ("move", "undo"):
        for clock, name in enumerate(("processor", "wall")):
            early, late = ([both[clock] * 1e3 for both in times[what, number]] for number in tables)
            for measure, of in (("mean", statistics.mean), ("median", statistics.median), ("99th", _percentile_99)):
                figures = f"deal 2 {of(early):.2f} ms, deal {deal} {of(late):.2f} ms, ratio {of(late) / of(early):.2f}"
                print(f"{what}, {name} time, {measure}: {figures}")


def _table_at(deal: int, home: Path) -> MatchScreen:
    match = knaves.new_match("knaves", seed=1, rules=ENDLESS_RULES)
    for _ in range((deal - 1) * 51):
        match.play(match.legal_actions()[0])
    app = App(Storage(home), runner=FakeRunner())
    model = Table.start(match, seat_players(match, 0, ["random"]), TableOptions(practice=True))
    store = SavedMatch(app.storage, app.storage.new_save("match"), 0)
    app.push(table := MatchScreen(app, set_table(app, model, store)))
    return table


def _move(table: MatchScreen) -> None:
    if table.model.deal_is_over:
        table.next_deal()
    elif table.is_asked:
        table.act(table.view.legal[0])
    else:
        while table.app.delay() == 0:
            table.app.step()
        table.table.send(Proceed())


def _timed(table: MatchScreen, step: Callable[[MatchScreen], None]) -> tuple[float, float]:
    processor, wall = time.process_time(), time.perf_counter()
    step(table)
    table.scene()
    return time.process_time() - processor, time.perf_counter() - wall


def _percentile_99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[-1]


def _processor_time(table: BlindTerminal) -> float:
    times = table.process.cpu_times()
    return times.user + times.system


if __name__ == "__main__":
    main()
