"""What is said at a hosted table, by its people and by the table itself."""

from dataclasses import dataclass
from typing import Literal

from knaves.support.language import N_, gettext

LONGEST_LINE = 200
KEPT_LINES = 30
LINES_IN_A_BURST = 5
SECONDS_A_LINE = 2.0

REACTIONS = {
    "well_played": N_("Well played!"),
    "oops": N_("Oops!"),
    "thanks": N_("Thanks!"),
    "one_moment": N_("One moment..."),
    "good_game": N_("Good game!"),
}
_NOTICES = {
    "joined": N_("{name} has joined."),
    "seated": N_("{name} takes a seat."),
    "unseated": N_("{name} is watching now."),
    "removed": N_("{name} has left the table."),
    "renamed": N_("{text} is now called {name}."),
    "stand_in": N_("A computer plays for {name}."),
    "back": N_("{name} is back."),
    "host": N_("{name} is the host now."),
}
LineKind = Literal["said", "reaction", "joined", "seated", "unseated", "removed", "renamed", "stand_in", "back", "host"]


@dataclass(frozen=True)
class ChatLine:
    """Only what a person typed is stored as words, so that each reader gets the rest in their own language."""

    number: int
    kind: LineKind
    member: int  # The number of whoever said it, or whom it is about.
    name: str
    text: str = ""  # What was typed, a reaction's id, or a former name.

    @property
    def is_notice(self) -> bool:
        return self.kind in _NOTICES

    def words(self) -> str:
        """The line in the reader's language.

        >>> ChatLine(1, "reaction", 2, "Ben", "oops").words(), ChatLine(2, "back", 2, "Ben").words()
        ('Ben: Oops!', 'Ben is back.')
        """
        if self.is_notice:
            return gettext(_NOTICES[self.kind], name=self.name, text=self.text)
        text = gettext(REACTIONS.get(self.text, "")) if self.kind == "reaction" else self.text
        return gettext("{name}: {text}", name=self.name, text=text)
