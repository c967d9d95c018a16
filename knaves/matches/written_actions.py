"""A record's actions as people write them: with a seat in front, and with what the writer remembers of the outcome."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knaves.engine.cards import SUIT_MASKS, SUITS, Card, find_suit
from knaves.games.actions import CARD_VERBS, MAX_ACTION_LENGTH, parse_action
from knaves.matches.card_spellings import ENGLISH, Spelling, has_dutch_card, needs_dutch
from knaves.matches.seat_names import name_pattern, read_seat
from knaves.support.errors import KnavesError, NotationError
from knaves.support.language import gettext
from knaves.support.text import listed, plain, quoted

UNSEEN = "?"
VERDICTS = {"challenge": ("bluff", "honest"), "call": ("revoke", "wrong")}
_WITH_DETAIL = re.compile(r"(challenge|call|exchange)(?:\s*[:=]\s*|\s+)(\S.*)", re.IGNORECASE | re.DOTALL)
_CARD_ACTION = re.compile(rf"((?:(?:{'|'.join(CARD_VERBS)})[\s:=]+)?)([^\s:=]+)(.*)", re.IGNORECASE | re.DOTALL)
_MATCH_TYPE = re.compile(r"[\s:=]*(?:(?:rank|suit|colou?r)[\s:=]*)*", re.IGNORECASE)

# None stands for a card that was not seen.
Cards = tuple[Card | None, ...]


class WrittenAction(NamedTuple):
    """`action` is in its own spelling, or is `?` or `?H` for a forgotten card."""

    typed: object
    seat: int | None
    action: str
    verdict: str = ""  # What a challenge or a call showed.
    received: Cards = ()  # The hand that an exchange brought.

    @property
    def forgotten(self) -> int:
        """For a forgotten card, the bit set of all the cards that it may be. Otherwise 0."""
        if not self.action.startswith(UNSEEN):
            return 0
        return sum(SUIT_MASKS) if self.action == UNSEEN else SUIT_MASKS[SUITS.index(self.action[1])]


def placed(error: KnavesError, number: int, count: int, typed: object, advice: str = "") -> KnavesError:
    """The same error, naming the deal and the action that caused it."""
    message = gettext(
        "deal {number}, action {count} ({action}): {cause}.",
        number=number,
        count=count,
        action=quoted(typed),
        cause=error,
    )
    named = type(error)(f"{message} {advice}".rstrip())
    named.place, named.cause = (number, count), str(error)
    return named


class ActionReader:
    def __init__(self, names: Sequence[str], seats: int, spelling: Spelling) -> None:
        self._names, self._seats, self._spelling = names, seats, spelling
        patterns = filter(None, map(name_pattern, sorted(names, key=len, reverse=True)))
        seat = "|".join([*patterns, "[0-9]"])
        self._seat_first = re.compile(rf"(?:(?i:seat)\s*)?({seat})(?:\s*[:.]\s*|\s+)(\S.+|\?)", re.DOTALL)

    def read(self, typed: object) -> tuple[WrittenAction, str]:
        """Also gives the text of any hand that an exchange brought, which is for the reader of hands."""
        if not isinstance(typed, str) or len(typed) > 2 * MAX_ACTION_LENGTH:
            return WrittenAction(typed, None, parse_action(typed)), ""
        seat, text = None, plain(typed).strip()
        if parts := self._seat_first.fullmatch(text):
            seat, text = read_seat(parts[1], gettext("the seat"), self._names, self._seats), parts[2]
        if not (parts := _WITH_DETAIL.fullmatch(text)):
            return WrittenAction(typed, seat, self._spelled(text)), ""
        action, detail = parts[1].lower(), parts[2]
        if action == "exchange":
            return WrittenAction(typed, seat, action), detail
        if detail.lower() not in VERDICTS[action]:
            choices = listed((f"{action}:{verdict}" for verdict in VERDICTS[action]), "or")
            raise NotationError(gettext("write {choices}, or only {action}", choices=choices, action=action))
        return WrittenAction(typed, seat, action, detail.lower()), ""

    def _spelled(self, text: str) -> str:
        if UNSEEN in text:
            return self._forgotten(text)
        try:
            return parse_action(text if self._spelling is ENGLISH else self._in_english(text))
        except NotationError:
            if self._spelling is ENGLISH and has_dutch_card(text):
                raise needs_dutch(text) from None
            if self._names and len(text) > len("KS") and text.isalpha() and not text.islower():
                read_seat(text, gettext("the seat"), self._names, self._seats)  # It may be a misspelled name.
            raise

    def _forgotten(self, text: str) -> str:
        if not text.strip(UNSEEN):
            return UNSEEN
        if text.startswith(UNSEEN) and (suit := find_suit(self._spelling.suit(text[1:]))) is not None:
            return UNSEEN + SUITS[suit]
        if text.upper() in ("?R", "?K"):
            raise needs_dutch(text)
        raise NotationError(gettext("a forgotten card is written ?, or with its suit as ?H"))

    def _in_english(self, text: str) -> str:
        parts = _CARD_ACTION.fullmatch(text)
        if not parts or len(parts[2]) > len("10S"):  # Every word that is an action is longer than any card.
            return text
        verb, card, rest = parts.groups()
        if not _MATCH_TYPE.fullmatch(rest):
            rest = "=" + self._spelling.ace_term(rest.strip(":= "))
        return verb + self._spelling.cards(card) + rest
