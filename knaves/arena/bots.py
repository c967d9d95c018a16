"""What names a user's bot, and how its mistakes are reported."""

from typing import Any, NamedTuple

EXEC_PREFIX = "exec:"
DEFAULT_MOVE_LIMIT = 10


class Bot(NamedTuple):
    """All that a process needs in order to load a user's bot."""

    name: str  # `module:name` or `exec:COMMAND`
    arguments: dict[str, Any]  # The keyword arguments of a `module:name`.
    folder: str  # The current folder of the command that named it.
    move_limit: float  # The seconds after which it counts as hung.
    token: str  # A random text, which keeps different entrants and tournaments from sharing a process.


class PlayerError(Exception):
    """What a player did wrong, in words that follow its name, such as "exited with status 3"."""
