"""Addresses, Back, the links that people send each other, and files that go through the browser."""

import json
import re
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import pytest
from coaching import quick_advice  # noqa: F401
from evening import parts
from frames import Tour
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import ROOT

import knaves
from knaves.session.links import Challenge
from knaves.support.link_data import pack_link, unpack_link
from knaves.ui.screens.match import start_match

LINKS = json.loads(Path(__file__).with_name("links_format_1.json").read_text())
POSITION = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H leader=0 hero=0"
QUIET = ("keep", "pass", "stay", "stand")


def documented_addresses():
    page = (ROOT / "docs/playing/site.md").read_text(encoding="utf-8")
    found = re.findall(r"`(/[\w/-]*)`", page.partition("## Addresses")[2])
    blanks = {"GAME": "toepen", "NUMBER": "1", "LINE": quote(POSITION, safe="")}
    return [re.sub("[A-Z]+", lambda word: blanks[word[0]], one) for one in found if not re.search("ID|NAME", one)]


@pytest.fixture
def tour(tmp_path):
    return Tour(tmp_path / "home")


def hand(tour):
    return [tile["card"] for tile in tour.scene["body"]["hand"]["slots"] if tile]


def shared(tour):
    """The addresses that Share gives, by their headings."""
    tour.press("share")
    return {link["heading"]: link["text"].partition("#")[2] for link in parts(tour.scene, "Link")}


@pytest.mark.parametrize("address", documented_addresses())
def test_each_address_of_the_manual_opens_its_screen_and_back_leads_home(tour, address):
    frame = tour.go(address)
    assert not any(frame["notices"] for frame in tour.frames)
    starts_a_match = address.startswith(("/play/", "/practice/"))
    assert frame["address"].startswith("/match/") if starts_a_match else frame["address"] == address
    for _ in range(4):
        tour.send(back=1)
    assert (tour.frames[-1]["address"], tour.frames[-1]["depth"]) == ("/", 0)


def test_a_new_match_gets_an_address_that_continues_it(tour, tmp_path):
    address = tour.go("/play/knaves")["address"]
    held = hand(tour.play(1, 6))
    reloaded = Tour(tmp_path / "home")
    reloaded.go(address)
    assert hand(reloaded) == held and len(held) < 17


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/nowhere", "there is no screen at"),
        ("/play/bridge", "bridge"),
        ("/learn/rush", "has no guided deal"),
        ("/studies/knaves/7", "locked"),
        ("/daily/rush", "has no studies"),
        ("/match/../settings", "not saved on this device"),
        ("/position/knaves%20AJ", "hands"),
        (LINKS["deal"][:-9], "damaged or cut short"),
        ("/deal/" + pack_link({"format": 2}), "newer version"),
        ("/study/" + pack_link({"position": "x" * 300_000}), "holds too much"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_address_is_refused_with_its_cause(tour, address, cause):
    tour.go(address)
    (notice,) = [notice for frame in tour.frames for notice in frame["notices"]]
    assert cause in notice


@pytest.mark.parametrize("kind", LINKS)
def test_the_links_of_format_1_open(tour, kind):
    frame = tour.go(LINKS[kind] + ".")
    assert (frame["notices"], tour.scene["body"]["type"]) == ([], "Tabletop")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.sampled_from(["", "exec:true", "human", "\x1b"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["game", "deals"]), inner),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.sampled_from(list(LINKS.values())), st.data())
def test_a_link_that_was_tampered_with_opens_or_is_refused(tour, link, data):
    place, _, packed = link.rpartition("/")
    fields = unpack_link(packed)
    target = data.draw(st.sampled_from([fields, fields.get("record", fields)]))
    target[data.draw(st.sampled_from(sorted(target)))] = data.draw(JSON)
    tour.go("/")
    tour.frames[:-1] = []
    frame = tour.go(f"{place}/{pack_link(fields)}")
    assert frame["depth"] > 0 or any(frame["notices"] for frame in tour.frames[1:])


@pytest.mark.parametrize("game", ["knaves", "toepen", "knight"])
@pytest.mark.parametrize("heading", ["Play my cards: this deal", "Play my cards: the whole match"])
def test_a_friend_plays_the_same_cards_and_sees_both_results(tmp_path, game, heading):
    mine = Tour(tmp_path / "mine", lambda app: start_match(app, game, seed=5, rules={"max_deals": 1}), name="Zoë")
    dealt = hand(mine)
    mine.play(1, 400, QUIET)
    my_score, friend = mine.app.top.match.scores[0], Tour(tmp_path / "friend")
    friend.go(shared(mine)[heading])
    assert hand(friend) == dealt
    friend.play(2, 400, (*QUIET, "compare"))
    (grid,) = parts(friend.scene, "Grid")
    assert [row[0] for row in grid["rows"]] == ["You", "Zoë"]
    assert grid["rows"][1][1] == str(my_score).replace("-", "−")


def test_a_shared_deal_tells_nothing_of_the_deals_to_come(tmp_path):
    tour = Tour(tmp_path, lambda app: start_match(app, "toepen", seed=5))
    while not any(answer["id"] == "next_deal" for answer in tour.scene["answers"]):
        tour.play(1, 1, QUIET)
    for address in shared(tour).values():
        record = unpack_link(address.rpartition("/")[2])["record"]
        assert "seed" not in record and len(record["deals"]) == 1


def test_a_challenge_never_names_a_bot_of_ones_own():
    match = knaves.new_match("toepen", seed=1, rules={"max_deals": 1})
    while match.to_move is not None:
        match.play(match.legal_actions()[0])
    assert Challenge.to_match(match, 0, ["exec:./mine", "expert,work=9"], "").levels == ["normal", "expert"]


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("toepen\ndeal TH,9H,JS,QC ? ?\n0 TH".encode("utf-16"), "Board · Toepen · deal 1"),
        (POSITION.encode(), "Board"),
        (b"toepen\ndeal TH,9H,JS,6C ? ?", "mine.txt: line 2"),
    ],
)
def test_a_page_opens_a_file_from_its_own_device(tour, content, shown):
    tour.go("/board")
    tour.press("open_a_file")
    (upload,) = parts(tour.scene, "Upload")
    tour.send(run=upload["submit"], text=f"mine.txt/{b64encode(content).decode()}")
    assert shown in tour.scene["title"] + tour.scene["message"]
