import pytest
from deals import arranged, play, suit
from seated import Seated, script_rivals

LEADER = suit("S", without="234") + " 2C 3C 4C"
SECOND = suit("H", without="23") + " 2S 3S"
THIRD = suit("D", without="2") + " 4S"


@pytest.fixture
def sit(monkeypatch):
    def seated(actions="", rivals="", seat=0, hands=(LEADER, SECOND, THIRD), wrong_call=0, **options):
        script_rivals(monkeypatch, rivals)
        match = arranged("knaves13", hands, "5C", dealer=2, wrong_call=wrong_call)
        return Seated(play(match, actions), seat=seat, **options)

    return seated


def test_an_ordinary_trick_asks_nothing(sit):
    table = sit(rivals="2S 4S").play("AS")
    assert (table.scene.question, table.answers) == ("Your lead.", [])


def test_a_revoke_is_asked_about_first(sit):
    table = sit("AS", "4S", seat=1).play("AH")
    assert table.scene.question == "You hold spades. Play the wrong suit, and lose 3 if you are caught?"
    assert (table.answers, table.actions) == (["Play A♥ anyway", "No"], ["AS"])
    assert table.press("N").actions == ["AS"]
    assert table.play("AH").press("Y").actions == ["AS", "AH", "4S"]


def test_a_revoke_is_corrected_by_playing_the_suit(sit):
    table = sit("AS AH 4S", "4S", seat=1)
    assert table.play("KH").scene.message == "You must follow spades."
    assert "You correct a revoke: 2♠ instead of A♥." in table.play("2S").log
    assert "West takes back 4♠ to play again." in table.log


def test_a_revoke_that_stands_may_be_caught(sit):
    table = sit("AS AH 4S", "call", seat=1).press("G")
    assert "Revoke caught: you lose 3 points." in table.log


def test_an_honest_discard_is_not_asked_about(sit):
    table = sit("2C", "AD", seat=1).play("AH")
    assert table.actions[:5] == ["2C", "AH", "AD", "stand", "stand"]
    assert table.scene.question == "Did West revoke?"


@pytest.mark.parametrize(("cost", "told"), [(0, False), (1, True)])
def test_a_rivals_wrong_call_is_news_only_if_it_costs(sit, cost, told):
    table = sit("2C AH AD stand stand", "call call", seat=1, wrong_call=cost).press("Space")
    assert "call" in table.actions
    assert any("calls a revoke" in line for line in table.log) == told
    assert ("revoke" in table.scene.message) == told


def test_calling_is_one_key_during_the_tricks_review(sit):
    table = sit(rivals="AH 4S").play("AS")
    assert (table.scene.body.centre.caption, table.answers) == ("You win: +1", ["Call West: free", "Move on"])
    assert "Revoke caught: West loses 3 points." in table.press("K").scene.message


def test_either_of_two_suspects_can_be_called(sit):
    table = sit(rivals="AH AD", wrong_call=2).play("2C")
    assert table.answers == ["Call West: risk 2", "Call East: risk 2", "Move on"]
    assert table.press("J").log[-2:] == [
        "You call a revoke on East.",
        "East did not revoke. The call costs you 2 points.",
    ]


@pytest.mark.parametrize("keys", [["G"], ["1", "P"]], ids=["by key", "by leading"])
def test_moving_on_passes_every_call(sit, keys):
    table = sit(rivals="AH AD").play("2C").press(*keys)
    assert table.actions[5:9] == ["pass"] * 4
    assert ("AS" in table.actions) == ("P" in keys)


def test_no_call_is_offered_when_the_whole_suit_is_in_sight(sit):
    table = sit(rivals="AH AD", hands=[suit("S"), suit("H"), suit("D")]).play("AS")
    assert (table.scene.question, table.answers) == ("Your lead.", [])


@pytest.mark.parametrize(
    "demand",
    [lambda table: table.press("D"), lambda table: table.choose("3S"), lambda table: table.type("demand 3s")],
    ids=["key", "click", "typed"],
)
def test_a_demand_is_made_at_the_owners_turn(sit, demand):
    table = sit("AS show:3S 2S 4S")
    demand(table)
    assert [(tile.card, tile.marked) for tile in table.scene.body.seats[1].shown] == [("3S", True)]
    assert table.actions[4:] == []
    assert table.play("KS").actions[4:8] == ["KS", "pass", "demand:3S", "3S"]


def test_without_a_demand_the_question_passes_by_itself_except_in_plain_mode(sit):
    assert sit("AS show:3S 2S 4S").press("D", "D").play("KS").actions[4:7] == ["KS", "pass", "pass"]
    assert sit("AS show:3S 2S 4S", plain=True).play("KS").answers == ["Pass", "Demand 3♠"]


def test_a_card_that_was_shown_and_is_demanded_must_be_played(sit):
    table = sit(rivals="2S 4S demand:2C").choose("2C").press("O").play("AS")
    assert table.scene.body.hand.preview == "2C"
    assert table.play("KS").scene.message == "You must play 2♣, which was demanded."


def test_nobody_is_asked_to_demand_a_last_card(sit):
    hands = [suit("S"), suit("H"), suit("D")]
    *tricks, _ = zip(*(hand.split() for hand in hands), strict=True)
    played = [f"{spade} {heart} {diamond} stand stand pass pass pass pass" for spade, heart, diamond in tricks]
    played[-1] = played[-1].replace("3H", "show:2H 3H")
    table = sit(" ".join(played), hands=hands, plain=True).play("2S")
    assert table.scene.question == "Deal 1 is over."
