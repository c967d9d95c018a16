"""An evening with friends from one link."""

import json
import shutil
from pathlib import Path

import pytest
from evening import Evening, parts

from knaves import load_match
from knaves.storage import Storage
from knaves.ui.web.lobby import ShutOutError
from knaves.ui.web.wire import CloseCode

SAMPLES = Path(__file__).parents[2] / "storage" / "samples"
ONE_DEAL = {game: {"max_deals": 1} for game in ("knaves", "knaves13", "toepen", "knight", "rush")}
PEOPLE = ["human", "human"]


@pytest.fixture
def evening():
    return Evening(level="random", house_rules=ONE_DEAL)


def room_of(evening):
    (room,) = evening.lobby.rooms
    return room


def own_link(person):
    link = next(parts(person.press("Players", "Move to another device").scene, "Link"))["text"]
    person.press("Close", "Back")
    return link


@pytest.mark.parametrize(
    ("game", "seats"),
    [("knaves", ["human", "easy"]), ("knaves13", PEOPLE), ("toepen", ["easy", "human", "random"]), ("rush", ["human"])],
)
def test_a_whole_match_is_watched_kept_tallied_and_played_again(evening, game, seats):
    people, link = evening.table(game, seats)
    host, watcher, first_seed = people[0], evening.join(link, "Wim", sit=False), room_of(evening).table.match.seed
    evening.play(people)
    assert "the match" in watcher.scene["question"]
    assert not any(hand["slots"] for text in watcher.received for hand in parts(json.loads(text), "Hand"))
    (result,) = Storage().finished_matches().values()
    assert list(result.levels) == seats
    tally = next(parts(watcher.press("Tally").scene, "Grid"))["rows"]
    assert sorted(tally) == sorted(
        [name, str(int(seat in result.winners)), "1"] for seat, name in enumerate(result.names)
    )
    assert "The next match waits for Ben" in host.press("Rematch").scene["question"]
    for guest in people[1:]:
        guest.press("Rematch")
    assert host.hand and "Rematch" not in host.controls()
    assert sorted(save.kind for save in Storage().saves()) == ["room", "table"]
    seed = room_of(evening).table.match.seed
    assert seed != first_seed and min(seed.bit_length(), first_seed.bit_length()) >= 128


def test_the_link_gives_no_seat_away_but_each_device_keeps_its_own(evening):
    (_, ben, cas), link = evening.table("knaves", PEOPLE)
    assert "What is your name?" in evening.visit(link).scene["question"]
    assert "Take a seat" not in evening.join(link, "Wim", sit=False).controls()
    assert evening.visit(link, ben.device).cards == ben.cards != cas.cards
    assert ben.farewell == CloseCode.TAKEN_OVER
    assert evening.visit(own_link(cas)).cards == cas.cards


def test_the_device_last_used_by_hand_keeps_the_seat(evening):
    (host, phone), _ = evening.table("knight", ["human"])
    link = own_link(phone)
    phone.cut()
    assert "away" in host.badges("Ben")
    laptop = evening.visit(link)
    assert (phone.connect(by_hand=False).farewell, laptop.farewell) == (CloseCode.TAKEN_OVER, None)
    assert (laptop.cut().connect(by_hand=False).farewell, "away" in host.badges("Ben")) == (None, False)
    laptop.cut()
    assert phone.connect(by_hand=False).farewell is None
    assert (laptop.connect(by_hand=False).farewell, phone.farewell) == (None, CloseCode.TAKEN_OVER)
    assert (phone.connect().farewell, laptop.farewell) == (None, CloseCode.TAKEN_OVER)


