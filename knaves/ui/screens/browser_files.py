"""Files that go through a browser: the export of a person's data, its import, and any file that is opened."""

import base64
import time
from collections.abc import Callable

from knaves.support.errors import KnavesError
from knaves.support.files import MAX_FILE_BYTES
from knaves.support.language import gettext
from knaves.support.text import printable, shortened
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Block, Button, Download, Page, Scene, Text, Tone, Upload

_LONGEST_FILE_NAME = 60


def uploaded_file(sent: str) -> tuple[str, bytes]:
    """The name and the bytes of what an `Upload` block was given.

    >>> uploaded_file("deal.txt/dG9lcGVu")
    ('deal.txt', b'toepen')
    """
    name, _, content = sent.partition("/")
    name = shortened(printable(name), _LONGEST_FILE_NAME)
    try:
        data = base64.b64decode(content, validate=True)
    except ValueError:
        raise KnavesError(gettext("{name} did not arrive whole", name=name)) from None
    if len(data) > MAX_FILE_BYTES:
        raise KnavesError(
            gettext("{name} is too large: the limit is {limit} MB", name=name, limit=MAX_FILE_BYTES >> 20)
        )
    return name, data


class FilePicker(Screen):
    """Asks for a file until `screen_of` makes a screen of its name and bytes, which then takes this one's place."""

    def __init__(self, app: App, about: str, screen_of: Callable[[str, bytes], Screen]) -> None:
        super().__init__(app)
        self._about, self._screen_of, self._problem = about, screen_of, ""

    def _open(self, sent: str) -> None:
        try:
            self.app.replace(self._screen_of(*uploaded_file(sent)))
        except KnavesError as error:
            self._problem = str(error)

    def scene(self) -> Scene:
        page = Page([Text(self._about), Upload(gettext("Choose a file"), submit=self._open)], dialog=True)
        cancel = Button("cancel", gettext("Cancel"), "Escape", self.app.pop)
        return Scene(gettext("Open a file"), page, message=self._problem, tone=Tone.BAD, answers=[cancel])


class DataScreen(Screen):
    """Export and import. The archive's module is imported late, since few visits need it."""

    address = "/data"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._export = ""
        self._outcome = Text("")

    def shown(self) -> None:
        from knaves.storage.archive import export_data

        self._export = export_data(self.app.storage)

    def _import(self, sent: str) -> None:
        from knaves.storage.archive import import_data

        try:
            name, data = uploaded_file(sent)
            self._outcome = Text(" ".join(import_data(self.app.storage, data, name).sentences()), Tone.GOOD)
        except KnavesError as error:
            self._outcome = Text(gettext("Nothing was imported: {cause}", cause=error), Tone.BAD)
        self.shown()

    def scene(self) -> Scene:
        exporting = gettext("One file holds your settings, progress and games: a backup, or a way to another device.")
        importing = gettext("It adds what the file holds to what is here, and takes nothing away.")
        place = gettext("Your data is kept in this browser alone, and is gone if you clear the site's data.")
        blocks: list[Block] = [
            *[Text(place)] * bool(self.app.site_url),
            Text(exporting, heading=gettext("Export")),
            Download(gettext("Save my data"), name=f"knaves-{time.strftime('%Y-%m-%d')}.json", content=self._export),
            Text(importing, heading=gettext("Import")),
            Upload(gettext("Choose a file"), submit=self._import),
        ]
        if not self.app.on_page:
            blocks = [Text(gettext("In a terminal, use the commands knaves export and knaves import."))]
        outcome, back = self._outcome, back_button(self.app)
        return Scene(gettext("Your data"), Page(blocks), message=outcome.text, tone=outcome.tone, tools=[back])
