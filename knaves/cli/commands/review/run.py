"""Reviews each file of `knaves review` in turn, into one stream of text, JSON or CSV."""

from collections.abc import Sequence
from functools import partial

from knaves.analysis.open_hand import Limits
from knaves.cli.commands.review.report import review_file
from knaves.cli.csv_output import CsvWriter, flattened
from knaves.cli.options import OutputForm
from knaves.cli.output import BAD_INPUT, emit, emit_json, say
from knaves.support.errors import KnavesError
from knaves.support.rows import ResultRow

# Some fields are only in some rows, and there may be no row at all, so the header cannot come from the first.
CSV_COLUMNS = (
    *("file", "deal", "action", "position", "played", "value", "best", "best_value", "mistake", "expert"),
    *("expert_value", "advised", "loss", "loss_interval_low", "loss_interval_high", "points_loss", "even_loss"),
    *("grade", "reason", "win", "luck", "no_verdict", "no_value"),
    *(f"{name}_bounds_{end}" for name in ("value", "best_value", "expert_value") for end in ("low", "high")),
)


def review_files(names: Sequence[str], seat: str, limits: Limits, every: bool, form: OutputForm) -> int:
    """Returns the exit status. Among several files, a bad one is reported and the others are still reviewed."""
    has_several, writer, status = len(names) > 1, None, 0

    def write_row(name: str, row: ResultRow) -> None:
        if writer:
            bounds = {f"{field}_bounds": ends for field, ends in row.pop("bounds", {}).items()}
            writer.add(flattened({"file": name, **row, **bounds}))
        else:
            emit_json({"file": name, **row} if has_several else row)

    if form == "csv":
        writer = CsvWriter(CSV_COLUMNS)
    for place, name in enumerate(names):
        if has_several and form == "text":
            emit(*[""] * bool(place), f"== {name} ==")
        elif has_several:
            say(f"reviewing {name}")
        try:
            rows_to = None if form == "text" else partial(write_row, name)
            status = max(status, review_file(name, seat, limits, every, rows_to))
        except KnavesError as error:
            if not has_several:
                raise
            say(f"error: {error}" if str(error).startswith(name) else f"error: {name}: {error}")
            status = BAD_INPUT
    return status
