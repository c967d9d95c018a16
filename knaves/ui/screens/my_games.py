"""The finished matches, to review or to play again."""

from functools import partial
from urllib.parse import quote

from knaves.matches.records import open_record
from knaves.session.past_matches import PastMatch, past_matches
from knaves.session.tables import every_rule
from knaves.support.text import listed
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
        blocks = self._rows or [Text("You have not finished a match yet.")]
        return Scene("My games", Page(blocks), tools=[back_button(self.app)])

    def _row(self, number: int, past: PastMatch) -> Row:
        result = past.result
        label = f"{past.when:%Y-%m-%d}  " if past.when else ""
        value = f"{'won' if result.won else 'lost'}, {against(result.levels)}"
        tone = Tone.GOOD if result.won else Tone.PLAIN
        return Row(
            f"match:{number}", label + table_title(result), partial(self.offer, past), value, _about(past), tone=tone
        )

    def offer(self, past: PastMatch) -> None:
        app, result = self.app, past.result
        reading = open_record(past.path)
        address, seats = f"/games/{quote(past.path.stem)}", reading.match.seats
        names = Names(result.seat, seats, result.names if len(result.names) == seats and any(result.names) else ())

        def play_again(practice: bool) -> None:
            match = reading.match
            table = start_match(
                app,
                match.game.name,
                seed=match.seed,
                seat=result.seat,
                levels=result.levels,
                rules=every_rule(match.rules),
                practice=practice,
            )
            app.push(table)

        def summarise() -> None:
            summary = SummaryScreen(app, reading, names)
            summary.address = address
            app.push(summary)

        answers = [
            Button("review", "Review", "R", summarise, also=("Enter",)),
            Button("board", "Board", "B", lambda: app.push(DealBoard(app, reading, 1, names))),
            Button("play_again", "Play the same cards", "A", partial(play_again, practice=False), "again"),
            Button("practise", "Practise them", "P", partial(play_again, practice=True), "practice"),
            *share_buttons(app, partial(share_play, app, reading, None, names, result.levels)),
            Button("back", "Back", "Escape", lambda: None, also=("X",)),
        ]
        dialog = Dialog(app, table_title(result), [Text(_about(past))], answers, "What next?")
        dialog.address = address
        app.push(dialog)


def _about(past: PastMatch) -> str:
    scores, seat = [number(score) for score in past.result.scores], past.result.seat
    parts = [
        f"Seed {'unknown' if past.seed is None else past.seed}.",
        f"You {''.join(scores[seat : seat + 1])} against {listed(scores[seat + 1 :] + scores[:seat])}.",
        "" if past.accuracy is None else f"Accuracy {past.accuracy:.0%}.",
    ]
    return " ".join(filter(None, parts))
