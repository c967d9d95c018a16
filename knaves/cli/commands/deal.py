"""`knaves deal`."""

import click

from knaves.cli.options import WholeNumber
from knaves.cli.output import emit, say


@click.command("deal", short_help="Deal random positions that meet conditions.")
@click.argument("game", metavar="GAME")
@click.option("--count", metavar="N", type=WholeNumber(0), default=1, show_default=True, help="How many positions.")
@click.option("--cards", metavar="K", type=WholeNumber(), help="Cards a hand.  [default: a whole deal]")
@click.option(
    "--seed", metavar="N", type=WholeNumber(), help="The same seed gives the same lines.  [default: a fresh one]"
)
@click.option("--trump", metavar="SUIT", help="S, H, D, C or none.  [default: any suit]")
@click.option(
    "--holds",
    metavar="SEAT=CARDS",
    multiple=True,
    help="Cards that a seat has; in Knaves, x is any below the ten. May be repeated.",
)
@click.option("--length", metavar="SEAT:SUIT=LOW-HIGH", multiple=True, help="A seat's suit length. May be repeated.")
@click.option("--turned-up", is_flag=True, help="Take the trump from a card left undealt, as at the table.")
def command(
    game: str,
    count: int,
    cards: int | None,
    seed: int | None,
    trump: str | None,
    holds: tuple[str, ...],
    length: tuple[str, ...],
    turned_up: bool,
) -> None:
    """Write positions of GAME (knaves, knaves13 or toepen), one a line, drawn uniformly from those that fit.

    \b
    Example:
      knaves deal knaves --count 100 --cards 8 --trump S --holds 0=JH --length 0:H=1-2 --seed 1
      knaves deal knaves --count 10 --holds 0=KJxx.Axxx.Qxxx.Txxxx
    """
    from knaves.analysis.dealing import Dealer
    from knaves.matches.match import checked_seed

    dealer, used_seed = Dealer(game, cards, trump, holds, length, turned_up), checked_seed(seed)
    if seed is None:
        say(f"seed {used_seed}")
    for line in dealer.lines(count, used_seed):
        emit(line)
