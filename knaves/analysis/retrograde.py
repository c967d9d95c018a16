"""Invents the tricks that lead to an open-hand position, since advice needs the view of a whole deal."""

from collections.abc import Iterator
from random import Random
from typing import Any

from knaves.engine.cards import DECK, JACK, TOEPEN_DECK, Card
from knaves.games import find_game
from knaves.matches.match import Match
from knaves.matches.records import load_match
from knaves.solver.position import Position
from knaves.studies.study import pass_to_card

PASTS_TRIED = 300
TRICKS_TRIED = 30


def match_leading_to(position: Position) -> Match | None:
    """A first deal played up to the position. None if none is found: not every position can arise.

    >>> from knaves.solver.notation import parse_position
    >>> position = parse_position("knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H")
    >>> match_leading_to(position).deal.position() == position
    True
    """
    random = Random(str(position))
    held = [list(position.hand(seat)) for seat in range(3)]
    on_table = [((position.leader + place) % 3, card) for place, card in enumerate(position.trick)]
    for seat, card in on_table:
        held[seat].append(card)
    spare = [
        card for card in (TOEPEN_DECK if position.game == "toepen" else DECK) if all(card not in hand for hand in held)
    ]
    # Thirteen-card Knaves is the fallback: its undealt cards can hold those that fit into no earlier trick.
    for game in ("toepen",) if position.game == "toepen" else ("knaves", "knaves13"):
        tricks = find_game(game).hand_size - position.size
        starts = list(_starts(position, spare)) * (tricks >= 0)
        for _ in range(PASTS_TRIED * bool(starts)):
            stock, rules = random.choice(starts)
            hands, unused = [hand[:] for hand in held], [card for card in spare if card not in stock]
            if (past := _past(position, hands, unused, tricks, random)) is not None:
                played = past + on_table
                dealer = ((played[0][0] if played else position.leader) - 1) % 3
                deal = {"hands": hands, "stock": stock, "actions": [f"{seat} {card}" for seat, card in played]}
                match = load_match({"format": 1, "game": game, "rules": rules, "dealer": dealer, "deals": [deal]})
                pass_to_card(match)
                return match
    return None


def _starts(position: Position, spare: list[Card]) -> Iterator[tuple[list[Card], dict[str, Any]]]:
    """Each card that may have been turned up, with the rules by which it gives the position's settings."""
    if position.game == "toepen":
        yield [], {}
        return
    for card in spare:
        rule = "no_trump" if position.trump is None else "last_trick" if position.last else "aside"
        last = -position.jacks[card.suit] if rule == "last_trick" else 0
        if position.trump in (None, card.suit) and (rule == "aside" or card.rank == JACK) and last == position.last:
            yield [card], {"indicator_jack": rule, "jacks": list(position.jacks), "table_penalties": False}


def _past(
    position: Position, hands: list[list[Card]], unused: list[Card], tricks: int, random: Random
) -> list[tuple[int, Card]] | None:
    """Invents earlier tricks from the unused cards, and adds those cards to the hands. None at a dead end."""
    played: list[tuple[int, Card]] = []
    winner = position.leader
    for _ in range(tricks):
        for _ in range(TRICKS_TRIED):
            leader = random.randrange(3)
            trick = _legal_trick(leader, hands, unused, random)
            if trick and position._replace(leader=leader).winner_of(trick) == winner:
                break
        else:
            return None
        played[:0] = [((leader + place) % 3, card) for place, card in enumerate(trick)]
        for seat, card in played[:3]:
            hands[seat].append(card)
            unused.remove(card)
        winner = leader
    return played


def _legal_trick(leader: int, hands: list[list[Card]], unused: list[Card], random: Random) -> list[Card]:
    """A random trick in which any seat that still holds the suit led follows suit. Empty if no such trick is left."""
    trick = [random.choice(unused)]
    for seat in (leader + 1) % 3, (leader + 2) % 3:
        must_follow = any(card.suit == trick[0].suit for card in hands[seat])
        choices = [card for card in unused if card not in trick and (card.suit == trick[0].suit or not must_follow)]
        if not choices:
            return []
        trick.append(random.choice(choices))
    return trick
