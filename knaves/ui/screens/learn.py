"""The menus for learning: guided deals, practice, and watching the computer."""

from collections.abc import Callable
from functools import partial

from knaves.games import GAMES
from knaves.matches.match import new_match
from knaves.session.guided import finished_guides
from knaves.support.language import gettext
from knaves.ui.app import App, Screen
from knaves.ui.scene import Block, Row, Text
from knaves.ui.screens.choice import Choice, opener
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.house_rules import house_rules
from knaves.ui.screens.match import start_practice
from knaves.ui.screens.settings import level_row
from knaves.ui.screens.watch import WatchScreen


def _game_choice(app: App, title: str, start: Callable[[App, str], Screen]) -> Screen:
    games = [
        Row(name, gettext(game.title), opener(app, start, name), detail=gettext(game.blurb), key=str(place))
        for place, (name, game) in enumerate(GAMES.items(), start=1)
    ]
    return Choice(app, title, lambda: [*games, Text(""), level_row(app, "L")])


def watch_game(app: App, game: str) -> Screen:
    match = new_match(game, rules=house_rules(app, GAMES[game]))
    return WatchScreen(app, match, [app.storage.settings.level] * match.seats)


def _learn_rows(app: App) -> list[Block]:
    done, about = finished_guides(app.storage), gettext("A guided deal of about five minutes.")
    guides = [
        Row(
            f"learn:{game.name}",
            gettext("Learn {game}", game=gettext(game.title)),
            opener(app, GuidedScreen, game.name),
            gettext("done") if game.name in done else "",
            about,
            str(place),
        )
        for place, game in enumerate((game for game in GAMES.values() if game.parts.guided_deal), start=1)
    ]
    practice = Row(
        "practice_match",
        gettext("Practice match"),
        opener(app, _game_choice, gettext("Practice match"), start_practice),
        detail=gettext("With advice and undo. It is kept apart in the statistics."),
        key="P",
    )
    watch = Row(
        "watch",
        gettext("Watch the computer play"),
        opener(app, _game_choice, gettext("Watch"), watch_game),
        detail=gettext("With every hand face up."),
        key="W",
    )
    return [*guides, practice, watch]


def learn_menu(app: App) -> Screen:
    return Choice(app, gettext("Learn to play"), partial(_learn_rows, app), "/learn")
