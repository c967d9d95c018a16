"""What the players of A Knight and Rush Knight add to the search."""

from collections.abc import Sequence

from knaves.engine._sampler import Sampler
from knaves.engine.evidence import Shuffle
from knaves.games.knight import KnightView
from knaves.players.knight.easy import easy_action, fair_actions
from knaves.players.knight.reasons import KnightExplainer
from knaves.players.settings import Assumptions, Family

__all__ = ["FAMILY", "assumptions", "easy_action", "explainer", "fair_actions"]

explainer = KnightExplainer

FAMILY = Family(
    model="knaves.players.knight._model:KnightModel",
    roles=("policy",),
    temperature=0.015,
    mixes=False,
    prior_stddev=0.05,
    horizon=0,
    pseudo_variance=9,
    rival_sharpness=0,
    inference_steps=0,
    casual_tolerance=0.8,
)


def assumptions(view: KnightView, evidence: Sequence[Shuffle]) -> Assumptions:
    return Assumptions(Sampler(evidence))
