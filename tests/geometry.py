"""Checks that every table of some seeded play fits a window. `geometry.js` does the measuring in the page."""

import json
from functools import partial
from itertools import groupby
from pathlib import Path

from frames import Tour, open_page, show

from knaves.session.seating import HUMAN, LONGEST_NAME
from knaves.session.study_sources import Course
from knaves.studies import STUDY_GAMES
from knaves.ui.screens.guided import GuidedScreen
from knaves.ui.screens.match import start_match, start_practice
from knaves.ui.screens.study import Opening

MEASURE = (Path(__file__).parent / "geometry.js").read_text(encoding="utf-8").rstrip(";\n")
# The widest letter, as often as a name allows, and names of that length as people have them.
LONG_NAMES = ["W" * LONGEST_NAME, "Wilhelmina M", "Christoffels", "Alexandrina", "Maximiliaan", "Marie-Louise", "Bo"]
CAFE = {"elimination": True, "poverty": True, "knocking": "own_turn", "laundry": "seven", "lives": 4}
# For each table: its game, rules and settings, the answers that the person prefers, and how many they give at most.
TABLES = {
    "knaves": ("knaves", {"target": 3}, {}, (), 80),
    "thirteen cards": ("knaves13", {"max_deals": 1, "wrong_call": 1}, {}, (), 80),
    "toepen for two": ("toepen", {"players": 2, "max_deals": 2}, {"auto_pass": False}, ("pass",), 50),
    "toepen for three": ("toepen", {"lives": 4}, {}, (), 50),
    "café": ("toepen", {"players": 4, **CAFE}, {}, ("stay",), 50),
    "toepen for five": ("toepen", {"players": 5, "max_deals": 1, "lives": 50}, {}, ("stay",), 30),
    "toepen for seven": ("toepen", {"players": 7, "max_deals": 1}, {}, ("stay",), 30),
    "toepen for eight": ("toepen", {"players": 8, "max_deals": 2}, {}, ("stay",), 50),
    "one device": ("toepen", {"players": 8, "max_deals": 1}, {"auto_pass": False}, ("ready", "stay", "keep"), 60),
    "a knight": ("knight", {"target": 5, "games": 1}, {}, ("rank",), 90),
    "a hoarded hand": ("knight", {}, {"auto_declare": False}, ("bare",), 150),
    "rush": ("rush", {"max_deals": 1}, {}, (), 40),
}
# Tables that are no plain match: how each opens, and how many answers the person gives at most.
LESSONS = {
    **{f"guided {game}": (partial(GuidedScreen, game=game), 150) for game in ("knaves", "toepen", "knight")},
    "practice": (partial(start_practice, game="toepen"), 25),
    **{
        f"{game} study": (lambda app, game=game: Opening(app, Course(app.storage, game), 20), 14)
        for game in STUDY_GAMES
    },
}
REVIEWED = ("thirteen cards", "knaves", "toepen for eight", "a knight")
STEPS_OF_A_REVIEW = 8


def played_frames(home, table, seed, language="en", analysed=False):
    """The frames of one seeded match of `TABLES` or `LESSONS`, and of its review and board if it is among `REVIEWED`.

    Unless the review is `analysed`, which takes some seconds, it has no verdicts yet.
    """
    if table in LESSONS:
        first, steps = LESSONS[table]
        return _tables(Tour(home, first, language=language).play(seed, steps))
    game, rules, settings, prefer, steps = TABLES[table]
    names = {"name": "M" * LONGEST_NAME, "rival_names": LONG_NAMES}
    levels = [HUMAN] if table == "one device" else []
    tour = Tour(
        home,
        lambda app: start_match(app, game, seed=seed, rules=rules, levels=levels),
        language=language,
        **names,
        **settings,
    ).play(seed, steps, prefer)
    if table in REVIEWED and any(answer["id"] == "review" for answer in tour.scene["answers"]):
        tour.app.runner.is_working = analysed
        tour.press("review", *["next"] * STEPS_OF_A_REVIEW, "board", "next", "next")
    return _tables(tour)


def _tables(tour):
    return [frame for frame in tour.frames if frame["layers"][-1]["scene"]["body"]["type"] == "Tabletop"]


def with_largest_hand(frame, cards):
    """The frame with a hand of all these cards, which seeded play would take too long to gather."""
    frame = json.loads(json.dumps(frame))
    hand = frame["layers"][-1]["scene"]["body"]["hand"]
    hand["slots"] = [{**hand["slots"][0], "card": card, "selected": False} for card in cards]
    return frame


def hardest(frames):
    """Of the frames that have the same buttons and props, those with the most words, cards in hand and cards played."""

    def scene(frame):
        return frame["layers"][-1]["scene"]

    def kind(frame):
        table = scene(frame)["body"]
        offered = sorted(answer["id"] for answer in scene(frame)["answers"] if not answer["hidden"])
        return offered, bool(table["staging"]["sheet"]), bool(table["notes"])

    sizes = (
        lambda frame: len(scene(frame)["message"] + scene(frame)["question"]),
        lambda frame: sum(map(bool, scene(frame)["body"]["hand"]["slots"])),
        lambda frame: sum(map(bool, scene(frame)["body"]["centre"]["tiles"])),
    )
    groups = [list(group) for _, group in groupby(sorted(frames, key=kind), kind)]
    chosen = {id(max(group, key=size)) for group in groups for size in sizes}
    return [frame for frame in frames if id(frame) in chosen]


def open_still_page(browser, screen, frame):
    """A page without motion, which has loaded the frame's language."""
    page = open_page(browser, **screen, reduced_motion="reduce")
    show(page, frame)
    page.wait_for_selector(f'html[lang="{frame["language"]}"]', state="attached")
    return page


def layout_faults(page, frames):
    """What is cut off or covered, and which buttons stray into a reserved place. Gives each fault's first frame."""
    faults, reserved, strays = {}, {}, []
    for frame, measured in zip(frames, page.evaluate(MEASURE, json.dumps(frames)), strict=True):
        for fault in measured["faults"]:
            faults.setdefault(fault, frame)
        layer = frame["layers"][-1]
        costly = {one["button"] for one in layer["scene"]["body"]["staging"]["reservations"]}
        for id, *box in measured["buttons"]:
            strays.append((layer["screen"], id, box, frame))
            if id in costly:
                reserved.setdefault((layer["screen"], id), []).append(box)
    for (screen, owner), (place, *later) in reserved.items():
        for other_screen, id, box, frame in strays:
            if other_screen == screen and id != owner and _overlap(box, place):
                faults.setdefault(f"{id} takes the place of {owner}", frame)
            if other_screen == screen and id == owner and box in later and box != place:
                faults.setdefault(f"{owner} moves", frame)
    return faults


def _overlap(one, other):
    return all(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) > 1 for axis in (0, 1))
