"""Plays one match between entrants, and spreads many numbered matches over workers."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from knaves.arena.bots import PlayerError
from knaves.arena.entrants import Entrant
from knaves.engine.shuffle import derive_seed
from knaves.games.deal import Deal
from knaves.matches.match import Match
from knaves.support.errors import KnavesError
from knaves.support.parallel import Workers
from knaves.support.text import quoted

Played = TypeVar("Played")

# Tasks are sized to take about this long. Handing one to a worker then costs little, and progress stays smooth.
TASK_SECONDS = 0.1


@dataclass
class PlayerFault(KnavesError):
    """A player went wrong in match `number`, counted from 0.

    To see it again, make the player with `seed` and give it its view at the end of `record`.
    """

    player: str
    problem: str
    number: int
    seat: int
    seed: int
    record: dict[str, Any]

    def __post_init__(self) -> None:
        self.args = (self.player, self.problem, self.number, self.seat, self.seed, self.record)

    def __str__(self) -> str:
        return f"in match {self.number + 1}, {self.player} (seat {self.seat}, seed {self.seed}) {self.problem}"


class TimeUsed(NamedTuple):
    """How many decisions each seat made, and how long they took together."""

    moves: list[int]
    seconds: list[float]


def player_seed(number: int, place: int) -> int:
    """The seed of the player at this place of the command line, in match `number`.

    It does not depend on the seed of the cards, so it tells nothing about them. It has 32 bits, as NumPy takes no more.
    """
    return derive_seed("player", number, place) >> 32


def play_match(
    match: Match, number: int, entrants: Sequence[Entrant], seeds: Sequence[int], *, one_deal: bool = False
) -> TimeUsed:
    """Plays on to the end of the match, or of the deal in play. `entrants` and their `seeds` are by seat."""
    used, first_deal, seat = TimeUsed([0] * match.seats, [0.0] * match.seats), match.deal, 0
    try:
        with ExitStack() as stack:
            players = []
            for seat, entrant in enumerate(entrants):
                players.append(stack.enter_context(entrant.seated(seeds[seat])))
            while match.to_move is not None and not (one_deal and first_deal.outcome):
                seat = match.to_move
                action, seconds = players[seat].timed_choice(match.view(seat))
                play_chosen(match, action)
                used.moves[seat] += 1
                used.seconds[seat] += seconds
            for seat, player in enumerate(players):
                player.finish(match.view(seat))
    except PlayerError as error:
        record = record_with_players(match, entrants)
        raise PlayerFault(entrants[seat].name, str(error), number, seat, seeds[seat], record) from None
    return used


def play_chosen(match: Match, action: str) -> None:
    """Like `match.play`, but an illegal action is the player's error."""
    try:
        match.play(action)
    except KnavesError as error:
        raise PlayerError(f"chose the illegal action {quoted(action)}: {error}") from None


def record_with_players(match: Match, entrants: Sequence[Entrant]) -> dict[str, Any]:
    return {**match.record(), "players": [entrant.name for entrant in entrants]}


def points_added(deal: Deal[Any]) -> tuple[int, ...]:
    """What a finished deal added to each seat's score."""
    return next(event for event in reversed(deal.events) if event.kind == "deal_over").values


def play_all(
    play: Callable[[int], Played], numbers: range, workers: Workers, until: Callable[[], bool] = lambda: False
) -> Iterator[Played]:
    """Yields `play(number)` for each number in order, up to the first `PlayerFault`, which is then raised.

    Once `until` is true, nothing more is yielded, but the matches under way are finished so that bots end cleanly.
    """
    task_size = 1

    def tasks() -> Iterator[range]:
        waiting = numbers
        while waiting and not until():
            task, waiting = waiting[:task_size], waiting[task_size:]
            yield task

    for results, seconds, fault in workers.map(partial(_play_task, play), tasks()):
        yield from takewhile(lambda _: not until(), results)
        if fault and not until():
            raise fault
        task_size = 1 + int(len(results) * min(2, TASK_SECONDS / max(seconds, 1e-6)))


def _play_task(play: Callable[[int], Played], numbers: range) -> tuple[list[Played], float, PlayerFault | None]:
    """A fault is returned and not raised, so that the matches before it still count."""
    start = time.perf_counter()
    results, fault = [], None
    try:
        for number in numbers:
            results.append(play(number))
    except PlayerFault as error:
        fault = error
    return results, time.perf_counter() - start, fault
