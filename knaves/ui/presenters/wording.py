"""How the table names players, numbers and cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from knaves.engine.card_words import card_text
from knaves.engine.card_words import with_symbols as with_symbols
from knaves.engine.cards import DECK, JACK, SUIT_NAMES, SUIT_SYMBOLS, Card
from knaves.session.seating import rival_names
from knaves.support.language import gettext

_THIRD_PERSON = {"have": "has", "do": "does", "are": "is", "miss": "misses", "finish": "finishes"}


@dataclass(frozen=True)
class Names:
    """The players as the person at `seat` sees them. Without `given` names, by seat, they have the usual ones."""

    seat: int
    seats: int = 3
    given: Sequence[str] = ()
    onlooker: bool = False  # The person only watches from that side of the table, so nobody is "you".

    def is_you(self, seat: int | None) -> bool:
        return seat == self.seat and not self.onlooker

    def say(self, seat: int, of_you: str, of_another: str, /, **blanks: object) -> str:
        """The sentence that suits the seat. Mark both with `N_`; the second has the blank `{name}`.

        >>> Names(0).say(0, "You knock.", "{name} knocks."), Names(0).say(1, "You knock.", "{name} knocks.")
        ('You knock.', 'West knocks.')
        """
        return gettext(of_you if self.is_you(seat) else of_another, name=self[seat], **blanks)

    def __getitem__(self, seat: int) -> str:
        if self.is_you(seat):
            return gettext("You")
        return self.given[seat] if self.given else rival_names(self.seats)[(seat - self.seat - 1) % self.seats]

    @property
    def clockwise(self) -> list[int]:
        """The seats, from the person's on."""
        return [(self.seat + step) % self.seats for step in range(self.seats)]

    def does(self, seat: int, verb: str) -> str:
        """`You win`, `West wins`."""
        return f"{self[seat]} {verb if seat == self.seat else _THIRD_PERSON.get(verb, verb + 's')}"

    def within(self, seat: int) -> str:
        """The name inside a sentence."""
        return "you" if seat == self.seat else self[seat]

    def does_within(self, seat: int, verb: str) -> str:
        """`you win`, `West wins`."""
        return f"you {verb}" if seat == self.seat else self.does(seat, verb)

    def whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{self[seat]}'s"

    def each(self, values: Sequence[int], spell: Callable[[int], str]) -> str:
        """`You 3, West −2, East 6`, from values by seat."""
        return ", ".join(f"{self[seat]} {spell(values[seat])}" for seat in self.clockwise)


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def jack_costs(penalties: Sequence[int]) -> str:
    """The dearest first."""
    jacks = sorted((card for card in DECK if card.rank == JACK), key=lambda jack: -penalties[jack.suit])
    return ", ".join(f"{card_text(jack)} {signed(-penalties[jack.suit])}" for jack in jacks)


def suit_text(suit: int) -> str:
    return f"{SUIT_SYMBOLS[suit]} {SUIT_NAMES[suit]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    """With a capital and a full stop."""
    return f"{capitalised(clause)}."
