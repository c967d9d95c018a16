import random
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from builds import each_build
from processes import wait_until
from random_deals import random_deal

from knaves import _solver
from knaves.solver.builds import Searcher
from knaves.solver.solving import load

SMALL = random_deal(random.Random(1), 9)
# With the least memory, this takes far longer than any test waits.
WHOLE = random_deal(random.Random(1), 17)
GOOD = {"hands": (1, 2, 4), "trump": 4, "leader": 0, "trick": (), "hero": 0, "jacks": (1, 4, 3, 2), "last": 0}


def started(searcher, position, **limits):
    searcher.begin(**limits)
    load(searcher, position)
    return searcher


@each_build
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limit", [0, 1, 513, 30_000])
def test_a_node_limit_is_never_passed(build, threads, limit):
    searcher = started(build(0, threads), WHOLE, max_nodes=limit)
    lower, upper, best = searcher.solve()
    assert lower < upper
    assert (best, searcher.reaches(lower + 3), searcher.best_line()) == (None, None, None)
    assert searcher.nodes == limit if threads == 1 else searcher.nodes <= limit


@each_build
@pytest.mark.parametrize("lazy_from", [0, 18])
def test_a_stopped_search_stores_nothing_false(build, lazy_from):
    expected = started(build(), SMALL).solve()[0]
    searcher = started(build(lazy_from=lazy_from), SMALL, max_nodes=0)
    while (bounds := searcher.solve()[:2]) != (expected, expected):
        assert bounds[0] <= expected <= bounds[1]
        assert bounds == searcher.bounds
        searcher.allow(max_nodes=400)


@pytest.mark.parametrize("seconds", [0, 0.02])
def test_a_time_limit_stops_it(seconds):
    assert started(Searcher(0, 2), WHOLE, seconds=seconds).solve()[2] is None


@pytest.mark.parametrize("threads", [1, 2])
def test_another_thread_can_cancel_it_but_not_use_it(threads):
    searcher = started(Searcher(0, threads), WHOLE, seconds=120)
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(searcher.solve)
        wait_until(lambda: searcher.nodes > 50_000)
        for misuse in searcher.begin, searcher.allow, searcher.moves, lambda: searcher.load(**GOOD):
            with pytest.raises(RuntimeError, match="in use"):
                misuse()
        searcher.cancel()
        assert result.result(60)[2] is None
    assert started(searcher, SMALL).solve()[2] is not None
    wait_until(lambda: all(thread.name != "knaves search" for thread in threading.enumerate()))


def test_progress_gets_the_bounds_and_may_end_the_search():
    def progress(lower, upper):
        raise LookupError(lower, upper)

    searcher = started(Searcher(0, 2), WHOLE, seconds=120, progress=progress)
    with pytest.raises(LookupError) as raised:
        searcher.moves()
    assert raised.value.args == searcher.bounds


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX signal")
def test_ctrl_c_stops_it():
    program = f"""
from knaves.solver.builds import Searcher
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
searcher = Searcher(0, 2)
searcher.begin(seconds=120, progress=lambda *bounds: print("searching", flush=True))
searcher.load({WHOLE.hands}, {WHOLE.trump}, {WHOLE.leader}, (), 0, (1, 4, 3, 2))
searcher.solve()
"""
    with subprocess.Popen([sys.executable, "-Pc", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


def test_the_table_lasts_until_the_next_job_or_other_rules():
    searcher = started(Searcher(), SMALL)
    first, cost = searcher.solve(), searcher.nodes
    load(searcher, SMALL)
    assert searcher.solve()[0] == first[0]
    assert searcher.nodes < 1.5 * cost
    other = SMALL._replace(jacks=(9, 9, 9, 9))
    load(searcher, other)
    assert searcher.moves() == started(Searcher(), other).moves()
    assert (started(searcher, SMALL).solve(), searcher.nodes) == (first, cost)


def test_with_no_cards_the_value_is_nothing():
    searcher = Searcher()
    assert (searcher.solve(), searcher.moves(), searcher.best_line()) == ((0, 0, None), {}, [])
    assert (searcher.reaches(-(10**30)), searcher.reaches(10**30)) == (True, False)


@pytest.mark.parametrize(
    "change",
    [
        {"hands": (1, 2)},
        {"hands": (1, 2, 2)},
        {"hands": (1, 2, 12)},
        {"hands": (1, 2, 1 << 13)},
        {"hands": (1, 2, -4)},
        {"hands": (1, 2, 1 << 64)},
        {"hands": (0, 2, 4), "trick": (1,)},
        {"hands": (0, 2, 4), "trick": (64,)},
        {"hands": (0, 2, 4), "trick": (15,)},
        {"hands": (0, 0, 0), "trick": (0, 1, 2)},
        {"trick": (5,)},
        {"trump": 5},
        {"leader": 3},
        {"hero": -1},
        {"jacks": (1, 2, 3)},
        {"jacks": (1, 2, 3, 10)},
        {"last": 21},
        {"last": 0.5},
        {"worth": 2},
    ],
)
def test_a_bad_position_is_refused_and_changes_nothing(change):
    searcher = Searcher()
    searcher.load(**GOOD)
    with pytest.raises(ValueError):
        searcher.load(**GOOD | change)
    assert searcher.solve() == (0, 0, 0)


def test_bad_limits_are_refused():
    for make in lambda: Searcher(-1), lambda: Searcher(0, 0), lambda: Searcher(0, 65):
        with pytest.raises(ValueError):
            make()
    for limits in {"max_nodes": -1}, {"seconds": -1}, {"seconds": float("nan")}:
        with pytest.raises(ValueError):
            Searcher().begin(**limits)


def test_more_memory_than_the_system_has_is_no_error():
    assert started(Searcher(2**60), SMALL).solve() == started(Searcher(), SMALL).solve()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_table_is_committed_as_it_grows():
    """Linux counts writable pages as data, as Windows counts committed ones."""

    def committed_megabytes():
        return int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024

    before = committed_megabytes()
    searcher = started(Searcher(2**32), SMALL)
    assert searcher.solve()[2] is not None
    assert committed_megabytes() - before < 16


def test_the_trick_rules():
    assert _solver.legal_cards(1 | 1 << 16, 1) == 1 << 16
    assert _solver.legal_cards(1 | 1 << 16, 2) == 1 | 1 << 16
    assert [_solver.trick_winner([3, 16, 5], trump) for trump in (4, 1)] == [2, 1]
