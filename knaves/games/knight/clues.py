"""The name under which the game's description lists its hidden outcomes."""

from knaves.games.knight.hidden_outcomes import KnightHiddenOutcomes

KnightClues = KnightHiddenOutcomes
