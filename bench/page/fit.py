"""Checks the page's layout on far more frames than the tests do, in any language. Exits with 1 if anything is wrong.

python bench/page/fit.py [--seeds 3] [--language nl] [--every-frame] [--axe] [--pictures FOLDER]

Each table of tests/geometry.py is played with each seed, and drawn at each of the five window sizes. With --axe,
axe-core then looks at every menu within two taps of the home screen and at those tables, in light and in dark.
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from accessibility import menu_frames, violations
from frames import SCREENS, show
from geometry import LESSONS, TABLES, hardest, layout_faults, open_still_page, played_frames
from served import chromium

FRAMES_OF_A_TABLE_FOR_AXE = 3


def check_layout(browser, matches: dict[str, list[dict]], pictures: Path | None) -> int:
    count = 0
    for name, screen in SCREENS.items():
        page = open_still_page(browser, screen, next(iter(matches.values()))[0])
        for match, frames in matches.items():
            for fault, frame in layout_faults(page, frames).items():
                count += 1
                print(f"{count}. {name}, {match}: {fault}", flush=True)
                if pictures:
                    show(page, frame)
                    page.screenshot(path=pictures / f"{count}.png")
        page.close()
    print(f"Layout: {sum(map(len, matches.values()))} frames at {len(SCREENS)} sizes, {count} faults")
    return count


def check_accessibility(browser, frames: list[dict]) -> int:
    found = set()
    for screen, scheme in (("phone", "light"), ("desktop", "dark")):
        page = open_still_page(browser, {**SCREENS[screen], "color_scheme": scheme}, frames[0])
        found |= {fault for frame in frames for fault in violations(page, frame)}
        page.close()
    print(*sorted(found), f"axe-core: {len(frames)} screens in light and dark, {len(found)} violations", sep="\n")
    return len(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--language", default="en")
    parser.add_argument("--every-frame", action="store_true", help="and not only the fullest of each kind")
    parser.add_argument("--axe", action="store_true")
    parser.add_argument("--pictures", type=Path, help="a folder for a picture of each fault")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        matches = {}
        for seed in range(1, options.seeds + 1):
            for table in [*TABLES, *LESSONS]:
                frames = played_frames(Path(folder, f"{table} {seed}"), table, seed, options.language, seed == 1)
                matches[f"{table}, seed {seed}"] = frames if options.every_frame else hardest(frames)
        faults = check_layout(browser, matches, options.pictures)
        if options.axe:
            tables = list(matches.values())[: len(TABLES) + len(LESSONS)]
            some = [frame for frames in tables for frame in frames[:: -(1 + len(frames) // FRAMES_OF_A_TABLE_FOR_AXE)]]
            menus = menu_frames(Path(folder, "menus"), depth=2, language=options.language)
            faults += check_accessibility(browser, menus + some)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
