"""What the players of Toepen add to the search."""

from knaves.players.settings import Family
from knaves.players.toepen.easy import easy_action, fair_actions
from knaves.players.toepen.habits import assumptions
from knaves.players.toepen.reasons import ToepenExplainer

__all__ = ["FAMILY", "assumptions", "easy_action", "explainer", "fair_actions"]

explainer = ToepenExplainer

FAMILY = Family(
    model="knaves.players.toepen._model:ToepenModel",
    roles=("policy", "forecast", "rival"),
    temperature=0.03,
    mixes=True,
    prior_stddev=0.06,
    horizon=0,
    pseudo_variance=16,
    rival_sharpness=1,
    inference_steps=8,
    rare_hand_phases=("challenge",),
    casual_tolerance=0.8,
)
