"""Compiles the catalogues. `setup.py` runs this file before the package is built, so it imports nothing of it."""

import json
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent
PAGE = FOLDER.parent / "ui" / "web" / "page"


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's id or translation as a list, whether or not it has plural forms."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(forms(message.string))


def page_texts(catalogue: Catalog) -> dict[str, list[str]]:
    """The translations that the page's scripts use, as `texts.js` looks them up."""
    return {
        "\x04".join(filter(None, [message.context, forms(message.id)[0]])): forms(message.string)
        for message in catalogue
        if is_translated(message) and any(file.endswith(".js") for file, _ in message.locations)
    }


def compile_catalogues() -> None:
    """For each language, writes `CODE.mo` for Python and `texts.CODE.json` for the page."""
    for path in FOLDER.glob("*.po"):
        catalogue = read_catalogue(path)
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalogue, use_fuzzy=False)
        texts = json.dumps(page_texts(catalogue), ensure_ascii=False, separators=(",", ":"))
        (PAGE / f"texts.{path.stem}.json").write_text(texts, encoding="utf-8")


if __name__ == "__main__":
    compile_catalogues()
