"""A person's place at a hosted table, from giving their name to the last match of the evening."""

from functools import partial

from knaves.games import GAMES
from knaves.session.agenda import Job
from knaves.session.seating import LONGEST_NAME
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext
from knaves.ui.app import App
from knaves.ui.dialogs import leave_button
from knaves.ui.scene import Button, Entry, Page, Scene, Text, Tone
from knaves.ui.screens.hosted.chat import ChatScreen, chat_button, chat_line_typed
from knaves.ui.screens.hosted.hosted_seat import HostedSeat, rematch_text, sit_buttons, start_buttons
from knaves.ui.screens.hosted.people import people_blocks
from knaves.ui.screens.hosted.visit import Ending, Visit, VisitScreen

LONG_WAIT_SECONDS = 3.0  # A turn that comes after this long rings, as the person may have looked away.
CLOCK_WARNING_SECONDS = 10


class RoomScreen(VisitScreen):
    """Asks for a name, shows the people while they gather, and then is the table."""

    def __init__(self, app: App, visit: Visit) -> None:
        super().__init__(app, visit)
        self._seat: HostedSeat | None = None
        self._problem, self._link = "", visit.room.link
        self._had_joined = visit.member is not None
        self._waiting_since: float | None = None
        self._told_table: object = None
        self._warning: Job | None = None
        self._warned_of: float | None = None
        self._chat_told = visit.chat_read = visit.room.chat.last_number

    @property
    def address(self) -> str:
        return f"/table/{self.room.id}"

    @property
    def _needs_name(self) -> bool:
        member = self.visit.member
        return bool(self.visit.key) and not (member and member.name)

    @property
    def is_busy(self) -> bool:
        """Whether the person has nothing to answer, so that a script in plain mode waits for the others."""
        if self._needs_name or sit_buttons(self.visit):
            return False
        if self._seat is None:
            return not self.visit.is_host
        if self.jobs:
            return True
        return not (self._seat.is_asked or self._is_awaited_for_rematch())

    def _is_awaited_for_rematch(self) -> bool:
        return not self.room.is_playing and self.visit.member in self.room.awaited_for_rematch

    def shown(self) -> None:
        if self._follow not in self.room.listeners:
            self.room.listeners.append(self._follow)
        self._follow()

    def connection_changed(self) -> None:
        self._follow()

    def closed(self) -> None:
        self.room.listeners.remove(self._follow)
        self._show_seat(None)
        self.room.leave(self)

    def _follow(self) -> None:
        """Called after every change of the room, also under other screens. It may be called from within itself."""
        room, member = self.room, self.visit.member
        if self not in self.app.screens or room.is_stopped:
            return
        with self.app.in_own_language():
            if ending := self._ending():
                self._end(ending)
            elif not self.app.is_connected:
                self._show_seat(None)
                room.leave(self)
            else:
                self._had_joined = member is not None
                room.arrive(self, None if self._needs_name else member)
                self._catch_up()
                self._tell_chat()
        self.app.wake()

    def _ending(self) -> Ending | None:
        if self.room.is_closed:
            return Ending.CLOSED
        if self.visit.member or not self.visit.key:
            return None
        return Ending.REMOVED if self._had_joined else Ending.LINK_WITHDRAWN if self._link != self.room.link else None

    def _end(self, ending: Ending) -> None:
        if self.visit.dismiss:
            self.visit.dismiss(ending)
        else:
            self.app.notify(gettext(ending.value))
            self.app.pop(len(self.app.screens) - self.app.screens.index(self))

    def _catch_up(self) -> None:
        room, member, table = self.room, self.visit.member, self.room.table
        if table is None or not room.state.has_begun or self._needs_name:
            self._show_seat(None)
            return
        seat = room.seat_of(member) if member else None
        seat = table.match.seats if seat is None else seat
        if self._seat is None or (self._seat.table, self._seat.seat) != (table, seat):
            self._show_seat(HostedSeat(self.app, self.visit, table, seat))
        assert self._seat
        self._seat.catch_up()
        self._ring_at_turn(self._seat.is_asked)
        self._warn_of_clock(table.model.deadline(seat))
        if self._seat.has_seat and self._told_table != (told := (table, seat, self.app.plain)):
            self._told_table = told  # Only once, since the seat may be open on another screen as well.
            table.configure(unhurried=table.model.options.unhurried - {seat} | ({seat} if self.app.plain else set()))

    def _show_seat(self, seat: HostedSeat | None) -> None:
        if self._seat:
            self.cancel_jobs()
        self._seat = seat
        if seat:
            seat.jobs = self.jobs

    def _ring_at_turn(self, is_asked: bool) -> None:
        now = self.app.now()
        if is_asked and self._waiting_since is not None and now - self._waiting_since >= LONG_WAIT_SECONDS:
            self.app.nudge()
        if is_asked or self._waiting_since is None:
            self._waiting_since = None if is_asked else now

    def _warn_of_clock(self, deadline: float | None) -> None:
        """The timer is among the app's own, so that it also runs under a dialog."""
        if deadline != self._warned_of:
            self.app.timers.cancel(self._warning)
            self._warned_of = deadline
            self._warning = (
                None if deadline is None else self.app.timers.at(deadline - CLOCK_WARNING_SECONDS, self._warn)
            )

    def _warn(self) -> None:
        if self._seat and self._seat.is_asked:
            count = CLOCK_WARNING_SECONDS
            self.app.notify(
                ngettext(
                    "A computer plays for you in {count} second.", "A computer plays for you in {count} seconds.", count
                )
            )
            self.app.nudge()

    def _tell_chat(self) -> None:
        lines = [line for line in self.room.chat.seen_by(self.visit.member) if line.number > self._chat_told]
        self._chat_told = self.room.chat.last_number
        member = self.visit.member
        if not (self._needs_name or isinstance(self.app.top, ChatScreen)):
            for line in lines:
                if not (line.is_notice and member and line.member == member.number):
                    self.app.notify(line.words())

    def typed(self, line: str) -> bool:
        return chat_line_typed(self.app, self.visit, line) or (self._seat is not None and self._seat.typed(line))

    def scene(self) -> Scene:
        if self._needs_name:
            return self._name_scene()
        return self._seat.scene() if self._seat else self._gathering_scene()

    def _title(self) -> str:
        game, host = gettext(GAMES[self.room.state.game].title), self.room.host.name
        return gettext("{game} at {host}'s table", game=game, host=host) if host else game

    def _name_scene(self) -> Scene:
        tools = [] if self.visit.dismiss else [Button("leave", gettext("Back"), "Escape", self.app.pop)]
        if self.room.state.locked and self.visit.member is None:
            text = Text(gettext("The host has locked this table. This page opens it as soon as they unlock it."))
            return Scene(self._title(), Page([text], cover=True), tools=tools or [leave_button(self.app)])
        page = Page([], cover=True, entry=Entry("name", gettext("Your name"), self._give_name))
        question = gettext("What is your name? Up to {most} characters.", most=LONGEST_NAME)
        return Scene(self._title(), page, message=self._problem, tone=Tone.BAD, question=question, tools=tools)

    def _give_name(self, typed: str) -> None:
        try:
            if member := self.visit.member:
                self.room.rename(member, typed)
            else:
                self.room.join(self.visit.key, typed)
        except KnavesError as error:
            self._problem = str(error)

    def _gathering_scene(self) -> Scene:
        room, visit, member = self.room, self.visit, self.visit.member
        answers = sit_buttons(visit)
        question = gettext("Take a seat, or stay and watch.") if answers else ""
        if member and room.state.has_begun and self._is_awaited_for_rematch():
            answers.append(Button("rematch", gettext("Ready"), "R", partial(room.ask_for_rematch, member)))
        waits = rematch_text(visit) if room.state.has_begun else gettext("Play begins when every seat is taken.")
        return Scene(
            self._title(),
            Page(people_blocks(self.app, visit)),
            question=question or waits,
            answers=[*answers, *start_buttons(visit)],
            tools=[*([chat_button(self.app, visit)] if member else []), leave_button(self.app)],
        )
