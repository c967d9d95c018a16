"""Results as CSV, for a spreadsheet."""

import csv
import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from knaves.cli.options import OutputForm
from knaves.cli.output import emit_json, utf8_output
from knaves.support.text import spreadsheet_text

_INTERVAL_NAME = re.compile(r"(interval|bounds|intervals_[0-9]+)$")


class CsvWriter:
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


def emit_rows(rows: Iterable[Mapping[str, object]], form: OutputForm) -> None:
    """Writes each row as it comes, as JSON or as CSV. All rows have the same fields."""
    writer = None
    for row in rows:
        if form == "json":
            emit_json(row)
        else:
            cells = flattened(row)
            writer = writer or CsvWriter(list(cells))
            writer.add(cells)


def flattened(row: Mapping[str, object]) -> dict[str, object]:
    """A row of JSON with one value in each cell. An interval gets two cells, even if it is null.

    >>> flattened({"interval": None, "cross": [0.5, None], "sprt": {"llr": 2}})
    {'interval_low': None, 'interval_high': None, 'cross_0': 0.5, 'cross_1': None, 'sprt_llr': 2}
    """
    cells: dict[str, object] = {}
    for name, value in row.items():
        if _INTERVAL_NAME.search(name):
            cells[f"{name}_low"], cells[f"{name}_high"] = value if isinstance(value, Sequence) else (None, None)
        elif isinstance(value, dict | list | tuple):
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            cells |= flattened({f"{name}_{key}": part for key, part in parts})
        else:
            cells[name] = value
    return cells


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.7f}"
    if isinstance(value, dict):
        value = [f"{key}={'?' if item is None else item}" for key, item in value.items()]
    if isinstance(value, list):
        value = " ".join(value)
    return spreadsheet_text(value) if isinstance(value, str) else value
