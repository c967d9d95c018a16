"""How long the Knaves players think, and a compiled playout beside one through Python. Times are CPU time.

python bench/strength_speed.py
"""

import random
import statistics
from time import process_time

import knaves
from knaves.players.knaves.knowledge import read_knowledge
from knaves.players.knaves.search import EFFORTS, prepared_search

DEALS = 30


def compiled_playout() -> float:
    """Seconds for each playout of `normal`'s search for an opening lead, dealing and the policy included."""
    seconds = playouts = 0
    for seed in range(DEALS):
        view = knaves.new_match("knaves", seed).view(0)
        search = prepared_search(view, read_knowledge(view))
        start = process_time()
        search.best_card(seed, EFFORTS["normal"])
        seconds += process_time() - start
        playouts += search.playouts
    return seconds / playouts


def python_playout(choose) -> float:
    """Seconds to sample a world from the opening view and play it out through the Python interface."""
    view = knaves.new_match("knaves", 0, {"max_deals": 1}).view(0)
    start = process_time()
    for seed in range(10 * DEALS):
        match = view.sample(seed)
        while match.to_move is not None:
            match.play(choose(match))
    return (process_time() - start) / (10 * DEALS)


def thinking_times(level: str, deals: int) -> list[float]:
    times = []
    for seed in range(deals):
        match, player = knaves.new_match("knaves", seed, {"max_deals": 1}), knaves.computer(level)
        while match.to_move is not None:
            view, start = match.view(match.to_move), process_time()
            match.play(player.choose(view))
            times.append(process_time() - start)
    return times


if __name__ == "__main__":
    compiled, chance, easy = compiled_playout(), random.Random(1), knaves.computer("easy")
    print(f"a compiled playout by the policy: {compiled * 1e6:.1f} microseconds")
    for name, chooser in (
        ("at random", lambda match: chance.choice(match.legal_actions())),
        ("by easy", lambda match: easy.choose(match.view(match.to_move))),
    ):
        print(f"through Python, {name}: {python_playout(chooser) / compiled:.0f} times as long (target: 50)")
    for level, deals in (("normal", 10), ("expert", 2)):
        times = thinking_times(level, deals)
        print(f"{level}: {1000 * statistics.mean(times):.0f} ms a move on average, {1000 * max(times):.0f} ms at most")
