"""The desk of a person who plays against computer players alone: it paces them, and takes actions back."""

from collections.abc import Sequence
from functools import partial

from knaves.session.lookahead import SILENT_ACTIONS
from knaves.session.match import MatchSession
from knaves.ui.app import App
from knaves.ui.screens.seat_screen import SeatScreen
from knaves.ui.screens.table import LINGERING_PAUSES


class MatchSeatScreen(SeatScreen[MatchSession]):
    """`MatchScreen` adds the scene."""

    def __init__(self, app: App, session: MatchSession) -> None:
        super().__init__(app, session)
        # What a person who is out has chosen, if anything yet.
        self.watching = self.skipping = False
        self._just_undone = False

    def switch(self, setting: str, title: str) -> None:
        self._just_undone = False
        super().switch(setting, title)

    def watch(self) -> None:
        """For a person who is out: from now on each deal follows the last by itself."""
        self.watching, self.skipping = True, False
        self.start_pause(0)
        self.schedule()

    def skip_to_result(self) -> None:
        self.skipping = True
        self.schedule()

    def undo(self) -> None:
        self.session.undo()
        self._take_in()
        self.committed, self._just_undone = None, True
        self.watching = self.skipping = False
        self.say("Your last action is taken back.")
        self.schedule()

    def _moved(self) -> None:
        self._just_undone = False
        super()._moved()

    def schedule(self) -> None:
        self.cancel_jobs()
        session, pause = self.session, self.app.storage.settings.pause
        if session.match.winners:
            return
        if self.skipping:
            self.work(session.rest_of_deal_task(), self._skip)
        elif task := session.rival_task():
            self.work(task, self._rival_chose)
        elif self.watching:
            self.after(self.pause_left() + LINGERING_PAUSES * pause, self.next_deal)
        elif (action := self.presenter.unasked_action()) and not self._just_undone:
            self.after(self._time_to_answer(), partial(self._let_happen, action))

    def _rival_chose(self, action: str) -> None:
        self.after(0.0 if action in SILENT_ACTIONS else self.pause_left(), partial(self.rival_plays, action))

    def rival_plays(self, action: str) -> None:
        self.session.rival_plays(action)
        self._moved()

    def _let_happen(self, action: str) -> None:
        self.session.let_happen([action])
        self._moved()

    def _skip(self, actions: Sequence[str]) -> None:
        """Only the last deal is shown."""
        self.session.let_happen(actions)
        if self.session.match.winners:
            self._take_in()
        self.schedule()
