import json
import pickle
import subprocess
import sys
from functools import partial
from itertools import islice
from math import exp
from threading import Event

import pytest
from coaching import advise_by, played, quick_advice  # noqa: F401
from deals import arranged, suit, wander
from reference import Reference

import knaves
from knaves.analysis import grades
from knaves.analysis.background import review_in_background
from knaves.analysis.mistakes import ChartPoint, DealReview, ReviewedAction
from knaves.analysis.open_hand import Bounds, Limits
from knaves.analysis.report import MatchSummary
from knaves.analysis.steps import as_reading
from knaves.games import GAMES
from knaves.matches.records import read_record
from knaves.players import hint
from knaves.players.advice import advise
from knaves.support.cancellation import WorkCancelledError, cancelled_by

NO_HURRY = Limits(seconds=None)
# Only QC keeps the last trick, as the cards lie.
FRIDAY = ["TH TD 7D QC", "TS JS KH TC", "8S KS KD JC"]


def deal_review(match, seat=0, every=False):
    return DealReview(as_reading(match), 1, seat, every)


def verdicts_in(results):
    return [result for result in results if isinstance(result, ReviewedAction)]


def last_tricks(review, count):
    """The results come backwards, so the costly first tricks are never solved."""
    for result in review.results(NO_HURRY):
        if (result.trick if isinstance(result, ChartPoint) else result.step.trick) <= review.steps[-1].trick - count:
            return
        yield result


@pytest.mark.parametrize("seed", range(12))
def test_values_are_those_of_solving_each_position_alone(seed):
    match = knaves.new_match("knaves13", seed, {"max_deals": 1, "table_penalties": seed % 2 == 1})
    list(wander(match, seed))
    review, banked = deal_review(match, seed % 3), {}
    results = list(last_tricks(review, 8))
    for verdict in (verdict for verdict in verdicts_in(results) if not verdict.excuse):
        moves, values = knaves.solve(verdict.position, moves=True).moves, verdict.values
        assert values.value.exact == moves[verdict.step.card]
        assert values.best_value.exact == moves[values.best] == max(moves.values())
        assert values.expert_value.exact == moves[values.expert]
    for step in (step for step in review.steps if step.card and step.deal.position()):
        banked.setdefault(step.trick, (step.deal.position()._replace(hero=review.seat), step.deal.points[review.seat]))
    chart = [result for result in results if isinstance(result, ChartPoint)]
    assert [point.trick for point in chart] == list(range(13, 5, -1))
    for trick, assured in chart:
        position, points = banked[trick]
        assert assured.exact == points + knaves.solve(position).value


@pytest.mark.parametrize(
    ("loss", "margin", "grade"),
    [
        (0.009, 0, None),
        (0.2, 0.2, None),
        (0.02, 0.015, "inaccuracy"),
        (0.2, 0.195, "inaccuracy"),
        (0.07, 0.001, "mistake"),
        (0.09, 0.07, "mistake"),
        (0.09, 0.05, "blunder"),
    ],
)
def test_a_grade_needs_the_loss_and_its_interval(monkeypatch, loss, margin, grade):
    advise_by(monkeypatch, {"TH": loss}, margin)
    (row,) = knaves.review(arranged("toepen", FRIDAY, actions="0 TH").record())
    assert (row.loss, row.grade, row.mistake, row.advised) == (loss, grade, grade is not None, "TD")


@pytest.mark.parametrize(
    ("card", "losses", "luck"),
    [
        ("TH", {}, "unlucky"),
        ("QC", {}, None),
        ("QC", {"QC": 0.1}, "lucky"),
        ("TH", dict.fromkeys(["TH", "TD", "7D"], 0.1), None),
        ("TH", dict.fromkeys(["TH", "TD", "7D"], 0.001), None),  # The advised card would have been better.
        ("TH", {"TH": 0.1}, None),  # It was no worse than the advised card, but it did cost the last trick.
    ],
)
def test_the_open_hands_show_what_was_luck(monkeypatch, card, losses, luck):
    advise_by(monkeypatch, losses)
    (row,) = knaves.review(arranged("toepen", FRIDAY, actions=f"0 {card}").record())
    assert (row.luck, row.best, row.best_value) == (luck, "QC", 1)


def test_leading_the_only_ten_is_a_mistake(monkeypatch):
    monkeypatch.setattr(grades, "advise", advise)
    match = arranged("toepen", ["TH 8H 9S JD", "7S 8D KH 7C", "8S KS KD JC"], actions="0 TH")
    (row,) = knaves.review(match.record())
    assert row.mistake and row.advised != "TH" and row.reason
    assert row.loss == next(
        one.loss for one in advise(deal_review(match).view(deal_review(match).own[0])) if one.action == "TH"
    )


