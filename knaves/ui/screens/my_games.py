"""The finished matches, to review or to play again."""

from functools import partial
from urllib.parse import quote

from knaves.matches.records import open_record
from knaves.session.past_matches import PastMatch, past_matches
from knaves.session.seating import stand_in_levels
from knaves.storage.results import MatchResult
from knaves.support.language import gettext, pgettext
from knaves.support.text import decimal
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Dialog, back_button
from knaves.ui.presenters.wording import Names, number
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.screens.boards import DealBoard
from knaves.ui.screens.match import start_match
from knaves.ui.screens.sharing import share_buttons, share_play
from knaves.ui.screens.statistics import against, table_title
from knaves.ui.screens.summary import SummaryScreen


class MyGames(Screen):
    """The latest first."""

    address = "/games"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows: list[Block] = []

    def shown(self) -> None:
        self._rows = [self._row(number, past) for number, past in enumerate(past_matches(self.app.storage)[::-1])]

    def scene(self) -> Scene:
        blocks = self._rows or [Text(gettext("You have not finished a match yet."))]
        return Scene(gettext("My games"), Page(blocks), tools=[back_button(self.app)])

    def _row(self, number: int, past: PastMatch) -> Row:
        result = past.result
        label = f"{past.when:%Y-%m-%d}  " if past.when else ""
        levels = against(result.levels)
        value = gettext("won, {levels}", levels=levels) if result.won else gettext("lost, {levels}", levels=levels)
        tone = Tone.GOOD if result.won else Tone.PLAIN
        return Row(
            f"match:{number}",
            label + table_title(result),
            partial(self.offer, past),
            value,
            self._about(past),
            tone=tone,
        )

    def offer(self, past: PastMatch) -> None:
        app, result = self.app, past.result
        reading = open_record(past.path)
        address, names = f"/games/{quote(past.path.stem)}", _names_in(result)

        def play_again(practice: bool) -> None:
            match = reading.match
            table = start_match(
                app,
                match.game.name,
                seed=match.seed,
                seat=result.seat,
                levels=stand_in_levels(match.game, result.levels),
                rules=match.rules.spelled(),
                practice=practice,
            )
            app.push(table)

        def summarise() -> None:
            summary = SummaryScreen(app, reading, names)
            summary.address = address
            app.push(summary)

        answers = [
            Button("review", gettext("Review"), "R", summarise, also=("Enter",)),
            Button("board", gettext("Board"), "B", lambda: app.push(DealBoard(app, reading, 1, names))),
            Button(
                "play_again",
                gettext("Play the same cards"),
                "A",
                partial(play_again, practice=False),
                pgettext("typed", "again"),
            ),
            Button(
                "practise",
                gettext("Practise them"),
                "P",
                partial(play_again, practice=True),
                pgettext("typed", "practice"),
            ),
            *share_buttons(app, partial(share_play, app, reading, None, names, result.levels)),
            Button("back", gettext("Back"), "Escape", lambda: None, also=("X",)),
        ]
        dialog = Dialog(app, table_title(result), [Text(self._about(past))], answers, gettext("What next?"))
        dialog.address = address
        app.push(dialog)

    def _about(self, past: PastMatch) -> str:
        """A page leaves the seed out, since it can play the same cards without it."""
        parts = [gettext("Final scores: {scores}.", scores=_names_in(past.result).each(past.result.scores, number))]
        if past.accuracy is not None:
            parts.append(gettext("Accuracy {accuracy}.", accuracy=decimal(past.accuracy, ".0%")))
        if past.seed is not None and not self.app.on_page:
            parts.append(gettext("Seed {seed}.", seed=past.seed))
        return " ".join(parts)


def _names_in(result: MatchResult) -> Names:
    seats = len(result.scores)
    return Names(result.seat, seats, result.names if len(result.names) == seats and any(result.names) else ())
