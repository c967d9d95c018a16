"""Watching computer players play a match, with every hand face up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from knaves.analysis.steps import as_reading
from knaves.engine.shuffle import derive_seed
from knaves.matches.match import Match
from knaves.players import computer
from knaves.session.seating import rival_names
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.open_table import QUIET_ACTIONS, OpenTable
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Button, Scene
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.table import LINGERING_PAUSES
from knaves.ui.screens.walkthrough import rules_button


class _Strangers(Names):
    """Nobody at the table is the person."""

    def __getitem__(self, seat: int) -> str:
        return self.given[seat]

    def does(self, seat: int, verb: str) -> str:
        return Names(-1, self.seats, self.given).does(seat, verb)

    def within(self, seat: int) -> str:
        return self[seat]

    def does_within(self, seat: int, verb: str) -> str:
        return self.does(seat, verb)

    def whose(self, seat: int) -> str:
        return f"{self[seat]}'s"


class WatchScreen(Screen):
    """Play stops after each deal. `levels` are by seat."""

    def __init__(self, app: App, match: Match, levels: Sequence[str]) -> None:
        super().__init__(app)
        self._match, self._levels, self._deal = match, levels, match.deal
        self._names = _Strangers(0, match.seats, ["South", *rival_names(match.seats)])
        self._reading = replace(as_reading(match), match=match)
        self._paused = False

    def shown(self) -> None:
        self.cancel_jobs()
        if not self._paused:
            self._think()

    def _think(self) -> None:
        if (seat := self._deal.to_move) is not None:
            player = computer(self._levels[seat], derive_seed(self._match.seed, "computer", seat))
            self.work(partial(player.choose, self._match.view(seat)), self._chose)

    def _chose(self, action: str) -> None:
        lingers = self._deal.events[-1].kind == "trick"
        pauses = 0 if action in QUIET_ACTIONS or self._paused else LINGERING_PAUSES if lingers else 1
        self.after(pauses * self.app.storage.settings.pause, partial(self._play, action))

    def _play(self, action: str) -> None:
        self._match.play(action)
        if not self._paused or action in QUIET_ACTIONS:
            self._think()

    def _pause(self) -> None:
        self._paused = not self._paused
        self.shown()

    def _step(self) -> None:
        self._paused = True
        self.shown()
        self._think()

    def _next_deal(self) -> None:
        self._deal = self._match.deal
        self.shown()

    def _open_board(self) -> None:
        number, at = self._deal.standing.deal_number, len(self._deal.actions())
        self.app.push(DealBoard(self.app, as_reading(self._match), number, self._names, at))

    def scene(self) -> Scene:
        match, deal = self._match, self._deal
        now = OpenTable(self._reading, deal, self._names)
        table = now.table(now.hand(), mover=deal.to_move)
        seats = [replace(seat, detail=level) for seat, level in zip(table.seats, self._levels, strict=True)]
        question = ""
        if deal.to_move is not None:
            pause = Button("pause", "Play on" if self._paused else "Pause", "Z", self._pause, also=("Space",))
            answers = [pause, Button("step", "Step", "Right", self._step)]
        elif match.winners:
            question, answers = now.presenter.result(), []
        else:
            question = f"Deal {deal.standing.deal_number} is over."
            answers = [Button("next_deal", "Next deal", "C", self._next_deal, "next", also=("Enter",))]
        title = f"Watching {match.game.title} · deal {deal.standing.deal_number} · seed {match.seed}"
        tools = [
            Button("board", "Board", "B", self._open_board),
            rules_button(self.app, now.reference),
            back_button(self.app),
        ]
        return Scene(
            title,
            replace(table, seats=seats),
            now.presenter.facts(),
            "",
            question=question,
            answers=answers,
            tools=tools,
        )
