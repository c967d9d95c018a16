"""The WebAssembly build plays and searches exactly as the installed package does."""

import json
from functools import partial
from pathlib import Path

import pytest
from thinking import Thinker

import knaves

PINNED = Path(__file__).parents[2] / "tests" / "players" / "test_pinned_actions.py"
# The browser has no pytest, of which that file needs only the decorator.
WITHOUT_PYTEST = """
import sys, types
sys.modules["pytest"] = types.SimpleNamespace(mark=types.SimpleNamespace(parametrize=lambda *_: lambda test: test))
"""


@pytest.fixture
def thinker(phone):
    return Thinker(phone.tab("/").page)


def test_every_pinned_action_is_the_native_one(thinker):
    pins, source = json.loads(PINNED.with_name("pinned_actions.json").read_text()), WITHOUT_PYTEST + PINNED.read_text()
    assert {case: thinker.call(source, "answers", case) for case in pins} == pins


def test_the_solver_visits_the_native_nodes_in_little_memory(thinker):
    positions = [line for cards in (4, 9, 13) for line in knaves.deal("knaves", count=8, cards=cards, seed=cards)]
    positions += knaves.deal("toepen", count=4, seed=1)
    for number, position in enumerate(positions):
        # Each set of options keeps a solver of its own. With 1 MB, the table fills and is cleared.
        task = partial(
            knaves.solve, position, moves=True, max_nodes=2_000_000 + number, memory=1 if number % 2 else None
        )
        assert thinker.perform(task)._replace(seconds=0) == task()._replace(seconds=0)
    heap = thinker.call("import js, pyodide_js\ndef size(): return pyodide_js._module.HEAPU8.length", "size")
    assert heap < 100 * 2**20
