"""Trains a Toepen player against `easy` with Stable-Baselines3's MaskablePPO, in about five minutes on one core.

pip install '.[gymnasium]' sb3-contrib
python training/toepen_maskable_ppo.py
knaves arena toepen training/toepen_maskable_ppo.py:PpoPlayer easy easy
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from knaves.envs import action_names, observe
from knaves.envs.gymnasium import GameEnv

ACTIONS = action_names("toepen")
MODEL = "toepen_ppo.zip"
torch.set_num_threads(1)  # The network is too small to gain from more.


def train(steps: int, seed: int) -> MaskablePPO:
    # An episode is one deal. Drawn scores show the learner every stage of a match.
    tables = make_vec_env(lambda: GameEnv("toepen", opponents="easy", scores="drawn"), n_envs=64, seed=seed)
    model = MaskablePPO(
        "MlpPolicy",
        tables,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        gamma=1.0,
        gae_lambda=0.8,
        ent_coef=0.01,
        learning_rate=lambda remaining: 1e-3 * remaining,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
        verbose=1,
    )
    return model.learn(steps, log_interval=20)


@cache
def load(path: str) -> MaskablePPO:
    return MaskablePPO.load(path, device="cpu")


class PpoPlayer:
    """A player for the arena, which takes the network's likeliest action."""

    def __init__(self, seed: int, model: str = MODEL) -> None:
        self.model = load(model)

    def choose(self, view) -> str:
        mask = np.isin(ACTIONS, view.legal_actions())
        number, _ = self.model.predict(observe(view), action_masks=mask, deterministic=True)
        return ACTIONS[number]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=800_000, help="how many decisions to learn from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", help=f"the file for the model, in place of {MODEL}")
    given = parser.parse_args()
    if not given.out and Path(MODEL).exists():
        parser.error(f"{MODEL} is there already: name the file with --out")
    train(given.steps, given.seed).save(given.out or MODEL)
