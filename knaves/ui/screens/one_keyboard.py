"""Several people at one keyboard. Between their turns stands the table as an onlooker sees it."""

from functools import partial

from knaves.session.shared import SharedMatch, SharedSide
from knaves.ui.app import App
from knaves.ui.dialogs import leave_button, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button
from knaves.ui.screens.pacer import Pacer
from knaves.ui.screens.shared_seat_screen import SharedSeatScreen


class TurnScreen(SharedSeatScreen):
    """One person's hand, open over the curtain for as long as they are asked something."""

    def __init__(self, app: App, session: SharedSide, pacer: Pacer) -> None:
        super().__init__(app, session)
        self._pacer = pacer

    def schedule(self) -> None:
        super().schedule()
        if self.is_asked and not self.shared.is_halted:
            self._pacer.schedule(self)
        elif self.app.screens[-1:] == [self]:
            self.app.pop()

    def closed(self) -> None:
        super().closed()
        self.app.concealing = True

    def _own_tools(self) -> list[Button]:
        return [
            Button("hide_my_hand", "Hide my hand", "A", self.app.pop, "hide"),
            *window_buttons(self.app),
            leave_button(self.app, 2),
        ]


class CurtainScreen(SharedSeatScreen):
    """Shows no hand, so all may look, and knock."""

    def __init__(self, app: App, shared: SharedMatch) -> None:
        super().__init__(app, shared.onlooker)
        self._pacer = Pacer(shared)
        self._turns = {seat: TurnScreen(app, side, self._pacer) for seat, side in shared.sides.items()}

    def schedule(self) -> None:
        self.cancel_jobs()
        if self.app.screens[-1:] == [self]:
            self._pacer.schedule(self, timed=self.is_on("auto_pass"))

    def question(self) -> Question:
        shared, view = self.shared, self.session.view
        if view.winners:
            return Question(
                self.presenter.result(), [Button("rematch", "Rematch", "N", self.next_deal), leave_button(self.app)]
            )
        if view.to_move is None:
            next_deal = Button("next_deal", "Next deal", "C", self.next_deal, "next", also=("Enter",))
            return Question(f"Deal {view.deal_number} is over.", [next_deal])
        asked = next((seat for seat, turn in self._turns.items() if turn.is_asked), None)
        knockers = sorted(shared.may_knock())
        knocks = [self._knock_button(seat) for seat in knockers if knockers != [asked]]
        if asked is not None:
            name = self.names[asked]
            ready = Button(
                "ready", "Ready", "Enter", partial(self.app.push, self._turns[asked]), detail=f"show {name}'s hand"
            )
            return Question(f"{name}, your turn. Everyone else, look away.", [ready, *knocks])
        if knocks and not self.jobs:
            all_pass = Button("pass", "Pass", "Space", shared.time_is_up, also=("Enter",))
            return Question("Does anyone knock?", [*knocks, all_pass])
        return Question(self._waiting(), knocks)

    def _knock_button(self, seat: int) -> Button:
        side = self.shared.sides[seat]
        label = f"{self.names[seat]} knocks"
        return Button(
            f"knock:{seat}",
            label,
            str(seat + 1),
            partial(side.toggle_wish, "knock"),
            detail="asked for, cancel" * ("knock" in side.wishes),
        )

    def next_deal(self) -> None:
        for side in self.shared.sides.values():
            side.ready = True
        self.shared.carry_on()
