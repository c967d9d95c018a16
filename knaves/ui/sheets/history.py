"""The finished deals of a sheet, and changing any of them."""

from collections.abc import Callable, Sequence
from functools import partial

from knaves.sheets.export import story
from knaves.sheets.keeper import LinePlace, ScoreKeeper
from knaves.sheets.ledger import ScoredLine
from knaves.support.language import gettext, pgettext
from knaves.support.text import listed
from knaves.ui.app import App, Screen
from knaves.ui.dialogs import Dialog, Prompt, back_button
from knaves.ui.presenters.wording import signed
from knaves.ui.scene import Block, Button, Page, Row, Scene, Text, Tone
from knaves.ui.sheets.deal_cards import TypedCardsScreen, give_cards, review_deal
from knaves.ui.sheets.deal_entry import ReentryScreen
from knaves.ui.sheets.pad import choose_player, typed_numbers

MOST_ROWS = 100


def ask_points(app: App, title: str, names: Sequence[str], take: Callable[[list[int]], object]) -> None:
    question = gettext(
        "Type what the deal adds to the scores of {names}, with spaces between the numbers.", names=listed(names)
    )
    app.push(Prompt(app, title, question, lambda text: take(typed_numbers(text))))


class HistoryScreen(Screen):
    """One match at a time, with its latest deal first."""

    def __init__(self, app: App, keeper: ScoreKeeper) -> None:
        super().__init__(app)
        self.keeper = keeper
        begun = [number for number, match in enumerate(keeper.sheet.matches) if match.lines]
        self._match, self._skipped = max(begun, default=0), 0

    def _turn(self, step: int) -> None:
        self._match, self._skipped = (self._match + step) % len(self.keeper.sheet.matches), 0

    def _show_earlier(self, skipped: int) -> None:
        self._skipped = skipped

    def scene(self) -> Scene:
        ledger = self.keeper.ledger_of(self._match)
        numbers = range(len(ledger.match.lines))[::-1]
        blocks: list[Block] = [
            self._row(LinePlace(self._match, number), ledger.lines[number] if number < len(ledger.lines) else None)
            for number in numbers[self._skipped :][:MOST_ROWS]
        ]
        tools = [back_button(self.app)]
        if len(numbers) > MOST_ROWS:
            skipped = self._skipped + MOST_ROWS if self._skipped + MOST_ROWS < len(numbers) else 0
            tools.insert(0, Button("other_deals", gettext("Other deals"), "O", partial(self._show_earlier, skipped)))
        if len(self.keeper.sheet.matches) > 1:
            tools[:0] = [
                Button("previous", gettext("Previous match"), "P", partial(self._turn, -1)),
                Button("next", gettext("Next match"), "N", partial(self._turn, 1)),
            ]
        question = gettext("Which deal do you want to change or review?") if blocks else ""
        page = Page(blocks or [Text(gettext("No deal has been finished yet."))])
        return Scene(
            gettext("The deals of match {number}", number=self._match + 1), page, question=question, tools=tools
        )

    def _row(self, place: LinePlace, scored: ScoredLine | None) -> Row:
        id, label = f"deal:{place.line}", gettext("Deal {number}", number=place.line + 1)
        if scored is None:
            why = gettext("After a change above, the match was over before this deal.")
            return Row(id, label, partial(self._offer, place, None), gettext("not counted"), why, tone=Tone.QUIET)
        detail = " ".join([story(scored), *[gettext("It has its cards.")] * bool(scored.line.cards)])
        return Row(id, label, partial(self._offer, place, scored), ", ".join(map(signed, scored.points)), detail)

    def _offer(self, place: LinePlace, scored: ScoredLine | None) -> None:
        app, keeper, names = self.app, self.keeper, self.keeper.sheet.names
        title = gettext("Deal {number}", number=place.line + 1)
        answers, blocks = [], []
        if scored:
            points = ", ".join(f"{name} {signed(each)}" for name, each in zip(names, scored.points, strict=True))
            blocks = [
                Text(story(scored)),
                Text(points, Tone.STRONG),
                Text(gettext("{name} dealt.", name=names[scored.before.dealer]), Tone.QUIET),
            ]
            dealers = keeper.table.blank_deal(scored.before).possible_dealers()
            change_dealer = partial(
                choose_player,
                app,
                title,
                gettext("Who dealt?"),
                names,
                dealers,
                lambda seat: keeper.set_dealer(seat, place),
            )
            if scored.line.cards:
                answers.append(Button("review", gettext("Review"), "R", partial(review_deal, app, keeper, place)))
            if keeper.table.game.parts.score_pad:
                again = partial(ReentryScreen, app, keeper, place)
                answers.append(
                    Button("again", gettext("Enter again"), "E", lambda: app.push(again()), pgettext("typed", "again"))
                )
            answers += [
                Button(
                    "correct",
                    gettext("Correct by hand"),
                    "H",
                    partial(ask_points, app, title, names, partial(keeper.set_points, place)),
                    pgettext("typed", "correct"),
                ),
                Button(
                    "cards",
                    gettext("Give it its cards"),
                    "C",
                    partial(give_cards, app, keeper, place),
                    pgettext("typed", "deal cards"),
                ),
                Button(
                    "type_cards",
                    gettext("Type its cards"),
                    "T",
                    lambda: app.push(TypedCardsScreen(app, keeper, place)),
                    pgettext("typed", "type"),
                    hidden=app.on_page,
                ),
                Button("dealer", gettext("Change the dealer"), "D", change_dealer, pgettext("typed", "dealer")),
            ]
        answers += [
            Button("delete", gettext("Delete"), "Delete", partial(self._delete, place), also=("L",)),
            Button("back", gettext("Back"), "Escape", lambda: None, also=("X",)),
        ]
        app.push(Dialog(app, title, blocks, answers, gettext("What next?")))

    def _delete(self, place: LinePlace) -> None:
        self.keeper.delete(place)
        self.app.notify(gettext("The deal is deleted. Undo on the sheet brings it back."))
