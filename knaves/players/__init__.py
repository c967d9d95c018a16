"""Computer players: a view in, an action out. They never see a match."""

from dataclasses import dataclass
from typing import NamedTuple

from knaves.engine.view import View
from knaves.matches.match import checked_seed
from knaves.players.advice import advise
from knaves.players.base import LEVELS, check_turn, checked_level, decision_seed, fair_actions
from knaves.players.casual import casual_action
from knaves.players.families import strategy_of
from knaves.players.reasons import Reason
from knaves.players.search import SEARCHING_LEVELS, checked_work, level_work, searched_action
from knaves.support.errors import KnavesError

__all__ = ["LEVELS", "Computer", "Hint", "checked_level", "computer", "hint"]


class Hint(NamedTuple):
    """The advised action, and why it is advised."""

    action: str
    reason: Reason


@dataclass(frozen=True)
class Computer:
    """A level and a seed. It plays any seat of any game, and remembers nothing between moves."""

    level: str
    seed: int
    work: int | None = None

    def choose(self, view: View) -> str:
        """One of `view.legal_actions()`: always the same one for an equal view."""
        check_turn(view)
        if len(view.legal) == 1:
            return view.legal[0]
        seed = decision_seed(self.seed, view)
        if self.level == "random":
            actions = fair_actions(view)
            return actions[seed % len(actions)]
        if self.level == "easy":
            return strategy_of(view.game).easy_action(view, seed)
        if self.level == "casual":
            return casual_action(view, seed)
        return searched_action(view, self.work or level_work(view.game, self.level), seed)


def computer(level: str = "normal", seed: int | None = 0, *, work: int | None = None) -> Computer:
    """A player of the level `random`, `easy`, `casual`, `normal` or `expert`. A seed of None is a fresh one.

    `work` replaces the most that `normal` or `expert` spends on a move, counted in evaluations of the network.

    >>> import knaves
    >>> computer("easy", seed=1).choose(knaves.new_match("toepen", seed=7).view(0))
    'keep'
    """
    level = checked_level(level)
    if work is not None and level not in SEARCHING_LEVELS:
        raise KnavesError(f"{level} does not search, so it takes no work: normal and expert do")
    return Computer(level, checked_seed(seed), None if work is None else checked_work(work))


def hint(view: View) -> Hint:
    """The first action of `advise`, with its default work."""
    best = advise(view)[0]
    return Hint(best.action, best.reason)
