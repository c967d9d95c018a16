"""Records of a real table: names, Dutch letters, forgotten cards, verdicts and results."""

import json
import pickle

import pytest
from click.testing import CliRunner
from coaching import quick_advice  # noqa: F401

import knaves
from knaves.cli.commands.replay import command as replay
from knaves.cli.commands.review import command as review
from knaves.matches.records import played_to, read_record
from knaves.matches.to_text import text_lines, tidy_record

EVENING = """\
toepen cafe names=Anna,Bram,Cato,Ad cards=dutch lives=9
deal result=0,2,1,1
deal 10H,9H,BS,HK ? ? ? result=2,2,0,2
bram exchange, Cato: challenge bluff
Bram 7S, Cato ?S, Ad knock, Anna stay
deal HV.B..7 ? ? ? dealer=Cato
Anna exchange:10S, 9S, BR, VK, Ad 8♠, Anna 10S
"""
RECORD = {
    "format": 1,
    "game": "toepen",
    "table": "cafe",
    "rules": {"lives": 9},
    "names": ["Anna", "Bram", "Cato", "Ad"],
    "deals": [
        {"result": [0, 2, 1, 1]},
        {
            "hands": ["J.T9..K", "?", "?", "?"],
            "result": [2, 2, 0, 2],
            "actions": ["1 exchange", "2 challenge:bluff", "1 7S", "2 ?S", "3 knock", "0 stay"],
        },
        {"hands": ["KQ.J..7", "?", "?", "?"], "dealer": 2, "actions": ["0 exchange:T9..J.Q", "3 8S", "0 TS"]},
    ],
}
MINE = "toepen\ndeal T9.T9.. ? ?\n"
TRICKS = "0 TS, 1 ?, 2 ?\n0 9S, 1 ?, 2 ?\n0 9H, 1 ?, 2 ?\n"
NEXT = "\ndeal T9.T9.. ? ?"


def as_text(record):
    return "\n".join(text_lines(read_record(record)))


def test_text_and_json_convert_both_ways():
    assert tidy_record(read_record(EVENING)) == RECORD == tidy_record(read_record(as_text(RECORD)))
    assert "Anna exchange:T9..J.Q, Ad 8S, Anna TS" in as_text(RECORD)


@pytest.mark.parametrize(
    "name", ["pass", "AD", "A, B", "#1", "x=y", "7", "Deal", "Jan cafe", "Zoë", "Jan Willem", "d'Or"]
)
def test_any_name_comes_back_from_text(name):
    record = RECORD | {"names": ["Anna", "Bram", "Cato", name]}
    assert tidy_record(read_record(as_text(record))) == record


def test_the_match_has_the_rules_the_names_and_the_scores():
    match = knaves.load_match(EVENING)
    assert (match.rules.poverty, match.rules.lives, match.seats, match.scores) == (True, 9, 4, (2, 4, 1, 3))
    assert knaves.load_match("toepen cafe names=A1,B1 poverty=no").record()["rules"].items() >= {
        ("players", 2),
        ("poverty", False),
        ("elimination", True),
    }
    for again in (knaves.load_match(match.record()), pickle.loads(pickle.dumps(match))):
        assert (again.record(), again.names) == (match.record(), ("Anna", "Bram", "Cato", "Ad"))
    assert match.view(0).sample(seed=1).view(0) == match.view(0)
    assert played_to(match, sum(len(deal.actions()) for deal in match.deals)).record() == match.record()


def test_a_review_judges_what_it_can_and_says_what_it_leaves_out():
    rows = knaves.review(EVENING, seat="anna", all=True)
    assert {row.deal for row in rows if "no_verdict" in row} == {2}
    assert [row.played for row in rows if row.loss is not None] == ["exchange", "keep", "pass", "TS"]
    shown = CliRunner().invoke(review, ["-", "--seat", "Anna"], EVENING).stdout
    for line in ("Deal 3, Anna", "Deal 1 is left out", "that Bram exchanged", "breaks off after action 12"):
        assert line in shown


def test_a_forgotten_card_of_the_reviewed_seat_is_listed_as_forgotten():
    rows = knaves.review(MINE + "0 TS, 1 8S, 2 7S, 0 ?")
    assert [(row.played, row.get("no_verdict")) for row in rows] == [
        ("TS", None),
        ("?", "the card that was played is forgotten"),
    ]


def test_replay_calls_people_by_their_names():
    assert "Bram is to move" in CliRunner().invoke(replay, ["-"], EVENING).stdout
    assert json.loads(CliRunner().invoke(replay, ["-", "--json"], EVENING).stdout)["names"] == RECORD["names"]


