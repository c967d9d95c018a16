"""Takes the optimiser's steps. PyTorch keeps the weights in floats, and the network that plays gets them rounded."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from operator import methodcaller
from types import ModuleType
from typing import Any, NamedTuple

import torch
from building import compiled

from knaves.players._network import Network

THREADS = 2  # Each has its own tables, random numbers and gradient, so their timing changes nothing.
WEIGHT_DECAY = 0.01
MOMENTUM, SQUARES_MEMORY = 0.9, 0.998  # Adam's two betas.
MAGNET_STEPS = 300  # About how many steps a magnet lags behind.
EPSILON = 0.045  # Gradients are sums over a batch. An epsilon this large damps the rows that are rarely used.

Play = Callable[[Any], object]  # Has a learner play a few deals.


class OptimiserStep(NamedTuple):
    rate: float
    decisions: int
    settings: Mapping[str, float]  # Attributes of the learner.


@cache
def learners() -> ModuleType:
    return compiled("learners", ["-ffp-contract=fast", "-w", "-fno-strict-aliasing"])


class Trainee:
    """A network, its exact weights and their optimiser. `pace` multiplies each step's rate."""

    def __init__(
        self, network: Network, pace: float = 1, decay: float = WEIGHT_DECAY, momentum: float = MOMENTUM
    ) -> None:
        self.network, self.pace = network, pace
        self._rounded = torch.frombuffer(network.parameters, dtype=torch.int16)
        self._steps = torch.full(self._rounded.shape, float(learners().UNIT_STEPS))
        self._steps[: learners().FACTOR_COUNT] = learners().FACTOR_STEPS
        self.weights = self._rounded / self._steps
        self.gradients = [torch.zeros_like(self.weights) for _ in range(THREADS)]
        self.shares = [learners().TrainedNetwork(network, gradient.numpy()) for gradient in self.gradients]
        self.weights.grad = self.gradients[0]
        self._scratch = torch.empty_like(self.weights)
        self._optimiser = torch.optim.AdamW(
            [self.weights], betas=(momentum, SQUARES_MEMORY), eps=EPSILON, weight_decay=decay, maximize=True, fused=True
        )

    def randomised(self, seed: int) -> "Trainee":
        self.weights.normal_(0, 0.05, generator=torch.Generator().manual_seed(seed))
        self.weights[: learners().FACTOR_COUNT] *= 2.5
        self._round()
        return self

    def step(self, rate: float) -> None:
        for gradient in self.gradients[1:]:
            self.gradients[0] += gradient
        self._optimiser.param_groups[0]["lr"] = rate * self.pace
        self._optimiser.step()
        self._round()

    def _round(self) -> None:
        torch.mul(self.weights, self._steps, out=self._scratch)
        self._rounded.copy_(self._scratch.round_().clamp_(-32767, 32767))

    def state(self) -> dict[str, Any]:
        return {"weights": self.weights, "optimiser": self._optimiser.state_dict()}

    def restore(self, state: Mapping[str, Any]) -> None:
        self.weights.copy_(state["weights"])
        self._optimiser.load_state_dict(state["optimiser"])
        self._round()


class MagnetTrainee(Trainee):
    """A policy with a magnet: a copy whose weights are a running mean of its own."""

    def __init__(self, network: Network, magnet: Network) -> None:
        super().__init__(network, momentum=0.0)  # Momentum would widen the circles that the magnet damps.
        self.magnet = Trainee(magnet)

    def step(self, rate: float) -> None:
        super().step(rate)
        self.magnet.weights.lerp_(self.weights, 1 / MAGNET_STEPS)
        self.magnet._round()

    def state(self) -> dict[str, Any]:
        return super().state() | {"magnet": self.magnet.state()}

    def restore(self, state: Mapping[str, Any]) -> None:
        super().restore(state)
        self.magnet.restore(state["magnet"])


def _prepare_thread() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # The moments of unused rows decay into subnormal numbers, which are slow.


def learn(
    learner_of: Callable[..., Any],
    trainees: Sequence[Trainee],
    plays: Sequence[Play],
    steps: Iterable[OptimiserStep],
    seed: int,
) -> Iterator[float]:
    """Takes the steps with a thread for each play, and yields the mean error of each."""
    shares = [[trainee.shares[thread] for trainee in trainees] for thread in range(len(plays))]
    thread_learners = [learner_of(*own, seed=THREADS * seed + thread) for thread, own in enumerate(shares)]

    def gather(step: OptimiserStep, thread: int) -> None:
        learner = thread_learners[thread]
        for name, value in step.settings.items():
            setattr(learner, name, value)
        learner.decisions = learner.error = 0
        for share in shares[thread]:
            share.begin_batch()
        while learner.decisions < step.decisions / len(plays):
            plays[thread](learner)
        for share in shares[thread]:
            share.end_batch()

    with ThreadPoolExecutor(len(plays), initializer=_prepare_thread) as pool:
        for step in steps:
            list(pool.map(partial(gather, step), range(len(plays))))
            list(pool.map(methodcaller("step", step.rate), trainees))
            yield sum(each.error for each in thread_learners) / sum(each.decisions for each in thread_learners)
