"""The name under which the game's description lists its hidden outcomes."""

from knaves.games.knaves.hidden_outcomes import KnavesHiddenOutcomes

KnavesClues = KnavesHiddenOutcomes
