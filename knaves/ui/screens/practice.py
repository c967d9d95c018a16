"""A practice match: it has undo, shows the advice at each decision, and says when a choice was a mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from knaves.analysis.grades import Judgement, advice_for, judge
from knaves.engine.view import View
from knaves.players.advice import Advice
from knaves.session.agenda import Job
from knaves.session.commands import Pause, Proceed
from knaves.session.hints import coming_views
from knaves.session.live_table import LiveTable
from knaves.session.saved_mistakes import notice_mistakes
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App
from knaves.ui.dialogs import Dialog
from knaves.ui.presenters.figures import Wording, advice_page, advice_text, slip_text
from knaves.ui.presenters.presenter import Question
from knaves.ui.scene import Button, Scene, Tabletop, Text, Tone
from knaves.ui.screens.alone import MatchScreen
from knaves.ui.screens.example import example_buttons

_TOOLS_IN_VIEW = ("figures", "hint", "undo", "rules", "help", "leave")


def on_one_line(tools: Iterable[Button]) -> list[Button]:
    """Leaves room for a coach's words. The other tools keep their keys, which the help lists."""
    return [tool if tool.id in _TOOLS_IN_VIEW else replace(tool, hidden=True) for tool in tools]


class PracticeScreen(MatchScreen):
    """Nothing is done for the person, and no window closes, until the advice has agreed with that."""

    def __init__(self, app: App, table: LiveTable) -> None:
        self._advised: Sequence[View] = ()
        self._advice: Sequence[Advice] = ()
        self._advising: Job | None = None
        self._unjudged: tuple[View, str] | None = None
        self._judging: Job | None = None
        self._slip: tuple[View, Judgement] | None = None
        super().__init__(app, table)

    def _decision(self) -> list[View]:
        """The views that the person's coming choice is about. Empty if they have none."""
        if self.model.deal_is_over or not self.model.may_act(self.seat):
            return []
        if not (self.is_asked or self.seat in self.model.may_interrupt):
            return []
        views = coming_views(self.match, self.seat, self.is_asked and self.presenter.on_play())
        return views if views and len(views[0].legal) > 1 else []

    @property
    def wants_to_wait(self) -> bool:
        if not self._advised:
            return False
        turns = self.match.deal.turn_rules
        by_itself = turns.pass_action if self.model.turn.is_open_window else turns.default_action(self._advised[0])
        return not self._advice or (by_itself is not None and self._advice[0].action != by_itself)

    def schedule(self) -> None:
        self._start_work()
        super().schedule()

    def table_changed(self) -> None:
        self._start_work()
        if self.app.top is self and self.model.paused != self.wants_to_wait:
            self.table.send(Pause(self.wants_to_wait))

    def _lay_out(self) -> None:
        super()._lay_out()
        self._advising = self._judging = None

    def _start_work(self) -> None:
        if (views := self._decision()) != self._advised:
            self.jobs.cancel(self._advising)
            self._advised, self._advice, self._advising = views, (), None
        if views and not self._advice and not self._advising:
            pass_action = self.match.deal.turn_rules.pass_action
            self._advising = self.work(partial(_first_advice, views, pass_action), self._take_advice)
        if self._unjudged and not self._judging:
            self._judging = self.work(partial(judge, *self._unjudged), partial(self._take_judgement, self._unjudged[0]))

    def _take_advice(self, advice: Sequence[Advice]) -> None:
        self._advice = advice
        self.schedule()

    def _take_judgement(self, view: View, judgement: Judgement) -> None:
        self._unjudged, self._slip = None, (view, judgement) if judgement.grade else None
        if judgement.grade:
            notice_mistakes(self.app.storage, [(view.sample(seed=0), judgement)])

    def _note_choice(self, action: str) -> None:
        self.jobs.cancel(self._judging)
        views = [view for view in self._decision() if action in view.legal and len(view.legal) > 1]
        self._unjudged, self._judging, self._slip = (views[0], action) if views else None, None, None

    def act(self, *actions: str) -> None:
        self._note_choice(actions[0])
        super().act(*actions)

    def toggle_premove(self, action: str) -> None:
        self._note_choice(action)
        super().toggle_premove(action)

    def hint(self) -> None:
        """The advice is on show already."""

    def undo(self) -> None:
        self.jobs.cancel(self._judging)
        self._unjudged = self._judging = self._slip = None
        super().undo()

    def _let_window_close(self) -> None:
        self._note_choice(self.match.deal.turn_rules.pass_action)
        self.table.send(Proceed())

    def play_question(self) -> Question:
        question = super().play_question()
        if self.is_asked or not (self._advice and self.wants_to_wait):
            return question
        play_on = Button("pass", gettext("Play on"), "G", self._let_window_close, also=("Space",))
        return question._replace(answers=[*question.answers, play_on])

    def title(self) -> str:
        return gettext("Practice · {title}", title=super().title())

    def scene(self) -> Scene:
        scene, wording, advice = super().scene(), Wording(self.presenter.advice, self.names), self._advice
        table = scene.body
        assert isinstance(table, Tabletop)
        notes = []
        if self._slip:
            mistake = slip_text(self._slip[1], wording)
            notes.append(Text(gettext("{mistake} Undo takes it back.", mistake=mistake), Tone.BAD))
        if advice and (self.is_asked or self.wants_to_wait) and not self.further and self.tone is Tone.PLAIN:
            if self._slip:  # The mistake's reason needs the room, and Figures has that of the advice.
                message = gettext("Advice: {action}.", action=wording.words(advice[0].action))
            else:
                message = gettext("Advice: {advice}", advice=advice_text(advice, wording))
                notes += [Text(scene.message)] * bool(scene.message)
            scene = replace(scene, message=message, tone=Tone.GOOD)
        figures = Button("figures", gettext("Figures"), "I", self._show_figures, enabled=bool(advice or self._slip))
        tools = [figures, *(replace(tool, hidden=True) if tool.id == "hint" else tool for tool in scene.tools)]
        return replace(scene, body=replace(table, notes=notes), tools=on_one_line(tools))

    def _show_figures(self) -> None:
        app, advice, wording = self.app, self._advice, Wording(self.presenter.advice, self.names)
        page = advice_page(advice, wording) if advice else [Text(gettext("There is advice when you have a choice."))]
        examples = []
        if advice:
            view = next(view for view in self._advised if advice[0].action in view.legal)
            examples += example_buttons(app, view, advice[0], self.names)
        if self._slip:
            view, judgement = self._slip
            page.insert(0, Text(slip_text(judgement, wording), Tone.BAD))
            shown = example_buttons(app, view, judgement.played, self.names, gettext("Show my mistake"))
            examples += [replace(each, id="slip", key="M", word=pgettext("typed", "mistake")) for each in shown]
        close = Button("close", gettext("Close"), "Escape", lambda: None, also=("Enter", "Space", "X"))
        app.push(Dialog(app, gettext("Advice"), page, [*examples, close] if examples and not app.plain else ()))


def _first_advice(views: Sequence[View], pass_action: str) -> Sequence[Advice]:
    """Advice to pass gives way to advice on the card that follows."""
    advice = advice_for(views[0])
    return advice_for(views[-1]) if advice[0].action == pass_action and len(views) > 1 else advice
