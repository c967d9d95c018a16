"""Toepen at the other tables: setting up, two to eight seats, and the house rules."""

import pytest
from deals import arranged
from screens import enter, opened, press
from seated import Seated, resume, script_rivals
from terminal import Terminal, run_plain

from knaves.games.toepen import CAFE, ToepenRules
from knaves.storage import Storage
from knaves.ui.scene import Tile
from knaves.ui.screens.menu import MainMenu
from knaves.ui.screens.statistics import match_rows

# Seat 0 can take every trick.
HANDS = ["TS 9S 8S 7S", "AS KS QH JH", "7H 8H KD QD", "9H TH AD JD"]
KEPT = "0 keep, 1 keep, 2 keep, 3 keep"


@pytest.fixture
def sit(monkeypatch):
    def seated(actions=KEPT, rivals="", hands=HANDS, seat=0, **rules):
        script_rivals(monkeypatch, rivals)
        return Seated(arranged("toepen", hands, "", actions, **{**CAFE, **rules}), seat=seat)

    return seated


def take(table, move):
    return table.play(move.card) if isinstance(move, Tile) else table.press(move.key)


def first_card(table):
    return next(tile.card for tile in table.scene.body.hand.slots if tile and tile.playable)


def page_text(table):
    return str(table.press("S").scene.body.blocks)


@pytest.mark.parametrize(
    ("keys", "rules"),
    [("41", {"players": 4}), ("62", {**CAFE, "players": 6}), ("23S", {"players": 2, "lives": 5})],
)
def test_a_few_keys_set_a_table_up_and_enter_sets_it_up_again(keys, rules):
    Storage().change_settings(level="random")
    Storage().set_house_rules("toepen", {"lives": 5})
    app = opened(MainMenu)
    press(app, "M", "3", *keys)
    assert (app.top.match.rules, len(app.screens)) == (ToepenRules(**rules), 2)
    assert Storage().settings.house_rules == {"toepen": {"lives": 5}}
    output = run_plain(lines=["match", "toepen", "", "", "start", "rules"], home=Storage().folder.path).stdout
    assert f"Each of the {rules['players']} players" in output
    assert ("the last player left wins" in output) == ("elimination" in rules)


def test_a_person_names_themselves_and_a_rival():
    app = opened(MainMenu)
    press(app, "M", "3", "4", "N", "1")
    app.top.scene().body.entry.submit("Far too long a name")
    assert "at most 12 characters" in app.top.scene().message
    app.top.scene().body.entry.submit(" Zoë\x1b ")
    enter(app, "opponent 2").body.entry.submit("zoë?")
    assert "is taken" in app.top.scene().message
    app.top.scene().body.entry.submit("Oma")
    seats = press(app, "Escape", "1").body.seats
    assert [seat.name for seat in seats] == ["Zoë? (you)", "Anna", "Oma", "Cato"]


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("knocking", ["any_time", "own_turn"])
def test_by_default_a_quiet_deal_takes_six_answers_at_most(monkeypatch, players, knocking):
    script_rivals(monkeypatch, "")
    table = Seated("toepen", seed=players, seat=1, rules={"players": players, "knocking": knocking})
    if players < 8:
        table.press("Space")
    for _ in range(4):
        table.play(first_card(table))
    assert table.press("C").session.view.deal_number == 2


def test_plain_mode_and_a_stored_choice_are_asked_at_every_window(monkeypatch):
    script_rivals(monkeypatch, "")
    for options in ({"plain": True}, {"settings": {"auto_pass": False}}):
        table = Seated("toepen", seed=1, seat=1, **options).press("Space")
        assert table.scene.question == "Knock before East leads?"


def test_poverty_is_announced_and_answered(sit):
    table = sit(scores=[0, 9, 9, 0])
    assert "Poverty! Anna and Bram have one life left: the stake is 2." in table.log
    assert (table.scene.question, table.answers) == ("Poverty: stay or fold?", ["Stay: risk 2", "Fold: lose 1"])
    assert [seat.badges for seat in table.scene.body.seats] == [[], ["poor"], ["poor"], ["dealer"]]
    assert "You fold, losing 1 life." in table.press("F").log


