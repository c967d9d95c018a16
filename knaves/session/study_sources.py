"""Where studies come from: a course, a pack, the person's mistakes, the calendar, or the endless ladder."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy
from datetime import date
from functools import partial
from pathlib import Path

from knaves.games import find_game
from knaves.session.rating import days_in_a_row, difficulty, rated
from knaves.session.repetition import note_answer
from knaves.storage import Storage, StudyResult
from knaves.storage.practice import StudyRating
from knaves.studies.course import course
from knaves.studies.packs import load_pack
from knaves.studies.study import Study, read_study
from knaves.studies.supply import DAILY, daily_study, endless_study, rung
from knaves.studies.titles import themes_of
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext
from knaves.support.link_data import unpack_link
from knaves.support.text import printable


def _game_title(game: str) -> str:
    return gettext(find_game(game).title)


class Series(ABC):
    """A source of numbered studies. A save finds it again by its `kind` and `source`: a game, or a pack's path."""

    kind: str

    def __init__(self, storage: Storage, source: str) -> None:
        self.storage, self.source = storage, source

    @abstractmethod
    def finder(self, number: int) -> Callable[[], Study]:
        """The work of finding a study, which may take a search. It pickles, so it can run in the background."""

    def study(self, number: int) -> Study:
        return self.finder(number)()

    @abstractmethod
    def heading(self, number: int) -> str: ...

    @abstractmethod
    def finish(self, number: int, study: Study, result: StudyResult) -> None:
        """Records that the study was solved, or that its solution was asked for."""

    def score(self, number: int, study: Study, score: float, today: date) -> str:
        """Records an attempt's score, from 0 to 1. Returns what to tell the person about it, if anything."""
        return ""

    def after(self, number: int) -> Sequence[int]:
        """The studies that come next. The first of them that can be played is opened."""
        return ()

    def is_same(self, number: int, saved_number: int, saved: Study) -> bool:
        """Whether an attempt that was saved in this series is an attempt at this study."""
        return number == saved_number


class ListedSeries(Series):
    """A fixed list of studies, numbered from 1. Results are stored by position, so they survive edits to the list."""

    title: str
    studies: Sequence[Study]

    def finder(self, number: int) -> Callable[[], Study]:
        return partial(copy, self.studies[number - 1])

    def shown_title(self) -> str:
        """The title in the reader's language."""
        return gettext(self.title)

    def results(self) -> list[StudyResult | None]:
        saved = self.storage.study_results(self.kind)
        return [saved.get(str(study.position)) for study in self.studies] if saved else [None] * len(self.studies)

    def finish(self, number: int, study: Study, result: StudyResult) -> None:
        self.storage.record_study(self.kind, str(study.position), result)

    def after(self, number: int) -> Sequence[int]:
        return range(number + 1, len(self.studies) + 1)

    def is_same(self, number: int, saved_number: int, saved: Study) -> bool:
        return self.study(number).position == saved.position

    def last_open(self) -> int:
        return len(self.studies)

    def to_do(self, game: str | None = None) -> list[int]:
        """The unlocked studies: first those not tried, then those not solved, then the rest."""
        ranks = {
            number: (result is not None, bool(result and result.solved))
            for number, result in enumerate(self.results()[: self.last_open()], start=1)
            if game in (None, self.study(number).game)
        }
        return sorted(ranks, key=ranks.__getitem__)

    def check_open(self, number: int) -> None:
        if not 1 <= number <= len(self.studies):
            missing = ngettext(
                "there is no study {number}: {title} has {count} study",
                "there is no study {number}: {title} has {count} studies",
                len(self.studies),
                number=number,
                title=self.shown_title(),
            )
            raise KnavesError(missing)
        if number > self.last_open():
            raise KnavesError(
                gettext("study {number} is locked: solve study {first} first", number=number, first=self.last_open())
            )


class Course(ListedSeries):
    """Results are stored by game and number, so that no unlock is lost if a later release replaces a study."""

    kind = "course"

    def __init__(self, storage: Storage, source: str) -> None:
        super().__init__(storage, source)
        self.studies = course(source)

    def shown_title(self) -> str:
        return gettext("the {game} course", game=_game_title(self.source))

    def heading(self, number: int) -> str:
        return gettext("{game} study {number}", game=_game_title(self.source), number=number)

    def results(self) -> list[StudyResult | None]:
        saved = self.storage.study_results(self.source)
        return [saved.get(str(number)) for number in range(1, len(self.studies) + 1)]

    def finish(self, number: int, study: Study, result: StudyResult) -> None:
        self.storage.record_study(self.source, str(number), result)

    def last_open(self) -> int:
        finished = [number for number, result in enumerate(self.results(), start=1) if result]
        return min(max(finished, default=0) + 1, len(self.studies))


