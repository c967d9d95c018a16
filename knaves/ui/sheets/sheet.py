"""A score sheet in use: the deal in play, the latest lines, and the end of a match."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from knaves.sheets.export import story
from knaves.sheets.ledger import ScoredLine
from knaves.sheets.lines import Mark
from knaves.sheets.scorer import Scorer
from knaves.sheets.tally import tally
from knaves.support.errors import KnavesError
from knaves.support.language import gettext, ngettext
from knaves.support.text import listed
from knaves.ui.dialogs import Dialog, Prompt, confirm, leave_button
from knaves.ui.presenters.wording import number, signed
from knaves.ui.scene import Block, Button, Command, Grid, Page, Row, Scene, Tone
from knaves.ui.sheets.deal_entry import DealEntry, scoreboard
from knaves.ui.sheets.history import HistoryScreen, ask_points
from knaves.ui.sheets.pad import choose_player, typed_numbers
from knaves.ui.sheets.players import ask_names
from knaves.ui.sheets.sharing import offer_csv, offer_record, show_tally, tally_grid

ADDRESS = "/score"
LINES_ON_PAGE, LINES_IN_TERMINAL = 12, 4
# With more players there is room only for the totals, and not for what each deal added.
MOST_PLAYERS_WITH_CHANGES = 4


class SheetScreen(DealEntry):
    address = ADDRESS

    def scorer(self) -> Scorer:
        ledger = self.keeper.ledger
        # At the end no deal is in play, and the pad only draws the final scores.
        return ledger.table.scorer(ledger.lines[-1].before) if ledger.winners else self.keeper.current_scorer()

    def shown(self) -> None:
        self._pad = None

    def covered(self) -> None:
        self.message = ""

    def add(self, *marks: Mark) -> None:
        finished = len(self.keeper.ledger.lines)
        self.keeper.add(*marks)
        if len(self.keeper.ledger.lines) > finished:
            self._tell_last_line()
        else:
            self.changed(self.keeper.current_scorer().sentence(marks[-1]) if len(marks) == 1 else "")

    def _tell_last_line(self) -> None:
        last, names = self.keeper.ledger.lines[-1], self.keeper.sheet.names
        points = ", ".join(
            f"{name} {signed(points)}" for name, points in zip(names, last.points, strict=True) if points
        )
        said = (
            gettext("Deal {number}: {points}.", number=last.before.deal_number, points=points)
            if points
            else story(last)
        )
        games = zip(names, last.before.games_won, last.after.games_won, strict=True)
        news = [gettext("{name} wins the game.", name=name) for name, before, after in games if after > before]
        self.changed(" ".join([said, *news]))

    def _run(self, change: Command, message: str = "") -> None:
        def run() -> None:
            change()
            self.changed(message)

        self.attempt(run)

    def scene(self) -> Scene:
        keeper, app = self.keeper, self.app
        undo = partial(self._run, keeper.undo, gettext("Undone."))
        tools = [
            Button("undo", gettext("Undo"), "U", undo, also=("Ctrl+Z",), enabled=keeper.can_undo),
            Button("edit", gettext("Edit"), "E", lambda: app.push(HistoryScreen(app, keeper))),
            Button("more", gettext("More"), "M", self._more, also=("?",)),
            leave_button(app),
        ]
        title = gettext(
            "{game}, match {number}", game=gettext(keeper.table.game.title), number=len(keeper.sheet.matches)
        )
        if keeper.ledger.winners:
            return self._end_scene(title, tools)
        scene = self.entry_scene(title, self._latest_lines(), tools)
        if scene.question:
            return scene
        return replace(scene, answers=[Button("by_hand", gettext("Enter a deal by hand"), "Enter", self._by_hand)])

    def _end_scene(self, title: str, tools: list[Button]) -> Scene:
        keeper, end = self.keeper, self.keeper.ledger.standing
        panels = [self.pad.final_panel(seat, score, end.games_won[seat]) for seat, score in enumerate(end.scores)]
        for seat in end.winners:
            panels[seat] = replace(panels[seat], marked=True, badges=[gettext("winner"), *panels[seat].badges])
        winners = listed(keeper.sheet.names[seat] for seat in end.winners)
        message = ngettext("{names} wins the match.", "{names} win the match.", len(end.winners), names=winners)
        blocks = [
            scoreboard(self.pad.score_heading(), panels),
            tally_grid(gettext("This sheet"), tally([keeper.sheet])),
        ]
        answers = [Button("next_match", gettext("Next match"), "N", partial(self._run, keeper.next_match))]
        page = Page([*blocks, *self._latest_lines()])
        return Scene(
            title, page, message=message, tone=Tone.GOOD, question=gettext("Play again?"), answers=answers, tools=tools
        )

    def _latest_lines(self) -> list[Block]:
        """The latest first. Plain mode has said each as it came."""
        names, lines = self.keeper.sheet.names, self.keeper.ledger.lines
        if self.app.plain or not lines:
            return []

        def cells(line: ScoredLine) -> list[str]:
            return [
                f"{number(total)} ({signed(points)})"
                if points and len(names) <= MOST_PLAYERS_WITH_CHANGES
                else number(total)
                for total, points in zip(line.totals, line.points, strict=True)
            ]

        latest = lines[::-1][: LINES_ON_PAGE if self.app.on_page else LINES_IN_TERMINAL]
        return [Grid([[str(line.before.deal_number), *cells(line)] for line in latest], [gettext("Deal"), *names])]

    def _more(self) -> None:
        app, keeper = self.app, self.keeper
        in_play = not keeper.ledger.winners

        def row(id: str, label: str, key: str, command: Callable[[], object], enabled: bool = True) -> list[Row]:
            def close_and_run() -> None:
                app.pop()
                self.attempt(command)

            return [Row(id, label, close_and_run, key=key)] * enabled

        rows = [
            *row("correct", gettext("Correct a score"), "C", self._correct),
            *row("by_hand", gettext("Enter a deal by hand"), "H", self._by_hand, in_play),
            *row("dealer", gettext("Change the dealer"), "D", self._change_dealer, in_play),
            *row("tally", gettext("Tally"), "T", partial(show_tally, app, keeper.sheet)),
            *row(
                "record",
                gettext("Save as a record"),
                "R",
                partial(offer_record, app, keeper),
                any(match.lines for match in keeper.sheet.matches),
            ),
            *row("csv", gettext("Save as CSV"), "V", partial(offer_csv, app, keeper.sheet)),
            *row(
                "names", gettext("Correct the names"), "P", partial(ask_names, app, keeper.sheet.names, keeper.rename)
            ),
            *row(
                "new_match",
                gettext("Begin a new match"),
                "N",
                self._ask_new_match,
                in_play and bool(keeper.ledger.lines),
            ),
        ]
        app.push(Dialog(app, gettext("Score sheet"), rows))

    def _ask_new_match(self) -> None:
        question = gettext("Leave this match unfinished, and begin another?")
        confirm(self.app, gettext("Begin a new match"), question, partial(self._run, self.keeper.next_match))

    def _by_hand(self) -> None:
        def take(points: list[int]) -> None:
            self.keeper.add_by_hand(points)
            self._tell_last_line()

        ask_points(self.app, gettext("Enter a deal by hand"), self.keeper.sheet.names, take)

    def _change_dealer(self) -> None:
        keeper = self.keeper
        seats = keeper.table.blank_deal(keeper.ledger.standing).possible_dealers()
        choose_player(
            self.app,
            gettext("Change the dealer"),
            gettext("Who deals?"),
            keeper.sheet.names,
            seats,
            lambda seat: self._run(partial(keeper.set_dealer, seat)),
        )

    def _correct(self) -> None:
        names, title = self.keeper.sheet.names, gettext("Correct a score")

        def take(seat: int, text: str) -> None:
            match typed_numbers(text):
                case [score]:
                    self.keeper.set_score(seat, score)
                case _:
                    raise KnavesError(gettext("Type one number."))

        def ask(seat: int) -> None:
            score = number(self.keeper.ledger.standing.scores[seat])
            question = gettext(
                "Before the deal in play, {name} has {score}. What should it be?", name=names[seat], score=score
            )
            self.app.push(Prompt(self.app, title, question, partial(take, seat)))

        choose_player(self.app, title, gettext("Whose score?"), names, range(len(names)), ask)
