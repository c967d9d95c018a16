"""The menus for learning: guided deals and practice, and what the analysis board can open."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from knaves.analysis.steps import dealt_again
from knaves.engine.card_words import with_symbols
from knaves.games import GAMES
from knaves.matches.match import new_match
from knaves.matches.records import open_record
from knaves.session.guided import finished_guides
from knaves.session.study_sources import Course, Mistakes
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies.packs import load_pack
from knaves.studies.study import Study
from knaves.studies.titles import title_text
from knaves.support.errors import KnavesError
from knaves.support.language import N_, gettext, ngettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt, back_button
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Block, Page, Row, Scene, Text, Tone
from knaves.ui.screens.boards import DealBoard, StudyBoard
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.house_rules import house_rules
from knaves.ui.screens.match import start_practice
from knaves.ui.screens.my_games import MyGames
from knaves.ui.screens.settings import level_row
from knaves.ui.screens.watch import WatchScreen

EXAMPLE = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"


class Choice(Screen):
    """A list of rows, made afresh whenever it is drawn."""

    def __init__(self, app: App, title: str, blocks: Callable[[], Sequence[Block]]) -> None:
        super().__init__(app)
        self._title, self._blocks = title, blocks

    def scene(self) -> Scene:
        return Scene(self._title, Page(self._blocks()), tools=[back_button(self.app)])


def _opens(app: App, screen: Callable[..., Screen], *arguments: object) -> Callable[[], None]:
    return lambda: app.push(screen(app, *arguments))


def _game_choice(app: App, title: str, start: Callable[[App, str], Screen]) -> Screen:
    games = [
        Row(name, gettext(game.title), _opens(app, start, name), detail=gettext(game.blurb), key=str(place))
        for place, (name, game) in enumerate(GAMES.items(), start=1)
    ]
    return Choice(app, title, lambda: [*games, Text(""), level_row(app, "L")])


def _watch(app: App, game: str) -> Screen:
    match = new_match(game, rules=house_rules(app, GAMES[game]))
    return WatchScreen(app, match, [app.storage.settings.level] * match.seats)


def _learn_rows(app: App) -> list[Block]:
    done, about = finished_guides(app.storage), gettext("A guided deal of about five minutes.")
    guides = [
        Row(
            f"learn:{game.name}",
            gettext("Learn {game}", game=gettext(game.title)),
            _opens(app, GuidedScreen, game.name),
            gettext("done") if game.name in done else "",
            about,
            str(place),
        )
        for place, game in enumerate((game for game in GAMES.values() if game.parts.guided_deal), start=1)
    ]
    practice = Row(
        "practice_match",
        gettext("Practice match"),
        _opens(app, _game_choice, gettext("Practice match"), start_practice),
        detail=gettext("With advice and undo. It is kept apart in the statistics."),
        key="P",
    )
    watch = Row(
        "watch",
        gettext("Watch the computer play"),
        _opens(app, _game_choice, gettext("Watch"), _watch),
        detail=gettext("With every hand face up."),
        key="W",
    )
    return [*guides, practice, watch]


def learn_menu(app: App) -> Screen:
    return Choice(app, gettext("Learn to play"), partial(_learn_rows, app))


def board_of(app: App, text: str) -> Screen:
    """The board of a position, or of a file that holds a record, a pack or positions."""
    if not text.strip():
        raise KnavesError(gettext("give a file's name, or a position such as {example}", example=EXAMPLE))
    path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111
    if not os.path.exists(path) and len(text.split()) > 3:  # noqa: PTH110
        return StudyBoard(app, Study(parse_position(text)))
    try:
        reading = open_record(path)
    except KnavesError as not_a_record:
        try:
            studies = load_pack(path)
        except KnavesError:
            raise not_a_record from None
        return StudyBoard(app, studies[0]) if len(studies) == 1 else _study_choice(app, studies)
    match = reading.match
    first = next((deal for deal in match.deals if deal.actions()), match.deals[0])
    seat = next((seat for seat in range(match.seats) if all(reading.known(dealt_again(match, first)).hand(seat))), 0)
    return DealBoard(app, reading, first.standing.deal_number, Names(seat, match.seats))


def _study_choice(app: App, studies: Sequence[Study]) -> Screen:
    rows: list[Block] = [
        Row(
            f"study:{number}",
            with_symbols(title_text(study.title)) or gettext("Study {number}", number=number),
            _opens(app, StudyBoard, study),
            ngettext(
                "{game}, {count} card",
                "{game}, {count} cards",
                study.position.size,
                game=gettext(GAMES[study.game].title),
            ),
            tone=Tone.QUIET,
        )
        for number, study in enumerate(studies, start=1)
    ]
    return Choice(app, gettext("Which study?"), lambda: rows or [Text(gettext("There is none."))])


def _open_studies(app: App) -> Screen:
    series = [*(Course(app.storage, game) for game in STUDY_GAMES), Mistakes(app.storage)]
    return _study_choice(app, [study for one in series for study in one.studies[: one.last_open()]])


class _BoardPrompt(Prompt):
    """The board takes the prompt's place."""

    def __init__(self, app: App, title: str, question: str) -> None:
        super().__init__(app, title, question, self._find)
        self._board: Screen | None = None

    def _find(self, text: str) -> None:
        self._board = board_of(self.app, text)

    def _submit(self, text: str) -> None:
        super()._submit(text)
        if self._board:
            self.app.push(self._board)


def board_menu(app: App) -> Screen:
    ask_position = gettext("Type a position, such as {example}", example=EXAMPLE)
    typed = _opens(app, _BoardPrompt, gettext("Position"), ask_position)
    named = _opens(app, _BoardPrompt, gettext("File"), gettext("Type the name of a record or a pack."))
    entries = [
        ("type_a_position", "P", typed, N_("Type a position"), N_("Three open hands of Knaves or Toepen.")),
        ("open_a_file", "F", named, N_("Open a file"), N_("A record of any game, a pack of studies, or positions.")),
        ("a_study", "S", _opens(app, _open_studies), N_("A study"), N_("Any that you have unlocked or saved.")),
        ("one_of_my_games", "G", _opens(app, MyGames), N_("One of my games"), N_("Any finished match.")),
    ]
    rows = [
        Row(id, gettext(label), command, detail=gettext(detail), key=key) for id, key, command, label, detail in entries
    ]
    return Choice(app, gettext("Analysis board"), partial(list, rows))
