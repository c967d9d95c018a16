"""The score sheet in real Chromium, on a phone."""

import pytest
from frames import SCREENS, Tour, open_page, show

from knaves.sheets.keeper import new_sheet
from knaves.support.language import languages
from knaves.ui.sheets.opening import sheet_for

NAMES = ["Anna", "Bram", "<b>Cato</b>", "Daan", "Eva", "Floor", "Jan Pieter de Groot", "Hanna"]
# The buttons of the board that are smaller than a finger, cut off, or under something else.
UNREACHABLE = """() => [...document.querySelectorAll(".scoreboard button")].filter((button) => {
  const { x, y, width, height, right, bottom } = button.getBoundingClientRect();
  const isOnTop = button.contains(document.elementFromPoint(x + width / 2, bottom - 6));
  return width < 43 || height < 43 || x < 0 || y < 0 || right > innerWidth || !isOnTop;
}).map((button) => button.textContent)"""
# The labels of one word that run over two lines.
BROKEN_WORDS = """() => [...document.querySelectorAll(".button .label")].filter((label) => {
  const range = document.createRange();
  range.selectNodeContents(label);
  const tops = new Set([...range.getClientRects()].map(({ top }) => top));
  return /^\\p{L}+$/u.test(label.textContent) && tops.size > 1;
}).map((label) => label.textContent)"""


@pytest.fixture(scope="module")
def phone(browser):
    return open_page(browser, **SCREENS["phone"], reduced_motion="reduce")


def tour(home, game, players, language="en"):
    return Tour(home, lambda app: sheet_for(app, new_sheet(game, NAMES[:players], {})), language=language)


@pytest.mark.parametrize(
    ("game", "players", "taps"),
    [
        *[("toepen", players, ["win:1", "knock:0", "fold:1"][:players]) for players in (2, 4, 6, 8)],
        ("knaves", 3, ["tricks:6"]),
        ("knight", 2, ["out:0", "rank:K"]),
    ],
)
@pytest.mark.parametrize("language", languages())
def test_every_target_is_in_view_and_large_enough(home, phone, game, players, taps, language):
    show(phone, tour(home, game, players, language).press(*taps))
    phone.wait_for_selector(f'html[lang="{language}"]', state="attached")
    assert phone.evaluate(BROKEN_WORDS) == []
    assert phone.locator(".scorecard").count() == players
    assert phone.evaluate(UNREACHABLE) == []


def test_a_quiet_deal_is_one_tap(home, phone):
    sheet = tour(home, "toepen", 3)
    show(phone, sheet.frames[-1])
    phone.get_by_text("<b>Cato</b>").tap()
    sheet.send(**phone.evaluate("sent.at(-1)"))
    show(phone, sheet.frames[-1])
    assert phone.locator(".scorecard .total").all_inner_texts() == ["1", "1", "0"]


def test_miscounted_tricks_are_put_right_by_tapping_the_player(home):
    sheet = tour(home, "knaves", 3)
    sheet.press("tricks:6", "tricks:6", "tricks:6")
    assert sheet.scene["message"] == "The tricks add up to 18, but a deal has 17."
    sheet.press("tricks_of:1", "tricks:5")
    assert sheet.scene["question"] == "Who took J♥?"
