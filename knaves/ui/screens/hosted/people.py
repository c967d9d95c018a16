"""Who is at a hosted table and where they sit, with what each person, and the host, can do about it."""

from collections.abc import Callable, Iterator
from functools import partial

from knaves.games import GAMES
from knaves.session.hosting.members import RoomMember
from knaves.session.seating import LONGEST_NAME, level_in
from knaves.support.language import gettext, ngettext, pgettext
from knaves.support.text import on_or_off
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt, back_button, confirm, show
from knaves.ui.scene import Block, Button, Command, Grid, Page, Row, Scene, Text, Tone
from knaves.ui.screens.hosted.visit import Visit, VisitScreen
from knaves.ui.screens.multiplayer_setup import GameSetup, computer_label, stepped, turning_row
from knaves.ui.screens.settings import language_row

TURN_CLOCKS = (0, 20, 45, 90, 180)  # In seconds.


def tally_grid(visit: Visit) -> list[Block]:
    """Empty until a match has been finished."""
    names = {member.number: member.name for member in visit.room.state.members}
    lines = sorted(visit.room.state.tally, key=lambda line: (-line.wins, line.matches))
    rows = [[names.get(line.member or 0, line.name), str(line.wins), str(line.matches)] for line in lines]
    return [Grid(rows, ["", gettext("Won"), gettext("Played")], gettext("Tonight's tally"))] if rows else []


def people_blocks(app: App, visit: Visit) -> list[Block]:
    """The table's link, its seats and watchers, the tally, and the settings that this person may change."""
    room, member = visit.room, visit.member
    link: list[Block] = []
    if member and (visit.is_host or not room.state.locked):
        link.append(visit.link_block(room.link, gettext("One link for everyone")))
    if visit.is_host and not visit.addresses.is_reachable:
        advice = gettext("This link works on this computer only. For phones, start the server with knaves serve --lan.")
        link.append(Text(advice, Tone.BAD))
    is_inviting = visit.is_host and not room.state.has_begun
    blocks = [*link] if is_inviting else []
    blocks += [_seat_row(app, visit, seat) for seat in range(len(room.state.chairs))]
    if watchers := room.watchers:
        blocks += [Text("", heading=gettext("Watching")), *(_watcher_row(app, visit, each) for each in watchers)]
    blocks += [*tally_grid(visit), *([] if is_inviting else link)]
    if visit.is_host:
        blocks += [Text("", heading=gettext("The table")), *_host_rows(app, visit)]
    if member:
        blocks += [Text("", heading=gettext("You")), *_own_rows(app, visit, member)]
    return blocks


def _described(visit: Visit, member: RoomMember) -> str:
    room = visit.room
    notes = [
        pgettext("a note after a name", "you") if member is visit.member else "",
        gettext("host") if member is room.host else "",
        gettext("away") if member.number not in room.present else "",
        gettext("computer") if room.is_playing and room.has_stand_in(member) else "",
    ]
    name, noted = member.name or gettext("invited"), ", ".join(filter(None, notes))
    return gettext("{name} ({notes})", name=name, notes=noted) if noted else name


def _seat_row(app: App, visit: Visit, seat: int) -> Row:
    room, label = visit.room, gettext("Seat {number}", number=seat + 1)
    chair = room.state.chairs[seat]
    if chair.member is not None:
        value = _described(visit, room.member(chair.member))
    else:
        value = gettext("free") if chair.is_free else computer_label(chair.level)
    choices = partial(_seat_choices, visit, seat)
    return Row(f"seat:{seat + 1}", label, lambda: app.push(Choices(app, label, choices)), value, key=str(seat + 1))


def _watcher_row(app: App, visit: Visit, watcher: RoomMember) -> Row:
    choices = Choices(app, watcher.name, partial(_person_choices, visit, watcher))
    return Row(f"watcher:{watcher.number}", _described(visit, watcher), partial(app.push, choices))


def _seat_choices(visit: Visit, seat: int) -> Iterator[Row]:
    room, member = visit.room, visit.member
    if member is None or seat >= len(room.state.chairs):
        return
    chair, game = room.state.chairs[seat], GAMES[room.state.game]
    if room.may_take(member, seat):
        yield Row("sit", gettext("Sit here"), partial(room.seat, member, seat))
    if chair.member is not None:
        yield from _person_choices(visit, room.member(chair.member))
    if not visit.is_host:
        return
    for other in room.state.members:
        is_offered = other is member and room.may_take(member, seat)
        if other.name and other.number != chair.member and not is_offered and room.may_be_moved(other, seat):
            label = gettext("Give this seat to {name}", name=other.name)
            yield Row(f"give:{other.number}", label, partial(room.seat, other, seat))
    if chair.member is None and not chair.is_free:
        yield Row("free", gettext("Leave it free for a person"), partial(room.vacate, seat))
    for level in dict.fromkeys(level_in(game, level) for level in room.policy.levels):
        if level != chair.level:
            label = gettext("Fill it: {computer}", computer=computer_label(level))
            yield Row(f"computer:{level}", label, partial(room.vacate, seat, level))


