import copy
import json
import multiprocessing
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest
from processes import is_alive

import knaves
from knaves.envs import action_names, observe
from knaves.envs.batch import Batch
from knaves.envs.pettingzoo import env
from knaves.games import GAMES
from knaves.games.toepen import CAFE

TABLES = [
    *((game, {}) for game in GAMES),
    ("knaves", {"repeat_no_trump": True, "indicator_jack": "last_trick"}),
    ("knight", {"deck": 36}),
    ("toepen", {**CAFE, "lives": 3}),
    ("toepen", {"players": 2, "jack_finish": "life_back"}),
    ("toepen", {"players": 8, "elimination": True, "poverty": True, "lives": 4, "jack_finish": "double"}),
]


def random_actions(step, chance):
    return ((1 + chance.random(step.mask.shape)) * step.mask).argmax(axis=1)


def same(one, other):
    return all(np.array_equal(mine, theirs) for mine, theirs in zip(one, other, strict=True))


@pytest.mark.parametrize(("game", "rules"), TABLES)
@pytest.mark.parametrize(("episode", "history"), [("deal", False), ("match", True)])
def test_it_agrees_with_pettingzoo_step_for_step(game, rules, episode, history):
    options = {"episode": episode, "rules": {**rules, "max_deals": 2}, "history": history}
    options["scores"] = None if history else "drawn"
    games, chance, episodes = Batch(game, 2, seed=-(2**200), **options), np.random.default_rng(1), 0
    step, tables = games.reset(), [env(game, **options) for _ in range(2)]
    for number, table in enumerate(tables):
        table.reset(games.record(number)["seed"])
    while episodes < 2:
        actions, before = random_actions(step, chance), step
        step = games.step(actions)
        for number, table in enumerate(tables):
            seen = table.observe(table.agent_selection)
            assert table.agent_selection == f"player_{before.seat[number]}"
            assert same(seen.values(), (before.observation[number], before.mask[number]))
            table.step(actions[number])
            assert step.rewards[number].tolist() == list(table.rewards.values())
            assert step.done[number] == table.terminations["player_0"]
            if step.done[number]:
                episodes += 1
                assert all(table.observation_space(agent).contains(table.observe(agent)) for agent in table.agents)
                table.reset()
    assert [games.record(number) for number in range(2)] == [table.unwrapped.match.record() for table in tables]


@pytest.mark.parametrize(
    ("game", "opponents"), [*((game, None) for game in GAMES), ("toepen", "casual"), ("toepen", "normal,work=1")]
)
def test_threads_change_nothing(game, opponents):
    count, length = (4, 4) if opponents and "normal" in opponents else (70, 80)
    batches = [Batch(game, count, seed=3, threads=threads, opponents=opponents) for threads in (1, 2, 7)]
    steps, chance = [games.reset() for games in batches], np.random.default_rng(1)
    for _ in range(length):
        actions = random_actions(steps[0], chance)
        steps = [games.step(actions) for games in batches]
        assert same(steps[0], steps[1]) and same(steps[0], steps[2])


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_does_without_the_threads():
    games = Batch("knaves", 70, seed=3, threads=2)
    step = games.reset()
    child = multiprocessing.get_context("fork").Process(target=games.step, args=(step.mask.argmax(axis=1),))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("toepen", {"episode": "match", "rules": {"lives": 3}, "history": True, "threads": 2}),
        ("toepen", {"opponents": "easy"}),
        ("toepen", {"opponents": "casual", "episode": "match", "scores": "drawn"}),
        ("knight", {"rules": {"deck": 36}}),
        ("knaves13", {}),
    ],
)
def test_a_copy_goes_on_as_its_original_does(duplicate, game, options):
    games, chance = Batch(game, 3, **options), np.random.default_rng(1)
    step = duplicate(games).reset()
    assert same(games.reset(), step)
    for _ in range(3):
        twin = duplicate(games)
        for _ in range(25):
            actions = random_actions(step, chance)
            step = games.step(actions)
            assert same(twin.step(actions), step)
    assert twin.record(2) == games.record(2)
    assert same(twin.reset(), games.reset())


