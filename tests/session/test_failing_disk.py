"""Whichever write fails, and whenever the program ends, the old copy or the new one is on the disk."""

import errno
import json
import os
from datetime import date

import pytest
from seated import Seated, resume, step
from seated import start as start_match

import knaves
from knaves.session.study import StudyOpener
from knaves.session.study_sources import Course
from knaves.storage import Storage, StudyResult, folder
from knaves.ui import app as app_module


@pytest.fixture
def failing(monkeypatch):
    """Writing fails for the files whose path has any of the words in this set."""
    words, write = set(), folder.write_atomically

    def write_or_fail(path, text, **options):
        if any(word in f"{path.parent.name}/{path.name}" for word in words):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        write(path, text, **options)

    monkeypatch.setattr(folder, "write_atomically", write_or_fail)
    return words


def play_until(session, done):
    while not done(session):
        step(session)
    return session


def start(storage, deals=1):
    return start_match(storage, "toepen", 2, levels=["random"], rules={"max_deals": deals, "lives": 50})


def over(session):
    return session.match.winners


def on_disk():
    storage = Storage()
    return [resume(storage, save).match.record() for save in storage.unfinished()]


@pytest.mark.parametrize("word", [".json", "records/", "matches.json"])
def test_a_finished_match_keeps_its_save_until_its_record_and_result_are_safe(failing, word):
    storage = Storage()
    session = start(storage)
    failing.add(word)
    play_until(session, over)
    assert (len(Storage().unfinished()), Storage().finished_matches()) == (1, {})
    assert (storage.unfinished(), len(storage.finished_matches()), bool(storage.unsaved)) == ([], 1, True)
    failing.clear()
    storage.retry()
    (path,) = Storage().finished_matches()
    assert (json.loads(path.read_text()), Storage().saves(), storage.unsaved) == (session.match.record(), [], "")


def test_a_match_that_ended_without_a_record_gets_one_when_it_is_continued(failing):
    failing.add("records/")
    record = play_until(start(Storage()), over).match.record()
    failing.clear()
    assert on_disk() == [record]
    assert (len(Storage().finished_matches()), Storage().saves()) == (1, [])


@pytest.mark.parametrize("same_cards", [True, False])
def test_a_match_is_given_up_only_once_the_new_one_is_saved(failing, same_cards):
    storage = Storage()
    new = start(storage)
    old = new.match.record()
    failing.add("saves/")
    new.table.rematch(same_cards)
    new.table.rematch(same_cards)
    new.act("exchange")
    assert (on_disk(), len(storage.unfinished())) == ([old], 1)
    failing.clear()
    storage.retry()
    assert on_disk() == [new.match.record()]


def test_other_play_after_an_undo_leaves_the_saved_deals_alone_until_it_is_saved_too(failing):
    storage = Storage()
    session = play_until(start(storage, 9), lambda session: session.view.deal_number == 3)
    saved = session.match.record()
    failing.add("saves/")
    while session.model.state.timeline.marks:
        session.undo()
    session.act("exchange")
    play_until(session, lambda session: session.view.deal_number == 2)
    assert on_disk() == [saved]
    failing.clear()
    storage.retry()
    (record,) = on_disk()
    assert record["deals"][:2] == session.match.record()["deals"] != saved["deals"][:2]


def test_a_journal_cut_short_is_damage_and_one_with_half_a_line_more_is_not(home):
    session = play_until(start(Storage(), 9), lambda session: session.view.deal_number == 2)
    (journal,) = home.glob("saves/*.jsonl")
    whole = journal.read_bytes()
    journal.write_bytes(whole + b'{"deal": 2, "ha')
    assert on_disk() == [session.match.record()]
    journal.write_bytes(whole[:-1])
    with pytest.raises(knaves.KnavesError, match="earlier deals are missing"):
        on_disk()
    play_until(session, lambda session: session.view.to_move is None)
    assert on_disk() == [session.match.record()]


def test_two_copies_that_play_on_from_one_long_save_each_keep_every_deal():
    first = play_until(start(Storage(), 9), lambda session: session.view.deal_number == 2)
    second = resume(Storage(), Storage().unfinished()[0])
    play_until(first, lambda session: session.view.deal_number == 4)
    play_until(second, lambda session: session.view.deal_number == 3)
    assert on_disk() == [second.match.record(), first.match.record()]


def test_a_solved_study_keeps_its_save_until_its_result_is_safe(failing):
    storage = Storage()
    session = StudyOpener(Course(storage, "knaves"), 1).open_now()
    failing.add("progress")
    for move in session.attempt.solution():
        session.move_to(session.attempt.play(move.card) if move.by_hero else session.attempt.reply(), date.today())
    assert (len(Storage().unfinished()), Storage().study_results("knaves")) == (1, {})
    failing.clear()
    storage.retry()
    assert (Storage().saves(), Storage().study_results("knaves")) == ([], {"1": StudyResult(True)})


def test_changes_that_waited_are_merged_with_those_of_another_copy(failing):
    storage = Storage()
    failing.add(".json")
    storage.change_settings(pace="fast")
    storage.move_endless_level("knaves", 1)
    storage.retry()
    failing.clear()
    Storage().change_settings(sound=False)
    Storage().move_endless_level("knaves", 1)
    storage.retry()
    assert (Storage().settings.pace, Storage().settings.sound, Storage().endless_level("knaves")) == ("fast", False, 2)


def test_the_table_warns_asks_before_leaving_and_keeps_trying_by_itself(failing, monkeypatch):
    table = Seated("knaves", seed=3)
    failing.add("saves/")
    assert table.play("AS").app.warning.startswith("Cannot save (No space left")
    assert table.press("X").scene.question == "Leave without saving?"
    assert table.press("T", "N").app.delay() <= app_module.RETRY_SECONDS
    failing.clear()
    monkeypatch.setattr(app_module, "RETRY_SECONDS", 0)
    table.app.step()
    assert (table.app.warning, table.app.delay(), on_disk()) == ("", None, [table.session.match.record()])
    assert table.press("X").app.screens == []


def test_what_killed_copies_left_is_swept_and_nothing_else(home):
    play_until(start(Storage(), 9), lambda session: session.view.deal_number == 2)
    aside = "saves/20260101-120000-0123abcd.json"
    for name in (
        ".notes.tmp",
        ".notes.json.mine.tmp",
        "saves/20260101-120000-ffffffff.jsonl",
        f"{aside}.damaged-1",
        f"{aside}l",
    ):
        (home / name).touch()
    kept = set(home.rglob("*"))
    strays = (
        ".settings.json.0a1b2c3d.tmp",
        "saves/.a.json.knaves-0a1b2c3d.tmp",
    )
    for name in strays:
        (home / name).touch()
    Storage()
    assert set(home.rglob("*")) == kept
