"""What holds of every level in every game."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from deals import any_rules, arranged, suit, wander
from decisions import decisions, mover_view
from hypothesis import given, settings
from hypothesis import strategies as st

import knaves
from knaves.games import GAMES
from knaves.players import LEVELS, hint
from knaves.players.base import fair_actions


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_other_hidden_cards_and_another_seed_behind_an_equal_view_give_the_same_legal_action(game, level):
    swapped = 0
    for match in decisions(game, 2 if level == "expert" else 10):
        view = mover_view(match)
        other = view.sample(seed=99)
        assert mover_view(other) == view and other.seed != match.seed
        swapped += other.deal.layout != match.deal.layout
        action = knaves.computer(level, 5).choose(view)
        assert action in view.legal_actions()
        assert knaves.computer(level, 5).choose(mover_view(other)) == action
    assert swapped


def test_a_player_remembers_nothing_and_serves_several_threads():
    views = [mover_view(match) for game in GAMES for match in decisions(game, 2)]
    player = knaves.computer("normal", 3)
    actions = [player.choose(view) for view in views]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(player.choose, views[::-1])) == actions[::-1]


def test_another_process_gets_the_same_actions_from_pickled_players(tmp_path):
    questions = [
        (knaves.computer(level, 2**70), mover_view(match))
        for level in LEVELS[:4]
        for game in GAMES
        for match in decisions(game, 2)
    ]
    script = "import pickle, sys; print(*[player.choose(view) for player, view in pickle.load(sys.stdin.buffer)])"
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=pickle.dumps(questions), capture_output=True, cwd=tmp_path, env=environment)
    assert done.stdout.decode().split() == [player.choose(view) for player, view in questions]


@pytest.mark.parametrize("level", ["hard", "", None, 3, ["easy"]])
def test_an_unknown_level_lists_the_levels(level):
    with pytest.raises(knaves.KnavesError, match="the levels are random, easy, casual, normal and expert"):
        knaves.computer(level)


@pytest.mark.parametrize("seed", ["7", 1.5, True, 2**300])
def test_a_seed_must_be_a_whole_number(seed):
    with pytest.raises(knaves.KnavesError, match="seed must be a whole number"):
        knaves.computer("easy", seed)


@pytest.mark.parametrize(
    ("level", "work", "cause"), [("easy", 5, "does not search"), ("expert", 0, "the work must be")]
)
def test_only_a_level_that_searches_takes_work(level, work, cause):
    with pytest.raises(knaves.KnavesError, match=cause):
        knaves.computer(level, work=work)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=8)
@given(data=st.data(), seed=st.integers(0, 10**6))
def test_every_level_plays_every_table_against_rivals_who_do_anything(game, data, seed):
    match = knaves.new_match(game, seed, data.draw(any_rules(game, max_deals=data.draw(st.integers(1, 9)))))
    for count, _ in enumerate(wander(match, seed, 120)):
        view = mover_view(match)
        assert knaves.computer("easy").choose(view) in view.legal
        assert knaves.computer("casual").choose(view) in fair_actions(view)
        if count % 5 == 0 and len(view.legal) > 1:
            action = knaves.computer("normal", work=100).choose(view)
            assert action in fair_actions(view) and action != "signal"


def test_a_level_may_be_typed_in_any_case():
    assert knaves.computer(" Expert ", -1) == knaves.computer("expert", -1)


@pytest.mark.parametrize("ask", [knaves.computer("random").choose, hint])
def test_only_the_view_of_the_seat_to_move_can_be_answered(ask):
    match = knaves.new_match("knaves", 1, {"max_deals": 1})
    with pytest.raises(knaves.KnavesError, match="seat 1 has nothing to choose: it is seat 0's turn"):
        ask(match.view(1))
    with pytest.raises(knaves.KnavesError, match="needs a view"):
        ask(match)
    list(wander(match, 0))
    with pytest.raises(knaves.KnavesError, match="the match is over"):
        ask(match.view(0))


def test_random_chooses_evenly_among_the_cards_that_follow_suit():
    view = mover_view(
        arranged("knaves13", ["2H " + suit("S", "2"), "3H 4H 5H " + suit("C", "234"), ""], "2D", "2H", dealer=2)
    )
    chosen = Counter(knaves.computer("random", seed).choose(view) for seed in range(900))
    assert chosen.keys() == {"3H", "4H", "5H"} and min(chosen.values()) > 250


@pytest.mark.parametrize("game", ["knaves13", "knight"])
def test_random_never_revokes_shows_or_forgets(game):
    match, player = knaves.new_match(game, 1, {"max_deals": 5}), knaves.computer("random")
    while match.to_move is not None:
        match.play(player.choose(mover_view(match)))
    events = match.view(0).events
    assert not [event for event in events if event.kind in ("show", "correct", "forget") or event.text == "revoke"]
