from dataclasses import asdict

import pytest

from knaves import KnavesError
from knaves.games import GAMES, Catalogue


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_part_that_a_game_names_can_be_loaded(game):
    named = [part for part, path in asdict(game.parts).items() if path]
    assert {"rules", "deal"} < set(named)
    assert all(game.load(part) is not None for part in named)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no_such_module:GAME", "no_such_module:GAME cannot be loaded: No module named"),
        ("math:pi", "math:pi must be a Game"),
        ("knaves.games:_TOEPEN", "with a name of its own"),
    ],
)
def test_a_faulty_added_game_is_named_and_leaves_our_own_playable(tmp_path, monkeypatch, target, cause):
    installed = tmp_path / "faulty-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[knaves.games]\nfaulty = {target}\n")
    monkeypatch.syspath_prepend(tmp_path)
    games = Catalogue()
    assert games["toepen"].title == "Toepen"
    with pytest.raises(KnavesError, match=cause):
        list(games)