def test_the_host_moves_people_locks_the_table_and_fills_seats(evening):
    host, link = evening.invite("toepen", ["human"] * 3)
    ben, wim = evening.join(link, "Ben"), evening.join(link, "Wim", sit=False)
    host.press("Seat 4", "Give this seat to Ben", "Locked")
    assert [host.value(f"Seat {seat}") for seat in range(1, 5)] == ["Ann (you, host)", "free", "free", "Ben"]
    assert "Take a seat" not in wim.controls()
    late = evening.visit(link)
    assert late.scene["body"]["entry"] is None and "locked" in late.received[-1]
    host.press("Seat 2", "Give this seat to Wim", "Seat 3", "Fill it: computer, easy")
    assert [seat["name"] for seat in ben.scene["body"]["seats"]] == ["Ben (you)", "Ann", "Wim", "Anna"]
    host.press("Players", "Locked")
    assert late.enter("Lot").at_table


def test_a_guest_has_none_of_the_hosts_powers_or_the_owners_data(evening, home):
    (host, ben), _ = evening.table("knaves", ["human", "easy"])
    stored, state = (home / "settings.json").read_text(), repr(room_of(evening).state)
    for command in ("locked", "close_table", "new_link", "end_match", "hints", "turn_clock", "settings"):
        ben.press("Players").send(run=f"{command}/command").press("Back")
    assert list(ben.press("Players", "Seat 1").controls()) == ["Mute Ann", "Cancel"]
    ben.press("Cancel", "Back").send(address="#/studies").send(run=host.hand[0]["named"]).press("Sound")
    assert ben.at_table and len(host.hand) == 17
    assert ((home / "settings.json").read_text(), repr(room_of(evening).state)) == (stored, state)
    assert ben.press("Leave").farewell == CloseCode.LEFT
    secrets = [str(home), "0" * 32, str(room_of(evening).table.match.seed), room_of(evening).host.key]
    assert not [text for text in ben.received if any(secret in text for secret in secrets)]


def test_a_removed_guest_a_replaced_link_and_a_closed_table_each_say_so(evening):
    (host, ben, cas), link = evening.table("knaves", PEOPLE)
    bens_link, cards, stranger = own_link(ben), ben.cards, evening.visit(link)
    host.press("Players", "Seat 2", "Remove Ben from the table")
    assert ben.farewell == CloseCode.REMOVED and not evening.lobby.knows(bens_link[-33:-1])
    with pytest.raises(ShutOutError, match="removed you"):
        ben.connect()
    host.press("New link", "Yes")
    assert stranger.farewell == CloseCode.LINK_WITHDRAWN and cas.cut().connect().at_table
    with pytest.raises(ShutOutError, match="replaced"):
        evening.visit(link)
    assert evening.join(next(parts(host.scene, "Link"))["text"], "Dirk").cards == cards
    host.press("Close the table", "Yes")
    assert (cas.farewell, "Invite friends" in host.controls(), Storage().saves()) == (CloseCode.TABLE_CLOSED, True, [])


def test_nobody_comes_to_see_two_hands_of_one_deal(evening):
    (host, ben, _), _ = evening.table("knaves", PEOPLE)
    own = host.cards
    host.press("Players", "Seat 2", "Let Ben watch instead", "Seat 1", "Give up my seat and watch")
    assert not {"Sit here", "Give this seat to Ann"} & host.press("Seat 2").controls().keys()
    assert "Give this seat to Ben" not in host.press("Cancel", "Seat 1").controls()
    assert host.press("Sit here", "Back").cards == own
    assert ben.hand == [] and len(ben.press("Take a seat").hand) == 17


def test_between_matches_the_game_changes_and_a_watcher_sits_in_by_the_same_link(evening):
    (host, ben), link = evening.table("rush", ["human"])
    wim = evening.join(link, "Wim", sit=False)
    evening.play([host, ben])
    host.press("Other game", "Game", "Done")
    assert "The next game is Knaves." in ben.scene["question"]
    for person in (wim.press("Take a seat"), host, ben):
        person.press("Ready")
    assert [len(person.hand) for person in (host, ben, wim)] == [17] * 3
    assert [row[0] for row in next(parts(wim.press("Players").scene, "Grid"))["rows"]] in (
        ["Ann", "Ben"],
        ["Ben", "Ann"],
    )


