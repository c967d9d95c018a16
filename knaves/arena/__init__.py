"""Plays computer players against each other, with the seats rotated over the same deals."""

from knaves.arena.entrants import Entrant, find_entrant
from knaves.arena.scores import Score, tally
from knaves.arena.tournament import Outcome, PlayerFault, Tournament

__all__ = ["Entrant", "Outcome", "PlayerFault", "Score", "Tournament", "find_entrant", "tally"]
