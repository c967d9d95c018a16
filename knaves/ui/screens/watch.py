"""Watching computer players play a match, with every hand face up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.analysis.steps import as_reading
from knaves.matches.match import Match
from knaves.session.commands import Pause, Proceed
from knaves.session.options import TableOptions
from knaves.session.seating import Player, level_in, rival_names
from knaves.session.table import Table
from knaves.support.language import gettext, pgettext
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.open_table import PresentedTable
from knaves.ui.presenters.wording import Names, level_name
from knaves.ui.scene import Button, Scene
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.own_table import play_on, put_away, set_table, with_seed
from knaves.ui.screens.walkthrough import rules_button


class WatchScreen(Screen):
    """A table without people. Play stops after each deal. `levels` are by seat."""

    def __init__(self, app: App, match: Match, levels: Sequence[str]) -> None:
        super().__init__(app)
        names = ["South", *rival_names(match.seats)]
        players = [Player(name, level_in(match.game, level)) for name, level in zip(names, levels, strict=True)]
        self._names = Names(0, match.seats, names, onlooker=True)
        self._paused = False
        self.table = set_table(app, Table.start(match, players, TableOptions()))

    @property
    def address(self) -> str:
        return f"/watch/{self.table.match.game.name}"

    @property
    def is_busy(self) -> bool:
        return bool(self.table.agenda)

    def shown(self) -> None:
        play_on(self.app, self.table, paused=self._paused)

    def covered(self) -> None:
        self.table.send(Pause(True))

    def closed(self) -> None:
        put_away(self.app, self.table)

    def _pause(self, paused: bool) -> None:
        self._paused = paused
        self.shown()

    def _step(self) -> None:
        self._pause(True)
        self.table.send(Proceed())

    def _open_board(self) -> None:
        deal = self.table.model.deal
        number, at = deal.standing.deal_number, len(deal.actions())
        self.app.push(DealBoard(self.app, as_reading(self.table.match), number, self._names, at))

    def scene(self) -> Scene:
        model, match, deal = self.table.model, self.table.match, self.table.model.deal
        number, now = deal.standing.deal_number, PresentedTable(match.view_of(deal, 0), deal.hand, self._names)
        tabletop = now.table(now.hand(), mover=deal.to_move)
        levels = [level_name(player.level) for player in model.players]
        seats = [replace(seat, detail=level) for seat, level in zip(tabletop.seats, levels, strict=True)]
        question = ""
        if not model.deal_is_over:
            label = gettext("Play on") if self._paused else gettext("Pause")
            pause = Button("pause", label, "Z", partial(self._pause, not self._paused), also=("Space",))
            answers = [pause, Button("step", gettext("Step"), "Right", self._step)]
        elif match.winners:
            question, answers = now.presenter.result(), []
        else:
            question, word = gettext("Deal {number} is over.", number=number), pgettext("typed", "next")
            next_deal = partial(self.table.send, Proceed())
            answers = [Button("next_deal", gettext("Next deal"), "C", next_deal, word, also=("Enter",))]
        board = Button("board", gettext("Board"), "B", self._open_board)
        scene = Scene(
            gettext("Watching {game} · deal {number}", game=gettext(match.game.title), number=number),
            replace(tabletop, seats=seats),
            now.presenter.facts(),
            question=question,
            answers=answers,
            tools=[board, rules_button(self.app, now.reference), back_button(self.app)],
        )
        return with_seed(self.app, scene, match.seed)
