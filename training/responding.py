"""Trains a best response: how seat 0 does best against rivals who do not change."""

import time
from collections.abc import Iterator

from learning import OptimiserStep, Play, Trainee, learn, learners
from train import FORECAST_PACE, SLOWEST_RATE, fresh_trainee

from knaves.players._network import Network
from knaves.players.families import blank_network, family_of

FASTEST_RATE, CRITIC_PACE = 6e-4, 2.5
WARM_UP = 0.05  # For this share of the time the policy stands still, while the new critic learns what things are worth.
FINAL_COOLING = 0.25  # The share of the policy's temperature that is left at the end.
GREEDY = 1000  # With this sharpness a response takes its favourite action.


def trained_response(
    policy: Network, forecast: Network | None, play: Play, seconds: float, seed: int, decisions: int = 4000
) -> Network:
    """Starts from copies of Toepen's networks, and trains them on one thread for so much processor time."""

    def copied(network: Network, role: str, pace: float) -> Trainee:
        return Trainee(learners().with_more_rows(network, blank_network("toepen", role)), pace)

    actor, critic = copied(policy, "policy", 0), fresh_trainee("toepen", "critic", seed)
    critic.pace, end = CRITIC_PACE, time.process_time() + seconds

    def steps() -> Iterator[OptimiserStep]:
        while (left := (end - time.process_time()) / seconds) > 0:
            actor.pace = left < 1 - WARM_UP
            temperature = family_of("toepen").temperature * (FINAL_COOLING + (1 - FINAL_COOLING) * left)
            settings = {"temperature": temperature, "exploration": 0.005 + 0.03 * left}
            yield OptimiserStep(SLOWEST_RATE + FASTEST_RATE * left, decisions, settings)

    trainees = [actor, critic, *([copied(forecast, "forecast", 4 * FORECAST_PACE)] if forecast else [])]
    for _ in learn(learners().BestResponse, trainees, [play], steps(), seed):
        pass
    return actor.network
