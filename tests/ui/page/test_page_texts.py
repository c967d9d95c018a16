"""The page's own texts in a made-up language: what is drawn, and what a screen reader is told."""

import made_up
from accessibility import menu_frames
from frames import SCREENS, open_page, show
from geometry import LONG_NAMES, hardest, played_frames

TEXTS = """() => [...document.body.querySelectorAll(":not(script, style, noscript)")].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data),
    ...["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
])"""


def test_no_text_of_the_page_escapes(browser, tmp_path):
    with made_up.as_only_catalogue(tmp_path):
        frames = menu_frames(tmp_path / "menus", depth=1, language=made_up.CODE)
        for table in ("thirteen cards", "café", "a knight"):
            frames += hardest(played_frames(tmp_path / table, table, 3, made_up.CODE))
    page = open_page(browser, **SCREENS["desktop"], reduced_motion="reduce")
    page.route("**/texts.*.json", lambda route: route.fulfill(path=tmp_path / "page.json"))
    show(page, frames[0])
    page.wait_for_selector(f'html[lang="{made_up.CODE}"]', state="attached")
    texts = set()
    for frame in frames:
        show(page, frame)
        texts.update(page.evaluate(TEXTS))
    assert len(texts) > 300
    assert made_up.escaped(texts, [*" ".join(LONG_NAMES).replace("-", " ").split(), "M" * 99]) == set()