@pytest.mark.parametrize("game", GAMES)
def test_following_the_hint_is_never_a_mistake(monkeypatch, game):
    monkeypatch.setattr(grades, "advise", advise)
    match, rival, hints = knaves.new_match(game, 3), knaves.computer("easy"), 0
    while hints < 2:
        view = match.view(match.to_move)
        hints += view.seat == 0 and len(view.legal) > 1
        match.play(rival.choose(view) if view.seat else hint(view).action)
    rows = knaves.review(match.record(), all=True, max_nodes=0)
    assert len(rows) >= 2 and {(row.loss, row.mistake) for row in rows} == {(0, False)}
    assert all(row.advised == row.played for row in rows)


@pytest.mark.parametrize(("game", "rules"), [*((game, {}) for game in GAMES), ("toepen", {"players": 5})])
def test_there_is_a_row_for_each_card_and_with_all_for_each_choice(game, rules):
    match, cards, choices = knaves.new_match(game, 2, {"max_deals": 1, **rules}), set(), set()
    for number, now in enumerate(wander(match, 2, 60), start=1):
        if now.to_move == 1 and len(now.legal_actions()) > 1:
            choices.add(number)
    for number, event in enumerate((event for event in match.deal.events if event.action), start=1):
        if event.seat == 1 and event.kind in ("play", "forget"):
            cards.add(number)
    few, every = (knaves.review(match.record(), 1, wanted, max_nodes=100) for wanted in (False, True))
    assert ([row.action for row in few], [row.action for row in every]) == (sorted(cards), sorted(cards | choices))
    assert json.loads(json.dumps(every)) == every
    assert all(row.position is row.value is row.best is None for row in every if row.action not in cards)


def test_no_verdict_depends_on_the_hidden_cards():
    judged = []
    for seed, hands in enumerate(["? ?", "? ?", "TS,JS,KH,TC 8S,KS,KD,JC", "9S,8H,KH,TC 8S,KS,KD,JC"]):
        (row,) = knaves.review(f"toepen seed={seed}\ndeal TH,TD,7D,QC {hands}\n0 TH")
        judged.append((row.advised, row.loss, row.loss_interval, row.mistake))
        assert (row.value is None, row.position is None) == ("?" in hands,) * 2
    assert judged == judged[:1] * 4
    with pytest.raises(knaves.KnavesError, match="does not give the hand of seat 1"):
        knaves.review("toepen\ndeal TH,TD,7D,QC ? ?\n0 TH, 1 KH", seat=1)


def test_the_summary(monkeypatch):
    advise_by(monkeypatch, {"exchange": 0.1, "knock": 0.02, "TH": 0.05, "TD": 0.04})
    match = arranged("toepen", FRIDAY, actions="0 TH, 1 KH, 2 JC, 0 knock, 1 stay, 2 stay, 0 TD", max_deals=1)
    summary = MatchSummary.of(as_reading(match), 0, list(deal_review(match, every=True).verdicts()))
    assert [step.action for step, _ in summary.costliest] == ["TH", "TD", "knock"]
    assert summary.tally() == "0 blunders, 2 mistakes and 1 inaccuracy in 7 decisions."
    assert summary.accuracy == pytest.approx((4 + exp(-1) + exp(-0.8) + exp(-0.4)) / 7)
    assert (summary.chances[-1], summary.won) == (pytest.approx(0.46), None)


@pytest.mark.parametrize(
    ("game", "hands", "actions", "seat", "excuses"),
    [
        ("toepen", ["TS", "9S", "8S"], "0 knock, 1 fold, 2 stay, 0 TS", 0, ["after a fold"]),
        ("knaves13", ["AS", "KS AH", "QS"], "0 AS, 1 AH, 2 QS", 1, ["a revoke"]),
        ("knaves13", ["AS", "KS AH", "QS"], "0 AS, 1 AH, 2 QS", 2, ["after a revoke"]),
        (
            "knaves13",
            ["AS KS", "2S 3S", "4S 5S"],
            "show:KS, AS, 2S, 4S, demand:KS, KS",
            0,
            [None, "under a demand"],
        ),
    ],
)
def test_some_cards_get_no_value(game, hands, actions, seat, excuses):
    review = deal_review(arranged(game, hands, actions=actions, dealer=2), seat)
    verdicts = verdicts_in(review.results(Limits(max_nodes=100)))
    assert [verdict.excuse for verdict in reversed(verdicts)] == excuses
    assert verdicts[0].values is None


@pytest.mark.parametrize("limits", [Limits(max_nodes=60), Limits(seconds=0)])
def test_past_a_limit_there_are_true_bounds_and_still_verdicts(limits):
    limited = verdicts_in(islice(deal_review(played("knaves13", 1)).results(limits), 18))
    assert not all(verdict.values.is_complete for verdict in limited)
    for verdict in limited:
        moves, values = knaves.solve(verdict.position, moves=True).moves, verdict.values
        assert values.value.lower <= moves[verdict.step.card] <= values.value.upper
        assert values.best_value.lower <= max(moves.values()) <= values.best_value.upper
        assert verdict.judgement.played.action == verdict.step.card
    assert str(Bounds(-1, 3)) == "-1 to 3"


