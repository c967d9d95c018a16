import json
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from knaves import KnavesError
from knaves.storage import MatchResult, Storage, StudyResult
from knaves.storage.archive import export_data, import_data
from knaves.storage.practice import Repetition, StudyRating

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "storage" / "samples"
RESULT = MatchResult("toepen", 0, ("easy",), (3, 10), (0,), finished_at=5.0)
NOTHING_NEW = ["The file has nothing that is not here already."]


@pytest.fixture
def phone(tmp_path):
    return Storage(tmp_path / "phone")


@pytest.fixture
def laptop(tmp_path):
    return Storage(tmp_path / "laptop")


@pytest.fixture
def full(tmp_path):
    """Has a file of every kind, as the earlier releases wrote them."""
    home = tmp_path / "full"
    for sample in (SAMPLES / "format-1", SAMPLES / "hosting", TESTS / "session" / "practice-format-1"):
        shutil.copytree(sample, home, dirs_exist_ok=True)
    for suffix in ("json", "jsonl"):
        shutil.copy(TESTS / "session" / f"third_deal_format_2.{suffix}", home / "saves" / f"my game.{suffix}")
    Storage(home).new_sheet().write("Toepen", "", {"names": ["Zoë"]})
    return Storage(home)


def send(source, target):
    return import_data(target, export_data(source).encode(), "export.json").sentences()


def files(storage):
    return {path: path.read_bytes() for path in storage.folder.path.rglob("*.json*")}


def contents(storage):
    saves = [save for save in (*storage.saves(), *storage.sheets()) if save.kind != "table"]
    return (
        storage.settings,
        storage.folder.read("progress.json", dict),
        storage.own_studies(),
        (storage.practice.read(), storage.practice.decisions()),
        [(path.name, json.loads(path.read_text()), result) for path, result in storage.finished_matches().items()],
        [(save.kind, save.format, save.title, save.saved_at, save.state, save.deals()) for save in saves],
    )


def play(storage, move, save=None):
    save = save or storage.new_save("match")
    save.write("Toepen", "", {"move": move}, {1: {"actions": [move]}})
    return save


def moves(storage):
    return sorted(save.state["move"] for save in storage.saves())


def finish(storage, save, action, **changes):
    storage.keep_match(save, {"game": "toepen", "deals": [{"actions": [action]}]}, replace(RESULT, **changes))


def test_everything_arrives_and_a_second_import_changes_nothing(full, phone):
    assert "4 unfinished games were imported." in send(full, phone)
    assert contents(phone) == contents(full)
    before = files(phone), files(full)
    assert (send(full, phone), send(phone, full), send(full, full)) == (NOTHING_NEW,) * 3
    assert (files(phone), files(full)) == before


def test_the_sample_of_format_1_opens(phone):
    import_data(phone, (SAMPLES / "export-format-1.json").read_bytes(), "sample")
    assert (len(phone.saves()), len(phone.finished_matches()), phone.settings.pace) == (4, 1, "fast")
    assert phone.study_results("knaves") and phone.own_studies() and phone.practice.decisions()


def test_no_token_and_no_hosted_hand_leaves(full):
    (hosted,) = (save for save in full.saves() if save.kind == "table")
    secrets = [*filter(None, hosted.state["tokens"]), full.folder.read("server.json", dict)["token"], hosted.id]
    text = export_data(full)
    assert len(secrets) > 2 and not [secret for secret in secrets if secret in text]
    assert "Hosted matches are not exported" in full.take_notices()[0]


def test_both_sides_keep_their_best(phone, laptop):
    for storage, hints, pace, level in ((phone, 0, "fast", 1), (laptop, 2, "slow", 4)):
        storage.record_study("knaves", "1", StudyResult(True, hints))
        storage.record_study("knaves", pace, StudyResult(True))
        storage.change_settings(pace=pace)
        storage.move_endless_level("toepen", level)
        storage.practice.set_repetition("key", Repetition(level, date(2030, 1, level)))
        finish(storage, play(storage, pace), pace, finished_at=10.0 - level)
    phone.change_settings(sound=False, house_rules={"toepen": {"lives": 5}})
    laptop.set_house_rules("knaves", {"target": 9})
    assert "those of this device were kept" in send(phone, laptop)[-1]
    send(laptop, phone)
    for storage, pace in ((phone, "fast"), (laptop, "slow")):
        assert storage.study_results("knaves") == dict.fromkeys(("1", "fast", "slow"), StudyResult(True))
        assert (storage.settings.pace, storage.settings.sound, len(storage.settings.house_rules)) == (pace, False, 2)
        assert (storage.endless_level("toepen"), storage.practice.read().repetitions["key"].rights) == (4, 4)
        assert [result.finished_at for result in storage.finished_matches().values()] == [6.0, 9.0]


