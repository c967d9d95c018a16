"""Each game's stage turns one seat's view into a `Staging`: what the page draws as things, and acts out."""

from collections.abc import Callable
from functools import cache
from typing import Any

from knaves.engine.view import View
from knaves.games import GAMES
from knaves.ui.presenters.wording import Names
from knaves.ui.stages.stage import Stage

StageFactory = Callable[[View, Names], Stage[Any]]


def stage_for(view: View, names: Names) -> Stage[Any]:
    return _factory(view.game)(view, names)


@cache
def _factory(game: str) -> StageFactory:
    factory: StageFactory = GAMES[game].load("stage", Stage)
    return factory
