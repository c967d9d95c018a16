import json

import pytest
from screens import enter, facts, notes, opened, press, rows
from terminal import Terminal, run_plain

import knaves
from knaves.session.study_sources import Course, PackSeries
from knaves.studies.course import course
from knaves.ui.presenters.wording import with_symbols
from knaves.ui.screens.menu import MainMenu
from knaves.ui.screens.study import Opening
from knaves.ui.screens.study_menu import StudyMenu

# Only KH keeps the target of 0.
POSITION = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"


def choose(app, pick):
    position = app.top.attempt.position
    values = knaves.solve(str(position), moves=True).moves
    return enter(app, pick(values, key=values.get))


def finish(app, pick=max):
    while not app.top.attempt.over:
        scene = choose(app, pick)
    return scene


def pack_of(tmp_path, *studies):
    path = tmp_path / "pack.json"
    path.write_text(json.dumps({"format": 1, "studies": studies}))
    return opened(lambda app: Opening(app, PackSeries(app.storage, str(path)), 1))


def first_study():
    app = opened(StudyMenu)
    enter(app, "1", "1")
    return app


def test_solving_shows_the_idea_unlocks_the_next_and_keeps_the_best_result():
    app = first_study()
    idea = with_symbols(course("knaves")[0].idea)
    assert idea not in notes(app)
    press(app, "H", "Y")
    assert finish(app).question == "Solved, with 1 hint and 0 undos!"
    assert notes(app) == idea
    press(app, "X")
    assert rows(app)[:3] == ["solved: 1 hint, 0 undos", "open", "locked"]
    enter(app, "1")
    assert facts(app)["Hints left"] == "2"
    finish(app)
    assert press(app, "C").title.startswith("Knaves study 2")
    press(app, "X")
    assert rows(app)[0] == "solved: 0 hints, 0 undos"
    assert app.storage.unfinished() == []


def test_a_locked_study_does_not_open():
    app = opened(StudyMenu)
    enter(app, "1", "3")
    assert app.top.scene().message == "Study 3 is locked: solve study 1 first."


def test_a_hint_asks_first_and_nothing_gives_it_back():
    app = first_study()
    press(app, "H", "N")
    assert facts(app)["Hints left"] == "2"
    assert press(app, "H", "Y").body.hand.preview == knaves.solve(str(app.top.attempt.position)).best
    press(app, "P", "A", "Y", "X")
    enter(app, "1")
    assert facts(app)["Hints left"] == "1"


def test_a_failed_study_shows_where_it_was_lost_and_can_be_undone(tmp_path):
    app = pack_of(tmp_path, {"position": POSITION})
    enter(app, "AS")
    assert "already lost" in press(app, "H", "Y").message
    assert facts(app)["Hints left"] == "2"
    assert finish(app).question == "Target missed."
    assert press(app, "H").message == "The target is already lost: undo."
    assert "lost at A♠, in trick 1. The defence holds you to −6" in notes(app)
    press(app, "D", "End")
    assert facts(app)["Net"] == "−6"
    press(app, "X", "U")
    assert app.top.attempt.heros_turn


def test_asking_for_the_solution_unlocks_but_is_no_solve():
    app = first_study()
    press(app, "O", "Y", "End")
    assert facts(app)["Net"] == facts(app)["Target"]
    press(app, "X")
    assert "after seeing the solution" in finish(app).question
    press(app, "X")
    assert rows(app)[:3] == ["solution seen", "open", "locked"]


def test_an_unfinished_study_continues_even_when_its_pack_has_gone(tmp_path):
    app = pack_of(tmp_path, {"position": POSITION, "title": "Mine\x1b[2J", "target": 3})
    assert "target is wrong" in app.top.scene().message
    before = enter(app, "KH")
    (tmp_path / "pack.json").unlink()
    again = opened(MainMenu)
    after = press(again, "C")
    assert (after.title, after.body.log, after.body.seats) == (before.title, before.body.log, before.body.seats)
    assert after.title.isprintable()
    assert finish(again).question.startswith("Solved")


def test_a_study_that_cannot_be_played_says_why(tmp_path):
    app = opened(StudyMenu)
    (tmp_path / "lines.txt").write_text(POSITION + " hero=1")
    app.push(Opening(app, PackSeries(app.storage, str(tmp_path / "lines.txt")), 1))
    app.settle()
    assert isinstance(app.top, StudyMenu)
    assert "cannot be played" in app.take_notices()[0]


