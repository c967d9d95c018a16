"""What the players of Knaves and thirteen-card Knaves add to the search."""

from knaves.players.knaves.assumptions import assumptions
from knaves.players.knaves.easy import fair_actions
from knaves.players.knaves.penalties import easy_action
from knaves.players.knaves.reasons import KnavesExplainer
from knaves.players.settings import Family

__all__ = ["FAMILY", "assumptions", "easy_action", "explainer", "fair_actions"]

explainer = KnavesExplainer

FAMILY = Family(
    model="knaves.players.knaves._model:KnavesModel",
    roles=("policy", "critic", "forecast", "belief"),
    temperature=0.02,
    mixes=False,
    prior_stddev=0.08,
    horizon=3,
    pseudo_variance=1.5,
    rival_sharpness=0.4,
    inference_steps=1,
    casual_tolerance=0.8,
    point_swing=1.5,
)