def test_the_rating_that_went_on_from_the_other_is_kept(phone, laptop):
    phone.practice.change_rating("knaves", lambda _: StudyRating((1000, 1040), 1, 5, ("a", "b")))
    laptop.practice.change_rating("knaves", lambda _: StudyRating((1040, 990), 0, 1, ("b", "c")))
    send(laptop, phone), send(phone, laptop)
    merged = StudyRating((1040, 990), 0, 5, ("a", "b", "c"))
    assert [each.practice.read().ratings["knaves"] for each in (phone, laptop)] == [merged] * 2


def test_a_game_that_was_played_on_elsewhere_takes_the_place_of_its_earlier_copy(phone, laptop):
    play(phone, "first")
    old = export_data(phone).encode()
    send(phone, laptop)
    play(laptop, "second", laptop.saves()[0])
    send(laptop, phone)
    import_data(phone, old, "old")
    assert (moves(phone), phone.saves()[0].deals()) == (["second"], {1: {"actions": ["second"]}})
    finish(phone, phone.saves()[0], "end")
    assert (send(laptop, phone), moves(phone)) == (NOTHING_NEW, [])
    send(phone, laptop)
    assert (moves(laptop), len(laptop.finished_matches()), Storage(laptop.folder.path).take_notices()) == ([], 1, [])


def test_a_game_that_was_played_on_in_both_places_becomes_two(phone, laptop):
    save = play(phone, "first")
    send(phone, laptop)
    play(phone, "left", save), play(laptop, "right", laptop.saves()[0])
    for _ in range(2):
        send(phone, laptop), send(laptop, phone)
    assert moves(phone) == moves(laptop) == ["left", "right"]


def test_two_endings_of_one_save_are_both_kept_once(phone, laptop):
    save = play(phone, "first")
    send(phone, laptop)
    finish(phone, save, "fold"), finish(laptop, laptop.saves()[0], "stay")
    for _ in range(2):
        send(phone, laptop), send(laptop, phone)
    assert len(phone.finished_matches()) == len(laptop.finished_matches()) == 2


def test_what_could_not_be_saved_can_still_be_exported(tmp_path, phone):
    stuck = Storage(tmp_path / "stuck", saving=False)
    play(stuck, "first"), finish(stuck, play(stuck, "other"), "fold"), stuck.change_settings(sound=False)
    send(stuck, phone)
    assert (moves(phone), phone.settings.sound, len(contents(phone)[4])) == (["first"], False, 1)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 2, "newer version"),
        ("content", None, "not a file of exported"),
        ("files", {"server.json": {"format": 1, "token": "0" * 32, "port": 1}}, "server.json.*no such part"),
        ("files/settings.json/sound", "no", "settings.json.*sound: 'no' is not true or false"),
        ("files/progress.json/format", 2, "progress.json was saved by a newer version"),
        ("files/my-studies.json/studies/0/position", "knaves", "my-studies.json"),
        ("matches/0/name", "../../escape", "only letters"),
        ("matches/0/name", "NUL", "only letters"),
        ("matches/0/result/seat", 9, "seats do not fit"),
        ("matches/0/result/game", "chess", "chess"),
        ("matches/0/result/finished_at", 1e30, "date is out of range"),
        ("saves/0/name", "/etc/x", "only letters"),
        ("saves/0/save/kind", "table", "cannot be imported"),
        ("saves/0/save/state", [], "state: a list is not an object"),
        ("sheets/0/deals", [{}], "deal"),
        ("sheets", 3, "sheets: 3 is not a list"),
    ],
)
def test_a_bad_file_is_refused_whole_with_its_place(full, phone, path, value, message):
    part = document = json.loads(export_data(full))
    *way, last = (int(key) if key.isdigit() else key for key in path.split("/"))
    for key in way:
        part = part[key]
    part[last] = value
    with pytest.raises(KnavesError, match=f"bad.json.*{message}"):
        import_data(phone, json.dumps(document).encode(), "bad.json")
    assert not phone.folder.path.exists()


@pytest.mark.parametrize("data", [b"", b"toepen\n", b"[" * 100_000, bytes(range(256)) * 9, b'{"format": 1, "cont'])
def test_what_is_no_export_is_refused(phone, data):
    with pytest.raises(KnavesError, match="other"):
        import_data(phone, data, "other")


def test_the_commands(full, phone, tmp_path, monkeypatch):
    def run(storage, *arguments):
        monkeypatch.setenv("KNAVES_HOME", str(storage.folder.path))
        return subprocess.run([sys.executable, "-m", "knaves", *arguments], capture_output=True, text=True, check=False)

    file = tmp_path / "data.json"
    assert (run(full, "export", file).returncode, file.stat().st_mode & 0o077) == (0, 0)
    assert "--overwrite" in run(phone, "export", file).stderr
    assert "1 finished match was added." in run(phone, "import", file).stdout
    assert contents(Storage(phone.folder.path)) == contents(full)
