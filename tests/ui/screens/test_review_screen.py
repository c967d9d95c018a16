import re
import shutil
from pathlib import Path

import pytest
from coaching import advise_by, played, quick_advice  # noqa: F401
from deals import arranged, finish_deal, wander
from screens import enter, facts, notes, opened, press, rows
from seated import Seated

import knaves
from knaves.engine.cards import DECK
from knaves.games import GAMES
from knaves.storage import MatchResult, Storage
from knaves.ui.controls import command_for_key, rows_of
from knaves.ui.presenters.wording import Names, signed
from knaves.ui.scene import Chart, Grid
from knaves.ui.screens.menu import MainMenu
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.statistics import match_rows
from knaves.ui.screens.study_menu import StudyMenu

FRIDAY = ["TH TD 7D QC", "TS JS KH TC", "8S KS KD JC"]
RELEASE_DATA = Path(__file__).parents[2] / "storage" / "samples" / "format-1"


def reviewed(match):
    return opened(lambda app: ReviewScreen(app, match, 1, Names(0, match.seats)))


def test_a_mistake_is_shown_with_the_better_card_and_the_open_hand_values(monkeypatch):
    advise_by(monkeypatch, dict.fromkeys(["TH", "TD", "7D"], 0.05))
    app = reviewed(arranged("toepen", FRIDAY, actions="0 TH"))
    assert (
        press(app, "N").message == "10♥ is a mistake: your chance falls from 50.0% to 45.0%. Better: play Q♣. Why 10♥."
    )
    assert notes(app).strip() == "Open hand, your 10♥: 0. Advised Q♣: +1. Best Q♣: +1."
    assert facts(app)["Found"] == "1 mistake"


@pytest.mark.parametrize(
    ("game", "hands", "actions", "wrong", "right"),
    [
        ("toepen", FRIDAY, "0 TH", "TH", "QC"),
        ("toepen", FRIDAY, "1 knock, 2 stay, 0 fold", "fold", "stay"),
        ("knaves", ["AS 2S", "", ""], "AS", "AS", "2S"),
        ("knight", ["7H 9H", ""], "7H:suit", "7H:suit", "9H:suit"),
    ],
)
def test_any_mistake_can_be_kept_and_comes_back_until_it_is_right(monkeypatch, game, hands, actions, wrong, right):
    advise_by(monkeypatch, {wrong: 0.02})
    app = reviewed(arranged(game, hands, "2H" * (game == "knight"), actions))
    assert "Kept" in press(app, "N", "K").message
    assert "already" in press(app, "K").message
    menu = opened(StudyMenu)
    assert rows(menu)[6] == "1 kept, 1 due"
    assert all(seat.cards is None for seat in enter(menu, "7", "1").body.seats)
    for action, outcome in [(wrong, "stays due"), (right, "due in 1 day")]:
        menu.run(lambda action=action: menu.top.typed(action))
        menu.settle()
        assert outcome in menu.top.scene().question
        press(menu, "C")
    assert (rows(menu), Storage().unfinished()) == (["due in 1 day"], [])


@pytest.mark.parametrize(("game", "rules"), [*((game, {}) for game in GAMES), ("toepen", {"players": 8})])
def test_every_card_of_any_deal_can_be_stepped_through(game, rules):
    match = knaves.new_match(game, seed=2, rules={"max_deals": 1, **rules})
    list(wander(match, 5, 50))
    app, shown = reviewed(match), []
    while not shown or shown[-1] is not app.top.review.steps[-1]:
        scene, step = app.top.scene(), app.top.review.steps[app.top.index]
        if step.card and step.after().events[-1].kind == "play":
            assert step.card in [tile.card for tile in scene.body.centre.tiles if tile]
        assert step.seat or re.search("%|no choice", scene.message)
        shown.append(step)
        press(app, "Right")
    assert {step.number for step in shown} >= {step.number for step in app.top.review.steps if step.card}
    assert any(isinstance(note, Chart) for note in scene.body.notes) or "knaves" not in game


