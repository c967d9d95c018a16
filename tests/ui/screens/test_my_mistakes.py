"""Kept mistakes, the statistics of their kinds, and a reason's example on the table."""

from datetime import datetime
from functools import partial

import pytest
from coaching import advise_by, quick_advice  # noqa: F401
from deals import arranged
from screens import enter, notes, opened, press, rows

import knaves
from knaves.analysis import grades
from knaves.session.runners import FakeRunner
from knaves.storage import Storage
from knaves.ui.controls import rows_of
from knaves.ui.presenters.wording import Names
from knaves.ui.screens.my_mistakes import MyMistakes
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.statistics import StatisticsScreen
from knaves.ui.screens.study_menu import StudyMenu

FRIDAY = ["TH TD 7D QC", "TS JS KH TC", "8S KS KD JC"]
DAY = 24 * 60 * 60


def reviewed(match, **options):
    return opened(lambda app: ReviewScreen(app, match, 1, Names(0, match.seats), **options))


def keep(monkeypatch, match, wrong, kind="other"):
    advise_by(monkeypatch, {wrong: 0.05}, kinds={wrong: kind})
    assert "Kept" in press(reviewed(match), "N", "K").message


def answer(app, action):
    app.run(partial(app.top.typed, action))
    app.settle()
    return app.top.scene().question


def late_one_evening():
    runner = FakeRunner()
    runner.started = datetime(2031, 2, 3, 23, 59)
    return runner


def test_each_entry_is_named_by_its_action_and_can_be_removed(monkeypatch):
    keep(monkeypatch, arranged("knight", ["AS 9H", ""], "2H", "AS=S"), "AS=S", "spent_ace")
    keep(monkeypatch, arranged("toepen", FRIDAY, actions="1 knock, 2 stay, 0 fold"), "fold")
    app = opened(MyMistakes)
    ace, fold = rows_of(app.top.scene())
    assert (ace.label, fold.label) == ("A Knight, deal 1: A♠ naming spades", "Toepen, deal 1: folding")
    assert ace.detail.startswith("Spending an ace too soon. You held A♠")
    press(app, "R")
    assert "A♠ naming spades" in enter(app, "1").question
    assert [row.label for row in rows_of(press(app, "Y"))] == [fold.label]
    assert len(Storage().practice.decisions()) == 1


def test_a_mistake_returns_at_midnight_after_1_3_7_and_21_days(monkeypatch):
    keep(monkeypatch, arranged("toepen", FRIDAY, actions="1 knock, 2 stay, 0 fold"), "fold")
    app = opened(MyMistakes, late_one_evening())
    for days in (1, 3, 7, 21):
        enter(app, "1")
        assert f"due in {days} day" in answer(app, "stay")
        press(app, "C")
        midnight = (app.runner.time + 23 * 3600 + 59 * 60) // DAY * DAY + days * DAY - 23 * 3600 - 59 * 60
        app.runner.time = midnight - 1
        assert rows(app) == ["due in 1 day"]
        app.runner.time = midnight
        assert rows(app) == ["due now"]
    enter(app, "1")
    assert "learnt" in answer(app, "stay")


def test_midnight_brings_a_new_daily_study_to_a_menu_that_is_open():
    app = opened(StudyMenu, late_one_evening())
    app.runner.time = 60
    assert "2031-02-04" in press(app, "4").title


def test_statistics_name_the_commonest_kinds_and_offer_practice(monkeypatch):
    kinds = {"TH": "last_card", "TD": "last_card", "fold": "timid_fold"}
    advise_by(monkeypatch, dict.fromkeys(kinds, 0.05), kinds=kinds)
    for actions in ("1 knock, 2 stay, 0 fold", "0 TH", "0 TH", "0 pass, 1 knock, 2 stay, 0 stay, 0 TD"):
        reviewed(arranged("toepen", FRIDAY, actions=actions))
    reviewed(arranged("toepen", FRIDAY, actions="2 knock, 0 fold"), is_own=False)
    app = opened(StatisticsScreen)
    assert [(row.label, row.value) for row in rows_of(app.top.scene())] == [
        ("Keeping the wrong card for the last trick", "2 times"),
        ("Folding a good hand", "1 time"),
    ]
    press(app, "1")
    assert answer(app, "QC") == "Right! There is 1 more of this kind."
    press(app, "C")
    assert answer(app, "TH") == "That was the last of this kind."
    assert press(app, "C").title == "Statistics"


@pytest.mark.parametrize(
    "record",
    [
        "knaves\ndeal AKQ2.AK43.AK32.AKQ32 T9876.JT92.QJT9.T987 J543.Q8765.87654.J65 stock=4C\nAH",
        "rush\ndeal TH,AS,8S,6C,7C 9H,6H,JH,7D,8D stock=9D\nAS=red",
    ],
)
def test_a_reason_can_be_shown_on_the_table(monkeypatch, record):
    monkeypatch.setattr(grades, "advise", partial(knaves.advise, work=30_000))
    app = reviewed(knaves.load_match(record))
    verdict, example = app.top.scene().message, press(app, "Y")
    assert example.title.startswith("An example: ") and example.message in verdict
    assert all(seat.cards for seat in example.body.seats[1:])
    assert len(press(app, "End").body.log) > len(example.body.log)
    assert press(app, "Y").title != example.title
    press(app, "X")
    assert "rush" not in record or "Solving" not in notes(app)
