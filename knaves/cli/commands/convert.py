"""`knaves convert`."""

import click

from knaves.cli.options import record_argument
from knaves.cli.output import emit_json, utf8_output


@click.command("convert", short_help="Write a record as text or as JSON.")
@record_argument
@click.option(
    "--to", "form", type=click.Choice(("text", "json"), case_sensitive=False), required=True, help="The form to write."
)
def command(record: str, form: str) -> None:
    """Check a RECORD, and write it to standard output as text or as JSON.

    Nothing is lost and nothing is added: unseen cards stay ?, and titles, comments and fields of your own are kept.

    \b
    Example:
      knaves convert match.json --to text
    """
    from knaves.cli.record_input import opened
    from knaves.matches.to_text import text_lines, tidy_record

    reading = opened(record, tell=False)
    if form == "json":
        emit_json(tidy_record(reading))
    else:
        utf8_output().writelines(f"{line}\n" for line in text_lines(reading))
