import json
import lzma

import pytest
from release_answers import CASES, RECORDED, answers


def differences(then, now, place=""):
    """In words, in the order of play. Fields that the release did not have are allowed."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "missing"), f"{place}, {name}" if place else name)
    elif isinstance(then, list) and isinstance(now, list) and then and isinstance(then[0], dict):
        for index, pair in enumerate(zip(then, now, strict=False)):
            yield from differences(*pair, f"{place}[{index}]")
        yield from differences(len(then), len(now), f"the number of {place}")
    elif json.dumps(then) != json.dumps(now):
        yield f"{place}: the release answered {then}, and now it is {now}"


@pytest.fixture(scope="module")
def recorded():
    return json.loads(lzma.decompress(RECORDED.read_bytes()))


@pytest.mark.parametrize("number", range(len(CASES)), ids=[f"{game}-{seed}" for game, _, seed in CASES])
def test_seeded_play_gives_the_answers_of_the_releases(recorded, number):
    now = answers(*CASES[number])
    if json.dumps(now["moves"]) == json.dumps(recorded[number]["moves"]):
        now["moves"] = recorded[number]["moves"] = None  # Far quicker than comparing them field by field.
    difference = next(differences(recorded[number], now), None)
    assert difference is None, f"{CASES[number]}: {difference}"


def test_a_difference_is_named_with_both_values():
    then = {"moves": [{"view 0": {"stake": 1}}, {"view 0": {"stake": 2}, "easy": "stay"}]}
    now = {"moves": [{"view 0": {"stake": 1, "new": 0}}, {"view 0": {"stake": 3}}]}
    assert list(differences(then, now)) == [
        "moves[1], view 0, stake: the release answered 2, and now it is 3",
        "moves[1], easy: the release answered stay, and now it is missing",
    ]
