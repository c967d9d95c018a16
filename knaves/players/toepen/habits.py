"""What each seat has answered in the latest deals, from which the networks judge its habits."""

from collections.abc import Sequence

from knaves.engine._sampler import Sampler
from knaves.engine.evidence import Shuffle
from knaves.games.toepen import ToepenView
from knaves.players.settings import Assumptions

REMEMBERED_DEALS = 20
# The phase of each yes, and of each no but a pass, whose event names its own phase.
_YES_PHASES = {"exchange": "exchange", "challenge": "challenge", "knock": "knock", "fold": "answer"}
_NO_PHASES = {"keep": "exchange", "stay": "answer"}


def assumptions(view: ToepenView, evidence: Sequence[Shuffle]) -> Assumptions:
    answers = [
        (event.seat, phase, event.kind in _YES_PHASES)
        for events in view.past_events[-REMEMBERED_DEALS:]
        for event in events
        if event.action
        and event.seat is not None
        and (phase := _YES_PHASES.get(event.kind) or _NO_PHASES.get(event.kind, event.text))
    ]
    return Assumptions(Sampler(evidence), answers=answers)
