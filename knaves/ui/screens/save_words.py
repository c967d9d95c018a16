"""What the menus call an unfinished game."""

from typing import NamedTuple

from knaves.session.saved_match import shown_summary
from knaves.session.study import SAVE_KIND, shown_study
from knaves.storage import Save, Storage
from knaves.support.language import gettext
from knaves.ui.presenters.wording import capitalised


class SaveWords(NamedTuple):
    title: str
    summary: str


def save_words(storage: Storage, save: Save) -> SaveWords:
    """In the reader's language, whereas the save holds them in English."""
    title, summary = (
        shown_study(storage, save) if save.kind == SAVE_KIND else (gettext(save.title), shown_summary(save))
    )
    return SaveWords(title, capitalised(summary))
