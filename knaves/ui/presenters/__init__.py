"""What each game's table shows and asks: a presenter turns one seat's view into the parts of a scene."""

from collections.abc import Callable
from functools import cache
from typing import Any

from knaves.engine.view import View
from knaves.games import GAMES
from knaves.ui.presenters.default import DefaultPresenter
from knaves.ui.presenters.presenter import Presenter, SeatActions

PresenterFactory = Callable[[View, SeatActions], Presenter[Any]]


def present(view: View, seat_actions: SeatActions) -> Presenter[Any]:
    return _factory(view.game)(view, seat_actions)


@cache
def _factory(game: str) -> PresenterFactory:
    factory: PresenterFactory = GAMES[game].load("presenter", DefaultPresenter)
    return factory
