"""The trainer of the players' networks. `.ci/training` runs these apart from the other tests, as they need PyTorch."""

import pytest
import torch
import train
from gradients import both_ways
from learning import learn, learners
from plans import plays_for
from small_toepen import measure

from knaves.games.toepen import ToepenRules
from knaves.players.families import model_of, network_of


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(train, "DECISIONS_PER_STEP", 500)
    monkeypatch.setattr(train, "STEPS_PER_ROUND", 10)


def errors_of(family, stage, steps):
    plays, schedule = plays_for(family, stage.biased_share, 1), (stage.step_at(step, steps) for step in range(steps))
    return list(learn(stage.learner_of, list(stage.trainees.values()), plays, schedule, 1))


@pytest.mark.parametrize("family", ["knaves", "toepen", "knight"])
def test_the_gradient_is_pytorchs_but_for_rounding(family):
    ours, theirs = (way() for way in both_ways(family, 300))
    dense = learners().FACTOR_COUNT
    for part in (slice(dense), slice(dense, dense + 96), slice(dense + 96, None)):
        assert (ours[part] - theirs[part]).norm() < 0.05 * theirs[part].norm()


def test_a_moment_of_self_play_beats_the_network_that_it_began_with():
    stage, untrained = train.self_play("toepen", 1), train.fresh_trainee("toepen", "policy", 1).network
    errors_of("toepen", stage, 200)
    table = learners().TrainingTable(model_of("toepen", ToepenRules(players=2)))
    policy = stage.trainees["policy"].network
    assert sum(learners().match_winners(table, policy, 1, untrained, seed) & 1 for seed in range(200)) > 150


@pytest.mark.parametrize(("family", "role"), [("toepen", "rival"), ("knaves", "belief")])
def test_a_moment_of_watching_the_policy_lowers_the_error(family, role):
    errors = errors_of(family, train.supervised(family, role, network_of(family, "policy"), 1), 100)
    assert sum(errors[-20:]) < 0.95 * sum(errors[:20])


@pytest.mark.parametrize("saves", [2, 4, 6])
def test_a_training_that_is_killed_goes_on_to_the_same_weights(tmp_path, monkeypatch, saves):
    """The policy takes three rounds, and the other stages two, so a kill comes in each of them."""
    steps = {"policy": 30, "settling": 20, "rival": 20}
    training = train.Training("toepen", list(steps), 1, 7)
    checkpoint, save = tmp_path / "checkpoint", torch.save
    monkeypatch.setitem(train.PLANS, "toepen", train.PLANS["toepen"]._replace(steps=steps))
    left = iter(range(saves))

    def save_or_die(state, path):
        if next(left, None) is None:
            path.write_bytes(b"half a checkpoint")
            raise KeyboardInterrupt
        save(state, path)

    def weights(name):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        training.run(folder, checkpoint)
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    whole = weights("whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(torch, "save", save_or_die)
        weights("killed")
    with pytest.raises(SystemExit, match="from another training"):
        training._replace(seed=8).run(tmp_path, checkpoint)
    assert weights("killed") == whole
    assert whole.keys() == {"policy.bin", "forecast.bin", "rival.bin"} and not checkpoint.exists()


def test_in_a_small_toepen_settling_helps_and_a_trained_response_finds_part_of_what_is_left():
    found = measure(steps=400, seconds=3)
    assert found["exact response | policy"] < found["exact response | policy before settling"] - 0.01
    assert found["policy | exact response"] < found["equilibrium | equilibrium"] < found["exact response | policy"]
    assert found["policy | policy"] + 0.01 < found["trained response | policy"] <= found["exact response | policy"]
