"""How far a tournament has come, and the file from which it is resumed."""

import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from knaves.arena.scores import Standings
from knaves.arena.sprt import Sprt
from knaves.arena.tournament import Outcome, Tournament
from knaves.games import find_game
from knaves.support.errors import KnavesError, NotationError
from knaves.support.files import errors_in, read_json
from knaves.support.structure import structure
from knaves.support.text import quoted

FORMAT = 1


@dataclass
class TournamentProgress:
    """`settings` hold everything that decides which matches are played. `records` is the folder of their records."""

    settings: dict[str, Any]
    standings: Standings
    sprt: Sprt | None
    records: str | None = None

    @classmethod
    def at_start(cls, tournament: Tournament, sprt: Sprt | None) -> "TournamentProgress":
        names = [entrant.name for entrant in tournament.entrants]
        settings = {
            "game": tournament.game,
            "players": names,
            "rules": tournament.rules_as_dict(),
            "seed": tournament.seed,
            "sprt": sprt and [sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta],
        }
        return cls(settings, Standings.at_start(names), sprt)

    @property
    def decided(self) -> bool:
        return bool(self.sprt and self.sprt.accepted)

    def add(self, outcome: Outcome) -> None:
        self.standings.add(outcome)
        if self.sprt:
            self.sprt.add(outcome)

    def check_continued_by(self, fresh: "TournamentProgress", total: int) -> None:
        """Raises unless a run of `total` matches with the settings of `fresh` would begin with this one's."""
        for name in ("game", "players", "seed", "sprt"):
            _check_same(name, self.settings[name], fresh.settings[name])
        # An earlier release left some rules out where they had their defaults.
        stored_rules = find_game(self.settings["game"]).rules.read(self.settings["rules"]).spelled()
        for name, value in fresh.settings["rules"].items():
            _check_same(name, stored_rules.get(name), value)
        if self.standings.played > total:
            raise KnavesError(f"its run has played {self.standings.played} matches already: give more --matches")

    def to_json(self) -> str:
        run = asdict(self)
        return json.dumps({"format": FORMAT, "checksum": _checksum(run), "arena": run}) + "\n"


def read_progress(path: Path) -> TournamentProgress:
    data = read_json(path)
    with errors_in(path):
        if not isinstance(data, dict) or not data.keys() >= {"format", "checksum", "arena"}:
            raise NotationError("this is not a file that the arena wrote for --resume")
        if data["format"] != FORMAT:
            raise NotationError(f"its format is {quoted(data['format'])}, and this release reads {FORMAT}")
        if data["checksum"] != _checksum(data["arena"]):
            raise NotationError("it has been changed since the arena wrote it")
        standings = data["arena"]["standings"]
        # The file has each outcome as a list, and the converter reads a named tuple from an object.
        standings["pending"] = [dict(zip(Outcome._fields, row, strict=True)) for row in standings["pending"]]
        return structure(data["arena"], TournamentProgress, "arena")


def _check_same(name: str, stored: object, given: object) -> None:
    if stored != given:
        raise KnavesError(f"its run has {name} {json.dumps(stored)}, not {json.dumps(given)}")


def _checksum(run: object) -> int:
    """It is the same whether a whole number is written 2 or 2.0."""
    return zlib.crc32(json.dumps(json.loads(json.dumps(run), parse_int=float), sort_keys=True).encode())
