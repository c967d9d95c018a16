"""`knaves join`."""

import click

from knaves.cli.launch import launch
from knaves.cli.options import plain_option
from knaves.cli.output import say
from knaves.support.language import gettext, reading_in, translations_of


@click.command("join")
@click.argument("link")
@plain_option
def command(link: str, plain: bool) -> None:
    """Take a seat at a friend's table.

    LINK is a table's link, a club's, or your own from Move to another device. This terminal keeps your seat's key, so
    the same link brings you back.

    \b
    Example:
      knaves join http://192.168.1.20:8052/3f9c0a.../
    """
    from knaves.support.extras import needs_extra

    with needs_extra("web", "knaves join"):
        from knaves.ui.web.addresses import web_address
        from knaves.ui.web.client import Client
        from knaves.ui.web.mirror import Mirror

    from knaves.storage import Storage
    from knaves.storage.hosting import device_name

    address = web_address(link, "the link")
    with Client(address, plain, device_name(Storage().folder, str(address.origin()))) as client:
        launch(lambda app: Mirror(app, client).first_screen(), plain)
    if client.error:
        raise client.error
    if client.farewell:
        with reading_in(translations_of(client.language)):
            say(gettext(client.farewell))
