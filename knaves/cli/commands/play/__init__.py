"""`knaves play`."""

from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from knaves.cli.launch import launch
from knaves.cli.options import GAME, WholeNumber, move_limit_option, plain_option, rule_option
from knaves.support.errors import KnavesError
from knaves.support.text import listed

if TYPE_CHECKING:
    from knaves.ui.app import App
    from knaves.ui.screens.seat_screen import SeatScreen


class SeatLevel(click.Choice[str]):
    """One of the levels, `human`, or anything else that the arena takes as a player."""

    def __init__(self) -> None:
        super().__init__(("random", "easy", "casual", "normal", "expert", "human"), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from knaves.session.seating import is_own_bot

        return value if is_own_bot(value) else super().convert(value, param, ctx)

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return f"{super().get_invalid_choice_message(value, ctx)} A bot of your own is module:name or exec:COMMAND."


@click.command("play")
@click.argument("game", type=GAME, default="knaves")
@click.option("--seed", type=WholeNumber(), metavar="N", help="Deal the same cards as any other match with this seed.")
@click.option("--seat", type=WholeNumber(), default=0, metavar="N", help="Where you sit, counting clockwise from 0.")
@click.option(
    "--level",
    "levels",
    type=SeatLevel(),
    multiple=True,
    help="One level for all opponents, or one each. A bot of your own, named as in the arena, is a level too.",
)
@click.option("--continue", "continued", is_flag=True, help="Go on with your latest match against those bots.")
@move_limit_option
@click.option("--hints", is_flag=True, help="Allow hints although several people play.")
@rule_option
@plain_option
@click.pass_context
def command(
    ctx: click.Context, /, levels: tuple[str, ...], continued: bool, move_limit: float, plain: bool, **setup: Any
) -> None:
    """Play a match against the computer, other people, or a bot of your own.

    The level and the house rules are those in the settings, unless given here. The level human gives a seat to
    another person at this keyboard.

    \b
    Example:
      knaves play
      knaves play toepen --level easy --level expert --rule lives=5
      knaves play toepen --rule players=6 --rule elimination=on
      knaves play knight --level human
      knaves play toepen --level mine:Careful
    """
    from knaves.session.seating import is_own_bot
    from knaves.ui.screens.match import start_match

    bots = [level for level in levels if is_own_bot(level)]
    given = {name for name in setup if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE}
    if continued and (not bots or given - {"game"}):
        ctx.fail("--continue takes the match from its save: give only the game, and each bot of your own as a --level")
    if not bots:
        launch(lambda app: start_match(app, levels=levels, **setup), plain)
        return

    from knaves.cli.commands.play.own_bots import own_bots

    with own_bots(bots, move_limit, plain) as runner:

        def first_screen(app: "App") -> "SeatScreen":
            game = setup["game"] if given else None
            screen = _continue(app, game, bots) if continued else start_match(app, levels=levels, **setup)
            runner.notify = app.notify
            screen.table.listeners.append(lambda: runner.tell_results(screen.table))
            return screen

        launch(first_screen, plain, runner)


def _continue(app: "App", game: str | None, bots: list[str]) -> "SeatScreen":
    """The latest saved match whose own bots are exactly these."""
    from knaves.session.saved_match import SavedMatch
    from knaves.session.seating import is_own_bot
    from knaves.ui.screens.match import resume_match

    for save in app.storage.unfinished():
        try:
            table = SavedMatch.open(app.storage, save)[0] if save.kind == "match" else None
        except KnavesError:
            continue  # The menu reports a save that cannot be read.
        levels = {player.level for player in table.players if is_own_bot(player.level)} if table else None
        if table and levels == set(bots) and game in (None, table.match.game.name):
            return resume_match(app, save, running_bots=bots)
    raise KnavesError(f"no saved match{f' of {game}' if game else ''} is against {listed(bots)}")
