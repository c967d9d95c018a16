"""Playing a study."""

from dataclasses import replace
from functools import partial

from knaves.engine.cards import Card
from knaves.session.series import Course, Endless, ListedSeries, RatedSeries, Series
from knaves.session.study import StudyOpener, StudySession
from knaves.storage import Save
from knaves.studies.attempt import Attempt, Loss, StudyHint
from knaves.studies.play import Step
from knaves.studies.themes import idea_text
from knaves.studies.titles import title_text
from knaves.support.errors import KnavesError
from knaves.support.text import counted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button, confirm, leave_button, window_buttons
from knaves.ui.presenters.study_table import StudyTable
from knaves.ui.presenters.tricks import card_question
from knaves.ui.presenters.wording import sentence, signed, with_symbols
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
    """Stands in while a study is found and solved, and then gives way to it."""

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
        return Scene(title, Page([Text("Laying out the cards...", Tone.QUIET)]), tools=[back_button(self.app)])


class StudyScreen(TableScreen):
    address = ""

    def __init__(self, app: App, session: StudySession) -> None:
        super().__init__(app)
        self.session = session
        self.address = _address_in(session.series, session.number)
        self._loss: Loss | None = None
        self._take_in()
        if passed := session.passed_over:
            app.notify(f"{passed[0]}. {counted(len(passed), 'study is', 'studies are')} passed over.")
        written = self.attempt.study.target
        if written not in (None, self.attempt.target):
            self.say(f"The pack's target is wrong: the most you can make sure of is {signed(self.attempt.target)}.")

    @property
    def attempt(self) -> Attempt:
        return self.session.attempt

    @property
    def _table(self) -> StudyTable:
        return StudyTable(self.attempt.study.position, self.attempt.target, self.attempt.steps)

    def scene(self) -> Scene:
        attempt, table = self.attempt, self._table
        title = " · ".join(filter(None, [self.session.heading, with_symbols(title_text(attempt.study.title))]))
        facts = [*table.facts(), Fact("Hints left", str(attempt.hints_left))]
        if not attempt.over:
            facts.append(Fact("Turn", table.names[attempt.position.to_move]))
        body = table.table(self.chooser.hand(attempt.heros_turn), self._notes())
        return Scene(title, body, facts, self.message, self.tone, self._question(), self._answers(), self._tools())

    def _notes(self) -> list[Text]:
        attempt, study = self.attempt, self.attempt.study
        if attempt.reached:
            return [Text(with_symbols(idea_text(study)))] if study.idea else []
        return [Text(self._how_it_was_lost(self._loss))] if self._loss else []

    def _task(self) -> str:
        author = self.attempt.study.author
        return sentence(f"{self._table.aim}, whatever West and East do") + (author and f" A study by {author}.")

    def _how_it_was_lost(self, loss: Loss) -> str:
        table = self._table
        trick = table.trick_number(self.attempt.steps[loss.index_lost].before)
        replies = [step for step in loss.punishment if not step.by_hero][:2]
        cards = ", then ".join(f"{table.names[step.seat]}'s {card_text(step.card)}" for step in replies)
        result = f"holds you to {signed(loss.best_net)}" if table.scores_tricks else "keeps the last trick from you"
        defence = f"The defence {result}, starting with {cards}." if cards else ""
        return f"The target was lost at {card_text(loss.card)}, in trick {trick}. {defence}".strip()

    def _question(self) -> str:
        attempt, position = self.attempt, self.attempt.position
        if attempt.solved:
            return f"Solved, with {counted(attempt.hints, 'hint')} and {counted(attempt.undos, 'undo')}!"
        if attempt.reached:
            return "Target reached, after seeing the solution."
        if attempt.failed:
            return "Target missed."
        return card_question(position.hand(position.hero), position.trick) if attempt.heros_turn else ""

    def _answers(self) -> list[Button]:
        attempt, answers = self.attempt, []
        if self.session.next_numbers:
            answers.append(
                Button("next_study", "Next study", "C", self._next_study, "next", also=("Enter",) * attempt.reached)
            )
        elif attempt.reached and isinstance(self.session.series, Course):
            answers.append(Button("endless", "Go on to endless studies", "C", self._go_endless, "next"))
        if attempt.reached:
            answers.append(Button("solution", "Step through the solution", "O", self._ask_solution, "solution"))
        if attempt.reached or attempt.revealed:
            answers.append(Button("board", "Board", "B", lambda: self.app.push(StudyBoard(self.app, attempt.study))))
        if attempt.failed:
            answers.append(Button("undo", "Undo", "U", self._undo))
        if self._loss:
            answers.append(
                Button("defence", "See the defence", "D", partial(self._show_defence, self._loss), "defence")
            )
        return answers

    def _tools(self) -> list[Button]:
        app, attempt = self.app, self.attempt
        restart: Command = partial(confirm, app, "Restart", "Go back to the first card?", self._restart)
        if not attempt.steps:
            restart = partial(self.refuse, "No card has been played yet.")
        return [
            Button("hint", "Hint", "H", self._ask_hint, enabled=attempt.heros_turn and attempt.hints_left > 0),
            Button("undo", "Undo", "U", self._undo, also=("Ctrl+Z",), enabled=attempt.can_undo),
            Button("restart", "Restart", "A", restart, enabled=bool(attempt.steps)),
            Button("solution", "Solution", "O", self._ask_solution),
            self.last_trick_button(self._table.last_trick()),
            Button("rules", "Score & rules", "S", partial(show_study_rules, app, attempt, self._table), "rules"),
            Button("help", "Help", "?", partial(show_study_help, app, attempt.study.game)),
            *share_buttons(app, partial(share_study, app, attempt.study)),
            *window_buttons(app),
            leave_button(app),
        ]

    def refusal(self, card: Card) -> str:
        if not self.attempt.heros_turn:
            return "Wait for your turn."
        refusal = self.attempt.refusal(card)
        return sentence(refusal) if refusal else ""

    def play(self, card: Card) -> None:
        self._move_to(self.attempt.play(card))

    def _move_to(self, attempt: Attempt) -> None:
        news = self.session.move_to(attempt)
        self._take_in()
        if news:
            self.say(news)
        self.schedule()
        if attempt.over:
            self.app.bell()

    def _take_in(self) -> None:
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
            self.say("Your last card is taken back.")
        else:
            self.refuse("The study is finished." if self.attempt.reached else "There is nothing to undo.")

    def _restart(self) -> None:
        self.chooser.clear()
        self._move_to(self.attempt.restart())

    def _ask_hint(self) -> None:
        attempt = self.attempt
        if attempt.failed:
            self.refuse("The target is already lost: undo.")
        elif not attempt.heros_turn:
            self._show_hint(attempt.hint())
        elif attempt.hints_left:
            search = partial(self.think, attempt.hint, self._show_hint)
            confirm(self.app, "Hint", f"Use a hint? You have {attempt.hints_left} left.", search)
        else:
            self.think(attempt.hint, self._show_hint)

    def _show_hint(self, hint: StudyHint) -> None:
        if hint.card:
            self.session.move_to(hint.attempt)
            self.chooser.select(hint.card)
        self.say(with_symbols(hint.message), Tone.GOOD if hint.card else Tone.BAD)

    def _ask_solution(self) -> None:
        if self.attempt.reached or self.attempt.revealed:
            self._search_solution()
        else:
            question = "Show the solution? You can then go on to the next study, but this one will not count as solved."
            confirm(self.app, "Solution", question, self._search_solution)

    def _search_solution(self) -> None:
        self.think(self.attempt.solution, self._show_solution)

    def _show_solution(self, steps: tuple[Step, ...]) -> None:
        if not steps:
            self.schedule()
            self.refuse("Unknown: the search hit its limit.")
            return
        self.say(self.session.move_to(self.attempt.reveal()))
        notes = [Text(with_symbols(idea_text(self.attempt.study)) or sentence(self._table.aim))]
        self.app.push(Walkthrough(self.app, "The solution", replace(self._table, steps=steps), notes))

    def _show_defence(self, loss: Loss) -> None:
        played = self.attempt.steps[: loss.index_lost + 1]
        line, notes = replace(self._table, steps=played + loss.punishment), [Text(self._how_it_was_lost(loss))]
        self.app.push(Walkthrough(self.app, "The defence", line, notes, len(played)))

    def _next_study(self) -> None:
        self.session.move_on()
        self.app.replace(Opening(self.app, self.session.series, *self.session.next_numbers))

    def _go_endless(self) -> None:
        endless = Endless(self.app.storage, self.attempt.study.game)
        self.app.replace(Opening(self.app, endless, endless.level()))
