"""Toepen's players: decisions with one right answer."""

from statistics import mean

import pytest

import knaves
from knaves.engine.cards import CARDS
from knaves.players.toepen.easy import CardCount

LEVELS = ("easy", "normal", "expert")
SEARCHERS = ("normal", "expert")
MIDDLING = ["T7.J..Q", "9.Q.A.7", "8..7.AK"]


def view_after(hands, actions, stock=(), scores=(0, 0, 0), **rules):
    deal = {"hands": hands, "stock": list(stock), "actions": actions.split(",") if actions else []}
    match = knaves.load_match({"format": 1, "game": "toepen", "rules": rules, "scores": list(scores), "deals": [deal]})
    return match.view(match.to_move)


def choices(level, view, seeds=3):
    return {knaves.computer(level, seed).choose(view) for seed in range(seeds)}


@pytest.mark.parametrize("level", LEVELS)
def test_an_earned_exchange_is_taken_and_a_strong_hand_is_kept(level):
    assert choices(level, view_after(["KQ.J..Q", "9.Q.A.7", "8..7.AK"], "")) == {"exchange"}
    assert choices(level, view_after(["T9.T..9", "A.Q.A.7", "8..7.AK"], "")) == {"keep"}


@pytest.mark.parametrize("level", LEVELS)
def test_a_hopeless_hand_folds_unless_that_loses_the_match(level):
    hands, actions = ["T9.T.9.", "J.J.Q.J", "8..7.AK"], "0 TS,1 JS,2 8S,0 knock"
    assert choices(level, view_after(hands, actions)) == {"fold"}
    assert choices(level, view_after(hands, actions, scores=(0, 9, 0))) == {"stay"}


@pytest.mark.parametrize("level", LEVELS)
def test_an_unbeatable_hand_stays(level):
    assert choices(level, view_after(["T.T.T.T", "9.Q.A.7", "8..7.AK"], "2 knock")) == {"stay"}


@pytest.mark.parametrize("level", LEVELS)
def test_the_third_trick_is_taken_to_lead_the_last(level):
    view = view_after(["9.K.K.K", "Q.Q.Q.Q", "J.J.TJ."], "0 9S,1 QS,2 JS,0 KH,1 QH,2 JH,0 KD,1 QD,pass,pass,pass")
    assert view.legal == ("TD", "JD")
    assert choices(level, view) == {"TD"}


@pytest.mark.parametrize("level", SEARCHERS)
def test_an_exchange_of_announced_tens_is_challenged_even_on_the_last_life(level):
    view = view_after(["T.T.T.7", "9.Q.A.8", "8..7.AK"], "exchange,pass", scores=(8, 0, 9))
    assert choices(level, view) == {"challenge"}


def test_easy_signals_its_jacks_and_counts_a_rivals_tens():
    assert choices("easy", view_after(["J.J.J.Q", "9.Q.A.7", "8..7.AK"], "")) == {"signal"}
    silent = CardCount(view_after(["98.K..Q", "A.Q.A.7", "K..7.AK"], ""))
    warned = CardCount(view_after(["98.K..Q", "T.T.T.7", "K..7.AK"], ""))
    assert warned.master_chance(CARDS["9S"]) < 0.3 < 0.7 < silent.master_chance(CARDS["9S"])


def test_easy_uses_every_kind_of_action():
    used = set()
    for seed in range(6):
        match, player = knaves.new_match("toepen", seed=seed), knaves.computer("easy", seed)
        while match.to_move is not None:
            match.play(action := player.choose(match.view(match.to_move)))
            used.add(action)
    assert used >= {"exchange", "challenge", "knock", "fold", "stay"}


def view_in_ninth_deal(usual, latest, reply, seed):
    """Seat 0 may reply to the `latest` action of its one rival, who took the `usual` one at every earlier chance."""
    match = knaves.new_match("toepen", seed, {"players": 2, "lives": 50})
    while True:
        view = match.view(match.to_move)
        if view.seat == 0 and view.deal_number > 8 and reply in view.legal:
            return view
        if view.seat and latest in view.legal:
            match.play(latest if view.deal_number > 8 else usual)
        else:
            match.play("pass" if "pass" in view.legal else knaves.computer("easy", seed).choose(view))


@pytest.mark.parametrize(("habit", "refusal", "reply"), [("exchange", "keep", "challenge"), ("knock", "pass", "stay")])
def test_a_habit_is_noticed_and_met(habit, refusal, reply):
    def share_let_go(usual):
        views = (view_in_ninth_deal(usual, habit, reply, seed) for seed in range(100))
        return mean(knaves.computer("normal", 1).choose(view) != reply for view in views)

    assert share_let_go(habit) < 0.75 * share_let_go(refusal)


@pytest.mark.parametrize("level", LEVELS)
def test_a_deal_that_is_certainly_lost_is_folded(level):
    actions = "0 JD,1 QD,2 KD,2 KC,0 AS,1 AD,2 TD,0 8S,1 9H,2 TC,1 knock,2 stay,0 stay,0 knock,1 stay,2 stay,2 knock"
    assert choices(level, view_after(["T8A..J.", ".T9.AQ.", "..TK.TK"], actions, scores=(6, 8, 6)), 40) == {"fold"}


@pytest.mark.parametrize("level", LEVELS)
def test_poverty_is_faced_with_tens_and_not_with_nothing(level):
    for hand, answer in (("T.T.T.9", "stay"), ("Q.J.K.7", "fold")):
        view = view_after(
            ["87.K..Q", hand, "9..7.AK"], "keep,keep,keep", scores=(9, 0, 0), poverty=True, elimination=True
        )
        assert (view.phase, choices(level, view)) == ("poverty", {answer})