@pytest.mark.parametrize(
    ("text", "scores", "dealer"),
    [
        (MINE + TRICKS + "0 TH, 1 ?, 2 ?" + NEXT + "\n1 AS", (0, 1, 1), 0),
        ("toepen\ndeal T9.97.. ? ?\n" + TRICKS + "0 7H, 1 ?, 2 ?" + NEXT + "\n2 AS", None, 1),
        ("toepen\ndeal T9.97.. ? ?\n" + TRICKS + "0 7H, 1 ?, 2 ?" + NEXT + " dealer=2\n0 TS", (1, 1, 0), 2),
        (MINE + "1 exchange, 2 challenge:honest, 0 knock, fold, fold" + NEXT, (0, 1, 2), 0),
        (MINE + "1 exchange, 2 challenge, 0 knock, fold, fold" + NEXT, None, 0),
        (MINE + "1 exchange, 2 challenge, 0 knock, fold, fold\nresult=0,1,2" + NEXT, (0, 1, 2), 0),
        ("toepen\ndeal result=1,2,1" + NEXT, (1, 2, 1), None),
        ("toepen\ndeal result=1,2,1" + NEXT + "\n2 AS", (1, 2, 1), 1),
        ("toepen\ndeal result=0,2,1" + NEXT + " dealer=1", (0, 2, 1), 1),
        ("knaves\ndeal result=9,-3,1\ndeal ? ? ?", (9, -3, 1), 0),
        ("knaves13\ndeal result=9,-3,1\ndeal ? ? ? dealer=1", (9, -3, 1), 1),
        ("knight\ndeal result=120,0\ndeal result=0,30\ndeal ? ?", (0, 30), 1),
    ],
)
def test_later_deals_know_what_earlier_ones_settle(text, scores, dealer):
    reading = read_record(text)
    known = reading.known_at_end()
    assert (known.scores, known.dealer) == (scores, dealer)


def test_a_forgotten_card_that_only_one_card_fits_costs_nothing():
    known = read_record("toepen\ndeal T7.J..Q 9.Q.A.7 8..7.AK\n0 TS, 1 ?, 2 ?").known_at_end()
    assert (known.face_up(), known.why_no_view(0)) == (("TS", "9S", "8S"), None)


def test_results_end_a_match_by_the_games_own_rules():
    assert knaves.load_match("toepen cafe lives=3\ndeal result=0,3,1,1\ndeal result=0,0,2,2").winners == (0,)
    assert knaves.load_match("knaves\ndeal result=21,-7,-7").winners == (0,)
    assert knaves.load_match("rush games=1\ndeal result=0,100").winners == (1,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((MINE + f"0 TS, 1 {card}", "line 3: .*add cards=dutch") for card in ("BS", "H♠", "10R", "HK", "?K")),
        *(
            (f"toepen\ndeal {hand} ? ?", "line 2: .*add cards=dutch")
            for hand in ("HK,9H,JS,QC", "T9.H9..", "♠HV ♥9 ♣7")
        ),
        ("toepen cards=dutch\ndeal KH,9H,BS,VK ? ?", "with cards=dutch, 'KH' is not allowed"),
        ("knight cards=dutch\ndeal ? ?\n0 AS=H", "write harten or heer"),
        ("toepen cards=french", "cards must be english or dutch"),
        ("toepen names=Anna,Bram,Cato\ndeal ? ? ?\nDirk TS", "nobody is called 'Dirk'"),
        ("toepen names=Anna,Bram players=3", "2 names for 3 players"),
        ("toepen names=Anna,ANNA", "two seats have the name"),
        ("toepen\ndeal TH,9H,JS,QC ? ? ?", "3 hands, not 4: .*players=4"),
        ("toepen\ndeal TH 9H JS ? ?", "the hand of seat 0 has 3 cards"),
        (MINE + "0 exchange, 1 challenge:honest", "make that exchange a bluff"),
        (MINE + "1 exchange:T8.J..Q", "TS is written elsewhere"),
        (MINE + "0 ?C", "no card is left that seat 0 can have played"),
        (MINE + "result=0,0,1\n0 knock, 1 fold", "seat 1 left the deal with a loss of 1"),
        (MINE + "result=1,0,1\n0 knock, fold, fold", "the actions give the result 0,1,1"),
        (MINE + "0 knock, fold, fold" + NEXT + " dealer=1", "line 4: deal 2: .*the turn of seat 0 to deal"),
        (MINE + "0 TS\ndeal result=0,1,1", "deal 1 is not finished: write the rest of it, or its result="),
        ("toepen\ndeal result=0,10,1\ndeal result=0,1,1", "line 3: deal 2: the match is already over"),
        ("toepen\ndeal result=-1,1,1", "fewer than no lives"),
        ("toepen\ndeal result=0,2", "a number for each of the 3 players"),
        *(
            (f"{title}\n{game}", f"line 1: .*write it there as {setting}=")
            for title, game, setting in [
                ("Scores: 8,0,1", "toepen", "scores"),
                ("Stand 8-0-1", "toepen", "scores"),
                ("Dealer: Anna", "rush", "dealer"),
                ("Friday, 5 lives", "toepen", "lives"),
                ("Poverty: yes", "toepen", "poverty"),
                ("Café", "toepen", "table"),
                ("Target 30", "knaves", "target"),
                ("Trump is hearts", "knaves", "trump"),
            ]
        ),
    ],
    ids=lambda text: text[-25:],
)
def test_what_cannot_be_read_is_refused_by_name(text, message):
    with pytest.raises(knaves.KnavesError, match=message):
        knaves.load_match(text)


def test_a_title_that_sets_nothing_and_a_writer_who_puts_suits_first_are_read():
    match = knaves.load_match("Café De Zwaan, 3 May\nTable 4, game 2\ntoepen\ndeal HK,H9,SJ,CQ ? ?")
    assert "KH" in match.view(0).hand
