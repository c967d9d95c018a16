"""How far Toepen's players can be exploited: trains one seat to win the match against a table of them.

    python bench/strength/best_response.py policy|easy [--players N] [--seconds S] [--expert-matches N]

`policy` is the network that `normal` and `expert` start each search from. The response begins as a copy of it, and is
trained for so much processor time. Wins are counted in whole matches that it did not learn from, before and after. A
response to the policy then meets the real `expert`.
"""

import argparse
import itertools
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from learning import Play, learners
from responding import GREEDY, trained_response

import knaves
from knaves.games.toepen import ToepenRules
from knaves.players._casual import CasualPlayer
from knaves.players._network import Network
from knaves.players.casual import network_action
from knaves.players.families import model_of, network_of
from knaves.support.intervals import share_interval

TRAINING_SEED, MEASURING_SEED = 20_268 << 20, 20_269 << 20
DEALS_PER_TURN = 8
# `easy` plays in Python, which is slow, so it gets fewer matches and smaller steps.
MATCHES = {"policy": 100_000, "easy": 1500}
DECISIONS_PER_STEP = {"policy": 6000, "easy": 1000}


class Table(NamedTuple):
    rules: dict[str, int]

    @property
    def model(self) -> Any:
        return model_of("toepen", ToepenRules.read(self.rules))

    def turns_against(self, rival: str) -> Play:
        table, policy = learners().TrainingTable(self.model), network_of("toepen", "policy")
        if rival == "policy":
            return lambda learner: learner.play(table, DEALS_PER_TURN, policy)
        deals, player = self._deals(), knaves.computer(rival, TRAINING_SEED)
        return lambda learner: learner.play_against(table, next(deals), player)

    def _deals(self) -> Iterator[knaves.Match]:
        for seed in itertools.count(TRAINING_SEED):
            match = knaves.new_match("toepen", seed, self.rules)
            while match.to_move is not None:
                yield match

    def wins(self, network: Network, sharpness: float, rival: str, matches: int) -> int:
        """How many matches the network wins."""
        seeds = range(MEASURING_SEED, MEASURING_SEED + matches)
        if rival == "policy":
            table, policy = learners().TrainingTable(self.model), network_of("toepen", "policy")
            return sum(learners().match_winners(table, network, sharpness, policy, seed) & 1 for seed in seeds)
        player = CasualPlayer(self.model, network, sharpness=sharpness, widest_gap=float("inf"))
        return sum(self._wins_match(partial(network_action, player), rival, seed) for seed in seeds)

    def _wins_match(self, choose: Callable[[knaves.View, int], str], level: str, seed: int) -> bool:
        match, rival = knaves.new_match("toepen", seed, self.rules), knaves.computer(level, seed)
        own, draws = seed % match.seats, itertools.count(seed << 16)
        while (seat := match.to_move) is not None:
            match.play(choose(match.view(seat), next(draws)) if seat == own else rival.choose(match.view(seat)))
        return own in match.winners


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rival", choices=MATCHES)
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=1200)
    parser.add_argument("--expert-matches", type=int, default=60)
    parser.add_argument("--save", type=Path, help="a file for the response's weights")
    given = parser.parse_args()
    table, policy = Table({"players": given.players}), network_of("toepen", "policy")

    def report(name: str, network: Network, sharpness: float, rival: str, matches: int) -> None:
        wins = table.wins(network, sharpness, rival, matches)
        low, high = share_interval(wins, matches) or (0, 1)
        print(f"{name} against {rival}: {wins / matches:.1%} ({low:.1%} to {high:.1%}) of {matches:,}", flush=True)

    report("the policy", policy, 1, given.rival, MATCHES[given.rival])
    forecast, play = network_of("toepen", "forecast"), table.turns_against(given.rival)
    response = trained_response(policy, forecast, play, given.seconds, TRAINING_SEED, DECISIONS_PER_STEP[given.rival])
    if given.save:
        given.save.write_bytes(response.to_bytes())
    report("the response", response, GREEDY, given.rival, MATCHES[given.rival])
    if given.rival == "policy" and given.expert_matches:
        report("the response", response, GREEDY, "expert", given.expert_matches)


if __name__ == "__main__":
    main()
