"""What the players of Knaves and thirteen-card Knaves add to the one search."""

from knaves.players.base import Family
from knaves.players.knaves.beliefs import belief
from knaves.players.knaves.penalties import easy_action
from knaves.players.knaves.reasons import reasons

__all__ = ["FAMILY", "belief", "easy_action", "reasons"]

FAMILY = Family(
    model="knaves.players.knaves._model:KnavesModel",
    roles=("policy", "critic", "whereabouts"),
    temperature=0.02,
    mixes=False,
    doubt=0.08,
    horizon=3,
    surprise=1.5,
    rival_sharpness=0.4,
    reading_steps=1,
)
