"""Opens the screen that an address names."""

from knaves.ui.app import App
from knaves.ui.screens.match import start_match


def open_address(app: App, address: str) -> None:
    app.pop(len(app.screens) - 1)
    if address.startswith("/play/"):
        app.push(start_match(app, address[6:]))