def test_resets_go_on_and_a_seed_starts_over():
    games = Batch("knaves", 5, seed=1)
    first, second = games.reset(), games.reset()
    assert len({row.tobytes() for row in (*first.observation, *second.observation)}) == 10
    assert same(games.reset(seed=1), first)
    assert not same(games.reset(seed=2), first)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([53, 53, 56], "game 2: seat 0 cannot play knock"),
        ([53, 60, 53], "game 1: an action is a number from 0 to 59, not 60"),
        ([53, -1, 53], "game 1: .*not -1"),
        ([53, 2**32 + 53, 53], "game 1: "),
        (np.array([53, 2**64 - 1, 53], np.uint64), "game 1: "),
        ([53, 53], "3 whole numbers"),
        ([[53], [53], [53]], r"shape \(3, 1\)"),
        ([53, [53], 53], "unequal"),
        ([53.0] * 3, "float64"),
        (["keep"] * 3, "3 whole numbers"),
        (None, "3 whole numbers"),
    ],
)
@pytest.mark.parametrize("opponents", [None, "random"])
def test_an_illegal_action_changes_no_game(actions, cause, opponents):
    games, untouched = (Batch("toepen", 3, seed=1, opponents=opponents) for _ in range(2))
    assert same(games.reset(), untouched.reset())
    with pytest.raises(knaves.IllegalActionError, match=cause):
        games.step(actions)
    assert same(games.step(np.full(6, 53, np.uint8)[::2]), untouched.step([53] * 3))


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: Batch("toepen", 0), "number of games"),
        (lambda: Batch("toepen", 10**12), "number of games"),
        (lambda: Batch("toepen", 1, threads=0), "threads"),
        (lambda: Batch("toepen", 1, opponents="clever"), "no level 'clever'"),
        (lambda: Batch("toepen", 1, opponents=["easy"] * 3), "at least one None"),
        (lambda: Batch("toepen", 1, opponents=[None, "easy"]), "each of 3 seats"),
        (lambda: Batch("toepen", 1, opponents=3), "an object with choose"),
        (lambda: Batch("toepen", 1, opponents="absent:Bot"), "needs a module 'absent'"),
        (lambda: Batch("toepen", 200, opponents="exec:sh"), "400 programs are too many"),
        (lambda: Batch("toepen", 1, scores="any"), "scores is 'drawn'"),
        (lambda: Batch("toepen", 1, scores=[0, 0, range(11)]), "a starting score must be .* 0 to 9, not 10"),
        (lambda: Batch("toepen", 1, scores=[0, 0, range(0)]), "count up by one"),
        (lambda: Batch("toepen", 1).step([53]), r"reset\(\) first"),
        (lambda: Batch("toepen", 1).record(0), r"reset\(\) first"),
    ],
)
def test_misuse_is_named(misuse, cause):
    with pytest.raises(knaves.KnavesError, match=cause):
        misuse()


@pytest.mark.parametrize(("game", "rules"), [("knaves13", {}), ("rush", {}), ("toepen", {**CAFE, "lives": 3})])
@pytest.mark.parametrize("episode", ["deal", "match"])
def test_levels_play_the_other_seats(game, rules, episode):
    seats = knaves.new_match(game, rules=rules).seats
    opponents = [None if seat == 1 else "easy" for seat in range(seats)]
    games = Batch(game, 2, 1, episode, {**rules, "max_deals": 2}, opponents=opponents)
    step, chance, episodes = games.reset(), np.random.default_rng(1), 0
    while episodes < 3:
        match = knaves.load_match(games.record(0))
        assert step.seat.tolist() == [1, 1] and np.array_equal(step.observation[0], observe(match.view(1)))
        actions = random_actions(step, chance)
        step = games.step(actions)
        match.play(action_names(game)[actions[0]])
        while match.to_move not in (None, 1):
            match.play(knaves.computer("easy", match.to_move).choose(match.view(match.to_move)))
        assert step.done[0] == bool(match.winners)
        if step.done[0]:
            episodes += 1
            assert step.rewards[0].argmax() in match.winners
        else:
            assert games.record(0) == match.record() and not step.rewards[0].any()


