"""The trick rules in plain Python, apart from the compiled core, for checking what the core says."""

from typing import NamedTuple

SUITS = "SHDC"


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


class Rules(NamedTuple):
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
        ranks = "JQKA789T" if self.game == "toepen" else "23456789TJQKA"
        return max(trick, key=lambda card: (card[1] == self.trump, card[1] == trick[0][1], ranks.index(card[0])))

    def worth(self, trick: tuple[str, ...], is_last: bool) -> int:
        if self.game == "toepen":
            return int(is_last)
        return 1 - sum(self.jacks[SUITS.index(card[1])] for card in trick if card[0] == "J") + self.last * is_last


def read_position(text: str) -> tuple[Rules, State]:
    """A position in the spelling that we write."""
    game, *words = text.split()
    hands = tuple(
        frozenset(rank + suit for suit, ranks in zip(SUITS, hand.split("."), strict=True) for rank in ranks)
        for hand in words[:3]
    )
    settings = dict(word.split("=") for word in words[3:])
    trick = tuple(settings["trick"].split(",")) if "trick" in settings else ()
    state = State(hands, int(settings.get("leader", 0)), trick)
    jacks = tuple(map(int, settings.get("jacks", "1,4,3,2").split(",")))
    hero = int(settings.get("hero", state.to_move))
    return Rules(game, settings.get("trump", "none"), hero, jacks, int(settings.get("last", 0))), state
