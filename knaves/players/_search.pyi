from array import array
from collections.abc import Collection, Mapping

from knaves.engine.standing import Layout
from knaves.players._worlds import Worlds
from knaves.players.settings import RaceSettings

REPLAYABLE_WORLDS: int

class Search:
    """One decision. The race runs without the GIL, and the methods below it report on the actions that were raced."""

    def __init__(self, worlds: Worlds) -> None: ...
    def options(self) -> dict[str, float | None]:
        """The actions worth searching, with the policy's scores if the policy plays this phase."""

    def representative(self, action: str) -> str:
        """The action that is raced in place of a legal one: an equivalent option, or else the action itself."""

    def race(
        self, priors: Mapping[str, float], settings: RaceSettings, measured_only: Collection[str] = ()
    ) -> dict[str, dict[str, float]]:
        """For each action, the fields of `knaves.players.search.RaceResult`. Priors are values.

        The actions that are `measured_only` are played in the fewest worlds allowed, and cannot lead.
        """

    def means(self, action: str) -> tuple[float, float]:
        """The chance of winning the match, and the deal's points, over all the action's worlds."""

    def compare(self, one: str, other: str) -> dict[str, float]:
        """The fields of a `ValueGap`: one action's results less the other's, in the worlds of both."""

    def seat_chances(self) -> list[float]:
        """Each seat's mean chance of winning the match, over all playouts."""

    def outcomes(self, action: str) -> array[int]:
        """The recorded outcomes of the action's first playouts, one `Model.blank_outcome` after another."""

    def layout(self, world: int) -> Layout:
        """The cards of one of the first REPLAYABLE_WORLDS worlds."""

    def line(self, world: int, action: str) -> tuple[str, ...]:
        """The action's playout in that world, from the action itself on."""