def test_drawn_scores_cover_a_match_and_meet_poverty():
    games = Batch("toepen", 200, seed=1, rules=CAFE, scores="drawn")
    step = games.reset()
    assert {games.record(number)["scores"][3] for number in range(200)} == set(range(10))
    for _ in range(4):  # Everyone keeps their hand.
        step = games.step(step.mask.argmax(axis=1))
    views = [knaves.load_match(games.record(number)).view(0) for number in range(200)]
    assert 40 < sum(view.phase == "poverty" for view in views) < 100  # A third of tables have a seat on 9.
    games = Batch("toepen", 30, seed=1, scores=[9, range(2, 4), 0])
    games.reset()
    assert {tuple(games.record(number)["scores"]) for number in range(30)} == {(9, 2, 0), (9, 3, 0)}


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_casual_plays_in_compiled_code_and_only_as_it_would_from_a_view(game, rules):
    seats = knaves.new_match(game, rules=rules).seats
    opponents = [None if seat == 1 else "casual" for seat in range(seats)]
    games = Batch(game, 8, 1, "match", {**rules, "max_deals": 3}, opponents=opponents)
    step, called, chance = games.reset(), set(), np.random.default_rng(1)
    for _ in range(12):
        actions = random_actions(step, chance)
        sys.setprofile(lambda frame, event, argument: called.add(frame.f_globals["__name__"]))
        step = games.step(actions)
        sys.setprofile(None)
        assert set(step.seat) == {1} and not step.rewards[~step.done].any() and step.rewards[step.done].all()
    assert {name for name in called if name.startswith("knaves")} == {"knaves.envs.batch"}
    record = games.record(0)
    match = knaves.new_match(game, record["seed"], record["rules"])
    for action in [action for deal in record["deals"] for action in deal["actions"]][:24]:
        view = match.view(match.to_move)
        assert view.seat == 1 or any(knaves.computer("casual", seed).choose(view) == action for seed in range(3000))
        match.play(action)


BOT = """
import knaves

class Bot:
    def __init__(self, seed, level):
        self.player, self.deals = knaves.computer(level, 1), set()

    def choose(self, view):
        self.deals.add(view.deal_events[1])
        assert len(self.deals) == 1, "one player was used for two games"
        return self.player.choose(view).lower()

    def match_over(self, view):
        print(*view.scores, file=open("results", "a"))

class Rash:
    def __init__(self, seed): pass
    def choose(self, view): return "fold"
"""
FIRST_LEGAL = """while read -r line; do legal=${line##*'"legal": ["'}; echo "${legal%%'"'*}"; done"""


class FirstLegal:
    def choose(self, view):
        return view.legal_actions()[0]


@pytest.mark.parametrize(("own", "twin"), [("mine:Bot,level=easy", "easy"), ("exec:sh first.sh", FirstLegal())])
def test_a_bot_of_your_own_plays_a_seat_and_ends_with_the_batch(tmp_path, monkeypatch, own, twin):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BOT)
    Path("first.sh").write_text(FIRST_LEGAL)
    before = set(psutil.Process().children(recursive=True))
    games, reference = (Batch("toepen", 3, seed=1, opponents=[None, player, "easy"]) for player in (own, twin))
    step, chance, episodes = games.reset(), np.random.default_rng(1), 0
    assert same(reference.reset(), step)
    for _ in range(20):
        actions = random_actions(step, chance)
        step = games.step(actions)
        episodes += step.done.sum()
        assert same(reference.step(actions), step)
    assert episodes and (twin != "easy" or len(Path("results").read_text().splitlines()) == episodes)
    family = set(psutil.Process().children(recursive=True)) - before
    del games
    assert family and not any(map(is_alive, family))


def test_a_bots_fault_names_its_game_and_asks_for_a_reset(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BOT)
    games = Batch("toepen", 2, seed=1, opponents=[None, "easy", "mine:Rash"])
    for _ in range(2):
        step = games.reset()
        with pytest.raises(knaves.KnavesError, match="game 0: the opponent mine:Rash in seat 2 chose the illegal"):
            games.step(step.mask.argmax(axis=1))
        with pytest.raises(knaves.KnavesError, match="reset"):
            games.step([53, 53])


def test_a_tiny_run_of_the_training_example_beats_random(tmp_path):
    example = Path(__file__).parents[2] / "training" / "toepen_example.py"
    subprocess.run([sys.executable, example, "--rounds", "6"], cwd=tmp_path, check=True, capture_output=True)
    words = ["arena", "toepen", f"{example}:Trained", "random", "random", "--matches", "45", "--seed", "1", "--json"]
    done = subprocess.run([sys.executable, "-m", "knaves", *words, "--jobs", "1"], cwd=tmp_path, capture_output=True)
    assert json.loads(done.stdout.splitlines()[0])["margin_interval"][1] < 0
