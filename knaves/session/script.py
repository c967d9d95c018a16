"""A deal in which the seats follow a script, as in a guided first deal."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from knaves.engine.events import Event
from knaves.games.deal import Deal
from knaves.matches.replaying import unspoken_action


class ScriptedAction(Protocol):
    @property
    def seat(self) -> int: ...

    @property
    def action(self) -> str: ...


def actions_done(script: Sequence[ScriptedAction], events: Iterable[Event]) -> int:
    """How many of the script's actions have been taken."""
    done = 0
    for event in events:
        done += done < len(script) and (event.seat, event.action) == (script[done].seat, script[done].action)
    return done


def scripted_action(script: Sequence[ScriptedAction], deal: Deal[Any], *, for_person: bool) -> str | None:
    """What the seat to move does while the script lasts. A person takes their own line, but passes on the way to it."""
    if not script or (done := actions_done(script, deal.events)) == len(script):
        return None
    if script[done].seat == deal.to_move and script[done].action in deal.legal:
        return None if for_person else script[done].action
    return unspoken_action(deal.legal) or (None if for_person else deal.legal[0])
