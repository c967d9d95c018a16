"""Reads an action as people type it."""

import re

from knaves.engine.cards import RANKS, SUITS, find_card, find_rank, find_suit
from knaves.games import GAMES
from knaves.games.knight import COLOURS, MATCH_TYPES
from knaves.support.errors import NotationError
from knaves.support.language import gettext
from knaves.support.text import plain, quoted

CARD_VERBS = frozenset({"show", "demand", "correct"})
MAX_ACTION_LENGTH = 100


def _is_word(text: str) -> bool:
    """Whether it is an action of any game. A word of another game then gets a refusal that says so."""
    return any(text in game.engine(game.rules()).action_numbers for game in GAMES.values())


def _term(word: str) -> str | None:
    if (suit := find_suit(word)) is not None:
        return SUITS[suit]
    if (rank := find_rank(word)) is not None:
        return RANKS[rank]
    return word if word in COLOURS else None


def _spelling(text: str) -> str | None:
    first, *rest = re.split(r"[:=\s]+", plain(text).strip().lower().replace("color", "colour"))
    if first in CARD_VERBS:
        named = find_card("".join(rest))
        return named and f"{first}:{named}"
    card = find_card(first)
    if card is None and not rest and _is_word(first):
        return first
    if card is None or not rest:
        return card or find_card(text)
    if len(rest) <= 2 and all(word in MATCH_TYPES for word in rest):
        return ":".join([card, *rest])
    term = _term(rest[0]) if len(rest) == 1 else None
    return term and f"{card}={term}"


def parse_action(text: object) -> str:
    """The action's own spelling, whether or not it is legal: `10h color` is `TH:colour`."""
    spelling = _spelling(text) if isinstance(text, str) and len(text) <= MAX_ACTION_LENGTH else None
    if spelling is None:
        raise NotationError(gettext("{text} is not a card or an action", text=quoted(text)))
    return spelling
