"""Playing a study."""

from dataclasses import replace
from functools import partial

from knaves.engine.card_words import with_symbols
from knaves.engine.cards import Card
from knaves.session.study import StudyOpener, StudySession
from knaves.session.study_sources import Course, Endless, ListedSeries, RatedSeries, Series
from knaves.storage import Save
from knaves.studies.attempt import Attempt, Loss, StudyHint
from knaves.studies.play import PlayedCard
from knaves.studies.themes import idea_text
from knaves.studies.titles import title_text
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button, confirm, leave_button, window_buttons
from knaves.ui.presenters.study_table import StudyTable
from knaves.ui.presenters.tricks import card_question
from knaves.ui.presenters.wording import sentence, signed
from knaves.ui.scene import Button, Command, Fact, Page, Scene, Text, Tone, card_text
from knaves.ui.screens.boards import StudyBoard
from knaves.ui.screens.sharing import share_buttons, share_study, study_address
from knaves.ui.screens.study_pages import show_study_help, show_study_rules
from knaves.ui.screens.table import LINGERING_PAUSES, TableScreen
from knaves.ui.screens.walkthrough import Walkthrough


def resume_study(app: App, save: Save) -> Screen:
    return StudyScreen(app, StudySession.resume(app.storage, save))


def _address_in(series: Series, number: int) -> str:
    """A study that is in no series of the package's own has an address that holds it."""
    if isinstance(series, Course):
        return f"/studies/{series.source}/{number}"
    if isinstance(series, RatedSeries):
        return f"/{series.kind}/{series.source}"
    is_listed = isinstance(series, ListedSeries) and number <= len(series.studies)
    return study_address(series.study(number)) if is_listed else ""


class Opening(Screen):
    """Shown while a study is being found and solved. The study then takes its place."""

    address = ""

    def __init__(self, app: App, series: Series, *numbers: int) -> None:
        super().__init__(app)
        self._heading = series.heading(numbers[0])
        self.address = _address_in(series, numbers[0])
        self._opener = StudyOpener(series, *numbers)
        self.work(self._opener.task(), self._tried)

    def _tried(self, result: Attempt | KnavesError) -> None:
        try:
            session = self._opener.take(result)
        except KnavesError:
            self.app.pop()
            raise
        if session:
            self.app.replace(StudyScreen(self.app, session))
        else:
            self.work(self._opener.task(), self._tried)

    def scene(self) -> Scene:
        title = "" if self.app.plain else self._heading
        return Scene(title, Page([Text(gettext("Laying out the cards..."), Tone.QUIET)]), tools=[back_button(self.app)])


