"""The match at a hosted table, as one player or watcher sees it."""

import json
from dataclasses import replace
from functools import partial

from knaves.games import GAMES
from knaves.session.finished_deals import finished_deals, finished_record
from knaves.session.hosting.members import RoomMember
from knaves.session.live_table import LiveTable
from knaves.support.language import gettext, ngettext, pgettext
from knaves.support.text import listed
from knaves.ui.app import App
from knaves.ui.dialogs import leave_button, show, window_buttons
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button, Download, Fact, Scene, SeatPanel, Text
from knaves.ui.screens.hosted.chat import CHAT_KEY, chat_button
from knaves.ui.screens.hosted.people import NextGame, PeopleScreen, may_replace, stand_in_label, tally_grid
from knaves.ui.screens.hosted.visit import Visit
from knaves.ui.screens.reference import deal_over_text, hint_button, next_deal_button, no_undo_button, reference_tools
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.seat_screen import SeatScreen
from knaves.ui.screens.summary import SummaryScreen

LARGEST_RECORD_FOR_A_TERMINAL = 150_000  # It must fit in a message to `knaves join`.


class HostedSeat(SeatScreen):
    """It is never on the stack itself: `RoomScreen` shows it, and keeps it up to date."""

    def __init__(self, app: App, visit: Visit, table: LiveTable, seat: int) -> None:
        self.visit, self.room = visit, visit.room
        super().__init__(app, table, seat)

    @property
    def has_seat(self) -> bool:
        return self.seat < len(self.model.seats)

    def scene(self) -> Scene:
        scene, seconds = self.table_scene(self._question(), self._tools()), self.room.state.turn_seconds
        if not seconds or self.match.winners:
            return scene
        clock = Fact(gettext("Clock"), ngettext("{count} s", "{count} s", seconds), id="clock")
        return replace(scene, facts=[*scene.facts, clock])

    def _member_at(self, seat: int) -> RoomMember | None:
        number = self.room.state.match_seats[seat]
        return None if number is None else self.room.member(number)

    def panel(self, seat: int) -> SeatPanel:
        panel, member = super().panel(seat), self._member_at(seat)
        is_away = member is not None and member.number not in self.room.present
        return replace(panel, badges=[*panel.badges, "away"]) if is_away else panel

    def _question(self) -> Question:
        model, member = self.model, self.visit.member
        if model.match.winners:
            return self._after_the_match()
        if member and self.room.has_stand_in(member):
            take_back = partial(self.room.hand_over, member, to_computer=False)
            back = Button("take_back", gettext("I am back"), "B", take_back, pgettext("typed", "back"))
            return Question(gettext("A computer is playing for you."), [back])
        review = [self._review_button()] if model.deal_is_over and self.has_seat else []
        if model.deal_is_over and self.is_asked:
            return Question(deal_over_text(self), [next_deal_button(self), *review])
        question = Question(self.waiting_text(), review) if model.deal_is_over else self.play_question()
        return question._replace(answers=[*question.answers, *sit_buttons(self.visit)])

    def _stand_in_buttons(self) -> list[Button]:
        """For the first person whom the table waits for and who is away."""
        awaited = filter(None, map(self._member_at, filter(self.model.is_asked, self.model.awaited)))
        return [
            Button(
                f"stand_in:{person.number}",
                stand_in_label(person),
                "Z",
                partial(self.room.hand_over, person, to_computer=True),
                pgettext("typed", "computer"),
                prominent=True,
            )
            for person in awaited
            if may_replace(self.visit, person)
        ][:1]

    def _after_the_match(self) -> Question:
        room, member = self.room, self.visit.member
        texts, answers = [self.presenter.result()], sit_buttons(self.visit)
        match, state = self.match, room.state
        is_rematch = (state.game, match.rules.seats) == (match.game.name, len(state.chairs))
        if not is_rematch:
            texts.append(gettext("The next game is {game}.", game=gettext(GAMES[state.game].title)))
        if member and room.chair_of(member) is not None and member.number not in room.ready:
            label = gettext("Rematch") if is_rematch else gettext("Ready")
            answers.append(Button("rematch", label, "N", partial(room.ask_for_rematch, member)))
        elif room.ready:
            texts.append(rematch_text(self.visit))
            answers += start_buttons(self.visit)
        if self.has_seat:
            answers += [self._review_button(), Button("summary", gettext("Summary"), "Y", self._summarise)]
        answers.append(Button("tally", gettext("Tally"), "T", self._show_tally))
        if self.visit.is_host:
            answers.append(Button("next_game", gettext("Other game"), "G", self._choose_game))
        return Question(" ".join(texts), answers)

    def _choose_game(self) -> None:
        self.app.push(NextGame(self.app, self.visit))

    def _show_tally(self) -> None:
        show(self.app, gettext("Tally"), tally_grid(self.visit))

    def _review_button(self) -> Button:
        return Button("review", gettext("Review"), "R", self._review)

    def _review(self) -> None:
        match = self.match
        number = match.deal.standing.deal_number - (not match.winners)
        self.app.push(ReviewScreen(self.app, finished_deals(match), number, self.names))

    def _summarise(self) -> None:
        self.app.push(SummaryScreen(self.app, self.match, self.names))

    def _offer_record(self) -> None:
        match, title = self.match, gettext("Save the record")
        content = json.dumps(finished_record(match), separators=(",", ":"))
        if not self.app.on_page and len(content) > LARGEST_RECORD_FOR_A_TERMINAL:
            self.refuse(gettext("This record is too long for a terminal. Open your seat in a browser to save it."))
            return
        count = len(match.past_deals) + bool(match.winners)
        about = ngettext("It has the {count} finished deal.", "It has the {count} finished deals.", count)
        name = f"{match.game.name}-{self.table.save_id}.json"
        show(self.app, title, [Text(about), Download(gettext("Save the file"), name=name, content=content)])

    def _tools(self) -> list[Button]:
        app, model, match = self.app, self.model, self.match
        tools = [hint_button(self), no_undo_button(self), *self.presenter.tools()] if self.is_playing else []
        keys = {"H": gettext("ask for a hint")} if self.is_playing and model.options.hints else {}
        if self.has_seat:
            keys |= {"C, R": gettext("start the next deal; review a finished deal")}
        keys |= {"A": gettext("see the players, and the table's link")}
        keys |= {CHAT_KEY: gettext("chat")} if self.visit.member else {}
        keys |= {"X": gettext("leave; your place is kept")}
        tools += [*self._stand_in_buttons(), *reference_tools(self, keys, can_pause=False)]
        tools.append(Button("players", gettext("Players"), "A", lambda: app.push(PeopleScreen(app, self.visit))))
        tools += [chat_button(app, self.visit)] if self.visit.member else []
        if self.has_seat and match.past_deals and not model.deal_is_over:
            tools.append(Button("review_last", gettext("Review the last deal"), "", self._review))
        if self.visit.member and (match.past_deals or match.winners):
            label, word = gettext("Save the record"), pgettext("typed", "record")
            tools.append(Button("save_record", label, "", self._offer_record, word))
        return [*tools, *window_buttons(app, can_pause=False), leave_button(app)]


