"""How far Toepen's players can be exploited: trains one seat against a table of them, and measures its lead.

    python bench/strength/best_response.py policy|easy [--seconds S]

`policy` is the network that `expert` starts each search from and plays out with. The response begins as a copy of it,
and learns to save lives, with the trainer's own method, for so much processor time. Its lead is in lives a deal over
the rivals' mean, in whole matches, on other deals than it learned from.
"""

import argparse
import itertools
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from train import SLOWEST_RATE, learn, learners

import knaves
from knaves.games.toepen import ToepenRules
from knaves.players.families import model_of, network_of

SEED = 20_268
FASTEST_RATE, TEMPERATURE = 1e-3, 0.02
DEALS_PER_TURN = 30
MEASURED_TURNS = {"policy": 10_000, "easy": 150}


def turns_against(rival: str) -> Callable[..., float]:
    """A function that has a learner play a few deals, and gives its mean lead."""
    table, easy = learners().TrainingTable(model_of("toepen", ToepenRules())), knaves.computer("easy", SEED)
    if rival == "policy":
        policy = network_of("toepen", "policy")
        return lambda learner, learning=True: learner.play(table, DEALS_PER_TURN, policy, learning) / DEALS_PER_TURN

    def deals() -> Iterator[tuple[knaves.Match, int]]:
        for number in itertools.count():
            match = knaves.new_match("toepen", SEED + number)
            while match.to_move is not None:
                yield match, number % match.seats

    dealt = deals()
    return lambda learner, learning=True: statistics.mean(
        learner.play_against(table, *next(dealt), easy, learning) for _ in range(DEALS_PER_TURN)
    )


def schedule(seconds: float, decisions: int) -> Iterator[dict[str, float]]:
    end = time.process_time() + seconds
    while (left := (end - time.process_time()) / seconds) > 0:
        rate = SLOWEST_RATE + FASTEST_RATE * left
        yield {
            "rate": rate,
            "temperature": TEMPERATURE * left,
            "exploration": 0.04 * left,
            "trace": 0.7,
            "for_points": True,
            "decisions": decisions,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rival", choices=MEASURED_TURNS)
    parser.add_argument("--seconds", type=float, default=600)
    given = parser.parse_args()
    networks = [network_of("toepen", role) for role in ("policy", "critic")]
    play = turns_against(given.rival)

    def report(name: str) -> None:
        judge = learners().ActorCritic(*map(learners().TrainedNetwork, networks), SEED + 1)
        leads = [play(judge, learning=False) for _ in range(MEASURED_TURNS[given.rival])]
        margin = 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
        print(
            f"{name}: {statistics.mean(leads):+.3f} ± {margin:.3f} over {len(leads) * DEALS_PER_TURN:,} deals",
            flush=True,
        )

    report("before training")
    errors = schedule(given.seconds, 6000 if given.rival == "policy" else 1000)
    steps = sum(1 for _ in learn(learners().ActorCritic, networks, [play], errors, SEED))
    report(f"after {steps:,} steps")


if __name__ == "__main__":
    main()
