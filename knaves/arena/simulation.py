"""Plays a record on from its end many times, each time with its unseen cards dealt afresh."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from knaves.arena.bots import DEFAULT_MOVE_LIMIT
from knaves.arena.entrants import Entrant, close_bots, find_entrant
from knaves.arena.formatting import rounded, rounded_interval
from knaves.arena.playing import play_all, play_match, player_seed, points_added
from knaves.engine.cards import spell_hand
from knaves.engine.shuffle import derive_seed
from knaves.matches.match import checked_seed, whole_number
from knaves.matches.reading import Reading
from knaves.matches.records import read_record
from knaves.matches.to_text import tidy_record
from knaves.support.errors import KnavesError, NotationError
from knaves.support.intervals import Mean, share_interval
from knaves.support.parallel import Workers, start_workers
from knaves.support.rows import ResultRow
from knaves.support.text import quoted

MAX_RUNS = 10**9


class SimulatedRun(NamedTuple):
    """One playing of the record to its end. Each tuple is by seat."""

    run: int  # Counted from 1.
    hands: tuple[str, ...]  # What each seat held where the record ends.
    points: tuple[int, ...]  # What the deal added to each score.
    total_points: tuple[int, ...]  # The same for that deal and all later ones together.
    wins: tuple[bool, ...]


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """It is sent to the workers, so it holds the record as JSON text, which each worker reads once."""

    record: str
    entrants: Sequence[Entrant]  # By seat.
    count: int
    seed: int
    whole_match: bool

    @classmethod
    def read(
        cls, reading: Reading, players: Sequence[str], *, count: object, until: object, seed: object, move_limit: float
    ) -> "Simulation":
        """Checks a user's request."""
        match = reading.match
        if until not in ("deal", "match"):
            raise NotationError(f"until is 'deal' or 'match', not {quoted(until)}")
        if reason := _why_no_start(reading):
            raise KnavesError(f"the record cannot be played on: {reason}")
        if match.to_move is None:
            raise KnavesError("there is nothing to simulate: the record's match is over")
        if len(players) not in (1, match.seats):
            raise KnavesError(f"the record has {match.seats} seats: give one player for all, or one each")
        return cls(
            record=json.dumps(tidy_record(reading)),
            entrants=[find_entrant(players[seat % len(players)], move_limit) for seat in range(match.seats)],
            count=whole_number(count, "the count", range(1, MAX_RUNS + 1)),
            seed=checked_seed(seed),
            whole_match=until == "match",
        )

    def play(self, workers: Workers) -> Iterator[SimulatedRun]:
        try:
            yield from play_all(self._play_run, range(self.count), workers)
        finally:
            close_bots(self.entrants)

    def _play_run(self, number: int) -> SimulatedRun:
        # Neither the world nor the players' seeds depend on the record's actions, so that two records which differ only
        # in their last action are played in the same worlds. With 53 bits, any JSON reader keeps the seed exact.
        reading = _reading(self.record)
        match = reading.redealt(derive_seed(self.seed, "simulate", number) >> 11)
        # In some worlds the record's last action may have ended the deal, which is then not the match's current one.
        seats, deal = range(match.seats), match.deals[len(reading.match.deals) - 1]
        hands = tuple(spell_hand(deal.hand(seat), match.game.ranks) for seat in seats)
        is_out = [deal.turn_rules.is_out(match.view_of(deal, seat), seat) for seat in seats]
        seeds = [player_seed(number, seat) for seat in seats]
        if self.whole_match or not deal.outcome:
            play_match(match, number, self.entrants, seeds, one_deal=not self.whole_match)
        played = [each for each in match.deals[deal.standing.deal_number - 1 :] if each.outcome]
        points, totals = points_added(deal), tuple(map(sum, zip(*map(points_added, played), strict=True)))
        if self.whole_match:
            winners = match.winners
        else:
            best = (min if match.game.points_are_lost else max)(points[seat] for seat in seats if not is_out[seat])
            winners = tuple(seat for seat in seats if points[seat] == best and not is_out[seat])
        return SimulatedRun(number + 1, hands, points, totals, tuple(seat in winners for seat in seats))

    def run_row(self, run: SimulatedRun) -> ResultRow:
        row = ResultRow(run=run.run, hands=list(run.hands), points=list(run.points), wins=list(run.wins))
        if self.whole_match:
            row["total_points"] = list(run.total_points)
        return row

    def seat_rows(self, runs: Iterable[SimulatedRun]) -> list[ResultRow]:
        """A summary for each seat, made in constant memory."""
        seats, count = range(len(self.entrants)), 0
        points, totals, wins = [Mean() for _ in seats], [Mean() for _ in seats], [0 for _ in seats]
        for run in runs:
            count += 1
            for seat in seats:
                points[seat].add_round([run.points[seat]])
                totals[seat].add_round([run.total_points[seat]])
                wins[seat] += run.wins[seat]
        rows = []
        for seat in seats if count else ():
            row = ResultRow(seat=seat, player=self.entrants[seat].name, count=count)
            row.update(points=rounded(points[seat].value), points_interval=rounded_interval(points[seat].interval))
            row.update(
                wins=rounded(wins[seat] / count), wins_interval=rounded_interval(share_interval(wins[seat], count))
            )
            if self.whole_match:
                row["total_points"] = rounded(totals[seat].value)
                row["total_points_interval"] = rounded_interval(totals[seat].interval)
            rows.append(row)
        return rows


def _why_no_start(reading: Reading) -> str | None:
    """Why the scores or the dealer of the deal in play are not known. Only that deal's own cards are dealt afresh."""
    written, deals = reading.written, reading.match.deals
    if len(deals) > 1:
        return reading.known(deals[-2]).why_no_scores() or reading.known_at_end().why_no_turn()
    has_no_dealer = written.deals and written.dealer is None and written.game.first_dealer is None
    return reading.known_at_end().why_no_turn() if has_no_dealer else None


@lru_cache(maxsize=4)
def _reading(record: str) -> Reading:
    return read_record(record)


def simulate(
    record: Mapping[str, Any] | str,
    players: str | Sequence[str],
    count: int = 1000,
    seed: int | None = 0,
    *,
    until: str = "deal",
    each: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    move_limit: float = DEFAULT_MOVE_LIMIT,
) -> list[ResultRow]:
    """Plays a record on to the end of its `deal` or `match`, `count` times, with the unseen cards dealt afresh.

    `players` are as in the arena: one for all seats, or one each. The rows are those of `knaves simulate --json`, as
    dicts whose fields are also attributes: one for each seat, or with `each` for each run. They depend on the seed, and
    not on `jobs` (None for a process on each core) or a Dask `scheduler`.

    >>> rows = simulate("toepen \\n deal TS,TH,TD,TC ? ?", ["easy"], count=20)
    >>> [(row.seat, row.count) for row in rows], rows[0].wins
    ([(0, 20), (1, 20), (2, 20)], 1.0)
    """
    names = [players] if isinstance(players, str) else players
    if not isinstance(names, Sequence) or not all(isinstance(name, str) for name in names):
        raise KnavesError("each player is a text: a level, module:name or exec:COMMAND")
    if isinstance(move_limit, bool) or not isinstance(move_limit, int | float) or not move_limit > 0:
        raise KnavesError(f"the move limit must be more than 0 seconds, not {quoted(move_limit)}")
    simulation = Simulation.read(read_record(record), names, count=count, until=until, seed=seed, move_limit=move_limit)
    with start_workers(jobs, scheduler) as workers:
        runs = simulation.play(workers)
        return list(map(simulation.run_row, runs)) if each else simulation.seat_rows(runs)
