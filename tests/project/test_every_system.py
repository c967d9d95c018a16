"""What operating systems do differently. `release/try-wheel` runs these on Windows too, so they use no shell."""

import json
import os
import socket
import subprocess
import sys
import threading
import urllib.request

import psutil
import pytest
from processes import is_alive, wait_until
from served import Served

from knaves import KnavesError
from knaves.support.files import write_atomically

KNAVES = [sys.executable, "-m", "knaves"]
BOT = """
import subprocess, sys, time

def hang():
    helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with open("helpers.txt", "a") as file:
        print(helper.pid, file=file)
    time.sleep(600)

class Player:
    def __init__(self, seed):
        pass

    def choose(self, view):
        hang()

if __name__ == "__main__":
    hang()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, typed=""):
    return subprocess.run([*KNAVES, *words], input=typed, capture_output=True, encoding="utf-8", errors="replace")


def test_a_match_is_played_saved_and_continued_in_plain_lines():
    first = run("play", "toepen", "--seed", "2", "--level", "easy", "--plain", typed="keep\nleave\n")
    assert (first.returncode, first.stderr) == (0, "")
    assert "You receive TS 7S 8C QC." in first.stdout
    assert "Toepen - deal 1" in run("--plain", typed="continue\n").stdout


def test_the_arena_plays_whole_matches():
    """In one process, since under Wine even the standard library's pool of processes hangs."""
    done = run("arena", "rush", "normal", "random", "--matches", "4", "--seed", "1", "--jobs", "1", "--json")
    assert [json.loads(line)["matches"] for line in done.stdout.splitlines()] == [4, 4], done.stderr


def test_a_closed_pipe_ends_a_command_quietly():
    command = [*KNAVES, "deal", "knaves", "--count", "1000000", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"knaves ")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_the_server_serves_the_page(home):
    with Served(home) as server, urllib.request.urlopen(server.link) as response:
        assert b"<html" in response.read()


def test_a_busy_port_is_called_so():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--no-open", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 2
    assert "in use" in done.stderr or "is using" in done.stderr


@pytest.mark.parametrize("words", ["replay", "solve --file", "verify"])
def test_a_folder_is_called_a_folder(tmp_path, words):
    (tmp_path / "games").mkdir()
    done = run(*words.split(), "games")
    assert done.returncode == 2
    assert "it is a folder" in done.stderr


def test_a_file_is_replaced_although_a_reader_has_it_open(tmp_path):
    (path := tmp_path / "pack.json").write_text("old")
    with path.open() as reader:
        threading.Timer(0.1, reader.close).start()
        write_atomically(path, "new")
    assert path.read_text() == "new"


@pytest.mark.skipif(os.name != "nt", reason="only Windows lets a reader keep a file from being replaced")
def test_a_reader_that_never_lets_go_is_named_as_the_cause(tmp_path):
    (path := tmp_path / "pack.json").write_text("old")
    with path.open(), pytest.raises(KnavesError, match="another program has it open"):
        write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("player", ["bot:Player", f'exec:"{sys.executable}" bot.py'], ids=["module", "program"])
def test_a_killed_arena_leaves_no_process_behind(tmp_path, player):
    (tmp_path / "bot.py").write_text(BOT)
    (helpers := tmp_path / "helpers.txt").touch()
    with subprocess.Popen([*KNAVES, "arena", "rush", player, "easy", "--jobs", "1"]) as arena:
        try:
            wait_until(helpers.read_text)
            helper = psutil.Process(int(helpers.read_text()))
        finally:
            arena.kill()
    wait_until(lambda: not is_alive(helper))