class StudyScreen(TableScreen):
    address = ""

    def __init__(self, app: App, session: StudySession) -> None:
        super().__init__(app)
        self.session = session
        self.address = _address_in(session.series, session.number)
        self._loss: Loss | None = None
        self._show_attempt()
        if passed := session.passed_over:
            app.notify(
                ngettext(
                    "{problem}. {count} study is passed over.",
                    "{problem}. {count} studies are passed over.",
                    len(passed),
                    problem=passed[0],
                )
            )
        written = self.attempt.study.target
        if written not in (None, self.attempt.target):
            target = signed(self.attempt.target)
            self.say(gettext("The pack's target is wrong: the most you can make sure of is {target}.", target=target))

    @property
    def attempt(self) -> Attempt:
        return self.session.attempt

    @property
    def _table(self) -> StudyTable:
        return StudyTable(self.attempt.study.position, self.attempt.target, self.attempt.steps)

    def scene(self) -> Scene:
        attempt, table = self.attempt, self._table
        title = " · ".join(filter(None, [self.session.heading, with_symbols(title_text(attempt.study.title))]))
        facts = [*table.facts(), Fact(gettext("Hints left"), str(attempt.hints_left))]
        if not attempt.over:
            facts.append(Fact(gettext("Turn"), table.names[attempt.position.to_move], id="turn"))
        body = table.table(self.chooser.hand(attempt.heros_turn), self._notes())
        return Scene(title, body, facts, self.message, self.tone, self._question(), self._answers(), self._tools())

    def _notes(self) -> list[Text]:
        attempt, study = self.attempt, self.attempt.study
        if attempt.reached:
            return [Text(with_symbols(idea_text(study)))] if study.idea else []
        return [Text(self._how_it_was_lost(self._loss))] if self._loss else []

    def _task(self) -> str:
        if self._table.scores_tricks:
            task = gettext("Net at least {target}, whatever West and East do.", target=signed(self.attempt.target))
        else:
            task = gettext("Take the last trick, whatever West and East do.")
        author = self.attempt.study.author
        return " ".join([task, gettext("A study by {author}.", author=author)]) if author else task

    def _how_it_was_lost(self, loss: Loss) -> str:
        table = self._table
        trick = table.trick_number(self.attempt.steps[loss.index_lost].before)
        lost = gettext("The target was lost at {card}, in trick {trick}.", card=card_text(loss.card), trick=trick)
        replies = [
            gettext("{name}'s {card}", name=table.names[step.seat], card=card_text(step.card))
            for step in loss.punishment
            if not step.by_hero
        ]
        if not replies:
            return lost
        cards = gettext("{first}, then {second}", first=replies[0], second=replies[1]) if replies[1:] else replies[0]
        if table.scores_tricks:
            defence = N_("The defence holds you to {value}, starting with {cards}.")
        else:
            defence = N_("The defence keeps the last trick from you, starting with {cards}.")
        return f"{lost} {gettext(defence, value=signed(loss.best_net), cards=cards)}"

    def _question(self) -> str:
        attempt, position = self.attempt, self.attempt.position
        if attempt.solved:
            hints = ngettext("{count} hint", "{count} hints", attempt.hints)
            undos = ngettext("{count} undo", "{count} undos", attempt.undos)
            return gettext("Solved, with {hints} and {undos}!", hints=hints, undos=undos)
        if attempt.reached:
            return gettext("Target reached, after seeing the solution.")
        if attempt.failed:
            return gettext("Target missed.")
        return card_question(position.hand(position.hero), position.trick) if attempt.heros_turn else ""

    def _answers(self) -> list[Button]:
        attempt, answers = self.attempt, []
        if self.session.next_numbers:
            answers.append(
                Button(
                    "next_study",
                    gettext("Next study"),
                    "C",
                    self._next_study,
                    pgettext("typed", "next"),
                    also=("Enter",) * attempt.reached,
                )
            )
        elif attempt.reached and isinstance(self.session.series, Course):
            answers.append(
                Button("endless", gettext("Go on to endless studies"), "C", self._go_endless, pgettext("typed", "next"))
            )
        if attempt.reached:
            answers.append(
                Button(
                    "solution",
                    gettext("Step through the solution"),
                    "O",
                    self._ask_solution,
                    pgettext("typed", "solution"),
                )
            )
        if attempt.reached or attempt.revealed:
            answers.append(
                Button("board", gettext("Board"), "B", lambda: self.app.push(StudyBoard(self.app, attempt.study)))
            )
        if attempt.failed:
            answers.append(Button("undo", gettext("Undo"), "U", self._undo))
        if self._loss:
            answers.append(
                Button(
                    "defence",
                    gettext("See the defence"),
                    "D",
                    partial(self._show_defence, self._loss),
                    pgettext("typed", "defence"),
                )
            )
        return answers

    def _tools(self) -> list[Button]:
        app, attempt = self.app, self.attempt
        restart: Command = partial(
            confirm, app, gettext("Restart"), gettext("Go back to the first card?"), self._restart
        )
        if not attempt.steps:
            restart = partial(self.refuse, gettext("No card has been played yet."))
        return [
            Button("hint", gettext("Hint"), "H", self._ask_hint, enabled=attempt.heros_turn and attempt.hints_left > 0),
            Button("undo", gettext("Undo"), "U", self._undo, also=("Ctrl+Z",), enabled=attempt.can_undo),
            Button("restart", gettext("Restart"), "A", restart, enabled=bool(attempt.steps)),
            Button("solution", gettext("Solution"), "O", self._ask_solution),
            self.last_trick_button(self._table.last_trick()),
            Button(
                "rules",
                gettext("Score & rules"),
                "S",
                partial(show_study_rules, app, attempt, self._table),
                pgettext("typed", "rules"),
            ),
            Button("help", gettext("Help"), "?", partial(show_study_help, app, attempt.study.game)),
            *share_buttons(app, partial(share_study, app, attempt.study)),
            *window_buttons(app),
            leave_button(app),
        ]

    def refusal(self, card: Card) -> str:
        if not self.attempt.heros_turn:
            return gettext("Wait for your turn.")
        refusal = self.attempt.refusal(card)
        return sentence(refusal) if refusal else ""

    def play(self, card: Card) -> None:
        self._move_to(self.attempt.play(card))

    def _move_to(self, attempt: Attempt) -> None:
        news = self.session.move_to(attempt, self.app.today())
        self._show_attempt()
        if news:
            self.say(news)
        self.schedule()
        if attempt.over:
            self.app.bell()

    def _show_attempt(self) -> None:
        attempt, hero = self.attempt, self.attempt.position.hero
        self._loss = None
        self.say("" if attempt.steps else self._task())
        self.hold(attempt.position.hand(hero), attempt.study.position.hand(hero))
        self.start_pause(1 if attempt.position.trick else LINGERING_PAUSES)

    def schedule(self) -> None:
        self.cancel_jobs()
        if self.attempt.failed and not self._loss:
            self.work(self.attempt.loss, self._found_loss)
        elif not self.attempt.over and not self.attempt.heros_turn:
            self.work(self.attempt.reply, self._found_reply)

    def _found_loss(self, loss: Loss | None) -> None:
        self._loss = loss

    def _found_reply(self, attempt: Attempt) -> None:
        self.after(self.pause_left(), partial(self._move_to, attempt))

    def _undo(self) -> None:
        if self.attempt.can_undo:
            self._move_to(self.attempt.undo())
            self.say(gettext("Your last card is taken back."))
        else:
            self.refuse(
                gettext("The study is finished.") if self.attempt.reached else gettext("There is nothing to undo.")
            )

    def _restart(self) -> None:
        self.chooser.clear()
        self._move_to(self.attempt.restart())

    def _ask_hint(self) -> None:
        attempt = self.attempt
        if attempt.failed:
            self.refuse(gettext("The target is already lost: undo."))
        elif not attempt.heros_turn:
            self._show_hint(attempt.hint())
        elif attempt.hints_left:
            search = partial(self.think, attempt.hint, self._show_hint)
            confirm(
                self.app,
                gettext("Hint"),
                gettext("Use a hint? You have {count} left.", count=attempt.hints_left),
                search,
            )
        else:
            self.think(attempt.hint, self._show_hint)

    def _show_hint(self, hint: StudyHint) -> None:
        if hint.card:
            self.session.move_to(hint.attempt, self.app.today())
            self.chooser.select(hint.card)
        self.say(with_symbols(hint.message), Tone.GOOD if hint.card else Tone.BAD)

    def _ask_solution(self) -> None:
        if self.attempt.reached or self.attempt.revealed:
            self._search_solution()
        else:
            question = gettext(
                "Show the solution? You can then go on to the next study, but this one will not count as solved."
            )
            confirm(self.app, gettext("Solution"), question, self._search_solution)

    def _search_solution(self) -> None:
        self.think(self.attempt.solution, self._show_solution)

    def _show_solution(self, steps: tuple[PlayedCard, ...]) -> None:
        if not steps:
            self.schedule()
            self.refuse(gettext("Unknown: the search hit its limit."))
            return
        self.say(self.session.move_to(self.attempt.reveal(), self.app.today()))
        notes = [Text(with_symbols(idea_text(self.attempt.study)) or self._task())]
        self.app.push(Walkthrough(self.app, gettext("The solution"), replace(self._table, steps=steps), notes))

    def _show_defence(self, loss: Loss) -> None:
        played = self.attempt.steps[: loss.index_lost + 1]
        line, notes = replace(self._table, steps=played + loss.punishment), [Text(self._how_it_was_lost(loss))]
        self.app.push(Walkthrough(self.app, gettext("The defence"), line, notes, len(played)))

    def _next_study(self) -> None:
        self.session.move_on()
        self.app.replace(Opening(self.app, self.session.series, *self.session.next_numbers))

    def _go_endless(self) -> None:
        endless = Endless(self.app.storage, self.attempt.study.game)
        self.app.replace(Opening(self.app, endless, endless.level()))
