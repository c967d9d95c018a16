"""A deal of Knaves from each player's tricks and jacks."""

from knaves.engine.card_words import card_text
from knaves.engine.cards import CARDS, DECK, SUITS, Card
from knaves.engine.standing import Layout
from knaves.games.knaves._rules import trick_worth
from knaves.games.knaves.options import REVOKE_PENALTY
from knaves.sheets.lines import Mark
from knaves.sheets.scorer import DealResult, Scorer
from knaves.support.errors import IllegalActionError
from knaves.support.language import gettext, ngettext

# The value of TRICKS is their number. That of JACK, TURNED_UP and UNDEALT is the jack's suit.
TRICKS, JACK, TURNED_UP, UNDEALT = "tricks", "jack", "turned_up", "undealt"
LAST_TRICK, REVOKE, WRONG_CALL = "last_trick", "revoke", "wrong_call"
JACKS = tuple(CARDS[f"J{suit}"] for suit in SUITS)


class KnavesScorer(Scorer):
    """A later mark of a player's tricks replaces an earlier one, so that a miscount can be put right."""

    def layout(self) -> Layout:
        """Only the turned-up card matters, as the rules may charge a jack there to the last trick."""
        suits = [mark.value for mark in self.marks if mark.kind == TURNED_UP]
        turned_up = JACKS[suits[0] % len(JACKS)] if suits else next(card for card in DECK if card not in JACKS)
        rest, size = [card for card in DECK if card != turned_up], self.game.hand_size
        hands = tuple(tuple(rest[seat * size : (seat + 1) * size]) for seat in self.seats)
        return Layout(hands, (turned_up, *rest[len(hands) * size :]))

    def score(self) -> DealResult | None:
        self.tricks: dict[int, int] = {}
        self.jacks: dict[Card, int | None] = {}  # Who took each jack that is accounted for.
        self.last_winner: int | None = None
        self.penalties = [0 for _ in self.seats]
        self.has_turned_up_jack = False
        for mark in self.marks:
            self._note(mark)
        if not self.tricks_add_up or self.next_jack or self.needs_last_winner:
            return None
        return DealResult(tuple(self._trick_points(seat) - self.penalties[seat] for seat in self.seats))

    @property
    def tricks_add_up(self) -> bool:
        return len(self.tricks) == len(self.seats) and sum(self.tricks.values()) == self.game.hand_size

    @property
    def next_jack(self) -> Card | None:
        """The dearest jack that is not accounted for."""
        missing = [jack for jack in JACKS if jack not in self.jacks]
        return min(missing, key=lambda jack: trick_worth(self.deal, [jack], False), default=None)

    @property
    def needs_last_winner(self) -> bool:
        return self.last_winner is None and self.deal.table(0)["last"] != 0

    @property
    def has_undealt_cards(self) -> bool:
        return len(self.deal.layout.stock) > 1

    def jacks_of(self, seat: int) -> list[Card]:
        return [jack for jack, taker in self.jacks.items() if taker == seat]

    def _note(self, mark: Mark) -> None:
        if mark.kind == TRICKS and not self.jacks:
            if not 0 <= mark.value <= self.game.hand_size:
                raise IllegalActionError(gettext("A deal has {total} tricks.", total=self.game.hand_size))
            self.tricks[self.seat_of(mark)] = mark.value
        elif mark.kind in (REVOKE, WRONG_CALL) and self.deal.rules.table_penalties:
            self.penalties[self.seat_of(mark)] += REVOKE_PENALTY if mark.kind == REVOKE else self.deal.rules.wrong_call
        elif mark.kind == LAST_TRICK and self.tricks_add_up:
            self._check_has_room(self.seat_of(mark), cards=1)
            self.last_winner = mark.seat
        elif self.tricks_add_up and 0 <= mark.value < len(JACKS) and JACKS[mark.value] not in self.jacks:
            self._note_jack(mark)
        else:
            raise self.unknown_mark()

    def _note_jack(self, mark: Mark) -> None:
        if mark.kind == JACK:
            self._check_has_room(seat := self.seat_of(mark), cards=len(self.jacks_of(seat)) + 1)
        elif mark.kind == TURNED_UP:
            if self.has_turned_up_jack:
                raise IllegalActionError(gettext("Only one card is turned up."))
            self.has_turned_up_jack = True
        elif mark.kind != UNDEALT or not self.has_undealt_cards:
            raise self.unknown_mark()
        self.jacks[JACKS[mark.value]] = mark.seat if mark.kind == JACK else None

    def _check_has_room(self, seat: int, cards: int) -> None:
        if not self.tricks[seat]:
            raise IllegalActionError(gettext("{name} took no trick.", name=self.names[seat]))
        if cards > self.tricks[seat] * len(self.seats):
            raise IllegalActionError(
                gettext("{name} took one trick, which cannot hold four jacks.", name=self.names[seat])
            )

    def _trick_points(self, seat: int) -> int:
        """Which of the seat's tricks held which jack makes no difference to the sum."""
        jacks, count = self.jacks_of(seat), self.tricks[seat]
        return sum(
            trick_worth(self.deal, jacks[trick::count], trick == 0 and seat == self.last_winner)
            for trick in range(count)
        )

    def sentences(self) -> list[str]:
        counts = [Mark(TRICKS, seat, count) for seat, count in sorted(self.tricks.items())]
        return [self.sentence(mark) for mark in (*counts, *(mark for mark in self.marks if mark.kind != TRICKS))]

    def sentence(self, mark: Mark) -> str:
        name = "" if mark.seat is None else self.names[mark.seat]
        if mark.kind == TRICKS:
            return ngettext("{name} takes {count} trick.", "{name} takes {count} tricks.", mark.value, name=name)
        card = card_text(JACKS[mark.value % len(JACKS)])
        return {
            JACK: gettext("{name} takes {card}.", name=name, card=card),
            TURNED_UP: gettext("{card} was turned up.", card=card),
            UNDEALT: gettext("{card} was not dealt.", card=card),
            LAST_TRICK: gettext("{name} takes the last trick.", name=name),
            REVOKE: gettext("{name} is caught revoking.", name=name),
            WRONG_CALL: gettext("{name} calls a revoke wrongly.", name=name),
        }[mark.kind]
