"""Worked examples of Toepen's six table options, alone and together."""

import pytest
from deals import arranged, asked, finish_deal, play, seen, wander

import knaves
from knaves.games.toepen import CAFE

# Whoever leads, seat 0 has the top spades and seat 1 the others. Seats 2 and 3 hold hearts.
HANDS = ["TS 9S 8S 7S", "AS KS QS JS", "TH 9H 8H 7H", "AH KH QH JH"]
SIX_OPTIONS = {"players", "elimination", "poverty", "knocking", "laundry", "jack_finish"}


def table(actions="", players=4, hands=HANDS, stock="", **fields):
    return arranged("toepen", hands[:players], stock, actions, players=players, **fields)


def round_of(match, phase, action):
    """The seats that are asked in that phase, when each gives the same answer."""
    seats, deal = [], match.deal
    while deal.phase == phase:
        seats.append(match.to_move)
        match.play(action)
    return seats


def after_exchanges(**fields):
    match = table(**fields)
    round_of(match, "exchange", "keep")
    return match


# players


@pytest.mark.parametrize("players", range(2, 9))
def test_the_last_seat_deals_and_all_are_asked_while_the_stock_has_a_hand(players):
    match = knaves.new_match("toepen", 1, {"players": players})
    view = match.view(0)
    assert (view.dealer, view.hand_sizes, view.stock_size) == (players - 1, (4,) * players, 32 - 4 * players)
    assert round_of(match, "exchange", "keep") == ([] if players == 8 else list(range(players)))
    assert asked(match) == (0, "pass knock")


def test_seven_players_have_one_exchange_between_them():
    match = play(knaves.new_match("toepen", 1, {"players": 7}), "keep exchange")
    assert round_of(match, "challenge", "pass") == [2, 3, 4, 5, 6, 0]
    assert (match.view(0).phase, match.view(0).stock_size) == ("knock", 0)


def test_an_exchange_starts_the_count_of_keeps_again():
    match = table("0 keep, 1 keep, 2 exchange, 3 pass, 0 pass, 1 pass")
    assert round_of(match, "exchange", "keep") == [3, 0, 1, 2]


def test_with_two_players_a_fold_ends_the_deal():
    match = table("1 knock, 0 fold", players=2)
    assert (match.scores, match.view(0).deal_number, match.view(0).dealer) == ((1, 0), 2, 1)


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ({"players": 1}, "from 2 to 8"),
        ({"players": 9}, "from 2 to 8"),
        ({"elimination": "often"}, "true or false"),
        ({"poverty": 2}, "true or false"),
        ({"knocking": "never"}, "any_time or own_turn"),
        ({"laundry": "eight"}, "pictures or seven"),
        ({"jack_finish": "triple"}, "plain, double or life_back"),
    ],
)
def test_a_bad_value_is_told_what_is_allowed(rules, allowed):
    with pytest.raises(knaves.NotationError, match=f"the rule {next(iter(rules))} must be .*{allowed}"):
        knaves.new_match("toepen", 1, rules)


def test_a_record_has_every_option():
    for rules in ({"lives": 5}, {"poverty": True}):
        assert set(knaves.new_match("toepen", 1, rules).record()["rules"]) == {"lives", "max_deals", *SIX_OPTIONS}


# elimination


def test_without_elimination_the_first_to_reach_the_limit_ends_the_match():
    assert finish_deal(table(scores=[0, 9, 0, 0])).winners == (0, 2, 3)


def test_whoever_is_out_is_skipped_and_still_dealt_to():
    match = finish_deal(table(scores=[0, 9, 0, 0], elimination=True))
    view = match.view(1)
    assert (match.scores, match.winners, view.dealer) == ((0, 10, 1, 1), (), 0)
    assert view.out == view.folded == (False, True, False, False)
    assert (view.hand, view.hand_sizes, view.stock_size) == ((), (4, 0, 4, 4), 20)
    assert [event.seat for event in seen(match, "out")] == [1]
    assert [len(hand.replace(".", "")) for hand in match.record()["deals"][1]["hands"]] == [4] * 4
    assert round_of(match, "exchange", "keep") == [2, 3, 0]
    assert round_of(match, "knock", "pass") == [2, 3, 0]


def test_the_hands_of_those_who_are_out_lie_under_the_stock_in_seat_order():
    rules = {"players": 8, "elimination": True}
    match = knaves.load_match(
        {"format": 1, "game": "toepen", "rules": rules, "scores": [0, 0, 9, 0, 0, 9, 0, 0], "deals": []}
    )
    while not all(match.view(0).out[seat] for seat in (2, 5)):
        finish_deal(match)
    dealt = match.deal.layout.hands
    for seat in (2, 5):
        exchanger = match.to_move
        match.play("exchange")
        assert set(match.view(exchanger).hand) == set(dealt[seat])
        round_of(match, "challenge", "pass")
    assert match.view(0).phase == "knock"


