"""The page in real Chromium."""

import os
import re
import time

import pytest
from served import CHROMIUM, DESKTOP, PHONE, Served, chromium
from terminal import write_settings

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed, so the page is not tested"
)
PLAYABLE = ".asking .hand .tile:not(.refused)"
RECORD_FLIGHTS = """
    window.flights = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        if (this.matches(".card")) flights.push(this.dataset.id);
        return animate.apply(this, how);
    };
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def served(home):
    write_settings(home, pace="instant", level="random", sound=False, house_rules={"toepen": {"max_deals": 1}})
    with Served(home) as served:
        yield served


@pytest.fixture
def tab(browser, served):
    """Opens a link. Any error on the page, and any request to somewhere else, fails the test."""
    contexts, trouble = [], []

    def open_tab(size=DESKTOP, link=None, **options):
        contexts.append(browser.new_context(**size, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: "Content Security" in message.text and trouble.append(message.text))
        page.on("request", lambda request: request.url.startswith(link or served.link) or trouble.append(request.url))
        page.set_default_timeout(60_000)
        page.add_init_script(RECORD_FLIGHTS)
        page.goto(link or served.link)
        page.wait_for_selector("h1")
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not trouble


def press(page, *labels):
    """By the button's own click, which is never taken for half of a double one."""
    for label in labels:
        page.get_by_role("button", name=label).first.dispatch_event("click")


def start(page, game):
    page.locator('.row[data-id="match"]').dispatch_event("click")
    page.get_by_role("heading", name="New match").wait_for()
    press(page, game)
    page.wait_for_selector(".hand .tile")


def test_seventeen_cards_fit_a_phone_and_each_takes_a_finger(tab):
    page = tab(PHONE, reduced_motion="reduce")
    start(page, "Knaves")
    reach = page.evaluate("""() => [...document.querySelectorAll(".hand .tile")].map((tile) => {
        const { x, y } = tile.getBoundingClientRect();
        return [[2, 2], [31, 2], [2, 40], [31, 40]].every(([dx, dy]) =>
            document.elementFromPoint(x + dx + 1, y + dy + 1)?.closest(".tile") === tile);
    })""")
    assert reach == [True] * 17
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]
    card = page.locator(PLAYABLE).nth(3)
    name = card.get_attribute("data-card")
    card.tap(position={"x": 10, "y": 10})
    page.get_by_role("button", name="Play card").tap()
    page.wait_for_selector(f'.hand [data-card="{name}"]', state="detached")
    assert page.evaluate("flights") == []


def test_the_keyboard_alone_plays_and_a_screen_reader_is_told(tab):
    page = tab()
    page.keyboard.press("m")
    page.get_by_role("heading", name="New match").wait_for()
    page.keyboard.press("Enter")
    page.wait_for_selector(PLAYABLE)
    page.keyboard.press("ArrowRight")
    page.wait_for_selector(".hand .tile:nth-child(2):focus")
    name = page.locator(":focus").get_attribute("aria-label")
    card = page.locator(":focus").get_attribute("data-card")
    assert " of " in name
    page.keyboard.press("Enter")
    page.keyboard.press("p")
    page.locator("[role=log]").get_by_text(f"You play {name}").wait_for()
    assert card in page.evaluate("flights")
    page.keyboard.press("?")
    page.get_by_role("dialog").wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("dialog").wait_for(state="hidden")


def test_a_reload_gives_the_same_hand_and_a_second_tab_takes_over(tab):
    first = tab(color_scheme="dark")
    start(first, "Knaves")
    hand = first.locator(".hand").aria_snapshot()
    first.reload()
    first.wait_for_selector(PLAYABLE)
    assert first.locator(".hand").aria_snapshot() == hand
    second = tab()
    first.get_by_text("open somewhere else").wait_for()
    assert second.locator(".hand").aria_snapshot() == hand
    colours = [page.evaluate("getComputedStyle(document.body).backgroundColor") for page in (first, second)]
    assert colours == ["rgb(22, 18, 42)", "rgb(244, 239, 250)"]
    press(first, "Open it here")
    second.get_by_text("open somewhere else").wait_for()


def test_the_second_half_of_a_double_click_does_not_answer_the_next_screen(tab):
    page = tab()
    box = page.get_by_role("button", name="Match", exact=True).bounding_box()
    click = """([x, y]) => document.querySelector(".row").dispatchEvent(
        new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }))"""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.evaluate(click, [box["x"], box["y"]])
    page.get_by_role("heading", name="New match").wait_for()
    page.clock.run_for(150)
    page.evaluate(click, [box["x"], box["y"]])
    press(page, "Back")
    page.get_by_role("button", name="Statistics").wait_for()
    assert page.get_by_role("button", name="Continue").count() == 0


def play_on(page, touch):
    """Gives one answer, with a real tap or click, if the page asks for any. Tells whether the match is over."""
    if page.get_by_role("button", name="Rematch").count():
        return True
    asked = page.evaluate("document.body.dataset.question")
    quiet = page.get_by_role("button", name=re.compile("^(Keep|Pass|Stay)"))
    if quiet.count():
        targets = [quiet]
    elif page.locator(".own .moving").count() and page.locator(PLAYABLE).count():
        targets = [page.locator(PLAYABLE).last, page.get_by_role("button", name="Play card")]
    else:
        return False
    page.clock.fast_forward(1000)  # Or it would be taken for a double click.
    for target in targets:
        target.tap() if touch else target.click()
    page.wait_for_selector(f'body:not([data-question="{asked}"])')
    return False


def test_two_people_play_a_match_from_a_desktop_and_a_phone_through_a_kill(tab, served, home):
    host = tab()
    press(host, "Invite friends")
    host.get_by_role("heading", name="Invite friends").wait_for()
    press(host, "Next: Game", "Next: Game")
    press(host, "Previous: Players", "Previous: Players")
    press(host, "Invite")
    host.get_by_role("textbox").fill("Ann")
    host.get_by_role("button", name="OK").click()
    host.get_by_role("img", name="QR code").first.wait_for()
    guest = tab(PHONE, host.locator("code").first.inner_text())
    guest.get_by_role("textbox", name="Your name").fill("<img src=x>")
    guest.get_by_role("button", name="OK").tap()
    press(guest, "Take a seat")
    host.get_by_role("heading", name="<img src=x>").wait_for()
    assert host.locator("img").count() == 0
    guest.wait_for_selector(".hand .tile")
    hand = guest.locator(".hand").aria_snapshot()

    served.kill()
    guest.get_by_text("The connection is lost").wait_for()
    with Served(home):
        for page in (host, guest):
            page.get_by_text("The connection is lost").wait_for(state="detached")
            page.clock.install()
        assert guest.locator(".hand").aria_snapshot() == hand
        deadline = time.monotonic() + 180
        while not all([play_on(host, touch=False), play_on(guest, touch=True)]):
            assert time.monotonic() < deadline
            host.wait_for_timeout(50)
        results = [page.locator(".question").inner_text() for page in (host, guest)]
    assert sorted("You win" in result for result in results) == [False, True]
    assert len(set(filter(None, guest.evaluate("flights")))) == 8
