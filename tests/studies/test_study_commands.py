import json
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import click
import pytest
from clusters import local_cluster
from terminal import Terminal, environment

import knaves
from knaves.studies.course import course, course_path
from knaves.studies.packs import JsonPack, load_pack
from knaves.studies.study import read_study
from knaves.studies.verify import verify_course, verify_study
from knaves.support.encoding import Decoded

LINE = "knaves 8...K .5..Q 7..3. trump=C leader=0 hero=0"
GENERATE = ["generate", "knaves", "--cards", "4", "--seed", "3", "--count"]


@pytest.fixture
def run(tmp_path, home):
    def run(*arguments, python=(), **changes):
        command = [sys.executable, *python, "-m", "knaves", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=environment(home, changes))
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout, done.stderr

    return run


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def entries(game):
    return json.loads(course_path(game).read_text())["studies"]


def test_verify_proves_both_courses(run):
    status, output, warnings = run("verify", "--json")
    assert (status, warnings) == (0, "")
    assert [(row["game"], row["number"], row["ok"], row["problem"]) for row in rows(output)] == [
        (game, number, True, None) for game in ("knaves", "toepen") for number in range(1, 21)
    ]


def test_a_failing_study_is_named_with_its_fault_and_order_is_free(run, tmp_path):
    studies = entries("knaves")[::-1]
    studies[1]["target"] += 1000
    studies[2]["record"]["deals"][0]["actions"].reverse()
    studies[3]["record"] = studies[4]["record"]
    (tmp_path / "pack.json").write_text(json.dumps({"format": 1, "studies": studies}))
    status, output, _ = run("verify", "pack.json")
    failures = [line for line in output.splitlines() if "FAILED" in line]
    assert (status, len(failures)) == (1, 3)
    assert "study 2: FAILED: the target is" in failures[0]
    assert "study 3: FAILED: the record is illegal: deal 1, action" in failures[1]
    assert "study 4: FAILED: the record leads to another position" in failures[2]


def test_bad_input_outranks_a_failure_and_spoils_no_other_study(run, tmp_path):
    (tmp_path / "mine.txt").write_text(
        f"{LINE} target=0\nknaves A... A... K... trump=S\nknaves AK... 32... 54... trump=S"
    )
    status, output, errors = run("verify", "absent.json", "mine.txt", "--json")
    assert (status, [row["ok"] for row in rows(output)]) == (2, [False, False, True])
    assert (rows(output)[2]["target"], rows(output)[2]["first_cards"]) == (2, ["AS", "KS"])
    assert "absent.json" in errors and "study 2 (line 2): AS appears twice" in errors


def test_targets_change_only_on_request(run, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(written := f"{LINE}\n{LINE} # target=7\ntoepen J... T... Q...\n")
    assert (run("verify", "mine.txt")[0], path.read_text()) == (1, written)
    status, output, _ = run("verify", "mine.txt", "--fix")
    assert (status, [study.target for study in load_pack(path)]) == (1, [2, 2, None])
    assert "corrected from 7" in output and "cannot make sure of the last trick" in output


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda studies: studies.insert(8, studies.pop(9)), "decision states must increase"),
        (lambda studies: studies.insert(2, studies.pop(5)), "choice depth must not fall"),
        (lambda studies: studies.pop(4), "must have 20 studies"),
        (lambda studies: studies.pop(0), "must grow from 2 cards"),
        (lambda studies: studies[3].pop("record"), "a target and a record"),
    ],
)
def test_a_course_is_checked_as_a_whole(change, problem):
    change(studies := entries("knaves"))
    verdicts = verify_course(JsonPack("course", Decoded(json.dumps(studies), "utf_8")), "knaves")
    assert any(problem in (verdict.problem or "") for verdict in verdicts)


def test_a_record_may_leave_out_the_passes_before_the_first_card():
    record = {"format": 1, "game": "toepen", "deals": [{"hands": ["T987...", ".T98J..", "..T98J."]}]}
    study = read_study({"position": "toepen T987... .T98J.. ..T98J.", "record": record})
    assert verify_study(study).problem is None


