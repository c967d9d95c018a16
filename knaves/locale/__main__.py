"""`python -m knaves.locale [CODE]...`: updates the catalogues from the source, checks them and compiles them.

A code that has no catalogue yet starts one. The exit status is 1 if any text is left to translate or correct.
"""

import sys

from babel import Locale, UnknownLocaleError

from knaves.locale.catalogues import marked_texts, problems, update
from knaves.locale.compiling import FOLDER, compile_catalogues


def main(languages: list[str]) -> int:
    for language in languages:
        try:
            if Locale.parse(language).language != language:
                raise UnknownLocaleError(language)
        except (UnknownLocaleError, ValueError):
            sys.exit(f"{language!r} is not the code of a language, such as nl or de")
    template, status = marked_texts(), 0
    for language in languages or sorted(path.stem for path in FOLDER.glob("*.po")):
        for problem in problems(update(language, template), template):
            print(f"{language}.po: {problem}")
            status = 1
    compile_catalogues()
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