def test_cancelling_ends_the_results():
    review = deal_review(played("knaves", 1))
    with cancelled_by(cancelled := Event()):
        results = review.results(NO_HURRY)
        next(results)
        cancelled.set()
        for unwanted in (results, review.verdicts()):
            with pytest.raises(WorkCancelledError):
                list(unwanted)


def test_a_review_in_the_background_pickles_with_its_results():
    record = arranged("toepen", FRIDAY, actions="0 TH").record()
    task = pickle.loads(pickle.dumps(partial(review_in_background, record, 1, 0, NO_HURRY)))
    results = list(task())
    assert results and pickle.loads(pickle.dumps(results)) == results


DECIDED = """knaves dealer=0 scores={}
deal 7432.76432.AQJ.75432 AKQT9.AJT9.6543.AQ96 J85.KQ85.KT9872.KJT8 turned_up=6S
6D 2D {}"""


@pytest.mark.parametrize("scores", ["-5,19,18", "0,0,0", "19,-30,-30"])
def test_a_mistake_is_a_mistake_at_any_score(monkeypatch, scores):
    monkeypatch.setattr(grades, "advise", partial(advise, work=60_000))
    (thrown,), (sound,) = (knaves.review(DECIDED.format(scores, card), max_nodes=0) for card in ("JD", "QD"))
    assert thrown.mistake and thrown.points_loss > 0.2 and "your own jack" in thrown.reason
    assert (thrown.even_loss is None) == (scores == "0,0,0")
    assert (sound.mistake, sound.points_loss) == (False, 0)


def test_unmarked_noise_is_not_listed_and_an_accuracy_says_what_it_leaves_out(monkeypatch):
    advise_by(monkeypatch, {"keep": 0.002, "TH": 0.05})
    reading = read_record("toepen\ndeal result=1,0,1\ndeal result=0,1,1\ndeal TH,TD,7D,QC ? ? dealer=2\n0 TH")
    summary = MatchSummary.of(reading, 0, list(DealReview(reading, 3, 0).verdicts()))
    assert [step.action for step, _ in summary.costliest] == ["TH"]
    assert "It leaves out 2 deals of 3" in summary.accuracy_text()


def review_command(tmp_path, match, *flags):
    (tmp_path / "match.json").write_text(json.dumps(match.record()))
    command = [sys.executable, "-m", "knaves", "review", "match.json", *flags]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)


def test_the_command_gives_a_row_for_each_card_in_order(tmp_path):
    actions = "0 TS, 1 7S, 2 JS, 0 JC, 1 TC"
    match = arranged("toepen", ["TS TH 9H JC", "9S 8S 7S TC", "AS KS QS JS"], actions=actions)
    done = review_command(tmp_path, match, "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert [(row["deal"], row["played"]) for row in rows] == [(1, "TS"), (1, "JC")]
    for row in rows:
        assert match.record()["deals"][0]["actions"][row["action"] - 1] == row["played"]
        moves = Reference(row["position"]).moves()
        assert (row["value"], row["best_value"]) == (moves[row["played"]], moves[row["best"]])
        assert row["mistake"] == (row["loss"] >= 0.01 and row["loss_interval"][0] > 0)
    text = review_command(tmp_path, match, "--seat", "1").stdout
    assert "Deal 1, seat 1" in text
    assert all(part in text for part in ("as each trick began: ", "Chance of winning", "inaccurac"))


def test_the_text_says_once_why_cards_have_no_value_and_draws_no_chart(tmp_path):
    match = knaves.load_match(
        "toepen players=2\ndeal T9.T.9. J.J.Q.J\n0 TS, 1 knock, 0 fold\ndeal T9.T.9. J.J.Q.J\n0 TS"
    )
    text = review_command(tmp_path, match).stdout
    assert text.count("three hands") == 1 and ":::" not in text


def test_the_command_shows_bounds_past_its_limit(tmp_path):
    done = review_command(
        tmp_path, arranged("knaves", [suit("S", "23456789"), "2S", "3S"], actions="AS"), "--json", "--max-nodes", "1"
    )
    row = json.loads(done.stdout)
    assert (done.returncode, row["value"], row["best"]) == (1, None, None)
    assert row["bounds"]["value"][0] < row["bounds"]["value"][1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(("--seat", "3"), "from 0 to 2"), (("--time-limit", "nan"), "time-limit"), (("--memory", "0"), "memory")],
)
def test_the_command_refuses_bad_options(tmp_path, flags, cause):
    done = review_command(tmp_path, knaves.new_match("toepen", 1), *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
