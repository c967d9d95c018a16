"""Plays ahead on a copy of a match, through the silent actions, as far as the next thing that people would notice."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from knaves.games.turns import TurnRules
from knaves.matches.match import Match


class ForeseenMove(NamedTuple):
    seat: int
    action: str
    legal: Sequence[str]


class Lookahead:
    """`moves` lead from the real match to `match`.

    With `windows_open`, it assumes that the `people` pass in a window. So the computer players can think while the
    window is still open for everyone. With `whole_deal`, it stops only at the end of the deal.

    >>> from knaves import load_match
    >>> match = load_match("toepen seed=1\\ndeal ? ? ?\\nkeep keep keep")
    >>> ahead = Lookahead(match, match.deal.turn_rules, people={0, 2}, windows_open=True)
    >>> ahead.thinker
    1
    >>> ahead.add("pass")
    >>> [move.seat for move in ahead.moves], ahead.thinker, ahead.ends_in_news
    ([0, 1, 2], None, False)
    """

    def __init__(
        self, match: Match, turns: TurnRules, *, people: Collection[int], windows_open: bool, whole_deal: bool = False
    ) -> None:
        self.match = match.copy()
        self.moves: deque[ForeseenMove] = deque()
        self.ends_in_news = False  # If not, then once no `thinker` is left it ends at a question for a person.
        self.has_computer_moves = False
        self._turns, self._people, self._whole_deal = turns, people, whole_deal
        self._open_phase = turns.window_phase if windows_open else None
        self._pass_for_people()

    @property
    def thinker(self) -> int | None:
        """The computer player whose action is to be added next, if any is."""
        return None if self.ends_in_news or self.match.to_move in self._people else self.match.to_move

    def add(self, action: str) -> None:
        self.has_computer_moves = True
        self._play(action)
        self._pass_for_people()

    def _pass_for_people(self) -> None:
        match = self.match
        while not self.ends_in_news and match.to_move in self._people and match.deal.phase == self._open_phase:
            self._play(self._turns.pass_action)

    def _play(self, action: str) -> None:
        deal = self.match.deal
        seat, phase, legal, events = deal.to_move, deal.phase, deal.legal, len(deal.events)
        assert seat is not None
        self.match.play(action)
        self.moves.append(ForeseenMove(seat, action, legal))
        silent = action in self._turns.silent_actions and len(deal.events) == events + 1
        unnoticed = silent and phase in (self._turns.window_phase, deal.phase)
        self.ends_in_news = deal.outcome is not None if self._whole_deal else not unnoticed
