"""The person's results by game, table and level, and their commonest mistakes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from knaves.games import GAMES
from knaves.players import LEVELS
from knaves.session.past_matches import past_matches
from knaves.session.saved_mistakes import commonest_kinds
from knaves.session.study_sources import Course, Endless
from knaves.session.tables import toepen_table
from knaves.storage import MatchResult
from knaves.storage.practice import Decision
from knaves.studies import STUDY_GAMES
from knaves.support.language import N_, gettext, ngettext, pgettext
from knaves.support.text import printable
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import level_name
from knaves.ui.scene import Audience, Block, Chart, Grid, Page, Row, Scene, Text, Tone
from knaves.ui.screens.second_try import SecondTry
from knaves.ui.screens.study_menu import progress_text

HEADER = (N_("Game"), N_("Against"), N_("Played"), N_("Won"), N_("With undo"))
STUDY_HEADER = (N_("Game"), N_("Course"), N_("Endless"), N_("Rating"), N_("Streak"), N_("Best"))
MOST_LEVELS_NAMED = 2


def table_title(result: MatchResult) -> str:
    """The game, and for Toepen the table.

    >>> table_title(MatchResult("toepen", 0, ("easy",), (3, 10), (0,), rules={"players": 2}))
    'Toepen for 2, Classic'
    """
    title = gettext(GAMES[result.game].title) if result.game in GAMES else result.game
    if result.game != "toepen":
        return title
    rules = gettext(toepen_table(result.rules))
    return gettext("{game} for {players}, {rules}", game=title, players=len(result.scores), rules=rules)


def _place(name: str) -> int:
    order = [*GAMES, *LEVELS, name]
    return order.index(name)


def against(levels: Iterable[str]) -> str:
    """The opponents' levels in short.

    >>> against(["expert", "easy", "easy"])
    'easy & expert'
    """
    named = [level_name(level) for level in sorted(set(levels), key=_place)]
    return (
        " & ".join(named)
        if len(named) <= MOST_LEVELS_NAMED
        else gettext("{lowest} to {highest}", lowest=named[0], highest=named[-1])
    )


def match_rows(results: Iterable[MatchResult]) -> list[list[str]]:
    groups: dict[tuple[str, ...], list[MatchResult]] = defaultdict(list)
    for result in results:
        groups[result.game, table_title(result), *sorted(set(result.levels), key=_place)].append(result)
    rows = []
    for key in sorted(groups, key=lambda key: (_place(key[0]), key[1], [*map(_place, key[2:])])):
        (_, title, *levels), group = key, groups[key]
        won, undone = sum(result.won for result in group), sum(result.used_undo for result in group)
        rows.append([title, against(levels), str(len(group)), str(won), f"{won / len(group):.0%}", str(undone)])
    return rows


def _study_row(endless: Endless) -> list[str]:
    course, rating = Course(endless.storage, endless.source), endless.rating()
    figures = (rating.points, rating.streak, rating.best_streak)
    return [
        gettext(GAMES[endless.source].title),
        progress_text(course),
        gettext("level {level}", level=endless.level()),
        *map(str, figures),
    ]


class StatisticsScreen(Screen):
    address = "/statistics"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        storage = app.storage
        finished = past_matches(storage)
        real, practice = (
            match_rows(past.result for past in finished if past.result.practice == kind) for kind in (False, True)
        )
        ladders = [Endless(storage, game) for game in STUDY_GAMES]
        charts = [
            Chart(
                [past.accuracy for past in finished if past.accuracy is not None and not past.result.practice],
                gettext("Accuracy, match by match"),
                fractions=True,
            ),
            *(
                Chart(ladder.rating().history, gettext("{game} rating", game=gettext(GAMES[ladder.source].title)))
                for ladder in ladders
            ),
        ]
        header = [*map(gettext, HEADER)]
        header.insert(-1, pgettext("of the matches that were won", "Share"))
        self._blocks: list[Block] = [
            Grid(real, header, gettext("Matches"))
            if real
            else Text(gettext("You have not finished a match yet."), heading=gettext("Matches")),
            *[Grid(practice, header, gettext("Practice matches"))] * bool(practice),
            *self._common_mistakes(bool(finished)),
            Grid([_study_row(ladder) for ladder in ladders], [*map(gettext, STUDY_HEADER)], gettext("Studies")),
            *(chart for chart in charts if len(chart.values) > 1),
        ]
        if finished:
            folder = printable(str(finished[0].path.parent))
            self._blocks.append(
                Text(
                    gettext("Each match is kept as a record in {folder}", folder=folder),
                    Tone.QUIET,
                    audience=Audience.TERMINAL,
                )
            )

    def _common_mistakes(self, has_played: bool) -> list[Block]:
        heading, kinds = gettext("Your commonest mistakes"), commonest_kinds(self.app.storage)
        if not kinds:
            invitation = gettext("None is known yet. They are found when you open a review or a summary, or practise.")
            return [Text(invitation, Tone.QUIET, heading)] * has_played
        rows = [
            Row(
                f"practise:{place}",
                gettext(kind.title),
                partial(self._practise, kind.decisions),
                ngettext("{count} time", "{count} times", len(kind.decisions)),
                gettext("Try those decisions again, with the same cards hidden."),
                key=str(place),
            )
            for place, kind in enumerate(kinds, start=1)
        ]
        return [Text(gettext("Choose one to practise it."), Tone.QUIET, heading), *rows]

    def _practise(self, decisions: Sequence[Decision]) -> None:
        first, *rest = decisions

        def answered(right: bool) -> str:
            if not rest:
                return gettext("That was the last of this kind.")
            return ngettext("There is {count} more of this kind.", "There are {count} more of this kind.", len(rest))

        def go_on() -> None:
            self.app.pop()
            if rest:
                self._practise(rest)

        self.app.push(SecondTry(self.app, first, answered, go_on))

    def scene(self) -> Scene:
        return Scene(gettext("Statistics"), Page(self._blocks), tools=[back_button(self.app)])
