"""Takes docs/browser.png: one table of Knaves, as the host sees it on a desktop and a friend on a phone.

python bench/screenshot.py
"""

import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from knaves import new_match
from knaves.storage import Storage

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from evening import stored_table  # noqa: E402
from served import DESKTOP, PHONE, Served, chromium  # noqa: E402


def main() -> None:
    match = new_match("knaves", seed=11)
    while not (len((view := match.view(match.to_move)).trick) == 2 and view.legal == view.hand):
        match.play(match.legal_actions()[-1])
    host = match.to_move
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        room = stored_table(Storage(Path(home)), match, host_seat=host)
        with Served(home) as served:
            links = [served.link, *(f"{served.link[:-33]}{guest.key}/" for guest in room.state.members[1:])]
            looks = [DESKTOP, PHONE | {"color_scheme": "dark", "device_scale_factor": 2}, PHONE]
            pages = [browser.new_page(**look) for look in looks]
            for page, link in zip(pages, links, strict=True):
                page.goto(link)
            pages[0].locator(".hand .tile:not(.refused)").first.click(position={"x": 9, "y": 9})
            pages[0].wait_for_timeout(1000)
            desktop, phone = (f"data:image/png;base64,{b64encode(page.screenshot()).decode()}" for page in pages[:2])
        sheet = browser.new_page(viewport={"width": 1400, "height": 660})
        sheet.set_content(
            f"""<body style="display: flex; gap: 20px; margin: 10px; align-items: center">
            <img src="{desktop}" width="1024" style="border-radius: 10px">
            <img src="{phone}" width="320" style="border: 8px solid #333; border-radius: 22px">"""
        )
        sheet.screenshot(path=ROOT / "docs" / "browser.png", omit_background=True)


if __name__ == "__main__":
    main()
