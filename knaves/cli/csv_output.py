"""Results as CSV, for a spreadsheet."""

import csv
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from knaves.cli.output import utf8_output
from knaves.support.text import printable

# Where a spreadsheet would start a formula: in a cell, which in many countries also begins after a semicolon.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])")


class Sheet:
    """Writes the header at once, and then each row as it comes, in UTF-8 whatever the locale."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        self._writer = csv.writer(utf8_output(), lineterminator="\n")
        self._write(columns)

    def add(self, row: Mapping[str, object]) -> None:
        self._write(_cell(row.get(column)) for column in self._columns)

    def _write(self, cells: Iterable[object]) -> None:
        self._writer.writerow(cells)
        sys.stdout.flush()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.7f}"
    if isinstance(value, dict):
        value = [f"{key}={'?' if item is None else item}" for key, item in value.items()]
    if isinstance(value, list):
        value = " ".join(value)
    return _FORMULA.sub(r"\1'", printable(value)) if isinstance(value, str) else value
