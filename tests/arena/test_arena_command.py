import csv
import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest
from arenas import arena, results
from clusters import local_cluster
from processes import is_alive, wait_until
from terminal import Terminal

import knaves
from knaves.arena import bot_process
from knaves.arena.entrants import find_entrant
from knaves.arena.playing import PlayerFault
from knaves.arena.tournament import Tournament
from knaves.support.parallel import Workers

PLAYERS = """
import os, random, re, signal, sys, time
from pathlib import Path

class Chatty:
    def __init__(self, seed):
        print("hello")
    def choose(self, view):
        os.write(1, b"thinking")
        return random.choice(view.legal_actions())

def fails(misdeed):
    class Player:
        def choose(self, view):
            return misdeed() if len(view.hand) == 15 else view.legal_actions()[0]
    return lambda number: Player()

def spin():
    Path(f"spinning-{os.getpid()}").touch()
    re.match("(a*)*b", "a" * 80)

def swallow():
    while True:
        try:
            time.sleep(9)
        except BaseException:
            pass

raises = fails(lambda: 1 / 0)
quits = fails(sys.exit)
exits = fails(lambda: os._exit(3))
dies = fails(lambda: os.kill(os.getpid(), signal.SIGKILL))
asks = fails(input)
cheats = fails(lambda: "knock")
forgets = fails(lambda: None)
spins = fails(spin)
swallows = fails(swallow)
shapeless = lambda seed: 7
seedless = lambda: 7

class Mute(Exception):
    __str__ = None

def mumble():
    raise Mute

mumbles = fails(mumble)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(PLAYERS)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_results_and_records_are_the_same_for_any_jobs_whatever_a_player_prints(capfd, folder):
    words = "toepen easy mine:Chatty random --matches 14 --seed 5 --json"
    runs = [arena(capfd, f"{words} --jobs {jobs} --records out/{jobs}") for jobs in (1, 3)]
    assert [status for status, _, _ in runs] == [0, 0]
    assert results(runs[0][1]) == results(runs[1][1])
    assert [(row["player"], row["matches"]) for row in results(runs[0][1])] == [
        (name, 14) for name in words.split()[1:4]
    ]
    assert "thinking" in runs[0][2]
    written = [{path.name: path.read_text() for path in (folder / "out" / jobs).iterdir()} for jobs in "13"]
    assert written[0] == written[1]
    assert sorted(written[0]) == [f"match-{number:02}.json" for number in range(1, 15)]


def test_a_dask_cluster_gives_the_same_results_and_faults(capfd):
    words = "rush easy mine:Chatty --matches 9 --seed 5 --rule max_deals=2 --json"
    with local_cluster() as ours:
        status, output, _ = arena(capfd, f"{words} --scheduler {ours.scheduler_address}")
        failed, _, message = arena(capfd, f"knaves easy easy mine:exits --scheduler {ours.scheduler_address}")
    assert (status, failed) == (0, 1)
    assert results(output) == results(arena(capfd, f"{words} --jobs 1")[1])
    assert "exited with status 3" in message


def test_a_terminal_shows_a_bar(home):
    with Terminal("arena", "rush", "random", "random", "--matches", 10**6, "--jobs", 1, home=home) as terminal:
        assert terminal.wait_for(re.compile(r"Matches: +0%\|.*\| [1-9][0-9]*/1000000"))


def test_the_table_shows_who_loses_at_toepen(capfd):
    _, output, _ = arena(capfd, "toepen easy random random --matches 6 --seed 1 --jobs 1")
    title, heading, *rows = output.splitlines()
    assert title == "Toepen: 6 matches, seed 1, 95% intervals"
    assert heading.split()[:2] == ["player", "lost"]
    assert [row.split()[0] for row in rows] == ["easy", "random", "random"]


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("raises", "raised ZeroDivisionError at mine.py:29: division by zero"),
        ("mumbles", "raised Mute at mine.py"),
        ("quits", "raised SystemExit"),
        ("exits", "exited with status 3"),
        ("dies", "crashed (Killed"),
        ("asks", "raised EOFError"),
        ("cheats", "chose the illegal action 'knock'"),
        ("forgets", "chose the illegal action 'None'"),
        ("spins --move-limit 1.5", "gave no answer in 1.5 s"),
        ("swallows --move-limit 1.5", "gave no answer in 1.5 s"),
    ],
)
def test_a_fault_is_reported_with_the_record_that_reproduces_it(capfd, folder, name, problem):
    status, output, message = arena(capfd, f"knaves random random mine:{name} --seed 1 --jobs 1 --json")
    row, (path,) = json.loads(output), folder.glob("fault-*.json")
    assert status == 1
    assert problem in row["message"]
    assert problem in message
    assert path.name in message
    assert "Traceback" not in message
    assert json.loads(path.read_text()) == row["record"]
    match = knaves.load_match(row["record"])
    assert match.to_move == row["seat"] == 2
    assert len(match.view(2).hand) == 15


def test_a_players_open_files_are_flushed_at_the_end(capfd, folder):
    make = "make = lambda seed: print(seed, file=log) or knaves.computer('random')"
    (folder / "diarist.py").write_text(f"import knaves; log = open('seeds', 'a'); {make}")
    arena(capfd, "rush random diarist:make --matches 4 --jobs 2 --rule max_deals=1")
    wait_until(lambda: len((folder / "seeds").read_text().split()) == 4)


def test_a_player_that_cannot_be_made_is_a_fault():
    tournament = Tournament("rush", [find_entrant(name, 60) for name in ("easy", "mine.py:shapeless")], 1, 0)
    with pytest.raises(PlayerFault, match=r"seat 1.* has no method choose"):
        list(tournament.play(Workers()))


def test_a_bot_gets_equal_views_across_fresh_picklers(folder, monkeypatch):
    monkeypatch.setattr(bot_process, "VIEWS_PER_PICKLER", 7)
    (folder / "random.py").write_text("import knaves\nmake = lambda *, seed: knaves.computer('random', seed)")

    def record(name):
        tournament = Tournament("toepen", [find_entrant(name, 60)] * 3, 1, 0, keep_records=True)
        return next(tournament.play(Workers())).record["deals"]

    assert record("random:make") == record("random")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("knaves easy easy", "needs 3 players"),
        ("rush easy clever", "no level 'clever'.*module:name"),
        ("rush easy easy --rule lives=3", "no rule 'lives'"),
        ("rush easy absent:Player", "needs a module 'absent'"),
        ("rush easy mine:Absent", "needs a class or function 'Absent'"),
        ("rush easy broken:Player", "ModuleNotFoundError at broken.py:1"),
        ("rush easy garbled:Player", r"raised SyntaxError: .*garbled.py, line 1"),
        ("rush easy mine:seedless", "must take `seed`"),
        ("rush easy mine:Chatty,depth=3", r"must take `seed` and `depth`.* but takes \(seed\)"),
        ("rush easy mine:Chatty,seed=3", "`seed` by the arena"),
        ("rush easy mine:Chatty,a=3,a=4", "given once"),
        ("rush easy expert:work=3", "arguments follow after commas"),
        ("rush easy expert,depth=3", "only argument is work"),
        ("rush easy expert,work=lots", "the player 'expert,work=lots': .*work"),
        ("rush easy exec:", "must be written exec:COMMAND"),
        ("rush easy exec:./absent", "needs a program './absent'"),
        ("rush easy easy easy --sprt 50", "--sprt needs 2 players"),
        ("rush easy easy --alpha 0.1", "error rates of --sprt"),
        ("rush easy easy --resume mine.py", "mine.py, line 2"),
        ("knaves" + " easy" * 40, "40 players are too many"),
    ],
)
def test_bad_usage_names_its_cause(capfd, folder, words, cause):
    (folder / "broken.py").write_text("import absent")
    (folder / "garbled.py").write_text("def (")
    with pytest.raises(knaves.KnavesError, match=cause):
        arena(capfd, f"{words} --jobs 2")


def test_a_player_takes_arguments(capfd, folder):
    (folder / "echo.py").write_text("import knaves\nmake = lambda seed, **own: print(own) or knaves.computer('easy')")
    _, _, said = arena(capfd, "rush easy echo:make,depth=3,rate=.5,on=true,off=False,file=C:a,b.txt --matches 1")
    assert said == "{'depth': 3, 'rate': 0.5, 'on': True, 'off': False, 'file': 'C:a,b.txt'}\n"


def test_a_level_takes_its_amount_of_work(capfd, folder):
    (folder / "own.py").write_text(
        "import knaves\nmake = lambda seed, work: knaves.computer('expert', seed, work=work)"
    )
    players = ["expert,work=1", "own:make,work=1", "expert,work=3000"]
    for number, player in enumerate(players):
        arena(capfd, f"knaves {player} easy easy --matches 1 --seed 1 --rule max_deals=5 --jobs 1 --records {number}")
    deals = [json.loads((folder / f"{number}/match-1.json").read_text())["deals"] for number in range(3)]
    assert deals[0] == deals[1] != deals[2]


def test_a_second_run_replaces_no_record_unless_told_to(capfd, folder):
    words = "rush easy random --matches 2 --rule max_deals=1 --jobs 1 --records out --seed"
    arena(capfd, f"{words} 1")
    first = (folder / "out/match-1.json").read_text()
    with pytest.raises(knaves.KnavesError, match=r"out has the records of another run.*--overwrite"):
        arena(capfd, f"{words} 2 --matches 10")
    assert ((folder / "out/match-1.json").read_text(), len(list(folder.glob("out/*")))) == (first, 2)
    arena(capfd, f"{words} 2 --overwrite")
    assert (folder / "out/match-1.json").read_text() != first


def test_records_keep_one_width_as_a_run_grows_or_is_overwritten(capfd, folder):
    words = "rush easy random --rule max_deals=1 --jobs 1 --records out --matches"
    arena(capfd, f"{words} 9 --resume run")
    ninth = (folder / "out/match-9.json").read_text()
    arena(capfd, f"{words} 11 --resume run")
    assert (folder / "out/match-09.json").read_text() == ninth
    arena(capfd, f"{words} 2 --overwrite")
    assert sorted(path.name for path in folder.glob("out/*")) == [f"match-{number:02}.json" for number in range(1, 12)]


def test_csv_has_the_cells_of_the_json(capfd):
    words = "rush easy random random --matches 4 --seed 1 --rule max_deals=1 --jobs 1"
    rows, cells = results(arena(capfd, f"{words} --json")[1]), arena(capfd, f"{words} --csv")[1].splitlines()
    for row, line in zip(rows, csv.DictReader(cells), strict=True):
        assert (line["player"], int(line["wins"])) == (row["player"], row["wins"])
        assert [float(line["interval_low"]), float(line["interval_high"])] == row["interval"]
        assert [float(cell) if (cell := line[f"cross_{rival}"]) else None for rival in "012"] == row["cross"]


def test_a_python_player_may_hear_how_its_match_ended(capfd, folder):
    (folder / "keen.py").write_text(
        "class Player:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, view): return view.legal_actions()[0]\n"
        "    def match_over(self, view): print(view.seat in view.winners)\n"
    )
    _, output, said = arena(capfd, "toepen keen:Player easy easy --matches 6 --seed 1 --jobs 1 --json")
    assert (len(said.split()), said.count("True")) == (6, results(output)[0]["wins"])


def test_a_faults_record_replaces_no_other(capfd, folder):
    for name in "raises", "quits", "raises":
        arena(capfd, f"knaves random random mine:{name} --seed 1 --jobs 1")
    records = [json.loads(path.read_text()) for path in folder.glob("fault-*.json")]
    assert sorted(record["players"][2] for record in records) == ["mine:quits", "mine:raises"]


def test_a_margin_that_never_varied_has_no_interval(capfd):
    words = "toepen random random random --matches 6 --seed 17 --rule max_deals=1 --jobs 1"
    assert "+/- 0.00" not in arena(capfd, words)[1]
    margins = [(row["margin"], row["margin_interval"]) for row in results(arena(capfd, f"{words} --json")[1])]
    assert (-1, None) in margins


@pytest.mark.parametrize(("jobs", "ending"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGKILL)])
def test_no_process_outlives_the_command(folder, jobs, ending):
    words = f"-m knaves arena knaves easy easy mine:spins --move-limit 3600 --jobs {jobs}"
    with subprocess.Popen([sys.executable, *words.split()], stderr=subprocess.PIPE, start_new_session=True) as run:
        try:
            wait_until(lambda: len(list(folder.glob("spinning-*"))) == jobs)
            family = psutil.Process(run.pid).children(recursive=True)
            (os.killpg if ending == signal.SIGINT else os.kill)(run.pid, ending)
            _, message = run.communicate(timeout=60)
        finally:
            run.kill()
    wait_until(lambda: not any(map(is_alive, family)))
    if ending == signal.SIGINT:
        assert run.returncode == 130
        assert re.fullmatch(rb"knaves: interrupted, with seed \d+\n", message)
