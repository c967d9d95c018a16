import re
from pathlib import Path

import pytest

import knaves
from knaves.games import GAMES

PAGE = (Path(__file__).parents[2] / "docs/bots/python.md").read_text(encoding="utf-8")
HEADINGS = {"knaves": "Knaves", "knaves13": "Knaves", "toepen": "Toepen", "knight": "A Knight, Rush"}
HEADINGS["rush"] = HEADINGS["knight"]


def described_fields(game):
    """Those that have a row of their own in the manual's table, under all games or under this one."""
    table, heading, names = PAGE.split("| games | field | meaning |")[1].split("\n\n")[0], "", set()
    for games, fields, meaning in re.findall(r"^\|(.*?)\|(.*?)\|(.*)\|$", table, re.MULTILINE):
        heading = games.strip() or heading
        if heading in ("all", HEADINGS[game]) and meaning.strip():
            names.update(re.findall(r"`(\w+)`", fields))
    return names


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_describes_every_field_that_a_bot_is_sent(game):
    sent = knaves.new_match(game, seed=1).view(0).to_dict()
    assert set(sent) - described_fields(game) == set()
    assert set(sent["events"][0]) <= set(re.findall(r"`(\w+)`", PAGE.split("## Events")[1].split("|")[0]))
