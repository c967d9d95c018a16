from collections.abc import Sequence

PHASES: tuple[str, ...]
NO_ACTION: int
YES_ACTION: int

class Thinker:
    def __init__(
        self,
        seat: int,
        dealer: int,
        lives_left: Sequence[int],
        deals_to_come: int,
        max_deals: int,
        weights: bytes | None = None,
    ) -> None:
        """With a network's weights, it expects all three to play as that does; without, as the plain model does."""

    def receive(self, hand: int) -> None:
        """The seat's own new hand."""

    def hear_tens(self, seat: int, tens: int) -> None: ...
    def hear_jacks(self, seat: int, jacks: int) -> None: ...
    def see(self, action: int) -> None:
        """The next action of any seat, other than a challenge or a signal."""

    def see_challenge(self, discards: int) -> None: ...
    def expect_habit(self, seat: int, phase: int, yes: float, no: float) -> None:
        """How often the seat answers yes, and no, to the question of one of PHASES whatever it holds."""

    def state(self) -> tuple[str, int, tuple[int, ...], list[int]]:
        """The phase, the seat to move, the lives left, and this seat's legal actions."""

    def imagine(self, seed: int) -> list[int] | None:
        """The three hands of one world, as the search deals it; None where that attempt runs out of cards."""

    def choose(self, work: int, seed: int) -> tuple[int, float]:
        """An action, and the share of playouts in which the seat lost no more lives in this deal."""