class PackSeries(ListedSeries):
    kind = "pack"

    def __init__(self, storage: Storage, source: str, studies: Sequence[Study] | None = None) -> None:
        self.studies = load_pack(source) if studies is None else studies
        super().__init__(storage, str(Path(source).absolute()))
        self.title = printable(Path(source).name)

    def shown_title(self) -> str:
        return self.title

    def heading(self, number: int) -> str:
        return gettext("Study {number} of {pack}", number=number, pack=self.title)


class Mistakes(ListedSeries):
    kind = "mistakes"
    title = N_("My mistakes")

    def __init__(self, storage: Storage, source: str = "") -> None:
        super().__init__(storage, source)
        self.studies = [read_study(entry) for entry in storage.own_studies()]

    def heading(self, number: int) -> str:
        return gettext("My mistakes, study {number}", number=number)

    def score(self, number: int, study: Study, score: float, today: date) -> str:
        return note_answer(self.storage, str(study.position), score == 1, today)


class LinkedStudy(ListedSeries):
    """One study that came in a link. Its `source` is the link's data."""

    kind = "link"
    title = N_("A study from a link")

    def __init__(self, storage: Storage, source: str) -> None:
        super().__init__(storage, source)
        self.studies = [read_study(unpack_link(source))]

    def heading(self, number: int) -> str:
        return gettext(self.title)


class RatedSeries(Series):
    """A game's daily and endless studies share a rating and a streak."""

    @abstractmethod
    def size(self, number: int) -> tuple[int, int]:
        """The hand size and the choice depth that the study is to have."""

    def rating(self) -> StudyRating:
        """Somebody who has no rating yet starts at that of their endless level."""
        first = StudyRating((difficulty(*rung(self.source, self.storage.endless_level(self.source))),))
        return self.storage.practice.read().ratings.get(self.source, first)

    def score(self, number: int, study: Study, score: float, today: date) -> str:
        before, position, opponent = self.rating(), str(study.position), difficulty(*self.size(number))
        if position in before.rated:
            return ""
        self.storage.practice.change_rating(self.source, lambda now: rated(now or before, position, opponent, score))
        after = self.rating()
        return gettext(
            "Rating {rating} ({change}), streak {streak}.",
            rating=after.points,
            change=f"{after.points - before.points:+}",
            streak=after.streak,
        )


class Daily(RatedSeries):
    """A study's number is the ordinal of its date. It has no theme, so that it is the same for everyone."""

    kind = "daily"

    def finder(self, number: int) -> Callable[[], Study]:
        return partial(daily_study, self.source, date.fromordinal(number))

    def size(self, number: int) -> tuple[int, int]:
        return DAILY[self.source]

    def days_in_a_row(self, today: date) -> int:
        results = self.storage.study_results(f"daily {self.source}")
        return days_in_a_row({day for day, result in results.items() if result.solved}, today)

    def heading(self, number: int) -> str:
        return gettext("{game} daily, {date}", game=_game_title(self.source), date=date.fromordinal(number))

    def result(self, number: int) -> StudyResult | None:
        return self.storage.study_results(f"daily {self.source}").get(str(date.fromordinal(number)))

    def finish(self, number: int, study: Study, result: StudyResult) -> None:
        """Only the day's first result counts, since any later attempt knows the answer."""
        if self.result(number) is None:
            self.storage.record_study(f"daily {self.source}", str(date.fromordinal(number)), result)


class Endless(RatedSeries):
    """A study's number is its level, which a success raises and asking for the solution lowers."""

    kind = "endless"

    @property
    def theme(self) -> str | None:
        chosen = self.storage.settings.study_themes.get(self.source)
        return chosen if chosen in themes_of(self.source) else None

    def level(self) -> int:
        return self.storage.endless_level(self.source) + 1

    def finder(self, number: int) -> Callable[[], Study]:
        return partial(endless_study, self.source, number - 1, secrets.randbits(64), self.theme)

    def size(self, number: int) -> tuple[int, int]:
        return rung(self.source, number - 1)

    def heading(self, number: int) -> str:
        return gettext("{game} endless, level {number}", game=_game_title(self.source), number=number)

    def finish(self, number: int, study: Study, result: StudyResult) -> None:
        # Solving the same study a second time must not count twice.
        if number == self.level():
            self.storage.move_endless_level(self.source, 1 if result.solved else -1)

    def after(self, number: int) -> Sequence[int]:
        return [self.level()]


def find_series(storage: Storage, kind: object, source: str) -> Series:
    for series in (Course, PackSeries, Mistakes, LinkedStudy, Daily, Endless):
        if series.kind == kind:
            try:
                return series(storage, source)
            except KnavesError:
                if series is not PackSeries:
                    raise
                # The save holds its study, so it outlives the pack.
                return PackSeries(storage, source, ())
    raise KnavesError(gettext("the saved study is of no known series"))
