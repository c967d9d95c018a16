from collections.abc import Sequence

MOST_DEAL_POINTS: int

class Thinker:
    """Sets of cards are bit sets. A move is a card's code and a choice, numbered as in rules.pxi."""

    def __init__(self, rush: bool, hand: int, pile: int, unseen: int, playable: int, fixed_type: int) -> None: ...
    def expect_rival(self, known: int, hidden: Sequence[int]) -> None:
        """The rival's known cards, and what each of its others may be, the narrowest first."""

    def imagine(self, seed: int) -> int:
        """The rival's hand in one world, as the search deals it."""

    def after(self, card: int, choice: int) -> tuple[int, int, int, int, int]:
        """What could be played after a move, whose turn it is, the rival's cards, the stock's, and the points won."""

    def choose(
        self, moves: Sequence[tuple[int, int]], policy: bytes, worths: bytes, work: int, seed: int
    ) -> tuple[int, float]:
        """The place of the best move, and the share of its playouts that won the deal.

        `policy` is a Policy. `worths` are doubles, one for each result from -MOST_DEAL_POINTS to MOST_DEAL_POINTS.
        """
