"""The table, the question and the whole hand are in view together. bench/page/fit.py checks many more frames."""

import pytest
from frames import SCREENS
from geometry import TABLES, hardest, layout_faults, open_still_page, played_frames, with_largest_hand

from knaves.engine.cards import DECK
from knaves.support.language import languages

# Between them, these have every kind of seating, prop and question, with these seeds.
TIGHTEST = {"thirteen cards": 1, "café": 1, "toepen for eight": 3, "a knight": 3, "a hoarded hand": 1}


@pytest.fixture(scope="module", params=languages())
def tables(tmp_path_factory, request):
    played = {
        table: played_frames(tmp_path_factory.mktemp("home"), table, seed, request.param)
        for table, seed in TIGHTEST.items()
    }
    tables = {table: hardest(frames) for table, frames in played.items()}
    tables["the largest hand"] = [with_largest_hand(frame, DECK[:51]) for frame in tables["a knight"][:3]]
    return tables


def test_the_frames_reach_the_phases_that_are_hard_to_fit(tables):
    scenes = [frame["layers"][-1]["scene"] for frames in tables.values() for frame in frames]
    asked = {answer["id"].partition(":")[0] for scene in scenes for answer in scene["answers"] if answer["enabled"]}
    assert asked >= {"knock", "fold", "exchange", "challenge", "call", "revoke", "bare", "rank", "next_deal", "next"}
    assert max(sum(map(bool, scene["body"]["centre"]["tiles"])) for scene in scenes) >= 6
    assert set(TIGHTEST) <= set(TABLES)


@pytest.mark.parametrize("screen", SCREENS)
def test_everything_is_in_view_and_no_button_takes_a_costly_ones_place(browser, tables, screen):
    page = open_still_page(browser, SCREENS[screen], tables["café"][0])
    # The roomier screens get a third of the frames.
    step = 1 if screen in ("short phone", "sideways phone") else 3
    faults = {table: list(layout_faults(page, frames[::step])) for table, frames in tables.items()}
    assert faults == {table: [] for table in tables}


def test_a_window_that_is_too_small_is_found_out(browser, tables):
    page = open_still_page(browser, {"viewport": {"width": 280, "height": 400}}, tables["café"][0])
    assert any("overlaps" in fault for fault in layout_faults(page, tables["toepen for eight"][:3]))
