"""`knaves join`."""

import click

from knaves.cli.launch import launch
from knaves.cli.options import plain_option
from knaves.cli.output import say


@click.command("join")
@click.argument("link")
@plain_option
def command(link: str, plain: bool) -> None:
    """Take a seat at a friend's table.

    LINK is the invitation that the host sent you, or the link for watching.

    \b
    Example:
      knaves join http://192.168.1.20:8052/3f9c0a.../
    """
    from knaves.support.extras import needs_extra

    with needs_extra("web", "knaves join"):
        from knaves.ui.web.addresses import web_address
        from knaves.ui.web.client import Client
        from knaves.ui.web.mirror import Mirror

    with Client(web_address(link, "the link"), plain) as client:
        launch(lambda app: Mirror(app, client).first_screen(), plain)
    if client.error:
        raise client.error
    if client.farewell:
        say(client.farewell)
