import pytest
from coaching import advise_by, quick_advice  # noqa: F401
from screens import enter, notes, opened, press, rows
from terminal import Terminal, run_plain

from knaves.engine.card_words import with_symbols
from knaves.games import GAMES
from knaves.storage import Storage
from knaves.ui.controls import command_for_key
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.match import start_match
from knaves.ui.screens.menu import MainMenu
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.viewport import Viewport

KEYS = {
    "knaves": "P" * 8,
    "toepen": "EBGJGGPYPPKP",
    "knight": ["PS", "PR", "PC", "PS", "PCS", "PD", "D", "PS", "PC", "PC"],
}
KINDS = {
    "knaves": {"play"},
    "toepen": {"exchange", "challenge", "pass", "signal", "keep", "play", "stay", "knock"},
    "knight": {"play", "draw"},
}


@pytest.mark.parametrize("game", KEYS)
def test_a_guided_deal_says_all_its_words_and_takes_every_kind_of_decision(game):
    app = opened(lambda app: GuidedScreen(app, game))
    cues = [cue for cue in GAMES[game].load("guided_deal").script if cue.seat == 0]
    for cue, keys in zip(cues, KEYS[game], strict=True):
        picture = draw_window(80, 24, [(app.top.scene(), Viewport())], Look()).chars
        assert with_symbols(cue.text) in " ".join("".join(map("".join, picture)).split())
        press(app, *keys)
    session = app.top
    assert session.next_cue is None or game != "knaves"
    while session.view.to_move is not None:
        enter(app, session.view.legal[0])
    own = [event for event in session.view.deal_events if event.seat == 0 and event.action]
    assert {event.kind for event in own} == KINDS[game]
    assert (session.next_cue, app.top.scene().question) == (None, "The guided deal is over.")
    assert (Storage().unfinished(), Storage().finished_matches()) == ([], {})
    assert press(app, "C").title.startswith("Practice")


def test_the_guide_takes_nothing_but_what_it_asks_for():
    app = opened(lambda app: GuidedScreen(app, "toepen"))
    assert (press(app, "G").question, app.top.match.deal.actions()) == ("Not this time. Exchange.", [])
    app = opened(lambda app: GuidedScreen(app, "knight"))
    assert (press(app, "P", "B").question, app.top.match.deal.actions()) == (
        "Not this time. Play 9♥ by suit.",
        [],
    )


def test_a_wrong_card_leaves_the_lesson_in_view_and_no_legal_card_is_greyed():
    app = opened(lambda app: GuidedScreen(app, "knaves"))
    before = app.top.scene()
    assert all(tile.playable for tile in before.body.hand.slots)
    after = press(app, "2", "2")
    assert (after.message, after.question) == (before.message, "Not this time. Play A♠.")
    assert (app.top.match.deal.actions(), app.top.selected) == ([], "AS")


def test_the_guide_is_offered_until_something_has_been_played(home):
    assert "New here?" in opened(MainMenu).top.scene().message
    lines = ["exchange", "challenge", "pass", "signal", "keep", "pass", "JS", "stay", "JH", "JD", "knock", "TC"]
    assert "You took the last trick" in run_plain("learn", "toepen", lines=lines, home=home).stdout
    app = opened(MainMenu)
    assert (app.top.scene().message, press(app, "L") and rows(app)[:3]) == ("", ["", "done", ""])


def test_a_guided_deal_in_a_terminal(home):
    Storage().change_settings(pace="instant")
    with Terminal(home=home) as table:
        table.click("[L] Learn to play")
        table.click("Learn Knaves")
        table.wait_for("Play A♠.")
        for keys, sight in [("11", "Play 5♠."), ("p", "the smallest trump")]:
            table.press(*keys)
            table.wait_for(sight)


def practice(game):
    return opened(lambda app: start_match(app, game, seed=3, levels=["easy"], practice=True))


def test_practice_advises_marks_a_mistake_and_takes_it_back(monkeypatch):
    advise_by(monkeypatch, {"AS": 0.05})
    app = practice("knaves")
    advised = "Advice: play K♠, winning 50.0%. Why K♠. Else Q♠ 50.0%, 10♠ 50.0%."
    assert app.top.scene().message == advised
    assert press(app, "I").body.blocks[0].rows[-1][:4] == ("A♠", "45.0%", "+0.0", "5.0% (4.9% to 5.1%)")
    press(app, "Escape", "1", "P")
    assert "A♠ was a mistake, and gave away 5.0%. Why A♠." in notes(app)
    press(app, "U")
    assert (len(app.top.view.hand), "mistake" in notes(app)) == (17, False)
    assert app.top.scene().message == advised
    press(app, "X")
    assert press(opened(MainMenu), "C").message == advised


@pytest.mark.parametrize(("losses", "waits"), [({"pass": 0.05}, True), ({"knock": 0.05}, False)])
def test_practice_passes_for_the_person_only_if_that_is_the_advice(monkeypatch, losses, waits):
    advise_by(monkeypatch, losses)
    app = practice("toepen")
    while app.top.view.phase in ("exchange", "challenge"):
        press(app, "G")
    enter(app, app.top.view.hand[0])
    assert ("Play on" in [answer.label for answer in app.top.scene().answers]) == waits


@pytest.mark.parametrize("number", "2345")
def test_watching_plays_a_deal_with_open_hands_and_stores_nothing(number):
    Storage().change_settings(level="easy")
    app = opened(MainMenu)
    press(app, "L", "W")
    app.run(command_for_key(app.top.scene(), number))
    assert all(seat.cards for seat in app.top.scene().body.seats[1:])
    assert "Play on" in [answer.label for answer in press(app, "Right").answers]
    scene = press(app, "Z")
    assert scene.question == "Deal 1 is over." and "You" not in " ".join(scene.body.log)
    assert (press(app, "B").question, Storage().has_played()) == ("Play is over.", False)
