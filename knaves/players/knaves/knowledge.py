"""What the events of a deal tell a seat about the cards that it cannot see."""

from knaves.games.knaves.evidence import ALL_CARDS, Knowledge, read_knowledge

__all__ = ["ALL_CARDS", "Knowledge", "read_knowledge"]
