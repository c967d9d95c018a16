"""Nothing is deleted or overwritten unless it is safe elsewhere, and nothing is open to other accounts."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import filelock
import pytest

from knaves.storage import MatchResult, Storage, StudyResult, lock
from knaves.storage.hosting import Hosting

SAMPLES = Path(__file__).parent / "samples"
RESULT = MatchResult("toepen", 0, ("easy",), (3, 10), (0,), finished_at=1.0)


def journalled(storage, deals=1):
    save = storage.new_save("match")
    for number in range(1, deals + 1):
        save.write("Toepen", "", {"deal": number + 1}, {number: {"actions": ["fold"]}})
    return save


def ending(*actions):
    return {"game": "toepen", "deals": [{"actions": list(actions)}]}


def open_to_others(home):
    return [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077]


@pytest.fixture
def held_lock(home, monkeypatch):
    monkeypatch.setattr(lock, "USUAL_WAIT_SECONDS", 0.05)
    home.mkdir()
    return filelock.FileLock(home / "lock")


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def test_a_journal_without_its_save_stays_and_is_mentioned(home):
    path = home / "saves" / f"{journalled(Storage()).id}.json"
    moved = path.rename(home.parent / "elsewhere.json")
    (notice,) = Storage().take_notices()
    assert f"{path.name}l" in notice and "left untouched" in notice
    moved.rename(path)
    storage = Storage()
    assert (storage.unfinished()[0].deals(), storage.take_notices()) == ({1: {"actions": ["fold"]}}, [])


@pytest.mark.parametrize("go_on", [lambda save: save.write("", "", {}, {2: {"actions": []}}), lambda s: s.discard()])
def test_an_older_save_put_back_does_not_cost_the_later_deals(home, go_on):
    save = journalled(Storage())
    path = home / "saves" / f"{save.id}.json"
    backup = path.read_bytes()
    save.write("Toepen", "", {}, {2: {"actions": ["stay"]}})
    later = Path(f"{path}l").read_bytes()
    path.write_bytes(backup)
    storage = Storage()
    go_on(storage.unfinished()[0])
    assert Path(f"{path}l.kept-1").read_bytes() == later
    assert "kept-1" in storage.take_notices()[0]


def test_a_copy_of_a_save_that_ends_differently_gets_its_own_record(home):
    storage = Storage()
    save = journalled(storage)
    shutil.copytree(home / "saves", home.parent / "backup")
    storage.keep_match(save, ending("fold"), RESULT)
    shutil.copytree(home.parent / "backup", home / "saves", dirs_exist_ok=True)
    storage.keep_match(storage.unfinished()[0], ending("stay"), RESULT)
    endings = [json.loads(path.read_text())["deals"][0]["actions"] for path in storage.finished_matches()]
    assert endings == [["fold"], ["stay"]]


def test_an_ending_that_is_undone_is_replaced_even_after_a_restart():
    storage = Storage()
    storage.keep_match(save := journalled(storage), ending("fold"), RESULT)
    save.write("Toepen", "", {})
    storage = Storage()
    storage.keep_match(storage.unfinished()[0], ending("stay"), replace(RESULT, used_undo=True))
    assert [result.used_undo for result in storage.finished_matches().values()] == [True]


def test_the_same_ending_keeps_its_date():
    storage = Storage()
    save = journalled(storage)
    for date in (1.0, 2.0):
        storage.keep_match(save, ending("fold"), replace(RESULT, finished_at=date))
    assert [result.finished_at for result in storage.finished_matches().values()] == [1.0]


def test_nothing_is_written_while_another_copy_holds_the_lock(home, held_lock):
    (home / "settings.json").write_text("damaged")
    (home / ".progress.json.knaves-0a1b2c3d.tmp").touch()
    with held_lock:
        storage = Storage()
        before = {path: path.read_bytes() for path in home.iterdir()}
        storage.record_study("knaves", "1", StudyResult(True))
        journalled(storage)
        assert {path: path.read_bytes() for path in home.iterdir()} == before
        assert len(before) == 4 and "another copy" in storage.unsaved
        (home / "progress.json").write_text('{"format": 1, "results": {"knaves": {"2": {"solved": true}}}}')
    storage.retry()
    assert (sorted(Storage().study_results("knaves")), len(Storage().unfinished())) == (["1", "2"], 1)


def test_with_saving_off_a_damaged_file_is_left_alone(home):
    home.mkdir()
    (home / "settings.json").write_text("damaged")
    assert "left untouched" in Storage(saving=False).take_notices()[0]
    assert [path.name for path in home.iterdir()] == ["settings.json"]


def test_every_file_is_private_from_its_first_byte(home, open_umask, monkeypatch):
    exposed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: exposed.extend(open_to_others(home)))
    storage = Storage()
    Hosting().write(storage.folder)
    journalled(storage, 2)
    storage.keep_match(journalled(storage), ending("fold"), RESULT)
    assert (exposed, open_to_others(home), len(list(home.rglob("*.json*")))) == ([], [], 5)


@pytest.mark.parametrize("sample", ["format-1", "hosting"])
def test_what_earlier_releases_left_open_is_closed_at_the_next_start(home, sample):
    shutil.copytree(SAMPLES / sample, home)
    (home / "saves" / "old.json.damaged-1").touch()
    for path in (home, *home.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    Storage()
    assert open_to_others(home) == []


def test_other_things_in_the_chosen_folder_keep_their_permissions(home, open_umask):
    home.mkdir()
    (home / "notes.json").touch()
    journalled(Storage())
    Storage()
    assert open_to_others(home) == [home, home / "notes.json"]


def test_without_locking_no_lock_library_is_loaded(home):
    code = f"""
import sys, pathlib
from knaves.storage import Storage
Storage(pathlib.Path({str(home)!r}), locking=False).change_settings(sound=False)
sys.exit(bool({{"filelock", "platformdirs", "charset_normalizer"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert Storage().settings.sound is False
