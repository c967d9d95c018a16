"""Trains a best response: how seat 0 does best against rivals who do not change."""

import time
from collections.abc import Iterator

from learning import OptimiserStep, Play, Trainee, learn, learners
from train import CRITIC_WARM_UP, FORECAST_PACE, SLOWEST_RATE, copied, fresh_trainee

from knaves.players._network import Network
from knaves.players.families import family_of

FASTEST_RATE, CRITIC_PACE = 6e-4, 2.5
FINAL_COOLING = 0.25  # The share of the policy's temperature that is left at the end.
GREEDY = 1000  # With this sharpness a response takes its favourite action.


def trained_response(
    policy: Network, forecast: Network | None, play: Play, seconds: float, seed: int, decisions: int = 4000
) -> Network:
    """Starts from copies of Toepen's networks, and trains them on one thread for so much processor time."""
    actor, critic = Trainee(copied("toepen", "policy", policy), 0), fresh_trainee("toepen", "critic", seed)
    critic.pace, end = CRITIC_PACE, time.process_time() + seconds

    def steps() -> Iterator[OptimiserStep]:
        while (left := (end - time.process_time()) / seconds) > 0:
            actor.pace = left < 1 - CRITIC_WARM_UP
            temperature = family_of("toepen").temperature * (FINAL_COOLING + (1 - FINAL_COOLING) * left)
            settings = {"temperature": temperature, "exploration": 0.005 + 0.03 * left}
            yield OptimiserStep(SLOWEST_RATE + FASTEST_RATE * left, decisions, settings)

    trainees = [actor, critic]
    if forecast:
        trainees.append(Trainee(copied("toepen", "forecast", forecast), 4 * FORECAST_PACE))
    for _ in learn(learners().BestResponse, trainees, [play], steps(), seed):
        pass
    return actor.network
