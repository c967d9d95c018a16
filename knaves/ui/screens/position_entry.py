"""Entering an open-hand position by tapping its cards."""

from functools import partial

from knaves.engine.card_words import suit_name
from knaves.engine.cards import SUITS, Card, in_order, spell_hand
from knaves.games import GAMES
from knaves.solver.notation import parse_position
from knaves.studies import STUDY_GAMES
from knaves.studies.study import Study
from knaves.support.errors import KnavesError
from knaves.support.language import gettext
from knaves.ui.app import App
from knaves.ui.dialogs import back_button
from knaves.ui.presenters.wording import Names, cards_text
from knaves.ui.scene import Block, Button, Row, Scene, Tone
from knaves.ui.screens.boards import StudyBoard
from knaves.ui.screens.card_entry import CardEntry, stepper_row

_SEATS = 3
_NAMES = Names(0)


class PositionEntry(CardEntry):
    """The person sits at seat 0. A card goes to the hand that is being filled, and a second tap takes it back."""

    address = "/enter-position"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._holders: dict[Card, int] = {}
        self._game, self._seat, self._leader, self._trump = GAMES[STUDY_GAMES[0]], 0, 0, "S"

    def take_card(self, card: Card) -> None:
        if card not in self._deck():
            raise KnavesError(gettext("that card is not in this game's deck"))
        if self._holders.pop(card, None) != self._seat:
            self._holders[card] = self._seat
            # The first hand sets the size, so the second moves on by itself when it is full.
            if self._seat == 1 and len(self._hand(1)) == len(self._hand(0)):
                self._seat = 2

    def _deck(self) -> tuple[Card, ...]:
        return self._game.rules().cards()

    def _hand(self, seat: int) -> list[Card]:
        return [card for card in self._deck() if self._holders.get(card) == seat]

    def _analyse(self) -> None:
        game = self._game.name
        hands = " ".join(spell_hand(self._hand(seat)) for seat in range(_SEATS))
        trump = self._trump if game == "knaves" else "none"
        position = parse_position(f"{game} {hands} trump={trump} leader={self._leader} hero=0")
        self.app.push(StudyBoard(self.app, Study(position)))

    def scene(self) -> Scene:
        game, names = self._game, [_NAMES[seat] for seat in range(_SEATS)]
        games, setting = [GAMES[name] for name in STUDY_GAMES], partial(partial, setattr, self)
        blocks: list[Block] = [
            stepper_row("game", gettext("Game"), games, game, lambda each: gettext(each.title), setting("_game")),
            stepper_row(
                "leader", gettext("First to play"), range(_SEATS), self._leader, names.__getitem__, setting("_leader")
            ),
        ]
        if game.name == "knaves":
            trumps = {suit: suit_name(number) for number, suit in enumerate(SUITS)} | {"none": gettext("none")}
            blocks.append(
                stepper_row("trump", gettext("Trump"), list(trumps), self._trump, trumps.__getitem__, setting("_trump"))
            )
        for seat, name in enumerate(names):
            label = gettext("{name}: tap the cards", name=name) if seat == self._seat else name
            cards = cards_text(in_order(self._hand(seat), game.ranks))
            blocks.append(Row(f"hand:{seat}", label, partial(setattr, self, "_seat", seat), cards))
        mine = self._hand(self._seat)
        page = self.page(blocks, (), self._deck(), game.ranks, mine, self._holders.keys() - mine)
        answers = [
            Button("analyse", gettext("Analyse"), "Tab", partial(self.attempt, self._analyse)),
            Button(
                "next_hand",
                gettext("Next hand"),
                "PageDown",
                partial(setattr, self, "_seat", (self._seat + 1) % _SEATS),
            ),
        ]
        tools = [back_button(self.app)]
        return Scene(gettext("Enter a position"), page, (), self.problem, Tone.BAD, answers=answers, tools=tools)
