"""Who has won how many matches, over any number of sheets."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from knaves.sheets.lines import ScoreSheet


class PersonTally(NamedTuple):
    name: str
    played: int
    won: int


def tally(sheets: Iterable[ScoreSheet]) -> list[PersonTally]:
    """Of the finished matches, with the most wins first. A name is one person in any letter case.

    A sheet that was continued in two places has become two. The matches that they share count once.
    """
    names: dict[str, str] = {}
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    counted: set[str] = set()
    for sheet in sheets:
        people = [names.setdefault(name.casefold(), name) for name in sheet.names]
        for match in sheet.matches:
            if match.winners and match.id not in counted:
                counted.add(match.id)
                played.update(people)
                won.update(people[seat] for seat in match.winners)
    rows = (PersonTally(name, played[name], won[name]) for name in names.values())
    return sorted(rows, key=lambda row: (-row.won, row.played))
