"""A deal or a position entered by tapping cards, with no notation."""

import json

import pytest
from coaching import quick_advice  # noqa: F401
from frames import Tour
from screens import enter, opened

import knaves
from knaves.ui.screens.deal_entry import enter_deal
from knaves.ui.screens.deal_setup import DealSetup
from knaves.ui.screens.position_entry import PositionEntry


def tap(tour, *steps):
    """Cards, rows by their labels after a `>`, and buttons by their ids."""
    for step in steps:
        blocks = tour.scene["body"].get("blocks", ())
        commands = {tile["card"]: tile["command"] for block in blocks for tile in block.get("tiles", ())}
        commands |= {f">{block['label']}": block["command"] for block in blocks if block["type"] == "Row"}
        tour.run(commands[step]) if step in commands else tour.press(step)
    return tour.scene


def shown(scene):
    return json.dumps(scene, ensure_ascii=False)


def copied(tour):
    tap(tour, "copy")
    return tour.app.copied.splitlines()[2:]


@pytest.fixture
def tour(tmp_path):
    return Tour(tmp_path, DealSetup)


def test_should_i_have_stayed(tour):
    assert (
        tap(tour, "start", "TH", "9H", "JS", "QC", "TH", "8H", "knock", ">East")["question"] == "What did you answer?"
    )
    assert "Advice: " in shown(tap(tour, "advice"))
    tap(tour, "back", "fold")
    assert tap(tour, "review")["title"].startswith("Review")
    assert tour.app.top.review.steps[tour.app.top.index].action == "fold"


def test_a_refusal_says_why_and_undo_takes_back_one_tap(tour):
    assert "own hand" in tap(tour, "start", "TH", "9H", "JS", "QC", "TH", "9H")["message"]
    assert tap(tour, "8H", "8H")["message"] == "West has already played 8♥."
    assert tap(tour, "undo")["question"] == "Tap the card that West played."


def test_exchanges_challenges_and_forgotten_cards_are_asked_about(tour):
    scene = tap(tour, "start", "AH", "KH", "JS", "QC", "exchange", ">You")
    assert scene["question"] == "Tap the cards that you got in exchange."
    scene = tap(tour, "7S", "8S", "9S", "7H", "exchange", ">West", "challenge", ">A bluff", ">East")
    assert scene["question"] == "Tap the cards that West threw away."
    tap(tour, "skip", "7S", "forgotten", "forgotten", "TD", ">East")
    deal, *lines = copied(tour)
    assert deal.startswith("deal J.AK..Q ? ? stock=7S,8S,9S,7H")
    assert lines == ["South exchange, West exchange, East challenge:bluff, South 7S, West ?, East ?", "East TD"]


def test_a_knight_asks_for_the_opening_card_each_draw_and_an_aces_term(tour):
    tap(tour, "game", "game", "start", "6S", "7S", "8S", "9S", "AS", "6H")
    tap(tour, "AS", ">Red", "7H", "draw")
    assert tour.scene["question"] == "Tap the card that you drew."
    tap(tour, "8D", "8D")
    assert knaves.load_match("\n".join(["rush names=South,North", *copied(tour)])).deal.actions() == [
        "AS=red",
        "7H",
        "draw",
        "8D",
    ]


def test_a_deal_of_a_score_sheet_gets_its_cards_and_keeps_its_result(tmp_path):
    deals = [{"result": [0, 1, 1]}, {"result": [1, 0, 1]}]
    record, entered = {"format": 1, "game": "toepen", "names": ["Anna", "Bram", "Cato"], "deals": deals}, []
    tour = Tour(tmp_path, lambda app: enter_deal(app, record, entered.append))
    tap(tour, ">Bram", "TH", "9H", "JS", "QC", "knock", ">Cato", "fold", "fold")
    assert "the actions give the result 1,1,0" in tap(tour, "done")["message"]
    tap(tour, "undo", "undo", "undo", "TH", "done")
    assert entered == [{"hands": ["?", "J.T9..Q", "?"], "result": [1, 0, 1], "actions": ["1 TH"]}]


def test_a_position_opens_on_the_board(tmp_path):
    tour = Tour(tmp_path, PositionEntry)
    assert "unequal size" in tap(tour, "trump", "AS", "JS", "KH", "2C", "next_hand", "QS", "analyse")["message"]
    tap(tour, "JH", "3H", "9D", "AH", "JD", "TC", "4C", "analyse")
    assert tour.app.top.copied() == "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H leader=0 hero=0"


def test_in_a_terminal_the_cards_are_typed():
    app = opened(DealSetup)
    enter(app, "start")
    for line in ("10h 9h js qc", "10h", "forgotten"):
        app.top.scene().body.entry.submit(line)
    assert app.top.scene().question == "Tap the card that East played."
