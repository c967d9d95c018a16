"""Starts the program on a screen, at the curses table or in plain lines."""

from collections.abc import Callable

from knaves.storage import Storage
from knaves.ui.app import App, Screen


def launch(first: Callable[[App], Screen], plain: bool) -> None:
    """Runs until the last screen closes. A KnavesError from `first` is raised before the terminal is touched."""
    app = App(Storage(), plain)
    app.push(first(app))
    app.settle()
