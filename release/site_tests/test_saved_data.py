"""Nothing that was shown is lost: when a tab closes, beside another tab, and while the browser will not store."""

import json
import os
import random

from visitor import MOVE

from knaves.games import GAMES

CLOSINGS = int(os.environ.get("KNAVES_CLOSINGS", 5))
# Reports what each table that is handed to the page shows.
WATCH_TABLES = """
    const listening = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", { set(handler) {
        listening.set.call(this, handler && ((event) => {
            handler(event);
            for (const { layers: [{ scene: { body } }], address } of (event.data.frames ?? []).map(JSON.parse)) {
                if (body.type !== "Tabletop") continue;
                console.info(JSON.stringify([address, body.staging.deal, body.log_start, body.log]));
            }
        }));
    } });
"""
PLAY_ON = f"""void setInterval(() => {{ {MOVE}; document.querySelector('[data-run^="next_deal/"]')?.click() }}, 15)"""
# Put before the table's worker. While the channel's last message is true, storing fails as on a full disk.
FILL_STORAGE = """
    let isFull = false;
    new BroadcastChannel(`full ${self.name}`).onmessage = ({ data }) => { isFull = data };
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
        if (isFull) throw new DOMException("", "QuotaExceededError");
        return put.apply(this, values);
    };
"""


def watched(phone):
    visitor, tables = phone.tab(), []
    visitor.page.add_init_script(WATCH_TABLES)
    visitor.page.on("console", lambda message: message.type == "info" and tables.append(json.loads(message.text)))
    return visitor, tables


def test_closing_the_tab_at_any_moment_loses_nothing_that_was_shown(phone):
    chance, games, lines_shown = random.Random(1), list(GAMES), 0
    visitor, tables = watched(phone)
    visitor.arrive()
    visitor.change_setting("pace", "instant")
    visitor.change_setting("level", "easy")
    for number in range(CLOSINGS):
        visitor.go(f"/play/{games[number % len(games)]}")
        visitor.evaluate(PLAY_ON)
        while not tables or len(tables[-1][3]) < 3 or (tables[-1][0] == tables[0][0] and number):
            visitor.page.wait_for_timeout(10)
        visitor.page.wait_for_timeout(chance.uniform(0, 1000))
        visitor.page.close()
        address, deal, start, log = tables[-1]

        visitor, tables = watched(phone)
        visitor.arrive(address)
        _, deal_now, start_now, log_now = tables[0]
        shown, stored = dict(enumerate(log, start)), dict(enumerate(log_now, start_now))
        # What was stored may be one step ahead of what was shown.
        assert deal_now > deal or (deal_now == deal and max(stored) >= max(shown)), f"in match {number}"
        assert deal_now > deal or all(stored.get(place, line) == line for place, line in shown.items())
        lines_shown += len(shown)
    print(f"{CLOSINGS} tabs were closed after {lines_shown} lines of play")


def hand_size(visitor):
    return visitor.page.locator(".hand button").count()


def play_a_card(visitor):
    visitor.wait_for(".hand button")
    visitor.wait_until(f"document.querySelectorAll('.hand button').length < {hand_size(visitor)}", meanwhile=MOVE)


def unfinished_games(visitor):
    visitor.arrive("/saved")
    return visitor.page.locator('[data-run^="save:"]').count()


def test_two_tabs_never_overwrite_each_other(phone):
    first = phone.tab("/play/knaves")
    second = phone.tab(first.address)
    play_a_card(first)
    play_a_card(second)
    first.change_setting("pace", "instant")
    second.change_setting("level", "expert")
    assert unfinished_games(first) == 2
    first.go("/settings")
    first.wait_for_text("instant")
    assert "expert" in first.text


def before_the_table(visitor, script):
    def answer(route):
        route.fulfill(body=script + route.fetch().text(), content_type="text/javascript")

    visitor.page.route("**/table.js", answer)


def test_play_goes_on_under_a_warning_where_storage_is_refused(phone):
    visitor = phone.tab()
    before_the_table(visitor, "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };")
    visitor.arrive("/play/knaves")
    play_a_card(visitor)
    assert "refuses to store" in visitor.page.inner_text("#warning")


def test_what_was_played_while_storage_was_full_is_merged_in_afterwards(phone):
    visitor = phone.tab()
    before_the_table(visitor, FILL_STORAGE)
    visitor.arrive()
    other = phone.tab("/")
    visitor.evaluate("new BroadcastChannel('full table').postMessage(true)")
    visitor.change_setting("pace", "instant")
    visitor.go("/play/knaves")
    play_a_card(visitor)
    assert "storage is full" in visitor.page.inner_text("#warning")

    other.go("/play/toepen")
    other.wait_for(".hand button")
    visitor.wait_for_text("storage is full")
    visitor.evaluate("new BroadcastChannel('full table').postMessage(false)")
    visitor.wait_until("!document.querySelector('#warning').innerText")
    play_a_card(visitor)
    assert unfinished_games(other) == 2
    other.go("/settings")
    other.wait_for_text("instant")


def test_an_export_goes_to_the_installed_program_and_back_to_another_browser(new_phone, tmp_path):
    from knaves.storage import Storage
    from knaves.storage.archive import export_data, import_data

    first = new_phone().tab("/play/knaves")
    play_a_card(first)
    first.go("/data")
    with first.page.expect_download() as download:
        first.page.click("[data-download]")
    installed = Storage(tmp_path / "home")
    installed.change_settings(name="Zoë")
    assert import_data(installed, download.value.path().read_bytes(), "export").saves == 1

    second = new_phone().tab("/data")
    for content, outcome in [("{", "Nothing was imported"), (export_data(installed), "1 unfinished game was imported")]:
        with second.page.expect_file_chooser() as chooser:
            second.page.click("[data-upload]")
        chooser.value.set_files({"name": "data.json", "mimeType": "", "buffer": content.encode("utf-16")})
        second.wait_for_text(outcome)
    assert unfinished_games(second) == 1
