import pytest
from deals import arranged
from seated import Seated, script_rivals, step

from knaves.engine.cards import CARDS
from knaves.players import Hint
from knaves.players.phrases import phrase
from knaves.players.reasons import Reason
from knaves.session import hints
from knaves.storage import Storage

# Seat 0 can take every trick. Seat 1 has earned an exchange.
HANDS = ["TS 9S 8S 7S", "AS KS QH JH", "7H 8H KD QD"]
KEPT = "0 keep, 1 keep, 2 keep"
AUTO_PASS, ASKED = {"auto_pass": True}, {"auto_pass": False}


@pytest.fixture
def sit(monkeypatch):
    def seated(actions="", rivals="", hands=HANDS, scores=(0, 0, 0), settings=ASKED, **options):
        script_rivals(monkeypatch, rivals)
        return Seated(arranged("toepen", hands, "JC QC KC AC", actions, scores=scores), settings=settings, **options)

    return seated


def play_any_card(table):
    table.play(next(tile.card for tile in table.scene.body.hand.slots if tile and tile.playable))


def test_what_is_always_in_view(sit):
    table = sit(KEPT + ", 1 knock, 2 fold", hands=["7S AS TS JS", "KS QS QH JH", HANDS[2]])
    order = {"High to low": "10 9 8 7 A K Q J"}
    assert table.facts == {**order, "Stake": "2", "Last knock": "West", "Stock": "20", "Turn": "You"}
    east = table.scene.body.seats[2]
    assert (east.badges, east.lives.lost, east.idle) == (["dealer", "folded"], 1, True)
    assert [tile.card for tile in table.scene.body.hand.slots] == ["TS", "7S", "AS", "JS"]


@pytest.mark.parametrize(
    ("actions", "seat", "labels"),
    [
        ("", 0, ["Keep: no risk", "Exchange: bluff, risk 1"]),
        ("0 keep", 1, ["Keep: no risk", "Exchange: earned, no risk"]),
        ("0 exchange", 1, ["Challenge: risk 1", "Pass: no risk"]),
        (KEPT, 0, ["Knock: risk 2", "No knock"]),
        (KEPT + ", 0 knock", 1, ["Stay: risk 2", "Fold: lose 1"]),
    ],
)
def test_each_button_says_what_is_at_risk(sit, actions, seat, labels):
    assert sit(actions, seat=seat).answers == labels


def test_a_challenge_shows_the_discards_and_its_verdict(sit):
    centre = sit(rivals="challenge").press("E").scene.body.centre
    assert [tile.card for tile in centre.tiles] == HANDS[0].split()
    assert (centre.heading, centre.caption) == ("Your discards", "A bluff: you lose a life")
    assert sit("1 exchange", seat=2).press("B").scene.body.centre.caption == "Honest: you lose a life"


def test_playing_a_card_passes_the_window_first_and_undo_takes_both_back(sit):
    table = sit(KEPT)
    view, log = table.session.view, table.log
    assert table.play("TS").actions[3:7] == ["pass", "pass", "pass", "TS"]
    assert (table.press("Ctrl+Z").session.view, table.log) == (view, log)


def test_playing_a_card_stops_if_a_rival_knocks(sit):
    table = sit(KEPT, "knock").play("TS")
    assert table.scene.question == "Stay or fold?"
    assert "TS" not in table.press("Y").actions


def test_passing_is_one_key(sit):
    table = sit(KEPT + ", 0 TS")
    count = len(table.actions)
    assert table.press("Space").actions[count] == "pass"


@pytest.mark.parametrize("seat", range(3))
@pytest.mark.parametrize("plain", [False, True])
def test_with_auto_pass_a_quiet_deal_takes_six_answers(sit, seat, plain):
    table = sit(seat=seat, plain=plain, settings=AUTO_PASS).press("Space")
    for _ in range(4):
        play_any_card(table)
    assert table.press("C").scene.title.startswith("Toepen · deal 2")


def test_auto_pass_is_switched_at_the_table(sit):
    table = sit(KEPT, settle=False).press("O")
    assert (table.scene.message, Storage().settings.auto_pass) == ("Auto-pass is on.", True)


def test_a_quiet_deal_flashes_no_question_and_leaves_time_to_knock_before_every_card(sit):
    table, windows = sit(KEPT, seat=2, settle=False, settings={**AUTO_PASS, "pace": "instant"}), 0
    while not table.session.model.deal_is_over:
        scene, delay = table.scene, table.app.delay()
        is_own_turn = any(tile and tile.offered for tile in scene.body.hand.slots)
        assert table.answers == ["Knock: risk 2"]
        assert (scene.body.seats[0].to_move, table.facts.get("Turn") == "You") == (is_own_turn, is_own_turn)
        assert bool(scene.question) == is_own_turn and "Knock" not in scene.question
        windows += delay == pytest.approx(0.8)
        step(table.session) if table.app.busy else play_any_card(table)
    assert windows == 12


