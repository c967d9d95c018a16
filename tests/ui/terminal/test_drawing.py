import pytest
from hypothesis import given
from hypothesis import strategies as st

from knaves.engine.cards import DECK, SUIT_SYMBOLS
from knaves.ui.chooser import CardChooser
from knaves.ui.scene import Cards, Chart, Fact, Grid, Page, Row, Scene, SeatPanel, Tabletop, Text, Tile, card_text
from knaves.ui.terminal.drawing.blocks import block_lines
from knaves.ui.terminal.drawing.canvas import Box, Canvas, cells_of
from knaves.ui.terminal.drawing.cards import GIANT, LARGE, draw_card
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.viewport import Viewport

TITLES = ["हिन्दी पहेली", "தமிழ்", "สวัสดี", "می\u200cشود", "👩\u200d🌾 🇳🇱"]
SIZES = [(80, 24), (81, 27), (100, 30), (120, 40), (200, 60), (80, 70), (250, 24)]


def drawn(scene, size=(80, 24), viewport=None, **look):
    viewport = viewport or Viewport()
    viewport.follow(scene)
    return draw_window(*size, [(scene, viewport)], Look(**look))


def text_of(canvas):
    return "\n".join(map("".join, canvas.chars))


def holding(cards):
    chooser = CardChooser(lambda card: "no" * (card.suit == 0), print, print)
    chooser.hold(cards)
    return chooser


def table(chooser, rivals=None):
    return Scene(
        "Game",
        Tabletop([SeatPanel("You"), *(rivals or [SeatPanel("West", hidden=8)])], Cards([None]), chooser.hand()),
        [Fact("Trump", "♥")],
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [17, 40, 51])
def test_every_card_of_a_hand_shows_and_can_be_clicked(size, count):
    chooser = holding(DECK[:count])
    chooser.select(DECK[16])
    canvas = drawn(table(chooser), size)
    lines = text_of(canvas).splitlines()
    for card in DECK[:count]:
        x, y = min((line.index(card_text(card)), y) for y, line in enumerate(lines) if card_text(card) in line)
        canvas.command_at(x, y)()
        assert chooser.selected == card


def test_three_open_hands_of_seventeen_fit():
    facts = [Fact("Tricks", "10"), Fact("Jacks", "J♥ J♣"), Fact("Deal", "−10")]
    rivals = [SeatPanel("West", facts, cards=DECK[:17]), SeatPanel("East", facts, cards=DECK[17:34])]
    text = text_of(drawn(table(holding(DECK[34:51]), rivals)))
    assert all(holding in text for holding in ("♠ AKQJ1098765432", "♥ A K Q J", "♥ 10 9 8 7 6 5 4 3 2", "3♣"))


def test_a_larger_window_gets_larger_cards():
    def card_height(size):
        canvas = drawn(table(holding(DECK[13:30])), size)
        return max(box.height for box, _ in canvas.targets)

    assert card_height((80, 24)) < card_height((100, 30)) < card_height((120, 36)) < card_height((200, 50))


def test_a_chosen_card_and_a_refused_one_are_told_apart_without_colour():
    faces = set()
    for tile in (Tile(DECK[0]), Tile(DECK[0], selected=True), Tile(DECK[0], playable=False)):
        draw_card(canvas := Canvas(5, 4), canvas.box, tile)
        faces.add(text_of(canvas))
    assert len(faces) == 3


@pytest.mark.parametrize("size", [LARGE, GIANT])
def test_a_large_card_has_as_many_pips_as_its_rank(size):
    for card in (card for card in DECK[:13] if card[0] not in "JQK"):
        draw_card(canvas := Canvas(*size), Box(0, 0, *size), Tile(card))
        assert text_of(canvas).count(SUIT_SYMBOLS[0]) - 2 == (1 if card[0] == "A" else card.rank + 2)


def test_a_chart_rises_from_its_lowest_value_to_its_highest():
    lines = block_lines(Chart([3, 1, None, -2, -2], current=1, marked=[3]), width=15, chart_height=3)
    assert ["".join(span.text for span in line).rstrip() for line in lines] == [
        " +3 │█ ▂",
        " −2 │█ █   ▁ ▁",
        "    ╰──▲─?─!───",
    ]


def test_a_chart_of_chances_runs_from_nothing_to_certainty_and_is_squeezed_to_fit():
    chart = Chart([0.0] * 50 + [0.5] * 25 + [1.0] * 25, current=99, marked=[49], fractions=True)
    assert ["".join(span.text for span in line) for line in block_lines(chart, width=9, chart_height=3)] == [
        "100%│  ▁█",
        "  0%│▁▁██",
        "    ╰─!─▲",
    ]


@pytest.mark.parametrize("title", TITLES)
def test_marks_and_joiners_stay_with_their_letters(title):
    assert text_of(drawn(Scene(title, Page([Text(f"{title} " * 20)])))).count(title.split()[0]) == 21


def test_a_long_list_scrolls_to_the_focus():
    scene, viewport = (
        Scene("", Page([Row(f"row:{number}", f"Row {number}.", print) for number in range(100)])),
        Viewport(),
    )
    assert "Row 99." not in text_of(drawn(scene, viewport=viewport))
    viewport.command_for(scene, "Up")()
    assert "► Row 99." in text_of(drawn(scene, viewport=viewport))


@given(
    st.text() | st.text("漢हि\u200de\u0301\x1b\n\u202e ♥", min_size=60),
    st.integers(1, 130),
    st.integers(1, 40),
    st.booleans(),
)
def test_any_text_stays_inside_any_window_as_plain_text(text, width, height, dialog):
    blocks = [
        Text(text, heading=text),
        Grid([[text, text, "1"]], [text]),
        Row("row", text, print, text, text, previous=print),
    ]
    scene = Scene(text, Page(blocks, dialog=dialog), [Fact(text, text)], text, question=text)
    for size in ((width, height), (80, 24)):
        for row in drawn(scene, size, notices=[text]).chars:
            assert len(row) == len(cells_of("".join(row))) == size[0]
            assert "\x1b" not in row and "\u202e" not in row
