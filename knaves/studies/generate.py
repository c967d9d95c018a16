"""Finds many different studies, with the same result on any number of workers, and stops when no new ones come."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import count

from knaves.studies.mining import Find, Rejection, Request, mine_batch, shape
from knaves.studies.study import Study
from knaves.studies.themes import taught
from knaves.studies.titles import THEMES
from knaves.support.errors import KnavesError
from knaves.support.parallel import Workers
from knaves.support.text import counted, listed

SIZES = {"knaves": range(2, 10), "toepen": range(2, 5)}
# A pack of this many studies, with their records, still fits the size limit for reading a file.
MAX_COUNT = 15_000
# The number of deals in one task for a worker, by the number of cards in a hand.
BATCH_DEALS = {2: 200, 3: 200, 4: 200, 5: 200, 6: 200, 7: 100, 8: 50, 9: 20}
# Progress is judged after each round of this many tasks.
ROUND_BATCHES = 100
# The search gives up once it has found nothing for this many times its average wait between finds.
PATIENCE = 12
# With more than SPENT_REPEATS repeats for each new study, few studies are left. The search then goes on only if
# SPENT_ROUNDS more rounds would finish it.
SPENT_REPEATS = 4
SPENT_ROUNDS = 3
# A round with TELLING_REPEATS repeats gives an estimate of how many studies are left. The search gives up if it needs
# SUPPLY_MARGIN times as many.
TELLING_REPEATS = 100
SUPPLY_MARGIN = 20


class Exhausted(Exception):
    """The request might be sound, but the deals have stopped yielding new studies, or the pack is full."""


def check_request(request: Request) -> None:
    """Refuses what no deal can give."""
    game, cards, _, depth, theme = request
    sizes = SIZES[game]
    if cards not in sizes:
        raise KnavesError(f"a study of {game} has from {sizes[0]} to {sizes[-1]} cards a hand, not {cards}")
    if depth is not None and not 1 <= depth < cards:
        raise KnavesError(
            f"no study of {cards} cards has choice depth {depth}: it is at least 1, and at most {cards - 1}, "
            "as the last card is no choice"
        )
    if theme is not None and game not in THEMES[theme].games:
        offered = [name for name in THEMES if game in THEMES[name].games]
        raise KnavesError(f"{game} has no theme {theme}: its themes are {listed(offered)}")


def fresh_finds(request: Request, wanted: int, workers: Workers) -> Iterator[Find]:
    """`wanted` finds, no two of the same `shape`, in the order of their deals. Raises Exhausted if they run out."""
    size = BATCH_DEALS[request.cards]
    batches = workers.map(partial(mine_batch, request), (range(start, start + size) for start in count(0, size)))
    shapes: set[Hashable] = set()
    rejections: Counter[Rejection] = Counter()
    new = last_fruitful = 0
    for number, (finds, rejected) in enumerate(batches, start=1):
        rejections += rejected
        for find in finds:
            if (key := shape(find.study.position)) in shapes:
                rejections[Rejection.REPEAT] += 1
                continue
            shapes.add(key)
            new, last_fruitful = new + 1, number
            yield find
            if len(shapes) == wanted:
                return
            if len(shapes) == MAX_COUNT:
                raise Exhausted("a pack holds no more")
        if number % ROUND_BATCHES == 0:
            barren = not new and (number - last_fruitful) * len(shapes) >= PATIENCE * last_fruitful
            if barren or _out_of_reach(wanted - len(shapes), len(shapes), new, rejections[Rejection.REPEAT]):
                raise Exhausted(_round_summary(ROUND_BATCHES * size, new, rejections))
            new, rejections = 0, Counter()


def _out_of_reach(missing: int, found: int, new: int, repeats: int) -> bool:
    """Whether too few studies are left. Their number is estimated from the last round as `found * new / repeats`."""
    if repeats > SPENT_REPEATS * new and missing > SPENT_ROUNDS * new:
        return True
    return repeats >= TELLING_REPEATS and missing * repeats > SUPPLY_MARGIN * found * new


def _round_summary(deals: int, new: int, rejections: Counter[Rejection]) -> str:
    reasons = "; ".join(f"{reason.value}: {rejections[reason]:,}" for reason in Rejection if rejections[reason])
    return f"the last {deals:,} deals gave {counted(new, 'new study', 'new studies')} ({reasons})"


def generate(request: Request, wanted: int, workers: Workers) -> Iterator[Study]:
    used_titles: Counter[str] = Counter()
    return (taught(*find, used_titles) for find in fresh_finds(request, wanted, workers))
