"""The files of the networks' weights."""

import subprocess
import sys
import zlib
from importlib.resources import files

import pytest

from knaves.players.families import blank_network, network_of

FAMILIES = ["knaves", "toepen", "knight"]
FIRST_MOVE = """
import pathlib, sys, knaves

def print_family(event, arguments):
    if event == "open" and str(arguments[0]).endswith(".bin"):
        print(pathlib.Path(arguments[0]).parent.name)

sys.addaudithook(print_family)
match = knaves.new_match(sys.argv[1], seed=1)
knaves.computer("normal").choose(match.view(match.to_move))
"""


@pytest.mark.parametrize("family", FAMILIES)
def test_a_familys_weights_are_a_small_download(family):
    stored = [path.read_bytes() for path in files(f"knaves.players.{family}").iterdir() if path.name.endswith(".bin")]
    assert 0 < sum(len(zlib.compress(each)) for each in stored) <= 1_500_000


@pytest.mark.parametrize("family", FAMILIES)
def test_a_game_reads_only_its_own_weights(family):
    opened = subprocess.check_output([sys.executable, "-c", FIRST_MOVE, family], text=True)
    assert set(opened.split()) == {family}


def test_weights_are_read_as_they_were_written_and_a_short_file_is_refused():
    policy, copy = network_of("knight", "policy"), blank_network("knight", "policy")
    copy.read(policy.to_bytes())
    assert copy.parameters == policy.parameters
    with pytest.raises(ImportError, match="damaged"):
        copy.read(policy.to_bytes()[:-2])
