"""A tap does what it was aimed at. The page is shown real frames, and the tests read what it sends."""

import pytest
from frames import SCREENS, Tour, open_page, show

from knaves.ui.screens.match import start_match

RECORD_SOUND_AND_MOTION = """() => {
    Object.assign(window, { moved: [], tones: 0 });
    const [animate, start] = [Element.prototype.animate, AudioScheduledSourceNode.prototype.start];
    Element.prototype.animate = function (...how) { moved.push(this.className); return animate.apply(this, how) };
    OscillatorNode.prototype.start = function (...when) { tones += 1; return start.apply(this, when) };
}"""
FREEZE_MOTION = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        return Object.assign(animate.apply(this, how), { playbackRate: 0 });
    };
}"""


class Player:
    """Joins the page to a tour. The page's clock stands still, so a test decides how quickly taps follow each other."""

    def __init__(self, page, tour):
        self.page, self.tour, self.sent = page, tour, []
        page.evaluate("() => { window.now = 0; performance.now = () => window.now }")
        show(page, tour.frames[-1])

    def wait(self, milliseconds=1000):
        self.page.evaluate(f"window.now += {milliseconds}")

    def spot(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + min(14, box["width"] / 2), box["y"] + min(20, box["height"] / 2)

    def relay(self):
        for message in self.page.evaluate("sent.splice(0)"):
            self.sent.append(message.get("run") or message["key"])
            self.tour.send(**message)
            show(self.page, self.tour.frames[-1])

    def tap(self, target, after=1000):
        self.wait(after)
        self.page.touchscreen.tap(*(self.spot(target) if isinstance(target, str) else target))
        self.relay()

    def drag(self, selector, by):
        (x, y), mouse = self.spot(selector), self.page.mouse
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + by[0], y + by[1], steps=3)
        mouse.up()
        self.relay()

    def hand(self, which=""):
        return self.page.locator(f".hand .tile{which}").evaluate_all("(all) => all.map((tile) => tile.dataset.card)")


@pytest.fixture
def sit(browser, home):
    pages, errors = [], []

    def sit(game=None, rules=None, levels=(), motion="reduce", **settings):
        first = game and (lambda app: start_match(app, game, seed=5, rules=rules, levels=levels))
        pages.append(open_page(browser, **SCREENS["phone"], reduced_motion=motion))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return Player(pages[-1], Tour(home, first, **settings))

    yield sit
    for page in pages:
        page.close()
    assert not errors


def test_a_newcomer_is_offered_the_guided_deal_and_holds_cards_after_two_taps(sit):
    player = sit()
    assert player.page.locator(".poster").count() == 5
    player.tap(".play")
    assert player.page.get_by_role("button", name="Guided deal").is_visible()
    player.tap('dialog [data-id="play"]')
    assert player.page.get_by_role("region", name="Your hand").get_by_role("button").count() == 17
    player.tap('.bar [data-id="leave"]')
    assert player.page.locator(".play").inner_text().startswith("Continue")


def test_a_tap_chooses_the_table_puts_back_and_a_second_tap_plays(sit):
    player = sit("knaves")
    card = player.hand()[2]
    tile = f'.hand [data-card="{card}"]'
    player.tap(tile)
    assert player.hand(".selected") == [card]
    player.tap((180, 250))
    assert player.hand(".selected") == []
    player.tap(tile)
    player.tap(tile, after=150)
    assert card not in player.hand()


def test_dragging_a_card_to_the_table_plays_it_and_dragging_it_along_the_hand_does_not(sit):
    player = sit("knaves")
    card = player.hand()[12]
    player.drag(f'.hand [data-card="{card}"]', by=(80, 0))
    assert player.sent == []
    player.drag(f'.hand [data-card="{card}"]', by=(10, -220))
    assert player.sent == [f"{card}/named"]
    assert card not in player.hand()


def test_one_tap_plays_if_that_is_set_and_a_double_tap_plays_only_one_card(sit):
    player = sit("knaves", one_tap=True)
    spot = player.spot(".hand .tile")
    player.tap(spot)
    player.tap(spot, after=150)
    assert len(player.sent) == 1
    assert len(player.hand()) == 16


