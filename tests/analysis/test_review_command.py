import csv
import json

import pytest

from knaves import cli
from knaves.cli.commands.review.run import CSV_COLUMNS
from knaves.cli.csv_output import flattened

RECORDS = {
    "open.txt": "toepen\ndeal TH,TD,7D,QC TS,JS,KH,TC 8S,KS,KD,JC\n0 TH",
    "=unseen.txt": "toepen\ndeal TH,TD,7D,QC ? ?\n0 QC",
    "bad.txt": "toepen\ndeal TH",
}


@pytest.fixture
def review(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    for name, text in RECORDS.items():
        (tmp_path / name).write_text(text)
    return lambda words: (cli.knaves.main(["review", *words.split()], standalone_mode=False), *capfd.readouterr())


def test_many_files_give_one_table_and_a_bad_one_stops_nothing(review):
    status, output, message = review("open.txt bad.txt =unseen.txt --json")
    rows = list(map(json.loads, output.splitlines()))
    assert (status, [row["file"] for row in rows]) == (2, ["open.txt", "=unseen.txt"])
    assert "error: bad.txt" in message
    assert {name for row in rows for name in flattened(row)} <= set(CSV_COLUMNS)
    status, output, _ = review("open.txt =unseen.txt --csv")
    lines = list(csv.DictReader(output.splitlines()))
    assert (status, [line["file"] for line in lines]) == (0, ["open.txt", "'=unseen.txt"])
    for line, row in zip(lines, rows, strict=True):
        assert (line["played"], line["no_value"]) == (row["played"], row.get("no_value", ""))
        assert float(line["loss_interval_high"]) == pytest.approx(row["loss_interval"][1], abs=1e-6)


def test_csv_has_the_bounds_of_a_value_that_is_not_settled(review, tmp_path):
    (tmp_path / "long.txt").write_text(
        "knaves\ndeal AKQJT.AKQJ.AKQJ.AKQJ 9876.T9876.T987.T987 5432.5432.65432.6543\nAS"
    )
    status, output, _ = review("long.txt --csv --max-nodes 0")
    (line,) = csv.DictReader(output.splitlines())
    assert status == 1 and int(line["value_bounds_low"]) <= int(line["value_bounds_high"])
