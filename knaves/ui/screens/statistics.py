"""The person's results, by game, table and level."""

from collections import defaultdict
from collections.abc import Iterable

from knaves.games import GAMES
from knaves.players import LEVELS
from knaves.session.past_matches import past_matches
from knaves.session.series import Course, Endless
from knaves.session.tables import toepen_table
from knaves.storage import MatchResult
from knaves.studies import STUDY_GAMES
from knaves.support.text import printable
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Block, Chart, Grid, Page, Scene, Text, Tone
from knaves.ui.screens.study_menu import progress_text

HEADER = ("Game", "Against", "Played", "Won", "Share", "With undo")
STUDY_HEADER = ("Game", "Course", "Endless", "Rating", "Streak", "Best")
MOST_LEVELS_NAMED = 2


def table_title(result: MatchResult) -> str:
    """The game, and for Toepen the table.

    >>> table_title(MatchResult("toepen", 0, ("easy",), (3, 10), (0,), rules={"players": 2}))
    'Toepen for 2, Classic'
    """
    title = GAMES[result.game].title if result.game in GAMES else result.game
    return f"{title} for {len(result.scores)}, {toepen_table(result.rules)}" if result.game == "toepen" else title


def _place(name: str) -> int:
    order = [*GAMES, *LEVELS, name]
    return order.index(name)


def against(levels: Iterable[str]) -> str:
    """The opponents' levels in short.

    >>> against(["expert", "easy", "easy"])
    'easy & expert'
    """
    named = sorted(set(levels), key=_place)
    return " & ".join(named) if len(named) <= MOST_LEVELS_NAMED else f"{named[0]} to {named[-1]}"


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
    return [GAMES[endless.source].title, progress_text(course), f"level {endless.level()}", *map(str, figures)]


class StatisticsScreen(Screen):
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
                "Accuracy, match by match",
                fractions=True,
            ),
            *(Chart(ladder.rating().history, f"{GAMES[ladder.source].title} rating") for ladder in ladders),
        ]
        self._blocks: list[Block] = [
            Grid(real, HEADER, "Matches") if real else Text("You have not finished a match yet.", heading="Matches"),
            *[Grid(practice, HEADER, "Practice matches")] * bool(practice),
            Grid([_study_row(ladder) for ladder in ladders], STUDY_HEADER, "Studies"),
            *(chart for chart in charts if len(chart.values) > 1),
        ]
        if finished:
            folder = printable(str(finished[0].path.parent))
            self._blocks.append(Text(f"Each match is kept as a record in {folder}", Tone.QUIET))

    def scene(self) -> Scene:
        return Scene("Statistics", Page(self._blocks), tools=[back_button(self.app)])
