"""The house rules of Toepen."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import ClassVar

from knaves.engine.cards import TOEPEN_DECK, Card
from knaves.engine.options import Rules, number, one_of, switch
from knaves.support.language import N_

HAND_SIZE = 4
CAFE = MappingProxyType(
    {"players": 4, "elimination": True, "poverty": True, "knocking": "own_turn", "laundry": "seven"}
)


@dataclass(frozen=True)
class ToepenRules(Rules):
    tables: ClassVar[Mapping[str, Mapping[str, object]]] = {"classic": {}, "cafe": CAFE}
    seats_option: ClassVar[str | None] = "players"
    lives: int = number(10, 2, 50, N_("the lost lives that end the match, or with elimination put a player out"))
    players: int = number(3, 2, 8, N_("how many sit at the table"))
    elimination: bool = switch(False, N_("the match goes on until one player is left"))
    poverty: bool = switch(False, N_("a player with one life left forces a deal for two"))
    knocking: str = one_of(
        "any_time", ("any_time", "own_turn"), N_("anyone may knock around every card, or only before their own")
    )
    laundry: str = one_of(
        "pictures", ("pictures", "seven"), N_("an honest exchange has only J, Q, K and A, or may have one 7 too")
    )
    jack_finish: str = one_of(
        "plain",
        ("plain", "double", "life_back"),
        N_("a jack that takes the last trick does nothing more, doubles the losses, or wins a life back"),
    )

    @property
    def seats(self) -> int:
        return self.players

    def cards(self) -> tuple[Card, ...]:
        return TOEPEN_DECK

    def score_range(self) -> range:
        return range(self.lives)
