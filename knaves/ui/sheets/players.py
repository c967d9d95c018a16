"""The names on a score sheet, as people type them."""

from collections.abc import Callable, Sequence

from knaves.sheets.keeper import checked_names
from knaves.support.language import gettext
from knaves.ui.app import App
from knaves.ui.dialogs import Prompt


def ask_names(app: App, now: Sequence[str], take: Callable[[tuple[str, ...]], object]) -> None:
    question = gettext("Type the names clockwise round the table, with commas between them.")
    if now:
        question += " " + gettext("Now: {names}.", names=", ".join(now))
    app.push(Prompt(app, gettext("Players"), question, lambda text: take(checked_names(text))))