@pytest.mark.parametrize("settings", [AUTO_PASS, ASKED])
def test_a_played_card_lies_on_the_table_while_the_rivals_think_about_knocking(sit, settings):
    table = sit(KEPT, rivals="knock", settle=False, settings=settings).play("7S")
    body = table.scene.body
    assert "7S" not in table.actions
    assert ([tile.card for tile in body.centre.tiles if tile], body.seats[0].played) == (["7S"], "7S")
    assert "7S" not in [tile.card for tile in body.hand.slots if tile]
    assert (table.scene.question, body.seats[0].to_move) == ("", False)
    table.app.settle()
    assert (table.scene.question, table.scene.body.hand.preview) == ("Stay or fold?", "7S")


def test_a_knock_before_a_rivals_card_is_made_at_once_and_undo_waits_there(sit):
    table = sit(KEPT, seat=1, settle=False, settings=AUTO_PASS)
    step(table.session)
    assert "You knock: the stake is 2." in table.press("K").log
    table.press("U").app.settle()
    assert table.scene.question == "Knock before East leads?"


@pytest.mark.parametrize(
    ("actions", "scores", "reason"),
    [
        (KEPT + ", 0 knock", (0, 0, 0), "you knocked last"),
        (KEPT, (9, 0, 0), "your 9 lost and a stake of 2 would pass 10 lives"),
    ],
)
def test_the_table_says_why_the_person_may_not_knock(sit, actions, scores, reason):
    table = sit(actions, scores=scores)
    assert reason in table.picture
    assert table.press("K").scene.message == f"You may not knock, as {reason}."


def test_a_signal_given_out_of_turn_is_said_at_the_next_decision(sit):
    table = sit(hands=[HANDS[0], "JS JH JD AS", HANDS[2]], seat=1, settle=False).press("J")
    assert table.actions == []
    table.app.settle()
    assert (table.actions, table.answers) == (["keep", "signal"], ["Keep: no risk", "Exchange: earned, no risk"])
    *_, signals, log, _ = table.press("S").scene.body.blocks
    assert (table.scene.title, signals.text) == ("Lives & rules", "You signal 3 jacks.")
    assert [line for _, line in log.rows] == table.log


def test_a_result_that_used_undo_is_marked(sit):
    table = sit(KEPT, "fold", scores=(0, 9, 0)).press("K")
    assert table.scene.question == "West has no lives left. You and East win the match jointly."
    assert table.press("U", "K").scene.question.endswith("jointly. (Undo was used.)")


def test_a_folded_card_that_wins_the_deal_is_explained(sit):
    tricks = "0 7S, 1 AS, 2 7H, 0 8S, 1 KS, 2 8H, 0 9S, 1 QH, 2 KD, 0 TS, 1 knock, 2 stay"
    assert "Your folded card takes the deal." in sit(tricks).press("F").scene.message


def test_each_window_says_what_it_comes_before(sit):
    table = sit(KEPT, rivals="AS 7H").play("7S")
    asked = [table.scene.question, *(table.press("Space").scene.question for _ in range(2))]
    assert asked == ["Knock before West plays?", "Knock before East plays?", "Your lead."]
    table = sit(KEPT, seat=1).press("Space").play("AS").press("Space")
    assert table.scene.question == "Knock before the trick is settled?"


def test_enter_selects_a_card_and_answers_nothing(sit):
    table = sit().press("Right", "Enter")
    assert (table.scene.body.hand.preview, table.actions) == ("9S", [])
    assert sit(plain=True).type("").actions[0] == "keep"


@pytest.mark.parametrize("plain", [False, True])
def test_a_card_that_a_knock_holds_up_stays_chosen_and_says_so(sit, plain):
    table = sit(KEPT, rivals="knock", plain=plain).play("7S")
    assert table.scene.message.endswith("Your 7♠ is not played yet.")
    assert table.press("Y").scene.body.hand.preview == "7S"


def test_a_hint_writes_cards_as_the_table_does(sit, monkeypatch):
    monkeypatch.setattr(
        hints, "hint", lambda view: Hint("7S", Reason.of(phrase("It saves your {card}.", card=CARDS["TS"])))
    )
    assert sit(KEPT).press("H").scene.message == "Hint: play 7♠. It saves your 10♠."