def test_house_rules_that_are_changed_while_inviting_hold(evening):
    host = evening.visit().press("Invite friends", "Game", "Game", "House rules", "Lives").enter("2")
    host.press("Back", "Invite").enter("Ann").press("Start now")
    assert host.scene["body"]["seats"][0]["lives"]["limit"] == 2


def test_the_clock_replaces_an_absent_person_who_comes_back_with_one_tap(evening):
    (host, ben, cas), _ = evening.table("knaves", PEOPLE)
    host.press("Players", "Turn clock", "Back").send(run=host.quiet_move())
    evening.wait(19)
    assert len(ben.hand) == 17 and "A computer plays for you in 10 seconds." in ben.notices
    evening.wait(2)
    assert (len(ben.hand), cas.badges("Ben"), cas.notices[-1]) == (16, ["computer"], "A computer plays for Ben.")
    ben.press("I am back")
    assert (cas.badges("Ben"), cas.notices[-1]) == ([], "Ben is back.")


def test_a_rematch_waits_for_someone_who_is_back_and_gives_them_their_seat(evening):
    (host, ben), _ = evening.table("rush", ["human"])
    ben.cut()
    host.press("Players", "Seat 2", "Let a computer play for Ben", "Back")
    evening.play([host])
    ben.connect()
    assert "waits for Ben" in host.press("Rematch").scene["question"]
    assert "I am back" not in ben.press("Rematch").controls() and len(ben.hand) == 5


def test_the_table_goes_on_without_its_host(evening):
    (host, ben, cas), _ = evening.table("knaves", PEOPLE)
    assert "Let a computer play for Ann" not in ben.controls()
    host.press("Leave")
    assert "away" in ben.badges("Ann")
    ben.press("Let a computer play for Ann")
    evening.play([ben, cas])
    ben.press("Rematch"), cas.press("Rematch")
    assert len(host.press("Your table", "I am back").hand) >= 16


def test_a_turn_rings_and_buzzes_only_after_a_wait(evening):
    (host, ben, cas), _ = evening.table("knaves", PEOPLE)
    host.send(run=host.quiet_move())
    evening.wait(10)
    ben.send(run=ben.quiet_move())
    rung = [[frame["bell"] for frame in map(json.loads, each.received) if frame["buzz"]] for each in (ben, cas)]
    assert rung == [[], [True]]


def test_chat_stays_text_is_limited_and_can_be_muted(evening):
    (host, ben, cas), _ = evening.table("knaves", PEOPLE)
    ben.press("Chat").enter("<b>{name}\x1b[2J  hi")
    assert host.notices[-1] == "Ben: <b>{name}?[2J hi"
    assert "at most 200" in ben.press("Chat").enter("x" * 201).scene["message"]
    cas.press("Players", "Seat 2", "Mute Ben", "Back")
    ben.press("Oops!")
    assert host.notices[-1] == "Ben: Oops!" != cas.notices[-1]
    host.press("Chat", "Mute", "Close")
    for _ in range(4):
        ben.press("Chat", "Thanks!")
    assert "too much at once" in ben.scene["message"]
    assert not [notice for person in (host, cas) for notice in person.notices if "Thanks" in notice]
    evening.wait(2)
    assert ben.press("Thanks!").at_table


@pytest.mark.parametrize(
    "typed", ["ann", "A\u200bnn", "Ann\u3164", "\u0410nn", "\uff21NN", "A n n", "Ánn", "Ann\ufe0f", "lan", "1an", "Y0U"]
)
def test_a_name_that_looks_like_another_is_refused(evening, typed):
    _, link = evening.invite("toepen", PEOPLE)
    evening.join(link, "Ian")
    assert "is taken" in evening.visit(link).enter(typed).scene["message"]


