"""What the players of Toepen add to the one search."""

from knaves.players.base import Family
from knaves.players.toepen.easy import easy_action
from knaves.players.toepen.habits import belief
from knaves.players.toepen.reasons import reasons

__all__ = ["FAMILY", "belief", "easy_action", "reasons"]

FAMILY = Family(
    model="knaves.players.toepen._model:ToepenModel",
    roles=("policy", "critic", "rival"),
    temperature=0.02,
    mixes=True,
    doubt=0.06,
    horizon=0,
    surprise=16,
    rival_sharpness=1,
    reading_steps=8,
)
