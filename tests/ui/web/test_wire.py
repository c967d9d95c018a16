import json
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knaves.engine.cards import CARDS
from knaves.support.errors import KnavesError
from knaves.ui.scene import (
    Button,
    Cards,
    Chart,
    Fact,
    Grid,
    Hand,
    Lives,
    Page,
    Row,
    Scene,
    SeatPanel,
    Tabletop,
    Text,
    Tile,
)
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.terminal.narration import block_lines, hand_lines, score_lines
from knaves.ui.viewport import Viewport
from knaves.ui.web import page_types
from knaves.ui.web.wire import PROTOCOL, Frame, Layer, encode, read_frame

PAGE = files("knaves.ui.web") / "page"
JACK = Tile(CARDS["JH"], "West", command=print)
CHART = Chart((1, None, -2.5), "Assured", 1, (0,))
SEAT = SeatPanel("West", (Fact("Tricks", "2"),), ("dealer",), True, 3, None, (JACK,), "easy", Lives(1, 10), CARDS["JH"])


def table_of(seats, notes=()):
    hand = Hand((JACK, None), (Button("play", "Play", "P", print),), CARDS["JH"])
    return Scene("A table", Tabletop((SEAT,) * seats, Cards((JACK, None)), hand, ("A line",), notes), message="News")


BLOCKS = (
    Text("Words"),
    Grid((("1", "2"),), ("a", "b")),
    CHART,
    Cards((JACK,)),
    Row("a_row", "A row", print, previous=print),
)
SCENES = [table_of(3), table_of(3, (Text("A note"), CHART)), Scene("A page", Page(BLOCKS, dialog=True))]


def frame_of(*shown):
    return Frame(tuple(Layer(*each) for each in enumerate(shown)), 1, 0, False, (), "", False, False, False)


def test_a_frame_comes_back_as_it_was_sent():
    frame, commands = frame_of(*SCENES), {}
    assert read_frame(json.dumps(encode(frame, commands)), commands.get) == frame


def test_the_pages_types_are_current():
    assert page_types.PATH.read_text() == page_types.declarations(), "run: python -m knaves.ui.web.page_types"
    assert f'"{PROTOCOL}"' in (PAGE / "socket.js").read_text()


def test_what_a_terminal_would_obey_is_gone_from_every_text():
    text = json.dumps(encode(frame_of(*SCENES), {})).replace("West", r"\u001b]0;x\u0007\u009b2J\r\n\u202e")
    seat = read_frame(text, str).layers[0].scene.body.seats[0]
    assert seat.name.isprintable()
    assert seat.shown[0].note.isprintable()


@pytest.mark.parametrize("text", ["", "null", "{}", "[" * 100_000, json.dumps(encode(frame_of(table_of(9)), {}))])
def test_what_is_no_frame_is_refused(text):
    with pytest.raises(KnavesError):
        read_frame(text, str)


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


ODD = [
    None,
    True,
    -1,
    0,
    99,
    10**9,
    1e300,
    float("nan"),
    "",
    " ",
    "\u0301",
    "W" * 500,
    "界" * 90,
    "SeatPanel",
    [],
    [[]],
    {},
]


@settings(max_examples=150)
@given(st.sampled_from([*SCENES, table_of(2), table_of(8)]), st.data())
def test_whatever_a_server_sends_is_refused_or_drawn(scene, data):
    sent = encode(frame_of(scene), {})
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.sampled_from(list(places(sent))))
        longer = [holder[key] * 8, holder[key] * 60] if isinstance(holder[key], list) else []
        holder[key] = data.draw(st.sampled_from(longer + ODD))
    try:
        shown = [layer.scene for layer in read_frame(json.dumps(sent), lambda name: print).layers]
    except KnavesError:
        return
    assert draw_window(80, 24, [(each, Viewport()) for each in shown], Look(False, True, [])).box.width == 80
    body = shown[0].body
    told = block_lines(body.blocks) if isinstance(body, Page) else [*hand_lines(body), *score_lines(shown[0], body)]
    assert all(line.isprintable() for line in told)


def test_a_dialogs_commands_have_the_same_names_whatever_lies_under_it():
    dialog = SCENES[-1]
    assert encode(frame_of(dialog, dialog), {})["layers"][-1]["scene"] == encode(dialog, {})
