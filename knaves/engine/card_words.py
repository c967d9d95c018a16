"""Cards as people read and type them, in the reader's language. Records and JSON spell them as `cards` does."""

import re

from knaves.engine.cards import CARDS, RANKS, SUIT_SYMBOLS, SUITS, Card, find_card
from knaves.support.language import N_, gettext, pgettext
from knaves.support.text import plain

_SUIT_NAMES = (N_("spades"), N_("hearts"), N_("diamonds"), N_("clubs"))
_COURT = "JQKA"
_SPELLED_CARD = re.compile(rf"\b[{RANKS}][{SUITS}]\b")


def suit_name(suit: int) -> str:
    return gettext(_SUIT_NAMES[suit])


def _court_letters() -> str:
    # Translators: one capital each for the jack, queen, king and ace, as they are printed on cards.
    return pgettext("rank letters", "JQKA")


def _suit_letters() -> str:
    # Translators: one capital each for spades, hearts, diamonds and clubs, as they are typed after a rank.
    return pgettext("suit letters", "SHDC")


def rank_text(rank: str) -> str:
    """A rank as it is printed on a card.

    >>> rank_text("T"), rank_text("J")
    ('10', 'J')
    """
    return _court_letters()[_COURT.index(rank)] if rank in _COURT else rank.replace("T", "10")


def suit_letter(suit: int) -> str:
    return _suit_letters()[suit]


def card_text(card: Card) -> str:
    """`J♥`, `10♠`: how a card is written inside a sentence."""
    return rank_text(card[0]) + SUIT_SYMBOLS[card.suit]


def typed_card(card: Card) -> str:
    """`JH`, `TS`: a card as the reader would type it."""
    return rank_text(card[0]).replace("10", "T") + suit_letter(card.suit)


def with_symbols(text: str) -> str:
    """Turns each card that is spelled as in a record into its `card_text`.

    >>> with_symbols("KH beats TH.")
    'K♥ beats 10♥.'
    """
    return _SPELLED_CARD.sub(lambda found: card_text(CARDS[found[0]]), text)


def find_typed_card(text: str) -> Card | None:
    """The card that the reader means, in the letters of their own language.

    A letter can be a rank in one language and a suit in another. So the suit may come first only if that cannot be
    mistaken for a different card in a record's spelling: in Dutch, `KH` is no card.

    >>> find_typed_card("10 h")
    'TH'
    """
    typed = "".join(plain(text).upper().split()).replace("10", "T")
    if len(typed) != 2:
        return None
    ranks = dict(zip(RANKS[: -len(_COURT)] + _court_letters(), RANKS, strict=True))
    suits = dict(zip(_suit_letters() + "♠♥♦♣♤♡♢♧", SUITS * 3, strict=True))
    first, second = typed[0], typed[1]
    if first in ranks and second in suits:
        return CARDS[ranks[first] + suits[second]]
    if first in suits and second in ranks:
        card = CARDS[ranks[second] + suits[first]]
        return card if find_card(typed) in (None, card) else None
    return None
