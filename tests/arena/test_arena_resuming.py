import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from arenas import arena, results
from processes import wait_until

from knaves import KnavesError

WORDS = "knaves easy random random random --rule max_deals=1"
SAMPLE = Path(__file__).with_name("format_1.resume")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("words", [WORDS, "knaves easy random random --rule max_deals=1 --sprt 30"])
def test_a_run_in_pieces_has_the_result_of_an_unbroken_one(capfd, words):
    for more in "--matches 1 --seed 4", "--matches 5", "--matches 9", "--matches 14", "--matches 14":
        _, output, _ = arena(capfd, f"{words} {more} --resume run --jobs 1 --json")
    assert results(output) == results(arena(capfd, f"{words} --matches 14 --seed 4 --jobs 2 --json")[1])


@pytest.mark.parametrize(("ending", "planned"), [(signal.SIGINT, ""), (signal.SIGKILL, "--resume run")])
def test_a_stopped_run_goes_on(capfd, folder, ending, planned):
    words = f"-m knaves arena {WORDS} --matches 100000 --jobs 2 --records out {planned}"
    with subprocess.Popen([sys.executable, *words.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            wait_until(lambda: len(list(folder.glob("out/match-*"))) > 5)
            run.send_signal(ending)
            output, message = (text.decode() for text in run.communicate(timeout=60))
        finally:
            run.kill()
    (path,) = [*folder.glob("run"), *folder.glob("arena-*.resume")]
    stored = json.loads(path.read_text())["arena"]
    seed, played = stored["settings"]["seed"], stored["standings"]["played"]
    if ending == signal.SIGINT:
        assert run.returncode == 130 and f"seed {seed}" in message and f"--resume {path.name}" in message
        assert re.match(rf"Knaves: {played} matches in 4 groupings, seed {seed}.*\neasy +\d", output, re.DOTALL)
    assert not list(folder.glob("home/arena/*"))
    rest = f"{WORDS} --matches {played // 4 + 3} --jobs 1 --json"
    resumed = arena(capfd, f"{rest} --resume {path} --records out")[1]
    assert results(resumed) == results(arena(capfd, f"{rest} --seed {seed}")[1])


MOODY = """
import os, random, time

class Player:
    made = 0

    def __init__(self, seed):
        Player.made += 1
        self.chance = random.Random()

    def choose(self, view):
        if Player.made == 2 and os.path.exists("hang"):
            time.sleep(600)
        if Player.made == 4 and os.path.exists("cheat"):
            return "knock"
        return self.chance.choice(view.legal_actions())
"""
MOODY_WORDS = "knaves moody:Player easy easy --rule max_deals=1 --matches 6 --jobs 1 --records out --json"


def test_a_fault_keeps_the_matches_before_it(capfd, folder):
    (folder / "moody.py").write_text(MOODY)
    (folder / "cheat").touch()
    status, output, message = arena(capfd, MOODY_WORDS)
    *rows, error = map(json.loads, output.splitlines())
    assert (status, [row["matches"] for row in rows], error["match"]) == (1, [3] * 3, 4)
    resume = f"--resume arena-{rows[0]['seed']}.resume"
    assert resume in message
    (folder / "cheat").unlink()
    assert results(arena(capfd, f"{MOODY_WORDS} {resume}")[1])[0]["matches"] == 6


@pytest.mark.parametrize("planned", ["", "--resume run"])
@pytest.mark.parametrize("saved", [0, 1])
def test_the_same_command_goes_on_after_a_kill_though_a_player_hangs_or_varies(capfd, folder, planned, saved):
    (folder / "moody.py").write_text(MOODY)
    (folder / "hang").touch()

    def stored():
        return [
            json.loads(path.read_text())["arena"] for path in (*folder.glob("run"), *folder.glob("home/*/*.resume"))
        ]

    with subprocess.Popen([sys.executable, "-m", "knaves", "arena", *f"{MOODY_WORDS} {planned}".split()]) as run:
        try:
            wait_until(lambda: (folder / "out/match-1.json").exists() and stored()[0]["standings"]["played"] >= saved)
        finally:
            run.kill()
    seed, first = stored()[0]["settings"]["seed"], (folder / "out/match-1.json").read_text()
    (folder / "hang").unlink()
    status, output, _ = arena(capfd, f"{MOODY_WORDS} {planned}")
    assert (status, [(row["matches"], row["seed"]) for row in results(output)]) == (0, [(6, seed)] * 3)
    assert len(list(folder.glob("out/match-*"))) == 6 and len(stored()) == bool(planned)
    assert not saved or (folder / "out/match-1.json").read_text() == first


def test_a_toepen_run_of_the_previous_release_goes_on_with_its_own_players_and_rules_only(capfd, folder):
    shutil.copy(SAMPLE.with_name("format_1_toepen.resume"), "run")
    for other, cause in ("random easy easy", "has players"), ("easy easy random --rule poverty=on", "has poverty"):
        with pytest.raises(KnavesError, match=cause):
            arena(capfd, f"toepen {other} --resume run")
    assert results(arena(capfd, "toepen easy easy random --matches 3 --resume run --json")[1])[0]["matches"] == 3


def test_format_1_opens(capfd, folder):
    shutil.copy(SAMPLE, "run")
    rows = results(arena(capfd, "rush easy random --sprt 50 --matches 5 --resume run --json")[1])
    assert [(row["matches"], row["seed"]) for row in rows] == [(5, 7)] * 2
    assert [row["wins"] for row in rows] == [3, 2]
    assert results(arena(capfd, "rush easy random --sprt 50 --matches 6 --resume run --json")[1])[0]["matches"] == 6


@pytest.mark.parametrize(
    ("words", "old", "new", "cause"),
    [
        ("knight easy random --sprt 50", "", "", 'game "rush", not "knight"'),
        ("rush random easy --sprt 50", "", "", "has players"),
        ("rush easy random --sprt 50 --seed 8", "", "", "seed 7, not 8"),
        ("rush easy random --sprt 50 --rule deck=52", "", "", "deck 36, not 52"),
        ("rush easy random", "", "", "has sprt"),
        ("rush easy random --sprt 50 --matches 4", "", "", "has played 5 matches already"),
        ("rush easy random --sprt 50", '"played": 5', '"played": 6', "has been changed"),
        ("rush easy random --sprt 50", '"format": 1', '"format": 2', "its format is 2"),
        ("rush easy random --sprt 50", '"arena"', '"deals"', "not a file that the arena wrote"),
    ],
)
def test_another_runs_file_is_refused_and_left_alone(capfd, folder, words, old, new, cause):
    text = SAMPLE.read_text().replace(old, new)
    (folder / "run").write_text(text)
    with pytest.raises(KnavesError, match=f"^run: .*{cause}"):
        arena(capfd, f"{words} --resume run")
    assert (folder / "run").read_text() == text
