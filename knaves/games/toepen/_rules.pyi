from collections.abc import Iterable

from knaves.engine._deal import LoggedDeal
from knaves.engine._rules import Engine
from knaves.engine.cards import Card
from knaves.games.toepen.options import ToepenRules

SIGNAL_COUNT: int

class ToepenEngine(Engine): ...

def earns_exchange(hand: Iterable[Card], rules: ToepenRules) -> bool: ...
def points_if_won(deal: LoggedDeal, winner: int, is_jack: bool) -> tuple[int, ...]:
    """What the deal would cost each seat if that seat's card took the last trick at the present stake."""
