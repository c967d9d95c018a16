"""Checks the training methods on a Toepen that is small enough to solve exactly.

    python bench/strength/small_toepen.py [--steps N] [--seconds S]

Two players with three lives each have two cards left, from a pack of six, so there are at most two knocks. The prize
is the model's forecast of the match. A policy is trained from nothing and settled, and then a response to it, as
for the whole game. The equilibrium comes from the sequence-form linear program, and every figure is exact.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize, sparse

sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from learning import THREADS, learn, learners
from responding import GREEDY, trained_response
from train import TrainingStage, self_play, settling

import knaves
from knaves.games.toepen import ToepenRules
from knaves.players._network import Network
from knaves.players.families import model_of

SEED = 20_270
RULES = {"players": 2, "lives": 3}
PACK = [rank + suit for suit in "SH" for rank in "T9J"]
# Every deal begins with these two tricks, which seat 0 takes. Nobody exchanges or knocks meanwhile.
FIRST_TRICKS = ["9D", "8D", "9C", "8C"]
DEALS_PER_TURN = 30
SETTLING_FACTOR = 4  # A magnet slows learning down, so settling gets this many times the steps.


def starts() -> Iterator[Any]:
    model = model_of("toepen", ToepenRules.read(RULES))
    for first in combinations(PACK, 2):
        for second in combinations([card for card in PACK if card not in first], 2):
            hands = [",".join([*hand, *FIRST_TRICKS[seat::2]]) for seat, hand in enumerate((first, second))]
            match = knaves.load_match(f"toepen dealer=1 players=2 lives={RULES['lives']}\ndeal {' '.join(hands)}")
            position, to_play = learners().SteppedPosition.at_start(model, match.deal), list(FIRST_TRICKS)
            while to_play:
                options = position.options()
                position = position.after(to_play.pop(0) if to_play[0] in options else options[0])
            yield position.after("pass").after("pass")


class Choice(NamedTuple):
    """An information set: all the positions that a seat cannot tell apart."""

    position: Any
    parent: int  # The seat's own sequence of actions that leads here. Sequence 0 is the empty one.
    sequences: slice  # One for each option.


class SequenceForm:
    """A strategy is a plan: for each sequence of a seat's own actions, the probability that it takes them all."""

    def __init__(self, positions: list[Any]) -> None:
        self.choices: list[dict[object, Choice]] = [{}, {}]
        self.sizes = [1, 1]
        self._payoffs: dict[tuple[int, int], float] = defaultdict(float)
        for start in positions:
            self._walk(start, start, (), (0, 0))
        values, places = np.array(list(self._payoffs.values())), np.array(list(self._payoffs)).T
        self.payoffs = sparse.csr_array((values / len(positions), tuple(places)), shape=self.sizes)

    def _walk(self, start: Any, position: Any, history: tuple[str, ...], reached: tuple[int, int]) -> None:
        if (seat := position.to_move) is None:
            self._payoffs[reached] += position.win_chances()[0]
            return
        options, key = position.options(), (start.hand(seat), history)
        if key not in self.choices[seat]:
            first, self.sizes[seat] = self.sizes[seat], self.sizes[seat] + len(options)
            self.choices[seat][key] = Choice(position, reached[seat], slice(first, self.sizes[seat]))
        for sequence, action in enumerate(options, self.choices[seat][key].sequences.start):
            after = (reached[0], sequence) if seat else (sequence, reached[1])
            self._walk(start, position.after(action), (*history, action), after)

    def plan(self, seat: int, policy: Network, sharpness: float = 1) -> np.ndarray:
        plan = np.ones(self.sizes[seat])
        for position, parent, sequences in self.choices[seat].values():
            plan[sequences] = plan[parent] * np.array(position.chances(policy, sharpness))
        return plan

    def against_best_response(self, responder: int, plan: np.ndarray) -> float:
        """Seat 0's chance when the responder knows the other's plan."""
        values = self.payoffs.T @ plan if responder else self.payoffs @ plan
        for _, parent, sequences in reversed(self.choices[responder].values()):
            values[parent] += values[sequences].min() if responder else values[sequences].max()
        return values[0]

    def _constraints(self, seat: int) -> sparse.csr_array:
        """Times a plan, this gives 1 and then zeros: each choice shares out the probability that leads to it."""
        matrix = sparse.lil_array((len(self.choices[seat]) + 1, self.sizes[seat]))
        matrix[0, 0] = 1
        for row, (_, parent, sequences) in enumerate(self.choices[seat].values(), 1):
            matrix[row, parent], matrix[row, sequences] = -1, 1
        return matrix.tocsr()

    def equilibrium(self) -> np.ndarray:
        """A plan with which seat 0 does as well as it can against a best response."""
        own, other = self._constraints(0), self._constraints(1)
        found = optimize.linprog(
            -np.eye(1, self.sizes[0] + other.shape[0], self.sizes[0])[0],
            A_ub=sparse.hstack([-self.payoffs.T, other.T]),
            b_ub=np.zeros(self.sizes[1]),
            A_eq=sparse.hstack([own, sparse.csr_array((own.shape[0], other.shape[0]))]),
            b_eq=np.eye(1, own.shape[0])[0],
            bounds=[(0, None)] * self.sizes[0] + [(None, None)] * other.shape[0],
        )
        return found.x[: self.sizes[0]]


def trained_policy(stage: TrainingStage, positions: list[Any], steps: int) -> Network:
    """The positions have no forecast to learn, so the stage trains only its policy and its critic."""
    model = model_of("toepen", ToepenRules.read(RULES))
    trainees = [stage.trainees[role] for role in ("policy", "critic")]
    tables = [learners().PositionsTable(model, positions) for _ in range(THREADS)]
    plays = [lambda learner, table=table: learner.play(table, DEALS_PER_TURN) for table in tables]
    schedule = (stage.step_at(step, steps) for step in range(steps))
    for _ in learn(stage.learner_of, trainees, plays, schedule, SEED):
        pass
    return trainees[0].network


def measure(steps: int, seconds: float) -> dict[str, float]:
    """Seat 0's chance, by who sits in the two seats."""
    positions = list(starts())
    game, unsettled = SequenceForm(positions), trained_policy(self_play("toepen", SEED), positions, steps)
    policy = trained_policy(settling("toepen", unsettled, None, SEED), positions, SETTLING_FACTOR * steps)
    table = learners().PositionsTable(model_of("toepen", ToepenRules.read(RULES)), positions)
    response = trained_response(
        policy, None, lambda learner: learner.play(table, DEALS_PER_TURN, policy), seconds, SEED
    )
    first, second = game.plan(0, policy), game.plan(1, policy)
    return {
        "equilibrium | equilibrium": game.against_best_response(1, game.equilibrium()),
        "policy | policy": first @ game.payoffs @ second,
        "policy | exact response": game.against_best_response(1, first),
        "exact response | policy": game.against_best_response(0, second),
        "trained response | policy": game.plan(0, response, GREEDY) @ game.payoffs @ second,
        "exact response | policy before settling": game.against_best_response(0, game.plan(1, unsettled)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=1500, help="of self-play")
    parser.add_argument("--seconds", type=float, default=20, help="for the response")
    given = parser.parse_args()
    found = measure(given.steps, given.seconds)
    print("| leader | dealer | the leader's chance |\n| --- | --- | --- |")
    for players, chance in found.items():
        print(f"| {players} | {chance:.2%} |")


if __name__ == "__main__":
    main()
