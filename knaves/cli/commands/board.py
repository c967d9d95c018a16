"""`knaves board`."""

from typing import TYPE_CHECKING

import click

from knaves.cli.launch import launch
from knaves.cli.options import plain_option

if TYPE_CHECKING:
    from knaves.ui.app import App, Screen


# A hand such as -.A.J.T4 looks like an option.
@click.command("board", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="[FILE | POSITION]")
@plain_option
def command(words: tuple[str, ...], plain: bool) -> None:
    """Analyse a record, a study or a position at the table.

    Step through it, play any card for any seat and come back, and see each card's open-hand value and the advice.

    \b
    Example:
      knaves board match.json
      knaves board "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"
    """

    def first_screen(app: "App") -> "Screen":
        from knaves.ui.screens.board_menu import board_menu, board_of

        return board_of(app, " ".join(words)) if words else board_menu(app)

    launch(first_screen, plain)
