"""The strength table: whole matches of each level against the one below, and of `expert` against simple habits.

    python bench/strength/levels.py [TABLE]... [--only PLAYER:RIVAL] [--scale X] [--jobs N]

One player meets as many of its rival as fill the table, with the seats rotated over the same deals. A rival that is
named after an action takes it whenever it can, and otherwise plays as `normal`. Times are processor time.
"""

import argparse
import time
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import knaves
from knaves.arena.entrants import LocalEntrant
from knaves.arena.scores import tally
from knaves.arena.tournament import Tournament
from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players import LEVELS
from knaves.support.parallel import Workers, start_workers

SEED = 20_269  # Used for nothing else, and never in tuning.
TABLES = {game: (game, {}) for game in GAMES} | {"cafe": ("toepen", dict(CAFE))}
TABLES |= {f"toepen{players}": ("toepen", {"players": players}) for players in (2, 4, 8)}


class Comparison(NamedTuple):
    table: str
    player: str
    rival: str
    matches: int


COMPARISONS = (
    *(Comparison(table, "easy", "random", 240) for table in TABLES),
    *(Comparison(table, "casual", "easy", 600) for table in GAMES),
    *(Comparison(table, "normal", "casual", 120) for table in GAMES),
    *(Comparison(table, "normal", "easy", 240 if TABLES[table][0] == "toepen" else 60) for table in TABLES),
    *(Comparison(table, "expert", "normal", 48) for table in ("toepen2", "toepen4", "cafe")),
    Comparison("toepen8", "expert", "normal", 24),
    Comparison("knaves", "expert", "normal", 90),
    Comparison("toepen", "expert", "normal", 240),
    *(Comparison("toepen", "expert", habit, 30) for habit in ("knock", "fold", "exchange")),
    Comparison("toepen", "expert", "challenge", 120),  # Exchanges are rare, so this habit costs little.
)


@dataclass(frozen=True)
class Habitual:
    habit: str
    seed: int

    def choose(self, view: knaves.View) -> str:
        return self.habit if self.habit in view.legal else knaves.computer("normal", self.seed).choose(view)


def entrant(name: str) -> LocalEntrant:
    return LocalEntrant(name, partial(knaves.computer if name in LEVELS else Habitual, name), clock=time.process_time)


def table_row(comparison: Comparison, scale: float, workers: Workers) -> str:
    game, rules = TABLES[comparison.table]
    seats = GAMES[game].rules.read(rules).seats
    matches = seats * max(round(comparison.matches * scale / seats), 2)
    names = [comparison.player, *[comparison.rival] * (seats - 1)]
    own, *rivals = tally(names, Tournament(game, list(map(entrant, names)), matches, SEED, rules).play(workers))
    sign = -1 if game == "toepen" else 1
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", metavar="TABLE", default=list(TABLES), help=", ".join(TABLES))
    parser.add_argument("--only", action="append", choices=sorted({":".join(each[1:3]) for each in COMPARISONS}))
    parser.add_argument("--scale", type=float, default=1, help="multiplies every number of matches")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    print("| table | player | against | matches | wins | each rival wins | lead at the end | ms a move |")
    print("| --- " * 8 + "|")
    with start_workers(given.jobs) as workers:
        for comparison in COMPARISONS:
            if comparison.table in given.tables and (not given.only or ":".join(comparison[1:3]) in given.only):
                print(table_row(comparison, given.scale, workers), flush=True)


if __name__ == "__main__":
    main()
