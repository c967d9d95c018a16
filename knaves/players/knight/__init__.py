"""What the players of A Knight and Rush Knight add to the one search."""

from collections.abc import Sequence

from knaves.engine._sampler import Sampler
from knaves.engine.evidence import Shuffle
from knaves.games.knight import KnightView
from knaves.players.base import Belief, Family
from knaves.players.knight.easy import easy_action
from knaves.players.knight.reasons import reasons

__all__ = ["FAMILY", "belief", "easy_action", "reasons"]

FAMILY = Family(
    model="knaves.players.knight._model:KnightModel",
    roles=("policy",),
    temperature=0.015,
    mixes=False,
    doubt=0.05,
    horizon=0,
    surprise=9,
    rival_sharpness=0,
    reading_steps=0,
)


def belief(view: KnightView, evidence: Sequence[Shuffle]) -> Belief:
    return Belief(Sampler(evidence))
