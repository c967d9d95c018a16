"""Finds the marked texts in the source with Babel, and compares each language's catalogue with them."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from knaves.locale.compiling import FOLDER, forms, is_translated, read_catalogue

_SOURCES = [("**.py", "python"), ("**.js", "javascript")]
# For each function that marks a text, which of its arguments are texts. A "c" marks the context.
_PYTHON_KEYWORDS = {"gettext": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_PAGE_KEYWORDS = {"t": None, "tn": (1, 2), "tc": ((1, "c"), 2)}
# Translations that the code takes apart, and the shape that each must have.
_SHAPES = {
    "JQKA": r"(?!.*T)[A-Z]{4}",
    "SHDC": r"[A-Z]{4}",
    "RB": r"[A-Z]{2}",
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec": r"\S+( \S+){11}",
}


def marked_texts(package: Path = FOLDER.parent) -> Catalog:
    """Every marked text in the Python code and in the page's scripts, with the files that use it."""
    template = Catalog(project="knaves", header_comment="")
    found = extract_from_dir(
        package,
        _SOURCES,
        {"**.js": {"parse_template_string": True}},
        keywords={**_PYTHON_KEYWORDS, **_PAGE_KEYWORDS},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for file, _, text, comments, context in found:
        if all(forms(text)):
            template.add(text, None, [(Path(file).as_posix(), 0)], auto_comments=comments, context=context)
    return template


def update(language: str, template: Catalog) -> Catalog:
    """Brings a language's catalogue up to the source, or starts one. Texts that are no longer used are dropped."""
    path = FOLDER / f"{language}.po"
    catalogue = read_catalogue(path) if path.exists() else _new_catalogue(language)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue, path)
    return catalogue


def _new_catalogue(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment="# The texts of the table. docs/playing/languages.md says how to correct them.",
        project="knaves",
        version="",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )


def write(catalogue: Catalog, path: Path) -> None:
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes a per cent sign for one of Python's older blanks.
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def problems(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """A line for each text that has no translation or a faulty one, and for each that is no longer used."""
    for wanted in filter(_has_text, template):
        message = catalogue.get(forms(wanted.id)[0], wanted.context)
        if problem := _problem(message, wanted):
            yield f"{problem}: {forms(wanted.id)[0]!r} ({wanted.locations[0][0]})"
    for message in filter(_has_text, catalogue):
        if template.get(forms(message.id)[0], message.context) is None:
            yield f"no longer used: {forms(message.id)[0]!r}"


def _has_text(message: Message) -> bool:
    """False for a catalogue's header, which is stored as the translation of the empty text."""
    return bool(message.id)


def _problem(message: Message | None, wanted: Message) -> str:
    if message is None or not is_translated(message) or forms(message.id) != forms(wanted.id):
        return "not translated"
    if _is_on_page(wanted) and not _is_on_page(message):
        return "not yet listed for the page"
    english = forms(wanted.id)
    for place, translation in enumerate(forms(message.string)):
        try:
            if not _blanks_agree(translation, english, place):
                return "wrong blanks"
        except ValueError:
            return "a brace is not closed"
        if not re.fullmatch(_SHAPES.get(english[0], "(?s).*"), translation):
            return "wrong shape"
    return ""


def _is_on_page(message: Message) -> bool:
    return any(file.endswith(".js") for file, _ in message.locations)


def _blanks_agree(translation: str, english: list[str], place: int) -> bool:
    """A singular may spell its count out, or have one where the English singular does not."""
    blanks = _blanks(translation)
    if len(english) > 1 and place == 0:
        return blanks - {"{count}"} == _blanks(english[0]) - {"{count}"}
    return blanks == _blanks(english[-1])


def _blanks(text: str) -> set[str]:
    fields = ((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)
    return {f"{{{name}:{spec}}}" if spec else f"{{{name}}}" for name, spec in fields}
