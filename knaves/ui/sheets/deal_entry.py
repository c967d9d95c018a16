"""The screen that takes one deal, tap by tap."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from knaves.sheets.keeper import LinePlace, ScoreKeeper
from knaves.sheets.lines import Mark
from knaves.sheets.scorer import Scorer
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.ui.app import App, Screen
from knaves.ui.scene import Block, Button, Command, Fact, Page, Scene, Scoreboard, ScorePanel, Tone
from knaves.ui.sheets.pad import ScorePad


def scoreboard(
    score_heading: str, panels: Sequence[ScorePanel], keypad: Sequence[Button] = (), heading: str = ""
) -> Scoreboard:
    rows = [[panel.name, panel.score, ", ".join(filter(None, [*panel.badges, panel.note]))] for panel in panels]
    return Scoreboard(rows, ["", score_heading, ""], heading, panels=panels, keypad=keypad)


class DealEntry(Screen):
    """Subclasses say where the marks go."""

    def __init__(self, app: App, keeper: ScoreKeeper) -> None:
        super().__init__(app)
        self.keeper = keeper
        self.message, self.tone = "", Tone.PLAIN
        self._pad: ScorePad[Any] | None = None

    @abstractmethod
    def scorer(self) -> Scorer: ...

    @abstractmethod
    def add(self, *marks: Mark) -> None: ...

    @property
    def pad(self) -> ScorePad[Any]:
        if self._pad is None:
            self._pad = self.keeper.table.game.load("score_pad", ScorePad)(
                self.app, self.scorer(), self.add, self.attempt
            )
        return self._pad

    def changed(self, message: str = "", tone: Tone = Tone.PLAIN) -> None:
        self._pad, self.message, self.tone = None, message, tone

    def attempt(self, command: Command) -> None:
        try:
            command()
        except KnavesError as error:
            self.message, self.tone = str(error), Tone.BAD

    def typed(self, line: str) -> bool:
        return self.pad.typed(line)

    def entry_scene(self, title: str, below: Sequence[Block], tools: Sequence[Button]) -> Scene:
        pad, standing = self.pad, self.pad.scorer.standing
        keypad, problem = pad.keypad(), pad.problem()
        panels = [pad.panel(seat, score) for seat, score in enumerate(standing.scores)]
        keys = [replace(button, id=f"key:{button.id}", hidden=self.app.on_page) for button in keypad if button.key]
        heading = pad.question() if self.app.on_page else ""  # There the question stands above what answers it.
        return Scene(
            title,
            Page([scoreboard(pad.score_heading(), panels, keypad, heading), *below]),
            facts=[Fact(gettext("Deal"), str(standing.deal_number), id="deal"), *pad.facts()],
            message=problem or self.message,
            tone=Tone.BAD if problem else self.tone,
            question=pad.question(),
            answers=[*keys, *pad.answers()],
            tools=tools,
        )


class ReentryScreen(DealEntry):
    """Enters a finished deal afresh. Its line stays as it was until the new one is complete."""

    def __init__(self, app: App, keeper: ScoreKeeper, place: LinePlace) -> None:
        super().__init__(app, keeper)
        self._place = place
        self._standing = keeper.ledger_of(place.match).lines[place.line].before
        self._marks: list[Mark] = []

    def scorer(self) -> Scorer:
        return self.keeper.table.scorer(self._standing, tuple(self._marks))

    def add(self, *marks: Mark) -> None:
        scorer = self.keeper.table.scorer(self._standing, (*self._marks, *marks))
        if scorer.result:
            self.keeper.set_marks(self._place, scorer.marks)
            self.app.pop()
        else:
            self._marks += marks
            self.changed(" ".join(map(scorer.sentence, marks[-1:])))

    def _undo(self) -> None:
        self._marks[-1:] = []
        self.changed()

    def scene(self) -> Scene:
        tools = [
            Button("undo", gettext("Undo"), "U", self._undo, also=("Ctrl+Z",), enabled=bool(self._marks)),
            Button("cancel", gettext("Cancel"), "Escape", self.app.pop, also=("X",)),
        ]
        return self.entry_scene(gettext("Deal {number} again", number=self._place.line + 1), [], tools)
