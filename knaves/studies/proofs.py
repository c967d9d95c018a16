"""Writes proofs. `proof_checker` describes and checks them."""

import json
from functools import lru_cache

from knaves.engine._hands import cards_of
from knaves.engine.cards import Card, spell_hand
from knaves.solver import measures
from knaves.solver.position import Position
from knaves.studies.play import card_values
from knaves.studies.proof_checker import MAX_PROOF_POSITIONS, PROOF_FORMAT
from knaves.support.errors import KnavesError


class ProofTooLarge(KnavesError):
    """The study may be sound, but its proof is past the limit."""


def spell_proof(position: Position, value: int) -> str:
    """The text of the proof that the position has exactly this value."""
    if position.size > measures.MAX_CARDS:
        raise ProofTooLarge(f"no proof is written for more than {measures.MAX_CARDS} cards a hand")
    strategy = _plan(position, for_hero=True, room=MAX_PROOF_POSITIONS)
    defence = _plan(position, for_hero=False, room=MAX_PROOF_POSITIONS - len(strategy))
    proof = {"format": PROOF_FORMAT, "position": str(position), "target": value}
    return json.dumps({**proof, "strategy": strategy, "defence": defence}, indent=1) + "\n"


def _plan(start: Position, *, for_hero: bool, room: int) -> dict[str, Card]:
    """The card that one side plays in every position that the other side can bring about.

    Each card is best whatever has been scored so far, so all routes to a position share its entry. Taking the first
    of equal cards makes more routes meet.
    """
    plan: dict[str, Card] = {}
    waiting = [start]
    while waiting:
        position = waiting.pop()
        cards = position.legal_cards()
        if cards and (position.to_move == position.hero) == for_hero:
            if (key := _key(position)) in plan:
                continue
            if len(plan) >= room:
                raise ProofTooLarge(f"its proof would have more than {MAX_PROOF_POSITIONS:,} positions")
            if len(cards) > 1:
                cards = ((max if for_hero else min)(cards, key=card_values(position).__getitem__),)
            plan[key] = cards[0]
        waiting += [position.after(card)[0] for card in cards]
    return plan


@lru_cache(maxsize=4096)
def _hand(mask: int, ranks: str) -> str:
    return spell_hand(cards_of(mask), ranks)


def _key(position: Position) -> str:
    hands = " ".join([_hand(hand, position.ranks) for hand in position.hands])
    return f"{hands} leader={position.leader}" + (f" trick={','.join(position.trick)}" if position.trick else "")
