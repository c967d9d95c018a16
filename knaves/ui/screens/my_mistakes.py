"""The list of kept mistakes and saved studies, with when each comes back."""

from collections.abc import Callable
from datetime import date
from functools import partial

from knaves.engine.card_words import with_symbols
from knaves.games import GAMES
from knaves.session.repetition import is_due, note_answer, when
from knaves.session.saved_mistakes import action_text, due_mistakes, game_of, kind_title, repetitions
from knaves.session.study_sources import Mistakes
from knaves.storage.practice import Decision
from knaves.studies.titles import title_text
from knaves.support.language import gettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button, confirm
from knaves.ui.scene import Block, Button, Command, Page, Row, Scene, Text, Tone
from knaves.ui.screens.second_try import SecondTry
from knaves.ui.screens.study import Opening


def _label(decision: Decision) -> str:
    game, deals = game_of(decision), decision.record.get("deals")
    if not (game and isinstance(deals, list)):
        return decision.title
    title, action = gettext(GAMES[game].title), action_text(game, decision.played)
    return gettext("{game}, deal {number}: {action}", game=title, number=len(deals), action=action)


def _detail(decision: Decision) -> str:
    if not decision.hand:
        return gettext("The other hands are hidden.")
    hand, kind = with_symbols(" ".join(decision.hand)), kind_title(decision)
    return (
        gettext("{kind}. You held {hand}.", kind=gettext(kind), hand=hand)
        if kind
        else gettext("You held {hand}.", hand=hand)
    )


class MyMistakes(Screen):
    """Open-hand studies come first, and then decisions with the other hands hidden."""

    address = "/mistakes"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Block] = []
        self._listed_on: date | None = None
        self._removing = False

    def shown(self) -> None:
        storage, today = self.app.storage, self.app.today()
        series, schedule, due = Mistakes(storage), repetitions(storage), due_mistakes(storage, today)

        def row(key: str, label: str, detail: str, start: Command, remove: Callable[[str], object]) -> Row:
            repetition, choose = schedule[key], partial(self._choose, label, start, partial(remove, key))
            tone = Tone.STRONG if is_due(repetition, today) else Tone.QUIET
            return Row(
                f"mistake:{key}", label, choose, when(repetition, today), detail, current=[key] == due[:1], tone=tone
            )

        self._listed_on, self._rows = today, []
        for number, (entry, study) in enumerate(zip(storage.own_studies(), series.studies, strict=False), start=1):
            label = with_symbols(title_text(study.title)) or gettext("A study")
            start, detail = partial(self._study, series, number), gettext("All three hands are face up.")
            self._rows.append(row(entry["position"], label, detail, start, storage.remove_own_study))
        for key, decision in storage.practice.decisions().items():
            start = partial(self._try, key, decision)
            self._rows.append(row(key, _label(decision), _detail(decision), start, storage.practice.remove_decision))

    def scene(self) -> Scene:
        if self._listed_on != self.app.today():  # More may have fallen due at midnight.
            self.shown()
        blocks = self._rows or [Text(gettext("None yet. Review a deal of any game, and keep any mistake in it."))]
        label = gettext("Stop removing") if self._removing else gettext("Remove one")
        tools = [*[Button("remove", label, "R", self._switch_removing)] * bool(self._rows), back_button(self.app)]
        message = gettext("Choose the one to remove.") if self._removing else ""
        return Scene(gettext(Mistakes.title), Page(blocks), message=message, tools=tools)

    def _switch_removing(self) -> None:
        self._removing = not self._removing

    def _choose(self, label: str, start: Command, remove: Command) -> None:
        if self._removing:
            self._removing = False
            question = gettext("Remove this from My mistakes? {mistake}", mistake=label)
            confirm(self.app, gettext("Remove"), question, partial(self._remove, remove))
        else:
            start()

    def _remove(self, remove: Command) -> None:
        remove()
        self.shown()

    def _study(self, series: Mistakes, number: int) -> None:
        self.app.push(Opening(self.app, series, number))

    def _try(self, key: str, decision: Decision) -> None:
        def answered(right: bool) -> str:
            return note_answer(self.app.storage, key, right, self.app.today())

        self.app.push(SecondTry(self.app, decision, answered, partial(self._go_on, key)))

    def _go_on(self, key: str) -> None:
        """Opens the next decision that is due, and after the last goes round again to any that was missed."""
        decisions, due = self.app.storage.practice.decisions(), due_mistakes(self.app.storage, self.app.today())
        keys = list(decisions)
        after = keys.index(key) + 1 if key in keys else 0
        self.app.pop()
        if following := next((other for other in keys[after:] + keys[:after] if other in due), None):
            self._try(following, decisions[following])
