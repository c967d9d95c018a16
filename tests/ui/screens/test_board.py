import json
import random
import re
import time
from base64 import b64encode

import pytest
from coaching import played, quick_advice  # noqa: F401
from reference import Reference
from screens import facts, notes, opened, press
from terminal import Terminal

import knaves
from knaves.analysis.retrograde import match_leading_to
from knaves.games import GAMES
from knaves.solver.notation import parse_position
from knaves.storage import Storage
from knaves.studies.course import course
from knaves.studies.study import read_study
from knaves.studies.verify import verify_study
from knaves.ui.controls import tiles_of
from knaves.ui.presenters.wording import with_symbols
from knaves.ui.screens.board_menu import board_of
from knaves.ui.screens.boards import StudyBoard
from knaves.ui.screens.menu import MainMenu

POSITION = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"


def board(text):
    return opened(lambda app: board_of(app, str(text)))


def saved(tmp_path, content):
    (tmp_path / "my file").write_text(content if isinstance(content, str) else json.dumps(content))
    return tmp_path / "my file"


def copied(app):
    text = press(app, "C").body.blocks[0].text
    press(app, "Escape")
    return text


def test_each_card_shows_its_value_and_any_seat_can_be_played_for():
    app = board(POSITION)
    values = {tile.card: int(tile.note.replace("−", "-")) for tile in app.top.scene().body.hand.slots}
    assert values == Reference(POSITION).moves()
    assert re.match("Advice.*: play", app.top.scene().message)
    for card in ("2C", "JH", "4C"):
        app.top.typed(card)
    assert copied(app) == "knaves AJ.K.. Q.3.9. .A.J.T trump=H leader=1 hero=0"
    assert facts(app)["Variation"] == "3 of 3"
    assert app.top.typed("AH") and app.top.scene().message == "A♥ cannot be played now."
    press(app, "B")
    assert (facts(app)["Main line"], copied(app)) == ("0 of 12", str(parse_position(POSITION)))


def test_the_jacks_and_the_cards_played_are_one_key_away(tmp_path):
    for source in (POSITION, saved(tmp_path, played("knaves", 1).record())):
        app = board(source)
        card = with_symbols(app.top.line.next_action)
        page = str(press(app, "Right", "S").body.blocks)
        assert "J♥ −4" in page and f"'{card}'" in page


def test_a_studys_main_line_is_its_solution():
    study = course("knaves")[7]
    app = opened(lambda app: StudyBoard(app, study))
    assert re.match("Advice.*: play", app.top.scene().message)
    assert (press(app, "End").question, facts(app)["Net"]) == ("Play is over.", f"{study.target:+}")


def test_a_moment_of_a_record_becomes_a_proved_study(tmp_path):
    app = board(saved(tmp_path, played("knaves", 1).record()))
    assert "at most 9 cards" in press(app, "K").message
    assert "Saved" in press(app, "End", *["Left"] * 11, "K").message
    study = read_study(*Storage().own_studies())
    assert (str(study.position), verify_study(study).problem) == (copied(app), None)


@pytest.mark.parametrize(("game", "rules"), [*((game, {}) for game in GAMES), ("toepen", {"players": 6})])
def test_any_wandering_comes_back_to_the_record(tmp_path, game, rules):
    match, chance = played(game, 3, **rules), random.Random(1)
    app = board(saved(tmp_path, match.record()))
    for _ in range(60):
        scene = app.top.scene()
        buttons = [
            button for button in (*scene.answers, *scene.tools) if button.key in ("Enter", "Down", "Left", "Right", ",")
        ]
        chance.choice([*buttons, *(tile for tile in tiles_of(scene) if game == "knaves")]).command()
    press(app, "B", "End")
    assert app.top.line.now.events == match.deal.events


def test_cards_that_were_not_seen_stay_face_down(tmp_path):
    app = board(saved(tmp_path, "toepen\ndeal TH,TD,7D,QC ? ?\n0 TH, 1 KH"))
    table = press(app, "End", "Left").body
    assert [(seat.cards, seat.shown, seat.hidden) for seat in table.seats[1:]] == [(None, [], 4)] * 2
    assert (
        "were not seen" in notes(app)
        and "No advice: the record does not give the hand of seat 1" in app.top.scene().message
    )


@pytest.mark.parametrize(
    "position",
    [
        POSITION,
        "knaves A.K..2 Q.3.9. .A.J.T4 trump=none leader=0 trick=5H,6H jacks=0,9,1,1",
        "knaves A.K..2 Q.3.9. .A.J.T trump=H last=-4 leader=2",
        str(knaves.new_match("knaves", 1).deal.position()),
        "toepen T7.J.. 9.Q.A. 8..7.K leader=2",
        *(line for cards in (1, 6, 12) for line in knaves.deal("knaves", count=2, cards=cards, seed=1)),
    ],
)
def test_an_invented_past_leads_to_the_position(position):
    position = parse_position(position)
    assert match_leading_to(position).deal.position() == position


def test_a_position_that_no_deal_leads_to_has_values_but_no_advice():
    app = board(f"{POSITION} last=5")
    text = notes(app) + app.top.scene().message
    assert "Open hand, for you:" in text and "No advice" in text


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "give a file"), ("nowhere.json", "nowhere.json"), ("knaves A... K... Q...", "trump")]
)
def test_what_cannot_be_opened_is_asked_for_again(typed, cause):
    app = opened(MainMenu)
    app.run(lambda: press(app, "B", "P").body.entry.submit(typed))
    assert cause in app.top.scene().message


def test_the_board_in_a_terminal(home):
    with Terminal("board", home=home) as table:
        table.click("Type a position")
        table.wait_for("[Enter] OK")
        table.press(f"{POSITION} leader=0 hero=0 jacks=1,4,3,2 last=0")
        table.wait_for("last=0_")
        time.sleep(0.6)  # What follows a paste at once is taken to be part of it.
        table.press("Enter")
        table.wait_for("0 after K♥")
        table.press("1")
        table.wait_for("West is to move.")
        table.wait_for("Variation 1 of 1")
        table.press("b")
        table.wait_for("Main line 0 of 12")
        table.press("c")
        table.wait_until(lambda: b64encode(str(parse_position(POSITION)).encode()) in table.output, "the copy")
