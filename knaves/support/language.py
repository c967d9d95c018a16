"""Texts in the reader's language.

Mark each text as a whole sentence with named blanks, so that a translator can put them in any order. The language is
English unless code runs inside `reading_in`, which only a person's screens do. JSON, records and the Python interface
therefore never change with it.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

# The build compiles each `CODE.po` in this folder into a `CODE.mo`.
CATALOGUES = Path(__file__).parent.parent / "locale"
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


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that the table speaks, English first."""
    return ("en", *sorted(path.stem for path in CATALOGUES.glob("*.mo")))


@cache
def translations_of(language: str) -> NullTranslations:
    """The catalogue of one of the `languages`, which is read on first use."""
    if language == "en":
        return ENGLISH
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def language_name(language: str) -> str:
    """What a language is called in itself.

    >>> language_name("en")
    'English'
    """
    with reading_in(translations_of(language)):
        # Translators: not the word for English, but the name of your own language, as its speakers write it.
        return pgettext("the name of this language", "English")


def best_language(wanted: Iterable[str]) -> str:
    """The first language that the table speaks, of tags such as `nl-BE` or `nl_NL.UTF-8`. Failing that, English.

    >>> best_language(["tlh", "en-GB;q=0.8"])
    'en'
    """
    codes = (re.split(r"[-_.@;]", tag.strip().lower())[0] for tag in wanted)
    return next((code for code in codes if code in languages()), "en")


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
