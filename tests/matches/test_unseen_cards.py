import json
import random
import re
import subprocess
import sys

import pytest
from masking import TABLES, masked, played

import knaves
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.records import played_to, read_record

every_table = pytest.mark.parametrize(("game", "rules"), TABLES)
THIRTEEN = "knaves13 dealer=2\ndeal 3.AQT8.QJ543.J32 ? ? turned_up=KC\n"
TOEPEN = "toepen\ndeal T7.J..Q ? ?\n"
RUSH = "rush\ndeal 6S,7S,8H,9H,TC ? stock=6C,?,?\n"


def spoken(match):
    events = (event for deal in match.deals for event in deal.events)
    return [event.action for event in events if event.action and event.action not in UNSPOKEN_ACTIONS]


def replay(text, *flags):
    command = [sys.executable, "-m", "knaves", "replay", "-", *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@every_table
@pytest.mark.parametrize("with_seats", [True, False])
def test_a_real_match_loads_whatever_its_writer_saw(game, rules, with_seats):
    for seed in range(6):
        match = played(game, rules, seed, most=120)
        for seat, face_up in [(1, True), (None, True), (None, game == "knight")]:
            filled = knaves.load_match(masked(match, seat, with_seats=with_seats, face_up=face_up))
            assert spoken(filled) == spoken(match)
            assert knaves.load_match(filled.record()).record() == filled.record()


@every_table
def test_what_is_given_as_known_is_true_under_any_seed(game, rules):
    views = 0
    for seed in range(12):
        match = played(game, rules, seed, most=70)
        record = masked(match, 0, with_seats=False)
        readings = [read_record(record | {"seed": filler}) for filler in (1, 2)]
        for count in (None, len(match.deals[0].actions()) // 2):
            truth, moments = played_to(match, count), [played_to(reading.match, count) for reading in readings]
            reading, deal = readings[0], moments[0].deal
            for seat in range(match.seats):
                assert set(filter(None, reading.known(deal).hand(seat))) <= set(truth.deal.hand(seat))
            if not reading.known(deal).why_no_scores():
                assert deal.scores == truth.scores
            if not reading.known(deal).why_no_position():
                assert deal.position() == truth.deal.position()
            if not reading.known(deal).why_no_view(0):
                first, second = (moment.view(0) for moment in moments)
                assert (first.deal_events, first.hand) == (second.deal_events, truth.view(0).hand)
                views += 1
    assert views >= 6


@every_table
def test_a_refusal_names_the_first_action_that_cannot_be(game, rules):
    refusals = 0
    for seed in range(12):
        match, chance = played(game, rules | {"max_deals": 1}, seed, most=60), random.Random(seed)
        record = masked(match, 0, with_seats=False)
        actions = record["deals"][0]["actions"]
        if cards := [place for place, action in enumerate(actions) if not action[0].islower()]:
            changed = chance.choice(cards)
            actions[changed] = chance.choice(match.rules.cards()) + actions[changed][2:]
        try:
            knaves.load_match(record)
        except knaves.KnavesError as error:
            named, refusals = int(re.match(r"deal 1, action (\d+)", str(error))[1]), refusals + 1
            assert named > changed
            del actions[named:]
            with pytest.raises(knaves.KnavesError, match=f"action {named} "):
                knaves.load_match(record)
            actions.pop()
            assert knaves.load_match(record).deals[0].actions() == actions
    assert refusals


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TOEPEN + "0 TS, 1 9H, 2 8S\n0 7S, 1 AS", "line 4: deal 1, action 5 .*seat 1 did not follow spades"),
        (TOEPEN + "0 TS, 1 7S", "action 2 .*seat 0 holds 7S"),
        (TOEPEN + "0 TS, 1 6S", "6S is not in this game's deck, which has no 6"),
        (TOEPEN + "0 TS, 1 9S, 2 9S", "seat 1 has already played 9S"),
        ("toepen\ndeal T7.J..Q ? ? stock=AS\n0 TS, 1 AS", "AS is written elsewhere"),
        ("toepen\ndeal ? ? ?\n1 knock, 2 stay, 0 stay, 1 knock", "you knocked last"),
        (TOEPEN + "1 exchange, 2 challenge, 1 knock, 2 stay, 0 stay, 1 knock", "you knocked last"),
        (TOEPEN + "1 exchange, 2 challenge, 2 knock, 0 fold, 1 stay, 0 TS", "you have folded"),
        (TOEPEN + "1 exchange, 2 challenge, 0 TS, 2 9S", "it is the turn of seat 1"),
        ("knight\ndeal K9.83.Q4.72 ?\n0 KS:suit, 0 AS=H", "you do not hold AS"),
        ("toepen\ndeal T7.J..Q 9.Q.A.7 8..7.AK\n0 exchange, 0 9C, 1 7C, 2 AC, 0 8C", "the seed chose for the stock"),
        (TOEPEN + "1 signal, 2 signal", "action 2 .*cannot hold three jacks"),
        (TOEPEN + "1 signal, 0 TS, 1 9S, 2 8S, 0 7S, 1 AS", "action 6 "),
        (TOEPEN + "0 TS, 2 9S", "it is the turn of seat 1"),
        (TOEPEN + "0 TS, 1 9S, 2 8S, 0 AH", "you do not hold AH"),
        (TOEPEN + "0 TS\ndeal ? ? ?\n0 TS", "line 5: deal 2, action 1 .*deal 1 is not finished"),
        ("toepen lives=2\ndeal ? ? ?\n0 exchange, 1 challenge, 1 knock, 0 knock", "action 4"),
        ("toepen\ndeal T987... ? ?\n0 TS, 1 9H, 2 8H, 0 9S, 1 7H, 2 TH, 0 8S, 1 AS", "action 8 "),
        (THIRTEEN + "0 3S, 1 2H, 2 4S, 0 call:revoke, 1 KC", "action 5"),
        (THIRTEEN + "0 3S, 1 show:AS, 1 4S, 2 5S, 2 6S, 0 AH, 2 demand:AS, 1 7S", "action 8 .*must play AS"),
        ("knaves13\ndeal ? ? ? trump=C stock=4S", "4S is turned up"),
        (RUSH + "0 6S, 1 draw, 1 7C, 0 7S, 1 8C", "action 5 .*had to draw when 8C"),
        (RUSH + "0 6S, 1 7C, 0 draw", "you can play a card"),
        ("toepen\ndeal T7.J..? ? ?", "which is not a rank"),
        ("toepen\ndeal ? ? ? stock=" + "?," * 21, "only 20 can be undealt"),
    ],
)
def test_what_no_deal_fits_is_refused(text, message):
    with pytest.raises(knaves.KnavesError, match=message):
        knaves.load_match(text)


