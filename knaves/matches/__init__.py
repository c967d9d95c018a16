"""Deals in sequence, their records, and matches that fit a view."""

import copyreg

from knaves.matches.match import Match
from knaves.matches.records import load_match
from knaves.matches.rewinding import RewoundMatch
from knaves.matches.sampling import sample

# Sampling and loading are built on Match, so they are attached to it here to avoid a circular import.
Match.sampler = sample
for _kind in (Match, RewoundMatch):
    copyreg.pickle(_kind, lambda match: (load_match, (match.record(),)))