def test_a_double_tap_on_menu_or_sound_acts_once(sit):
    player = sit("knaves")
    menu = player.spot('[data-id="menu"]')
    player.tap(menu)
    player.tap(menu, after=150)
    assert player.page.get_by_role("dialog", name="Menu").is_visible()
    sound = player.spot('#menu [data-id="sound"]')
    player.tap(sound)
    player.tap(sound, after=150)
    assert player.sent == ["sound/command"]
    player.tap((10, 300))
    assert not player.page.get_by_role("dialog", name="Menu").is_visible()


def test_a_double_tap_on_hide_my_hand_acts_once(sit):
    player = sit("knaves", levels=["human"])
    player.tap(".choices .answer")
    assert len(player.hand()) == 17
    hide = player.spot('[data-id="hide"]')
    player.tap(hide)
    player.tap(hide, after=150)
    assert (player.sent[1:], player.hand()) == (["hide/command"], [])
    assert not player.page.get_by_role("dialog").count()


def test_a_late_tap_aimed_at_knock_never_folds(sit):
    player = sit("toepen", {"players": 8})
    frames = player.tour.play(seed=2, steps=40, prefer=["stay"]).frames

    def first_with(id):
        scenes = ((frame, frame["layers"][-1]["scene"]["answers"]) for frame in frames)
        return next(frame for frame, answers in scenes if any(one["id"] == id and one["enabled"] for one in answers))

    show(player.page, first_with("knock"))
    knock = player.spot('[data-id="knock"]')
    show(player.page, first_with("fold"))
    player.page.touchscreen.tap(knock[0] + 18, knock[1] + 10)
    assert player.page.evaluate("sent") in ([], [{"run": "knock/command"}])


def test_a_press_that_began_on_one_button_never_ends_on_another(sit):
    player = sit()
    player.page.mouse.move(*player.spot('[data-id="poster:toepen"]'))
    player.page.mouse.down()
    show(player.page, player.tour.press("settings"))
    player.page.mouse.up()
    assert player.page.evaluate("sent") == []


def test_a_touch_user_sees_no_key_seed_or_terminal_word(sit):
    player = sit("toepen")
    texts = [player.page.inner_text("body")]
    for path in (["help"], ["close", "rules"], ["close", "leave", "help"], ["close", "settings"]):
        show(player.page, player.tour.press(*path))
        texts.append(player.page.inner_text("body"))
        assert not player.page.locator("kbd:visible").count()
    words = ("seed", "terminal", "--plain", "Enter", "Escape", "Ctrl", "keyboard")
    assert [word for word in words if word in " ".join(texts)] == []


@pytest.mark.parametrize("has_it", [True, False])
def test_full_screen_is_offered_only_where_the_browser_has_it(sit, has_it):
    player = sit("knaves")
    player.page.evaluate("(value) => { Object.defineProperty(document, 'fullscreenEnabled', { value }) }", has_it)
    player.tap('[data-id="menu"]')
    assert player.page.get_by_role("button", name="Full screen").count() == has_it


@pytest.mark.parametrize(("motion", "sound"), [("no-preference", True), ("reduce", False)])
def test_a_knock_is_seen_and_heard_unless_motion_and_sound_are_off(sit, motion, sound):
    player = sit("toepen", motion=motion, sound=sound)
    player.tap('[data-id="keep"]')
    player.tour.play(seed=1, steps=20, prefer=["pass", "knock"])
    cues = [frame["layers"][-1]["scene"]["body"]["staging"]["cues"] for frame in player.tour.frames]
    knock = next(place for place, told in enumerate(cues) if any(cue["kind"] == "knock" for cue in told))
    show(player.page, player.tour.frames[knock - 1])
    player.page.evaluate(RECORD_SOUND_AND_MOTION)
    show(player.page, player.tour.frames[knock])
    moved, tones = player.page.evaluate("[moved, tones]")
    assert "speech knock" in moved
    assert ("ripple" in moved, tones > 0) == (motion != "reduce", sound)


def test_a_card_in_flight_takes_a_tap_where_it_will_land(sit):
    player = sit(motion="no-preference")
    player.page.evaluate(FREEZE_MOTION)
    show(player.page, player.tour.press("play", "play"))
    assert player.page.evaluate("document.querySelectorAll('.hand .card')[9].getAnimations().length") == 1
    card = player.hand()[9]
    player.tap(f'.hand [data-card="{card}"]')
    assert player.sent == [f"{card}/command"]
