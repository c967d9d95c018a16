"""The settings of a search. Values are in the units that `_model.pxd` describes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from knaves.engine._sampler import Sampler
from knaves.players._network import Network


@dataclass(frozen=True, kw_only=True)
class Family:
    """How the search treats the games that share a model and its networks."""

    model: str  # The import path of its `Model` class.
    roles: tuple[str, ...]  # Which of the `Networks` it has.
    temperature: float  # Turns the policy's scores into values. It is the temperature at which training ended.
    mixes: bool  # Whether sound play needs a mixed strategy, as where there is bluffing.
    prior_stddev: float  # See `RaceSettings`.
    horizon: int  # See `RaceSettings`.
    pseudo_variance: float  # See `RaceSettings`.
    rival_sharpness: float  # See `Inference`.
    inference_steps: int  # See `Inference`. It is 0 where the rivals' choices tell too little to be worth the work.
    casual_tolerance: float  # `casual` never takes an action that the policy values this far below its favourite.
    # A point that a seat loses widens its gap to the rivals' mean by this much: more than 1 if a rival gains it.
    point_swing: float = 1
    # The decisions that turn on whether a rival holds a rare hand, which a Metropolis chain is slow to find.
    rare_hand_phases: tuple[str, ...] = ()


class Networks(NamedTuple):
    """A family's networks. Each is stored in the file of its name."""

    policy: Network
    critic: Network | None = None  # Values each action with every card in view.
    rival: Network | None = None  # The opponent model. Without one, the policy serves.
    belief: Network | None = None  # Guesses which rival holds each unseen card.
    forecast: Network | None = None  # Corrects the model's formula for the chances of the match between deals.


@dataclass(frozen=True, kw_only=True)
class Inference:
    """How worlds are weighed by the likelihood of the rivals' actions. By default they are not."""

    sharpness: float = 0  # Multiplies the opponent model's scores. With 0, playouts always take the policy's favourite.
    lapse_rate: float = 0  # The share of a rival's actions that are taken to be random.
    chains: int = 1  # The number of Metropolis chains.
    burn_in_steps: int = 0  # The steps of a chain before its first world.
    steps: int = 0  # The steps of a chain between two of its worlds.


class Assumptions(NamedTuple):
    """What a seat takes to be true, which may go beyond what the rules prove."""

    sampler: Sampler
    alternative: Sampler | None = None  # Deals worlds under a second theory of what has happened.
    alternative_share: float = 0  # The probability of that theory.
    # The yes-or-no answers of earlier deals: the seat, the phase, and whether the answer was yes.
    answers: Sequence[tuple[int, str, bool]] = ()
    # Added to the policy's values of actions, for decisions that self-play does not teach.
    corrections: Mapping[str, float] | None = None


@dataclass(frozen=True, kw_only=True)
class RaceSettings:
    """How the actions of one decision are raced."""

    work: int  # The most to spend, in the worlds' WORK_UNITs.
    prior_stddev: float  # How far the difference between two actions' priors is expected to be from the truth.
    pseudo_variance: float  # A variance added to every comparison, so that a few equal samples do not end the race.
    confidence: float  # The number of standard errors by which an action must trail to drop out.
    horizon: int = 0  # A playout stops at this decision of the searching seat, and asks the critic. 0 is never.
    critic_stddev: float = 0  # The critic's expected error in comparing two actions.
    fewest_worlds: int = 0  # No action drops out before this many worlds.
    even_work: int = 0  # No contender drops out before this much work has been spent.
    enough_worlds: int = 0  # The last action left is played on until it has had this many worlds.
    records_outcomes: bool = False  # Whether to record what happens in the playouts, for reasons.
