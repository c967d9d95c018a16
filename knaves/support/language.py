"""Texts in the reader's language.

Mark each text as a whole sentence with named blanks, so that a translator can put them in any order. The language is
English unless code runs inside `reading_in`, which only a person's screens do. JSON, records and the Python interface
therefore never change with it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()
_translations: ContextVar[NullTranslations] = ContextVar("translations", default=ENGLISH)


@contextmanager
def reading_in(translations: NullTranslations) -> Iterator[None]:
    """Uses these translations inside the block. Other threads and tasks keep their own."""
    token = _translations.set(translations)
    try:
        yield
    finally:
        _translations.reset(token)


def gettext(message: str, /, **blanks: object) -> str:
    """The message in the reader's language, with its blanks filled in.

    >>> gettext("{name} knocks.", name="Anna")
    'Anna knocks.'
    """
    text = _translations.get().gettext(message) if message else ""
    return text.format(**blanks) if blanks else text


def ngettext(singular: str, plural: str, count: int, /, **blanks: object) -> str:
    """The form of the message that suits `count`, which also fills the blank `{count}`.

    >>> ngettext("{name} loses {count} life.", "{name} loses {count} lives.", 2, name="Anna")
    'Anna loses 2 lives.'
    """
    return _translations.get().ngettext(singular, plural, abs(count)).format(count=count, **blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    """As `gettext`, for a word with several meanings. The `context` tells the translator which is meant."""
    text = _translations.get().pgettext(context, message)
    return text.format(**blanks) if blanks else text


def N_(message: str) -> str:
    """Marks a constant for translation and leaves it as it is. Pass it to `gettext` when it is shown."""
    return message