def test_a_seven_earns_an_exchange_only_where_the_rule_says_so(sit):
    hands = ["7S AC KC QC", *HANDS[1:]]
    assert sit("", hands=hands).answers[1] == "Exchange: earned, no risk"
    assert sit("", hands=hands, laundry="pictures").answers[1] == "Exchange: bluff, risk 1"


@pytest.mark.parametrize(
    ("finish", "line", "losses"),
    [
        ("double", "the losses are doubled", "2 for Anna, Bram and Cato"),
        ("life_back", "one life comes back", "1 for Anna, Bram and Cato"),
    ],
)
def test_a_finish_with_a_jack_is_told(sit, finish, line, losses):
    table = sit(hands=["TS 9S 8S JS", *HANDS[1:]], jack_finish=finish, scores=[3, 0, 0, 0])
    message = table.play("TS", "9S", "8S", "JS").scene.message
    assert message.endswith(f"You finish with a jack: {line}. You win the deal. Lives lost: {losses}.")


def test_someone_who_is_out_watches_or_skips_to_the_same_result(tmp_path):
    records = []
    for key in "WT":
        match = arranged("toepen", HANDS, "", "0 keep, 1 keep, 2 exchange, 0 challenge", scores=[0, 0, 9, 0], **CAFE)
        table = Seated(match, tmp_path / key, seat=2)
        assert table.scene.body.seats[0].badges == ["out"]
        assert (table.scene.question, table.answers[:2]) == ("You are out.", ["Watch", "Skip to the result"])
        assert table.press(key).scene.question.endswith("wins the match.")
        assert [result.won for result in table.app.storage.finished_matches().values()] == [False]
        records.append(table.session.match.record())
    assert records[0] == records[1] and len(records[0]["deals"]) > 2


def test_the_rules_page_has_the_rules_in_force_and_the_dutch_terms(sit):
    cafe, classic = page_text(sit().play("TS")), page_text(Seated("toepen", seed=1))
    assert all(term in page for term in ("toepen", "vuile was", "armoede") for page in (cafe, classic))
    for rule in ("last player left", "and a 7", "Just before you play", "is poor", "('You', '10♠')"):
        assert rule in cafe and rule not in classic


def test_review_says_why_it_has_no_values(sit):
    table = sit().play("TS", "9S", "8S", "7S").press("R", "End", "Up")
    assert "three hands, and this table has 4" in table.scene.body.notes[0].text
    assert table.scene.body.seats[0].played == "7S"


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_whole_match_fits_80x24_and_is_saved_undone_and_counted(players):
    rules = {**CAFE, "players": players, "lives": 3, "jack_finish": "double"}
    table = Seated("toepen", seed=players, seat=players - 1, levels=["random"], rules=rules)
    for move in table.moves(seed=1):
        (save,) = Storage().unfinished()
        assert resume(Storage(), save).view == table.session.view
        scene, picture = take(table, move).scene, " ".join(table.picture.split())
        answers = [answer.caption for answer in scene.answers if not answer.hidden]
        said = [scene.message, scene.question, *answers, *(seat.name for seat in scene.body.seats)]
        assert [text for text in said if text not in picture] == [], table.picture
    (row,) = match_rows(Storage().finished_matches().values())
    assert row[:3] == [f"Toepen for {players}, own rules", "random", "1"]
    assert table.press("U").session.view.to_move == players - 1


def test_eight_sit_down_in_a_terminal(home):
    with Terminal(home=home) as table:
        for sight, key in (("Studies", "m"), ("Rush Knight", "3"), ("How many", "8"), ("Which rules?", "2")):
            table.wait_for(sight)
            table.press(key)
        table.wait_for("Your lead.")
        assert all(name in table.text for name in ("Anna", "Daan", "Gijs"))
