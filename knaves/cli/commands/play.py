"""`knaves play`."""

import click

from knaves.cli.launch import launch
from knaves.cli.options import GAME, WholeNumber, plain_option, rule_option

LEVEL = click.Choice(("random", "easy", "casual", "normal", "expert", "human"), case_sensitive=False)


@click.command("play")
@click.argument("game", type=GAME, default="knaves")
@click.option("--seed", type=WholeNumber(), metavar="N", help="Deal the same cards as any other match with this seed.")
@click.option("--seat", type=WholeNumber(), default=0, metavar="N", help="Where you sit, counting clockwise from 0.")
@click.option("--level", "levels", type=LEVEL, multiple=True, help="One level for all opponents, or one each.")
@click.option("--hints", is_flag=True, help="Allow hints although several people play.")
@rule_option
@plain_option
def command(
    game: str, seed: int | None, seat: int, levels: tuple[str, ...], hints: bool, rules: dict[str, str], plain: bool
) -> None:
    """Play a match against the computer, or other people.

    The level and the house rules are those in the settings, unless given here. The level human gives a seat to
    another person at this keyboard.

    \b
    Example:
      knaves play
      knaves play toepen --level easy --level expert --rule lives=5
      knaves play toepen --rule players=6 --rule elimination=on
      knaves play knight --level human
    """
    from knaves.ui.screens.match import start_match

    launch(lambda app: start_match(app, game, seed=seed, seat=seat, levels=levels, rules=rules, hints=hints), plain)
