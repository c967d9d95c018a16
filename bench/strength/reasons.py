"""Checks the figures in the reasons of advice against fresh playouts.

    python bench/strength/reasons.py [GAME]... [--reasons N] [--worlds N] [--seed N] [--show]

`casual` plays seeded matches. At decisions drawn at random, the reasons of the best action and of up to two others are
taken, if they name a cause or give a figure. Their actions are then played out in new worlds by a loop in Python, and
`recounts.py` counts from the events. Only the rules, the sampler of worlds and the networks are shared with the search.

A figure is *off* if it is further from the fresh one than its rounding and three standard errors allow. A cause is
*reversed* if the fresh playouts show the opposite difference, by 2.5 standard errors. The exit status is 1 if any cause
is reversed, or more than 1% of the figures are off.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, pvariance, quantiles
from types import ModuleType

sys.path.insert(0, str(Path(__file__).parents[2] / "training"))

from building import compiled
from recounts import RECOUNTS, Recount, Turn

import knaves
from knaves.players.advice import ADVICE_WORK
from knaves.players.base import fair_actions
from knaves.players.phrases import Average, Frequency, Measure
from knaves.players.reasons import Reason
from knaves.players.search import prepared_worlds

# Chances to knock and to call are many and much alike, so fewer of them are taken.
SHARES_BY_PHASE = {"knock": 0.02, "call": 0.02, "exchange": 0.05, "answer": 0.2, "challenge": 0.5}
USUAL_SHARE = 0.1
DEALS_PER_MATCH = 4


@dataclass
class Tally:
    reasons: int = 0
    figures: int = 0
    off: int = 0
    causes: int = 0
    reversed: int = 0
    frequency_errors: list[float] = field(default_factory=list)


def decisions(game: str, random: Random) -> Iterator[knaves.Match]:
    for seed in count(random.getrandbits(30)):
        match, player = knaves.new_match(game, seed), knaves.computer("casual", seed)
        while match.to_move is not None and len(match.deals) <= DEALS_PER_MATCH:
            view = match.view(match.to_move)
            if len(fair_actions(view)) > 1 and random.random() < SHARES_BY_PHASE.get(view.phase, USUAL_SHARE):
                yield match
            match.play(player.choose(view))


def figures_of(reason: Reason) -> list[Frequency | Average]:
    """The figures that the text shows."""
    return [
        value
        for sentence in reason.sentences
        for name, value in sentence.blanks
        if isinstance(value, Frequency | Average) and f"{{{name}}}" in sentence.template
    ]


def play_out(
    helper: ModuleType, match: knaves.Match, actions: set[str], worlds: int, random: Random
) -> dict[str, list[Recount]]:
    view, history = match.view(match.to_move), match.deal.actions()
    networks = helper.NetworkChoices(prepared_worlds(view, ADVICE_WORK, random.getrandbits(64))[0])
    found: dict[str, list[Recount]] = {action: [] for action in actions}
    for _ in range(worlds):
        start = match.game.start_deal(view.rules, match.deal.standing, networks.next_layout(), random.getrandbits(60))
        assert all(map(start.take, history))
        for first in sorted(actions):
            deal, action, turns = start.copy(), first, []
            networks.restart()
            while True:
                turns.append(Turn(deal.to_move, action, deal.hands, deal.legal))
                networks.remember(deal, action)
                assert deal.take(action)
                if deal.to_move is None:
                    break
                action = networks.choose(deal, random.random())
            found[first].append(RECOUNTS[view.game](view, turns, deal.events[len(start.events) :], start, deal))
    return found


def recounted(playouts: dict[str, list[Recount]], measure: Measure, action: str, baseline: str | None) -> list[float]:
    """The measure in each world, less the same after the baseline action if there is one."""
    name, *arguments = measure
    values = [getattr(playout, name)(*arguments) for playout in playouts[action]]
    if baseline is None:
        return values
    return [own - other for own, other in zip(values, recounted(playouts, measure, baseline, None), strict=True)]


def check(reason: Reason, playouts: dict[str, list[Recount]], tally: Tally) -> None:
    tally.reasons += 1
    for figure in figures_of(reason):
        is_frequency = isinstance(figure, Frequency)
        values = recounted(playouts, figure.measure, figure.action, None if is_frequency else figure.baseline)
        error = abs(figure.shown - abs(fmean(values)))
        rounding = 0.5 / figure.steps if is_frequency else 0.5 * 10**-figure.decimals
        noise = sqrt((pvariance(values) + 1 / len(values)) * (1 / len(values) + 1 / figure.worlds))
        tally.figures += 1
        tally.frequency_errors += [error] * is_frequency
        if error > rounding + 3 * noise:
            tally.off += 1
            print(f"off: {figure.measure} is {fmean(values):.2f}, in: {reason}")
    for cause in reason.causes:
        gains = recounted(playouts, cause.measure, *reason.compared) if cause.direction else [0]
        tally.causes += 1
        if fmean(gains) * cause.direction < -2.5 * sqrt(pvariance(gains) / len(gains)):
            tally.reversed += 1
            print(f"reversed: {cause.measure} gains {fmean(gains):+.2f}, in: {reason}")


def check_game(helper: ModuleType, game: str, given: argparse.Namespace) -> Tally:
    tally, random = Tally(), Random(f"{game} {given.seed}")
    for match in decisions(game, random):
        best, *others = dict.fromkeys(each.reason for each in knaves.advise(match.view(match.to_move)))
        others = [reason for reason in others if reason.causes or figures_of(reason)]
        chosen = [best] * bool(best.causes or figures_of(best)) + random.sample(others, min(len(others), 2))
        chosen = chosen[: given.reasons - tally.reasons]
        actions = {figure.action for reason in chosen for figure in figures_of(reason)}
        actions |= {action for reason in chosen for action in reason.compared or ()}
        playouts = play_out(helper, match, actions, given.worlds, random) if actions else {}
        for reason in chosen:
            faults = tally.off + tally.reversed
            check(reason, playouts, tally)
            if tally.off + tally.reversed > faults:
                print(f"at: {json.dumps(match.record())}")
            if given.show:
                print(f"    {reason}")
        if tally.reasons == given.reasons:
            break
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", default=list(RECOUNTS))
    parser.add_argument("--reasons", type=int, default=200, help="for each game")
    parser.add_argument("--worlds", type=int, default=400, help="in which each action is played out afresh")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print every reason")
    given = parser.parse_args()
    helper = compiled("../bench/strength/_network_choices")
    tallies = {game: check_game(helper, game, given) for game in given.games}
    print("| game | reasons | figures | off | causes | reversed | a frequency's error: median | 95th percentile |")
    print("| --- " * 8 + "|")
    for game, tally in tallies.items():
        errors = tally.frequency_errors
        cells = (tally.reasons, tally.figures, tally.off, tally.causes, tally.reversed)
        print(f"| {game} | {' | '.join(map(str, cells))} | {median(errors):.3f} | {quantiles(errors, n=20)[-1]:.3f} |")
    return any(tally.reversed or tally.off > tally.figures / 100 for tally in tallies.values())


if __name__ == "__main__":
    sys.exit(main())
