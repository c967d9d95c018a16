from collections.abc import Sequence
from typing import Any

from knaves.engine._observation import Encoder
from knaves.players._casual import CasualPlayer

def starting_scores(seed: int, ranges: Sequence[range]) -> list[int]:
    """Each seat's score at the start of the episode with this seed, drawn evenly from its range."""

class Games:
    """`count` episodes, each dealt as `new_match` deals its seed. One thread at a time may call it."""

    def __init__(
        self,
        encoder: Encoder,
        *,
        whole_match: bool,
        first_dealer: int | None,
        score_ranges: Sequence[range],
        count: int,
        threads: int,
        casual: CasualPlayer | None,
        casual_seats: Sequence[int],
    ) -> None:
        """Every game must be started before anything else is called. `step` plays the turns of `casual_seats`."""
    def start(self, game: int, seed: int) -> None: ...
    def episode(self, game: int) -> tuple[int, list[int]]:
        """The seed of the game's episode, and its action numbers so far."""
    def first_illegal(self, actions: Any) -> int | None:
        """The first game whose action is not in its latest mask. The actions are an array of 64-bit integers."""
    def take(self, game: int, action: int) -> None:
        """Takes one action, which must be legal, in one game."""
    def step(self, actions: Any, observations: Any, masks: Any, seats: Any, done: Any, rewards: Any) -> None:
        """Takes actions that `first_illegal` has passed, or None, and fills the arrays. The last two must be zeros."""
