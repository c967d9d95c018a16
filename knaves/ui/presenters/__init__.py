"""What each game's table shows and asks: a presenter turns one seat's view into the parts of a scene."""

from typing import Any

from knaves.engine.view import View
from knaves.games.knaves import KnavesView
from knaves.ui.presenters.knaves import KnavesPresenter
from knaves.ui.presenters.knight import KnightPresenter
from knaves.ui.presenters.presenter import Presenter, SeatActions
from knaves.ui.presenters.table_penalties import PenaltyPresenter
from knaves.ui.presenters.toepen import ToepenPresenter

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "knaves": KnavesPresenter,
    "knaves13": KnavesPresenter,
    "toepen": ToepenPresenter,
    "knight": KnightPresenter,
    "rush": KnightPresenter,
}


def present(view: View, seat_actions: SeatActions) -> Presenter[Any]:
    if isinstance(view, KnavesView) and view.rules.table_penalties:
        return PenaltyPresenter(view, seat_actions)
    return PRESENTERS[view.game](view, seat_actions)
