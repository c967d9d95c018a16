"""The score sheet as people use it: by keys, in plain mode, and on a phone."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import knaves
from knaves.sheets.keeper import ScoreKeeper, new_sheet, stored_sheets
from knaves.storage import Storage
from knaves.ui import controls
from knaves.ui.app import App
from knaves.ui.sheets.opening import open_score_sheets, sheet_for

FOUR = ["Anna", "Bram", "Cato", "Daan"]


def score(*arguments, lines=()):
    command = [sys.executable, "-m", "knaves", "score", *arguments]
    done = subprocess.run(
        command, input="".join(f"{line}\n" for line in lines), capture_output=True, text=True, check=False
    )
    assert "Traceback" not in done.stderr
    return done


def opened(game, names, **rules):
    app = App(Storage())
    app.push(sheet_for(app, new_sheet(game, names, rules)))
    return app


def press(app, *keys):
    """A key in a list is a text for the entry."""
    for key in keys:
        scene = app.scene(app.top)
        app.run(
            partial(scene.body.entry.submit, *key) if isinstance(key, list) else controls.command_for_key(scene, key)
        )
    assert app.take_notices() == []
    return app.scene(app.top)


def board(scene):
    return [(panel.score, *panel.badges) for panel in scene.body.blocks[0].panels]


def stored_scores():
    return ScoreKeeper(*stored_sheets(Storage())[0]).ledger.standing.scores


def test_toepen_shows_the_stake_poverty_who_is_out_and_who_deals():
    app = opened("toepen", FOUR, lives=3, poverty=True, elimination=True)
    scene = press(app, "K", "1", "F", "4")
    assert (board(scene), scene.facts[-1].value) == ([("0", "knocked"), ("0",), ("0",), ("1", "dealer", "folded")], "2")
    scene = press(app, "2")
    assert (board(scene), scene.facts[-1].value) == ([("2", "poor"), ("0", "dealer"), ("2", "poor"), ("1",)], "2")
    assert board(press(app, "F", "4", "1")) == [("2", "dealer", "poor"), ("2", "poor"), ("4", "out"), ("2", "poor")]
    scene = press(app, "2")
    assert (scene.message, board(scene)[1]) == ("Bram wins the match.", ("2", "winner"))
    assert press(app, "N").title == "Toepen, match 2"
    assert press(app, "U", "U").question == "Who wins deal 3?"


def test_knaves_checks_that_the_tricks_add_up():
    app = opened("knaves", FOUR[:3])
    assert press(app, "T", ["6 6 6"]).message == "The tricks add up to 18, but a deal has 17."
    assert press(app, ["6, 5, 6"]).question == "Who took J♥?"
    assert press(app, "2", "T", "1", "1").message == "Deal 1: Anna +3, Bram +1, Cato +6."


def test_a_line_is_entered_again_or_corrected_by_hand():
    app = opened("toepen", FOUR[:3])
    press(app, "1", "1", "E")
    app.run(controls.rows_of(app.scene(app.top))[1].command)
    assert board(press(app, "E", "K", "2", "3", "Escape")) == [("2", "dealer"), ("3",), ("1",)]
    assert board(press(app, "M", "C", "2", ["7"]))[1] == ("7",)
    assert press(app, "M", "H", ["1 x"]).message == "'x' is not a whole number."
    press(app, ["1 1 0"])
    assert stored_scores() == (3, 8, 1)


def test_a_new_sheet_starts_from_the_last_and_a_reload_returns_to_it():
    app = App(Storage())
    open_score_sheets(app)
    assert "Anna" in press(app, "S", ["Anna, anna"]).message.title()
    assert press(app, ["Anna Bram Cato Daan"], "G", "S").message == "A Knight needs 2 names here, not 4."
    press(app, "G", "G", "G", "G", "T", "S", "3")
    app = App(Storage())
    open_score_sheets(app)
    assert board(app.scene(app.top)) == [("1",), ("1",), ("0", "dealer"), ("1",)]
    press(app, "X", "N", "S")
    new, old = (sheet for _, sheet in stored_sheets(Storage()))
    assert (new.names, new.rules, new.rules["poverty"], Storage().settings.house_rules) == (
        old.names,
        old.rules,
        True,
        {},
    )


def test_plain_mode_takes_whole_steps_and_the_same_command_goes_on():
    assert (
        "Deal 1: Bram +55." in score("knight", "Anna", "Bram", "--plain", lines=["bram", "K, qs Q", "q", "done"]).stdout
    )
    score("knight", "anna,bram", "--plain", lines=["anna", "10 2", ""])
    assert stored_scores() == (12, 55)
    assert (
        score("--csv")
        .stdout.splitlines()[2]
        .endswith("knight,1,2,Anna,12,0,12,55,,Anna goes out. Bram is left with 10 2.")
    )
    assert knaves.load_match(json.loads(score("knight", "--record").stdout)).scores == (12, 55)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("toepen Anna", "needs 2 to 8 names, not 1"),
        ("toepen Anna Bram --rule players=3", "needs 3 names here, not 2"),
        ("knaves Anna Bram 7", "A number cannot be a name"),
        ("rush Anna Bram --table cafe", "no table 'cafe'"),
        ("--csv", "no score sheet yet"),
    ],
)
def test_a_bad_command_is_refused_and_stores_nothing(home, arguments, message):
    done = score(*arguments.split(), "--plain")
    assert (done.returncode, message in done.stderr, home.exists()) == (2, True, False)


def test_the_sample_of_a_sheet_opens(home):
    shutil.copytree(Path(__file__).parent / "samples", home / "sheets")
    ((save, sheet),) = stored_sheets(Storage())
    ledger = ScoreKeeper(save, sheet).ledger
    assert (sheet.names, ledger.standing.scores, bool(ledger.lines[1].line.cards)) == (tuple(FOUR), (4, 1, 3, 3), True)
