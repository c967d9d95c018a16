"""The commands where a Unix terminal's modules, or the standard streams, are missing."""

import json
import os
import subprocess
import sys

import pytest

POSITION = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"
RECORD = {"format": 1, "game": "toepen", "deals": [{"hands": ["T987...", "AK.QJ..", ".87.KQ."], "actions": ["0 TS"]}]}
WITHOUT_TERMINAL_MODULES = """
import shlex, sys
sys.modules.update(dict.fromkeys(["curses", "termios", "fcntl"]))
from knaves.cli import knaves
print([knaves.main(shlex.split(words), standalone_mode=False) or 0 for words in sys.argv[1:]])
"""


def test_all_but_the_table_works_without_curses_termios_and_fcntl(tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(RECORD))
    (tmp_path / "mine.py").write_text("import knaves\nmake = lambda seed: knaves.computer('random', seed)")
    commands = [
        f"solve {POSITION} --threads 2",
        "generate knaves --count 1 --cards 3 --seed 1 --jobs 2 --out pack.json",
        "verify pack.json --proofs .",
        "check-proof pack-1.proof.json",
        "replay record.json",
        "review record.json",
        "arena rush easy mine:make --matches 2 --rule max_deals=1 --jobs 2",
    ]
    program = [sys.executable, "-c", WITHOUT_TERMINAL_MODULES, *commands]
    done = subprocess.run(program, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == str([0] * len(commands)), done.stderr


@pytest.mark.parametrize(("closed", "position", "status"), [(1, POSITION, 0), (2, "nonsense", 2)])
def test_a_closed_stream_sends_nothing_to_the_other(tmp_path, closed, position, status):
    program = [sys.executable, "-m", "knaves", "solve", position]
    done = subprocess.run(program, cwd=tmp_path, capture_output=True, preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stdout + done.stderr) == (status, b"")
