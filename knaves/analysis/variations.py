"""A line of play that can be left for any other, and come back to."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Moment = TypeVar("Moment")


class Variations(Generic[Moment]):
    """`actions` are the line on show, which is the `main` one until another action is played.

    `advance` gives the moment after an action, and leaves the one before as it was.

    >>> line = Variations("", str.__add__, "abc")
    >>> line.play("a"), line.play("x"), line.now
    (None, None, 'ax')
    >>> line.come_back()
    >>> line.now, line.next_action
    ('a', 'b')
    """

    def __init__(self, start: Moment, advance: Callable[[Moment, str], Moment], main: Sequence[str] = ()) -> None:
        self.main, self.actions, self.index = list(main), list(main), 0
        self._advance, self._moments = advance, [start]

    @property
    def now(self) -> Moment:
        for action in self.actions[len(self._moments) - 1 : self.index]:
            self._moments.append(self._advance(self._moments[-1], action))
        return self._moments[self.index]

    @property
    def next_action(self) -> str | None:
        return next(iter(self.actions[self.index :]), None)

    @property
    def fork(self) -> int | None:
        """How many actions the line on show shares with the main one. None if it is the main one."""
        shared = [own == main for own, main in zip(self.actions, self.main, strict=False)]
        return None if self.actions == self.main else [*shared, False].index(False)

    def play(self, action: str) -> None:
        """Plays an action. The line on show is the main one again if all its actions so far are."""
        if action != self.next_action:
            played = [*self.actions[: self.index], action]
            self.actions = self.main if played == self.main[: len(played)] else played
            del self._moments[self.index + 1 :]
        self.index += 1

    def come_back(self) -> None:
        """Returns to where the main line was left."""
        if (fork := self.fork) is not None:
            self.actions, self.index = self.main, fork
            del self._moments[fork + 1 :]
