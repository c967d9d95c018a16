"""What each game's table shows and asks: a presenter turns one seat's view into the parts of a scene."""

from typing import Any

from knaves.games.knaves import KnavesView
from knaves.games.view import View
from knaves.ui.games.knaves import KnavesPresenter
from knaves.ui.games.knight import KnightPresenter
from knaves.ui.games.presenter import Desk, Presenter
from knaves.ui.games.table_penalties import PenaltyPresenter
from knaves.ui.games.toepen import ToepenPresenter

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "knaves": KnavesPresenter,
    "knaves13": KnavesPresenter,
    "toepen": ToepenPresenter,
    "knight": KnightPresenter,
    "rush": KnightPresenter,
}


def present(view: View, desk: Desk) -> Presenter[Any]:
    if isinstance(view, KnavesView) and view.rules.table_penalties:
        return PenaltyPresenter(view, desk)
    return PRESENTERS[view.game](view, desk)
