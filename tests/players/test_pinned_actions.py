"""Every level's actions, pinned so that a compiler or a processor that plays differently is noticed.

After training, or a change to the search, `python tests/players/test_pinned_actions.py` writes the pins again.
"""

import json
from pathlib import Path

import pytest

import knaves
from knaves.games import GAMES
from knaves.games.toepen import CAFE
from knaves.players import LEVELS, search
from knaves.players._network import Network
from knaves.players.advice import advise
from knaves.players.families import networks_of
from knaves.players.settings import Networks

PINS = Path(__file__).with_name("pinned_actions.json")
TABLES = {game: (game, {}) for game in GAMES} | {"cafe": ("toepen", CAFE)}
CASES = [f"{table} {level}" for table in TABLES for level in (*LEVELS, "advice")]


def answers(case):
    """The level has seat 0, against `easy`. Advice is pinned with its figures, which show the least difference."""
    table, level = case.split()
    game, rules = TABLES[table]
    match, found = knaves.new_match(game, 7, rules), []
    while match.to_move is not None and len(found) < {"advice": 4, "expert": 12}.get(level, 40):
        view = match.view(match.to_move)
        if view.seat == 0 and level == "advice":
            found.append(str([each[:5] for each in advise(view, work=2000)[:2]]))
        match.play(action := knaves.computer("easy" if view.seat or level == "advice" else level, 1).choose(view))
        if view.seat == 0 and level != "advice":
            found.append(action)
    return " ".join(found)


@pytest.mark.parametrize("case", CASES)
def test_the_same_seed_and_view_give_the_same_action(case):
    assert answers(case) == json.loads(PINS.read_text())[case]


@pytest.mark.parametrize("bits", [128, 256])
def test_narrower_vectors_give_the_same_figures(bits, monkeypatch):
    def narrower(usual):
        network = Network(usual.option_rows, usual.wide_rows, bits)
        network.parameters[:] = usual.parameters
        return network

    networks = Networks(*(usual and narrower(usual) for usual in networks_of("knaves")))
    monkeypatch.setattr(search, "networks_of", lambda name: networks)
    assert answers("knaves advice") == json.loads(PINS.read_text())["knaves advice"]


if __name__ == "__main__":
    PINS.write_text(json.dumps({case: answers(case) for case in CASES}, indent=0) + "\n")
