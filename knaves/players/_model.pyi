from knaves.engine._rules import Engine

class Model:
    """A game as the search and the trainer see it, under one set of rules. `_model.pxd` has what Cython may call."""

    engine: Engine
    unit: float
    yes_no_phases: int
    def __init__(self, engine: Engine) -> None: ...
    def row_counts(self, role: str) -> tuple[int, int]:
        """The sizes of the embedding tables of the network that has this name in `Networks`."""

    def blank_outcome(self) -> dict[str, int | list[int]]:
        """The struct in which a playout's outcome is recorded: its fields in order, all zeros."""

    def even_match(self) -> tuple[float, float]:
        """At the start of a match: a seat's chance of winning, and how much one unit of lead adds to it."""
