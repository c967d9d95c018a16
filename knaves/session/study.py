"""A study in play: keeps its attempt saved, and its result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import date
from functools import partial
from typing import Self

from knaves.matches.match import whole_number
from knaves.session.study_sources import Endless, PackSeries, Series, find_series
from knaves.storage import PROGRESS, Save, Storage, StudyResult
from knaves.storage.practice import PRACTICE
from knaves.studies.attempt import Attempt
from knaves.studies.study import Study
from knaves.studies.themes import described
from knaves.support.errors import KnavesError
from knaves.support.language import ENGLISH, gettext, ngettext, reading_in

SAVE_KIND = "study"
HELPED_SCORE = 0.5


class StudySession:
    def __init__(self, series: Series, number: int, attempt: Attempt, save: Save) -> None:
        self.series, self.number, self.attempt = series, number, attempt
        self.passed_over: list[str] = []  # Why each study on the way to this one cannot be played.
        self._save = save

    @classmethod
    def resume(cls, storage: Storage, save: Save) -> Self:
        return cls(find_series(storage, save.state.get("series"), str(save.state.get("source"))), *_read(save), save)

    @property
    def heading(self) -> str:
        return self.series.heading(self.number)

    @property
    def next_numbers(self) -> Sequence[int]:
        """The studies to go on to, once this one is solved or given away."""
        return self.series.after(self.number) if self.attempt.reached or self.attempt.revealed else ()

    def move_to(self, attempt: Attempt, today: date) -> str:
        """Saves the attempt. If it has just ended, returns what that does to the rating or to a kept mistake."""
        before, self.attempt, news = self.attempt, attempt, ""
        if not before.revealed and not before.over and (attempt.over or attempt.revealed):
            score = 0 if not attempt.solved else HELPED_SCORE if attempt.hints or attempt.undos else 1
            news = self.series.score(self.number, attempt.study, score, today)
        if (attempt.solved and not before.solved) or (attempt.revealed and not before.revealed):
            self.series.finish(self.number, attempt.study, StudyResult(attempt.solved, attempt.hints, attempt.undos))
        self.store()
        return news

    def store(self) -> None:
        """An endless study is saved even before its first card, or leaving it would draw another."""
        attempt = self.attempt
        is_begun = attempt.steps or attempt.hints or attempt.undos or attempt.revealed
        if attempt.reached or not (is_begun or isinstance(self.series, Endless)):
            self._discard()
        else:
            self._write(listed=bool(attempt.steps or (attempt.hints and not attempt.revealed)))

    def move_on(self) -> None:
        """For someone who goes on to the next study. No endless study comes round again."""
        if self.attempt.reached or isinstance(self.series, Endless):
            self._discard()
        else:
            self._write(listed=False)

    def _write(self, listed: bool) -> None:
        """A save that is not `listed` under Continue only keeps the study and its hints until it is reopened."""
        attempt = self.attempt
        state = {"series": self.series.kind, "source": self.series.source, "number": self.number}
        with reading_in(ENGLISH):
            title, summary = self.heading, _progress(attempt)
        self._save.listed = listed
        self._save.write(title, summary, {**state, "attempt": attempt.saved()})

    def _discard(self) -> None:
        self._save.discard(PROGRESS, PRACTICE)


def _progress(attempt: Attempt) -> str:
    return gettext(
        "{cards} played, {hints} left",
        cards=ngettext("{count} card", "{count} cards", len(attempt.steps)),
        hints=ngettext("{count} hint", "{count} hints", attempt.hints_left),
    )


def shown_study(storage: Storage, save: Save) -> tuple[str, str]:
    """A saved study's title and summary in the reader's language. A damaged one keeps the stored words."""
    kind, source = save.state.get("series"), str(save.state.get("source"))
    try:
        # A heading needs none of a pack's studies, and a large pack is slow to read.
        series = PackSeries(storage, source, ()) if kind == PackSeries.kind else find_series(storage, kind, source)
        number, attempt = _read(save)
        return series.heading(number), _progress(attempt)
    except KnavesError:
        return save.title, save.summary


class StudyOpener:
    """Opens the first of these studies that can be played. Give each `task`'s result to `take`, until it opens one.

    An unfinished attempt is taken up again, or else leaving a study would give its hints back.
    """

    def __init__(self, series: Series, *numbers: int) -> None:
        self._series, self._numbers = series, numbers
        self._unfinished = _unfinished(series)
        self._problems: list[str] = []

    @property
    def _number(self) -> int:
        return self._numbers[len(self._problems)]

    def _saved(self) -> tuple[Save, Attempt] | None:
        is_same = partial(self._series.is_same, self._number)
        return next(((save, tried) for save, number, tried in self._unfinished if is_same(number, tried.study)), None)

    def task(self) -> Callable[[], Attempt | KnavesError]:
        """Finds and solves the next study. It pickles, so it can run in the background."""
        saved = self._saved()
        return partial(copy, saved[1]) if saved else partial(_first_attempt, self._series.finder(self._number))

    def take(self, result: Attempt | KnavesError) -> StudySession | None:
        """None if there is another study to try."""
        if isinstance(result, KnavesError):
            problems = self._problems
            problems.append(f"{self._series.heading(self._number)}: {result}")
            if len(problems) == len(self._numbers):
                no_other = gettext("{problem}; no other can be played either", problem=problems[0])
                raise KnavesError(no_other if problems[1:] else problems[0])
            return None
        saved = self._saved()
        save = saved[0] if saved else self._series.storage.new_save(SAVE_KIND)
        session = StudySession(self._series, self._number, result, save)
        session.passed_over = self._problems
        if not saved:
            session.store()
        return session

    def open_now(self) -> StudySession:
        while (session := self.take(self.task()())) is None:
            pass
        return session


def _first_attempt(find: Callable[[], Study]) -> Attempt | KnavesError:
    try:
        return Attempt.start(described(find()))
    except KnavesError as error:
        return error


def _unfinished(series: Series) -> list[tuple[Save, int, Attempt]]:
    found = []
    for save in series.storage.saves():
        if (save.kind, save.state.get("series"), save.state.get("source")) == (SAVE_KIND, series.kind, series.source):
            with suppress(KnavesError):
                found.append((save, *_read(save)))
    return found


def _read(save: Save) -> tuple[int, Attempt]:
    number = whole_number(save.state.get("number"), gettext("the study's number"), range(1, date.max.toordinal()))
    return number, Attempt.restore(save.state.get("attempt"))
