"""`knaves import`."""

import click

from knaves.cli.output import emit, say
from knaves.support.errors import KnavesError


@click.command("import", short_help="Merge a file of exported data into your saved data.")
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
def command(file: str) -> None:
    """Merge FILE, which `knaves export` or the web page wrote, into your saved data. A FILE of - is standard input.

    Nothing that you have is lost, and importing a file again changes nothing.

    \b
    Example:
      knaves import my-knaves.json
    """
    from knaves.storage import Storage
    from knaves.storage.archive import MAX_ARCHIVE_BYTES, import_data
    from knaves.support.files import read_bytes, standard_input

    data = read_bytes(standard_input() if file == "-" else file, limit=MAX_ARCHIVE_BYTES)
    storage = Storage()
    report = import_data(storage, data, "standard input" if file == "-" else file)
    storage.retry(last=True)
    for notice in storage.take_notices():
        say(notice)
    if storage.unsaved:
        raise KnavesError(f"not all could be saved in {storage.folder.path} ({storage.unsaved}): import the file again")
    emit(*report.sentences())
