"""Every process that a player starts ends with its match or with the command, even one that leaves its group."""

import json
import signal
import subprocess
import sys

import psutil
import pytest
from arenas import arena
from processes import is_alive, wait_until

# Starts an orphan in a session of its own, which holds the player's pipes, and counts those of earlier matches.
HELPER = """
alive=0
for pid in $(cat pids); do kill -0 $pid 2> /dev/null && alive=$((alive + 1)); done
echo $alive >> alive
(setsid sleep 600 & echo $! >> pids)
"""
FIRST_LEGAL = """while read -r line; do legal=${line##*'"legal": ["'}; echo "${legal%%'"'*}"; done"""
MODULE = """
import os, re, subprocess, time

class Player:
    def __init__(self, seed, then="play"):
        subprocess.run(["sh", "helper.sh"])
        self.then = then
        if then != "play" and not os.fork():  # This copy holds the pipe on which the arena awaits the answer.
            os.setsid()
            time.sleep(600)

    def choose(self, view):
        if self.then == "hang":
            re.match("(a*)*b", "a" * 80)
        return view.legal_actions()[0] if self.then == "play" else os._exit(3)
"""
PLAYERS = {
    "play": ["exec:sh play.sh", "mine:Player"],
    "hang": ["exec:sh -c '. ./helper.sh; sleep 600'", "mine:Player,then=hang"],
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    files = {"helper.sh": HELPER, "play.sh": HELPER + FIRST_LEGAL, "mine.py": MODULE, "pids": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def helpers(folder):
    pids = set(map(int, (folder / "pids").read_text().split()))
    return [process for process in psutil.process_iter() if process.pid in pids and is_alive(process)]


@pytest.mark.parametrize("player", PLAYERS["play"])
def test_what_a_player_starts_ends_with_its_match(capfd, folder, player):
    assert arena(capfd, f"rush '{player}' easy --matches 3 --rule max_deals=1 --jobs 1")[0] == 0
    assert (folder / "alive").read_text().split() == ["0"] * 3
    assert helpers(folder) == []


def test_what_a_module_starts_on_import_serves_every_match(capfd, folder):
    (folder / "served.py").write_text(
        "import knaves, subprocess\nsubprocess.run(['sh', 'helper.sh'])\nmake = lambda seed: knaves.computer('easy')"
    )
    arena(capfd, "rush served:make easy --matches 3 --rule max_deals=1 --jobs 1")
    assert len((folder / "pids").read_text().split()) == 1


@pytest.mark.parametrize(
    ("player", "limit", "problem"),
    [*((player, 2, "gave no answer in 2 s") for player in PLAYERS["hang"]), ("mine:Player,then=exit", 900, "status 3")],
)
def test_a_players_helper_does_not_hold_up_its_fault(capfd, folder, player, limit, problem):
    status, output, _ = arena(capfd, f'rush "{player}" easy --move-limit {limit} --jobs 1 --json')
    assert status == 1 and problem in json.loads(output)["message"]
    assert helpers(folder) == []


@pytest.mark.parametrize("player", PLAYERS["hang"])
@pytest.mark.parametrize(("jobs", "ending"), [("1", signal.SIGKILL), ("2", signal.SIGINT), ("2", signal.SIGTERM)])
def test_nothing_outlives_a_command_that_is_stopped(folder, player, jobs, ending):
    words = ["arena", "rush", player, "easy", "--matches", "1", "--move-limit", "900", "--jobs", jobs]
    with subprocess.Popen([sys.executable, "-m", "knaves", *words]) as run:
        try:
            wait_until(lambda: helpers(folder))
            family = psutil.Process(run.pid).children(recursive=True)
        finally:
            run.send_signal(ending)
    wait_until(lambda: not any(map(is_alive, family)))