def test_a_lost_challenge_puts_a_player_out_at_once():
    match = table("0 exchange, 1 challenge", scores=[9, 0, 0, 0], elimination=True)
    assert (match.view(1).out[0], match.view(1).folded[0]) == (True, True)
    assert round_of(match, "exchange", "keep") == [1, 2, 3]
    assert round_of(match, "knock", "pass") == [1, 2, 3]
    assert (match.to_move, match.view(1).phase) == (1, "play")


def test_the_last_player_left_wins_even_in_the_middle_of_a_deal():
    assert table("1 knock, 0 fold", players=2, scores=[9, 0], elimination=True).winners == (1,)


def test_if_the_winner_of_the_deal_is_out_the_next_player_deals():
    """Seat 0 leads the winning card, folds to a knock, and is out by it."""
    tricks = "0 TS, 1 AS, 2 TH, 3 AH, 0 9S, 1 KS, 2 9H, 3 KH, 0 8S, 1 QS, 2 8H, 3 QH"
    match = finish_deal(
        table(f"{tricks}, 0 7S, 2 knock, 3 stay, 0 fold, 1 stay", scores=[9, 0, 0, 0], elimination=True)
    )
    assert (match.scores, match.view(1).dealer) == ((10, 2, 2, 2), 1)


@pytest.mark.parametrize(("scores", "winners"), [([9, 8, 9], (1,)), ([9, 8, 8], (1, 2))])
def test_if_a_settlement_leaves_nobody_the_fewest_lives_lost_among_its_losers_win(scores, winners):
    tricks = "0 TS, 1 AS, 2 TH, 0 9S, 1 KS, 2 9H, 0 8S, 1 QS, 2 8H"
    match = finish_deal(table(f"{tricks}, 0 7S, 1 knock, 2 stay, 0 fold", 3, scores=scores, elimination=True))
    assert (match.scores[0], match.winners) == (10, winners)


def test_a_record_cannot_start_with_a_player_out():
    with pytest.raises(knaves.NotationError, match="0 to 9"):
        table(scores=[0, 10, 0, 0], elimination=True)


# poverty


def test_one_life_left_means_nothing_without_the_rule():
    view = after_exchanges(scores=[0, 0, 9, 0]).view(0)
    assert (view.stake, view.leader, view.phase, any(view.poor)) == (1, 0, "knock", False)


def test_the_first_poor_player_leads_and_the_others_answer_from_there():
    match = after_exchanges(scores=[0, 9, 0, 9], poverty=True, dealer=1)
    view = match.view(0)
    assert (view.stake, view.last_knocker, view.leader, view.poor) == (2, None, 3, (False, True, False, True))
    assert seen(match, "poverty")[0].values == (3, 1)
    assert asked(match) == (0, "stay fold")
    assert round_of(match, "poverty", "stay") == [0, 2]
    assert round_of(match, "knock", "pass") == [0, 2]
    assert match.to_move == 3


def test_folding_to_poverty_costs_one_and_staying_two():
    match = finish_deal(play(after_exchanges(scores=[9, 0, 0, 0], poverty=True), "fold stay stay"))
    assert match.scores == (9, 1, 2, 2)


def test_the_poor_player_wins_the_deal_if_all_fold():
    match = play(after_exchanges(scores=[0, 0, 9, 0], poverty=True), "fold fold fold")
    assert (match.scores, match.view(0).deal_number, match.view(0).dealer) == ((1, 1, 9, 1), 2, 2)


def test_poverty_is_judged_after_the_exchanges_and_only_once():
    match = table("0 exchange, 1 challenge", scores=[8, 8, 0, 0], poverty=True)
    assert not any(match.view(0).poor)
    round_of(match, "exchange", "keep")
    assert play(match, "fold").view(0).poor == (True, False, False, False)
    assert (match.scores[1], match.view(0).stake) == (9, 2)


def test_a_knock_after_poverty_raises_the_stake_to_three_and_the_poor_may_fold_to_it():
    match = play(after_exchanges(scores=[9, 0, 0, 0], poverty=True, elimination=True), "stay stay stay knock stay stay")
    assert (asked(match), match.view(0).stake) == ((0, "stay fold"), 3)
    assert play(match, "fold").scores[0] == 11


# knocking


def test_on_ones_own_turn_only_the_player_about_to_play_is_asked():
    match = after_exchanges(knocking="own_turn")
    for seat, card in enumerate(["TS", "AS", "TH", "AH"]):
        assert round_of(match, "knock", "pass") == [seat]
        match.play(card)
    assert (match.view(0).tricks_played, round_of(match, "knock", "pass")) == (1, [0])


def test_after_the_answers_to_a_knock_on_ones_own_turn_comes_the_card():
    match = play(after_exchanges(knocking="own_turn"), "knock")
    assert round_of(match, "answer", "stay") == [1, 2, 3]
    assert (match.to_move, match.view(0).phase) == (0, "play")
    play(match, "TS pass AS pass TH pass AH")
    assert (match.to_move, match.view(0).phase) == (0, "play"), "the last knocker is not asked"


