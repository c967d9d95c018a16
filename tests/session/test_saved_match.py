import json
import shutil
from pathlib import Path

import pytest
from seated import resume, step
from seated import start as start_match

import knaves
from knaves.games import GAMES
from knaves.session.saved_match import shown_summary
from knaves.storage import Storage

SHORT = {"max_deals": 2}


def start(game="toepen", seed=3, **options):
    return start_match(Storage(), game, seed, **{"levels": ["easy"], **options})


def finish(session):
    while not session.match.winners:
        step(session)
    return session


def levels(session):
    """The rivals', clockwise from the person."""
    return tuple(session.model.players[seat].level for seat in session.names.clockwise[1:])


def resumed():
    storage = Storage()
    (save,) = storage.unfinished()
    return resume(storage, save)


@pytest.mark.parametrize("game", GAMES)
def test_a_match_continued_after_every_action_is_the_same_match(game):
    rules = SHORT if game == "toepen" else {"max_deals": 1}
    unbroken = finish(start(game, seat=1, rules=rules))
    session = start(game, seat=1, rules=rules)
    while not session.match.winners:
        view, session = session.view, resumed()
        assert session.view == view
        saved = session.match.record()
        while session.match.record() == saved and session.view.deal_number == view.deal_number:
            step(session)
    assert session.match.record() == unbroken.match.record()


def test_a_finished_match_is_kept_as_a_record_and_no_longer_offered():
    session = finish(start(seat=2, levels=["random", "easy"], rules=SHORT))
    storage = Storage()
    ((path, result),) = storage.finished_matches().items()
    assert storage.unfinished() == []
    assert knaves.load_match(json.loads(path.read_text())).winners == session.match.winners == result.winners
    assert (result.game, result.seat, result.levels, result.used_undo) == ("toepen", 2, ("random", "easy"), False)


def test_a_finished_deal_stays_in_view_until_the_next_is_asked_for():
    session = start()
    while session.view.to_move is not None:
        step(session)
    assert (session.view.deal_number, session.is_busy, resumed().view.to_move) == (1, False, None)
    session.next_deal()
    assert session.view.deal_number == 2


def test_levels_go_clockwise_from_the_person():
    session = start(seat=1, levels=["random", "expert"])
    assert [player.level for player in session.model.players] == ["expert", "human", "random"]
    assert levels(start(levels=())) == ("normal", "normal")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "knight", "levels": ["easy", "easy"]}, "A Knight has 1 opponent: give one level, not 2"),
        ({"levels": ["easy"] * 3}, "one level for all or one each, not 3"),
        ({"levels": ["hard"]}, "there is no level 'hard'"),
        ({"game": "rush", "seat": 2}, "the seat must be a whole number from 0 to 1"),
        ({"rules": {"target": 5}}, "its rules are .*lives"),
    ],
)
def test_a_bad_request_is_refused_and_saves_nothing(options, cause):
    with pytest.raises(knaves.KnavesError, match=cause):
        start(**options)
    assert Storage().unfinished() == []


@pytest.mark.parametrize(
    "damage",
    [
        {"record": []},
        {"deal_number": 5},
        {"deal": {"hands": []}},
        {"players": [{"name": "", "level": "easy"}] * 3},
        {"players": [{"name": "", "level": "human", "wishes": [], "plan": []}]},
        {"used_undo": None},
    ],
    ids=str,
)
def test_a_damaged_save_is_refused(damage):
    start()
    storage = Storage()
    (save,) = storage.unfinished()
    save.state.update(damage)
    with pytest.raises(knaves.KnavesError):
        resume(storage, save)


def install(home, sample):
    (home / "saves").mkdir(parents=True)
    for path in Path(__file__).parent.glob(f"{sample}.json*"):
        (home / "saves" / f"old{path.suffix}").write_bytes(path.read_bytes())


def test_a_save_of_format_1_opens(home):
    install(home, "match_save_format_1")
    session = resumed()
    assert (session.match.game.name, levels(session), session.premoves) == ("toepen", ("easy", "easy"), ["knock"])
    session.undo()
    assert session.view.legal == ("keep", "exchange")


