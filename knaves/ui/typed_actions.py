"""Turns a whole action that is typed in the reader's language, such as `7H:suit`, into the engine's spelling."""

import re

from knaves.engine.card_words import find_typed_card, rank_text, suit_letter, suit_name, typed_card
from knaves.engine.cards import RANKS, SUITS, find_card
from knaves.support.errors import NotationError
from knaves.support.language import N_, gettext, pgettext

_WORDS = (N_("rank"), N_("suit"), N_("colour"), N_("red"), N_("black"))
_RANK_WORDS = {"J": N_("jack"), "Q": N_("queen"), "K": N_("king"), "A": N_("ace")}


def engine_spelling(line: str) -> str:
    """Words that are not known in the reader's language pass unchanged, and so does all English.

    >>> engine_spelling("7h:suit"), engine_spelling("show JH")
    ('7h:suit', 'show JH')
    """
    play, equals, term = line.partition("=")
    return re.sub(r"[^\s:]+", lambda found: _word(found[0]), play) + equals + _term(term.strip())


def _word(typed: str) -> str:
    card, in_a_record = find_typed_card(typed), find_card(typed)
    if in_a_record and not card:
        # It could be meant either way: KH is the king of hearts in English, but reads as clubs and king in Dutch.
        problem = N_("{typed} is no card in this language: type the rank and then the suit, such as {example}.")
        raise NotationError(gettext(problem, typed=typed.upper(), example=typed_card(in_a_record)))
    if card and card != in_a_record:
        return card
    words = {gettext(word): word for word in _WORDS}
    words |= {pgettext("typed", "show"): "show", pgettext("typed", "demand"): "demand"}
    return words.get(typed.lower(), typed)


def _term(typed: str) -> str:
    """What an ace names. A letter that is both a rank and a suit means the suit."""
    terms = {rank_text(rank): rank for rank in RANKS} | {gettext(word): rank for rank, word in _RANK_WORDS.items()}
    for suit, letter in enumerate(SUITS):
        terms |= {suit_letter(suit): letter, suit_name(suit): letter}
    return terms.get(typed.upper()) or terms.get(typed.lower()) or _word(typed)
