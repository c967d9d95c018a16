import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import knaves
from knaves.storage import MatchResult, Settings, Storage, StudyResult

SAMPLES = Path(__file__).parent / "samples" / "format-1"
RESULT = MatchResult("toepen", 0, ("easy", "expert"), (3, 10, 4), (0, 2), used_undo=True)
STUDY = {"position": "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H leader=0 hero=0", "target": 0}
READ_AND_WRITE = {
    "settings.json": lambda storage: storage.change_settings(sound=False),
    "progress.json": lambda storage: storage.record_study("knaves", "1", StudyResult(True)),
    "matches.json": lambda storage: storage.keep_match(storage.new_save("match"), {"game": "toepen"}, RESULT),
    "my-studies.json": lambda storage: storage.add_own_study(STUDY),
    "saves/one.json": Storage.unfinished,
}


def store(home, name, content):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_bytes(content)


def saved(storage, moves):
    save = storage.new_save("match")
    save.write("Knaves", "deal 1", {"moves": moves})
    return save


def test_reading_creates_nothing(home):
    storage = Storage()
    assert (storage.settings, storage.unfinished(), storage.study_results("knaves")) == (Settings(), [], {})
    assert not home.exists()


def test_the_platform_folder_is_the_default(tmp_path, monkeypatch):
    monkeypatch.delenv("KNAVES_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    path = Storage().folder.path
    assert path.name == "knaves" and path.is_relative_to(tmp_path)


def test_every_file_carries_its_format(home):
    for use in READ_AND_WRITE.values():
        use(Storage())
    saved(Storage(), 1)
    formats = [json.loads(path.read_text())["format"] for path in home.rglob("*.json")]
    assert sorted(formats) == [1] * 5 + [2]


def test_the_best_result_is_solved_with_fewest_hints_then_fewest_undos():
    attempts = [(False, 0, 0), (True, 2, 0), (True, 1, 5), (True, 1, 3), (True, 2, 0), (False, 0, 0)]
    bests = []
    for attempt in attempts:
        Storage().record_study("knaves", "1", StudyResult(*attempt))
        bests.append(Storage().study_results("knaves")["1"])
    assert bests == [StudyResult(*attempts[place]) for place in (0, 1, 2, 3, 3, 3)]


def test_the_endless_level_never_falls_below_zero():
    for step in (1, -3, 2):
        Storage().move_endless_level("toepen", step)
    assert (Storage().endless_level("toepen"), Storage().endless_level("knaves")) == (2, 0)


def test_a_position_joins_the_own_studies_once():
    assert [Storage().add_own_study(STUDY) for _ in range(2)] == [True, False]
    assert Storage().own_studies() == [STUDY]


def test_a_finished_match_leaves_a_record_and_no_save():
    storage, record = Storage(), knaves.new_match("toepen", seed=1).record()
    save = saved(storage, 1)
    for _ in range(2):
        storage.keep_match(save, record, RESULT)
    ((path, result),) = Storage().finished_matches().items()
    assert (json.loads(path.read_text()), result, storage.unfinished()) == (record, RESULT, [])


@pytest.mark.parametrize("name", READ_AND_WRITE)
@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"format": 1, "stud',
        b"\xff\x00\xfe",
        b"[]",
        b"[" * 100_000,
        b'{"format": "1"}',
        b'{"format": 1, "pace": 3, "results": {"a": {"1": []}}, "matches": {"a": 1}, "studies": [1]}',
    ],
    ids=range(7),
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(home, name, content):
    store(home, f"{name}.damaged-1", b"earlier")
    store(home, name, content)
    storage = Storage()
    READ_AND_WRITE[name](storage)
    (notice,) = storage.take_notices()
    assert f"{name}.damaged-2" in notice
    assert [(home / f"{name}.damaged-{number}").read_bytes() for number in (1, 2)] == [b"earlier", content]


@pytest.mark.parametrize("name", READ_AND_WRITE)
def test_a_newer_file_is_left_untouched(home, name):
    store(home, name, content := b'{"format": 3, "anything": "else"}')
    storage = Storage()
    for _ in range(2):
        READ_AND_WRITE[name](storage)
    notice = storage.unsaved or "".join(storage.take_notices())
    assert "newer" in notice and name in notice
    assert (home / name).read_bytes() == content


def test_a_full_disk_is_reported_while_it_lasts_and_loses_nothing(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    storage = Storage()
    save = saved(storage, 1)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        for moves in (2, 3):
            save.write("Knaves", "deal 1", {"moves": moves})
        assert [save.state for save in Storage().unfinished()] == [{"moves": 1}]
    assert storage.unsaved == os.strerror(errno.ENOSPC)
    storage.retry()
    assert ([save.state for save in Storage().unfinished()], storage.unsaved) == ([{"moves": 3}], "")


def test_with_nowhere_to_write_changes_last_for_the_session(tmp_path):
    (tmp_path / "file").touch()
    storage = Storage(tmp_path / "file" / "home")
    for use in READ_AND_WRITE.values():
        use(storage)
    saved(storage, 1)
    assert not storage.settings.sound and storage.study_results("knaves") and len(storage.unfinished()) == 1
    assert storage.unsaved == os.strerror(errno.ENOTDIR)


def test_two_copies_that_continue_one_save_keep_both_games():
    saved(Storage(), 1)
    (first,), (second,) = Storage().unfinished(), Storage().unfinished()
    first.write("Knaves", "", {"moves": 2})
    second.write("Knaves", "", {"moves": 3})
    assert [save.state["moves"] for save in Storage().unfinished()] == [3, 2]


def test_finishing_a_game_keeps_what_another_copy_made_of_it():
    mine = saved(Storage(), 1)
    Storage().unfinished()[0].write("Knaves", "", {"moves": 2})
    mine.discard()
    assert len(Storage().unfinished()) == 1


def test_two_copies_keep_each_others_settings():
    first, second = Storage(), Storage()
    first.change_settings(pace="fast")
    first.set_house_rules("toepen", {"lives": 5})
    second.set_house_rules("knaves", {"target": 9})
    assert Storage().settings == Settings(pace="fast", house_rules={"toepen": {"lives": 5}, "knaves": {"target": 9}})


@pytest.mark.parametrize("missing", [(), ("fcntl",)])
def test_copies_racing_lose_no_progress(tmp_path, missing):
    script = f"""
import sys
sys.modules.update(dict.fromkeys({missing}))
from knaves.storage import Storage, StudyResult
storage = Storage()
print(flush=True)
input()
for number in range(100):
    storage.record_study("race", sys.argv[1] + str(number), StudyResult(True))
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    copies = [subprocess.Popen([sys.executable, "-c", script, name], cwd=tmp_path, **pipes) for name in "abc"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        os.write(copy.stdin.fileno(), b"\n")
    assert [copy.communicate()[1] for copy in copies] == [b""] * 3
    assert len(Storage().study_results("race")) == 300


def test_the_samples_of_format_1_open(home):
    shutil.copytree(SAMPLES, home)
    storage = Storage()
    assert storage.settings == Settings(False, "fast", True, True, True, "easy", {"toepen": {"lives": 5}})
    assert storage.study_results("knaves") and storage.endless_level("knaves") == 2
    assert [study["target"] for study in storage.own_studies()] == [0]
    ((path, result),) = storage.finished_matches().items()
    assert tuple(knaves.load_match(json.loads(path.read_text())).scores) == result.scores
    assert {save.kind for save in storage.unfinished()} == {"match", "study"}
    assert storage.take_notices() == []
