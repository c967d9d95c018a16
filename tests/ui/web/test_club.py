"""A club: many tables behind one link."""

import time
from dataclasses import replace

import pytest
from evening import CLUB, Evening, parts

from knaves.storage import Storage
from knaves.ui.web.lobby import ShutOutError


@pytest.fixture
def evening():
    return Evening(name="Owner", house_rules={"toepen": {"lives": 3}})


def limit(evening, **limits):
    evening.lobby.club.limits = replace(evening.lobby.club.limits, **limits)


def try_to_open(person):
    return person.press("Open a table", "Invite")


def test_anyone_opens_a_table_and_others_find_it_in_the_club_or_by_its_link(evening):
    visitor = evening.visit(CLUB)
    host, link = evening.invite("knaves", ["human", "human"], link=CLUB)
    evening.wait(3)
    assert visitor.value("Ann's table") == "Knaves"
    assert link[-33:-1] not in "".join(visitor.received)
    visitor.press("Ann's table").enter("Ben").press("Take a seat")
    cas = evening.join(link, "Cas")
    assert [len(person.hand) for person in (host, visitor, cas)] == [17] * 3
    assert evening.visit(link, host.device).cards == host.cards
    assert visitor.press("Leave", "Ann's table").at_table


@pytest.mark.parametrize("switch", ["Locked", "Shown in the club"])
def test_a_locked_or_unlisted_table_cannot_be_entered_from_the_club(evening, switch):
    host, _ = evening.invite("knight", ["human"], link=CLUB)
    visitor = evening.visit(CLUB)
    host.press(switch)
    assert visitor.press("Ann's table").notices == ["That table is no longer open."]
    assert visitor.send(address=f"#{host.frame['address']}").scene["title"] == "The club"
    assert "Ann's table" not in evening.visit(CLUB).controls()


def test_the_club_reaches_nothing_of_the_owners(evening, home):
    evening.visit().press("Invite friends", "Invite", "Start now")
    before = {path: path.read_bytes() for path in home.rglob("*.json*")}
    visitor = evening.visit(CLUB)
    for address in ("#/studies", "#/play/knaves", f"#/table/{next(iter(evening.lobby.rooms)).id}"):
        assert list(visitor.send(address=address).controls()) == ["Open a table", "Language", "Leave"]
    (host, ben), _ = evening.table("toepen", ["human"], link=CLUB)
    assert host.scene["body"]["seats"][0]["lives"]["limit"] == 10
    evening.play([host, ben], until=lambda: "Review" in ben.controls())
    for label in ben.press("Review").controls():
        while ben.scene["title"] != host.scene["title"]:
            assert not list(parts(ben.scene, "Entry")) or "file" not in ben.scene["question"].lower()
            ben.send(key="Escape")
        if label in ben.press("Review").controls():
            ben.press(label)
    assert {path: path.read_bytes() for path in home.rglob("*.json*") if "club" not in path.parts} == before
    assert not [text for each in (visitor, host, ben) for text in each.received if "Owner" in text or str(home) in text]


def test_a_kill_loses_no_action_at_any_table(evening):
    tables = [evening.table(game, ["human", "human"], link=CLUB)[0] for game in ("knaves", "toepen", "knaves13")]
    for people in tables:
        evening.play(people, until=lambda people=people: len(people[0].scene["body"]["log"]) > 8)
    again = Evening()
    for host, *guests in tables:
        returned = [again.visit(CLUB, host.device).send(address=f"#{host.frame['address']}")]
        returned += [again.visit(guest.token, guest.device) for guest in guests]
        assert [person.scene["body"]["log"] for person in returned] == [
            person.scene["body"]["log"] for person in (host, *guests)
        ]


def test_each_limit_is_refused_by_name(evening):
    limit(evening, open_tables=2, stored_tables=3, tables_a_host=1)
    first = try_to_open(evening.visit(CLUB)).enter("Ann").press("Leave")
    assert "Close one first" in try_to_open(first).notices[-1]
    try_to_open(evening.visit(CLUB))
    late = try_to_open(evening.visit(CLUB))
    assert "has its 2 open tables" in late.notices[-1]
    evening.wait(11 * 60)
    late.press("Invite")
    assert "keeps 3 tables" in try_to_open(evening.visit(CLUB)).notices[-1]
    limit(evening, stored_tables=9, open_tables=9, disk_bytes=100)
    assert "disk space" in try_to_open(evening.visit(CLUB)).notices[-1]
    levels = {late.press("Cancel" if "Cancel" in late.controls() else "Back").press("Open a table").value("Seat 2")}
    assert "computer, expert" not in levels | {late.press("Seat 2").value("Seat 2") for _ in range(6)}


def test_an_idle_table_is_put_away_comes_back_by_its_link_and_is_deleted_in_the_end(evening, home, monkeypatch):
    (host, ben), _ = evening.table("knight", ["human"], link=CLUB)
    (room,), cards = evening.lobby.club, ben.cards
    host.cut(), ben.cut()
    evening.wait(11 * 60)
    assert (room.table, evening.lobby.club.in_use()) == (None, [])
    assert ben.connect().cards == cards
    ben.cut()
    later = time.time() + 15 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    evening.wait(11 * 60)
    assert Storage(home / "club").saves() == []
    with pytest.raises(ShutOutError):
        ben.connect()
