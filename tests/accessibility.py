"""Runs axe-core on the page, and finds the screens to run it on."""

from importlib.resources import files

from frames import Tour, show

RUN_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${document.title}: ${id} at ${node.target}: ${node.failureSummary}`))"""
ROWS_OPENED_ON_A_PAGE = 14


def menu_frames(home, depth, language="en"):
    """Every screen that is at most `depth` rows or pictures away from the home screen."""
    tour = Tour(home, language=language)
    tour.app.runner.is_working = False

    def explore(depth):
        frame, body, screens = tour.frames[-1], tour.scene["body"], list(tour.app.screens)
        yield frame
        if depth == 0 or body["type"] != "Page":
            return
        rows = [block for block in body["blocks"] if block["type"] == "Row" and not block["previous"]]
        for choice in [*body["posters"][2:3], *rows[:ROWS_OPENED_ON_A_PAGE]]:
            if choice["id"] != "quit":
                tour.run(choice["command"])
                if tour.app.screens != screens:
                    yield from explore(depth - 1)
                tour.return_to(screens)

    return list(explore(depth))


def violations(page, frame):
    """Those of the frame, and at a table also those of its menu."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    show(page, frame)
    found = page.evaluate(RUN_AXE)
    if frame["layers"][-1]["scene"]["body"]["type"] == "Tabletop":
        page.locator('[data-menu="open"]').dispatch_event("click")
        found += page.evaluate(RUN_AXE)
        page.locator('[data-menu="close"]').dispatch_event("click")
    return found
