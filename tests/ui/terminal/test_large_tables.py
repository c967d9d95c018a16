"""Two to eight players, from scenes made by hand."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest
from test_drawing import SIZES, drawn, holding, text_of

from knaves.engine.cards import parse_cards
from knaves.ui.scene import Button, Cards, Fact, Lives, Scene, SeatPanel, Tabletop, Tile, card_text
from knaves.ui.terminal.drawing.blocks import block_lines
from knaves.ui.terminal.narration import round_the_table, score_lines

NAMES = ["You", "Anna", "Bram", "Cornelius", "Daan", "Els", "Femke", "Gijs"]
PLAYED = parse_cards("7H TH JH 8C QS 9D KH AH")
BADGES = [[], ["dealer", "folded", "poor"], [], ["poor"], ["folded"], ["out"], [], ["dealer", "poor"]]


def crowd(count):
    seats = [
        SeatPanel(
            name,
            badges=badges,
            to_move=name == "Cornelius",
            hidden=3 * (place > 0),
            detail="normal" * (place > 0),
            lives=Lives(place + 1, 10),
            played=None if "out" in badges else card,
            idle=bool({"folded", "out"} & {*badges}),
        )
        for place, (name, card, badges) in enumerate(zip(NAMES[:count], PLAYED, BADGES, strict=False))
    ]
    tiles = [seat.played and Tile(seat.played, seat.name, marked=seat.played == "TH") for seat in seats]
    table = Tabletop(seats, Cards(tiles, "Trick 2 of 4", "Anna is highest"), holding(parse_cards("7S 8D JC")).hand())
    tools = [Button(f"tool:{key}", f"Some tool {key}", key, print) for key in "HLSZVMANX"]
    answers = [
        Button("knock", "Knock", "K", print, detail="risk 2"),
        Button("pass", "Pass", "Space", print, detail="risk 1"),
    ]
    return Scene("Toepen", table, [Fact("Stake", "1")], "Bram knocks.", question="Knock?", answers=answers, tools=tools)


def place_of(text, lines):
    return next((line.index(text), y) for y, line in enumerate(lines) if text in line)


@pytest.mark.parametrize("warning", ["", "Not saved."])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", range(2, 9))
def test_every_seat_shows_its_lives_card_and_state(count, size, warning):
    scene = crowd(count)
    text, seats = text_of(drawn(scene, size, warning=warning)), scene.body.seats
    for seat in seats:
        assert seat.name in text and re.search(rf"\b{seat.lives.lost}( of |/)10\b", text)
        assert not seat.played or card_text(seat.played) in text
    for badge in ("dealer", "folded", "poor", "out"):
        assert text.count(badge) == sum(badge in seat.badges for seat in seats)
    assert all(words in text for words in (warning, "Anna is highest", "Bram knocks.", "[K] Knock", "J♣", "tool X"))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", range(4, 9))
def test_the_rivals_sit_clockwise_from_the_left(count, size):
    scene = crowd(count)
    scene = replace(scene, message="", body=replace(scene.body, centre=Cards([])))
    lines = text_of(drawn(scene, size)).splitlines()
    places = [place_of(name, lines) for name in NAMES[1:count]]
    steps = ""
    for (x, y), (next_x, next_y) in pairwise(places):
        steps += "r" if next_x > x + 3 else "?" if next_x < x - 3 else "u" if next_y < y else "d"
    assert re.fullmatch("u?r+d?", steps)


@pytest.mark.parametrize("width", [80, 100, 150])
def test_no_card_covers_another_at_any_height(width):
    scene = crowd(8)
    tiles = [replace(tile, command=repr) for tile in scene.body.centre.tiles if tile]
    scene = replace(scene, body=replace(scene.body, centre=Cards(tiles)))
    for height in range(24, 56):
        boxes = [box for box, command in drawn(scene, (width, height)).targets if command is repr]
        cells = [(x, y) for box in boxes for x in range(box.x, box.right) for y in range(box.y, box.bottom)]
        assert len(boxes) == len(tiles) and len(cells) == len(set(cells))


def test_discards_lie_in_the_middle_of_a_full_table():
    scene = crowd(8)
    seats = [replace(seat, played=None) for seat in scene.body.seats]
    centre = Cards([Tile(card) for card in PLAYED[:4]], "Anna's discards", "A bluff")
    text = text_of(drawn(replace(scene, body=replace(scene.body, seats=seats, centre=centre))))
    assert re.search("7♥.*10♥.*J♥.*8♣", text) and "Anna's discards · A bluff" in text


def test_a_trick_of_eight_fits_a_dialog():
    tiles = [Tile(card, name[:8]) for card, name in zip(PLAYED, NAMES, strict=True)]
    lines = ["".join(span.text for span in line) for line in block_lines(Cards(tiles), 72)]
    assert re.findall(r"\w+[♠♥♦♣]", lines[1]) == list(map(card_text, PLAYED))
    assert lines[-1].split() == [name[:8] for name in NAMES]


def test_plain_mode_says_the_same_of_each_seat():
    scene = crowd(8)
    lines = score_lines(scene, scene.body)
    assert [line.split()[0].rstrip(":") for line in lines[1:]] == NAMES
    assert lines[2] == "Anna (normal, dealer, folded, poor): Lives lost 2 of 10; Cards 3; Played TH"
    assert round_the_table(crowd(3).body) == [
        "Lives lost of 10, round the table: You 1; Anna 2, dealer, folded, poor; Bram 3."
    ]


@pytest.mark.parametrize("message", ["", "A line.", "A long story. " * 8, "A longer story. " * 13])
@pytest.mark.parametrize("count", range(4, 9))
def test_the_stock_covers_no_panel(count, message):
    def picture(tiles):
        scene = crowd(count)
        table = replace(
            scene.body, centre=Cards(tiles), seats=[replace(seat, played=None) for seat in scene.body.seats]
        )
        table = replace(table, seats=[replace(table.seats[0], idle=True), *table.seats[1:]])
        return text_of(drawn(replace(scene, message=message, body=table), (80, 24)))

    bare, with_stock = picture([]), picture([Tile(None, "Stock 16")])
    assert "▒▒▒" in with_stock
    assert {under for under, over in zip(bare, with_stock, strict=True) if under != over} == {" "}
