"""Players that are programs: here, scripts of the POSIX shell."""

import json

import pytest
from arenas import arena, results

import knaves

FIRST = """
while read -r line; do
  printf '%s %s\\n' "$KNAVES_SEED" "$line" >> "$1"
  legal=${line##*'"legal": ["'}
  printf '%s\\r\\n' "${legal%%'"'*}"
done
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "first legal.sh").write_text(FIRST)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_program_reads_its_views_and_plays(capfd, folder):
    words = """toepen "exec:sh 'first legal.sh' log,a=1" easy easy --matches 3 --seed 1 --rule max_deals=2 --json"""
    status, output, _ = arena(capfd, f"{words} --jobs 1 --records out")
    expected = []
    for seat, path in enumerate(sorted(folder.glob("out/*"))):
        record = json.loads(path.read_text())
        match = knaves.new_match("toepen", record["seed"], record["rules"])
        for action in (action for deal in record["deals"] for action in deal["actions"]):
            if match.to_move == seat:
                assert action == match.legal_actions()[0]
                expected.append({"view": match.view(seat).to_dict(), "legal": list(match.legal_actions())})
            match.play(action)
    seeds, lines = zip(*(line.split(" ", 1) for line in (folder / "log,a=1").read_text().splitlines()), strict=True)
    assert (status, len(set(map(int, seeds)))) == (0, 3)
    assert list(map(json.loads, lines)) == expected
    assert results(arena(capfd, f"{words} --jobs 2")[1]) == results(output)


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("exit 3", "exited with status 3"),
        ("kill -9 $$", "crashed (Killed"),
        ("echo knock", "chose the illegal action 'knock'"),
        ("cat /dev/zero", "chose the illegal action"),
        ("read line; read more", "gave no answer in 0.5 s"),
        ("exec >&-; sleep 600", "gave no answer in 0.5 s"),
    ],
)
def test_its_faults_are_reported_as_a_python_players_are(capfd, script, problem):
    status, output, _ = arena(capfd, f"""knaves easy "exec:sh -c '{script}'" easy --move-limit 0.5 --jobs 1 --json""")
    row = json.loads(output)
    assert status == 1 and problem in row["message"]
    assert knaves.load_match(row["record"]).to_move == row["seat"] == 1


ASKER = """
echo '{"want": [%s]}'
while read -r line; do
  printf '%%s\\n' "$line" >> log
  legal=${line##*'"legal": ["'}
  echo "${legal%%%%'"'*}"
done
"""


@pytest.mark.parametrize("wants", ['"result"', '"new_events"', '"result", "new_events"'])
def test_a_program_may_ask_for_results_and_for_new_events_only(capfd, folder, wants):
    (folder / "asker.sh").write_text(ASKER % wants)
    arena(capfd, "toepen 'exec:sh asker.sh' easy easy --matches 1 --seed 1 --jobs 1 --records out --rule lives=3")
    lines = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
    view = knaves.load_match((folder / "out/match-1.json").read_text()).view(0)
    told = [line["result"] for line in lines if "legal" not in line]
    result = {"winners": list(view.winners), "scores": list(view.scores), "won": 0 in view.winners}
    assert told == [result] * ("result" in wants)
    heard = [event for line in (lines if "new_events" in wants else lines[-1:]) for event in line["view"]["events"]]
    events = view.to_dict()["events"]
    assert len(heard) > len(events) / 2
    assert heard == (events if told else events[: len(heard)])


@pytest.mark.parametrize(("line", "problem"), [('{"want": ["cards"]}', "asked for 'cards'"), ("{oops", "neither")])
def test_a_bad_request_is_a_fault(capfd, folder, line, problem):
    (folder / "asker.sh").write_text(f"echo '{line}'; read line")
    status, _, message = arena(capfd, "rush 'exec:sh asker.sh' easy --jobs 1")
    assert status == 1 and problem in message