def test_there_is_no_window_after_the_final_card_on_ones_own_turn():
    tricks = "0 TS, 1 AS, 0 9S, 1 KS, 0 8S, 1 QS, 0 7S, 1 JS"
    assert table(tricks, 2, knocking="own_turn").scores == (0, 1)
    assert table(tricks, 2).view(0).phase == "knock"


# laundry


@pytest.mark.parametrize(
    ("hand", "pictures", "seven"),
    [
        ("AS KH QD JC", "honest", "honest"),
        ("AS KH QD 7C", "bluff", "honest"),
        ("AS KH 7D 7C", "bluff", "bluff"),
        ("AS KH QD 8C", "bluff", "bluff"),
    ],
)
def test_which_exchanges_are_honest(hand, pictures, seven):
    for laundry, verdict in (("pictures", pictures), ("seven", seven)):
        match = table("0 exchange, 1 challenge", 2, [hand, ""], laundry=laundry)
        assert (seen(match, "verdict")[0].text, match.scores) == (verdict, (0, 1) if verdict == "honest" else (1, 0))


# jack_finish

JACK_LAST = ["TS 9S 8S JD", "AS KS QS JS", "TH 9H 8H 7H"]
TO_THE_JACK = "0 TS, 1 AS, 2 TH, 0 9S, 1 KS, 2 9H, 0 8S, 1 QS, 2 8H, 0 JD"


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("plain", [3, 0, 0], (3, 1, 1)),
        ("double", [3, 0, 0], (3, 2, 2)),
        ("life_back", [3, 0, 0], (2, 1, 1)),
        ("life_back", [0, 0, 0], (0, 1, 1)),
    ],
)
def test_a_jack_takes_the_last_trick(rule, before, after):
    match = finish_deal(table(TO_THE_JACK, 3, JACK_LAST, scores=before, jack_finish=rule))
    assert match.scores == after
    assert [event.text for event in seen(match, "jack_finish")] == [rule] * (rule != "plain")


@pytest.mark.parametrize("rule", ["double", "life_back"])
def test_no_other_card_and_no_folded_jack_earns_the_finish(rule):
    assert finish_deal(table(players=3, scores=[3, 0, 0], jack_finish=rule)).scores == (3, 1, 1)
    folded = table(f"{TO_THE_JACK}, 1 knock, 2 stay, 0 fold", 3, JACK_LAST, scores=[3, 0, 0], jack_finish=rule)
    assert finish_deal(folded).scores == (4, 2, 2)


def test_a_jack_doubles_the_settlement_but_not_an_earlier_fold():
    match = table(f"{TO_THE_JACK}, 1 knock, 2 fold, 0 stay", 3, JACK_LAST, jack_finish="double")
    assert finish_deal(match).scores == (0, 4, 1)


# Together


def test_a_poor_player_wins_a_life_back_and_is_poor_no_more():
    start = f"1 stay, 2 stay, {TO_THE_JACK}"
    match = finish_deal(table(start, 3, JACK_LAST, scores=[9, 0, 0], poverty=True, jack_finish="life_back"))
    round_of(match, "exchange", "keep")
    assert (match.scores, match.view(0).stake) == ((8, 2, 2), 1)


def test_a_doubled_poverty_puts_players_out_together():
    start = f"1 stay, 2 stay, {TO_THE_JACK}"
    match = table(start, 3, JACK_LAST, scores=[9, 6, 7], poverty=True, elimination=True, jack_finish="double")
    assert (finish_deal(match).scores, match.winners) == ((9, 10, 11), (0,))


def test_a_deal_at_the_cafe_table():
    """Seat 1's seven is honest, which makes its challenger poor. Seat 2 leads hearts, and seat 3 outlasts them."""
    hands = ["TS 9S 8S 7S", "AS KS QS 7D", "TH 9H 8H JH", "AH KH QH 7H"]
    match = arranged("toepen", hands, "TC 9C 8C 7C", "0 keep, 1 exchange, 2 challenge", scores=[0, 0, 8, 0], **CAFE)
    assert round_of(match, "exchange", "keep") == [2, 3, 0, 1]
    play(match, "stay fold stay")
    assert (match.to_move, match.view(0).phase) == (2, "play"), "a poor player cannot afford a knock"
    play(match, "TH pass AH pass TC 9H pass KH pass 9C 8H pass QH pass 8C JH knock fold stay 7H")
    assert (match.scores, match.view(0).out, match.view(0).dealer) == ((1, 2, 12, 0), (False, False, True, False), 3)


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("jack_finish", ["double", "life_back"])
def test_with_every_option_a_match_ends_replays_and_never_asks_who_is_out(players, jack_finish):
    match = knaves.new_match("toepen", players, {**CAFE, "players": players, "lives": 4, "jack_finish": jack_finish})
    for _ in wander(match, players):
        assert match.scores[match.to_move] < 4
    assert match.winners
    assert sum(lost < 4 for lost in match.scores) <= 1
    assert knaves.load_match(match.record()).view(0) == match.view(0)
