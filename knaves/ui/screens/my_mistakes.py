"""The list of kept mistakes and saved studies, with when each comes back."""

from datetime import date
from functools import partial

from knaves.session.repetition import is_due, when
from knaves.session.saved_mistakes import due_mistakes, repetitions
from knaves.session.series import Mistakes
from knaves.storage.practice import Repetition
from knaves.studies.titles import title_text
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import with_symbols
from knaves.ui.scene import Block, Page, Row, Scene, Text, Tone
from knaves.ui.screens.second_try import SecondTry
from knaves.ui.screens.study import Opening


class MyMistakes(Screen):
    """Open-hand studies come first, and then decisions with the other hands hidden."""

    address = "/mistakes"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Block] = []

    def shown(self) -> None:
        storage, today = self.app.storage, date.today()
        series, schedule = Mistakes(storage), repetitions(storage)
        entries = [
            (
                str(study.position),
                with_symbols(title_text(study.title)) or "A study",
                "All three hands are face up.",
                number,
            )
            for number, study in enumerate(series.studies, start=1)
        ]
        entries += [
            (key, decision.title, f"Then you chose {with_symbols(decision.played)}.", 0)
            for key, decision in storage.practice.decisions().items()
        ]
        first_due = next(iter(due_mistakes(storage)), None)
        self._rows = []
        for key, label, detail, number in entries:
            repetition = schedule.get(key, Repetition())
            start = partial(self._study, series, number) if number else partial(self._try, key)
            tone = Tone.STRONG if is_due(repetition, today) else Tone.QUIET
            self._rows.append(
                Row(
                    f"mistake:{key}", label, start, when(repetition, today), detail, current=key == first_due, tone=tone
                )
            )

    def scene(self) -> Scene:
        blocks = self._rows or [Text("None yet. Review a deal of any game, and keep any mistake in it.")]
        return Scene(Mistakes.title, Page(blocks), tools=[back_button(self.app)])

    def _study(self, series: Mistakes, number: int) -> None:
        self.app.push(Opening(self.app, series, number))

    def _try(self, key: str) -> None:
        self.app.push(SecondTry(self.app, key, partial(self._go_on, key)))

    def _go_on(self, key: str) -> None:
        """To the next decision that is due, and round again to any that was missed."""
        keys, due = list(self.app.storage.practice.decisions()), due_mistakes(self.app.storage)
        after = keys.index(key) + 1 if key in keys else 0
        self.app.pop()
        if following := next((other for other in keys[after:] + keys[:after] if other in due), None):
            self._try(following)