def test_the_seed_fills_around_what_is_written():
    text = "toepen seed={}\ndeal T7.J..Q / AS,? / ? stock=?,7C,?,8C,9C\n0 exchange"
    deals = [knaves.load_match(text.format(seed)).record()["deals"][0] for seed in (1, 1, 2)]
    assert deals[0] == deals[1] != deals[2]
    for deal in deals:
        assert ("A" in deal["hands"][1].split(".")[0], deal["stock"][1], deal["stock"][3:5]) == (
            True,
            "7C",
            ["8C", "9C"],
        )


def test_a_challenge_comes_out_as_later_actions_need():
    reading = read_record("toepen scores=9,0,0\ndeal ? T7.J..Q ?\n0 exchange, 1 challenge, 1 knock")
    assert reading.match.scores == (9, 1, 0)
    assert "the hand that a challenge showed" in reading.known(reading.match.deal).why_no_view(1)
    assert knaves.load_match("toepen scores=0,9,0\ndeal ? ? ?\n0 exchange, 1 challenge, 2 knock").scores == (1, 9, 0)


@pytest.mark.parametrize(("call", "verdict", "notes"), [("call", "wrong", 1), ("call revoke", "revoke", 0)])
def test_a_call_is_wrong_unless_the_record_shows_otherwise(call, verdict, notes):
    reading = read_record(f"{THIRTEEN}0 3S, 1 2H, 2 4S, 0 {call}")
    deal = reading.match.deal
    assert (deal.events[-1].text, len(reading.known(deal).notes()), reading.known(deal).why_no_view(0)) == (
        verdict,
        notes,
        None,
    )


def test_a_seat_has_a_view_only_if_its_own_cards_are_known():
    reading = read_record(TOEPEN + "0 TS")
    assert [reading.known(reading.match.deal).why_no_view(seat) for seat in (0, 1)] == [
        None,
        "the record does not give the hand of seat 1 in deal 1",
    ]


def test_a_hand_that_follows_from_the_others_is_known():
    match = knaves.new_match("knaves", seed=3)
    record = match.record()
    record["deals"][0]["hands"][1] = "?"
    assert json.loads(replay(json.dumps(record), "--json"))["position"] == str(match.deal.position())


def test_replay_gives_no_filling_as_fact():
    rows = [
        json.loads(
            replay(TOEPEN.replace("toepen", f"toepen seed={seed}") + "0 TS, 1 9S, 2 pass, 0 pass, 1 pass", "--json")
        )
        for seed in (1, 2)
    ]
    assert rows[0] == rows[1]
    assert (rows[0]["hands"], rows[0]["legal_actions"], rows[0]["position"]) == (["7.J..Q", "?", "?"], ["?"], None)
    assert "some cards were not seen" in rows[0]["notes"][0]


def test_replay_says_why_another_table_has_no_position():
    text = "toepen players=4 elimination=true scores=0,9,0,0\ndeal T7.J..Q 9.Q.A.7 8..7.AK AK.K.K.\n0 knock, 1 fold"
    shown = replay(text)
    assert "Open-hand values need three hands, and this table has 4." in shown
    assert re.search(r"seat 1 .* score 10, out", shown)


def test_replay_says_that_the_trump_is_missing():
    assert "Trump: C" in replay(THIRTEEN)
    shown = replay(THIRTEEN.replace("turned_up=KC", ""))
    assert ("Trump" in shown, "does not give the turned-up card" in shown) == (False, True)
