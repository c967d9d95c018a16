"""The name under which the game's description lists its hidden outcomes."""

from knaves.games.toepen.hidden_outcomes import ToepenHiddenOutcomes

ToepenClues = ToepenHiddenOutcomes
