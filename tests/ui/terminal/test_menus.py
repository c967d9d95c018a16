import pytest
from terminal import Terminal, run_plain

from knaves.storage import Settings, Storage

MATCH = ("play", "--seed", 3, "--level", "easy")


def test_the_menu_leads_everywhere_and_back(home):
    with Terminal(home=home) as menu:
        for key, sight in (("s", "Toepen"), ("t", "Statistics"), ("o", "Four suit colours"), ("h", "The games")):
            menu.wait_for("[Q] Quit")
            menu.press(key)
            menu.wait_gone("[Q] Quit")
            menu.wait_for(sight)
            menu.press("Escape")
        menu.click("[M] Match")
        menu.click("Rush Knight")
        menu.wait_for("Rush Knight · deal 1")
        menu.press("x")
        menu.wait_for("[C] Continue")
        menu.press("Up", "Enter")
        assert menu.wait_exit() == 0


def test_settings_change_by_key_and_click_and_are_kept(home):
    with Terminal(home=home) as menu:
        menu.click("Settings")
        menu.wait_for("◄ normal ►")
        menu.press("Right", "Down", "Left", "3")
        menu.wait_for("◄ fast ►")
        menu.click("Four suit colours")
        menu.click("◄ expert")
        menu.click("◄ normal")
        menu.wait_for("◄ casual ►")
    assert Storage().settings == Settings(sound=False, pace="fast", four_colours=True, level="casual")


def test_a_number_is_typed_into_a_dialog(home):
    with Terminal(home=home) as menu:
        menu.click("Settings")
        menu.click("[7] House rules")
        menu.click("[4] A Knight")
        menu.click("Points for a game")
        menu.wait_for("[Enter] OK")
        menu.press("999", "Enter")
        menu.wait_for("'999'")
        menu.press("57", "Backspace", "0", "Enter")
        menu.wait_gone("[Enter] OK")
    assert Storage().settings.house_rules == {"knight": {"target": 50}}


def test_an_unfinished_game_is_deleted_only_after_asking(home):
    for title in ("Older", "Newer"):
        Storage().new_save("match").write(title, "deal 1", {})
    run_plain(lines=["unfinished", "delete", "1", "no", "2", "yes"], home=home)
    assert [save.title for save in Storage().unfinished()] == ["Newer"]


def test_plain_mode_lists_its_answers_and_repeats_what_is_asked_for(home):
    done = run_plain(*MATCH, lines=["3s", "\x1b[2J", "x" * 10_000, "A♠", "hand", "trick", "scores", "quit"], home=home)
    prompts = [line for line in done.stdout.splitlines() if "Answers:" in line]
    replies = done.stdout.split(prompts[-1])
    assert (done.returncode, done.stderr, len(prompts)) == (0, "", 8)
    assert "Answers: AS, KS, QS, TS, 6S, AH," in prompts[0] and "Answers: KS, QS," in prompts[-1]
    assert done.stdout.isascii() and "\x1b" not in done.stdout and done.stdout.count("not one of the answers") == 2
    assert "Your hand: KS QS TS" in replies[1] and "AS (You)" in replies[2] and "Tricks 1" in replies[3]


def test_plain_mode_plays_from_the_menu_in_a_dumb_terminal(home):
    with Terminal("--plain", home=home, env={"TERM": "dumb", "LC_ALL": "C"}, size=(200, 200)) as lines:
        for answer, sight in (("help", "The games"), ("match", "Rush Knight"), ("rush", "Your hand:")):
            lines.press(answer, "Enter")
            lines.wait_for(sight)
        lines.press("quit", "Enter")
        assert lines.wait_exit() == 0
        assert lines.output.isascii() and b"\x1b" not in lines.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("--seat", 3), "seat"), (("--rule", "lives=3"), "target"), (("--level", "hard"), "expert")],
)
def test_bad_input_is_one_line_before_the_table_opens(home, arguments, cause):
    with Terminal("play", *arguments, home=home) as table:
        assert table.wait_exit() == 2
        (line,) = table.output.decode().splitlines()
        assert cause in line and "\x1b" not in line
