"""The table of limits in the manual is the code's."""

from pathlib import Path

import pytest

from knaves.engine.options import MAX_DEALS
from knaves.matches import from_text, match, written
from knaves.solver import measures, notation
from knaves.solver import solving as solver
from knaves.studies import packs, proof_checker
from knaves.support import files, jsontext

PAGE = Path(__file__).parents[2] / "docs" / "analysing" / "limits.md"
LIMITS = {
    "a record, pack or proof file": files.MAX_FILE_BYTES >> 20,
    "a position, or a line of a file of positions": files.MAX_LINE_LENGTH,
    "JSON nesting": jsontext.MAX_NESTING,
    "JSON lists and objects": jsontext.MAX_CONTAINERS,
    "JSON keys and values, counted by commas and colons": jsontext.MAX_VALUES,
    "a JSON number": jsontext.MAX_DIGITS,
    "a seed": match.SEED_BITS,
    "deals in a record": MAX_DEALS,
    "actions in a deal": written.MAX_DEAL_ACTIONS,
    "reshuffles in a deal": written.MAX_RESHUFFLES,
    "lines in a record as text": from_text.MAX_LINES,
    "a line of such a record": from_text.MAX_LINE_LENGTH,
    "studies in a pack": packs.MAX_STUDIES,
    "lines in a text pack": packs.MAX_LINES,
    "positions in a proof": proof_checker.MAX_PROOF_POSITIONS,
    "cards a hand in a position": notation.MAX_CARDS,
    "cards a hand for decision states and choice depth": measures.MAX_CARDS,
    "threads of a search": solver.MAX_THREADS,
}


@pytest.mark.parametrize(("name", "limit"), LIMITS.items())
def test_the_manual_states_the_limit(name, limit):
    assert f"| {name} | {limit:,} " in PAGE.read_text(encoding="utf-8")
