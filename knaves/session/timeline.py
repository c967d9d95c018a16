"""A match that can be taken back and saved, at a cost for each move that does not grow with the number of deals."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from knaves.games.deal import Deal
from knaves.matches.match import Match, whole_number
from knaves.matches.records import load_match, rewound
from knaves.support.structure import structure

Json = dict[str, Any]


class Moment(NamedTuple):
    deal: int
    actions: int  # How many of that deal's had been taken.


@dataclass(frozen=True)
class _StoredTimeline:
    record: Json
    deal_number: int
    deal: Json


class Timeline:
    """`marks` are the moments that `go_back` returns to, the latest last. Only a `reversible` timeline has any.

    >>> from knaves import new_match
    >>> timeline = Timeline(new_match("toepen", seed=1), reversible=True)
    >>> timeline.mark()
    >>> timeline.play("exchange")
    >>> timeline.go_back()
    >>> timeline.match.legal_actions()
    ('keep', 'exchange')
    """

    def __init__(self, match: Match, reversible: bool, marks: Iterable[Moment] = ()) -> None:
        self.reversible, self.marks = reversible, list(marks)
        self.match, self._deal_starts = _replayed(match) if reversible else (match, [])
        self.finished_deal = self.match.past_deals[-1] if match.past_deals else None
        self._opening = match.record()
        deals = self._opening.pop("deals")
        self._changed = {number: {**deal, "undo_points": []} for number, deal in enumerate(deals, 1)}
        for mark in self.marks:
            self._changed[mark.deal]["undo_points"].append(mark.actions)
        self._changed.pop(self._now().deal)

    @classmethod
    def restore(cls, state: Json, deals: Mapping[int, Json], reversible: bool) -> "Timeline":
        """From `to_dict`, and all that `take_changed_deals` gave."""
        stored = structure(state, _StoredTimeline)
        current = stored.deal_number
        entries = [deals[number] for number in range(1, current)] + [stored.deal]
        # A later deal has been taken back or not reached yet, so only its cards count.
        entries += [{**deals[number], "actions": [], "undo_points": []} for number in sorted(deals) if number > current]
        written = [{key: value for key, value in entry.items() if key != "undo_points"} for entry in entries]
        match = load_match({**stored.record, "deals": written})
        marks = [
            Moment(number, whole_number(point, "an undo", range(len(entry["actions"]) + 1)))
            for number, entry in enumerate(entries, 1)
            for point in structure(entry["undo_points"], tuple[int, ...], "undo_points")
        ]
        timeline = cls(match, reversible, marks if reversible else ())
        timeline.take_changed_deals()
        return timeline

    def to_dict(self) -> Json:
        """The record without its deals, and the deal in play."""
        return {"record": self._opening, "deal_number": self._now().deal, "deal": self._deal_entry(self.match.deal)}

    def take_changed_deals(self) -> dict[int, Json]:
        """The deals other than the one in play, by number. Each is given once, and again only if it has changed."""
        changed, self._changed = self._changed, {}
        return changed

    def play(self, action: str) -> None:
        deal = self.match.deal
        self.match.play(action)
        if self.match.deal is not deal:
            self.finished_deal = deal
            self._changed[deal.standing.deal_number] = self._deal_entry(deal)
            if self.reversible:
                self._deal_starts.append(self.match.copy())

    def mark(self) -> None:
        if self.reversible and self._now() not in self.marks[-1:]:
            self.marks.append(self._now())

    def go_back(self) -> None:
        """Returns to the latest mark, and removes that mark."""
        deal, count = self.marks.pop()
        played = self._deal_starts[deal].past_deals[-1] if deal < len(self._deal_starts) else self.match.deal
        del self._deal_starts[deal:]
        self.match, self.finished_deal = self._deal_starts[-1].copy(), None
        for action in played.actions()[:count]:
            self.match.play(action)

    def _now(self) -> Moment:
        return Moment(self.match.deal.standing.deal_number, len(self.match.deal.actions()))

    def _deal_entry(self, deal: Deal[Any]) -> Json:
        number = deal.standing.deal_number
        first = bisect_left(self.marks, Moment(number, 0))
        undo_points = [mark.actions for mark in self.marks[first:]]
        return {**self.match.deal_record(deal), "undo_points": undo_points}


def _replayed(match: Match) -> tuple[Match, list[Match]]:
    """An equal match, and that match as each of its deals began. They all share their past deals."""
    replay, actions = rewound(match)
    starts = [replay.copy()]
    for action in actions:
        replay.play(action)
        if replay.deal.standing.deal_number > len(starts):
            starts.append(replay.copy())
    return replay, starts
