"""Makes the README's picture, docs/table.svg, from the screen of the real program in a pseudo-terminal."""

import sys
import tempfile
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from terminal import Terminal  # noqa: E402

MATCH = ("play", "--seed", 3, "--level", "easy")
SIZE = (100, 30)
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 17, 10
FONT = 'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15"'


def play(table: Terminal) -> None:
    """Wins the first trick with an ace, and asks for a hint."""
    table.wait_for("Your lead")
    table.press("1", "p")
    table.wait_for("You win")
    table.press("h")
    table.wait_for("Hint:")


def svg(table: Terminal) -> str:
    papers, letters = [], []
    for y in range(table.screen.lines):
        cells = [(x, table.screen.buffer[y][x]) for x in range(table.screen.columns)]
        for colour, run in groupby(cells, lambda cell: cell[1].bg):
            columns = [x for x, _ in run]
            place = f'x="{columns[0] * CELL_WIDTH}" y="{y * CELL_HEIGHT}"'
            papers.append(
                f'<rect {place} width="{len(columns) * CELL_WIDTH}" height="{CELL_HEIGHT}" fill="#{colour}"/>'
            )
        inked = [(x, cell) for x, cell in cells if cell.data.strip()]
        for (colour, bold), run in groupby(inked, lambda cell: (cell[1].fg, cell[1].bold)):
            columns, text = zip(*((str(x * CELL_WIDTH), cell.data) for x, cell in run), strict=True)
            style = f'fill="#{colour}"' + ' font-weight="bold"' * bold
            letters.append(
                f'<text x="{" ".join(columns)}" y="{y * CELL_HEIGHT + 13}" {style}>{escape("".join(text))}</text>'
            )
    width, height = SIZE[0] * CELL_WIDTH + 2 * MARGIN, SIZE[1] * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">',
        "<title>A match of Knaves at the table</title>",
        f'<rect width="{width}" height="{height}" rx="{MARGIN}" fill="#1c1c1c"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges" {FONT}>',
        *papers,
        *letters,
        "</g></svg>\n",
    ]
    return "\n".join(lines)


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Terminal(*MATCH, home=home, size=SIZE) as table:
        play(table)
        table.read(0.3)
        (ROOT / "docs" / "table.svg").write_text(svg(table), encoding="utf-8")


if __name__ == "__main__":
    main()
