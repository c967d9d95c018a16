"""What a seat sees of a deal of Toepen."""

from dataclasses import dataclass

from knaves.engine.cards import Card
from knaves.engine.view import View
from knaves.games.toepen.options import ToepenRules


@dataclass(frozen=True, kw_only=True)
class ToepenView(View):
    """`scores` are lives lost. `trick_seats` owns each card of `trick`. `exchanger` is who may be challenged now.

    `leader` won the trick before, or sits at the dealer's left. `next_player` plays the next card, and is None during
    the exchanges and once a trick is complete. `no_knock` says why this seat may not knock, if so.
    A seat that is `out` of the match also counts as `folded`. `poor` are those who forced this deal for two.
    """

    rules: ToepenRules
    stake: int
    last_knocker: int | None
    folded: tuple[bool, ...]
    stock_size: int
    exchanger: int | None
    leader: int
    next_player: int | None
    trick: tuple[Card, ...]
    trick_seats: tuple[int, ...]
    tricks_played: int
    no_knock: str | None
    out: tuple[bool, ...]
    poor: tuple[bool, ...]