def test_a_pack_is_played_past_the_studies_that_cannot_be_won(tmp_path, home):
    lost = "toepen J...J T...T 9...9 leader=0"
    (tmp_path / "pack.txt").write_text("\n".join([lost, "knaves A... K... Q... trump=H", lost, lost, POSITION]))
    pack = ("study", "--pack", tmp_path / "pack.txt")
    first, again = (run_plain(*pack, lines=["AS", "next"], home=home) for _ in range(2))
    told = ["Study 1 of pack.txt: this study cannot be played", "Solved", "2 studies are passed over", "Study 5 of"]
    assert [text for text in told if text not in first.stdout] == []
    assert (first.returncode, "Study 5 of" in again.stdout, "Study 2 of" in again.stdout) == (0, True, False)
    assert run_plain(*pack, 3, lines=[], home=home).returncode == 2


def test_studies_that_were_only_looked_at_are_not_offered_under_continue():
    app = first_study()
    assert (press(app, "A").message, app.storage.saves()) == ("No card has been played yet.", [])
    press(app, "O", "Y", "X")
    assert app.storage.unfinished() == []
    choose(app, max)
    assert len(app.storage.unfinished()) == 1
    press(app, "C", "X")
    assert app.storage.unfinished() == []
    enter(app, "1")
    assert app.top.attempt.revealed


def test_endless_studies_rise_with_success_and_fall_with_the_solution():
    app = opened(StudyMenu)
    enter(app, "5")
    finish(app)
    press(app, "A", "Y")
    finish(app)
    assert "level 2" in press(app, "C").title
    assert "level 1" in press(app, "O", "Y", "X", "C").title
    assert app.storage.unfinished() == []


def test_a_course_ends_by_offering_the_endless_studies():
    app = opened(lambda app: Opening(app, Course(app.storage, "toepen"), 20))
    finish(app)
    assert press(app, "C").title.startswith("Toepen endless, level 1")


def test_the_daily_study_is_the_same_all_day_and_remembers_its_result():
    app = opened(StudyMenu)
    enter(app, "4")
    study = app.top.attempt.study
    finish(app)
    press(app, "X")
    assert rows(app)[3] == "solved: 0 hints, 0 undos"
    enter(app, "4")
    assert app.top.attempt.study == study


@pytest.mark.parametrize("game", ["knaves", "toepen"])
def test_a_whole_study_in_a_terminal(game, home):
    with Terminal("study", game, "1", home=home) as table:
        table.wait_for("Hints left 2")
        table.press("h")
        table.wait_for("Use a hint?")
        table.press("y")
        table.wait_for("keeps the target")
        table.press("p")
        table.wait_for("Trick 2 of 2", "win the trick", "wins the trick")
        table.wait_for("Turn You")
        table.press("Ctrl+Z")
        table.wait_for("taken back")
        table.click("Hint ")
        table.wait_for("Use a hint?")
        table.press("y")
        table.wait_for("keeps the target")
        table.click("Play card")
        table.wait_for("Trick 2 of 2", "win the trick", "wins the trick")
        table.wait_for("Turn You")
        table.press("p")
        table.wait_for("Solved, with 2 hints and 1 undo")
        table.press("c")
        table.wait_until(lambda: "study 2" in table.text and "Hints left 2" in table.text)
        table.press("x")
        assert table.wait_exit() == 0


def test_a_whole_study_in_plain_lines(home):
    study = course("knaves")[0]
    best = knaves.solve(str(study.position)).best
    (other,) = set(study.position.hand(0)) - {best}
    done = run_plain("study", lines=["2x", best, other, "solution", "next", "back", "next"], home=home)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(text in done.stdout for text in ("Solved, with 0 hints", "1 of 6 cards", "Knaves study 2"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["5"], "study 5 is locked"), (["toepen", "21"], "has 20 studies"), (["rush"], "knaves or toepen")],
)
def test_a_study_that_is_not_on_offer_is_refused(words, cause, home):
    done = run_plain("study", *words, lines=[], home=home)
    assert done.returncode == 2
    assert cause in done.stderr
