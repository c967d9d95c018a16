import csv
import json
import statistics
import subprocess
import sys
from collections import Counter
from itertools import islice, repeat

import pytest
from clusters import local_cluster

import knaves
from knaves.analysis.dealing import deal
from knaves.analysis.position_files import solve_many

LINE = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H leader=0 hero=0"
LINES = deal("knaves", 40, cards=4, seed=1)


def solve(lines, *flags):
    command = [sys.executable, "-m", "knaves", "solve", "--file", "-", *flags]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout.splitlines()


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        (f"{LINE} id=Board-7  # id=other", "Board-7"),
        (LINE.upper().replace("TRUMP", "ID = x²–é trump"), "x²–é"),
        (f'{LINE} id="two words";;', "two words"),
        (f'"{LINE} id=007"', "007"),
        (f"{LINE} id=trump=S", "trump=S"),
        (f"{LINE} # id=7", None),
        (f"{LINE} id=7 # hero=1", "7"),
        (f'{LINE} id=""Board #3""', "Board #3"),
    ],
)
def test_an_id_is_given_back_as_typed_and_is_no_part_of_the_position(typed, label):
    for result in (knaves.solve(typed), *solve_many([typed])):
        assert (result.id, result.position, result.value) == (label, LINE, 0)


BOARD = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H id={} hero=1 leader=2"


@pytest.mark.parametrize("label", ['"Board #3"', "'Board #3'", "“Board #3”", "Board#3", "#3", '"target=1 #"'])
def test_a_number_sign_in_an_id_hides_no_setting(label):
    line = BOARD.format(label)
    for result in (knaves.solve(line), *solve_many([f"{line}  # a comment"])):
        assert (result.id, result.value) == (label.strip("\"'“”"), -3)


@pytest.mark.parametrize("label", ["Board #3", '"Board # 3'])
def test_an_id_that_a_comment_would_cut_is_refused(label):
    for solve_one in (knaves.solve, lambda line: list(solve_many([line]))):
        with pytest.raises(knaves.NotationError, match="would hide hero"):
            solve_one(BOARD.format(label))


def test_json_has_an_id_only_where_a_line_has():
    status, rows = solve([f"{LINE} id=a", LINE, "knaves id=b", f"{LINE} id=c id=d"], "--json")
    rows = list(map(json.loads, rows))
    assert (status, [row.get("id", 0) for row in rows]) == (2, ["a", 0, "b", "c"])
    assert rows[3]["message"] == "id is set twice"


def test_csv_keeps_a_users_text_as_text():
    labels = ["=1+1", "+1", "-x", "@A1", "a;=B2", 'say,"hi"', "Zoë"]
    status, lines = solve([*(f"{LINE} id={label}" for label in labels), "=cmd()"], "--csv", "--moves")
    *rows, bad = csv.DictReader(lines)
    assert [row["id"] for row in rows] == ["'=1+1", "'+1", "'-x", "'@A1", "a;'=B2", 'say,"hi"', "Zoë"]
    assert (rows[0]["value"], rows[0]["moves"], rows[0]["position"]) == ("0", "AS=-6 JS=-5 KH=0 2C=-5", LINE)
    assert (status, bad["status"], bad["line"], bad["value"]) == (2, "error", "8", "")


@pytest.mark.parametrize("line", [*LINES[:5], "knaves AJ.K..2 Q.3.9. .A.J.T4 trump=none leader=1 trick=JH hero=0"])
def test_a_table_has_the_value_for_each_hero_under_each_trump(line):
    start = " ".join(word for word in line.split() if not word.startswith(("trump", "hero")))
    assert knaves.solve(line, table=True, moves=True).table == {
        trump: [knaves.solve(f"{start} trump={trump} hero={hero}").value for hero in range(3)]
        for trump in ("S", "H", "D", "C", "none")
    }


def test_a_table_in_toepen_and_at_a_limit():
    assert knaves.solve("toepen 9... T... 8...", table=True).table == {"none": [0, 1, 0]}
    cut = knaves.solve(LINE, table=True, max_nodes=knaves.solve(LINE).nodes + 1)
    assert (cut.status, cut.table["H"][0], cut.table["C"][2]) == ("unknown", 0, None)


def test_a_summary_has_the_mean_its_interval_and_a_histogram():
    values = [knaves.solve(line).value for line in LINES]
    status, [line] = solve([*LINES, "nonsense"], "--summary", "--json")
    row, half = json.loads(line), 2.0227 * statistics.stdev(values) / 40**0.5
    assert (status, row["count"], row["errors"], row["mean"]) == (2, 40, 1, pytest.approx(statistics.mean(values)))
    assert row["interval"] == pytest.approx([row["mean"] - half, row["mean"] + half], abs=1e-3)
    assert row["histogram"] == Counter(map(str, values))


def test_a_summary_owns_up_to_what_it_left_out():
    status, [line] = solve([LINE, "knaves A... K... Q... trump=S"], "--summary", "--json", "--max-nodes", "8")
    row = json.loads(line)
    assert (status, row["count"], row["unknown"], row["interval"]) == (1, 1, 1, None)
    assert row["bounds"][0] <= 0.5 <= row["bounds"][1]


@pytest.mark.parametrize("threads", [1, 2])
def test_solve_many_streams_and_names_a_bad_line_in_its_turn(threads):
    assert [result.value for result in islice(solve_many(repeat(LINE), threads=threads), 3)] == [0, 0, 0]
    results = solve_many([LINE, "", "nonsense"], threads=threads)
    assert next(results).value == 0
    with pytest.raises(knaves.KnavesError, match="line 3: a position starts"):
        next(results)
    assert [result.status for result in solve_many([7, LINE], strict=False)] == ["error", "exact"]


def test_a_cluster_gives_the_same_rows_in_order():
    lines = [*LINES, "nonsense", *deal("knaves", 40, cards=9, seed=1)]
    with local_cluster() as cluster:
        runs = [solve(lines, "--json", *flags) for flags in ([], ["--scheduler", cluster.scheduler_address])]
    here, there = ((status, [json.loads(row) | {"seconds": 0} for row in rows]) for status, rows in runs)
    assert (here, len(there[1])) == (there, 81)
