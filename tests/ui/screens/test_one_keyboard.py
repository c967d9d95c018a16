import re

from terminal import Terminal, run_plain

from knaves import new_match
from knaves.session.seating import HUMAN, Player
from knaves.session.shared import SharedMatch
from knaves.storage import Storage
from knaves.ui.app import App
from knaves.ui.screens import pacer
from knaves.ui.screens.one_keyboard import CurtainScreen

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


def test_a_forced_move_is_shown_no_sooner_than_one_that_took_thought(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pacer.time, "monotonic", lambda: now[0])
    storage = Storage()
    storage.change_settings(pace="instant")
    players = [Player("Ann", HUMAN), Player("Bot", "easy"), Player("Cas", HUMAN)]
    shared = SharedMatch.start(storage, new_match("knaves", 1), players)
    efforts, thinking, waits = [3.0, 0.001, 2.0, 0.001], shared.thinking, []

    def slow_thinking():
        task = thinking()

        def think():
            now[0] += efforts[len(waits) % 4]
            return task()

        return task and think

    shared.thinking = slow_thinking
    app = App(storage)
    app.push(curtain := CurtainScreen(app, shared))
    began = 0.0
    while len(waits) < 4:
        if shared.awaited != [1]:
            side = shared.sides[shared.awaited[0]]
            side.play(side.view.legal[0])
            continue
        while not ((job := curtain.jobs.next_job()) and job.command == curtain._pacer._time_is_up):
            app.step()
        now[0] = max(now[0], job.due)
        waits.append(now[0] - began)
        began = now[0]
        app.step()
    assert waits[0] >= 3
    assert max(waits[1:]) - min(waits[1:]) < 1e-9
