import hashlib
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from deals import arranged, wander
from observations import by_name
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, seed_test

import knaves
from knaves.envs import action_names, observation_layout
from knaves.envs._view_text import history_text
from knaves.envs.openspiel import BotPlayer, PlayerBot
from knaves.envs.pettingzoo import env
from knaves.games import GAMES

every_game = pytest.mark.parametrize("game", GAMES)
both_episodes = pytest.mark.parametrize("episode", ["deal", "match"])
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test.api_test")


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def test_action_numbers_and_observations_never_change():
    pinned = {
        game: (len(action_names(game)), digest(action_names(game)), digest(observation_layout(game))) for game in GAMES
    }
    assert pinned == {
        "knaves": (211, "4bce851c433b", "9ca5f4a7c650"),
        "knaves13": (211, "4bce851c433b", "9ca5f4a7c650"),
        "toepen": (60, "1ef375c4be7a", "420834df9033"),
        "knight": (279, "205bb2a63f9a", "7909388ca763"),
        "rush": (61, "f76ab195a959", "7909388ca763"),
    }
    assert action_names("toepen")[52:] == ("pass", "keep", "exchange", "challenge", "knock", "stay", "fold", "signal")


def test_importing_needs_no_extra_and_a_missing_one_is_named(tmp_path):
    program = """
import sys
sys.modules.update(numpy=None, pyspiel=None, pettingzoo=None, gymnasium=None)
import knaves.envs
for name in "openspiel", "pettingzoo", "batch":
    try:
        __import__("knaves.envs." + name)
    except ImportError as error:
        print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert [line.split()[-1] for line in done.stdout.splitlines()] == [
        "'.[openspiel]'",
        "'.[pettingzoo]'",
        "'.[batch]'",
    ]


def cards(plane):
    return " ".join(action_names("knaves")[number] for number in np.flatnonzero(plane))


def test_rows_start_at_the_observer():
    match = arranged("knaves13", ["AS KS", "2H QS", "2S 3S"], "2D", "AS, 2H, 2S, correct:QS, show:3S", dealer=2)
    seen = by_name(match.view(1))
    assert [cards(row) for row in seen["trick"]] == ["QS", "", "AS"]
    assert [cards(row) for row in seen["taken_back"]] == ["2H", "2S", ""]
    assert [cards(row) for row in seen["shown"]] == ["", "3S", ""]
    assert (seen["to_move"].tolist(), seen["hand_sizes"].tolist()) == ([0, 1, 0], [12, 13, 12])
    assert (cards(seen["turned_up"]), seen["trump"].tolist()) == ("2D", [0, 0, 1, 0])


def test_toepens_observation_has_its_signals_and_discards():
    match = arranged("toepen", ["7S 7H 7D 7C", "TS TH TD 8C", "9S 9H 9D 9C"], "8S 8H 8D AS", "exchange, challenge")
    seen = by_name(match.view(2))
    assert (seen["tens"].tolist(), seen["exchanges"].tolist()) == ([0, 0, 3], [0, 1, 0])
    assert (cards(seen["discarded"]), seen["scores"].tolist()) == ("7S 7H 7D 7C", [0, 1, 0])


def test_a_knights_observation_has_what_the_rival_picked_up():
    seen = by_name(arranged("knight", ["7H AS", "8H"], "6H 2D", "7H:suit, 8H, AS=red").view(0))
    assert (cards(seen["rival_holds"]), cards(seen["top"]), cards(seen["pile"])) == ("8H 7H 6H", "AS", "AS 2D")
    assert np.flatnonzero(seen["term"]).tolist() == [4]


@every_game
@both_episodes
def test_pettingzoos_own_tests(game, episode):
    def make():
        return env(game, episode=episode, rules={"max_deals": 2})

    api_test(make(), 60)
    seed_test(make, 30)


@every_game
@both_episodes
def test_an_episode_is_the_match_of_that_seed(game, episode):
    environment = env(game, episode=episode, rules={"max_deals": 2}, render_mode="ansi")
    environment.reset(seed=8)
    match = knaves.new_match(game, 8, {"max_deals": 1 if episode == "deal" else 2})
    player, names, rewards = knaves.computer("easy"), action_names(game), {}
    assert f"hand: {' '.join(match.view(match.to_move).hand)}" in environment.render()
    for agent in environment.agent_iter():
        observation, reward, over, _, _ = environment.last()
        assert environment.observation_space(agent).contains(observation)
        assert {names[number] for number in np.flatnonzero(observation["action_mask"])} == set(match.legal_actions())
        rewards[agent] = reward
        action = None if over else player.choose(match.view(match.to_move))
        environment.step(action and names.index(action))
        if action:
            match.play(action)
    points = np.array(match.scores)
    by_points = {"toepen": -points, "knight": points - points[::-1], "rush": points - points[::-1]}.get(game, points)
    by_winning = [1 if seat in match.winners else -1 for seat in range(len(points))]
    assert [rewards[agent] for agent in sorted(rewards)] == list(by_points if episode == "deal" else by_winning)


def test_an_illegal_action_changes_nothing():
    environment = env("toepen")
    environment.reset(seed=1)
    for action in (0, -1, 60, "keep", None):
        with pytest.raises(knaves.IllegalActionError):
            environment.step(action)
    assert environment.unwrapped.match.deal.actions() == []
    with pytest.raises(knaves.KnavesError, match="'deal' or 'match'"):
        env("toepen", episode="trick")


def test_resets_without_a_seed_follow_from_the_last_one():
    seeds = []
    for environment in env(), env():
        for seed in 3, None, None:
            environment.reset(seed)
            seeds.append(environment.unwrapped.match.seed)
    assert seeds[:3] == seeds[3:]
    assert len(set(seeds)) == 3


@every_game
@both_episodes
def test_openspiels_own_test(game, episode):
    loaded = pyspiel.load_game(f"python_{game}", {"episode": episode, "max_deals": 2})
    pyspiel.random_sim_test(loaded, num_sims=1, serialize=game != "knight", verbose=False)


def test_rules_are_parameters_that_survive_saving():
    game = pyspiel.load_game("python_knaves", {"jacks": "0,9,0,0", "table_penalties": True, "episode": "match"})
    for loaded in pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
        assert loaded.episode == game.episode
    assert game.episode.rules.jacks == (0, 9, 0, 0)


@every_game
def test_a_resampled_state_looks_the_same_and_its_history_replays(game):
    loaded, chance = pyspiel.load_game(f"python_{game}", {"episode": "match", "max_deals": 2}), random.Random(2)
    state, player, changed = loaded.new_initial_state(), PlayerBot(knaves.computer("random")), False
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()) if state.is_chance_node() else player.step(state))
        if state.is_terminal() or (not state.is_chance_node() and chance.random() < 0.08):
            other, replayed = state.resample_from_infostate(1, chance.random), loaded.new_initial_state()
            assert other.information_state_string(1) == state.information_state_string(1)
            assert other.observation_tensor(1) == state.observation_tensor(1)
            changed |= other.information_state_string(0) != state.information_state_string(0)
            for action in other.history():
                replayed.apply_action(action)
            assert replayed.serialize().splitlines()[:2] == other.serialize().splitlines()[:2]
            assert replayed.record() == other.record()
    assert changed
    assert knaves.load_match(state.record()).view(0) == state.view(0)


@pytest.mark.parametrize("game", ["knaves13", "toepen", "knight"])
def test_information_states_differ_whenever_views_do(game):
    views = {match.view(0) for seed in range(3) for match in wander(knaves.new_match(game, 1), seed, 80)}
    assert len({history_text(view) for view in views}) == len(views)


def test_an_observer_that_is_not_offered_is_none():
    game, kind, private = pyspiel.load_game("python_toepen"), pyspiel.IIGObservationType, pyspiel.PrivateInfoType
    assert make_observation(game, kind(perfect_recall=False)) is not None
    assert make_observation(game, kind(perfect_recall=False, private_info=private.NONE)) is None
    assert make_observation(game, kind(perfect_recall=True, private_info=private.ALL_PLAYERS)) is None
    assert make_observation(game, kind(public_info=False, perfect_recall=False)) is None
    assert make_observation(game, params={"name": "other"}) is None


@pytest.mark.parametrize(
    ("name", "utility", "total"),
    [
        ("rush", "ZERO_SUM", 0),
        ("knaves(indicator_jack=last_trick)", "CONSTANT_SUM", 7),
        ("knaves(indicator_jack=last_trick,jacks=4 4 4 5)", "ZERO_SUM", 0),
        ("knaves13(jacks=0 0 0 0,table_penalties=False)", "CONSTANT_SUM", 13),
        ("knaves", "GENERAL_SUM", None),
        ("toepen", "GENERAL_SUM", None),
        ("rush(episode=match,max_deals=1)", "GENERAL_SUM", None),
    ],
)
def test_a_game_says_what_its_returns_add_up_to(name, utility, total):
    game = pyspiel.load_game(f"python_{name}")
    assert (game.get_type().utility.name, game.utility_sum()) == (utility, total)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


def test_each_seat_has_a_bot_of_its_own():
    seats = []
    player = BotPlayer(lambda game, seat: seats.append(seat) or UniformRandomBot(seat, np.random.RandomState(1)))
    match = knaves.new_match("knaves", 1, {"max_deals": 1})
    for _ in range(9):
        match.play(player.choose(match.view(match.to_move)))
    assert seats == [0, 1, 2]


def is_mcts(game):
    chance = np.random.RandomState(1)
    return ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 2, 4, random_state=chance)


# Random play runs nearly every deal of A Knight to its limit of 1,000 actions.
@pytest.mark.parametrize("game", [game for game in GAMES if game != "knight"])
def test_is_mcts_plays_our_players_in_openspiel(game):
    loaded = pyspiel.load_game(f"python_{game}")
    bot, player, state = is_mcts(loaded), PlayerBot(knaves.computer("easy")), loaded.new_initial_state()
    bot.restart_at = lambda state: None
    returns = evaluate_bots.evaluate_bots(
        state, [bot, player, player][: loaded.num_players()], np.random.RandomState(1)
    )
    assert knaves.load_match(state.record()).winners
    assert all(loaded.min_utility() <= value <= loaded.max_utility() for value in returns)


def test_is_mcts_plays_a_match_of_ours():
    match = knaves.new_match("toepen", 1, {"lives": 2})
    player = BotPlayer(is_mcts)
    while match.to_move is not None:
        match.play(player.choose(match.view(match.to_move)))
    assert max(match.scores) >= 2
