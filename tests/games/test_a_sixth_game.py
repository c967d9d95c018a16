"""Adds a game from outside the package, with its rules alone: the files are those shown in the manual."""

import json
import os
import pickle
import re
import subprocess
import sys

import pytest
from deals import wander
from manual import ROOT, blocks
from served import PHONE, Served, chromium
from terminal import PATIENCE, environment, write_settings
from walker import Walker

import knaves
from knaves.games import GAMES
from knaves.session.runners import FakeRunner
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.screens.menu import MainMenu
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.viewport import Viewport

SHORT_MATCH = {"whist": {"players": 3, "max_deals": 2}}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """Built where it lies, with the metadata that an installation would have."""
    folder = tmp_path_factory.mktemp("whist")
    for name, _, text in blocks(ROOT / "docs" / "developing" / "adding-a-game.md"):
        if name:
            (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "setup.py", "egg_info", "build_ext", "--inplace"]
    subprocess.run(command, cwd=folder, env={**os.environ, "CFLAGS": "-O0"}, check=True)
    return folder


@pytest.fixture(autouse=True)
def installed(package, monkeypatch, home):
    """For this process and those that it starts."""
    monkeypatch.syspath_prepend(package)
    monkeypatch.setenv("PYTHONPATH", str(package), prepend=os.pathsep)
    write_settings(home, pace="instant", sound=False, house_rules=SHORT_MATCH)
    vars(GAMES).pop("_all", None)
    yield
    vars(GAMES).pop("_all", None)


@pytest.mark.parametrize("players", [2, 4])
def test_it_plays_records_replays_and_samples(players):
    match, other_hands = knaves.new_match("whist", seed=1, rules={"players": players, "max_deals": 3}), 0
    for count, _ in enumerate(wander(match, 1)):
        view = match.view(count % players)
        sample = view.sample(count)
        assert sample.view(view.seat) == view
        other_hands += sample.deal.hands != match.deal.hands
    assert sum(match.scores) == sum(3 if deal["actions"][0] == "high" else -3 for deal in match.record()["deals"])
    assert {match.scores[seat] for seat in match.winners} == {max(match.scores)}
    assert other_hands > 3 * players
    for again in (knaves.load_match(match.record()), pickle.loads(pickle.dumps(match))):
        assert again.view(0) == match.view(0)


def test_its_words_are_read_and_refused_like_any_others():
    match = knaves.load_match("whist players=2 \n deal AK.A.. QJ.K.. \n 0 Low, AS")
    assert (match.view(1).worth, match.view(1).trick) == (-1, ("AS",))
    assert knaves.computer("random").choose(match.view(1)) in ("QS", "JS")
    for action, reason in (("AC", "you do not hold AC"), ("kh", "you must follow spades"), ("High", "is QS or JS")):
        with pytest.raises(knaves.IllegalActionError, match=reason):
            match.play(action)


def play_plainly(home, *first_lines, answers=200):
    """Types these lines at the menu, and then the first answer that each prompt lists. Gives all that was printed."""
    command, pipe = [sys.executable, "-m", "knaves", "--plain"], subprocess.PIPE
    lines, printed = list(first_lines), ""
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", env=environment(home)) as program:
        for line in program.stdout:
            printed += line
            if offered := re.search(r"Answers: (\w+)", line):
                answers -= not lines
                is_done = answers < 0 or re.search("wins? the match", printed)
                print("quit" if is_done else lines.pop(0) if lines else offered[1], file=program.stdin, flush=True)
    assert program.returncode == 0
    return printed


def test_it_is_in_the_menu_is_saved_and_continued_and_is_played_to_the_end_in_plain_mode(home):
    begun = play_plainly(home, "match", "tiny whist", "rules", "help", answers=2)
    assert "6. Tiny Whist: house rules. Three cards each." in begun
    assert "Players: 3" in begun and "Type a card" in begun
    assert re.search(r"chooses? (high|low)\.", begun)
    (save,) = Storage(home).unfinished()
    ended = play_plainly(home, "continue")
    assert re.search(r"You play \w\w\.", begun)[0] in ended and re.search("wins? the match", ended)
    assert (save.title, Storage(home).unfinished(), len(Storage(home).finished_matches())) == ("Tiny Whist", [], 1)


def test_it_is_played_to_the_end_in_a_browser(home):
    with Served(home) as served, chromium() as browser:
        page = browser.new_context(**PHONE, reduced_motion="reduce").new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{served.link}#/play")
        page.get_by_role("button", name="Tiny Whist").first.click()
        onward = '[data-id="high"], [data-id="next_deal"], .asking .hand .tile:not(.refused)'
        for _ in range(2000):
            if Storage(home).finished_matches():
                break
            page.evaluate("(onward) => document.querySelector(onward)?.click()", onward)
            page.wait_for_timeout(50)
        page.get_by_text(re.compile("wins? the match")).first.wait_for(state="attached")


def test_it_runs_in_the_arena(home):
    arguments = ["arena", "whist", *["random"] * 4, "--rule", "max_deals=2", "--matches", "8", "--json"]
    done = subprocess.run([sys.executable, "-m", "knaves", *arguments], capture_output=True, env=environment(home))
    assert done.returncode == 0, done.stderr
    assert [json.loads(line)["matches"] for line in done.stdout.splitlines()] == [8] * 4


def test_every_screen_that_lists_the_games_takes_it(home):
    app = App(Storage(home), runner=FakeRunner())
    seen = set()

    def look(app):
        seen.add(type(app.top).__name__)
        draw_window(80, 24, [(app.scene(app.top), Viewport())], Look())

    app.push(MainMenu(app))
    Walker(app, look, skipped={*GAMES, "studies"} - {"whist"}).walk()
    assert {"MatchScreen", "WatchScreen", "HouseRulesScreen", "StatisticsScreen"} <= seen
