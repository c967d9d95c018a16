"""Cards and hands: their values, their bit sets and their spellings."""

import re
from collections.abc import Callable, Iterable

from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.numbers import find_number
from knaves.support.text import plain, quoted

SUITS = "SHDC"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
SUIT_SYMBOLS = "♠♥♦♣"
SUIT_COLOURS = ("black", "red", "red", "black")
RANKS = "23456789TJQKA"
TOEPEN_RANKS = "JQKA789T"
JACK, QUEEN, KING, ACE = range(9, 13)
TEN = 8
SUIT_MASKS = tuple(0x1FFF << 16 * suit for suit in range(4))
DEFAULT_JACKS = (1, 4, 3, 2)


class Card(str):
    """A card is its own spelling, such as `JH`, so it can be compared with text and played as an action.

    `suit` indexes SUITS and `rank` indexes RANKS, in every game. `bit` is its place in a bit set, `1 << code`.
    """

    __slots__ = ("bit", "code", "rank", "suit")
    suit: int
    rank: int
    code: int
    bit: int

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return parse_card, (str(self),)


def _make_card(suit: int, rank: int) -> Card:
    card = Card(RANKS[rank] + SUITS[suit])
    card.suit, card.rank, card.code = suit, rank, 16 * suit + rank
    card.bit = 1 << card.code
    return card


DECK = tuple(_make_card(suit, rank) for suit in range(4) for rank in reversed(range(13)))
CARDS: dict[str, Card] = {str(card): card for card in DECK}
CARD_BY_CODE = {card.code: card for card in DECK}
TOEPEN_DECK = tuple(CARDS[rank + suit] for suit in SUITS for rank in reversed(TOEPEN_RANKS))
# Toepen's order as codes that the trick rules and the search compare like any others.
TOEPEN_CODES = {card: 16 * card.suit + TOEPEN_RANKS.index(card[0]) for card in TOEPEN_DECK}


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


def in_order(cards: Iterable[Card], ranks: str = RANKS) -> tuple[Card, ...]:
    """Spades first, and from high to low in a game's order of ranks."""
    return tuple(sorted(cards, key=lambda card: (card.suit, -ranks.index(card[0]))))


def spell_hand(cards: Iterable[Card], ranks: str = RANKS) -> str:
    """`AJ.K..2`."""
    ordered = in_order(cards, ranks)
    return ".".join("".join(card[0] for card in ordered if card.suit == suit) for suit in range(4))


_TYPED = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2)
SYMBOL_AND_RANKS = re.compile(r"([♠♥♦♣♤♡♢♧])([^♠♥♦♣♤♡♢♧]*)")
_NO_TRUMP = frozenset({"NONE", "NO", "N", "NT", "NOTRUMP", "NOTRUMPS"})
_SUIT_WORDS = {
    word: suit for suit, name in enumerate(SUIT_NAMES) for word in (SUITS[suit], name.upper(), name[:-1].upper())
}


def _tidy(text: str) -> str:
    return "".join(plain(text).translate(_TYPED).upper().split()).replace("10", "T")


def find_card(text: str) -> Card | None:
    """The card that a person means by `jh`, `HJ`, `10♠` and the like, if any."""
    tidy = _tidy(text)
    return CARDS.get(tidy) or CARDS.get(tidy[::-1])


def find_suit(text: str) -> int | None:
    """The suit that a letter, symbol or name stands for, if any."""
    return _SUIT_WORDS.get(_tidy(text))


def find_rank(text: str) -> int | None:
    tidy = _tidy(text)
    return RANKS.index(tidy) if len(tidy) == 1 and tidy in RANKS else None


def parse_card(text: str) -> Card:
    card = CARDS.get(text) or find_card(text)
    if card is None:
        raise NotationError(
            gettext("{text} is not a card: write its rank and suit, such as JH or TS", text=quoted(text))
        )
    return card


def parse_cards(text: str) -> list[Card]:
    """Cards with commas or spaces between them, in the order given."""
    return [parse_card(word) for word in re.split(r"[,\s]+", plain(text)) if word not in ("", "-")]


def parse_hand(text: str) -> list[Card]:
    """A hand as `AJ.K..2`, `AS,JS,KH,2C` or `♠AJ ♥K ♣2`. A card that is given twice is returned twice."""
    text = plain(text)
    if "." in text:
        parts = _tidy(text).split(".")
        if len(parts) != len(SUITS):
            raise NotationError(
                gettext(
                    "the hand {text} has {count} suits: write four, such as AJ.K..2",
                    text=quoted(text),
                    count=len(parts),
                )
            )
        holdings = list(zip(SUITS, parts, strict=True))
    elif "," not in text and SYMBOL_AND_RANKS.match(text.lstrip()) and not all(map(find_card, text.split())):
        holdings = [(_tidy(symbol), _tidy(ranks)) for symbol, ranks in SYMBOL_AND_RANKS.findall(text)]
    else:
        return parse_cards(text)
    cards = []
    for suit, holding in holdings:
        for rank in holding.removeprefix(suit).strip("-"):
            if rank not in RANKS:
                raise NotationError(
                    gettext("the hand {text} has {rank}, which is not a rank", text=quoted(text), rank=quoted(rank))
                )
            cards.append(CARDS[rank + suit])
    return cards


def parse_trump(value: object) -> int | None:
    """A suit, or None for no trump."""
    text = value if isinstance(value, str) else ""
    if (suit := find_suit(text)) is None and re.sub("[-_]", "", _tidy(text)) not in _NO_TRUMP:
        raise NotationError(gettext("trump must be S, H, D, C or none, not {value}", value=quoted(value)))
    return suit


def parse_jacks(text: str) -> tuple[int, ...]:
    """The four penalties, `1,4,3,2`."""
    words = plain(text).replace(",", " ").split()
    jacks = tuple(found for found in map(find_number, words[:5]) if found is not None and 0 <= found <= 9)
    if not len(words) == len(jacks) == len(SUITS):
        raise NotationError(
            gettext("jacks must be four penalties from 0 to 9, such as 1,4,3,2, not {text}", text=quoted(text))
        )
    return jacks
