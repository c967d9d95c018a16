"""How the Knaves players play."""

from collections import Counter

import pytest

import knaves
from knaves.games import GAMES
from knaves.matches.match import Match
from knaves.players import hint, search
from knaves.players.families import networks_of

THINKERS = ["easy", "normal", "expert"]
HANDS = ["AKQ2.AK43.AK32.AKQ32", "T9876.JT92.QJT9.T987", "J543.Q8765.87654.J65"]


def table(hands, actions, turned_up="4C", game="knaves", **fields):
    """The view of the seat to move, in a deal given as three hands such as `AJ.K..2`."""
    deal = {"hands": hands, "stock": [turned_up], "actions": actions.split()}
    top = {name: fields.pop(name) for name in ("scores",) if name in fields}
    match = knaves.load_match({"format": 1, "game": game, "dealer": 2, "rules": fields, "deals": [deal], **top})
    return match.view(match.to_move)


def choice(level, view):
    return knaves.computer(level).choose(view)


def play_match(match, levels, seed=0):
    while (seat := match.to_move) is not None:
        match.play(knaves.computer(levels[seat], seed).choose(match.view(seat)))
    return match


@pytest.mark.parametrize("level", THINKERS)
def test_drops_the_jack_of_hearts_under_the_ace(level):
    assert choice(level, table(HANDS, "AH")) == "JH"


@pytest.mark.parametrize("level", THINKERS)
def test_ducks_a_trick_with_a_jack_in_it(level):
    assert choice(level, table(HANDS, "3H JH")) in ("5H", "6H", "7H", "8H")


@pytest.mark.parametrize("level", THINKERS)
def test_does_not_win_with_its_own_jack(level):
    assert choice(level, table([HANDS[0], HANDS[2], HANDS[1]], "3H 5H")) != "JH"


@pytest.mark.parametrize("level", THINKERS)
def test_takes_a_trick_whose_jack_costs_nothing(level):
    hands = ["AKQ2.AK43.AK32.AKQ32", "T9876.JT98.QJT9.T987", "J543.Q7652.87654.J65"]
    assert choice(level, table(hands, "3H JH", jacks="1,0,3,2")) == "QH"


@pytest.mark.parametrize("level", THINKERS)
def test_those_who_trail_keep_a_jack_from_each_other_and_drop_it_on_the_leader(level):
    hands = ["AKQ2.AK43.AK32.AKQ32", "J543.Q87652.8765.J65", "T9876.JT9.QJT94.T987"]
    opening = "AD 5D"
    assert choice(level, table(hands, opening, scores=[16, 2, 2])) == "JD"
    if level == "easy":  # The others look further ahead, and are judged by whole deals below.
        assert choice(level, table(hands, opening, scores=[2, 16, 2])) != "JD"


@pytest.mark.parametrize(("level", "work"), [("easy", None), ("normal", 1)])
def test_a_seat_scores_less_when_it_leads_near_the_target_than_when_it_trails(level, work):
    def points(scores, seed):
        match = Match(GAMES["knaves"], GAMES["knaves"].rules(), seed, scores=scores)
        deal = match.deal
        while (seat := deal.to_move) is not None:
            match.play(
                (knaves.computer(level, work=work) if seat else knaves.computer("easy")).choose(match.view(seat))
            )
        return deal.points[0]

    assert sum(points((15, 5, 5), seed) - points((5, 15, 5), seed) for seed in range(100)) < 0


THIRTEEN = ["AKQ.AKQT9876.A.A", "JT98.J5.KQJT.KQJ", "765432..9876.T98"]


def thirteen(actions, **rules):
    return table(THIRTEEN, actions, "2C", "knaves13", **rules)


@pytest.mark.parametrize("level", THINKERS)
def test_calls_a_revoke_that_a_shown_card_proves_whatever_a_wrong_call_costs(level):
    view = thirteen("AH show:5H TD 2S stand stand", wrong_call=9)
    assert (view.subject, choice(level, view)) == (1, "call")
    assert hint(view).reason.startswith("The cards prove that seat 1 still holds hearts")


@pytest.mark.parametrize("level", THINKERS)
def test_does_not_call_a_void_that_was_proved_before(level):
    view = thirteen("AH 5H 2S stand call KH JH 3S stand")
    assert choice(level, view) == "pass"
    assert "The cards prove that seat 2 has no hearts" in knaves.advise(view)[1].reason


@pytest.mark.parametrize("level", THINKERS)
def test_calls_an_unlikely_void_only_while_that_is_cheap(level):
    views = [thirteen("AC TD 8C stand", wrong_call=cost) for cost in (0, 9)]
    assert [choice(level, view) for view in views] == ["call", "pass"]


@pytest.mark.parametrize("level", ["random", "normal", "expert"])
def test_corrects_a_revoke_that_it_inherits(level):
    view = thirteen("AH TD 2S")
    assert choice(level, view) in (["correct:JH", "correct:5H"] if level == "random" else ["correct:JH"])


def after_a_shown_jack(actions):
    hands = ["AKQ.AKQ2.AKQ.AKQ", "JT9.J53.T987.JT9", "8765.864.654.876"]
    return table(hands, f"AS show:JH 9S 5S {actions}", "2C", "knaves13")


def test_easy_demands_a_jack_that_another_will_take():
    assert choice("easy", after_a_shown_jack("AD pass pass 7D 4D 2H")) == "demand:JH"


def test_a_jack_is_better_not_demanded_under_ones_own_ace():
    view = after_a_shown_jack("AH pass")
    assert (view.seat, choice("easy", view), knaves.advise(view)[0].action) == (0, "pass", "pass")


def test_a_jack_that_nobody_dropped_under_the_ace_is_taken_to_be_in_the_stock(monkeypatch):
    def points_of_the_king():
        return next(advice.points for advice in knaves.advise(view, work=14_000) if advice.action == "KH")

    hands = ["432.AK.5432.5432", "765.5432.876.876", "T98.9876.T9.KQT9"]
    view = table(hands, "AH 2H 6H", "AC", "knaves13")
    read = points_of_the_king()
    monkeypatch.setattr(search, "networks_of", lambda name: networks_of(name)._replace(belief=None))
    assert read > points_of_the_king() + 0.3


def test_easy_slips_now_and_then():
    kinds = Counter()
    for seed in range(40):
        match = play_match(knaves.new_match("knaves13", seed, {"max_deals": 1}), ["easy"] * 3, seed)
        kinds.update(event.text if event.kind == "verdict" else event.kind for event in match.view(0).events)
    assert all(0 < kinds[kind] < 30 for kind in ("show", "correct", "revoke"))


@pytest.mark.parametrize(
    ("level", "rival", "matches"), [("easy", "random", 20), ("casual", "easy", 80), ("normal", "easy", 8)]
)
def test_a_level_wins_most_matches_against_two_of_the_one_below(level, rival, matches):
    played = [play_match(knaves.new_match("knaves", seed), [level, rival, rival]) for seed in range(matches)]
    assert sum(0 in match.winners for match in played) > matches / 2
