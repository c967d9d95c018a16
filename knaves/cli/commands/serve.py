"""`knaves serve`."""

from contextlib import suppress

import click

from knaves.cli.languages import forced_language
from knaves.cli.launch import report_unsaved
from knaves.cli.options import WholeNumber
from knaves.cli.output import emit, say


@click.command("serve")
@click.option(
    "--port",
    type=WholeNumber(0, 65535),
    metavar="N",
    help="The port to listen on; 0 picks a free one. By default the last one used, at first 8052.",
)
@click.option("--lan", is_flag=True, help="Let others on your network join. Nothing is encrypted.")
@click.option("--url", metavar="URL", help="The address of your tunnel or proxy, for the guests' links to carry.")
@click.option("--club", is_flag=True, help="Print a second link, with which anyone can open and join tables.")
@click.option("--no-open", is_flag=True, help="Only print the link, without opening a browser.")
def command(port: int | None, lan: bool, url: str | None, club: bool, no_open: bool) -> None:
    """Play in a browser, alone or with friends.

    Prints your link, and serves until Ctrl+C. Keep the link to yourself: for friends, choose Invite friends.

    \b
    Example:
      knaves serve
      knaves serve --lan
      knaves serve --club --url https://cards.example.org
    """
    import asyncio
    from threading import Thread

    from knaves.storage import Storage
    from knaves.support.extras import needs_extra

    with needs_extra("web", "knaves serve"):
        import aiohttp  # noqa: F401
        import confusable_homoglyphs  # noqa: F401
        import segno  # noqa: F401

    from knaves.ui.web.addresses import web_address
    from knaves.ui.web.serving import serve

    def ready(link: str, club_link: str = "") -> None:
        emit(link)
        if club_link:
            emit(club_link)
        reach = "Your network can reach it, unencrypted" if lan else "It listens on this machine only"
        links = (
            "the first link is yours alone, and the second is the club's"
            if club
            else "the table is open at the link above"
        )
        say(f"{links}. {reach}. Ctrl+C stops it.")
        if not no_open:
            Thread(target=_open_browser, args=(link,), daemon=True).start()

    storage, public = Storage(), None if url is None else web_address(url, "--url")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(storage, port=port, lan=lan, url=public, club=club, language=forced_language(), ready=ready))
    report_unsaved(storage)


def _open_browser(link: str) -> None:
    import os
    import webbrowser

    # Without this it may start a text browser in the server's terminal, and none of those runs the page.
    os.environ.pop("TERM", None)
    webbrowser.open(link)
