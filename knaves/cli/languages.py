"""Which language a terminal's table speaks, by the command line and by the system."""

import os
import sys

import click

from knaves.support.language import best_language


def forced_language() -> str:
    """The value of `knaves --language`, or nothing if it was not given."""
    context = click.get_current_context(silent=True)
    return (context.find_root().params.get("language") if context else None) or ""


def device_language() -> str:
    """By the variables that gettext reads, in its order. Windows sets none of them, and is asked itself."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not locale:
        import ctypes
        from locale import windows_locale

        locale = windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if locale.partition(".")[0] in ("", "C", "POSIX"):
        return "en"
    return best_language([*os.environ.get("LANGUAGE", "").split(":"), locale])
