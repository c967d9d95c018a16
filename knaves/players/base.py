"""What the players of all games share."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from knaves.engine._sampler import Sampler
from knaves.engine.evidence import Shuffle
from knaves.engine.shuffle import derive_seed
from knaves.engine.view import View
from knaves.games.knaves import KnavesView
from knaves.players._network import Network
from knaves.support.errors import KnavesError, NotationError
from knaves.support.text import listed, quoted

LEVELS = ("random", "easy", "normal", "expert")


class Family(NamedTuple):
    """How the search treats the games that share a model and its networks. Values are in the model's units."""

    model: str  # The import path of its `Model` class.
    roles: tuple[str, ...]  # Which of the `Networks` it has.
    temperature: float  # Turns the policy's scores into values. It is the temperature at which training ended.
    mixes: bool  # Whether play must be random to be sound, as where there is bluffing.
    doubt: float  # How far the policy's value of one action over another may be out.
    horizon: int  # See `Effort`.
    surprise: float  # See `Effort`.
    rival_sharpness: float  # See `Reading`.
    reading_steps: int  # For each world. It is 0 where the rivals' choices tell too little to pay for reading them.


class Networks(NamedTuple):
    """A family's networks. Each is in the file of its name, if the family has it."""

    policy: Network
    critic: Network | None = None  # sees every card
    rival: Network | None = None  # acts as a stranger does, by its answers so far; without it, the policy stands in
    whereabouts: Network | None = None


class Reading(NamedTuple):
    """How worlds are weighed by the rivals' actions. With no `steps`, they are not."""

    sharpness: (
        float  # of a rival's choices, beside its network's; with 0, every seat always takes the policy's favourite
    )
    lapses: float  # the share of them that are anything at all
    chains: int
    settling_steps: int  # of each chain, before its first world
    steps: int  # between its worlds


class Belief(NamedTuple):
    """What a seat takes to be so. `alternative` is a second theory, which holds in so large a share of the worlds.

    `answers` are of earlier deals: the seat, the phase of one of the model's questions, and if it chose the second.
    `corrections` are added to the policy's values of actions, for what self-play does not teach it.
    """

    sampler: Sampler
    alternative: Sampler | None = None
    alternative_share: float = 0
    answers: Sequence[tuple[int, str, bool]] = ()
    corrections: Mapping[str, float] = MappingProxyType({})


class Effort(NamedTuple):
    """How a race is run. Values are in the model's units."""

    work: int  # in the worlds' WORK_UNITs
    horizon: int  # the seat's decision at which the critic takes over from a playout; 0 for none
    bias: float  # how far the critic may be out
    doubt: float  # how far the priors may be out
    surprise: float  # the squared difference between two actions that the next world may always bring
    confidence: float  # the standard errors by which an action must trail to drop out
    fewest_worlds: int = 0  # before any does
    even_work: int = 0  # that is shared evenly before any contender does
    enough_worlds: int = 0  # once only one is left


class Strategy(Protocol):
    """What a family's package adds to its model. The view is of the seat to move."""

    FAMILY: Family

    def easy_action(self, view: Any, seed: int) -> str:
        """Where two or more are legal. The seed is this decision's alone."""

    def belief(self, view: Any, evidence: Sequence[Shuffle]) -> Belief:
        """Goes from what the rules prove to what is likely."""

    def reasons(self, view: Any) -> Callable[[str], str]:
        """For each legal action, a sentence of at most 78 characters that is true of the view."""


def decision_seed(seed: int, view: View) -> int:
    """64 bits that the player's seed and the view fix, alike on every machine."""
    actions = "".join([event.action for event in view.deal_events])
    return derive_seed(seed, view.game, view.seat, view.deal_number, *view.scores, "".join(view.hand), actions)


def check_turn(view: object) -> None:
    if not isinstance(view, View):
        raise KnavesError(f"a player needs a view, such as match.view(match.to_move), not a {type(view).__name__}")
    if view.to_move is None:
        raise KnavesError(f"there is nothing to choose: the {'match' if view.winners else 'deal'} is over")
    if view.to_move != view.seat:
        raise KnavesError(f"seat {view.seat} has nothing to choose: it is seat {view.to_move}'s turn")


def checked_level(level: object) -> str:
    """The level's own spelling."""
    typed = level.strip().lower() if isinstance(level, str) else None
    if typed is None or typed not in LEVELS:
        raise NotationError(f"there is no level {quoted(level)}: the levels are {listed(LEVELS)}")
    return typed


def chance(seed: int, purpose: str, percent: int) -> bool:
    """True for that share of seeds, and independently for each purpose."""
    return derive_seed(seed, purpose) % 100 < percent


def fair_actions(view: View) -> Sequence[str]:
    """The legal actions that are no revoke, shown card or forgotten declaration."""
    if isinstance(view, KnavesView) and view.rules.table_penalties:
        if view.phase == "correct":
            return view.legal[1:] or view.legal
        if view.phase == "play" and view.bound is None:
            return [card for card in view.hand if view.trick and card.suit == view.trick[0].suit] or view.hand
    if view.game == "knight":
        return [action for action in view.legal if len(action) > 2]
    return view.legal


def some_of(cards: Sequence[str], most: int = 2) -> str:
    """`AS and KS`, or `AS, KS and 3 more`."""
    return listed(cards if len(cards) <= most + 1 else [*cards[:most], f"{len(cards) - most} more"])
