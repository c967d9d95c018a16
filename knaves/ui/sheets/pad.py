"""What the sheet asks and offers while a deal is entered."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

from knaves.sheets.lines import Mark
from knaves.sheets.scorer import Scorer
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.numbers import find_number
from knaves.support.text import quoted
from knaves.ui.app import App
from knaves.ui.dialogs import Dialog
from knaves.ui.presenters.wording import number
from knaves.ui.scene import Button, Command, Fact, ScorePanel

GameScorer = TypeVar("GameScorer", bound=Scorer)


def choose_player(
    app: App, title: str, question: str, names: Sequence[str], seats: Iterable[int], chosen: Callable[[int], object]
) -> None:
    answers = [Button(f"player:{seat}", names[seat], str(seat + 1), partial(chosen, seat)) for seat in seats]
    app.push(Dialog(app, title, [], [*answers, Button("cancel", gettext("Cancel"), "Escape", lambda: None)], question))


def typed_numbers(text: str) -> list[int]:
    """Whole numbers with spaces, commas or semicolons between them.

    >>> typed_numbers("6, -2  +1")
    [6, -2, 1]
    """
    numbers = []
    for word in text.replace(",", " ").replace(";", " ").split():
        if (found := find_number(word)) is None:
            raise KnavesError(gettext("{word} is not a whole number.", word=quoted(word)))
        numbers.append(found)
    return numbers


class ScorePad(Generic[GameScorer]):
    """A pad lasts until the next mark. This base class offers none, for a game whose deals are entered by hand.

    `add` writes marks and raises KnavesError if they are refused. `attempt` runs a command and shows such a refusal.
    """

    def __init__(
        self, app: App, scorer: GameScorer, add: Callable[..., None], attempt: Callable[[Command], None]
    ) -> None:
        self.app, self.scorer, self.names = app, scorer, scorer.names
        self.add, self.attempt = add, attempt

    def marking(self, *marks: Mark) -> Command:
        return partial(self.attempt, partial(self.add, *marks))

    def score_heading(self) -> str:
        return gettext("Score")

    def question(self) -> str:
        """Empty if the pad takes no marks."""
        return ""

    def problem(self) -> str:
        """What is wrong with the marks so far."""
        return ""

    def facts(self) -> list[Fact]:
        return []

    def panel(self, seat: int, score: int) -> ScorePanel:
        dealer = [gettext("dealer")] * (seat == self.scorer.standing.dealer)
        return ScorePanel(self.names[seat], number(score), badges=dealer)

    def final_panel(self, seat: int, score: int, games_won: int) -> ScorePanel:
        """For a match that is over."""
        return ScorePanel(self.names[seat], number(score))

    def keypad(self) -> list[Button]:
        """Many small buttons, which the page sets in a grid. In a terminal, those with keys are answers."""
        return []

    def answers(self) -> list[Button]:
        return []

    def typed(self, line: str) -> bool:
        """As `Screen.typed`."""
        return False
