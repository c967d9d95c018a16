from collections.abc import Iterable

from knaves.engine._deal import LoggedDeal
from knaves.engine._rules import Engine
from knaves.engine.cards import Card

class KnavesEngine(Engine): ...

def trick_worth(deal: LoggedDeal, cards: Iterable[Card], is_last: bool) -> int:
    """What a trick with these cards in it is worth in this deal. Cards that cost nothing may be left out."""