def test_names_are_checked_stay_text_and_can_be_corrected(evening):
    (host, ben), _ = evening.table("knaves", ["human", "easy"])
    ben.press("Players", "Your name")
    for typed, problem in [("\u3164", "Type a name"), ("x" * 13, "at most 12")]:
        assert problem in ben.enter(typed).scene["message"]
    ben.enter("\x1b[2J\u202e<b>")
    assert host.scene["body"]["seats"][1]["name"] == "?[2J?<b>"
    ben.press("Your name").enter("Anna")
    assert [seat["name"] for seat in host.scene["body"]["seats"]] == ["Ann (you)", "Anna", "Bram"]


def test_after_a_deal_each_reviews_it_and_saves_a_record_without_the_next():
    evening = Evening(level="random")
    (host, ben), _ = evening.table("toepen", ["human"])
    evening.play([host, ben], until=lambda: "Next deal" in ben.controls())
    assert "Review" in ben.press("Review").scene["title"]
    record = json.loads(next(parts(host.press("Save the record").scene, "Download"))["content"])
    match = room_of(evening).table.match
    assert (record["deals"], "seed" in record) == (match.record()["deals"][:1], False)
    assert load_match(record).scores == match.scores


def test_a_card_twice_late_or_out_of_turn_does_nothing(evening):
    (host, ben, cas), _ = evening.table("knaves", PEOPLE)
    before, asked = cas.frame["question"], host.frame["question"]
    cas.send(run=cas.hand[0]["named"]).send(text=cas.hand[0]["card"])
    host.send(run=host.hand[0]["named"]).send(asked, run=host.hand[0]["named"])
    ben.send(run=ben.quiet_move())
    cas.send(before, run=cas.quiet_move())
    assert [len(person.hand) for person in (host, ben, cas)] == [16, 16, 17]


def test_a_tap_on_knock_counts_although_a_card_was_played_meanwhile(evening):
    (host, ben, cas), _ = evening.table("toepen", PEOPLE)
    for person in (host, ben, cas):
        person.press("Keep")
    asked, knock = cas.frame["question"], cas.controls()["Knock"]
    host.send(run=host.quiet_move())
    assert "You knock: the stake is 2." in cas.send(asked, run=knock).scene["body"]["log"]


def test_play_goes_on_under_a_dialog_and_the_log_has_the_whole_deal(evening):
    (host, ben), _ = evening.table("knaves", ["easy", "human"])
    ben.press("Help")
    host.send(run=host.quiet_move()).press("Help")
    evening.wait(1)
    assert "Your turn" in ben.frame["layers"][0]["scene"]["question"]
    evening.play([host.press("Close"), ben.press("Close")])
    assert ben.scene["body"]["log"][0].startswith("Deal 1") and len(ben.scene["body"]["log"]) > 70


def test_help_lists_only_the_keys_that_the_table_has(evening):
    (_, ben), link = evening.table("toepen", ["human"])
    for person, lacking in ((ben, "ZOHWU"), (evening.join(link, "Wim", sit=False), "ZOHWKPC")):
        rows = next(parts(person.press("Help").scene, "Grid"))["rows"]
        keys = {key for row in rows for key in row[0].split(", ")}
        assert {"A", "/", "X"} <= keys and not keys & set(lacking)


def test_hints_are_off_until_the_host_allows_them_for_all(evening):
    (host, ben), _ = evening.table("toepen", ["human"])
    assert host.send(key="H").scene["message"] == "Hints are off at this table."
    assert "no undo" in host.press("Keep").send(key="U").scene["message"]
    host.press("Players", "Hints for all")
    assert ben.press("Hint").scene["message"].startswith("Hint: ")


def test_after_a_kill_everyone_is_back_at_the_table_with_its_log_and_chat():
    evening = Evening(level="random")
    people, _ = evening.table("toepen", PEOPLE)
    host, ben, cas = people
    evening.play(people, until=lambda: "deal 2" in host.scene["title"] and "Keep" in ben.controls())
    ben.press("Chat").enter("again").press("Exchange")
    cas.press("Pass")
    again = Evening()
    returned = [again.visit(person.token, person.device) for person in people]
    for before, after in zip(people, returned, strict=True):
        assert (after.scene["body"], after.scene["question"]) == (before.scene["body"], before.scene["question"])
    assert returned[0].scene["body"]["log"][0].startswith("Deal 1")
    assert "Ben: again" in returned[2].press("Chat").received[-1]


