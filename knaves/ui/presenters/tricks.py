"""Tricks as the table shows them, in matches and studies of Knaves and Toepen."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from knaves.engine.card_words import rank_text, suit_name
from knaves.engine.cards import JACK, RANKS, SUIT_SYMBOLS, TOEPEN_RANKS, Card, in_order, mask_of
from knaves.solver.position import revokes, trick_penalty
from knaves.support.language import N_, gettext
from knaves.ui.presenters.wording import Names, cards_text, signed, suit_text
from knaves.ui.scene import Cards, Fact, Grid, Tile, Tone


def toepen_order() -> Fact:
    return Fact(gettext("High to low"), " ".join(map(rank_text, reversed(TOEPEN_RANKS))), id="order")


class Trick(NamedTuple):
    """The cards in the order of play, and in `seats` who played each."""

    cards: Sequence[Card]
    seats: Sequence[int]
    winner: int | None = None

    @classmethod
    def led_by(cls, leader: int, cards: Sequence[Card], winner: int | None = None) -> "Trick":
        return cls(cards, [(leader + place) % 3 for place in range(len(cards))], winner)

    def card_of(self, seat: int) -> Card | None:
        return dict(zip(self.seats, self.cards, strict=True)).get(seat)


def trick_cards(trick: Trick, names: Names, caption: str = "", heading: str = "") -> Cards:
    """Each card on its owner's side of the table. The caption is by default who led what."""
    person, *rivals = names.clockwise
    left = names.seats // 2
    tiles = [
        Tile(card, names[seat], marked=seat == trick.winner) if (card := trick.card_of(seat)) else None
        for seat in (*rivals[:left], person, *rivals[left:])
    ]
    if trick.cards and not caption:
        caption = names.say(
            trick.seats[0], N_("You led {suit}"), N_("{name} led {suit}"), suit=suit_name(trick.cards[0].suit)
        )
    return Cards(tiles, heading, caption, Tone.PLAIN if trick.winner is None else Tone.STRONG)


def trick_sum(cards: Sequence[Card], jacks: Sequence[int], worth: int) -> str:
    """`+1 −4 = −3`. Whatever else is in `worth`, such as the last trick's penalty, is one more term."""
    terms = [1, *(-jacks[card.suit] for card in cards if card.rank == JACK and jacks[card.suit])]
    if rest := worth - 1 + trick_penalty(cards, jacks):
        terms.append(rest)
    written = " ".join(map(signed, terms))
    return f"{written} = {signed(worth)}" if len(terms) > 1 else written


def trick_heading(number: int, tricks: int) -> str:
    return gettext("Trick {number} of {tricks}", number=number, tricks=tricks)


def won_line(names: Names, winner: int, cards: Sequence[Card], total: str = "") -> str:
    """A won trick as a line of the log. `total` is its `trick_sum`, in a game where tricks score."""
    if total:
        sentences = N_("You win the trick {cards}: {total}."), N_("{name} wins the trick {cards}: {total}.")
    else:
        sentences = N_("You win the trick {cards}."), N_("{name} wins the trick {cards}.")
    return names.say(winner, *sentences, cards=cards_text(cards), total=total)


def won_caption(names: Names, winner: int, total: str = "") -> str:
    """As `won_line`, to stand under the trick's cards."""
    if total:
        return names.say(winner, N_("You win: {total}"), N_("{name} wins: {total}"), total=total)
    return names.say(winner, N_("You win"), N_("{name} wins"))


def follow_refusal(card: Card, hand: Sequence[Card], trick: Sequence[Card]) -> str:
    """Why the card may not join the trick, or nothing if it may."""
    if revokes(card, mask_of(hand), trick):
        return gettext("You must follow {suit}.", suit=suit_name(trick[0].suit))
    return ""


def card_question(hand: Sequence[Card], trick: Sequence[Card]) -> str:
    if not trick:
        return gettext("Your lead.")
    suit = trick[0].suit
    if any(card.suit == suit for card in hand):
        return gettext("Your turn: follow {suit}.", suit=suit_name(suit))
    return gettext("Your turn: you have no {suit}, so play any card.", suit=suit_name(suit))


def played_grid(cards: Collection[Card], ranks: str = RANKS, heading: str = "") -> Grid:
    """A row for each suit.

    >>> from knaves.engine.cards import parse_cards
    >>> played_grid(parse_cards("2H JH 9C")).rows
    [('spades', 'none'), ('hearts', 'J♥ 2♥'), ('diamonds', 'none'), ('clubs', '9♣')]
    """
    ordered = in_order(cards, ranks)
    rows = [
        (suit_name(suit), cards_text(card for card in ordered if card.suit == suit) or gettext("none"))
        for suit in range(len(SUIT_SYMBOLS))
    ]
    return Grid(rows, heading=heading or gettext("Cards played"))


def jacks_fact(penalties: Sequence[int]) -> Fact:
    """What each jack costs.

    >>> jacks_fact((1, 4, 3, 2)).value
    '♠1 ♥4 ♦3 ♣2'
    """
    costs = " ".join(f"{symbol}{cost}" for symbol, cost in zip(SUIT_SYMBOLS, penalties, strict=True))
    return Fact(gettext("Jacks"), costs, id="jack_costs")


def trump_fact(trump: int | None) -> Fact:
    return Fact(gettext("Trump"), gettext("none") if trump is None else suit_text(trump), Tone.STRONG, "trump")
