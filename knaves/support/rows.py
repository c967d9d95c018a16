"""A result as the Python interface gives it."""

from typing import Any


class ResultRow(dict[str, Any]):
    """One object of a command's JSON. Its fields are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]
