"""Takes the pictures of the page that the README and the manual show, from seeded play.

python bench/page/pictures.py
"""

import io
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

from PIL import Image

from knaves.ui.screens.match import start_match

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from frames import TOUCH, Tour, open_page, show  # noqa: E402
from served import chromium  # noqa: E402

PHONE = {"viewport": {"width": 390, "height": 740}, **TOUCH}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
RIVALS = ["Anna", "Bram", "Cato", "Daan", "Eva"]
PHONE_STYLE = "width: 300px; border: 7px solid #1d1830; border-radius: 28px"


def played(game: str, seed: int, rules: dict[str, object], prefer: tuple[str, ...] = ()) -> list[dict]:
    with tempfile.TemporaryDirectory() as home:
        tour = Tour(Path(home), lambda app: start_match(app, game, seed=seed, rules=rules), rival_names=RIVALS)
        return tour.play(seed, 400, prefer).frames


def fullest(frames: list[dict]) -> dict:
    """The frame at the person's turn with the most on the table."""

    def interest(frame: dict) -> tuple[bool, int, int]:
        scene = frame["layers"][-1]["scene"]
        table, staging = scene["body"], scene["body"]["staging"]
        cards = [tile["card"] for tile in (*table["centre"]["tiles"], *table["hand"]["slots"]) if tile and tile["card"]]
        courts = sum(card[0] in "JQK" for card in cards)
        props = sum(len(tally["taken"]) for tally in staging["tallies"]) + (staging["stake"] or 0)
        is_live = table["seats"][0]["to_move"] and not (staging["sheet"] or staging["gathered"])
        return is_live, sum(map(bool, table["centre"]["tiles"])), min(courts, 4) + 2 * min(props, 3) - len(cards) // 11

    return max(frames, key=interest)


def picture(browser, frame: dict, screen: dict, scheme: str, style: str) -> str:
    page = open_page(browser, **screen, color_scheme=scheme, reduced_motion="reduce", device_scale_factor=2)
    show(page, frame)
    return f'<img style="{style}" src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'


def save(browser, name: str, pictures: list[str]) -> None:
    page = browser.new_page(device_scale_factor=1.5, viewport={"width": 1500, "height": 700})
    row = '<div style="display: inline-flex; gap: 16px; align-items: center">'
    page.set_content(f"{row}{''.join(pictures)}</div>")
    shot = Image.open(io.BytesIO(page.locator("div").screenshot(omit_background=True)))
    shot.save(ROOT / "docs" / name, quality=88)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Tour(Path(folder)).frames[-1]
    knaves = played("knaves", 11, {"target": 8})
    toepen = fullest(played("toepen", 4, {"players": 6, "max_deals": 3}, ("stay", "keep", "pass")))
    knight = fullest(played("knight", 6, {"max_deals": 1}))
    with chromium() as browser:
        phones = [(home, "light"), (fullest(knaves), "light"), (toepen, "dark"), (knight, "light")]
        save(browser, "phones.webp", [picture(browser, frame, PHONE, scheme, PHONE_STYLE) for frame, scheme in phones])
        desktop = picture(browser, fullest(knaves), DESKTOP, "light", "width: 930px; border-radius: 12px")
        save(browser, "browser.webp", [desktop, picture(browser, knaves[-1], PHONE, "dark", PHONE_STYLE)])


if __name__ == "__main__":
    main()
