"""A person's table at a shared match, or an onlooker's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TypeVar

from knaves.engine.cards import Card
from knaves.session.shared import SharedSide
from knaves.support.text import listed
from knaves.ui.app import App
from knaves.ui.dialogs import leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button, Scene, SeatPanel
from knaves.ui.screens.reference import next_deal_button, reference_tools
from knaves.ui.screens.seat_screen import SeatScreen

T = TypeVar("T")
_KEYS = {"H, C": "ask for a hint, if hints are allowed; start the next deal", "X": "leave; the match is kept"}


class SharedSeatScreen(SeatScreen[SharedSide]):
    """Follows the match for as long as it is open, also under a dialog. All that it shows comes from its own view."""

    in_company = True

    def __init__(self, app: App, session: SharedSide) -> None:
        self.shared, self._thinking = session.shared, Lock()
        super().__init__(app, session)

    @property
    def is_playing(self) -> bool:
        """False for an onlooker, and for someone whose seat a computer player has."""
        return self.session.seat in self.shared.people

    @property
    def is_asked(self) -> bool:
        return self.is_playing and self.session.seat in self.shared.awaited and not self.session.plan

    def shown(self) -> None:
        if self.follow not in self.shared.listeners:
            self.shared.listeners.append(self.follow)
        self._catch_up()
        super().shown()

    def closed(self) -> None:
        self.shared.listeners.remove(self.follow)

    def follow(self) -> None:
        """Called after every change of the match. One that the person cannot see leaves their hint or question be."""
        if self._catch_up() or not self.is_asked or not self.jobs:
            self.schedule()
        self.app.wake()

    def _catch_up(self) -> bool:
        before = self._seen
        self._present()
        if changed := self._sight() != before:
            self._take_in()
        return changed

    def _take_in(self) -> None:
        super()._take_in()
        self._seen = self._sight()

    def _sight(self) -> object:
        return self.session.view.deal_number, [line for _, line in self.presenter.story], self.is_asked

    def schedule(self) -> None:
        self.cancel_jobs()
        if self.is_asked and (action := self.presenter.unasked_action()):
            self.after(self._time_to_answer(), partial(self.act, action))

    def on_play(self) -> bool:
        return self.is_asked and super().on_play()

    def turns(self) -> Sequence[int]:
        return self.shared.awaited

    def refusal(self, card: Card) -> str:
        return super().refusal(card) if self.is_asked or self.shared.is_halted else "Wait for your turn."

    def act(self, *actions: str) -> None:
        if self.is_asked:
            super().act(*actions)

    def toggle_wish(self, action: str) -> None:
        if self.is_playing:
            super().toggle_wish(action)

    def hint(self) -> None:
        if not self.shared.hints:
            self.refuse("Hints are off at this table.")
        elif not self.is_asked:
            self.refuse("A hint can be had at your turn.")
        else:
            super().hint()

    def think(self, task: Callable[[], T], done: Callable[[T], object]) -> None:
        """One hint at a time, since a guest's take the host's processor."""

        def alone() -> T:
            try:
                return task()
            finally:
                self._thinking.release()

        if self._thinking.acquire(blocking=False):
            super().think(alone, done)

    def scene(self) -> Scene:
        return self.table_scene("chosen seed" * self.shared.chosen_seed, self.question(), self.tools())

    def question(self) -> Question:
        view, presenter = self.session.view, self.presenter
        if view.winners:
            if not self.is_asked:
                return Question(f"{presenter.result()} {self._waiting('a rematch waits')}".strip())
            return Question(
                presenter.result(), [Button("rematch", "Rematch", "N", self.next_deal), leave_button(self.app)]
            )
        if view.to_move is None and self.is_asked:
            return Question(f"Deal {view.deal_number} is over.", [next_deal_button(self)])
        if self.is_asked:
            return presenter.question()
        # Knocks, signals and demands can be asked for while others play.
        at_any_time = self.is_playing and view.to_move is not None and not presenter.my_turn
        return Question(self._waiting(), presenter.question().answers if at_any_time else ())

    def _waiting(self, lead: str = "waiting") -> str:
        others = [self.names[seat] for seat in self.shared.awaited if seat != self.session.seat]
        return f"{lead.capitalize()} for {listed(others)}." if others else ""

    def tools(self) -> list[Button]:
        shared, presenter = self.shared, self.presenter
        hint = Button("hint", "Hint", "H", self.hint, enabled=shared.hints and self.is_asked, hidden=not shared.hints)
        undo = presenter.refused("undo", "Undo", "U", "There is no undo when several people play.", hidden=True)
        return [
            *([hint, undo, *presenter.tools()] if self.is_playing else []),
            *reference_tools(self, _KEYS, tell_seed=shared.chosen_seed or bool(shared.match.winners)),
            *self._own_tools(),
        ]

    def _own_tools(self) -> list[Button]:
        return [*window_buttons(self.app), leave_button(self.app)]

    def _seat(self, seat: int) -> SeatPanel:
        panel = super()._seat(seat)
        return panel if self.is_playing else replace(panel, shown=[replace(tile, command=None) for tile in panel.shown])
