"""Choosing a study."""

from dataclasses import replace
from datetime import date
from functools import partial

from knaves.games import GAMES
from knaves.session.saved_mistakes import due_mistakes, repetitions
from knaves.session.series import Course, Daily, Endless, ListedSeries, Mistakes
from knaves.storage import StudyResult
from knaves.studies import STUDY_GAMES
from knaves.studies.themes import idea_text
from knaves.studies.titles import themes_of, title_text
from knaves.support.errors import KnavesError
from knaves.support.text import counted
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import capitalised, sentence, signed, with_symbols
from knaves.ui.scene import Block, Page, Row, Scene, Tone
from knaves.ui.screens.my_mistakes import MyMistakes
from knaves.ui.screens.study import Opening


def result_text(result: StudyResult | None) -> str:
    if result is None:
        return "open"
    if not result.solved:
        return "solution seen"
    return f"solved: {counted(result.hints, 'hint')}, {counted(result.undos, 'undo')}"


def progress_text(series: ListedSeries) -> str:
    return f"{sum(bool(result and result.solved) for result in series.results())} of {len(series.studies)} solved"


class StudyMenu(Screen):
    address = "/studies"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Block] = []

    def shown(self) -> None:
        app, today = self.app, date.today().toordinal()
        courses, dailies, ladders, themes = [], [], [], []
        for game in STUDY_GAMES:
            title = GAMES[game].title
            course, daily, endless = Course(app.storage, game), Daily(app.storage, game), Endless(app.storage, game)
            detail = "Twenty studies, each harder than the last."
            courses.append(
                Row(f"course:{game}", f"{title} course", partial(self._list, course), progress_text(course), detail)
            )
            detail = f"The same for everyone today. Solved {counted(daily.days_in_a_row(), 'day')} in a row."
            state = result_text(daily.result(today))
            dailies.append(
                Row(f"daily:{game}", f"{title} daily study", partial(self._open, daily, today), state, detail)
            )
            level, rating = endless.level(), endless.rating()
            detail = f"New studies that get harder as you solve them. Your best streak is {rating.best_streak}."
            state = f"level {level}, rating {rating.points}, streak {rating.streak}"
            ladders.append(
                Row(f"endless:{game}", f"{title} endless", partial(self._open, endless, level), state, detail)
            )
            onward, back = (partial(self._turn_theme, endless, step) for step in (1, -1))
            detail = "What the daily and endless studies are about."
            themes.append(Row(f"theme:{game}", f"{title} theme", onward, endless.theme or "any", detail, previous=back))
        kept = len(repetitions(app.storage))
        mistakes = Row(
            "my_mistakes",
            Mistakes.title,
            lambda: app.push(MyMistakes(app)),
            f"{kept} kept, {len(due_mistakes(app.storage))} due" if kept else "none kept",
            "Kept from reviews of your own deals. Each comes back until you have learnt it.",
        )
        rows = [*courses, *dailies, *ladders, mistakes, *themes]
        self._rows = [replace(row, key=str(number)) for number, row in enumerate(rows, start=1)]

    def scene(self) -> Scene:
        return Scene("Studies", Page(self._rows), tools=[back_button(self.app)])

    def _turn_theme(self, series: Endless, step: int) -> None:
        storage, choices = self.app.storage, ["", *themes_of(series.source)]
        theme = choices[(choices.index(series.theme or "") + step) % len(choices)]
        storage.change_settings(study_themes={**storage.settings.study_themes, series.source: theme})
        self.shown()

    def _list(self, series: ListedSeries) -> None:
        self.app.push(StudyList(self.app, series))

    def _open(self, series: Daily | Endless, number: int) -> None:
        self.app.push(Opening(self.app, series, number))


class StudyList(Screen):
    def __init__(self, app: App, series: ListedSeries) -> None:
        super().__init__(app)
        self.series = series
        self._refusal = ""
        self._rows: list[Block] = []

    @property
    def address(self) -> str:
        return f"/studies/{self.series.source}" if isinstance(self.series, Course) else ""

    def shown(self) -> None:
        series, self._refusal = self.series, ""
        last_open, current = series.last_open(), series.to_do()[0]
        results = enumerate(series.results(), start=1)
        self._rows = [self._row(number, result, number <= last_open, number == current) for number, result in results]

    def _row(self, number: int, result: StudyResult | None, is_open: bool, current: bool) -> Row:
        study = self.series.study(number)
        title = with_symbols(title_text(study.title)) or f"Study {number}"
        solved = bool(result and result.solved)
        target = f", target {signed(study.target)}" if study.game == "knaves" and study.target is not None else ""
        about = f"{GAMES[study.game].title}, {counted(study.position.size, 'card')} a hand{target}."
        return Row(
            f"study:{number}",
            title if self.app.plain else f"{number:>2}  {title}",
            partial(self._open, number),
            result_text(result) if is_open else "locked",
            with_symbols(idea_text(study)) if solved and study.idea else about,
            enabled=is_open,
            current=current,
            tone=Tone.GOOD if solved else Tone.PLAIN,
        )

    def scene(self) -> Scene:
        title, back = self.series.title, back_button(self.app)
        return Scene(capitalised(title), Page(self._rows), (), self._refusal, Tone.BAD, tools=[back])

    def _open(self, number: int) -> None:
        try:
            self.series.check_open(number)
        except KnavesError as error:
            self._refusal = sentence(str(error))
        else:
            self.app.push(Opening(self.app, self.series, number))
