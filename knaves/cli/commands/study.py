"""`knaves study`."""

from typing import TYPE_CHECKING

import click

from knaves.cli.launch import launch
from knaves.cli.options import plain_option
from knaves.studies import STUDY_GAMES
from knaves.support.errors import KnavesError
from knaves.support.text import quoted

if TYPE_CHECKING:
    from knaves.ui.app import App, Screen


def _complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    return [game for game in STUDY_GAMES if game.startswith(incomplete)]


@click.command("study", short_help="Play an open-hand study.")
@click.argument("words", nargs=-1, metavar="[GAME] [NUMBER]", shell_complete=_complete)
@click.option("--pack", type=click.Path(readable=False), metavar="FILE", help="Play this pack instead of a course.")
@plain_option
def command(words: tuple[str, ...], pack: str | None, plain: bool) -> None:
    """Play a study of knaves (the default) or toepen: the first unsolved one, or else study NUMBER.

    In a course, solving a study unlocks the next. All of a pack's studies are open.

    \b
    Example:
      knaves study
      knaves study toepen 1
      knaves study 3 --pack mine.json
    """
    game, number = _read_words(words)
    launch(lambda app: _first_screen(app, game, number, pack), plain)


def _read_words(words: tuple[str, ...]) -> tuple[str | None, int | None]:
    from knaves.support.numbers import find_number

    game = number = None
    for word in words:
        if word.lower() in STUDY_GAMES and game is None:
            game = word.lower()
        elif number is None and (found := find_number(word)) is not None:
            number = found
        else:
            raise KnavesError(f"{quoted(word)} was not expected: give a game, knaves or toepen, and a study's number")
    return game, number


def _first_screen(app: "App", game: str | None, number: int | None, pack: str | None) -> "Screen":
    from knaves.session.study import StudyOpener
    from knaves.session.study_sources import Course, PackSeries
    from knaves.ui.screens.study import StudyScreen

    series = Course(app.storage, game or STUDY_GAMES[0]) if pack is None else PackSeries(app.storage, pack)
    if number is not None:
        series.check_open(number)
        if game not in (None, series.study(number).game):
            raise KnavesError(f"study {number} of {series.shown_title()} is not a study of {game}")
    numbers = series.to_do(game) if number is None else [number]
    if not numbers:
        raise KnavesError(f"{series.shown_title()} has no study{f' of {game}' if game else ''}")
    return StudyScreen(app, StudyOpener(series, *numbers).open_now())
