"""The two ways that a record may spell its cards: with English letters, or with `cards=dutch`.

Dutch cards have B, V, H and A for jack, queen, king and ace, and the suits are S, H, R and K. The rank comes first.
"""

import re
from contextlib import suppress

from knaves.engine.cards import RANKS, SUITS, SYMBOL_AND_RANKS, find_card
from knaves.engine.fields import field_name
from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import plain, quoted

_SYMBOLS = "♠♥♦♣♤♡♢♧"
_RANKS = dict(zip("23456789TBVHA", RANKS, strict=True))
_SUITS = dict(zip("SHRK" + _SYMBOLS, SUITS * 3, strict=True))
_SUIT_WORDS = dict(zip(("SCHOPPEN", "HARTEN", "RUITEN", "KLAVEREN"), SUITS, strict=True))
_RANK_WORDS = {"BOER": "J", "VROUW": "Q", "HEER": "K", "AAS": "A"}
_WORD = re.compile(r"[^\s,:=?]+")


class Spelling:
    """English letters. Each method gives its text as the rest of the package reads it."""

    def cards(self, text: str) -> str:
        """A card, a list of cards or a hand."""
        return text

    def suit(self, text: str) -> str:
        return text

    def ace_term(self, text: str) -> str:
        """What an ace stands for in A Knight: a suit, a colour or a rank."""
        return text


class DutchSpelling(Spelling):
    def cards(self, text: str) -> str:
        """
        >>> [DutchSpelling().cards(text) for text in ("HK, 10r, ?", "HV.B..7", "♠H9 ♦B")]
        ['KC, TD, ?', 'KQ.J..7', '♠K9 ♦J']
        """
        tidy = plain(text).upper().replace("10", "T")
        if "." in tidy or (SYMBOL_AND_RANKS.match(tidy.lstrip()) and "," not in tidy):
            if stray := [letter for letter in tidy if letter.isalpha() and letter not in _RANKS]:
                raise _not_dutch(stray[0])
            return "".join(_RANKS.get(letter, letter) for letter in tidy)
        return _WORD.sub(lambda word: self._card(word[0]), tidy)

    def _card(self, word: str) -> str:
        rank, suit = (word[1], word[0]) if len(word) == 2 and word[0] in _SYMBOLS else (word[0], word[1:])
        if word != "-" and (rank not in _RANKS or suit not in _SUITS):
            raise _not_dutch(word)
        return _RANKS.get(rank, rank) + _SUITS.get(suit, "")

    def suit(self, text: str) -> str:
        tidy = plain(text).strip().upper()
        if tidy in ("D", "C"):
            raise _not_dutch(text)
        return _SUITS.get(tidy) or _SUIT_WORDS.get(tidy, text)

    def ace_term(self, text: str) -> str:
        tidy = plain(text).strip().upper()
        if tidy == "H":
            raise NotationError(gettext("with cards=dutch, H is both a suit and a rank: write harten or heer"))
        if tidy in ("J", "Q"):
            raise _not_dutch(text)
        return _RANK_WORDS.get(tidy) or _RANKS.get(tidy) or self.suit(text)


ENGLISH, DUTCH = Spelling(), DutchSpelling()
_SPELLINGS = {"english": ENGLISH, "en": ENGLISH, "dutch": DUTCH, "nl": DUTCH, "nederlands": DUTCH}


def find_spelling(value: object) -> Spelling:
    if not isinstance(value, str) or field_name(value) not in _SPELLINGS:
        raise NotationError(gettext("cards must be english or dutch, not {value}", value=quoted(value)))
    return _SPELLINGS[field_name(value)]


def _not_dutch(text: str) -> NotationError:
    return NotationError(
        gettext(
            "with cards=dutch, {text} is not allowed: write the rank (B, V, H or A, or a number) "
            "and then the suit (S, H, R or K)",
            text=quoted(text),
        )
    )


def needs_dutch(text: str) -> NotationError:
    """The error for text that only Dutch letters explain."""
    return NotationError(
        gettext("{text} looks like Dutch letters: for those, add cards=dutch to the game's line", text=quoted(text))
    )


def has_dutch_card(text: str) -> bool:
    """Whether some card in a hand, a list or an action is one in Dutch letters only."""
    if "." in text or (SYMBOL_AND_RANKS.match(text.lstrip()) and "," not in text):
        return bool(re.search("[BVH]", text.upper()))
    for word in _WORD.findall(text):
        with suppress(NotationError):
            if find_card(DUTCH.cards(word)) and not find_card(word):
                return True
    return False


def suit_first_cards(text: str) -> set[str]:
    """The cards in the text that are written with the suit's letter first, in capitals."""
    words = _WORD.findall(plain(text).upper()) if "." not in text else []
    return {word for word in words if word[0] in SUITS and find_card(word)}
