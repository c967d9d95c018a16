"""The trainer's own backpropagation beside PyTorch's, on the same decisions and one thread.

    python bench/speed/gradients.py

Both time a forward and a backward pass. PyTorch is given its whole batch as ready-made tensors, which favours it: a
trainer that used it would also have to make those, and would still need the compiled forward pass to play.
"""

import statistics
import sys
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from learning import Trainee, learners

from knaves.games import GAMES
from knaves.players.families import model_of, network_of

SEED = 20_271
DECISIONS = 3000  # One thread's share of a step.
REPEATS = 15
HIDDEN, TOP = 64, 32
UNIT_CEILING = 64


def bags(lists: list[dict[str, Any]]) -> tuple[torch.Tensor, torch.Tensor]:
    rows = [row for each in lists for row in each["rows"][: each["size"]]]
    return torch.tensor(rows), torch.tensor([0, *accumulate(each["size"] for each in lists[:-1])])


class TorchBatch:
    """The network of `knaves/players/forward.h` in floats, for a batch of decisions."""

    def __init__(self, decisions: list[dict[str, Any]]) -> None:
        groups, options, group_owners, option_owners, option_sources = [], [], [], [], []
        for number, decision in enumerate(decisions):
            for group in decision["group_of"]:
                option_sources.append(number if group < 0 else len(decisions) + len(groups) + group)
            groups += decision["groups"][: decision["group_count"]]
            options += decision["options"][: decision["option_count"]]
            group_owners += [number] * decision["group_count"]
            option_owners += [number] * decision["option_count"]
        self._tables, self._groups, self._options = map(bags, ([each["table"] for each in decisions], groups, options))
        self._indexes = [torch.tensor(each) for each in (group_owners, option_owners, option_sources)]

    def gradient(self, trainee: Trainee) -> torch.Tensor:
        """That of half the sum of the squared scores."""
        sizes = [HIDDEN * HIDDEN, HIDDEN * HIDDEN, HIDDEN * TOP, TOP, HIDDEN, TOP]
        sizes += [trainee.network.option_rows * HIDDEN, trainee.network.wide_rows * 2 * HIDDEN]
        parts = [part.requires_grad_() for part in trainee.weights.detach().split(sizes)]
        summary, context, top = (part.view(HIDDEN // 2, -1, 2).transpose(1, 2).flatten(0, 1) for part in parts[:3])
        output, summary_bias, top_bias = parts[3:6]
        option_rows, wide_rows = parts[6].view(-1, HIDDEN), parts[7].view(-1, 2 * HIDDEN)
        group_owners, option_owners, option_sources = self._indexes

        def summed(rows: torch.Tensor, chosen: tuple[torch.Tensor, torch.Tensor]) -> torch.Tensor:
            return functional.embedding_bag(chosen[0], rows, chosen[1], mode="sum")

        tables = summed(wide_rows, self._tables)
        groups = summed(wide_rows, self._groups) + tables.index_select(0, group_owners)
        pools = torch.zeros(len(tables), HIDDEN).index_add(0, group_owners, groups[:, :HIDDEN].relu())
        contexts = (pools @ summary + summary_bias).relu() @ context
        own = torch.cat([tables[:, HIDDEN:], groups[:, HIDDEN:]]).index_select(0, option_sources)
        hidden = (summed(option_rows, self._options) + own + contexts.index_select(0, option_owners)).relu()
        top_units = (hidden @ top + top_bias).relu()
        top_units.data.clamp_(max=UNIT_CEILING)  # Through `data`, because our backpropagation ignores the ceiling too.
        scores = top_units @ output
        return torch.cat(torch.autograd.grad(scores.square().sum() / 2, parts))


def both_ways(family: str, decisions: int) -> tuple[Callable[[], torch.Tensor], Callable[[], torch.Tensor]]:
    """Our function for the gradient of the family's policy on some decisions of self-play, and PyTorch's."""
    trainee = Trainee(network_of(family, "policy"))
    table = learners().TrainingTable(model_of(family, GAMES[family].rules()))
    batch = learners().DecisionBatch(table, trainee.network, decisions, SEED)
    torch_batch = TorchBatch(list(batch))

    def ours() -> torch.Tensor:
        trainee.shares[0].begin_batch()
        batch.add_gradient(trainee.shares[0])
        trainee.shares[0].end_batch()
        return trainee.gradients[0]

    return ours, lambda: torch_batch.gradient(trainee)


def seconds(run: Callable[[], object]) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def main() -> None:
    torch.set_num_threads(1)
    ways = {family: both_ways(family, DECISIONS) for family in ("knaves", "toepen", "knight")}
    print("| policy | ours, µs a decision | PyTorch's time over ours: median (range) | difference of the gradients |")
    print("| --- " * 4 + "|")
    for family, (ours, theirs) in ways.items():
        difference = (ours() - theirs()).norm() / theirs().norm()
        times = [(seconds(ours), seconds(theirs)) for _ in range(REPEATS)]
        ratios, own = [other / own for own, other in times], statistics.median(own for own, _ in times)
        spread = f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"| {family} | {1e6 * own / DECISIONS:.1f} | {spread} | {difference:.1%} |")


if __name__ == "__main__":
    main()
