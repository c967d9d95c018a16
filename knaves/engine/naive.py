"""The trick rules in plain Python, apart from the compiled core, for checking what the core says."""

import re
from functools import lru_cache
from typing import NamedTuple

from knaves.support.errors import NotationError
from knaves.support.text import quoted

SUITS = "SHDC"
RANKS = {"knaves": "23456789TJQKA", "toepen": "JQKA789T"}

_HAND = r"(?:[2-9TJQKA]{0,13}\.){3}[2-9TJQKA]{0,13}"
_CARD = "[2-9TJQKA][SHDC]"
_POSITION = re.compile(
    rf"(?P<game>knaves|toepen) (?P<hands>{_HAND} {_HAND} {_HAND})(?: trump=(?P<trump>[SHDC]|none))?"
    rf"(?: leader=(?P<leader>[012]))?(?: trick=(?P<trick>{_CARD}(?:,{_CARD})?))?(?: hero=(?P<hero>[012]))?"
    r"(?: jacks=(?P<jacks>[0-9](?:,[0-9]){3}))?(?: last=(?P<last>-?[0-9]{1,2}))?"
)


class State(NamedTuple):
    """Cards are their spellings, such as `JH`."""

    hands: tuple[frozenset[str], ...]
    leader: int
    trick: tuple[str, ...]

    @property
    def to_move(self) -> int:
        return (self.leader + len(self.trick)) % 3

    def legal_cards(self) -> list[str]:
        hand = sorted(self.hands[self.to_move])
        return [card for card in hand if self.trick and card[1] == self.trick[0][1]] or hand


class TrickRules(NamedTuple):
    game: str
    trump: str
    hero: int
    jacks: tuple[int, ...]
    last: int

    def play(self, state: State, card: str) -> tuple[State, int]:
        """The state after a legal card, and what the hero gains by it."""
        hands = tuple(hand - {card} for hand in state.hands)
        trick = (*state.trick, card)
        if len(trick) < 3:
            return State(hands, state.leader, trick), 0
        winner = (state.leader + trick.index(self.winning_card(trick))) % 3
        return State(hands, winner, ()), self.worth(trick, not any(hands)) if winner == self.hero else 0

    def winning_card(self, trick: tuple[str, ...]) -> str:
        ranks = RANKS[self.game]
        return max(trick, key=lambda card: (card[1] == self.trump, card[1] == trick[0][1], ranks.index(card[0])))

    def worth(self, trick: tuple[str, ...], is_last: bool) -> int:
        if self.game == "toepen":
            return int(is_last)
        return 1 - sum(self.jacks[SUITS.index(card[1])] for card in trick if card[0] == "J") + self.last * is_last

    def spell(self, state: State) -> str:
        """The part of a position's line that changes in play."""
        hands = " ".join([_spell_hand(hand, self.game) for hand in state.hands])
        return f"{hands} leader={state.leader}" + (f" trick={','.join(state.trick)}" if state.trick else "")


@lru_cache(maxsize=4096)
def _spell_hand(hand: frozenset[str], game: str) -> str:
    return ".".join("".join(rank for rank in reversed(RANKS[game]) if rank + suit in hand) for suit in SUITS)


def read_position(text: str) -> tuple[TrickRules, State]:
    """A position in the spelling that we write."""
    found = _POSITION.fullmatch(text)
    if not found or (found["game"] == "knaves") != bool(found["trump"]):
        raise NotationError(f"{quoted(text)} is not a position as knaves writes it")
    hands = [
        [rank + suit for suit, ranks in zip(SUITS, hand.split("."), strict=True) for rank in ranks]
        for hand in found["hands"].split()
    ]
    trick = tuple(found["trick"].split(",")) if found["trick"] else ()
    state = State(tuple(map(frozenset, hands)), int(found["leader"] or 0), trick)
    _check_cards(found["game"], [*trick, *hands[0], *hands[1], *hands[2]], state)
    jacks = tuple(map(int, (found["jacks"] or "1,4,3,2").split(",")))
    hero = int(found["hero"] or state.to_move)
    return TrickRules(found["game"], found["trump"] or "none", hero, jacks, int(found["last"] or 0)), state


def _check_cards(game: str, cards: list[str], state: State) -> None:
    if len(set(cards)) < len(cards) or any(card[0] not in RANKS[game] for card in cards):
        raise NotationError("the position has a card twice, or one that is not in the game's deck")
    sizes = {len(state.hands[(state.leader + place) % 3]) + (place < len(state.trick)) for place in range(3)}
    if len(sizes) > 1:
        raise NotationError("the position has hands of unequal size")
