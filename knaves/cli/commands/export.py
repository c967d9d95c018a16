"""`knaves export`."""

import click

from knaves.cli.output import say, utf8_output


@click.command("export", short_help="Write all your saved data to one file.")
@click.argument("file", type=click.Path(readable=False, allow_dash=True), default="-")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists.")
def command(file: str, overwrite: bool) -> None:
    """Write your settings, progress, finished and unfinished games and score sheets to FILE, or to standard output.

    `knaves import` and the web page read the file. Links and hosted matches are left out.

    \b
    Example:
      knaves export my-knaves.json
    """
    from knaves.storage import Storage
    from knaves.storage.archive import export_data
    from knaves.storage.privacy import PRIVATE_FILE
    from knaves.support.files import write_atomically

    storage = Storage()
    text = export_data(storage)
    for notice in storage.take_notices():
        say(notice)
    if file == "-":
        utf8_output().write(text)
    else:
        write_atomically(file, text, overwrite=overwrite, mode=PRIVATE_FILE)
        say(f"exported the data of {storage.folder.path} to {file}")
