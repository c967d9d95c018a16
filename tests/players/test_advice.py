import json
import subprocess
import sys

import pytest
from decisions import decisions, mover_view

import knaves
from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players import hint
from knaves.players.advice import advise
from knaves.players.base import fair_actions

TABLES = [*((game, None) for game in GAMES), ("toepen", {**CAFE, "lives": 3}), ("toepen", {"players": 8})]
LOST_DEAL = "0 JD,1 QD,2 KD,2 KC,0 AS,1 AD,2 TD,0 8S,1 9H,2 TC,1 knock,2 stay,0 stay,0 knock,1 stay,2 stay,2 knock"


def toepen(hands, actions, scores=(0, 0, 0)):
    return {"format": 1, "game": "toepen", "scores": scores, "deals": [{"hands": hands, "actions": actions.split(",")}]}


def run(tmp_path, record, *flags):
    path = tmp_path / "record.txt"
    path.write_text(record if isinstance(record, str) else json.dumps(record))
    return subprocess.run([sys.executable, "-m", "knaves", "advise", path, *flags], capture_output=True, text=True)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_every_legal_action_gets_its_figures_and_a_reason_from_the_view_alone(game, rules):
    for match in decisions(game, 8, rules):
        view = mover_view(match)
        advice = advise(view, work=1000)
        assert sorted(each.action for each in advice) == sorted(view.legal)
        assert advice[0].action in fair_actions(view)
        assert [each.loss for each in advice] == sorted(each.loss for each in advice)
        assert advice[0].loss_interval == (0, 0)
        for each in advice:
            assert 0 <= each.win <= 1 and each.loss == pytest.approx(advice[0].win - each.win)
            assert 0 <= each.loss_interval[0] <= each.loss <= each.loss_interval[1]
            assert each.reason.endswith(".") and "{" not in each.reason
            assert all(0 <= chance <= 1 for chance in each.chances.values())
            assert abs(each.points_loss) == pytest.approx(abs(advice[0].points - each.points))
        assert advise(mover_view(view.sample(5)), work=1000) == advice


def test_an_ending_with_one_outcome_is_valued_exactly():
    view = mover_view(knaves.load_match(toepen(["T8A..J.", ".T9.AQ.", "..TK.TK"], LOST_DEAL, (6, 8, 6))))
    fold, stay = advise(view, work=5000)
    assert (fold.action, fold.points, stay.points, stay.win) == ("fold", 3, 4, 0)
    assert fold.win > 0.5
    assert "Your TS cannot win the last trick" in stay.reason


def test_intervals_cover_the_loss_that_much_more_work_finds():
    view = mover_view(knaves.load_match(toepen(["9.A.8.Q", "T.Q.A.7", "8..7.AK"], "1 knock,2 stay")))
    best, other = advise(view, 1000, work=400_000)
    covered = 0
    for seed in range(40):
        first, second = advise(view, seed, work=4000)
        low, high = second.loss_interval
        covered += low <= other.loss <= high if first.action == best.action else low == 0
    assert covered >= 32


@pytest.mark.parametrize("hand", ["97A.9..", "J.9.J.J", "9.J.9.J", "..KQ.9Q"])
def test_a_bluff_that_only_noise_favours_is_never_advised(hand):
    hands = [hand, "?", "?", "?"]
    record = {"format": 1, "game": "toepen", "rules": {"players": 4}, "deals": [{"hands": hands, "actions": []}]}
    view = knaves.load_match(record).view(0)
    for seed in range(30):
        keep, exchange = (each for each in advise(view, seed, level="normal") if each.action != "signal")
        assert keep.action == "keep"
        assert exchange.too_close == ("too close to call" in exchange.reason) == ("too close to call" in keep.reason)


def test_the_hint_is_the_best_advice():
    view = mover_view(decisions("toepen", 1)[0])
    assert hint(view) == (advise(view)[0].action, advise(view)[0].reason)


def test_a_level_that_does_not_search_has_no_advice():
    with pytest.raises(knaves.KnavesError, match="easy does not search"):
        advise(knaves.new_match("toepen", 1).view(0), level="easy")


def test_the_command_advises_from_one_hand_as_from_all(tmp_path):
    actions = "0 TS,1 knock,2 stay"
    outputs = [
        run(tmp_path, toepen(["T7.J..Q", *others], actions), "--json", "--level", "normal").stdout
        for others in (["?", "?"], ["9.Q.A.7", "8..7.AK"], [".987.A.", "..JQ.JK"])
    ]
    assert outputs[0] == outputs[1] == outputs[2]
    rows = [json.loads(line) for line in outputs[0].splitlines()]
    fields = ["action", "win", "points", "loss", "loss_interval", "reason", "points_loss", "chances", "too_close"]
    assert [list(row)[: len(fields)] for row in rows] == [fields] * 2


def test_the_command_passes_for_unseen_hands_and_shows_a_table(tmp_path):
    done = run(tmp_path, "toepen\ndeal T7.J..Q ? ?\n0 7S, 1 9S\n", "--level", "normal")
    assert "nobody speaks before seat 0" in done.stderr
    heading, columns, *rows = done.stdout.splitlines()
    assert (heading, columns.split()[:3]) == ("Seat 0 in deal 1 holds TS JH QC.", ["action", "win", "lives"])
    assert sorted(row.split()[0] for row in rows) == ["knock", "pass"]


@pytest.mark.parametrize(
    ("actions", "flags", "cause"),
    [
        ("0 7S, pass, pass, pass", [], "seat 1 is to move, and cannot be advised"),
        ("0 knock, 1 fold, 2 fold", [], "deal 1, the record's last, is over"),
        ("0 7S", ["--at", "99"], "past the end"),
        ("0 7S", ["--level", "hard"], "there is no level"),
    ],
)
def test_the_command_says_why_it_cannot_advise(tmp_path, actions, flags, cause):
    done = run(tmp_path, f"toepen\ndeal T7.J..Q ? ?\n{actions}\n", *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