@pytest.mark.parametrize("sample", ["third_deal_format_1", "third_deal_format_2"])
def test_a_save_of_several_deals_opens_whole_in_either_format(home, sample):
    written = json.loads(Path(__file__).with_name("third_deal_format_1.json").read_text())["state"]
    install(home, sample)
    resumed()
    session = resumed()
    assert session.match.record()["deals"] == written["record"]["deals"]
    assert (session.seat, levels(session)) == (1, ("random", "easy"))
    points = []
    while session.model.state.timeline.marks:
        session.undo()
        points.append(sum(len(deal["actions"]) for deal in resumed().match.record()["deals"]))
    assert points[::-1] == written["undo_points"]


@pytest.mark.parametrize("damage", [{"seat": 5}, {"levels": "easy"}, {"wishes": [1]}, {"undo_points": [99]}], ids=str)
def test_a_damaged_save_of_format_1_is_refused_and_left_as_it_is(home, damage):
    install(home, "match_save_format_1")
    (save,) = Storage().unfinished()
    save.state.update(damage)
    with pytest.raises(knaves.KnavesError):
        resume(Storage(), save)
    assert json.loads((home / "saves" / "old.json").read_text())["format"] == 1


def test_what_a_move_writes_does_not_grow_with_the_deals(home):
    session, sizes = start("knaves", levels=["random"], rules={"target": 500}), {}
    while session.view.deal_number < 5:
        step(session)
        (journal,) = [path.read_bytes() for path in home.glob("saves/*.jsonl")] or [b"\n"]
        assert journal.count(b"\n") == len(session.match.deals)
        sizes[session.view.deal_number] = next(home.glob("saves/*.json")).stat().st_size
    assert abs(sizes[4] - sizes[1]) < 30


def test_a_practice_match_has_undo_in_any_game():
    session = start("knight", practice=True)
    view = session.view
    session.act(view.legal[0])
    session = resumed()
    session.undo()
    assert session.view == view


def test_names_are_taken_from_the_settings_and_stay_with_the_match():
    Storage().change_settings(name="West", rival_names=["", "Opa"])
    start(seat=1)
    Storage().change_settings(name="", rival_names=[])
    (session := resumed()).table.rematch()
    assert [player.name for player in session.model.players] == ["Opa", "West", "Hanna"]


def test_restart_repeats_the_cards_and_a_new_match_does_not():
    session = start("knaves", rules={"target": 7})
    first = session.view
    step(session)
    session.table.rematch(same_cards=True)
    assert session.view == first
    session.table.rematch()
    assert (session.view.hand != first.hand, session.view.rules) == (True, first.rules)
    assert resumed().view == session.view


@pytest.mark.parametrize(
    ("game", "summary"),
    [("toepen", "Deal 1. Lives lost: you 0, West 0, East 0."), ("rush", "Deal 1. Points: you 0, North 0.")],
)
def test_a_save_says_in_plain_words_how_the_match_stands(game, summary):
    start(game)
    (save,) = Storage().unfinished()
    assert save.summary == shown_summary(save) == summary


def test_a_practice_match_and_one_for_a_keyboard_of_release_020_open_with_their_logs(home):
    shutil.copytree(Path(__file__).parents[1] / "storage" / "samples" / "tables-0.2.0", home)
    storage = Storage()
    practice, keyboard = (resume(storage, save) for save in storage.saves() if save.kind == "match")
    assert (practice.scene().title, len(practice.view.hand)) == ("Practice · Knaves · deal 1 · seed 5", 16)
    practice.undo()
    assert len(practice.view.hand) == 17
    assert keyboard.scene().question == "Deal 1 is over."
    keyboard.next_deal()
    log = resume(Storage(), Storage().unfinished()[0]).scene().body.log
    assert (log[0], log) == ("Deal 1: Player 2 deals.", keyboard.scene().body.log)


def test_undo_retraces_a_whole_match_and_the_same_actions_get_the_same_answers():
    session, decisions = start(rules={"lives": 3}), []
    while not session.match.winners:
        if not session.is_busy and session.is_asked and not session.model.deal_is_over:
            decisions.append(session.match.view(0))
        step(session)
    record = session.match.record()
    for view in reversed(decisions):
        session.undo()
        assert session.match.view(0) == view
    assert not session.model.state.timeline.marks
    assert finish(resumed()).match.record() == record
    assert len(Storage().finished_matches()) == 1


def test_only_toepen_has_undo():
    session = start("knaves")
    step(session)
    with pytest.raises(knaves.KnavesError, match="nothing to undo"):
        session.undo()