def sit_buttons(visit: Visit) -> list[Button]:
    """For a watcher who may take a seat. A free one goes before a computer player's."""
    room, member = visit.room, visit.member
    if member is None or room.chair_of(member) is not None:
        return []
    seats = [seat for seat in range(len(room.state.chairs)) if room.may_take(member, seat)]
    seats.sort(key=lambda seat: not room.state.chairs[seat].is_free)
    label, word = gettext("Take a seat"), pgettext("typed", "sit")
    return [Button("sit", label, "J", partial(room.seat, member, seat), word, also=("Enter",)) for seat in seats[:1]]


def start_buttons(visit: Visit) -> list[Button]:
    """The host may start without waiting. So may anyone with a seat, if only people who are away hold it up."""
    room, member = visit.room, visit.member
    is_seated = member is not None and room.chair_of(member) is not None
    awaited = room.awaited_for_rematch if room.state.has_begun else [room.host]
    if not (visit.is_host or (is_seated and all(may_replace(visit, person) for person in awaited))):
        return []
    has_free_seats = any(chair.is_free for chair in room.state.chairs)
    detail = gettext("computers take the free seats") if has_free_seats else ""
    return [Button("start", gettext("Start now"), "P", room.start_match, pgettext("typed", "start"), detail=detail)]


def rematch_text(visit: Visit) -> str:
    if names := [member.name for member in visit.room.awaited_for_rematch]:
        return gettext("The next match waits for {names}.", names=listed(names))
    return gettext("The next match starts when every seat is taken.")
