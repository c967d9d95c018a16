"""DDS, the bridge solver in `endplay`, as a peer for positions without penalties."""

import ctypes
import random

from endplay import _dds
from random_deals import random_deal

from knaves.engine._hands import cards_of
from knaves.engine.cards import DECK
from knaves.solver.position import Position

NO_PENALTIES = (0, 0, 0, 0)


def with_dummy(position: Position) -> list[list[tuple[int, int]]] | None:
    """Four hands of (suit, rank). The hero's partner has only the lowest side cards, so it never wins a trick."""
    hands, spare = [[], [], []], []
    for suit in range(4):
        held = sorted(
            (card.rank, seat) for seat in range(3) for card in cards_of(position.hands[seat]) if card.suit == suit
        )
        free = 13 - len(held)
        for rank, (_, seat) in enumerate(held, start=free):
            hands[seat].append((suit, rank))
        spare += [(rank, suit) for rank in range(free) if suit != position.trump]
    dummy = [(suit, rank) for rank, suit in sorted(spare)[: position.size]]
    return [hands[0], hands[1], dummy, hands[2]] if len(dummy) == position.size else None


def deal_for_dds(rng: random.Random, size: int) -> Position:
    while not with_dummy(position := random_deal(rng, size, NO_PENALTIES)):
        pass
    return position


def board(hands: list[list[tuple[int, int]]], trump: int, leader: int):
    deal = _dds.deal(trump=trump, first=leader)
    for seat, hand in enumerate(hands):
        for suit, rank in hand:
            deal.remainCards[seat][suit] |= 4 << rank
    return deal


def board_of(position: Position):
    return board(with_dummy(position), position.trump, (0, 1, 3)[position.leader])


def bridge_board(rng: random.Random):
    cards = [(card.suit, card.rank) for card in rng.sample(DECK, len(DECK))]
    return board([cards[seat::4] for seat in range(4)], rng.randrange(4), rng.randrange(4))


def leaders_tricks(deal) -> int:
    """The library's own call, as its Python wrapper would add to the time and ask for every card."""
    answer = _dds.futureTricks()
    assert _dds._dll.SolveBoard(deal, -1, 1, 1, ctypes.byref(answer), 0) == 1
    return answer.score[0]


def heros_tricks(position: Position, leaders: int) -> int:
    return position.size - leaders if position.leader else leaders
