"""A made-up language in which every marked text is written in Cyrillic letters. Any Latin word has then escaped."""

import json
import re
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from string import ascii_letters

from babel.messages.mofile import write_mo

from knaves.engine.cards import Card
from knaves.locale.catalogues import marked_texts
from knaves.locale.compiling import forms, page_texts
from knaves.session.seating import MOST_SEATS, rival_names
from knaves.support import language
from knaves.ui.scene import Download

CODE = "qaa"  # ISO 639 keeps this code for private use.
_LETTERS = "".join(map(chr, range(0x430, 0x430 + 26)))
_CYRILLIC = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_CARD_LETTERS = {"JQKA": "WXYZ", "SHDC": "LMNP", "RB": "UV"}
_KEYS = "Enter Space Escape Esc Del Tab Home End PageUp PageDown Backspace Ctrl"
_NAMES = {*rival_names(MOST_SEATS), "Hanna", *_KEYS.split()}
# Records, commands, addresses, paths, positions in their own notation, and cards as they are typed in this language.
_NO_PROSE = re.compile(
    r"\{.format.*|knaves serve --lan|\S*/\S*|\b(knaves|toepen) [\w.]*\.[\w.=, -]*|\b(?i:[2-9TWXYZ][LMNP])\b"
)
_ENGLISH = re.compile(r"[A-Za-z]{2,}|\b[JQKA][♠♥♦♣]|\b[2-9][SHDC]\b|\bA K Q J\b")
# The fields of a scene that hold ids and data, which no reader sees.
_NOT_SHOWN = {"id", "key", "also", "badges", "code", "content", "address", "setting", "game", "button", "pictured"}


def translated(text):
    parts = re.split(r"(\{[^}]*\})", text)
    return _CARD_LETTERS.get(text) or "".join(
        part if place % 2 else part.translate(_CYRILLIC) for place, part in enumerate(parts)
    )


def compile_into(folder):
    catalogue = marked_texts()
    catalogue.fuzzy = False
    for message in catalogue:
        if message.id:
            message.string = (
                tuple(map(translated, message.id)) if message.pluralizable else translated(*forms(message.id))
            )
    with (folder / f"{CODE}.mo").open("wb") as file:
        write_mo(file, catalogue)
    (folder / "page.json").write_text(json.dumps(page_texts(catalogue)))


@contextmanager
def as_only_catalogue(folder):
    real = language.CATALOGUES
    compile_into(folder)
    language.CATALOGUES = folder
    language.languages.cache_clear()
    yield folder
    language.CATALOGUES = real
    language.languages.cache_clear()


def texts_of(value):
    """Every text that a reader can see in a scene."""
    if isinstance(value, Download):  # The file's name and content are data.
        yield value.text
    elif is_dataclass(value):
        for field in fields(value):
            if field.name not in _NOT_SHOWN:
                yield from texts_of(getattr(value, field.name))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_of(item)
    elif isinstance(value, str) and not isinstance(value, Card):
        yield value


def escaped(texts, names=()):
    """The texts that have an English word or card in them. A name may have been cut short to fit."""
    allowed = [*_NAMES, *names]
    return {
        text.strip()
        for text in texts
        for word in _ENGLISH.findall(_NO_PROSE.sub("", text))
        if not any(name.startswith(word) or word == name.lower() for name in allowed)
    }
