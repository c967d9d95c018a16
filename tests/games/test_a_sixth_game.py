"""Adds a game from outside the package, with its rules alone: the files are those shown in the manual."""

import importlib
import os
import pickle
import subprocess
import sys

import pytest
from deals import wander
from manual import ROOT, blocks

import knaves
from knaves.games import GAMES


@pytest.fixture(scope="module", autouse=True)
def whist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whist")
    for name, _, text in blocks(ROOT / "docs" / "developing" / "adding-a-game.md"):
        if name:
            (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "build_whist.py", "build_ext", "--inplace"]
    subprocess.run(command, cwd=folder, env={**os.environ, "CFLAGS": "-O0"}, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setitem(GAMES._all, "whist", importlib.import_module("whist").WHIST)
        yield


@pytest.mark.parametrize("players", [2, 4])
def test_it_plays_records_replays_and_samples(players):
    match, other_hands = knaves.new_match("whist", seed=1, rules={"players": players, "max_deals": 3}), 0
    for count, _ in enumerate(wander(match, 1)):
        view = match.view(count % players)
        sample = view.sample(count)
        assert sample.view(view.seat) == view
        other_hands += sample.deal.hands != match.deal.hands
    assert sum(match.scores) == sum(3 if deal["actions"][0] == "high" else -3 for deal in match.record()["deals"])
    assert {match.scores[seat] for seat in match.winners} == {max(match.scores)}
    assert other_hands > 3 * players
    for again in (knaves.load_match(match.record()), pickle.loads(pickle.dumps(match))):
        assert again.view(0) == match.view(0)


def test_its_words_are_read_and_refused_like_any_others():
    match = knaves.load_match("whist players=2 \n deal AK.A.. QJ.K.. \n 0 Low, AS")
    assert (match.view(1).worth, match.view(1).trick) == (-1, ("AS",))
    assert knaves.computer("random").choose(match.view(1)) in ("QS", "JS")
    for action, reason in (("AC", "you do not hold AC"), ("kh", "you must follow spades"), ("High", "is QS or JS")):
        with pytest.raises(knaves.IllegalActionError, match=reason):
            match.play(action)
