import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, TypedDict

import pytest

from knaves.support.errors import NotationError
from knaves.support.structure import structure, unstructure


class Due(NamedTuple):
    rights: int = 0
    day: date | None = None


class Point(TypedDict):
    x: int


@dataclass(frozen=True)
class Sample:
    count: int
    share: float = 0.0
    on: bool | None = None
    kind: Literal["match", 1] = "match"
    names: Sequence[str] = ()
    scores: tuple[int, ...] = ()
    pair: tuple[int, str] = (0, "")
    either: int | str = 0
    dues: Mapping[str, Due] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)
    anything: dict[str, Any] = field(default_factory=dict)
    inner: "Sample | None" = None

    def __post_init__(self):
        if self.count < 0:
            raise ValueError("the count is negative")


def test_a_value_comes_back_from_its_json():
    dues = {"a": Due(2, date(2026, 1, 2))}
    sample = Sample(1, 0.5, True, 1, ("A",), (3,), (1, "b"), "c", dues, [{"x": 1}], {"k": [None]}, Sample(2))
    data = unstructure(sample)
    assert data == json.loads(json.dumps(data))
    assert data["dues"] == {"a": {"rights": 2, "day": "2026-01-02"}}
    assert structure(data | {"unknown": 1}, Sample) == sample


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"count": "3"}, "count: '3' is not a whole number"),
        ({"count": True}, "count: .* is not a whole number"),
        ({"count": 3.0}, "count: .* is not a whole number"),
        ({"count": -1}, "^the count is negative"),
        ({"share": float("nan")}, "share: .* is not a number"),
        ({"share": 10**400}, "share: .* is not a number"),
        ({"on": 1}, "on: .* is not true or false"),
        ({"kind": True}, "kind: .* is not one of 'match', 1"),
        ({"names": "Anna"}, "names: 'Anna' is not a list"),
        ({"scores": [1, None]}, r"scores\[1\]: .* is not a whole number"),
        ({"pair": [1]}, "pair: it must have 2 items"),
        ({"either": True}, "either: "),
        ({"dues": [["a", {}]]}, "dues: .* is not an object"),
        ({"dues": {"a": {"day": 3}}}, r"dues\['a'\].day: .* is not text"),
        ({"points": [{}]}, r"points\[0\].x: it is missing"),
        ({"inner": {}}, "inner.count: it is missing"),
        ({"inner": []}, "inner: .* is not an object"),
    ],
)
def test_nothing_is_coerced_and_the_field_is_named(change, message):
    with pytest.raises(NotationError, match=message):
        structure({"count": 1} | change, Sample)


def test_importing_does_not_load_cattrs():
    code = "import sys, knaves.support.structure; sys.exit('cattrs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
