"""The screen that names the person and the computer players."""

from functools import partial

from knaves.session.seating import LONGEST_NAME, MOST_SEATS, checked_name, rival_names, shown_name
from knaves.support.language import gettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Prompt, back_button
from knaves.ui.scene import Block, Page, Row, Scene, Text, Tone


def names_row(app: App, key: str, seats: int = MOST_SEATS) -> Row:
    """A row that opens the names, as they would be at a table with this many seats."""
    detail = gettext("Set your own name, and the computer players'.")
    return Row(
        "names", gettext("Names"), lambda: app.push(NamesScreen(app, seats)), app.storage.settings.name, detail, key
    )


class NamesScreen(Screen):
    address = "/names"

    def __init__(self, app: App, seats: int = MOST_SEATS) -> None:
        super().__init__(app)
        self.seats = seats

    def scene(self) -> Scene:
        settings = self.app.storage.settings
        rivals = rival_names(self.seats, settings.name, settings.rival_names)
        labels = [gettext("Your name"), *(gettext("Opponent {number}", number=place) for place in range(1, self.seats))]
        rows = [
            Row(f"name:{place}", label, partial(self._ask, place, label), shown_name(name), key=str(place + 1))
            for place, (label, name) in enumerate(zip(labels, [settings.name, *rivals], strict=True))
        ]
        intro = gettext(
            "For new matches. Opponents count from your left. Unless you name them, two are West and East, and one "
            "alone is North."
        )
        blocks: list[Block] = [Text(intro, Tone.QUIET), *rows]
        return Scene(gettext("Names"), Page(blocks), tools=[back_button(self.app)])

    def _ask(self, place: int, label: str) -> None:
        question = gettext("Type up to {length} characters, or nothing for the usual name.", length=LONGEST_NAME)
        self.app.push(Prompt(self.app, label, question, partial(self._set, place)))

    def _set(self, place: int, typed: str) -> None:
        settings = self.app.storage.settings
        names = [settings.name, *settings.rival_names, *[""] * MOST_SEATS][:MOST_SEATS]
        names[place] = checked_name(typed, names[:place] + names[place + 1 :])
        self.app.storage.change_settings(name=names[0], rival_names=names[1:])
