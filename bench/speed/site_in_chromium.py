"""Measures the static site in Chromium: what it downloads, how soon it starts, its memory, and its speed over native.

Give it the folder that `release/site` has built, and any of the parts: downloads, start, memory, moves, solver.
"""

import gzip
import pickle
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser

import knaves
from knaves.games import GAMES

CHECKOUT = Path(__file__).parents[2]
sys.path += [str(CHECKOUT / folder) for folder in ("tests", "release", "release/site_tests")]
from host import Host  # noqa: E402
from served import PHONE, chromium  # noqa: E402
from static_site.toolchain import fetch_toolchain  # noqa: E402
from thinking import Thinker  # noqa: E402
from visitor import IS_JUDGED, IS_OFFLINE_READY, MOVE, Visitor  # noqa: E402

VISITS, MOVES_A_GAME, WHOLE_DEALS = 7, 20, 20
MEGABYTE = 10**6
NOTE_FIRST_CARD = """new MutationObserver(() => {
    if (document.querySelector(".hand button")) window.firstCard ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
BARE_PAGE = '<script>new Worker("bare.js").onmessage = () => { window.started = performance.now() }</script>'
BARE_WORKER = 'importScripts("pyodide.js"); loadPyodide().then(() => postMessage(0))'
TIMED = """
import pickle, time
def timed(task):
    task = pickle.loads(task)
    started = time.perf_counter()
    result = task()
    return time.perf_counter() - started, result
"""


@contextmanager
def visit(browser: Browser, host: Host) -> Iterator[tuple[Any, Visitor]]:
    with browser.new_context(**PHONE, bypass_csp=True) as context:
        page = context.new_page()
        page.set_default_timeout(300_000)
        page.add_init_script(NOTE_FIRST_CARD)
        yield page, Visitor(host.url, page.goto, page.evaluate)


def downloads(browser: Browser, site: Path) -> None:
    for compressing in (True, False):
        with Host(site, compressing) as host, visit(browser, host) as (page, visitor):
            page.goto(host.url + "#/play/toepen")
            page.wait_for_function("window.firstCard")
            before_card = list(host.sent)
            visitor.wait_until(IS_OFFLINE_READY)
            home = [size for name, size in before_card if name == "index.html" or "/page-" in name]
            print(
                f"a host that {'compresses text' if compressing else 'compresses nothing'}:",
                f"the home screen {sum(home) / 1000:.0f} KB,",
                f"before the first card {sum(dict(before_card).values()) / MEGABYTE:.1f} MB,",
                f"the whole site {sum(dict(host.sent).values()) / MEGABYTE:.1f} MB",
            )
    whole = sum(len(gzip.compress(path.read_bytes())) for path in site.rglob("*") if path.is_file())
    print(f"the whole site, all of it compressed: {whole / MEGABYTE:.1f} MB")


def start(browser: Browser, site: Path) -> None:
    """The bare runtime is Pyodide as it is published, started in a worker with nothing to import."""
    with tempfile.TemporaryDirectory() as name:
        folder = shutil.copytree(fetch_toolchain().pyodide, Path(name, "bare"))
        (folder / "index.html").write_text(BARE_PAGE)
        (folder / "bare.js").write_text(BARE_WORKER)
        with Host(site) as host, Host(folder) as bare_host, visit(browser, host) as (page, visitor):
            visitor.arrive("/play/toepen")
            visitor.wait_until(IS_OFFLINE_READY)

            def seconds(url: str, moment: str) -> float:
                page.goto("about:blank")
                page.wait_for_timeout(500)
                page.goto(url)
                return page.wait_for_function(f"window.{moment}", polling=200).json_value() / 1000

            seconds(bare_host.url, "started")
            pairs = [
                (seconds(host.url + "#/play/toepen", "firstCard"), seconds(bare_host.url, "started"))
                for _ in range(VISITS)
            ]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    worst = max(own / other for own, other in pairs)
    print(f"a return visit to the first card {ours:.2f} s, the bare runtime {bare:.2f} s:", end=" ")
    print(f"{ours / bare:.2f} times, at worst {worst:.2f}")


def memory(browser: Browser, site: Path) -> None:
    """The resident memory of the tab's process, which holds its workers, shared libraries included."""

    def resident() -> float:
        renderers = [
            child for child in psutil.Process().children(True) if "--type=renderer" in " ".join(child.cmdline())
        ]
        return max(child.memory_info().rss for child in renderers) / MEGABYTE

    def watch(condition: str, meanwhile: str = "null") -> float:
        peak = 0.0
        while not page.evaluate(condition):
            page.evaluate(meanwhile)
            page.wait_for_timeout(100)
            peak = max(peak, resident())
        return peak

    with Host(site) as host, visit(browser, host) as (page, visitor):
        visitor.arrive()
        visitor.change_setting("pace", "instant")
        visitor.go("/play/knaves")
        next_deal = """document.querySelector('[data-run^="next_deal/"]')?.click()"""
        playing = watch("""!!document.querySelector('[data-run^="rematch/"]')""", f"({MOVE}, {next_deal})")
        visitor.press("summary")
        visitor.wait_for_text("Judging")
        peak = watch("!document.querySelector('#screen').innerText.includes('Judging')")
        visitor.press("back", "review")
        visitor.wait_for_address("/deal/")
        peak = max(peak, watch(IS_JUDGED))
        page.wait_for_timeout(3000)
        print(f"memory: at most {playing:.0f} MB in a match of Knaves and {peak:.0f} MB in its review,", end=" ")
        print(f"and {resident():.0f} MB afterwards")


def side_by_side(thinker: Thinker, name: str, tasks: list[Callable[[], Any]], key: Callable[[Any], object]) -> None:
    """Each task runs natively and then in the browser. The first only warms both up."""
    native_module: dict[str, Any] = {}
    exec(TIMED, native_module)
    pairs = []
    for task in map(pickle.dumps, tasks):
        (native, expected), (browser, result) = native_module["timed"](task), thinker.call(TIMED, "timed", task)
        assert key(result) == key(expected)
        pairs.append((native, browser))
    native_times, browser_times = zip(*pairs[1:], strict=True)
    print(
        f"{name}: {sum(browser_times) / sum(native_times):.2f} times native;",
        f"median {statistics.median(browser_times):.3f} s, slowest {max(browser_times):.3f} s",
    )


def moves(browser: Browser, site: Path) -> None:
    with Host(site) as host, visit(browser, host) as (page, visitor):
        visitor.arrive()
        thinker, expert, easy = Thinker(page), knaves.computer("expert"), knaves.computer("easy")
        for game in GAMES:
            match, views = knaves.new_match(game, seed=1), []
            while match.to_move is not None:
                views.append(match.view(match.to_move))
                match.play(easy.choose(views[-1]))
            chosen = random.Random(1).sample([view for view in views if len(view.legal) > 1], MOVES_A_GAME + 1)
            side_by_side(thinker, f"expert in {game}", [partial(expert.choose, view) for view in chosen], str)


def solver(browser: Browser, site: Path) -> None:
    with Host(site) as host, visit(browser, host) as (page, visitor):
        visitor.arrive()
        tasks = [partial(knaves.solve, line) for line in knaves.deal("knaves", count=WHOLE_DEALS + 1, seed=1)]
        side_by_side(Thinker(page), "whole deals solved", tasks, lambda solution: solution.value)


PARTS = {part.__name__: part for part in (downloads, start, memory, moves, solver)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(PARTS):
        sys.exit(__doc__)
    for chosen_part in sys.argv[2:] or PARTS:
        with chromium() as launched:
            PARTS[chosen_part](launched, Path(sys.argv[1]))
