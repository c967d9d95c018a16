import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import knaves
import knaves.envs.gymnasium
from knaves.envs import action_names, observe
from knaves.games.toepen import CAFE


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["Knaves", "Knaves13", "Toepen", "Knight", "Rush"])
@pytest.mark.parametrize(
    "options", [{}, {"opponents": "casual", "episode": "match", "scores": "drawn", "history": True}]
)
def test_gymnasiums_own_checker_passes(name, options):
    check_env(gymnasium.make(f"knaves/{name}-v0", **options))


def test_the_learner_sees_its_own_seat_and_is_paid_its_own_result():
    table, chance, seats = gymnasium.make("knaves/Toepen-v0", rules=CAFE), np.random.default_rng(1), set()
    table.reset(seed=1)
    for _ in range(20):
        (observation, info), done = table.reset(), False
        seats.add(seat := info["seat"])
        while not done:
            view, legal = table.match.view(seat), table.action_masks().nonzero()[0]
            assert np.array_equal(observation, observe(view))
            assert {action_names("toepen")[number] for number in legal} == set(view.legal_actions())
            observation, reward, done, _, info = table.step(chance.choice(legal))
            assert reward == (-table.match.scores[seat] if done else 0)
    assert seats == {0, 1, 2, 3}
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(52)


class Witness:
    def __init__(self):
        self.seats = set()

    def choose(self, view):
        self.seats.add(view.seat)
        return view.legal_actions()[0]


@pytest.mark.parametrize("by_seat", [False, True])
def test_opponents_sit_where_they_are_told(by_seat):
    left, right = Witness(), Witness()
    options = {"opponents": [right, None, left]} if by_seat else {"opponents": [left, right], "seat": 1}
    table = knaves.envs.gymnasium.GameEnv("knaves", **options)
    table.reset(seed=5)
    table.step(table.action_masks().argmax())
    assert (left.seats, right.seats) == ({2}, {0})
    assert table.match.record()["deals"][0]["hands"] == knaves.new_match("knaves", 5).record()["deals"][0]["hands"]


def test_an_illegal_action_loses_or_raises():
    loser, strict = (gymnasium.make("knaves/Toepen-v0", illegal=illegal) for illegal in ("lose", "raise"))
    loser.reset(seed=1)
    _, reward, done, _, info = loser.step(12)
    assert (reward, done) == (-20, True) and "2S" in info["illegal_action"]
    strict.reset(seed=1)
    with pytest.raises(knaves.IllegalActionError):
        strict.step(12)
    assert strict.action_masks().any()


@pytest.mark.parametrize("opponents", [["easy"], ["easy"] * 3, [None, None, "easy"], [], None, "clever"])
def test_bad_opponents_are_refused(opponents):
    with pytest.raises(knaves.KnavesError, match=r"opponent|no level"):
        gymnasium.make("knaves/Toepen-v0", opponents=opponents)
