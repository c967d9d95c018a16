import csv
import json
import re
from collections import Counter

import psutil
import pytest
from clusters import local_cluster

import knaves
from knaves import cli

HAND = "toepen players=4\ndeal TH,9H,JS,QC ? ? ?\n"


@pytest.fixture
def simulate(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(record, words):
        (tmp_path / "record.txt").write_text(record)
        status = cli.knaves.main(["simulate", "record.txt", *words.split()], standalone_mode=False)
        return status, *capfd.readouterr()

    return run


def test_a_seed_gives_the_same_rows_however_it_is_run(simulate):
    rows = knaves.simulate(HAND, ["easy", "random", "casual", "easy"], count=12, seed=3)
    with local_cluster() as cluster:
        for how in "--jobs 1", "--jobs 2", f"--scheduler {cluster.scheduler_address}":
            _, output, _ = simulate(HAND, f"easy random casual easy --count 12 --seed 3 --json {how}")
            assert list(map(json.loads, output.splitlines())) == rows
    assert list(rows[0]) == ["seat", "player", "count", "points", "points_interval", "wins", "wins_interval"]
    assert knaves.simulate(HAND, ["easy", "random", "casual", "easy"], count=12, seed=4) != rows


@pytest.mark.parametrize("until", ["deal", "match"])
@pytest.mark.parametrize(
    "record", ["knaves target=5", "knaves13 target=3", "toepen lives=3", "knight target=20 games=1", "rush target=20"]
)
def test_the_summary_is_that_of_the_runs(record, until):
    runs, seats = (knaves.simulate(record, "easy", 5, until=until, each=each) for each in (True, False))
    assert [run.run for run in runs] == [1, 2, 3, 4, 5] and len({tuple(run.hands) for run in runs}) == 5
    for row in seats:
        assert row.points == pytest.approx(sum(run.points[row.seat] for run in runs) / 5)
        assert row.wins == pytest.approx(sum(run.wins[row.seat] for run in runs) / 5)
    best = min if "toepen" in record else max
    assert until == "match" or all(run.wins == [each == best(run.points) for each in run.points] for run in runs)


def test_a_record_with_every_card_goes_on_as_it_stands():
    record = "toepen scores=9,0,0\ndeal J.J.J.J T9.T9.. ..T9.T9\n0 JS, 1 TS, 2 9D, 1 TH, 2 TD, 0 JH"
    rows = knaves.simulate(record, "easy", 4, until="match")
    assert rows[0].points == rows[0].total_points >= 1 and [row.wins for row in rows] == [0, 1, 1]


def test_records_that_differ_in_their_last_action_meet_the_same_even_worlds():
    knocked, passed = (knaves.simulate(HAND + last, "random", 400, each=True) for last in ("0 knock", "0 pass"))
    assert [run.hands for run in knocked] == [run.hands for run in passed]
    assert [run.points for run in knocked] != [run.points for run in passed]
    assert {run.hands[0] for run in knocked} == {"J.T9..Q"}
    held = Counter(
        (suit, rank) for run in knocked for suit, ranks in enumerate(run.hands[1].split(".")) for rank in ranks
    )
    # Pearson's chi-squared has 27 degrees of freedom here, and seldom passes 60.
    assert len(held) == 28 and sum((count - 400 / 7) ** 2 / (400 / 7) for count in held.values()) < 60


def test_the_table_and_the_csv(simulate):
    named = "toepen names=Anna,Bram\ndeal TS,TH,TD,TC ?"
    _, output, _ = simulate(named, "easy --count 5 --jobs 1")
    assert re.match(r"Toepen: 5 runs .*\nseat +lives lost.*\n0 easy \(Anna\) +0.00 +100.0% \(", output)
    runs = list(csv.DictReader(simulate(named, "easy --count 5 --jobs 1 --each --csv")[1].splitlines()))
    assert [(run["run"], run["hands_0"], run["wins_0"]) for run in runs] == [(n, "T.T.T.T", "True") for n in "12345"]


BOT = """
class Bot:
    made = 0

    def __init__(self, seed):
        Bot.made += 1

    def choose(self, view):
        return "nonsense" if Bot.made == 3 else view.legal_actions()[0]
"""


def test_a_fault_keeps_the_runs_before_it_and_leaves_no_process(simulate, tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    before = set(psutil.Process().children())
    assert [row.count for row in knaves.simulate("rush", "mine:Bot", 2)] == [2, 2]
    assert set(psutil.Process().children()) <= before
    status, output, _ = simulate("rush", "easy mine:Bot --count 5 --jobs 1 --json")
    *rows, error = map(json.loads, output.splitlines())
    assert (status, [row["count"] for row in rows], error["match"]) == (1, [2, 2], 3)
    assert knaves.load_match(error["record"]).to_move == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"players": ["easy"] * 2}, "has 4 seats"),
        ({"players": []}, "has 4 seats"),
        ({"players": [knaves.computer("easy")]}, "each player is a text"),
        ({"players": "clever"}, "no level 'clever'"),
        ({"count": 0}, "the count must be"),
        ({"until": "trick"}, "until is"),
        ({"jobs": 0}, "number of jobs"),
        ({"move_limit": 0}, "move limit"),
        ({"record": "toepen lives=2\ndeal result=2,0,1"}, "match is over"),
        ({"record": "knaves13\ndeal AKQJT98765432... ? ?"}, "who dealt"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(knaves.KnavesError, match=cause):
        knaves.simulate(**{"record": HAND, "players": "easy", "count": 1} | arguments)
