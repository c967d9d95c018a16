"""`knaves learn`."""

from typing import TYPE_CHECKING

import click

from knaves.cli.launch import launch
from knaves.cli.options import plain_option

if TYPE_CHECKING:
    from knaves.ui.app import App, Screen


@click.command("learn")
@click.argument("game", type=click.Choice(("knaves", "toepen", "knight"), case_sensitive=False), required=False)
@plain_option
def command(game: str | None, plain: bool) -> None:
    """Learn a game from a guided deal of about five minutes.

    With no game, offers the guided deals, a practice match with advice, and computer players to watch.

    \b
    Example:
      knaves learn toepen
    """

    def first_screen(app: "App") -> "Screen":
        from knaves.ui.screens.guided import GuidedScreen
        from knaves.ui.screens.learn import learn_menu

        return GuidedScreen(app, game) if game else learn_menu(app)

    launch(first_screen, plain)
