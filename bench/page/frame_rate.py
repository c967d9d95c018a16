"""Measures the page's frame rate while cards move, in Chromium at a phone's size with no graphics processor.

python bench/page/frame_rate.py [--seconds 12]

Seeded matches are shown at two moves a second, which is faster than the normal pace. `frames a second` counts the
browser's animation frames, and `late` the share that came more than 25 ms after the one before. `drawing` is the time
that the page's script takes over one move, layout included: a tap that comes meanwhile waits for it. The first row is
the same browser with a table on which nothing happens.
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from frames import SCREENS, open_page, show
from geometry import played_frames
from served import chromium

MOVE_SECONDS = 0.5
LATE_MILLISECONDS = 25
PLAY = """async ([text, pause]) => {
    const [gaps, drawing] = [[], []];
    let [before, running] = [0, true];
    requestAnimationFrame(function tick(now) {
        if (before) gaps.push(now - before);
        before = now;
        if (running) requestAnimationFrame(tick);
    });
    for (const frame of JSON.parse(text)) {
        const start = performance.now();
        if (frame) show(frame);
        drawing.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, pause));
    }
    running = false;
    return { gaps, drawing };
}"""


def moves(frames: list[dict]) -> list[dict]:
    """The frames that bring a new cue."""
    cues = [frame["layers"][0]["scene"]["body"]["staging"]["cues"] for frame in frames]
    return [frame for frame, now, before in zip(frames, cues, [None, *cues], strict=False) if now != before]


def measure(browser, first: dict, frames: list[dict | None]) -> str:
    page = open_page(browser, **SCREENS["phone"], device_scale_factor=2)
    show(page, first)
    page.wait_for_timeout(1500)
    result = page.evaluate(PLAY, [json.dumps(frames), 1000 * MOVE_SECONDS])
    page.close()
    gaps, drawing = result["gaps"], result["drawing"]
    late = sum(gap > LATE_MILLISECONDS for gap in gaps) / len(gaps)
    rate = f"{1000 / statistics.mean(gaps):.1f} frames a second, {late:.1%} late, longest gap {max(gaps):.0f} ms"
    return f"{rate}; drawing: median {statistics.median(drawing):.1f} ms, longest {max(drawing):.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=12)
    count = round(parser.parse_args().seconds / MOVE_SECONDS)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        tables = ("knaves", "toepen for eight", "a knight")
        matches = {table: moves(played_frames(Path(folder, table), table, seed=1)) for table in tables}
        print(f"{'at rest':18}{measure(browser, matches['knaves'][0], [None] * count)}")
        for table, (first, *frames) in matches.items():
            print(f"{table:18}{measure(browser, first, frames[:count])}", flush=True)


if __name__ == "__main__":
    main()
