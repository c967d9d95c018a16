"""A screen that is only a list to choose from."""

from collections.abc import Callable, Sequence

from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.scene import Block, Command, Page, Scene


class Choice(Screen):
    """Its rows are made afresh whenever it is drawn."""

    address = ""

    def __init__(self, app: App, title: str, blocks: Callable[[], Sequence[Block]], address: str = "") -> None:
        super().__init__(app)
        self._title, self._blocks, self.address = title, blocks, address

    def scene(self) -> Scene:
        return Scene(self._title, Page(self._blocks()), tools=[back_button(self.app)])


def opener(app: App, screen: Callable[..., Screen], *arguments: object) -> Command:
    """A command that makes a screen of the app and the arguments, and opens it."""
    return lambda: app.push(screen(app, *arguments))
