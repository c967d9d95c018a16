"""A practice match: it has undo, shows the advice at each decision, and says when a choice was a mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from knaves.analysis.grades import Judgement, advice_for, judge
from knaves.engine.view import View
from knaves.players.advice import Advice
from knaves.session.match import MatchSession
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import show
from knaves.ui.presenters.figures import advice_page, advice_text, slip_text
from knaves.ui.scene import Button, Scene, Tabletop, Text, Tone
from knaves.ui.screens.match import MatchScreen, start_match

_TOOLS_IN_VIEW = ("I", "H", "U", "S", "?", "X")


def on_one_line(tools: Iterable[Button]) -> list[Button]:
    """A coach needs the room. The other tools keep their keys, which the help lists."""
    return [tool if tool.key in _TOOLS_IN_VIEW else replace(tool, hidden=True) for tool in tools]


def start_practice(app: App, game: str) -> Screen:
    return coached(start_match(app, game, practice=True))


def coached(screen: Screen) -> Screen:
    """The same screen, unless it is the table of a practice match."""
    if isinstance(screen, MatchScreen) and screen.session.practice:
        return PracticeScreen(screen.app, screen.session)
    return screen


class PracticeScreen(MatchScreen):
    def __init__(self, app: App, session: MatchSession) -> None:
        self._advised: View | None = None
        self._advice: Sequence[Advice] = ()
        self._unjudged: tuple[View, str] | None = None
        self._slip: Judgement | None = None
        super().__init__(app, session)

    def _views(self) -> list[View]:
        """The person's, and if they may play a card by passing, their view once everybody has."""
        views, match = [self.session.view], self.session.match.copy()
        if self.presenter.on_play() and "pass" in match.legal_actions():
            while "pass" in match.legal_actions():
                match.play("pass")
            views += [match.view(self.session.seat)] * (match.to_move == self.session.seat)
        return views

    def schedule(self) -> None:
        super().schedule()
        view = self.session.view
        if view.to_move == view.seat and len(view.legal) > 1:
            self.cancel_jobs()  # Nothing is done for the person until the advice has agreed.
            self.work(partial(_first_advice, self._views()), partial(self._take_advice, view))
        if self._unjudged:
            self.work(partial(judge, *self._unjudged), self._take_judgement)

    def _take_advice(self, view: View, advice: Sequence[Advice]) -> None:
        self._advised, self._advice = view, advice
        if advice[0].action == self.presenter.unasked_action():
            super().schedule()

    def _take_judgement(self, judgement: Judgement) -> None:
        self._unjudged, self._slip = None, judgement if judgement.grade else None

    def act(self, *actions: str) -> None:
        views = [view for view in self._views() if actions[0] in view.legal and len(view.legal) > 1]
        self._unjudged, self._slip = (views[0], actions[0]) if views else None, None
        super().act(*actions)

    def undo(self) -> None:
        self._unjudged = self._slip = None
        super().undo()

    def scene(self) -> Scene:
        scene, words = super().scene(), self.presenter.advice
        table = scene.body
        assert isinstance(table, Tabletop)
        advice = self._advice if self._advised == self.session.view else ()
        notes = [Text(f"{slip_text(self._slip, words)} Undo takes it back.", Tone.BAD)] if self._slip else []
        if advice and not self.further and self.tone is Tone.PLAIN:
            notes += [Text(scene.message)] * bool(scene.message)
            scene = replace(scene, message=f"Advice: {advice_text(advice, words)}", tone=Tone.GOOD)
        page = advice_page(advice, words) if advice else [Text("There is advice when you have a choice.")]
        figures = Button("figures", "Figures", "I", partial(show, self.app, "Advice", page), enabled=bool(advice))
        return replace(
            scene,
            title=f"Practice · {scene.title}",
            body=replace(table, notes=notes),
            tools=on_one_line(
                [figures, *(replace(tool, hidden=True) if tool.key == "H" else tool for tool in scene.tools)]
            ),
        )


def _first_advice(views: Sequence[View]) -> Sequence[Advice]:
    """Advice to pass gives way to advice on the card that follows."""
    advice = advice_for(views[0])
    return advice_for(views[-1]) if advice[0].action == "pass" else advice
