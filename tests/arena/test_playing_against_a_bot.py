"""`knaves play --level` with a bot of the user's own."""

import pytest
from terminal import Terminal, run_plain

from knaves.storage import Storage

BOT = """
import knaves
from pathlib import Path

def note(text):
    with Path(__file__).with_name("notes").open("a") as file:
        print(text, file=file)

class Bot:
    def __init__(self, seed):
        self.player = knaves.computer("easy", seed)

    def choose(self, view):
        print("pondering")
        note(f"move{view.seat}")
        return self.player.choose(view)

    def match_over(self, view):
        note(f"result{view.seat}")

class Rash(Bot):
    def choose(self, view):
        return "nonsense"
"""
FIRST_LEGAL = """
echo started >> "$1"
while read -r line; do legal=${line##*'"legal": ["'}; echo "${legal%%'"'*}"; done
"""
TOEPEN = ("play", "toepen", "--seed", "2", "--rule", "max_deals=1")
TO_THE_END = ["keep", *["pass", "fold", "TS", "7S", "8C", "QC"] * 20]


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    (tmp_path / "first.sh").write_text(FIRST_LEGAL)
    (tmp_path / "notes").touch()
    return f"{tmp_path / 'mine.py'}:Bot"


def test_a_bot_plays_its_seat_and_hears_the_result(tmp_path, home, bot):
    done = run_plain(*TOEPEN, "--level", "expert,work=1", "--level", bot, lines=TO_THE_END, home=home)
    *moves, last = (tmp_path / "notes").read_text().split()
    assert (done.returncode, set(moves), last) == (0, {"move2"}, "result2")
    assert "went wrong" not in done.stdout + done.stderr
    assert [result.levels for result in Storage().finished_matches().values()] == [("expert,work=1", bot)]


def test_a_level_moves_for_a_bot_that_goes_wrong(home, bot):
    done = run_plain(*TOEPEN, "--level", bot.replace(":Bot", ":Rash"), lines=["keep", "leave"], home=home)
    assert "went wrong (chose the illegal action 'nonsense')" in done.stdout
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


def test_a_save_runs_its_bot_only_when_it_is_named_again(tmp_path, home, bot):
    notes, program = tmp_path / "notes", f"exec:sh {tmp_path / 'first.sh'} {tmp_path / 'notes'}"
    run_plain(*TOEPEN, "--level", program, lines=["leave"], home=home)
    run_plain("play", "--continue", "--level", program, lines=["keep", "leave"], home=home)
    assert notes.read_text().split() == ["started"] * 2
    other = run_plain("play", "--continue", "--level", bot, lines=[], home=home)
    assert other.returncode == 2 and "no saved match is against" in other.stderr

    done = run_plain(lines=["continue", *TO_THE_END, "rematch", *TO_THE_END], home=home)
    assert "never starts your bot" in done.stdout
    assert notes.read_text().split() == ["started"] * 2
    assert {result.levels for result in Storage().finished_matches().values()} == {("normal", "normal")}


def test_a_bot_that_cannot_be_loaded_is_bad_usage(home):
    done = run_plain(*TOEPEN, "--level", "absent:Bot", lines=[], home=home)
    assert (done.returncode, "needs a module 'absent'" in done.stderr, Storage().saves()) == (2, True, [])


def test_what_a_bot_prints_waits_until_the_curses_table_has_closed(tmp_path, home, bot):
    with Terminal(*TOEPEN, "--seat", 2, "--level", bot, home=home) as terminal:
        terminal.wait_until(lambda: "move1" in (tmp_path / "notes").read_text())
        terminal.wait_for("Keep")
        assert b"pondering" not in terminal.output
        terminal.send("\x03")
        terminal.wait_exit()
        assert b"pondering" in terminal.output
