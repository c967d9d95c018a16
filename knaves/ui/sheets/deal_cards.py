"""Giving a finished deal its cards, and reviewing it."""

import json
from typing import Any

from knaves.engine.card_words import rank_text
from knaves.matches.from_text import TextRecord
from knaves.matches.records import read_record
from knaves.matches.to_text import tidy_record
from knaves.sheets.export import cards_text, deal_record
from knaves.sheets.keeper import LinePlace, ScoreKeeper
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.support.text import listed, printable
from knaves.ui.app import App, Screen
from knaves.ui.presenters.wording import Names
from knaves.ui.scene import Block, Button, Entry, Page, Scene, Text, Tone
from knaves.ui.screens.deal_entry import enter_deal
from knaves.ui.screens.review import ReviewScreen
from knaves.ui.sheets.pad import choose_player


def give_cards(app: App, keeper: ScoreKeeper, place: LinePlace) -> None:
    """By tapping them. The review follows."""

    def take(deal: dict[str, Any]) -> None:
        keeper.set_cards(place, cards_text(deal))
        review_deal(app, keeper, place)

    app.push(enter_deal(app, deal_record(keeper.ledger_of(place.match), place.line), take))


def review_deal(app: App, keeper: ScoreKeeper, place: LinePlace) -> None:
    """From the side of a player whose hand was given. If there are several, it asks whose."""
    reading, names = read_record(deal_record(keeper.ledger_of(place.match), place.line)), keeper.sheet.names
    seats = [seat for seat, hand in enumerate(reading.written.deals[place.line].hands) if hand and all(hand)]

    def review(seat: int) -> None:
        app.push(ReviewScreen(app, reading, place.line + 1, Names(seat, len(names), names)))

    if not seats:
        raise KnavesError(gettext("A review needs the whole hand of at least one player."))
    if len(seats) == 1:
        review(seats[0])
    else:
        choose_player(app, gettext("Review"), gettext("Whose decisions?"), names, seats, review)


class TypedCardsScreen(Screen):
    """Takes the deal as a record's text has it, a line at a time. Each line that fits is saved at once."""

    def __init__(self, app: App, keeper: ScoreKeeper, place: LinePlace) -> None:
        super().__init__(app)
        self._keeper, self._place = keeper, place
        self._lines: list[str] = []
        self._problem = ""

    def scene(self) -> Scene:
        names = self._keeper.sheet.names
        if self._lines:
            question = gettext(
                "Type what happened next, such as: {name} knock. Write ? for a forgotten card, and nothing to finish.",
                name=names[0],
            )
        else:
            question = gettext(
                "Type the hands of {names}, with spaces between the hands and commas between the cards. Write ? for "
                "a hand that you did not see.",
                names=listed(names),
            )
        blocks: list[Block] = [Text(line, Tone.STRONG) for line in self._lines]
        title = gettext("The cards of deal {number}", number=self._place.line + 1)
        page = Page(blocks, entry=Entry("cards", title, self._take))
        tools = [Button("cancel", gettext("Cancel") if not self._lines else gettext("Close"), "Escape", self.app.pop)]
        return Scene(title, page, message=self._problem, tone=Tone.BAD, question=question, tools=tools)

    def _take(self, typed: str) -> None:
        if not typed.strip():
            self.app.pop()
            if self._lines:
                review_deal(self.app, self._keeper, self._place)
            return
        lines = [*self._lines, printable(typed).strip()]
        try:
            self._keeper.set_cards(self._place, self._read(lines))
        except KnavesError as error:
            self._problem = str(error)
        else:
            self._lines, self._problem = lines, ""

    def _read(self, lines: list[str]) -> str:
        """The deal's cards, checked against the rules and the sheet's result."""
        sheet, ledger = self._keeper.sheet, self._keeper.ledger_of(self._place.match)
        spelling = {"cards": "dutch"} if rank_text("J") == "B" else {}
        heading = {"rules": sheet.rules, "names": sheet.names, **spelling}
        hands = lines[0].removeprefix("deal ")
        text = "\n".join([sheet.game, f"#: {json.dumps(heading)}", f"deal {hands}", *lines[1:]])
        typed = cards_text(TextRecord(text).document["deals"][0])
        reading = read_record(deal_record(ledger, self._place.line, typed) | spelling)
        return cards_text(tidy_record(reading)["deals"][self._place.line])
