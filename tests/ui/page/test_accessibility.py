"""axe-core finds nothing on any kind of screen. bench/page/fit.py --axe goes through every menu and table."""

import pytest
from accessibility import menu_frames, violations
from frames import SCREENS
from geometry import open_still_page, played_frames


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    """One of each shape: pages by their kinds of block, and tables by their props."""
    played = [played_frames(tmp_path_factory.mktemp("home"), table, seed=1) for table in ("toepen for eight", "rush")]
    shapes = {}
    for frame in [*menu_frames(tmp_path_factory.mktemp("home"), depth=1), *played[0], *played[1]]:
        body = frame["layers"][-1]["scene"]["body"]
        if body["type"] == "Page":
            shape = body["dialog"], body["cover"], *sorted({block["type"] for block in body["blocks"]})
        else:
            shape = body["staging"]["setting"], bool(body["staging"]["sheet"]), bool(body["seats"][1]["cards"])
        shapes[shape] = frame
    return list(shapes.values())


@pytest.mark.parametrize(("screen", "scheme", "first"), [("phone", "light", 0), ("desktop", "dark", 1)])
def test_axe_finds_nothing(browser, frames, screen, scheme, first):
    page = open_still_page(browser, {**SCREENS[screen], "color_scheme": scheme}, frames[0])
    assert len(frames) >= 8
    assert [fault for frame in frames[first::2] for fault in violations(page, frame)] == []


def test_axe_finds_a_button_without_a_name(browser, frames):
    page = open_still_page(browser, SCREENS["phone"], frames[0])
    page.evaluate("document.body.append(document.createElement('button'))")
    assert any("button-name" in fault for fault in violations(page, frames[-1]))
