"""How the table names players, numbers and cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from knaves.engine.card_words import card_text, suit_name
from knaves.engine.card_words import with_symbols as with_symbols
from knaves.engine.cards import DECK, JACK, SUIT_SYMBOLS, Card
from knaves.session.seating import rival_names, shown_name
from knaves.support.language import N_, gettext, pgettext
from knaves.support.text import printable, shortened

LONGEST_BOT_NAME = 20
_LEVEL_NAMES = {
    "random": N_("random"),
    "casual": N_("casual"),
    "easy": N_("easy"),
    "normal": N_("normal"),
    "expert": N_("expert"),
    "human": N_("human"),
}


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
        return shown_name(
            self.given[seat] if self.given else rival_names(self.seats)[(seat - self.seat - 1) % self.seats]
        )

    @property
    def clockwise(self) -> list[int]:
        """The seats, from the person's on."""
        return [(self.seat + step) % self.seats for step in range(self.seats)]

    def within(self, seat: int) -> str:
        """The name as one of a list inside a sentence."""
        return pgettext("inside a sentence", "you") if self.is_you(seat) else self[seat]

    def each(self, values: Sequence[int], spell: Callable[[int], str]) -> str:
        """`You 3, West −2, East 6`, from values by seat."""
        return ", ".join(f"{self[seat]} {spell(values[seat])}" for seat in self.clockwise)


def level_name(level: str) -> str:
    """A level in the reader's language, or the start of the name of a user's bot."""
    return gettext(_LEVEL_NAMES[level]) if level in _LEVEL_NAMES else shortened(printable(level), LONGEST_BOT_NAME)


def risk_text(cost: int) -> str:
    """A button's detail: what it may cost, in lives or points."""
    return gettext("risk {cost}", cost=cost) if cost else gettext("no risk")


def number(value: int) -> str:
    """The number with a true minus sign, not a hyphen."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def jack_costs(penalties: Sequence[int]) -> str:
    """`J♥ −4, J♦ −3` and so on, the dearest jack first."""
    jacks = sorted((card for card in DECK if card.rank == JACK), key=lambda jack: -penalties[jack.suit])
    return ", ".join(f"{card_text(jack)} {signed(-penalties[jack.suit])}" for jack in jacks)


def suit_text(suit: int) -> str:
    return f"{SUIT_SYMBOLS[suit]} {suit_name(suit)}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    """A message such as an error's, with a capital and a full stop."""
    return f"{capitalised(clause)}."
