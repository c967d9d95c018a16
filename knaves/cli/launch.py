"""Starts the menu, or any other first screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from knaves.cli.languages import device_language, forced_language
from knaves.cli.output import say, unicode_locale
from knaves.support.errors import KnavesError

if TYPE_CHECKING:
    from knaves.session.runners import Runner
    from knaves.storage import Storage
    from knaves.ui.app import App, Screen


def launch(first: "Callable[[App], Screen]", plain: bool, runner: "Runner | None" = None) -> None:
    """Runs until the last screen closes. Bad input that `first` finds is raised before the terminal is touched."""
    from knaves.storage import Storage
    from knaves.ui.app import App
    from knaves.ui.terminal.renderers import choose_renderer

    try:
        render = choose_renderer(plain)
    except KnavesError:
        first(App(Storage(saving=False), plain))  # If the input is bad too, that error is the more useful one.
        raise
    app = App(Storage(), plain, runner)
    app.forced_language = forced_language()
    if not plain:  # Scripts read plain mode, and must not be surprised by the device's language.
        app.device_language = device_language()
    try:
        with app.in_own_language():
            app.push(first(app))
        render(app, unicode_locale())
    finally:
        app.quit()
        for notice in app.take_notices():
            say(notice)
        report_unsaved(app.storage)


def report_unsaved(storage: "Storage") -> None:
    """Tries once more to store what is waiting, and says so if it is lost."""
    storage.retry(last=True)
    if cause := storage.unsaved:
        say(f"your latest play or changes could not be saved in {storage.folder.path} ({cause})")


def open_menu(plain: bool) -> None:
    from knaves.ui.screens.menu import MainMenu

    launch(MainMenu, plain)
