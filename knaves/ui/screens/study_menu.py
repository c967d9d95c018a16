"""Choosing a study."""

from dataclasses import replace
from datetime import date
from functools import partial

from knaves.engine.card_words import with_symbols
from knaves.games import GAMES
from knaves.session.saved_mistakes import due_mistakes, repetitions
from knaves.session.study_sources import Course, Daily, Endless, ListedSeries, Mistakes
from knaves.storage import StudyResult
from knaves.studies import STUDY_GAMES
from knaves.studies.themes import idea_text
from knaves.studies.titles import THEMES, themes_of, title_text
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import capitalised, sentence, signed
from knaves.ui.scene import Block, Page, Row, Scene, Tone
from knaves.ui.screens.my_mistakes import MyMistakes
from knaves.ui.screens.study import Opening


def result_text(result: StudyResult | None) -> str:
    if result is None:
        return pgettext("a study", "open")
    if not result.solved:
        return gettext("solution seen")
    hints = ngettext("{count} hint", "{count} hints", result.hints)
    return gettext(
        "solved: {hints}, {undos}", hints=hints, undos=ngettext("{count} undo", "{count} undos", result.undos)
    )


def progress_text(series: ListedSeries) -> str:
    solved = sum(bool(result and result.solved) for result in series.results())
    return gettext("{solved} of {total} solved", solved=solved, total=len(series.studies))


def _title(game: str) -> str:
    return gettext(GAMES[game].title)


class StudyMenu(Screen):
    address = "/studies"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Block] = []
        self._listed_on: date | None = None

    def shown(self) -> None:
        self._listed_on = self.app.today()
        rows = [
            *map(self._course_row, STUDY_GAMES),
            *map(self._daily_row, STUDY_GAMES),
            *map(self._endless_row, STUDY_GAMES),
            self._mistakes_row(),
            *map(self._theme_row, STUDY_GAMES),
        ]
        self._rows = [replace(row, key=str(number)) for number, row in enumerate(rows, start=1)]

    def scene(self) -> Scene:
        if self._listed_on != self.app.today():  # Midnight brings a new daily study.
            self.shown()
        return Scene(gettext("Studies"), Page(self._rows), tools=[back_button(self.app)])

    def _course_row(self, game: str) -> Row:
        course, label = Course(self.app.storage, game), gettext("{game} course", game=_title(game))
        detail = gettext("Twenty studies, each harder than the last.")
        return Row(f"course:{game}", label, partial(self._list, course), progress_text(course), detail)

    def _daily_row(self, game: str) -> Row:
        daily, today = Daily(self.app.storage, game), self.app.today()
        detail = ngettext(
            "The same for everyone today. Solved {count} day in a row.",
            "The same for everyone today. Solved {count} days in a row.",
            daily.days_in_a_row(today),
        )
        label, number = gettext("{game} daily study", game=_title(game)), today.toordinal()
        return Row(
            f"daily:{game}", label, partial(self._open, daily, number), result_text(daily.result(number)), detail
        )

    def _endless_row(self, game: str) -> Row:
        endless = Endless(self.app.storage, game)
        level, rating = endless.level(), endless.rating()
        return Row(
            f"endless:{game}",
            gettext("{game} endless", game=_title(game)),
            partial(self._open, endless, level),
            gettext(
                "level {level}, rating {rating}, streak {streak}",
                level=level,
                rating=rating.points,
                streak=rating.streak,
            ),
            gettext(
                "New studies that get harder as you solve them. Your best streak is {streak}.",
                streak=rating.best_streak,
            ),
        )

    def _mistakes_row(self) -> Row:
        app = self.app
        kept, due = len(repetitions(app.storage)), len(due_mistakes(app.storage, app.today()))
        return Row(
            "my_mistakes",
            gettext(Mistakes.title),
            lambda: app.push(MyMistakes(app)),
            gettext("{kept} kept, {due} due", kept=kept, due=due) if kept else gettext("none kept"),
            gettext("Kept from reviews of your own deals. Each comes back until you have learnt it."),
        )

    def _theme_row(self, game: str) -> Row:
        endless = Endless(self.app.storage, game)
        return Row(
            f"theme:{game}",
            gettext("{game} theme", game=_title(game)),
            partial(self._turn_theme, endless, 1),
            gettext(THEMES[endless.theme].label) if endless.theme else pgettext("theme", "any"),
            gettext("What new endless studies are about."),
            previous=partial(self._turn_theme, endless, -1),
        )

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
        title = with_symbols(title_text(study.title)) or gettext("Study {number}", number=number)
        solved = bool(result and result.solved)
        game, size = _title(study.game), study.position.size
        if study.game == "knaves" and study.target is not None:
            about = ngettext(
                "{game}, {count} card a hand, target {target}.",
                "{game}, {count} cards a hand, target {target}.",
                size,
                game=game,
                target=signed(study.target),
            )
        else:
            about = ngettext("{game}, {count} card a hand.", "{game}, {count} cards a hand.", size, game=game)
        return Row(
            f"study:{number}",
            title if self.app.plain else f"{number:>2}  {title}",
            partial(self._open, number),
            result_text(result) if is_open else gettext("locked"),
            with_symbols(idea_text(study)) if solved and study.idea else about,
            enabled=is_open,
            current=current,
            tone=Tone.GOOD if solved else Tone.PLAIN,
        )

    def scene(self) -> Scene:
        title, back = self.series.shown_title(), back_button(self.app)
        return Scene(capitalised(title), Page(self._rows), (), self._refusal, Tone.BAD, tools=[back])

    def _open(self, number: int) -> None:
        try:
            self.series.check_open(number)
        except KnavesError as error:
            self._refusal = sentence(str(error))
        else:
            self.app.push(Opening(self.app, self.series, number))
