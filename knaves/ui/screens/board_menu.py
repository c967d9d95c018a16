"""What the analysis board can open."""

import os
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path

from knaves.analysis.steps import dealt_again
from knaves.engine.card_words import with_symbols
from knaves.games import GAMES
from knaves.matches.records import open_record
from knaves.session.study_sources import Course, Mistakes
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies.packs import load_pack
from knaves.studies.study import Study
from knaves.studies.titles import title_text
from knaves.support.errors import KnavesError
from knaves.support.files import read_bytes
from knaves.support.language import N_, gettext, ngettext
from knaves.support.text import printable
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Block, Row, Text, Tone
from knaves.ui.screens.boards import DealBoard, StudyBoard
from knaves.ui.screens.browser_files import FilePicker
from knaves.ui.screens.choice import Choice, opener
from knaves.ui.screens.deal_setup import DealSetup
from knaves.ui.screens.my_games import MyGames
from knaves.ui.screens.position_entry import PositionEntry

EXAMPLE = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"


def board_of(app: App, text: str) -> Screen:
    """The board of a position, or of a file that holds a record, a pack or positions."""
    if not text.strip():
        raise KnavesError(gettext("give a file's name, or a position such as {example}", example=EXAMPLE))
    path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111
    if not os.path.exists(path) and len(text.split()) > 3:  # noqa: PTH110
        return StudyBoard(app, Study(parse_position(text)))
    return _board_of_file(app, printable(str(path)), read_bytes(path))


def _board_of_file(app: App, name: str, content: bytes) -> Screen:
    try:
        reading = open_record(BytesIO(content), name)
    except KnavesError as not_a_record:
        try:
            studies = load_pack(BytesIO(content), name)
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
            opener(app, StudyBoard, study),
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
    typed = opener(app, _BoardPrompt, gettext("Position"), ask_position)
    files = N_("A record of any game, a pack of studies, or positions.")

    def open_file() -> None:
        if app.on_page:
            app.push(FilePicker(app, gettext(files), partial(_board_of_file, app)))
        else:
            app.push(_BoardPrompt(app, gettext("File"), gettext("Type the name of a record or a pack.")))

    entries = [
        ("enter_a_deal", "D", opener(app, DealSetup), N_("Enter a deal"), N_("From a real table, card by card.")),
        (
            "enter_a_position",
            "E",
            opener(app, PositionEntry),
            N_("Enter a position"),
            N_("Three open hands, card by card."),
        ),
        ("type_a_position", "P", typed, N_("Type a position"), N_("Three open hands of Knaves or Toepen.")),
        ("open_a_file", "F", open_file, N_("Open a file"), files),
        ("a_study", "S", opener(app, _open_studies), N_("A study"), N_("Any that you have unlocked or saved.")),
        ("one_of_my_games", "G", opener(app, MyGames), N_("One of my games"), N_("Any finished match.")),
    ]
    rows = [
        Row(id, gettext(label), command, detail=gettext(detail), key=key) for id, key, command, label, detail in entries
    ]
    return Choice(app, gettext("Analysis board"), partial(list, rows), "/board")
