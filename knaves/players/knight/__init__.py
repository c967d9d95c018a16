"""The computer players of A Knight and Rush Knight.

`easy` follows rules of thumb. `normal` and `expert` deal the rival's hand to fit the events, and play every move out
with a policy learned by self-play. They differ in how long they go on.
"""

from knaves.games.knight import KnightView
from knaves.players.base import Hint
from knaves.players.knight import easy
from knaves.players.knight.knowledge import RivalHand
from knaves.players.knight.reasons import reason
from knaves.players.knight.thinking import informed, real_choices, search


def choose(view: KnightView, level: str, seed: int) -> str:
    if level == "easy":
        return easy.choose(view)
    choices = real_choices(view)
    if len(choices) == 1:
        return choices[0]
    return search(view, informed(view, RivalHand(view)), level, seed).action


def hint(view: KnightView, seed: int) -> Hint:
    if view.legal == ("draw",):
        return Hint("draw", "None of your cards can be played.")
    rival = RivalHand(view)
    decision = search(view, informed(view, rival), "normal", seed)
    return Hint(decision.action, reason(view, rival, decision))
