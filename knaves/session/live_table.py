"""A table in play: this carries out the effects that the model asks for."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, assert_never

from knaves.matches.match import Match, new_match
from knaves.session.agenda import Agenda, Job
from knaves.session.commands import Configure, Decided, Pause, TableCommand, WakeUp
from knaves.session.effects import Changed, Finished, Store, Think, WakeAt
from knaves.session.seating import fresh_seed
from knaves.session.table import Table


class TableStore(Protocol):
    """Where a table is kept."""

    @property
    def save_id(self) -> str: ...

    def write(self, table: Table, store: Store) -> None: ...

    def finish(self, table: Table) -> None: ...

    def move_on(self) -> None:
        """The next `write` is of another match, which replaces this one."""


class LiveTable:
    """Its timers and thinking are jobs of the `agenda`. Each of `listeners` is called after every change.

    It does nothing until it is sent its first command. Without a `store`, nothing is kept.
    """

    def __init__(self, model: Table, agenda: Agenda, store: TableStore | None = None) -> None:
        self.model, self.agenda, self.store = model, agenda, store
        self.listeners: list[Callable[[], object]] = []
        self._timer: Job | None = None
        self._thinking: Job | None = None

    @property
    def match(self) -> Match:
        return self.model.match

    @property
    def save_id(self) -> str:
        """Empty if the table is not saved."""
        return self.store.save_id if self.store else ""

    def send(self, command: TableCommand, not_before: float = 0.0) -> None:
        model = self.model
        for effect in model.handle(command, max(self.agenda.runner.now(), not_before)):
            match effect:
                case Think():
                    self.agenda.cancel(self._thinking)
                    self._thinking = self.agenda.work(effect, partial(self._decided, effect))
                case WakeAt(time):
                    self.agenda.cancel(self._timer)
                    # Plain mode runs a timer before its time, and the model must then believe that it has come.
                    self._timer = None if time is None else self.agenda.at(time, partial(self.send, WakeUp(), time))
                case Store():
                    if self.store:
                        self.store.write(model, effect)
                case Finished():
                    if self.store:
                        self.store.finish(model)
                case Changed():
                    self.tell_listeners()
                case _:
                    assert_never(effect)

    def _decided(self, think: Think, action: str) -> None:
        self.send(Decided(think, action))

    def tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    def configure(self, **changes: Any) -> None:
        """Changes some of the `TableOptions`."""
        self.send(Configure(replace(self.model.options, **changes)))

    def rematch(self, same_cards: bool = False) -> None:
        """Gives this match up for one with the same rules and players."""
        model, match = self.model, self.match
        first = match.deals[0].standing
        if same_cards:
            again = Match(match.game, match.rules, match.seed, first.dealer, first.scores, match.layouts)
        else:
            again = new_match(match.game.name, fresh_seed(model.options.in_company), match.rules.spelled())
        chosen_seed = same_cards and model.options.chosen_seed
        options = replace(model.options, skipping=False, chosen_seed=chosen_seed, challenge="")
        players = [seat.counted_player for seat in model.seats]
        self.stop()
        if self.store:
            self.store.move_on()
        self.model = Table.start(again, players, options)
        self.send(Pause(model.paused))

    def stop(self) -> None:
        """Drops the timer and the thinking. The table must not be sent anything more."""
        self.agenda.cancel(self._timer)
        self.agenda.cancel(self._thinking)
