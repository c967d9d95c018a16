"""The players of A Knight and Rush Knight."""

import pytest

import knaves


def view_after(game, hands, stock, actions=""):
    deal = {"hands": hands, "stock": stock.split(), "actions": actions.split()}
    match = knaves.load_match({"format": 1, "game": game, "deals": [deal]})
    return match.view(match.to_move)


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_run_of_kings_is_played_in_the_order_that_goes_out(level):
    hands = ["KH,KD,KS,KC,2S,3H,4H,5H", "6H,7H,8H,9C,9S,8C,8S,7C"]
    view = view_after("knight", hands, "TH", "3H:suit 6H:suit 4H:suit 7H:suit 5H:suit 8H:suit")
    match, player = view.sample(seed=1), knaves.computer(level)
    while not match.past_deals:
        assert match.to_move == 0
        match.play(player.choose(match.view(0)))
    assert match.scores[0] > 0


def test_an_ace_names_a_colour_that_neither_holds_to_keep_the_rival_drawing():
    match = knaves.new_match("rush", seed=45)
    for action in ("KS", "6C", "JS", "draw"):
        match.play(action)
    view = match.view(match.to_move)
    assert set(view.hand) == {"JH", "7H", "JD", "AC"}
    assert knaves.advise(view)[0].action == "AC=black"
    assert knaves.computer("normal", seed=1).choose(view) == "AC=black"


def test_easy_names_what_it_can_follow():
    view = view_after("rush", ["6H,7H,8H,AS,6S", "9H,TH,JH,7D,8D"], "9D", "6H 9H 7H TH 8H JH")
    assert knaves.computer("easy").choose(view) == "AS=black"
