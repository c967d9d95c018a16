"""A hosted table through an evening: who is there, who sits where, and what is played next."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from knaves.games import find_game
from knaves.matches.match import Match, new_match
from knaves.session.agenda import Agenda, Job
from knaves.session.commands import HandOver, Pause, Reseat
from knaves.session.hosting.chat import Chat
from knaves.session.hosting.lookalikes import look_alike
from knaves.session.hosting.members import RoomMember
from knaves.session.hosting.room_state import Chair, RoomState
from knaves.session.hosting.room_store import RoomStore
from knaves.session.live_table import LiveTable
from knaves.session.options import TableOptions, Windows
from knaves.session.seating import HUMAN, Player, checked_name, fresh_seed, level_in, names_in_company
from knaves.session.table import Table
from knaves.storage.hosting import new_token
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import quoted

KEPT_LINKS = 8
KEPT_WITHDRAWN_KEYS = 100


@dataclass(frozen=True, kw_only=True)
class RoomPolicy:
    """What the server allows of its tables."""

    most_people: int = 72
    most_deals: int | None = None
    levels: tuple[str, ...]


class Room:
    """A method that is refused raises a KnavesError. Which of them only the host may use is for the screens to say.

    Each of `listeners` is called after every change, of the room or of its match. The match stands still while nobody
    is there, and is read from its save when it is first needed.
    """

    def __init__(self, state: RoomState, store: RoomStore, agenda: Agenda, policy: RoomPolicy) -> None:
        self.state, self.store, self.agenda, self.policy = state, store, agenda, policy
        self.chat = Chat(state.chat)
        self.table: LiveTable | None = None
        self.is_closed = self.is_stopped = False
        self.ready: set[int] = set()  # The members who have asked for the next match.
        self.listeners: list[Callable[[], object]] = []
        self.empty_since: float | None = agenda.runner.now()
        self._attendance: dict[Hashable, int | None] = {}
        self._stand_ins: set[int] = set()
        self._rematch_clock: Job | None = None
        store.finished = self._count_result

    # Who is there

    @property
    def id(self) -> str:
        return self.store.room_save.id

    @property
    def link(self) -> str:
        return self.state.links[-1]

    @property
    def tokens(self) -> set[str]:
        """Those of every link that leads here."""
        state = self.state
        return {*state.links, *(member.key for member in state.members), state.watch_link} - {""}

    @property
    def attendance(self) -> int:
        """How many screens show the table."""
        return len(self._attendance)

    @property
    def host(self) -> RoomMember:
        return self.member(self.state.host)

    @property
    def present(self) -> set[int]:
        """The members who have the table open."""
        return {number for number in self._attendance.values() if number is not None}

    @property
    def watchers(self) -> list[RoomMember]:
        return [member for member in self.state.members if self.chair_of(member) is None]

    def member(self, number: int) -> RoomMember:
        if (member := next((member for member in self.state.members if member.number == number), None)) is None:
            raise KnavesError(gettext("That person is no longer at the table."))
        return member

    def member_with(self, key: str) -> RoomMember | None:
        return next((member for member in self.state.members if member.key == key), None)

    def chair_of(self, member: RoomMember) -> int | None:
        return next((seat for seat, chair in enumerate(self.state.chairs) if chair.member == member.number), None)

    def seat_of(self, member: RoomMember) -> int | None:
        """In the match on the table, which may be over and seated otherwise than the next."""
        seats = self.state.match_seats
        return seats.index(member.number) if member.number in seats else None

    def arrive(self, screen: Hashable, member: RoomMember | None) -> None:
        """A connected screen shows the table, to this member or to someone who has not joined."""
        number = member.number if member else None
        if (screen, number) not in self._attendance.items():
            self.load_match()
            self._attendance[screen], self.empty_since = number, None
            self._changed(store=False)

    def leave(self, screen: Hashable) -> None:
        if screen in self._attendance:
            del self._attendance[screen]
            self.empty_since = None if self._attendance else self.agenda.runner.now()
            self._changed(store=False)

    def join(self, key: str, typed: str) -> RoomMember:
        """A newcomer watches at first."""
        state = self.state
        if state.locked:
            raise KnavesError(gettext("The host has locked this table."))
        name = self._free_name(typed)
        if len(state.members) >= self.policy.most_people:
            self._make_room()
        state.members_so_far += 1
        state.members.append(member := RoomMember(state.members_so_far, key, name))
        self.chat.note("joined", member)
        self._changed()
        return member

    def _make_room(self) -> None:
        """A full table forgets the watcher who joined first among those who have gone."""
        keep = {*self.present, *self.state.match_seats, self.state.host, self.state.owner}
        if (gone := next((member for member in self.watchers if member.number not in keep), None)) is None:
            raise KnavesError(gettext("This table is full: it has {count} people.", count=len(self.state.members)))
        self.state.members.remove(gone)

    def rename(self, member: RoomMember, typed: str) -> None:
        former, name = member.name, self._free_name(typed, member)
        if name != former:
            if former:
                self.chat.check_rate(member, self.agenda.runner.now())
            member.name = name
            self.chat.note("renamed" if former else "joined", member, former)
            self._changed()

    def _free_name(self, typed: str, own: RoomMember | None = None) -> str:
        if not (name := checked_name(typed)):
            raise KnavesError(gettext("Type a name, so that the others know who you are."))
        for taken in ("You", gettext("You"), *(member.name for member in self.state.members if member is not own)):
            if look_alike(name, taken):
                raise KnavesError(gettext("The name {name} is taken, or looks like one that is.", name=quoted(name)))
        return name

    def remove(self, member: RoomMember) -> None:
        """Their key stops working, and their seat is free."""
        state = self.state
        if member.number in (state.host, state.owner):
            raise KnavesError(gettext("The host cannot be removed."))
        if (seat := self.chair_of(member)) is not None:
            self._set_chair(seat, Chair())
        state.match_seats = [None if number == member.number else number for number in state.match_seats]
        state.members.remove(member)
        state.withdrawn_keys = [*state.withdrawn_keys, member.key][-KEPT_WITHDRAWN_KEYS:]
        self.chat.note("removed", member)
        self._changed()

    def make_host(self, member: RoomMember) -> None:
        self.state.host = self.member(member.number).number
        self.chat.note("host", member)
        self._changed()

    def renew_link(self) -> None:
        """The old link then works only for those who have already joined by it."""
        self.state.links = [*self.state.links, new_token()][-KEPT_LINKS:]
        self._changed()

    def change(self, **settings: Any) -> None:
        """Sets `locked`, `listed`, `hints` or `turn_seconds`."""
        vars(self.state).update(settings)
        self._changed()

    def close(self) -> None:
        self.is_closed = True
        self.agenda.clear()
        self.store.discard_all()
        self._tell_listeners()

    def stop(self) -> None:
        """The server is ending. The table stays as it is stored."""
        self.is_stopped = True
        self.agenda.clear()

    # Who sits where

    @property
    def is_playing(self) -> bool:
        return self.state.has_begun and self.table is not None and not self.table.match.winners

    def may_take(self, member: RoomMember, seat: int) -> bool:
        """Without the host's help, a watcher may take a free seat, and between matches a computer player's."""
        chair = self.state.chairs[seat]
        if chair.member is not None or (self.state.locked and member.number != self.state.host):
            return False
        after_a_match = self.state.has_begun and not self.is_playing
        return (chair.is_free or after_a_match) and self.may_be_moved(member, seat)

    def seat(self, member: RoomMember, seat: int) -> None:
        """Whoever sat there takes the member's former seat, or watches."""
        former, chair = self.chair_of(self.member(member.number)), self.state.chairs[seat]
        if not self.may_be_moved(member, seat):
            raise KnavesError(gettext("{name} has seen another hand of this deal.", name=member.name))
        if former is not None:
            self._set_chair(former, chair)
        elif chair.member is not None:
            self.chat.note("unseated", self.member(chair.member))
        self._set_chair(seat, Chair(member.number))
        self.chat.note("seated", member)
        self._changed()
        self.hand_over(member, to_computer=False)

    def vacate(self, seat: int, level: str = HUMAN) -> None:
        """Leaves the seat free, or gives it to a computer player. Whoever sat there watches."""
        if (number := self.state.chairs[seat].member) is not None:
            self.chat.note("unseated", self.member(number))
        self._set_chair(seat, Chair(level=level))
        self._changed()

    def _set_chair(self, seat: int, chair: Chair) -> None:
        state = self.state
        if self.is_playing and (number := state.chairs[seat].member) is not None:
            leaving = self.member(number)
            leaving.last_deal, leaving.last_seat = self._deal_in_play(), seat
        state.chairs[seat] = chair
        if self.is_playing:
            state.match_seats[seat] = chair.member

    def _deal_in_play(self) -> str:
        """Between deals it is the one just finished, as nobody has been shown the next."""
        return f"{self.state.match_id} {self.table.model.deal.standing.deal_number}" if self.table else ""

    def may_be_moved(self, member: RoomMember, seat: int) -> bool:
        """While a deal is in play, nobody may come to see a second hand."""
        if not (self.table and self.is_playing) or self.table.model.deal_is_over:
            return True
        has_seen_another = member.last_deal == self._deal_in_play() and member.last_seat != seat
        return self.chair_of(member) is None and not has_seen_another

    def has_stand_in(self, member: RoomMember) -> bool:
        seat = self.seat_of(member)
        return self.table is not None and seat is not None and bool(self.table.model.seats[seat].stand_in)

    def hand_over(self, member: RoomMember, to_computer: bool) -> None:
        """Lets a computer player stand in for a member, who keeps the seat, or gives it back."""
        if self.table and self.is_playing and (seat := self.seat_of(member)) is not None:
            self.table.send(HandOver(seat, self._usual_level() if to_computer else ""))

    def _usual_level(self) -> str:
        level = self.store.storage.settings.level
        return level_in(find_game(self.state.game), level if level in self.policy.levels else self.policy.levels[-1])

    def _players(self, begun: bool) -> list[Player]:
        """A free seat has a computer player for now. One whose name a person has taken gets another."""
        chairs, game = self.state.chairs, find_game(self.state.game)
        levels = [self._usual_level() if chair.is_free else level_in(game, chair.level) for chair in chairs]
        names = ["" if chair.member is None else self.member(chair.member).name for chair in chairs]
        taken = [member.name for member in self.state.members]
        if begun and self.table:
            for seat, player in enumerate(self.table.model.players):
                stays = not player.is_person and chairs[seat].member is None
                is_unnamed = levels[seat] == HUMAN and not names[seat]
                if is_unnamed or (stays and not any(look_alike(player.name, name) for name in taken)):
                    names[seat] = player.name
        return list(map(Player, names_in_company(levels, names, taken), levels))

    # What is played

    def plan_match(self, game: str, rules: Mapping[str, object]) -> None:
        """Sets the next match. If it has fewer seats, the free ones go first, then computer players, then people."""
        if self.is_playing:
            raise KnavesError(gettext("The game can be changed once this match is over."))
        state, checked = self.state, find_game(game).rules.read(rules)
        chairs = [*state.chairs, *[Chair()] * (checked.seats - len(state.chairs))]
        by_claim = sorted(range(len(chairs)), key=lambda seat: self._claim(chairs[seat]), reverse=True)
        state.game, state.rules = game, dict(checked.spelled())
        state.chairs = [chairs[seat] for seat in sorted(by_claim[: checked.seats])]
        self.ready.clear()
        self._changed()

    def _claim(self, chair: Chair) -> tuple[bool, ...]:
        return (
            chair.member == self.state.host,
            chair.member in self.present,
            chair.member is not None,
            not chair.is_free,
        )

    def ask_for_rematch(self, member: RoomMember) -> None:
        if not self.is_playing:
            self.ready.add(member.number)
            self._changed(store=False)

    @property
    def awaited_for_rematch(self) -> list[RoomMember]:
        """Everyone with a seat, except someone who is away and for whom a computer player stands in."""
        seated = [self.member(chair.member) for chair in self.state.chairs if chair.member is not None]
        waiting = [member for member in seated if member.number not in self.ready]
        return [member for member in waiting if member.number in self.present or not self.has_stand_in(member)]

    def _is_due_to_start(self) -> bool:
        state = self.state
        has_free_seat = any(chair.is_free for chair in state.chairs)
        if not state.has_begun:
            seated = [self.member(chair.member) for chair in state.chairs if chair.member is not None]
            return bool(seated) and not has_free_seat and all(member.name for member in seated)
        if self.is_playing or not self.ready or self.awaited_for_rematch:
            return False
        return not has_free_seat or state.host not in self.present

    def start_match(self, match: Match | None = None) -> None:
        """Computer players take the free seats, and stand in for those who are away. By default the cards are fresh."""
        if self.is_playing:
            return
        state, table = self.state, self.table
        rules = dict(state.rules)
        if most_deals := self.policy.most_deals:
            rules["max_deals"] = min(rules.get("max_deals", most_deals), most_deals)
        match, players = match or new_match(state.game, fresh_seed(in_company=True), rules), self._players(begun=False)
        if table and not state.has_begun and (table.match.game, table.match.rules) == (match.game, match.rules):
            match = table.match  # Release 0.2.0 dealt before the guests came.
        model = Table.start(match, players, self._options())
        for seat, chair in enumerate(state.chairs):
            if chair.member is not None and chair.member not in self.present and state.has_begun:
                model.seats[seat].stand_in = self._usual_level()
        self.store.move_on()
        state.match_id, state.match_seats = self.store.save_id, [chair.member for chair in state.chairs]
        state.has_begun = True
        self.ready.clear()
        self._set_table(model)
        self._changed()

    def end_match(self) -> None:
        """Gives the match up. The seats stay as they are, but nothing starts until the host says so."""
        self.put_away()
        self.store.drop_match()
        self.state.match_id, self.state.match_seats = "", []
        self._changed()

    def load_match(self) -> None:
        if self.table is None and (model := self.store.read_match()):
            if len(model.seats) != len(self.state.match_seats):
                raise KnavesError(gettext("the saved match cannot be read: it has the wrong number of players"))
            self._set_table(model)

    def put_away(self) -> None:
        """Frees the match's memory. It is read again when somebody comes."""
        self.agenda.clear()
        self.table = self._rematch_clock = None

    def _options(self) -> TableOptions:
        state = self.state
        return TableOptions(
            in_company=True,
            hints=state.hints and bool(find_game(state.game).parts.players),
            pause=self.store.storage.settings.pause,
            windows=Windows.TIMED,
            unhurried=self.table.model.options.unhurried if self.table else frozenset(),
            deals_by_itself=True,
            turn_seconds=state.turn_seconds or None,
            stand_in_level=self._usual_level(),
        )

    def _set_table(self, model: Table) -> None:
        self.agenda.clear()
        model.options = replace(self._options(), unhurried=frozenset())
        self.table, self._rematch_clock = LiveTable(model, self.agenda, self.store), None
        self._stand_ins = self._members_with_stand_ins()
        self.table.send(Pause(True))
        self.table.listeners.append(self._match_changed)

    def _members_with_stand_ins(self) -> set[int]:
        return {member.number for member in self.state.members if self.has_stand_in(member)}

    def _match_changed(self) -> None:
        before, self._stand_ins = self._stand_ins, self._members_with_stand_ins()
        changed = [member for member in self.state.members if member.number in before ^ self._stand_ins]
        for member in changed:
            if self.seat_of(member) is not None:
                self.chat.note("stand_in" if member.number in self._stand_ins else "back", member)
        if changed:
            self._changed()
        else:
            self._tell_listeners()

    def _count_result(self, model: Table) -> None:
        state = self.state
        if state.tallied_match == state.match_id:
            return
        state.tallied_match = state.match_id
        state.add_to_tally([player.name for player in model.players], model.match.winners)
        if state.owner is not None and state.owner in state.match_seats:
            self.store.keep_record(model, state.match_seats.index(state.owner))
        self.store.write_room(state)

    # What is said

    def say(self, member: RoomMember, typed: str) -> None:
        if self.chat.say(member, typed, self.agenda.runner.now()):
            self._changed()

    def react(self, member: RoomMember, reaction: str) -> None:
        self.chat.react(member, reaction, self.agenda.runner.now())
        self._changed()

    def mute(self, member: RoomMember, other: RoomMember | None) -> None:
        """Hides another member's chat from this one, or with None everybody's. Doing it again shows it."""
        if other is None:
            member.mutes_all = not member.mutes_all
        else:
            member.muted = sorted(({*member.muted} ^ {other.number}) & {each.number for each in self.state.members})
        self._changed()

    # After every change

    def _changed(self, store: bool = True) -> None:
        if self.is_closed or self.is_stopped:
            return
        if self._is_due_to_start():
            self.start_match()
            return
        if store:
            self.store.write_room(self.state)
        if (table := self.table) and self.is_playing:
            table.send(Reseat(self._players(begun=True)))
            table.configure(**vars(self._options()))
            table.send(Pause(not self.present))
        self._time_rematch()
        self._tell_listeners()

    def _time_rematch(self) -> None:
        """With a turn clock, the next match starts that long after someone has asked for it."""
        if not (self.ready and self.state.turn_seconds):
            self.agenda.cancel(self._rematch_clock)
            self._rematch_clock = None
        elif self._rematch_clock is None:
            self._rematch_clock = self.agenda.at(self.agenda.runner.now() + self.state.turn_seconds, self.start_match)

    def _tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()
