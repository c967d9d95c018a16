"""Solves the positions of `knaves solve`, and writes the answers as text, JSON or CSV."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from knaves.analysis.position_files import Answer, BadLine, solve_lines
from knaves.analysis.summaries import SolutionSummary
from knaves.cli.commands.solve.text import solution_lines, summary_lines
from knaves.cli.csv_output import CsvWriter, flattened
from knaves.cli.options import OutputForm
from knaves.cli.output import BAD_INPUT, CHECK_FAILED, emit, emit_json, say
from knaves.cli.progress_bar import StatusLine
from knaves.solver.notation import without_comment
from knaves.solver.solving import TRUMPS, Options, Progress, Solution, spelled
from knaves.support.files import Line, read_lines, standard_input


class SolveReport:
    """Shows answers as `text`, `json` or `csv`: each as it comes, or with `summary` only their statistics."""

    def __init__(self, options: Options, form: OutputForm, summary: bool) -> None:
        self.options, self._form = options, form
        self._summary = SolutionSummary() if summary else None
        self._csv: CsvWriter | None = None
        self._shown = 0
        asked = {"moves": options.moves, "best_line": options.best_line, "table": options.table}
        asked |= dict.fromkeys(("decision_states", "choice_depth"), options.measures)
        self._fields = [name for name in Solution._fields if asked.get(name, name != "id")]

    def add(self, answer: Answer, source: str) -> None:
        if isinstance(answer, BadLine) and (self._form != "json" or self._summary):
            say(f"error: {source}, line {answer.line}: {answer.message}")
        if self._summary:
            self._summary.add(answer)
        elif self._form == "json":
            emit_json(self._row(answer))
        elif self._form == "csv":
            self._rows().add(_with_table_columns(self._row(answer)))
        elif isinstance(answer, Solution):
            emit(*[""] * bool(self._shown), *solution_lines(answer, self.options))
            self._shown += 1

    def finish(self) -> None:
        if self._summary:
            self._sum_up(self._summary.row())
        elif self._form == "csv":
            self._rows()

    def _row(self, answer: Answer) -> dict[str, Any]:
        if isinstance(answer, BadLine):
            row = {"status": answer.status, "line": answer.line, "message": answer.message}
        else:
            row = {name: getattr(answer, name) for name in self._fields}
            row["seconds"] = round(answer.seconds, 7)
        return row if answer.id is None else row | {"id": answer.id}

    def _rows(self) -> CsvWriter:
        if self._csv is None:
            table = [f"{trump}{hero}" for trump in TRUMPS for hero in range(3) if self.options.table]
            fields = [name for name in self._fields if name != "table"]
            self._csv = CsvWriter(["id", *fields, *table, "line", "message"])
        return self._csv

    def _sum_up(self, row: dict[str, Any]) -> None:
        if self._form == "json":
            emit_json(row)
        elif self._form == "csv":
            cells = _with_table_columns(row)
            cells |= flattened({name: cells.pop(name) for name in ("interval", "bounds")})
            cells |= {f"count_of_{value}": count for value, count in cells.pop("histogram").items()}
            CsvWriter(list(cells)).add(cells)
        else:
            emit(*summary_lines(row))


def _with_table_columns(row: dict[str, Any]) -> dict[str, Any]:
    """Replaces the row's `table` by a column for each trump and hero."""
    table = row.pop("table", None) or {}
    return row | {f"{trump}{hero}": value for trump, values in table.items() for hero, value in enumerate(values)}


def solve_one(text: str, report: SolveReport, scheduler: str | None) -> int:
    """Returns the exit status."""
    spelled(text)  # This raises if the position is bad. In a file, a bad line only gives a row of its own.
    return _solve(iter([Line(1, text)]), "the position", report, scheduler)


def solve_file(name: str, report: SolveReport, scheduler: str | None) -> int:
    """Returns the exit status."""
    if name == "-":
        return _solve(read_lines(standard_input()), "standard input", report, scheduler)
    total = None
    if sys.stderr.isatty() and Path(name).is_file():
        total = sum(bool(line.problem or without_comment(line.text)) for line in read_lines(name))
    return _solve(read_lines(name), name, report, scheduler, total)


def _solve(
    lines: Iterator[Line], source: str, report: SolveReport, scheduler: str | None, total: int | None = None
) -> int:
    status, worst = StatusLine("Solving", total), 0
    with status, closing(solve_lines(lines, report.options, _bounds_on(status), scheduler)) as answers:
        for answer in answers:
            if answer.status == "error":
                status.clear()
            status.make_way()
            worst = max(worst, {"exact": 0, "unknown": CHECK_FAILED, "error": BAD_INPUT}[answer.status])
            report.add(answer, source)
            status.advance()
    if not status.done:
        say(f"{source} has no positions")
    report.finish()
    return worst


def _bounds_on(status: StatusLine) -> Progress | None:
    def show(lower: int, upper: int) -> None:
        status.show(f"value {lower}" if lower == upper else f"value from {lower} to {upper}")

    return show if status.visible else None
