"""A view as text, for OpenSpiel's information states and observations and for rendering."""

from dataclasses import fields
from functools import lru_cache

from knaves.engine.events import Event
from knaves.engine.view import View
from knaves.support.errors import NotationError
from knaves.support.text import quoted

RENDER_MODES = ["ansi", "human"]
_NOT_ON_THE_TABLE = frozenset({"game", "rules", "deal_events", "past_events", "sampler"})


def history_text(view: View) -> str:
    """Everything that the seat has seen, a deal to a line. Two views are equal exactly when their texts are."""
    return "\n".join([f"seat {view.seat}", *map(_deal_text, (*view.past_events, view.deal_events))])


def table_text(view: View) -> str:
    """What the seat sees now, a field of the view to a line."""
    names = [field.name for field in fields(view) if field.name not in _NOT_ON_THE_TABLE]
    return "\n".join([f"{name}: {_value_text(getattr(view, name))}" for name in names])


def check_render_mode(mode: str | None) -> None:
    if mode is not None and mode not in RENDER_MODES:
        raise NotationError(f"the render mode is 'ansi', 'human' or None, not {quoted(mode)}")


def rendered(view: View, mode: str | None) -> str | None:
    """What an environment's `render` does: `human` prints the table, and `ansi` returns it."""
    if mode == "human":
        print(table_text(view), end="\n\n")
    return table_text(view) if mode == "ansi" else None


def _value_text(value: object) -> str:
    if isinstance(value, tuple) and value:
        return (" | " if isinstance(value[0], tuple) else " ").join(map(_value_text, value))
    return "-" if value in (None, ()) else str(value)


@lru_cache(maxsize=256)
def _deal_text(events: tuple[Event, ...]) -> str:
    return ", ".join(map(_event_text, events))


@lru_cache(maxsize=4096)
def _event_text(event: Event) -> str:
    words = [event.action] if event.action else [event.kind, *event.cards, *map(str, event.values), event.text]
    return " ".join(words if event.seat is None else [str(event.seat), *words]).rstrip()
