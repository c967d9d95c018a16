"""What the page is told to draw and act out agrees with the match."""

import random

import pytest

from knaves import new_match
from knaves.ui.presenters.wording import Names
from knaves.ui.stages import stage_for
from knaves.ui.staging import CueKind

MATCHES = [
    ("knaves", {"indicator_jack": "last_trick", "max_deals": 4}),
    ("knaves13", {"wrong_call": 2, "max_deals": 2}),
    ("toepen", {"players": 5, "jack_finish": "double"}),
    ("toepen", {"players": 4, "elimination": True, "poverty": True, "jack_finish": "life_back"}),
    ("rush", {"target": 40}),
]


def figure(cell):
    return int(cell.replace("−", "-"))


def deal_endings(game, rules, seat):
    """The seat's view at the end of each deal of a random match."""
    match, rng = new_match(game, seed=3, rules=rules), random.Random(3)
    while match.to_move is not None:
        match.play(rng.choice(match.legal_actions()))
    return match, [match.view_of(deal, seat) for deal in match.deals]


@pytest.mark.parametrize(("game", "rules"), MATCHES)
def test_each_line_of_a_score_sheet_adds_up(game, rules):
    match, views = deal_endings(game, rules, seat=1)
    names = Names(1, match.seats)
    for view in views:
        sheet = stage_for(view, names).live().sheet
        assert sorted(line.seat for line in sheet.lines) == list(range(match.seats))
        assert sheet.final == (view is views[-1])
        for line in sheet.lines:
            cells, seat = dict(zip(sheet.columns, map(figure, line.cells), strict=True)), names.clockwise[line.seat]
            if game.startswith("knaves"):
                assert cells["Tricks"] + cells["Jacks"] + cells.get("Fines", 0) == cells["This deal"]
                assert cells["Total"] == view.scores[seat]
                assert cells.get("Fines", 0) <= 0
            elif game == "toepen":
                assert max(0, cells["Before"] + cells.get("Challenge", 0) + cells["Stake"]) == cells["Lives left"]
                assert cells["Lives left"] == max(0, view.rules.lives - view.scores[seat])
            else:
                assert cells["Before"] + cells["This deal"] == cells["Points"]
    honoured = [names.clockwise[line.seat] for line in sheet.lines[: len(match.winners)] if line.won]
    assert sorted(honoured) == sorted(match.winners)


@pytest.mark.parametrize(("game", "rules"), MATCHES)
def test_the_points_that_are_seen_to_move_are_those_of_the_deal(game, rules):
    match, views = deal_endings(game, rules, seat=0)
    for view in views:
        stage = stage_for(view, Names(0, match.seats))
        moved = [0] * match.seats
        for event in view.deal_events:
            for kind, seat, text in stage.happenings(event):
                if kind in (CueKind.GAIN, CueKind.LOSS):
                    moved[seat] += figure(text)
        direction = -1 if game == "toepen" else 1
        assert moved == [direction * points for points in stage.latest("deal_over").values]


def test_a_pass_adds_no_cue():
    """In company a pass must not show, so it may not change a frame."""
    match = new_match("toepen", seed=7)
    while "knock" not in match.legal_actions():
        match.play("keep")
    before = stage_for(match.view(1), Names(1)).live()
    match.play("pass")
    assert stage_for(match.view(1), Names(1)).live() == before
