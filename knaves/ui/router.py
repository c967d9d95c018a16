"""Opens the screen that an address names, over the screens that lead to it from the home screen.

An address is what follows the `#` in a link, and anyone may have written it. Opening one never changes what is stored,
except that a new match is saved.
"""

from collections.abc import Callable, Iterator
from urllib.parse import unquote

from knaves.games import find_game
from knaves.session.links import SharedDeal
from knaves.session.past_matches import past_matches
from knaves.session.study_sources import Course, Daily, Endless, LinkedStudy
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies.study import Study
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.numbers import read_number
from knaves.support.text import quoted
from knaves.ui.app import App, Screen
from knaves.ui.presenters.wording import Names
from knaves.ui.screens.board_menu import board_menu
from knaves.ui.screens.boards import StudyBoard
from knaves.ui.screens.browser_files import DataScreen
from knaves.ui.screens.deal_setup import DealSetup
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.house_rules import HouseRulesScreen
from knaves.ui.screens.learn import learn_menu, watch_game
from knaves.ui.screens.match import start_match, start_practice, take_challenge
from knaves.ui.screens.menu import MatchMenu, SavesScreen, UnfinishedGames, menu_help
from knaves.ui.screens.multiplayer_setup import KeyboardSetup
from knaves.ui.screens.my_games import MyGames
from knaves.ui.screens.my_mistakes import MyMistakes
from knaves.ui.screens.names import NamesScreen
from knaves.ui.screens.position_entry import PositionEntry
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.screens.settings import HouseRulesMenu, SettingsScreen
from knaves.ui.screens.site_menu import AboutScreen, FriendsScreen
from knaves.ui.screens.statistics import StatisticsScreen
from knaves.ui.screens.study import Opening
from knaves.ui.screens.study_menu import StudyList, StudyMenu
from knaves.ui.sheets.opening import open_score_sheets

LONGEST_ADDRESS = 100_000
# For each address of one word, the screens to open in turn.
_PLACES: dict[str, list[Callable[[App], Screen]]] = {
    "": [],
    "play": [MatchMenu],
    "together": [MatchMenu, KeyboardSetup],
    "saved": [UnfinishedGames],
    "friends": [FriendsScreen],
    "about": [AboutScreen],
    "learn": [learn_menu],
    "studies": [StudyMenu],
    "mistakes": [StudyMenu, MyMistakes],
    "board": [board_menu],
    "enter-deal": [board_menu, DealSetup],
    "enter-position": [board_menu, PositionEntry],
    "games": [MyGames],
    "statistics": [StatisticsScreen],
    "settings": [SettingsScreen],
    "rules": [SettingsScreen, HouseRulesMenu],
    "names": [SettingsScreen, NamesScreen],
    "data": [SettingsScreen, DataScreen],
    "help": [menu_help],
}


def open_address(app: App, address: str) -> None:
    """The app's first screen must be the home screen. A bad address raises a KnavesError that says what is wrong."""
    app.pop(len(app.screens) - 1)
    try:
        if len(address) > LONGEST_ADDRESS:
            raise KnavesError(gettext("it is too long"))
        place, _, rest = unquote(address).strip().strip("/").partition("/")
        for screen in _screens(app, place.lower(), rest):
            app.push(screen)
    except KnavesError as error:
        raise KnavesError(gettext("This link cannot be opened: {cause}", cause=error)) from None


def _screens(app: App, place: str, rest: str) -> Iterator[Screen]:
    """Each is pushed before the next is made, so an error leaves the person at the nearest screen."""
    if not rest and place in _PLACES:
        yield from (screen(app) for screen in _PLACES[place])
        return
    if place == "score" and not rest:
        open_score_sheets(app)
        return
    match place if rest else None:
        case "play":
            yield start_match(app, find_game(rest).name)
        case "practice":
            yield start_practice(app, find_game(rest).name)
        case "learn":
            yield learn_menu(app)
            if not (game := find_game(rest)).parts.guided_deal:
                raise KnavesError(gettext("{game} has no guided deal", game=gettext(game.title)))
            yield GuidedScreen(app, game.name)
        case "watch":
            yield learn_menu(app)
            yield watch_game(app, find_game(rest).name)
        case "match" | "games":
            _open_own_game(app, rest)
        case "rules":
            yield from _screens(app, place, "")
            yield HouseRulesScreen(app, find_game(rest).name)
        case "studies" | "daily" | "endless":
            yield StudyMenu(app)
            yield from _study_screens(app, place, *rest.split("/", 1))
        case "position":
            yield StudyBoard(app, Study(parse_position(rest)))
        case "study":
            yield Opening(app, LinkedStudy(app.storage, rest), 1)
        case "deal":
            deal, reading = SharedDeal.unpack(rest)
            yield ReviewScreen(
                app, reading, deal.number, Names(deal.seat, reading.match.seats, deal.names), is_own=False
            )
        case "challenge":
            yield take_challenge(app, rest)
        case _:
            raise KnavesError(gettext("there is no screen at {address}", address=quoted(f"/{place}")))


def _study_screens(app: App, place: str, game_name: str, number: str = "") -> Iterator[Screen]:
    game = find_game(game_name)
    if game.name not in STUDY_GAMES:
        raise KnavesError(gettext("{game} has no studies", game=gettext(game.title)))
    if place == "daily":
        yield Opening(app, Daily(app.storage, game.name), app.today().toordinal())
    elif place == "endless":
        endless = Endless(app.storage, game.name)
        yield Opening(app, endless, endless.level())
    else:
        course = Course(app.storage, game.name)
        yield StudyList(app, course)
        if number:
            chosen = read_number(number, gettext("the study's number"), range(1, len(course.studies) + 1))
            course.check_open(chosen)
            yield Opening(app, course, chosen)


def _open_own_game(app: App, name: str) -> None:
    """A save by its id, or else the finished match that it has become."""
    home = app.top
    assert isinstance(home, SavesScreen)
    if save := next((save for save in home.saves if save.id == name), None):
        home.resume(save)
    elif finished := [past for past in past_matches(app.storage) if f"-{name}-" in f"-{past.path.stem}-"]:
        app.push(games := MyGames(app))
        games.offer(next((past for past in finished if past.path.stem == name), finished[-1]))
    else:
        raise KnavesError(gettext("that game is not saved on this device"))
