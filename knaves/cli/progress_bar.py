"""A progress bar on standard error, if that is a terminal. It is erased before each result, and at the end."""

import shutil
import sys
import threading
from typing import TYPE_CHECKING, NoReturn, Self

from knaves.cli.output import unicode_locale
from knaves.support.text import printable

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 0.25
# Both end in a carriage return, so that if the next program of a pipeline prints, it overwrites the bar from the left.
_WITH_TOTAL = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}{postfix}]\r"
_WITHOUT_TOTAL = "{desc}: {n_fmt} done [{elapsed}{postfix}]{bar:b}\r"


class StatusLine:
    """Inside its `with` block, shows `done` out of `total` steps and a note. It waits `quiet` seconds to appear."""

    def __init__(self, label: str, total: int | None = None, quiet: float = QUIET_SECONDS, done: int = 0) -> None:
        self.label, self.total, self.done = label, total, done
        self.visible = sys.stderr.isatty()
        self._shares_screen = self.visible and sys.stdout.isatty()
        self._quiet = quiet
        self._bar: tqdm[NoReturn] | None = None
        self._drawn = not quiet

    def __enter__(self) -> Self:
        if self.visible:
            from tqdm import tqdm  # It is slow to import, and only a terminal needs it.

            # Only this process draws, so tqdm needs no lock between processes. Its thread would make forking unsafe.
            tqdm.set_lock(threading.RLock())
            tqdm.monitor_interval = 0
            columns, rows = shutil.get_terminal_size()
            self._bar = tqdm(
                desc=self.label,
                total=self.total,
                initial=self.done,
                bar_format=_WITH_TOTAL if self.total else _WITHOUT_TOTAL,
                ascii=not unicode_locale(),
                ncols=columns - 1,
                nrows=rows,
                delay=self._quiet,
                miniters=0,
                smoothing=0,
                leave=False,
            )
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self, note: str = "") -> None:
        self.done += 1
        self.show(note)

    def show(self, note: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(printable(note), refresh=False)
            self._drawn |= bool(self._bar.update(self.done - self._bar.n))

    def make_way(self) -> None:
        """Erases the bar if standard output goes to the same terminal. Call it before writing there."""
        if self._shares_screen:
            self.clear()

    def clear(self) -> None:
        if self._bar is not None and self._drawn:
            self._bar.clear()
            self._drawn = False
