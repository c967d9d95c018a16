"""The strength table: whole matches of each level against the one below, and of `normal` against simple habits.

    python bench/strength/levels.py [TABLE]... [--only PLAYER:RIVAL] [--scale X] [--jobs N]

One player meets as many of its rival as fill the table, with the seats rotated over the same deals. A rival that is
named after an action takes it whenever it can, and otherwise plays as `casual`. Times are processor time. A game's
ladder of ratings follows if all its levels have played.
"""

import argparse
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import knaves
from knaves.arena.entrants import LocalEntrant
from knaves.arena.ratings import Results, ratings
from knaves.arena.scores import MAX_PARTS, Standings
from knaves.arena.tournament import Tournament
from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players import LEVELS
from knaves.support.parallel import Workers, start_workers

SEED = 20_272  # Used for nothing else, and never in tuning.
TABLES = {game: (game, {}) for game in GAMES} | {"cafe": ("toepen", dict(CAFE))}
TABLES |= {f"toepen{players}": ("toepen", {"players": players}) for players in (2, 4, 8)}


class Comparison(NamedTuple):
    table: str
    player: str
    rival: str
    matches: int


COMPARISONS = (
    *(Comparison(table, "easy", "random", 240) for table in TABLES),
    *(Comparison(table, "casual", "easy", 300) for table in GAMES),
    *(Comparison(table, "normal", "casual", 90) for table in GAMES),
    *(Comparison(table, "expert", "normal", 120 if table == "rush" else 24) for table in GAMES),
    *(Comparison(table, "normal", "easy", 48) for table in TABLES if table not in GAMES),
    *(Comparison("toepen", "normal", habit, 30) for habit in ("knock", "fold", "exchange", "challenge")),
)


@dataclass(frozen=True)
class Habitual:
    habit: str
    seed: int

    def choose(self, view: knaves.View) -> str:
        return self.habit if self.habit in view.legal else knaves.computer("casual", self.seed).choose(view)


def entrant(name: str) -> LocalEntrant:
    return LocalEntrant(name, partial(knaves.computer if name in LEVELS else Habitual, name), clock=time.process_time)


def played(comparison: Comparison, scale: float, workers: Workers) -> Standings:
    game, rules = TABLES[comparison.table]
    seats = GAMES[game].rules.read(rules).seats
    matches = seats * max(round(comparison.matches * scale / seats), 2)
    names = [comparison.player, *[comparison.rival] * (seats - 1)]
    standings = Standings.at_start(names)
    for outcome in Tournament(game, list(map(entrant, names)), matches, SEED, rules).play(workers):
        standings.add(outcome)
    return standings.with_pending_counted()


def table_row(comparison: Comparison, standings: Standings) -> str:
    own, *rivals = standings.scores
    matches, sign = own.matches, -1 if TABLES[comparison.table][0] == "toepen" else 1
    spread = " to ".join(f"{end:+.1f}" for end in sorted(sign * end for end in own.margin.interval or ()))
    cells = (
        *comparison[:3],
        matches,
        f"{own.wins / matches:.0%} ({own.interval[0]:.0%} to {own.interval[1]:.0%})",
        f"{sum(rival.wins for rival in rivals) / len(rivals) / matches:.0%}",
        f"{sign * own.margin.value:+.1f} ({spread})",
        f"{1000 * own.seconds_per_move:.2f}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def ladder_row(game: str, rungs: dict[Comparison, Standings]) -> str:
    """The levels' ratings, by the arena's method, from the matches of each against the one below."""
    parts: list[Results] = [[[0.0] * len(LEVELS) for _ in LEVELS] for _ in range(MAX_PARTS)]
    for comparison, standings in rungs.items():
        player, rival = LEVELS.index(comparison.player), LEVELS.index(comparison.rival)
        for part, (own, *others) in zip(parts, standings.parts, strict=False):
            part[player][rival] += sum(own)
            part[rival][player] += sum(other[0] for other in others)
    found = ratings(parts)
    easy = found[LEVELS.index("easy")].value
    cells = [
        f"{value - easy:+.0f}" + (f" ± {interval[1] - value:.0f}" if interval else "") for value, interval in found
    ]
    return f"| {game} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("--only", action="append", choices=sorted({":".join(each[1:3]) for each in COMPARISONS}))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every number of matches")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    print("| table | player | against | matches | wins | each rival wins | lead at the end | ms a move |")
    print("| --- " * 8 + "|")
    ladders: dict[str, dict[Comparison, Standings]] = defaultdict(dict)
    with start_workers(given.jobs) as workers:
        for comparison in COMPARISONS:
            if comparison.table in given.tables and (not given.only or ":".join(comparison[1:3]) in given.only):
                standings = played(comparison, given.scale, workers)
                print(table_row(comparison, standings), flush=True)
                if comparison.rival in LEVELS:
                    ladders[comparison.table][comparison] = standings
    print(f"\n| game | {' | '.join(LEVELS)} |\n" + "| --- " * (len(LEVELS) + 1) + "|")
    for game, rungs in ladders.items():
        if len(rungs) == len(LEVELS) - 1:
            print(ladder_row(game, rungs))


if __name__ == "__main__":
    main()
