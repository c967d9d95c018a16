"""A reason names what the playouts found to differ between two actions, and the cards behind it."""

import pickle
from gettext import NullTranslations

import pytest
from decisions import mover_view

import knaves
from knaves.games import GAMES
from knaves.players.advice import ADVICE_WORK
from knaves.players.phrases import Frequency
from knaves.support.language import reading_in

OWN_JACK = """knaves dealer=0 scores=-5,19,18
deal 7432.76432.AQJ.75432 AKQT9.AJT9.6543.AQ96 J85.KQ85.KT9872.KJT8 turned_up=6S
6D 2D"""
KNAVES = "knaves\ndeal AKQ2.AK43.AK32.AKQ32 T9876.JT92.QJT9.T987 J543.Q8765.87654.J65 stock=4C\n"


def advice_at(record, work=30_000):
    return {each.action: each for each in knaves.advise(mover_view(knaves.load_match(record)), work=work)}


@pytest.mark.parametrize(
    ("record", "action", "words"),
    [
        (OWN_JACK, "JD", "JD wins this trick, so you take your own jack and pay 3 points."),
        (KNAVES + "3H JH", "QH", "QH wins this trick with JH in it, so you pay 4 points."),
        (KNAVES + "3H JH", "QH", "5H loses this trick, and leaves JH to a rival."),
        (KNAVES + "AH", "JH", "JH cannot win this trick, so playing it now makes a rival pay for it."),
        (KNAVES, "AH", "a rival plays JH under it"),
        ("toepen\ndeal KQ.J..Q ? ?", "exchange", "Your cards have earned an exchange"),
        ("toepen\ndeal T9.T.9. ? ?", "exchange", "If you keep your hand, you win the deal"),
        ("toepen\ndeal T9.T.9. J.J.Q.J 8..7.AK\n0 TS,1 JS,2 8S,0 knock", "stay", "A rival chooses the last suit"),
        ("toepen scores=0,9,0\ndeal T9.T.9. J.J.Q.J 8..7.AK\n0 knock", "stay", "Folding would cost your last life"),
        ("rush\ndeal 6S,7S,8S,6C,7C 9H,TH,JH,7D,8D stock=9D", "draw", "None of your cards can go on 9D"),
        ("rush\ndeal TH,AS,8S,6C,7C 9H,6H,JH,7D,8D stock=9D", "AS=red", "An ace goes on anything"),
    ],
)
def test_a_reason_gives_the_cause_in_the_cards(record, action, words):
    assert words in advice_at(record)[action].reason


def test_chances_say_who_takes_the_trick_and_the_jacks():
    advice = advice_at(KNAVES + "3H JH")
    assert list(advice["QH"].chances) == ["trick", "JS", "JH", "JD", "JC"]
    assert [(advice[card].chances["trick"], advice[card].chances["JH"]) for card in ("QH", "5H")] == [(1, 1), (0, 0)]
    assert advice["QH"].points_loss > 1


def test_more_lives_lost_is_a_loss_of_points_in_toepen():
    advice = advice_at("toepen\ndeal T9.T.9. J.J.Q.J 8..7.AK\n0 TS,1 JS,2 8S,0 knock")
    assert advice["fold"].points_loss == 0 < advice["stay"].points_loss
    assert advice["fold"].chances["deal"] == 0 < advice["stay"].chances["deal"] < 0.33  # Only a bluff can win it.


def test_knock_and_pass_get_different_reasons():
    advice = advice_at("toepen\ndeal T7.J..Q ? ?\nkeep keep keep")
    assert advice["knock"].reason != advice["pass"].reason


def test_a_reason_is_worded_for_each_reader_but_is_english_as_a_string():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return "!" + message

    record = "toepen\ndeal T7.J..Q 9.Q.A.7 8..7.AK\nkeep exchange pass"
    with reading_in(Shouting()):
        reason = pickle.loads(pickle.dumps(advice_at(record)["challenge"].reason))
        shown = reason.worded(["Anna", "Bram", "Cato"])
    assert "eat 1" in reason and "!" not in reason
    assert shown.startswith("!") and "Bram" in shown and "eat 1" not in shown


def test_few_playouts_are_reported_as_counts():
    often = Frequency(action="AS", measure=("wins_trick",), count=3, worlds=8)
    assert often.text(None) == "in 3 of 8 trial deals"


@pytest.mark.parametrize("game", GAMES)
def test_an_example_is_a_legal_line_in_a_deal_that_fits_the_view(game):
    examples = 0
    for seed in range(8):
        match = knaves.new_match(game, seed)
        for _ in range(seed + 2):
            match.play(knaves.computer("easy").choose(mover_view(match)))
        view = mover_view(match)
        for example in {each.reason.example for each in knaves.advise(view, work=20_000)} - {None}:
            for line in example.lines:
                deal = match.game.start_deal(view.rules, match.deal.standing, example.layout, 0)
                assert all(map(deal.take, match.deal.actions()))
                assert deal.seen_by(view.seat) == view.deal_events
                assert all(map(deal.take, line[:1] if match.game.reshuffles else line))
                examples += 1
    assert examples


def test_a_figure_that_rests_on_a_rare_hand_is_the_same_with_much_more_work():
    """Seat 0 has seen five of the pictures, so few of the first worlds give seat 1 a hand that earns an exchange."""
    record = "toepen scores=4,2,2\ndeal K.7A..Q ? ? stock=AC,TS,QS,QH\n0 exchange, 1 challenge, 1 exchange, 2 pass"

    def honest_share(work):
        blanks = [value for each in advice_at(record, work)["challenge"].reason.sentences for _, value in each.blanks]
        return next(value.share for value in blanks if isinstance(value, Frequency))

    assert honest_share(ADVICE_WORK) == pytest.approx(honest_share(4 * ADVICE_WORK), abs=0.05)