def _person_choices(visit: Visit, person: RoomMember) -> Iterator[Row]:
    room, member, name = visit.room, visit.member, person.name or gettext("invited")
    if member is None or person not in room.state.members:
        return
    seat, is_own = room.chair_of(person), person is member
    if seat is not None and room.is_playing:
        if room.has_stand_in(person) and (is_own or visit.is_host):
            label = gettext("Take my seat back") if is_own else gettext("Hand the seat back to {name}", name=name)
            yield Row("hand_back", label, partial(room.hand_over, person, to_computer=False))
        elif not room.has_stand_in(person) and (is_own or may_replace(visit, person) or visit.is_host):
            label = gettext("Let a computer play for me") if is_own else stand_in_label(person)
            yield Row("stand_in", label, partial(room.hand_over, person, to_computer=True))
    if seat is not None and (is_own or visit.is_host):
        label = gettext("Give up my seat and watch") if is_own else gettext("Let {name} watch instead", name=name)
        yield Row("stand_up", label, partial(room.vacate, seat))
    if is_own:
        return
    is_muted = person.number in member.muted
    label = gettext("Show {name}'s chat again", name=name) if is_muted else gettext("Mute {name}", name=name)
    yield Row("mute", label, partial(room.mute, member, person))
    if visit.is_host and person.name:
        yield Row("make_host", gettext("Make {name} the host", name=name), partial(room.make_host, person))
    if visit.is_host and person.number != room.state.owner:
        yield Row("remove", gettext("Remove {name} from the table", name=name), partial(room.remove, person))


def may_replace(visit: Visit, person: RoomMember) -> bool:
    """Anyone with a seat may let a computer play for someone who is away, the host included."""
    room, member = visit.room, visit.member
    has_a_say = member is not None and (visit.is_host or room.chair_of(member) is not None)
    return has_a_say and person.number not in room.present


def stand_in_label(person: RoomMember) -> str:
    return gettext("Let a computer play for {name}", name=person.name or gettext("invited"))


def _host_rows(app: App, visit: Visit) -> Iterator[Row]:
    room, state = visit.room, visit.room.state

    def switch(id: str, label: str, key: str, detail: str) -> Row:
        is_on = getattr(state, id)
        return Row(id, label, partial(room.change, **{id: not is_on}), on_or_off(is_on), detail, key)

    def turn_clock(step: int) -> None:
        room.change(turn_seconds=stepped(TURN_CLOCKS, state.turn_seconds, step))

    def asking_first(id: str, label: str, key: str, question: str, command: Command) -> Row:
        return Row(id, label, partial(confirm, app, label, question, partial(_as_host, visit, command)), key=key)

    if room.is_playing:
        question = gettext("End this match without a result? Everyone stays at the table.")
        yield asking_first("end_match", gettext("End the match"), "E", question, room.end_match)
    else:
        title = gettext(GAMES[state.game].title)
        yield Row("next_game", gettext("Game and rules"), lambda: app.push(NextGame(app, visit)), title, key="G")
    clock = (
        ngettext("{count} second", "{count} seconds", state.turn_seconds) if state.turn_seconds else on_or_off(False)
    )
    about_clock = gettext("A computer plays for anyone who takes longer, until they take their seat back.")
    yield turning_row("turn_clock", gettext("Turn clock"), "T", clock, turn_clock, about_clock)
    yield switch("hints", gettext("Hints for all"), "H", "")
    yield switch("locked", gettext("Locked"), "K", gettext("Nobody new can join, and only you give out seats."))
    if visit.in_club:
        yield switch("listed", gettext("Shown in the club"), "B", gettext("Otherwise only its link leads here."))
    question = gettext("Make a new link? The old one then works only for those who have joined.")
    yield asking_first("new_link", gettext("New link"), "W", question, room.renew_link)
    question = gettext("End this match, and stop every link?")
    yield asking_first("close_table", gettext("Close the table"), "D", question, room.close)


def _as_host(visit: Visit, command: Command) -> None:
    """A dialog may outlast its person's time as the host."""
    if visit.is_host:
        command()


def _own_rows(app: App, visit: Visit, member: RoomMember) -> Iterator[Row]:
    title, question = gettext("Your name"), gettext("Type up to {most} characters.", most=LONGEST_NAME)
    rename = partial(visit.room.rename, member)
    yield Row("name", title, lambda: app.push(Prompt(app, title, question, rename)), member.name, key="N")
    yield Row("move_device", gettext("Move to another device"), partial(_show_own_link, app, visit), key="O")
    yield language_row(app, "L")


def _show_own_link(app: App, visit: Visit) -> None:
    warning = Text(gettext("Open this on your other device. Keep it to yourself: whoever has it sees your cards."))
    show(app, gettext("Move to another device"), [warning, visit.link_block(visit.key, gettext("Your own link"))])


class Choices(Screen):
    """A dialog of things to do. They are worked out afresh for every scene, so one that has lapsed cannot be chosen."""

    def __init__(self, app: App, title: str, rows: Callable[[], Iterator[Row]]) -> None:
        super().__init__(app)
        self._title, self._rows = title, rows

    def _choose(self, command: Command) -> None:
        self.app.pop()
        command()

    def scene(self) -> Scene:
        rows: list[Block] = [Row(row.id, row.label, partial(self._choose, row.command)) for row in self._rows()]
        page = Page(rows or [Text(gettext("Only the host can change this."))], dialog=True)
        return Scene(self._title, page, answers=[Button("cancel", gettext("Cancel"), "Escape", self.app.pop)])


class PeopleScreen(VisitScreen):
    def scene(self) -> Scene:
        return Scene(gettext("Players"), Page(people_blocks(self.app, self.visit)), tools=[back_button(self.app)])


class NextGame(GameSetup):
    def __init__(self, app: App, visit: Visit) -> None:
        super().__init__(app, visit.room.state.game, visit.room.state.rules)
        self._visit = visit

    def scene(self) -> Scene:
        done = Button("done", gettext("Done"), "S", self._done)
        page = Page([*self.game_rows(), self.house_rules_row()])
        return Scene(gettext("Game and rules"), page, answers=[done], tools=[back_button(self.app)])

    def _done(self) -> None:
        self.app.pop()
        _as_host(self._visit, partial(self._visit.room.plan_match, self.game.name, self.rules.spelled()))
