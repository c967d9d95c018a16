import json
import subprocess
import sys
from pathlib import Path

import pytest

TRAINING = Path(__file__).parents[2] / "training"
PROGRAM = """
import json, train
from knaves.games.toepen import ToepenRules
from knaves.players.families import model_of, network_of

train.DECISIONS_PER_STEP = 500

def trained():
    networks, errors = train.self_play("toepen", 200, 1)
    list(errors)
    return list(networks.values())

def errors(family, role):
    _, errors = train.supervised(family, role, network_of(family, "policy"), 100, 1)
    found = list(errors)
    return sum(found[:20]), sum(found[-20:])

core, first, second = train.learners(), trained(), trained()
judge = core.ActorCritic(*map(core.TrainedNetwork, first), 2)
table = core.TrainingTable(model_of("toepen", ToepenRules()))
print(json.dumps({
    "repeatable": first[0].to_bytes() == second[0].to_bytes(),
    "lead": judge.play(table, 3000, train.fresh_networks("toepen", ["policy"], 1)["policy"], False) / 3000,
    "rival": errors("toepen", "rival"),
    "belief": errors("knaves", "belief"),
}))
"""


@pytest.mark.timeout(300)
def test_a_moment_of_training_is_repeatable_and_improves_each_network():
    done = subprocess.run([sys.executable, "-c", PROGRAM], cwd=TRAINING, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout.splitlines()[-1])
    assert found["repeatable"]
    assert found["lead"] > 0.5
    for before, after in (found["rival"], found["belief"]):
        assert after < 0.95 * before