def test_a_review_does_not_show_the_deal_to_come():
    app = reviewed(finish_deal(knaves.new_match("toepen", seed=1)))
    assert command_for_key(app.top.scene(), "PageDown") is command_for_key(press(app, "B"), "PageDown") is None
    assert press(reviewed(played("toepen", 1, max_deals=2)), "PageDown").title.endswith("deal 2")


def finished_rush(**start):
    table = Seated("rush", seed=4, rules={"max_deals": 1, "deck": 52}, **start)
    for move in table.moves(1):
        table.app.run(getattr(move, "named", None) or move.command)
        table.app.settle()
    return table


def test_a_finished_match_has_a_summary_and_can_be_played_again(monkeypatch):
    advise_by(monkeypatch, {card: card.rank / 100 for card in DECK})
    table = finished_rush()
    summary = table.press("Y").scene
    chart, accuracy = summary.body.blocks[0], table.facts["Accuracy"]
    assert chart.fractions and chart.values[-1] == (0 in table.session.match.winners)
    assert table.type("review deal 1").scene.title == "Review · Rush Knight · deal 1"
    app = opened(MainMenu)
    (row,) = rows_of(press(app, "G"))
    assert re.fullmatch(r"\d{4}-\d\d-\d\d  Rush Knight (won|lost), easy", f"{row.label} {row.value}")
    assert "Seed 4." in row.detail and f"Accuracy {accuracy}" in row.detail
    assert enter(app, "1", "review").body.blocks[0] == chart
    enter(app, "back", "1", "again")
    assert app.top.match.deal.layout[:2] == table.session.match.deal.layout[:2]


def test_practice_is_kept_apart_in_the_statistics():
    finished_rush(practice=True)
    blocks = press(opened(MainMenu), "T").body.blocks
    assert [block.heading for block in blocks if isinstance(block, Grid)] == ["Practice matches", "Studies"]


def test_the_games_and_mistakes_of_the_first_release_are_listed(home):
    shutil.copytree(RELEASE_DATA, home)
    app = opened(MainMenu)
    games = rows_of(press(app, "G"))
    assert len(games) == len(Storage().finished_matches()) > 0
    assert all(re.match(r"\d{4}-", row.label) and re.search(r"Seed \d", row.detail) for row in games)
    press(app, "X", "S", "7")
    assert rows(app) == ["due now"] * len(Storage().own_studies()) != []
    assert enter(app, "1").title.startswith("My mistakes, study 1")


def test_a_tricks_last_card_shows_who_wins_it_and_the_deals_last_shows_its_points():
    match = finish_deal(knaves.new_match("knaves", seed=1))
    table = press(reviewed(match), "End").body
    assert re.fullmatch(r"\w+ wins?: \+1.*", table.centre.caption)
    shown = [{fact.label: fact.value for fact in seat.facts} for seat in table.seats]
    assert sum(int(seat["Tricks"]) for seat in shown) == 17
    assert [seat["This deal"] for seat in shown] == list(map(signed, match.scores))


def test_plain_lines_tell_who_wins_each_trick():
    app = reviewed(finish_deal(knaves.new_match("toepen", seed=1)))
    app.plain = True
    assert sum(" the trick " in line for line in press(app, "End").body.log) == 4


def test_a_deal_that_has_not_begun_has_nothing_to_review():
    assert "Nothing was played" in reviewed(knaves.new_match("toepen", 1)).top.scene().body.blocks[0].text


def test_statistics_go_by_game_and_level():
    results = [
        MatchResult("toepen", 0, ("expert", "easy"), (10, 1, 2), (1, 2), used_undo=True),
        MatchResult("knaves", 1, ("normal", "normal"), (0, 21, 3), (1,)),
        MatchResult("knaves", 0, ("normal", "normal"), (0, 21, 3), (1,)),
    ]
    assert match_rows(results) == [
        ["Knaves", "normal", "2", "1", "50%", "0"],
        ["Toepen for 3, Classic", "easy & expert", "1", "0", "0%", "1"],
    ]