def test_the_last_card_of_a_deal_is_not_chosen_when_the_next_deal_brings_it_again():
    evening, repeats = Evening(level="random"), 0
    people, _ = evening.table("toepen", PEOPLE)
    for number in range(2, 9):
        evening.play(people, until=lambda: all(len(person.cards) == 1 for person in people))
        last_cards = [person.cards[0] for person in people]
        evening.play(people, until=lambda title=f"deal {number}": title in people[0].scene["title"])
        for person, card in zip(people, last_cards, strict=True):
            repeats += card in person.cards
            assert not any(tile["selected"] for tile in person.hand)
    assert repeats


def test_a_watcher_past_the_limit_is_refused_unless_one_has_gone(evening):
    _, link = evening.table("knight", ["human"])
    room = room_of(evening)
    room.policy = type(room.policy)(most_people=3, levels=room.policy.levels)
    wim = evening.join(link, "Wim", sit=False)
    late = evening.visit(link).enter("Lot")
    assert "This table is full" in late.scene["message"]
    wim.cut()
    assert late.enter("Lot").at_table


def test_every_hosted_match_of_release_020_opens_with_its_links_and_keeps_its_date(home):
    shutil.copytree(SAMPLES / "tables-0.2.0", home)
    results = Storage().finished_matches()
    for _ in range(2):
        evening = Evening()
        assert len(list(evening.lobby.rooms)) == 3
        assert evening.visit("a1" * 16).scene["question"].startswith("Ann wins the match.")
        ben, watcher = evening.visit("c1" * 16), evening.visit("c3" * 16)
        assert (ben.scene["question"], ben.cards[:2], watcher.badges("Cas")) == (
            "Your lead.",
            ["JS", "8S"],
            ["computer", "away"],
        )
        assert watcher.hand == [] and any(line.startswith("Totals") for line in ben.scene["body"]["log"])
        assert Storage().finished_matches() == results
    assert evening.visit("b1" * 16).enter("Bea").cards[:3] == ["KS", "JS", "TS"]


def test_the_older_stored_sample_opens(home):
    shutil.copytree(SAMPLES / "hosting", home)
    ben = Evening().visit("1" * 32)
    assert (ben.scene["question"], ben.cards) == ("Is Ann bluffing?", ["JH", "AD", "JD", "TC"])
    assert "Hint" in ben.controls()


@pytest.mark.parametrize("damage", [{"tokens": [None, "", None, ""]}, {"seat": 2}, {"players": []}, {"unnamed": 1}])
def test_a_damaged_table_of_release_020_is_set_aside_and_the_server_starts(home, damage):
    shutil.copytree(SAMPLES / "hosting", home)
    (save,) = (save for save in Storage().saves() if save.kind == "table")
    save.write(save.title, save.summary, save.state | damage)
    host = Evening().visit()
    assert "Your table" not in host.controls() and "set aside" in host.received[0]


@pytest.mark.parametrize(
    ("kind", "damage"),
    [("room", {"host": 9}), ("room", {"links": ["open"]}), ("room", {"chairs": []}), ("table", {"deal": {}})],
)
def test_a_damaged_room_or_match_is_set_aside(evening, home, kind, damage):
    evening.table("knight", ["human"])
    (save,) = (save for save in Storage().saves() if save.kind == kind)
    save.write(save.title, save.summary, save.state | damage)
    host = Evening().visit()
    assert "set aside" in host.notices[0] and len(list(home.glob("saves/*.damaged-1"))) == 1
    assert ("Start now" in host.controls()) == (kind == "table")