def test_proofs_are_checked_with_every_extension_deleted(run, tmp_path):
    assert run("verify", "--proofs", "out/proofs")[0] == 0
    files = sorted(map(str, (tmp_path / "out/proofs").iterdir()))
    proof = json.loads(Path(files[5]).read_text())
    assert (len(files), proof["position"]) == (40, str(course("knaves")[5].position))
    proof["strategy"].popitem()
    (tmp_path / "cut.json").write_text(json.dumps(proof))
    shutil.copytree(
        Path(knaves.__file__).parent, tmp_path / "knaves", ignore=shutil.ignore_patterns("*.so", "*.pyd", "*.c")
    )
    # The copy in the current folder is what runs, and -S keeps an editable install from lending it an extension.
    run = partial(run, python=["-S"], PYTHONPATH=str(Path(click.__file__).parents[1]))
    assert "not built" in run("verify")[2]
    status, output, _ = run("check-proof", *files)
    assert (status, output.count("proved")) == (0, 40)
    status, output, _ = run("check-proof", "cut.json")
    assert status == 1 and "a branch is missing" in output
    assert run("check-proof", "cut.json", str(course_path("knaves")))[0] == 2


def test_the_pack_is_the_same_for_any_jobs_and_on_a_cluster(run, tmp_path):
    assert run(*GENERATE, "40", "--jobs", "1", "--out", "one.json")[:2] == (0, "")
    assert run(*GENERATE, "40", "--jobs", "3", "--out", "three.json")[0] == 0
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "three.json").read_bytes()
    status, output, _ = run("verify", "one.json", "--json")
    assert (status, len(rows(output))) == (0, 40)
    with local_cluster(workers=2, threads=1) as cluster:
        assert run(*GENERATE, "40", "--scheduler", cluster.scheduler_address, "--out", "dask.json")[0] == 0
    assert (tmp_path / "one.json").read_bytes() == (tmp_path / "dask.json").read_bytes()


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_shows_and_ctrl_c_leaves_a_valid_pack(tmp_path, home, jobs):
    with Terminal(*GENERATE, 1000000, "--jobs", jobs, "--out", tmp_path / "pack.json", home=home) as terminal:
        terminal.wait_for(re.compile("[1-9][0-9]*/1000000"))
        terminal.child.sendintr()
        assert terminal.wait_exit() == 130
    studies = load_pack(tmp_path / "pack.json")
    assert f"wrote {len(studies)} stud" in terminal.text
    assert verify_study(studies[-1]).problem is None


def test_a_replaced_file_is_kept(run, tmp_path):
    (tmp_path / "pack.json").write_text("my notes")
    (tmp_path / "pack.json.bak").write_text("older notes")
    for _ in range(2):
        assert run(*GENERATE, "1", "--jobs", "1", "--out", "pack.json")[0] == 0
    kept = {path.name: path.read_text() for path in tmp_path.glob("pack.json.*")}
    assert kept == {"pack.json.bak": "older notes", "pack.json.bak1": "my notes"}


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--depth", "4", "--out", "p"], "depth 4"), (["--out", "no/p"], "folder")]
)
def test_a_bad_request_is_refused_before_any_search(run, tmp_path, flags, cause):
    status, _, errors = run(*GENERATE, "10000", *flags)
    assert (status, errors.count("\n"), (tmp_path / "p").exists()) == (2, 1, False)
    assert cause in errors


def test_proofs_replace_no_other_file_unless_asked(run, tmp_path):
    pack, proof = tmp_path / "mine.txt", tmp_path / "proofs" / "mine-1.proof.json"
    pack.write_text(LINE)
    assert [run("verify", "mine.txt", "--proofs", "proofs")[0] for _ in range(2)] == [0, 0]
    pack.write_text("knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H")
    status, _, errors = run("verify", "mine.txt", "--proofs", "proofs")
    assert (status, "--overwrite" in errors, LINE in proof.read_text()) == (2, True, True)
    assert (run("verify", "mine.txt", "--proofs", "proofs", "--overwrite")[0], LINE in proof.read_text()) == (0, False)


def test_verify_warns_of_poor_studies_and_still_passes(run, tmp_path):
    studies = [
        {"position": LINE, "theme": "Draw trumps"},
        "knaves K.8.. Q..5. .7..3 trump=S",
        "knaves AK... 32... 54... trump=S",
        {"position": "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H", "theme": "ruff"},
        {"position": "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=none", "theme": "squeeze"},
    ]
    (tmp_path / "pack.json").write_text(json.dumps(studies))
    status, output, errors = run("verify", "pack.json", "--json")
    found = [[warning[:29] for warning in row["warnings"]] for row in rows(output)]
    assert (status, errors.count("warning")) == (0, 4)
    assert found == [
        [],
        ["it repeats pack.json, study 1"],
        ["there is nothing to find: the"],
        ["the theme ruff does not fit: "],
        ["there is no theme 'squeeze': "],
    ]
