import re

import pytest
from screens import enter, opened, press
from seated import pass_time
from terminal import Terminal, run_plain

from knaves import new_match
from knaves.session.options import TableOptions
from knaves.session.runners import FakeRunner
from knaves.session.seating import HUMAN, Player
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.screens.match import sit_down
from knaves.ui.screens.menu import MainMenu

TOEPEN = ("play", "toepen", "--seed", 2, "--level", "human", "--level", "easy")
HANDS = [" ".join(new_match("toepen", 2).view(seat).hand) for seat in range(3)]


def test_in_plain_lines_a_hand_is_scrolled_away_before_the_next_is_shown(home):
    done = run_plain(*TOEPEN, lines=["ready", "keep", "ready", "leave"], home=home)
    first, second, _ = [*re.split(r"\n{24,}", done.stdout), ""][:3]
    assert first.index("Player 1, your turn") < first.index(HANDS[0])
    assert second.index("Player 2, your turn") < second.index(HANDS[1])
    assert HANDS[1] not in first and HANDS[0] not in second and HANDS[2] not in done.stdout
    assert "chosen seed" in first
    resumed = run_plain(lines=["continue", "ready"], home=home).stdout
    assert resumed.index("Player 2, your turn") < resumed.index(HANDS[1])


def test_a_plain_terminal_is_told_to_forget_the_hand(home):
    with Terminal(*TOEPEN, "--plain", home=home) as terminal:
        terminal.wait_for("look away")
        terminal.press("Enter")
        terminal.wait_for(HANDS[0])
        terminal.press("keep", "Enter")
        terminal.wait_for("Player 2, your turn")
        assert HANDS[0] not in terminal.text
        assert b"\x1b[3J" in terminal.output


def test_in_plain_lines_one_answer_closes_a_window_and_anyone_may_knock(home):
    card = HANDS[0][:2]
    lines = ["ready", "keep", "ready", "keep", "player 2 knocks", "ready", "stay", "ready", card, "ready", "scores"]
    told = run_plain("play", "toepen", "--seed", 2, "--level", "human", "--rule", "players=2", lines=lines, home=home)
    assert "Player 2 knocks: the stake is 2." in told.stdout
    assert f"Player 1 plays {card}." in told.stdout
    assert "Knock before" not in told.stdout


def test_the_menu_seats_a_second_person_at_the_curses_table(home):
    with Terminal(home=home) as terminal:
        terminal.wait_for("Statistics")
        terminal.press("M")
        terminal.wait_for("Several people")
        terminal.press("P")
        terminal.wait_for("Seat 3")
        terminal.press("3", "S")
        terminal.wait_for("Player 1, your turn")
        assert "You receive" not in terminal.text
        terminal.press("Enter")
        terminal.wait_for("Your lead")
        terminal.press("1", "P")
        terminal.wait_for("Player 2, your turn")
        assert "You receive" not in terminal.text


def at_one_keyboard(match):
    app = App(Storage(), runner=FakeRunner())
    players = [Player(name, HUMAN) for name in ("Ann", "Ben", "Cas")[: match.seats]]
    app.push(sit_down(app, match, players, 0, TableOptions(in_company=True, hints=False)))
    return app


def hand_on_show(app):
    return [tile.card for tile in app.top.scene().body.hand.slots if tile]


def test_a_forced_draw_leaves_the_hand_open_until_its_owner_puts_it_away():
    match = new_match("rush", 1)
    while not (match.legal_actions() == ("draw",) and passes_the_turn(match)):
        match.play(match.legal_actions()[0])
    app, held = at_one_keyboard(match), list(match.view(match.to_move).hand)
    press(app, "Enter")
    pass_time(app, 60)
    assert hand_on_show(app) == held
    press(app, "D")
    pass_time(app, 60)
    assert len(hand_on_show(app)) == len(held) + 1
    assert "look away" in press(app, "Enter").question
    assert hand_on_show(app) == []


def passes_the_turn(match):
    after = match.copy()
    after.play("draw")
    return after.to_move != match.to_move


def test_a_finished_match_has_a_summary_for_each_person_and_a_rematch_with_a_long_seed():
    match = new_match("rush", 1, {"max_deals": 1})
    while not match.winners:
        match.play(match.legal_actions()[0])
    app = at_one_keyboard(match)
    assert press(app, "Y").question == "Whose play?"
    assert press(app, "2").title == "Summary · Rush Knight"
    assert "look away" in press(app, "Escape", "N").question
    assert app.top.match.seed.bit_length() >= 128


@pytest.mark.parametrize("turns", range(3))
def test_house_rules_that_are_changed_while_setting_up_hold_whatever_the_rules_row_says(turns):
    app = opened(MainMenu)
    press(app, "M", "P", "G", "G", *"T" * turns, "R")
    enter(app, "lives").body.entry.submit("2")
    assert press(app, "Escape", "S").body.seats[0].lives.limit == 2
    assert (app.top.match.rules.elimination, app.top.match.seed.bit_length() >= 128) == (turns == 1, True)
    assert Storage().settings.house_rules == {"toepen": {"lives": 2}}
