"""What a record is said to show must be true, and the same whichever cards the seed fills in."""

import json
import random

import pytest
from click.testing import CliRunner
from masking import TABLES, played, remembered

import knaves
from knaves.analysis.steps import dealt_again
from knaves.cli.commands.replay import command as replay
from knaves.games.hidden_outcomes import UNSPOKEN_ACTIONS
from knaves.matches.records import read_record
from knaves.ui.presenters.open_table import open_table
from knaves.ui.presenters.wording import Names

MINE = "toepen seed={}\ndeal TH,9H,JS,QC ? ?\n"
FULL = "toepen seed={}\ndeal T7.J..Q 9.Q.A.7 8..7.AK\n"
THIRTEEN = "knaves13 seed={} {}\ndeal 3.AQT8.QJ543.J32 QT7.J962.K87.T84 A852.K753.62.A96 {}\n"
KNIGHT = "knight seed={}\ndeal K9.83.Q4.72 T5.J6.93.K8"
GAPS = [
    (MINE + "1 exchange, 2 challenge", "the hand that a challenge showed"),
    (MINE + "0 exchange", "write it as exchange:HAND"),
    (MINE + "0 TH, 1 ?, 2 ?H", "seat 1 played at action 11 of deal 1 is forgotten"),
    (MINE + "0 QC, 1 ?, 2 ?, pass, pass, pass", "is forgotten"),
    (MINE + "result=1,1,1\ndeal TH,9H,JS,QC ? ?", "who dealt deal 2"),
    (FULL + "0 exchange", "the hand that seat 0 took from the stock"),
    (FULL + "1 exchange, 1 exchange, 2 challenge", "the hand that a challenge showed"),
    (THIRTEEN.format("{}", "dealer=2", ""), "write it as turned_up=CARD"),
    (THIRTEEN.format("{}", "dealer=2", "trump=S") + "AH", "write it as turned_up=CARD"),
    (THIRTEEN.format("{}", "", "turned_up=KC"), "who dealt deal 1"),
    ("knaves seed={}\ndeal AKQJT98765.AKQJT.A.A ? ?\n0 AS, 1 2H, 2 2S", "the turned-up card"),
    (KNIGHT, "the opening card in deal 1: write it as turned_up=CARD"),
    (KNIGHT + " stock=QS\n0 QD:rank", None),
    ("rush seed={}\ndeal 6S,7S,8S,9S,TS 6H,7H,8H,9H,TH stock=6D\ndraw", "card 2 of stock="),
    ("toepen seed={}", "the hand of seat 0"),
]


def facts(known, seats):
    said = {name: getattr(known, name) for name in ("dealer", "to_move", "scores", "points", "trump")}
    return said | {"position": known.position(), "hands": [known.hand(seat) for seat in range(seats)]}


def everything(reading, deal):
    known, seats = reading.known(deal), reading.match.seats
    tables = [open_table(reading, deal, Names(seat, seats)) for seat in (0, 1)]
    shown = [(table.table(table.hand()), table.facts(), table.reference()) for table in tables]
    return facts(known, seats), known.legal_actions(), known.face_up(), [known.view(0), known.view(1)], shown


def moments(reading, every=1):
    """By the deal's number and the number of spoken actions."""
    for played_deal in reading.match.deals[: max(1, len(reading.written.deals))]:
        deal, number, spoken = dealt_again(reading.match, played_deal), played_deal.standing.deal_number, 0
        yield (number, 0), deal.copy()
        for action in played_deal.actions():
            deal.take(action)
            spoken += action not in UNSPOKEN_ACTIONS
            if action not in UNSPOKEN_ACTIONS and spoken % every == 0:
                yield (number, spoken), deal.copy()


@pytest.mark.parametrize(("text", "gap"), GAPS)
def test_no_answer_and_no_table_changes_with_the_seed(text, gap):
    first, *others = readings = [read_record(text.format(seed)) for seed in range(4)]
    expected = [everything(first, deal) for _, deal in moments(first)]
    for other in others:
        assert [everything(other, deal) for _, deal in moments(other)] == expected
    for reading in readings:
        view = reading.known_at_end().view(0)
        assert gap in view if gap else view.hand == ("KS", "9S", "8H", "3H", "4D", "7C", "2C")


@pytest.mark.parametrize(("text", "gap"), GAPS)
def test_replay_gives_the_same_facts_under_any_seed(text, gap):
    rows = [json.loads(CliRunner().invoke(replay, ["-", "--json"], text.format(seed)).stdout) for seed in range(4)]
    assert all(row | {"seed_chose": None} == rows[0] | {"seed_chose": None} for row in rows)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_what_is_known_of_a_remembered_match_is_true(game, rules):
    views = 0
    for seed in range(3):
        match = played(game, rules, seed, most=110)
        record, whole = remembered(match, 0, random.Random(seed)), read_record(match.record())
        truth = {place: facts(whole.known(deal), match.seats) for place, deal in moments(whole, every=7)}
        first, second = (read_record(record | {"seed": filler}) for filler in (1, 2))
        for (place, deal), (_, other) in zip(moments(first, every=7), moments(second, every=7), strict=True):
            known, told = first.known(deal), facts(first.known(deal), match.seats)
            assert (told, known.view(0)) == (facts(second.known(other), match.seats), second.known(other).view(0))
            for hand, real in zip(told.pop("hands"), truth[place]["hands"], strict=True):
                assert set(filter(None, hand)) <= set(real)
            assert all(value in (None, (), truth[place][name]) for name, value in told.items())
            views += not isinstance(known.view(0), str)
        assert first.known_at_end().scores in (None, match.scores)
    assert views


def test_a_variation_shows_nothing_that_the_seed_chose():
    reading = read_record(FULL.format(0))
    deal = reading.match.deal.copy()
    for action in ("exchange", "pass", "pass", "keep", "keep", "exchange", "challenge"):
        assert deal.take(action)
    known = reading.known(deal)
    assert (known.hand(0), known.scores, known.position()) == ((None,) * 4, None, None)


def test_python_advises_on_no_filling_until_the_program_plays_on():
    match = knaves.load_match(KNIGHT.format(0))
    with pytest.raises(knaves.KnavesError, match="the opening card"):
        knaves.advise(match.view(0))
    assert knaves.advise(knaves.load_match(match.record()).view(0), work=50)
    match.play(knaves.computer("easy").choose(match.view(0)))
    assert knaves.advise(match.view(match.to_move), work=50)


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        (MINE + "1 exchange, 2 challenge", "a bluff or an honest exchange"),
        (MINE + "0 TH, 1 ?H", "action 11 may be 7H, 8H, AH or another"),
        ("knaves seed={}\ndeal AKQJT98765.AKQJT.A.A ? ?\n0 AS", "one of spades, hearts, diamonds or clubs"),
        ("rush seed={}\ndeal ? ? stock=6D\ndraw, 7H", "(7H) may have been taken by seat 0 or seat 1"),
    ],
)
def test_several_readings_are_named(text, ways):
    assert ways in read_record(text.format(0)).known_at_end().notes()[-1]
