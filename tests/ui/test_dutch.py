"""Who gets Dutch, what is typed in it, and that it fits."""

import json
import subprocess
import sys

import pytest
from deals import arranged, play
from evening import Evening
from seated import Seated, script_rivals
from terminal import Terminal, environment, run_plain, write_settings

from knaves.cli.languages import device_language
from knaves.engine.card_words import card_text, find_typed_card, typed_card
from knaves.engine.cards import DECK
from knaves.games import GAMES
from knaves.support.errors import NotationError
from knaves.support.language import reading_in, translations_of
from knaves.ui.controls import buttons_of, command_for_line, word_of
from knaves.ui.scene import Tile
from knaves.ui.typed_actions import engine_spelling

DUTCH_DEVICE = {"LC_ALL": "", "LC_CTYPE": "C.UTF-8", "LC_MESSAGES": "nl_NL.UTF-8", "LANG": "C.UTF-8", "LANGUAGE": ""}
TOEPEN = ("play", "toepen", "--seed", 7, "--level", "random")


@pytest.fixture
def dutch():
    with reading_in(translations_of("nl")):
        yield


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "nl_BE.UTF-8"}, "nl"),
        ({"LANG": "nl_NL.UTF-8", "LC_MESSAGES": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fy:nl:en"}, "nl"),
        ({"LANG": "nl_NL.UTF-8", "LANGUAGE": "nl", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_the_devices_language_is_read_as_gettext_reads_it(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert device_language() == language


@pytest.mark.parametrize(
    ("flag", "setting", "said"),
    [([], "", "A new hand?"), ([], "nl", "Nieuwe kaarten?"), (["--language", "en"], "nl", "A new hand?")],
)
def test_plain_mode_is_english_unless_a_language_is_chosen(home, flag, setting, said):
    write_settings(home, language=setting)
    assert said in run_plain(*flag, *TOEPEN, lines=[], home=home, env=DUTCH_DEVICE).stdout


def test_a_deal_is_typed_in_dutch_and_saved_in_english(home):
    lines = ["houden", *["geloven"] * 2, "KH", "hand", "afsluiten"]
    output = run_plain("--language", "nl", *TOEPEN, lines=lines, home=home).stdout
    assert "Jouw kaarten: 9S VS VR BR" in output and "Je houdt je kaarten." in output
    assert "KH is in het Nederlands geen kaart: typ eerst de waarde en dan de kleur, zoals HH." in output
    assert "Toepen. Deal 1" in run_plain(lines=[], home=home).stdout


def test_the_curses_table_follows_the_device_until_the_setting_says_otherwise(home):
    with Terminal(home=home, env=DUTCH_DEVICE) as terminal:
        terminal.click("Instellingen")
        terminal.wait_for("automatisch")
        terminal.press("9")
        terminal.wait_for("Four suit colours")
    assert json.loads((home / "settings.json").read_text())["language"] == "en"


def test_reports_and_json_do_not_change_with_the_language(home):
    record = home.with_name("record.txt")
    record.write_text("toepen players=2\ndeal T9.J..Q 87.A..K\n0 keep, 1 keep\n")
    command = [sys.executable, "-m", "knaves"]
    advise = ["advise", str(record), "--json", "--seed", "1"]
    english, dutch = (
        subprocess.run(
            [*command, *flag, *advise], env=environment(home, device), capture_output=True, check=True
        ).stdout
        for flag, device in (([], {}), (["--language", "nl"], DUTCH_DEVICE))
    )
    assert english == dutch and b"reason" in dutch


def test_cards_are_shown_and_typed_with_dutch_letters(dutch):
    assert [card_text(card) for card in DECK[:5]] == ["A♠", "H♠", "V♠", "B♠", "10♠"]
    assert all(find_typed_card(typed_card(card)) == find_typed_card(card_text(card)) == card for card in DECK)
    typed = {"hk": "KC", "HH": "KH", "10r": "TD", "r10": "TD", "♥h": "KH", "KH": None, "JH": None, "7D": None}
    assert {text: find_typed_card(text) for text in typed} == typed


@pytest.mark.parametrize(
    ("typed", "action"),
    [("7r:soort", "7D:suit"), ("AS=rood", "AS=red"), ("AK=H", "AC=H"), ("AK=heer", "AC=K"), ("toon BK", "show JC")],
)
def test_a_whole_action_is_typed_in_dutch(dutch, typed, action):
    assert engine_spelling(typed) == action


def test_an_english_card_is_never_taken_for_a_dutch_one(dutch):
    with pytest.raises(NotationError, match="zoals HH"):
        engine_spelling("KH:waarde")


@pytest.mark.parametrize(("rivals", "typed", "action"), [("", "doorgaan", "pass"), ("knock", "passen", "fold")])
def test_passen_folds_and_never_lets_a_knock_go_by(monkeypatch, dutch, rivals, typed, action):
    script_rivals(monkeypatch, rivals)
    match = play(arranged("toepen", ["TS 9S 8S 7S", "TH 9H 8H 7H", "TD 9D 8D 7D"], "", dealer=2), "keep keep keep")
    table = Seated(match, seat=1, plain=True, settings={"language": "nl"})
    taken = len(table.actions)
    assert bool(command_for_line(table.scene, "passen")) == (action == "fold")
    assert table.type(typed).actions[taken] == action


def test_each_person_at_a_table_has_their_own_language(home):
    evening = Evening(home, pace="instant")
    (host, guest), _ = evening.table("toepen", ["human"])
    guest.app.device_language = "nl"
    host.press("Keep") if "Keep" in host.controls() else guest.press("Houden")
    guest.cut().connect()
    assert (host.frame["language"], guest.frame["language"]) == ("en", "nl")
    assert host.scene["body"]["log"][0].startswith("Deal 1: ")
    assert guest.scene["body"]["log"][0].startswith("Ronde 1: ")


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_cut_off_at_80x24_and_no_two_buttons_are_typed_alike(game, dutch):
    rules = {"max_deals": 4 if game == "toepen" else 1}
    table = Seated(game, seed=11, levels=["random"], rules=rules, settings={"language": "nl"})
    for move in table.moves(seed=3):
        table.play(move.card) if isinstance(move, Tile) else table.press(move.key)
        assert table.missing_from_the_picture() == [], table.picture
        ids = {}
        for button in buttons_of(table.scene):
            assert not button.plain or ids.setdefault(word_of(button), button.id) == button.id
