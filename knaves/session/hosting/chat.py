"""What is said at a hosted table, by its people and by the table itself."""

from dataclasses import dataclass
from typing import Literal

from knaves.session.hosting.members import RoomMember
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext
from knaves.support.rates import RateLimit
from knaves.support.text import printable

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


class Chat:
    """Adds to `lines`, which keeps only the latest. What a member may not say raises a KnavesError."""

    def __init__(self, lines: list[ChatLine]) -> None:
        self._lines = lines
        self._rates: dict[int, RateLimit] = {}

    @property
    def last_number(self) -> int:
        return self._lines[-1].number if self._lines else 0

    def seen_by(self, member: RoomMember | None) -> list[ChatLine]:
        """Nobody can mute the table's own notices, and someone who has not joined sees nothing else."""
        return [line for line in self._lines if line.is_notice or (member and _hears(member, line.member))]

    def say(self, member: RoomMember, typed: str, now: float) -> bool:
        """False if nothing was typed."""
        text = " ".join(printable(typed).split())
        if len(text) > LONGEST_LINE:
            raise KnavesError(gettext("A line has at most {most} characters.", most=LONGEST_LINE))
        if text:
            self.check_rate(member, now)
            self.note("said", member, text)
        return bool(text)

    def react(self, member: RoomMember, reaction: str, now: float) -> None:
        self.check_rate(member, now)
        self.note("reaction", member, reaction)

    def check_rate(self, member: RoomMember, now: float) -> None:
        fresh = RateLimit(burst=LINES_IN_A_BURST, per_second=1 / SECONDS_A_LINE)
        if not self._rates.setdefault(member.number, fresh).allows(now):
            raise KnavesError(gettext("That is too much at once. Wait a moment."))

    def note(self, kind: LineKind, member: RoomMember, text: str = "") -> None:
        self._lines.append(ChatLine(self.last_number + 1, kind, member.number, member.name, text))
        del self._lines[:-KEPT_LINES]
        if kind == "removed":
            self._rates.pop(member.number, None)


def _hears(member: RoomMember, speaker: int) -> bool:
    return speaker == member.number or not (member.mutes_all or speaker in member.muted)
