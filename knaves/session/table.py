"""The one model of a table, for playing alone, at one keyboard, hosted, guided or watched."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, assert_never

from knaves.engine.view import View
from knaves.games.deal import Deal
from knaves.matches.match import Match
from knaves.session import commands
from knaves.session.effects import Changed, Effect, Finished, Store, Think, WakeAt
from knaves.session.lookahead import Lookahead
from knaves.session.options import TableOptions, Windows
from knaves.session.pace import LINGERING_PAUSES, PAUSES_BETWEEN_DEALS, SECONDS_TO_SPEAK_UP, Pace
from knaves.session.script import ScriptedAction, scripted_action
from knaves.session.seat import Seat
from knaves.session.seating import Player, computer_seed, level_in
from knaves.session.table_state import TableState
from knaves.session.timeline import Timeline
from knaves.session.turn import Turn
from knaves.support.errors import IllegalActionError, KnavesError
from knaves.support.language import gettext

_Timer = tuple[float, Callable[[], object]]


class Table:
    """Commands and the time go in, and effects come out. It does no input or output, and knows no game's words.

    A finished deal stays on the table until the people are ready for the next.

    >>> from knaves import new_match
    >>> from knaves.session.commands import Act, Decided, WakeUp
    >>> players = [Player("Ann", "human"), Player("Bot", "easy")]
    >>> table = Table.start(new_match("toepen", 1, {"players": 2}), players, TableOptions(pause=0.5))
    >>> think, store, changed = table.handle(Act(0, ["keep"]), now=10.0)
    >>> table.handle(Decided(think, "keep"), now=10.1)
    [WakeAt(time=10.5)]
    >>> effects = table.handle(WakeUp(), now=10.5)
    >>> table.awaited, table.view(0).legal
    ([0], ('pass', 'knock'))
    """

    def __init__(self, state: TableState, options: TableOptions, script: Sequence[ScriptedAction] = ()) -> None:
        self.state, self.options, self.script = state, options, script
        self.paused = False
        self._turns = state.timeline.match.deal.turn_rules
        self._pace = Pace()
        self._now = 0.0
        self._turn: Turn | None = None
        self._awaited: list[int] | None = None  # Screens ask for it often, and it changes only in `handle`.
        self._is_handling = False
        self._lookahead: Lookahead | None = None
        self._thinking: Think | None = None
        self._thinking_since = self._thinking_until = 0.0
        self._asked_since: dict[int, float] = {}
        self._wake_at: float | None = None
        self._proceeding = False  # A `Proceed` waits for the computer players to finish thinking.
        self._just_undone = False  # Until the person acts again, nothing is done for them.
        self._started = self._needs_storing = self._has_changed = self._finish_is_told = False

    @classmethod
    def start(
        cls, match: Match, players: Sequence[Player], options: TableOptions, script: Sequence[ScriptedAction] = ()
    ) -> "Table":
        """Sits down to any match, however far it has come."""
        has_undo = not options.in_company and not script and (options.practice or match.game.has_undo)
        table = cls(TableState(Timeline(match, has_undo), [Seat(player) for player in players]), options, script)
        table._needs_storing = True
        return table

    @property
    def match(self) -> Match:
        return self.state.timeline.match

    @property
    def seats(self) -> Sequence[Seat]:
        return self.state.seats

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats that people are playing just now."""
        return [number for number, seat in enumerate(self.seats) if seat.is_played_by_person]

    @property
    def deal(self) -> Deal[Any]:
        """The deal on the table."""
        finished = self.state.timeline.finished_deal
        return finished if finished and self.state.between_deals else self.match.deal

    @property
    def deal_is_over(self) -> bool:
        return self.deal.to_move is None

    @property
    def turn(self) -> Turn:
        if self._turn is None:
            in_company = self.options.in_company
            self._turn = Turn(self.match, self.deal, windows_open=self.windows_open, in_company=in_company)
        return self._turn

    @property
    def windows_open(self) -> bool:
        return self.options.windows is not Windows.ASKED and not self._just_undone

    @property
    def awaited(self) -> list[int]:
        """The seats that the table waits for, computer players included."""
        if self._awaited is None or self._is_handling:
            self._awaited = self._find_awaited()
        return self._awaited

    def _find_awaited(self) -> list[int]:
        turn, people = self.turn, self.people
        if self.match.winners:
            return []
        if self.deal_is_over:
            return [seat for seat in people if not self.seats[seat].ready and not self.is_out(seat)]
        if turn.is_asked_together and (asked := [seat for seat in turn.speakers if seat in people]):
            return [seat for seat in asked if not self.seats[seat].queued_actions]
        return [] if turn.mover is None else [turn.mover]

    @property
    def may_interrupt(self) -> list[int]:
        """The people for whom a window is open."""
        return [seat for seat in self.turn.speakers if seat in self.people] if self.turn.is_open_window else []

    def is_asked(self, seat: int) -> bool:
        return seat in self.awaited and seat in self.people and not self.seats[seat].queued_actions

    def may_act(self, seat: int) -> bool:
        """A person who plays alone need not wait for a window to close, as nobody else would lose their chance."""
        early = self.turn.is_open_window and not self.options.in_company and seat in self.people
        return not self.deal_is_over and (self.is_asked(seat) or (early and not self.seats[seat].queued_actions))

    def is_out(self, seat: int) -> bool:
        """Whether the match goes on without that seat."""
        return not self.match.winners and self._turns.is_out(self.turn.public_view, seat)

    def view(self, seat: int) -> View:
        """What that seat is shown. The seat after the last is an onlooker's."""
        queued = self.seats[seat].queued_actions[:1] if seat < len(self.seats) else []
        return self.turn.view(seat, self.is_asked(seat), *queued)

    def past_view(self, deal_number: int, seat: int) -> View:
        """What that seat saw of an earlier deal."""
        deal = self.match.past_deals[deal_number - 1]
        return Turn(self.match, deal, windows_open=self.windows_open, in_company=False).view(seat, asked=False)

    def deadline(self, seat: int) -> float | None:
        """When the turn clock gives that seat to a computer player, if it is running."""
        seconds, since = self.options.turn_seconds, self._asked_since.get(seat)
        return None if seconds is None or since is None or self.paused else since + seconds

    def handle(self, command: commands.TableCommand, now: float) -> list[Effect]:
        """A command that is refused raises a KnavesError, and changes nothing."""
        self._now = now
        if not self._started:
            self._started = self._has_changed = True
            self._pace.note_news(now, 1)
        thinking = self._thinking
        self._is_handling = True
        try:
            self._obey(command)
            wake_at = self._advance()
        finally:
            self._is_handling, self._awaited = False, None
        effects: list[Effect] = [self._thinking] if self._thinking and self._thinking is not thinking else []
        if wake_at != self._wake_at or (wake_at is not None and isinstance(command, commands.WakeUp)):
            effects.append(WakeAt(wake_at))
        if self._needs_storing:
            effects.append(Store(self.state.to_dict(self.options), self.state.timeline.take_changed_deals()))
        if self.match.winners and not self._finish_is_told:
            effects.append(Finished())
        if self._needs_storing or self._has_changed:
            effects.append(Changed())
        self._wake_at, self._finish_is_told = wake_at, bool(self.match.winners)
        self._needs_storing = self._has_changed = False
        return effects

    def _obey(self, command: commands.TableCommand) -> None:
        match command:
            case commands.Act(seat, actions):
                self._queue(seat, actions)
            case commands.Premove(seat, action):
                self._toggle_premove(seat, action)
            case commands.Ready(seat):
                self._note_ready(seat)
            case commands.Undo():
                self._undo()
            case commands.Decided(think, action):
                if think is self._thinking:
                    self._thinking, self._thinking_until = None, self._now
                    self._ahead().add(action)
            case commands.WakeUp():
                pass
            case commands.Proceed():
                self._proceeding = True
            case commands.Pause(paused):
                self._pause(paused)
            case commands.Configure(options):
                self._configure(options)
            case commands.HandOver(seat, level):
                self._hand_over(seat, level)
            case commands.Reseat(players):
                self._reseat(players)
            case _:
                assert_never(command)

    def _queue(self, seat: int, actions: Sequence[str]) -> None:
        if not self.may_act(seat):
            raise IllegalActionError(gettext("Wait for your turn."))
        self.state.timeline.mark()
        self.seats[seat].queued_actions = list(actions)
        self._needs_storing = True

    def _toggle_premove(self, seat: int, action: str) -> None:
        if seat in self.people and not self.deal_is_over:
            self.seats[seat].toggle_premove(action)
            self._needs_storing = True

    def _note_ready(self, seat: int) -> None:
        if self.state.between_deals:
            self.seats[seat].ready = self._needs_storing = True

    def _undo(self) -> None:
        state = self.state
        if not state.timeline.marks:
            raise KnavesError(gettext("There is nothing to undo."))
        state.timeline.go_back()
        for seat in self.seats:
            seat.forget_decisions()
            seat.ready = False
        state.between_deals, state.used_undo = False, True
        self._just_undone, self._needs_storing = False, True
        self._look_afresh()
        # The person's own card waits for them anyway, but a window before another's would close again by itself.
        self._just_undone = not (self.turn.is_open_window and self.turn.mover in self.people)
        self._look_afresh()
        self._pace.note_news(self._now, 1)

    def _pause(self, paused: bool) -> None:
        if self.paused and not paused:
            self._pace.note_return(self._now, self.options.pause)
            self._asked_since.clear()
            self._thinking_until += self._now - self._thinking_since
            self._thinking_since = self._now
        self._has_changed |= paused != self.paused
        self.paused = paused

    def _configure(self, options: TableOptions) -> None:
        old, self.options = self.options, options
        if (options.windows, options.skipping) != (old.windows, old.skipping):
            self._just_undone = False
            self._look_afresh()
        if options.turn_seconds != old.turn_seconds:
            self._asked_since.clear()
        self._needs_storing |= options.hints != old.hints and not self.match.winners
        self._has_changed |= options != old

    def _hand_over(self, seat: int, level: str) -> None:
        if self.seats[seat].stand_in != level:
            self.seats[seat].stand_in = level
            self.seats[seat].forget_decisions()
            self._needs_storing = True
            self._look_afresh()

    def _reseat(self, players: Sequence[Player]) -> None:
        for number, (seat, player) in enumerate(zip(self.seats, players, strict=True)):
            self._needs_storing |= player != seat.player
            if player.level != seat.player.level:
                self._hand_over(number, "")
                seat.forget_decisions()
                self._look_afresh()
            seat.player = player

    def _advance(self) -> float | None:
        """Does everything that is due. Returns when the next thing will be, if time alone will bring it."""
        while True:
            if self.state.between_deals and any(seat.ready for seat in self.seats) and not self.awaited:
                self._start_next_deal()
            elif not self.deal_is_over and (action := self._due_action()):
                self._apply(action)
            elif self.deal_is_over or not self._think():
                if self._proceeding and not self._thinking:
                    self._proceed()
                    continue
                self._asked_since = {
                    seat: self._asked_since.get(seat, self._now) for seat in self.awaited if self.is_asked(seat)
                }
                due, command = min(self._timers(), key=itemgetter(0), default=(None, None))
                if command is None or due is None or due > self._now:
                    return due
                command()

    def _due_action(self) -> str | None:
        """An action that is settled already: queued, asked for ahead of time, or forced."""
        deal, seat = self.deal, self.deal.to_move
        if self.turn.is_open_window:
            return (self._take_premove() or self._ahead().moves[0].action) if self._window_is_closing() else None
        if seat is None or seat not in self.people:
            return None
        if action := self._take_premove() or self.seats[seat].take_queued(deal.legal, self._turns):
            return action
        view = self.match.view(seat)
        return (
            scripted_action(self.script, deal, for_person=True)
            or (None if self.options.in_company else self._turns.privately_forced_action(view))
            or self._turns.forced_action(view)
        )

    def _take_premove(self) -> str | None:
        seat = self.deal.to_move
        premove = self.seats[seat].take_premove(self.deal.legal) if seat is not None else None
        if premove:
            self.state.timeline.mark()
        return premove

    def _window_is_closing(self) -> bool:
        """It stays open for all until someone interrupts, or lays the card that it comes before."""
        ahead = self._ahead()
        wanted = {
            premove for move in ahead.moves for premove in self.seats[move.seat].premoves if premove in move.legal
        }
        if wanted & self._turns.interruptions if self.options.in_company else wanted:
            return True
        return ahead.thinker is None and any(seat.queued_actions for seat in self.seats)

    def _ahead(self) -> Lookahead:
        if self._lookahead is None:
            self._lookahead = Lookahead(
                self.match,
                self._turns,
                people=self.people,
                windows_open=self.windows_open,
                whole_deal=self.options.skipping,
            )
            self._thinking_since = self._thinking_until = self._now
        return self._lookahead

    def _think(self) -> bool:
        """Starts the next computer player's decision. True if it needed no thought, and has been made."""
        ahead = self._ahead()
        if self._thinking or (seat := ahead.thinker) is None:
            return False
        deal = ahead.match.deal
        only_action = deal.legal[0] if len(deal.legal) == 1 else None
        if action := only_action or scripted_action(self.script, deal, for_person=False):
            ahead.add(action)
            return True
        level = level_in(self.match.game, self.seats[seat].level)
        self._thinking = Think(level, computer_seed(self.match, seat), ahead.match.view(seat))
        return False

    def _timers(self) -> list[_Timer]:
        if self.paused or self.match.winners:
            return []
        options, timers = self.options, list[_Timer]()
        if options.skipping:
            return [(self._now, self._proceed)] if self.deal_is_over or self._has_moves_to_show() else []
        news_is_read = self._pace.news_is_read_at(options.pause)
        if self.deal_is_over and not self.awaited and options.deals_by_itself:
            timers.append((news_is_read, self._start_next_deal))
        if self._has_moves_to_show() and not (options.windows is Windows.HELD and self.may_interrupt):
            timers.append((self._moves_due(), self._show_moves))
        for seat, since in self._asked_since.items():
            if action := self._default_action(seat):
                time_to_object = SECONDS_TO_SPEAK_UP * (len(self.deal.legal) > 1)
                timers.append((max(news_is_read, since + options.pause + time_to_object), partial(self._apply, action)))
            if (deadline := self.deadline(seat)) is not None:
                timers.append((deadline, partial(self._hand_over, seat, options.stand_in_level)))
        return timers

    def _default_action(self, seat: int) -> str | None:
        if self.deal.to_move != seat or self.turn.is_open_window or self._just_undone:
            return None
        if not self.options.takes_defaults or (seat in self.options.unhurried and len(self.deal.legal) > 1):
            return None
        return self._turns.default_action(self.match.view(seat))

    def _has_moves_to_show(self) -> bool:
        if self.deal_is_over or (ahead := self._ahead()).thinker is not None:
            return False
        return ahead.ends_in_news or (bool(ahead.moves) and not self.turn.is_open_window)

    def _moves_due(self) -> float:
        ahead, options = self._ahead(), self.options
        is_silent = ahead.moves[-1].action in self._turns.silent_actions
        due = self._now if is_silent and not options.in_company else self._pace.news_is_read_at(options.pause)
        if self.may_interrupt:
            due = max(due, self._thinking_since + options.pause + SECONDS_TO_SPEAK_UP)
        if options.in_company and ahead.has_computer_moves:
            due = max(due, self._thinking_since + self._pace.slowest_thinking(self.deal.phase))
        return due

    def _proceed(self) -> None:
        self._proceeding = False
        if self.state.between_deals:
            self._start_next_deal()
        elif self._has_moves_to_show():
            self._show_moves()

    def _show_moves(self) -> None:
        ahead = self._ahead()
        if ahead.has_computer_moves:
            self._pace.note_thinking(self.deal.phase, self._thinking_until - self._thinking_since)
        while ahead.moves and ahead is self._lookahead:
            self._apply(self._take_premove() or ahead.moves[0].action)

    def _apply(self, action: str) -> None:
        deal, turns = self.match.deal, self._turns
        mover, known = deal.to_move, len(deal.events)
        assert mover is not None
        moves = self._lookahead.moves if self._lookahead else None
        foreseen = moves and moves.popleft()[:2] == (mover, action)
        self.state.timeline.play(action)
        self.state.between_deals = self.match.deal is not deal
        self._turn, self._needs_storing = None, True
        if not (foreseen and moves) or self._just_undone:
            self._just_undone &= mover not in self.people
            self._look_afresh()
        self._asked_since.pop(mover, None)
        for number, seat in enumerate(self.seats):
            if deal.outcome:
                seat.forget_decisions()
            elif number != mover:
                seat.hear(action, turns)
        if news := {event.kind for event in deal.events[known:] if event.action not in turns.silent_actions}:
            pauses = PAUSES_BETWEEN_DEALS if deal.outcome else LINGERING_PAUSES if news & turns.lingering_events else 1
            self._pace.note_news(self._now, pauses)

    def _start_next_deal(self) -> None:
        self.state.between_deals, self._needs_storing = False, True
        for seat in self.seats:
            seat.ready = False
        self._asked_since.clear()
        self._pace.note_news(self._now, 1)
        self._look_afresh()

    def _look_afresh(self) -> None:
        """Drops all that was worked out for the moment before."""
        self._turn = self._lookahead = self._thinking = None
