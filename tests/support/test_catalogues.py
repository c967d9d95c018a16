"""The catalogues against the texts that are marked in the source."""

import ast
import json

import pytest
from babel.messages.catalog import Catalog

from knaves.locale.catalogues import marked_texts, problems
from knaves.locale.compiling import FOLDER, PAGE, page_texts, read_catalogue
from knaves.support.language import (
    best_language,
    gettext,
    language_name,
    languages,
    ngettext,
    reading_in,
    translations_of,
)

LANGUAGES = sorted(path.stem for path in FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def template():
    return marked_texts()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_has_a_translation_with_the_right_blanks(language, template):
    assert list(problems(read_catalogue(FOLDER / f"{language}.po"), template)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_build_compiles_each_catalogue_for_python_and_the_page(language):
    assert language in languages() and language_name(language) != "English"
    compiled = json.loads((PAGE / f"texts.{language}.json").read_text(encoding="utf-8"))
    assert compiled == page_texts(read_catalogue(FOLDER / f"{language}.po")) != {}


def test_babel_finds_every_marked_text(template):
    """It overlooks a call inside an f-string on Python 3.11, and a choice between texts inside the call."""
    missed = []
    for path in FOLDER.parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(getattr(call, "func", None), "id", "")
            if name in ("gettext", "ngettext", "pgettext", "N_"):
                context, text = (call.args[0].value, call.args[1]) if name == "pgettext" else (None, call.args[0])
                for choice in (text.body, text.orelse) if isinstance(text, ast.IfExp) else (text,):
                    is_unknown = isinstance(choice, ast.Constant) and not template.get(choice.value, context)
                    if is_unknown or isinstance(choice, ast.JoinedStr):
                        missed.append(f"{path}:{call.lineno}")
    assert missed == []


@pytest.mark.parametrize(
    ("english", "dutch", "problem"),
    [
        ("{name} knocks.", "{name} toept.", None),
        ("{name} knocks.", "", "not translated"),
        ("{name} knocks.", "{naam} toept.", "wrong blanks"),
        ("{name} knocks.", "Toep.", "wrong blanks"),
        ("{name} knocks.", "{name toept.", "a brace is not closed"),
        ("{share:.0%} won", "{share} gewonnen", "wrong blanks"),
        (("{count} life", "{count} lives"), ("één leven", "{count} levens"), None),
        (("{count} life", "{count} lives"), ("{count} leven", "levens"), "wrong blanks"),
        (("{count} life", "{count} lives"), ("{count} leven", ""), "not translated"),
        ("JQKA", "BVH", "wrong shape"),
    ],
)
def test_the_check_tells_a_faulty_translation(english, dutch, problem):
    template, catalogue = Catalog(), Catalog("nl")
    template.add(english, None, [("somewhere.py", 1)])
    catalogue.add(english, dutch)
    assert [line.partition(":")[0] for line in problems(catalogue, template)] == [problem] * bool(problem)


def test_dutch_has_its_plurals_and_holds_only_inside_its_block():
    with reading_in(translations_of("nl")):
        assert [ngettext("{count} card", "{count} cards", count) for count in (0, 1, 2)] == [
            "0 kaarten",
            "1 kaart",
            "2 kaarten",
        ]
    assert gettext("Stake") == "Stake"


@pytest.mark.parametrize(
    ("wanted", "language"),
    [(["nl-BE"], "nl"), (["fy", "NL_nl.UTF-8", "en"], "nl"), (["en-US", "nl;q=0.9"], "en"), (["", "../nl"], "en")],
)
def test_the_first_language_that_the_table_speaks_is_chosen(wanted, language):
    assert best_language(wanted) == language
