"""One moment of a deal as people experience it, which is not always as the rules count turns."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.match import Match

NOBODY = -1  # As a view's `to_move`: the deal goes on, but no seat is waited for.


class Turn:
    """An open window is shown as the wait for the next card, and in company some questions go to all at once.

    The seat after the last is an onlooker's, who sees no hand.
    """

    def __init__(self, match: Match, deal: Deal[Any], *, windows_open: bool, in_company: bool) -> None:
        self._match, self._deal, self._turns = match, deal, match.deal.turn_rules
        self._windows_open = windows_open
        self.is_open_window = windows_open and deal.to_move is not None and deal.phase == self._turns.window_phase
        self.is_asked_together = in_company and deal.to_move is not None and deal.phase in self._turns.asked_together
        self._views: dict[tuple[int, bool, str], View] = {}

    @cached_property
    def public_view(self) -> View:
        view = self._match.view_of(self._deal, 0)
        events = tuple(event for event in view.deal_events if not event.private)
        return replace(view, seat=self._match.seats, hand=(), legal=(), deal_events=events)

    @cached_property
    def mover(self) -> int | None:
        """The seat whose card or word comes next."""
        return self._turns.next_to_play(self.public_view) if self.is_open_window else self._deal.to_move

    @cached_property
    def speakers(self) -> list[int]:
        """In an open window or a question for all, the seats that it will reach if everybody passes."""
        if not (self.is_open_window or self.is_asked_together):
            return []
        deal, seats = self._deal.copy(), list[int]()
        while deal.phase == self._deal.phase and len(deal.events) == len(self._deal.events) + len(seats):
            assert deal.to_move is not None
            seats.append(deal.to_move)
            deal.take(self._turns.pass_action)
        return seats

    def view(self, seat: int, asked: bool, queued: str = "") -> View:
        """`queued` is the seat's next action. A card that only waits for the others to pass is shown as played."""
        if (key := (seat, asked, queued)) not in self._views:
            self._views[key] = self._adapted(seat, asked, queued)
        return self._views[key]

    def _adapted(self, seat: int, asked: bool, queued: str) -> View:
        turns = self._turns
        view = self.public_view if seat == self._match.seats else self._match.view_of(self._deal, seat)
        if self._windows_open and turns.window_phase:
            unsaid = turns.pass_action, turns.window_phase
            view = replace(view, deal_events=tuple(e for e in view.deal_events if (e.action, e.text) != unsaid))
        if queued in view.hand and (played := self._after(seat, queued)):
            return replace(played, phase=turns.play_phase, to_move=NOBODY, legal=(), deal_events=view.deal_events)
        if self.is_open_window:
            to_move = NOBODY if self.mover is None else self.mover
            return replace(view, phase=turns.play_phase, to_move=to_move, legal=(turns.pass_action,) * asked)
        if self.is_asked_together and asked:
            return replace(view, to_move=seat, legal=view.legal or tuple(turns.asked_together[view.phase]))
        return view

    def _after(self, seat: int, action: str) -> View | None:
        """The seat's view if everybody passes and it takes the action, unless that would end the deal."""
        match = after_passes(self._match)
        deal = match.deal
        if match.to_move != seat or action not in deal.legal or deal.standing != self._deal.standing:
            return None
        match.play(action)
        return None if deal.outcome else match.view(seat)


def after_passes(match: Match, until: int | None = None) -> Match:
    """A copy of the match in which everybody has passed, for as long as they can or until that seat is to move."""
    match, pass_action = match.copy(), match.deal.turn_rules.pass_action
    while match.to_move != until and pass_action in match.legal_actions():
        match.play(pass_action)
    return match
