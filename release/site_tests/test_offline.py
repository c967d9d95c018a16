"""The first visit, play without a connection, and new versions."""

import json
import shutil

from visitor import IS_OFFLINE_READY, MOVE, play_offline


def test_a_deal_its_review_and_a_study_work_offline_after_one_visit(phone, host):
    play_offline(phone.tab(), host)


def test_the_home_screen_takes_a_tap_before_the_runtime_has_come(phone, host):
    held = []
    phone.context.route("**/python-*.pack", lambda route: held.append(route))
    visitor = phone.tab()
    visitor.page.goto(host.url)
    visitor.press("statistics")
    assert visitor.page.locator("#loading").is_visible()
    while not held:
        visitor.page.wait_for_timeout(50)
    phone.context.unroute("**/python-*.pack")
    visitor.wait_for_address("/statistics")


def test_the_first_card_needs_no_weights_and_play_waits_for_them(phone, host):
    host.unreachable = lambda name: name.endswith(".bin")
    visitor = phone.tab("/play/toepen")
    visitor.wait_for(".hand button")
    # Play waits for what it could not get, and goes on when the connection is back.
    visitor.wait_until("document.body.innerText.includes('connection is lost')", meanwhile=MOVE)
    host.unreachable = lambda name: False
    visitor.finish_deal()
    phone.trouble.clear()


def test_the_site_has_its_icons_and_notices(site):
    manifest = json.loads((site / "manifest.webmanifest").read_text())
    assert all((site / icon["src"]).read_bytes().startswith(b"\x89PNG") for icon in manifest["icons"])
    notices = (site / "notices.txt").read_text(encoding="utf-8")
    assert all(name in notices for name in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "cattrs", "musl"))


def next_version(site, folder):
    """A copy of the site in which the page is another one, as a later build would have it."""
    shutil.copytree(site, folder)
    page = next((folder / "files").glob("page-*"))
    page.rename(page.with_name("page-next"))
    for name in ("index.html", "service-worker.js"):
        text = (folder / name).read_text().replace(page.name, "page-next").replace('version:"', 'version:"next')
        (folder / name).write_text(text)
    return folder


def test_a_new_version_takes_over_whole_and_only_between_games(phone, host, site, tmp_path):
    is_next = "document.querySelector('script[src]').src.includes('page-next')"
    visitor = phone.tab("/play/knaves")
    visitor.wait_until(IS_OFFLINE_READY)
    host.folder, match = next_version(site, tmp_path / "next"), visitor.address
    host.sent.clear()
    visitor.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})")
    visitor.wait_until("navigator.serviceWorker.ready.then((registration) => !!registration.waiting)")
    assert not [name for name, _ in host.sent if name.endswith((".pack", ".bin"))], "unchanged files came again"

    visitor.page.reload()
    visitor.wait_for(".hand button")
    assert not visitor.evaluate(is_next)
    with visitor.page.expect_event("load"):
        visitor.press("leave")
    assert visitor.evaluate(is_next)
    host.stop()
    visitor.arrive(match)
    visitor.wait_for(".hand button")
    kept = "caches.keys().then((names) => Promise.all(names.map(async (name) => (await caches.open(name)).keys())))"
    urls = visitor.evaluate(f"{kept}.then((lists) => lists.flat().map((request) => request.url))")
    assert {url.split("/")[-2] for url in urls if "/page-" in url} == {"page-next"}
    # The page that is being replaced may still ask the stopped host for something.
    phone.trouble[:] = [message for message in phone.trouble if "net::ERR_FAILED" not in str(message)]
