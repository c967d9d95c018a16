"""What the tables of a match and of a study share: the person's hand, the message line and the pace."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from knaves.engine.cards import Card
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.chooser import CardChooser
from knaves.ui.dialogs import Dialog
from knaves.ui.scene import Button, Cards, Tone

T = TypeVar("T")
# A won trick or a verdict stays on the table for this many times the pause of one move.
LINGERING_PAUSES = 3
THINKING = N_("Thinking...")


def or_refusal(task: Callable[[], T]) -> T | KnavesError:
    """For background work whose screen deals with bad input itself."""
    try:
        return task()
    except KnavesError as error:
        return error


class TableScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chooser = CardChooser(self.refusal, self.play, self.refuse)
        self.message, self.tone = "", Tone.PLAIN
        self._next_move_at = 0.0

    @abstractmethod
    def refusal(self, card: Card) -> str:
        """Why the card cannot be played now, or nothing if it can."""

    @abstractmethod
    def play(self, card: Card) -> None: ...

    @abstractmethod
    def schedule(self) -> None:
        """Drops all jobs, and starts whatever happens next without the person."""

    def shown(self) -> None:
        """The person gets a look at the table before play goes on."""
        if self.message == gettext(THINKING):
            self.say("")
        self._next_move_at = self.app.now() + max(self.pause_left(), self.app.storage.settings.pause)
        self.schedule()

    def say(self, message: str, tone: Tone = Tone.PLAIN) -> None:
        self.message, self.tone = message, tone if message else Tone.PLAIN

    def refuse(self, reason: str) -> None:
        """Without a reason, only clears the message."""
        self.say(reason, Tone.BAD)
        if reason:
            self.app.bell()

    def think(self, task: Callable[[], T], done: Callable[[T], object]) -> None:
        """Work that the person waits for. Nothing else happens meanwhile."""
        self.cancel_jobs()
        self.say("" if self.app.plain else gettext(THINKING), Tone.QUIET)
        self.work(task, done)

    def hold(self, hand: Sequence[Card], slots: Sequence[Card]) -> None:
        """Lays out the hand, and chooses the only card that can be played."""
        self.chooser.hold(hand, slots)
        playable = [card for card in hand if not self.refusal(card)]
        if len(playable) == 1 and not self.chooser.selected:
            self.chooser.select(playable[0])

    def start_pause(self, pauses: int) -> None:
        self._next_move_at = self.app.now() + pauses * self.app.storage.settings.pause

    def pause_left(self) -> float:
        return max(0.0, self._next_move_at - self.app.now())

    def last_trick_button(self, trick: Cards | None) -> Button:
        """Its key closes the dialog too."""

        def show() -> None:
            if trick is None:
                self.refuse(gettext("No trick has been completed yet."))
                return
            close = Button("close", gettext("Close"), "Escape", lambda: None, also=("L", "Enter", "Space", "X"))
            self.app.push(Dialog(self.app, gettext("Last trick"), [trick], [close]))

        return Button(
            "last_trick", gettext("Last trick"), "L", show, pgettext("typed", "last"), enabled=trick is not None
        )
