"""What people in company may look back on: the finished deals, with nothing that tells of any other."""

from typing import Any

from knaves.matches.match import Match
from knaves.matches.records import load_match


def finished_record(match: Match) -> dict[str, Any]:
    """Until the match is over, this leaves out the deal in play and the seed, which gives all the cards to come.

    >>> from knaves import new_match
    >>> record = finished_record(new_match("knaves", seed=7))
    >>> record["deals"], "seed" in record
    ([], False)
    """
    record = match.record()
    if not match.winners:
        record["deals"] = record["deals"][: len(match.past_deals)]
        del record["seed"]
    return record


def finished_deals(match: Match) -> Match:
    """A match for a review. If a deal follows the finished ones, its cards have nothing to do with the real one's."""
    return match if match.winners else load_match(finished_record(match))
