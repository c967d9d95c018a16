"""Walks every screen in a made-up language, and fails on any text that is still English."""

import json
import os
import random
import re
import secrets
from pathlib import Path

import made_up
import pytest
from coaching import hurry_advice
from evening import CLUB, Evening
from walker import Walker

from knaves.analysis.grades import advice_for
from knaves.games import GAMES
from knaves.session.runners import FakeRunner
from knaves.storage import Storage
from knaves.ui.app import App, Screen
from knaves.ui.router import open_address
from knaves.ui.scene import Tabletop
from knaves.ui.screens.site_menu import SiteMenu
from knaves.ui.terminal.drawing.frame import Look, draw_window
from knaves.ui.terminal.narration import block_lines, cards_line, hand_lines, round_the_table, score_lines, spoken
from knaves.ui.terminal.plain import prompt
from knaves.ui.viewport import Viewport

LINKS = json.loads((Path(__file__).parent / "web" / "links_format_1.json").read_text())
SHORT_MATCHES = {"level": "random", "pace": "instant", "house_rules": {game: {"max_deals": 1} for game in GAMES}}


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    with made_up.as_only_catalogue(tmp_path_factory.mktemp("catalogues")) as folder:
        yield folder


class Reader:
    """Reads each scene as it is, as the curses table draws it, and as plain mode tells it."""

    def __init__(self, names=()):
        self.escaped, self.screens, self._names, self._drawn = {}, set(), names, set()

    def __call__(self, app):
        screen = type(app.top)
        self.screens.update(screen.__mro__)
        with app.in_own_language():
            scene = app.top.scene()
            texts = [*made_up.texts_of(scene), *app.take_notices(), *map(spoken, self._told(scene))]
            # Drawing is slow, and adds the same few words to every scene of a kind.
            if (kind := (screen, scene.title, *(answer.id for answer in scene.answers))) not in self._drawn:
                self._drawn.add(kind)
                canvas = draw_window(80, 24, [(scene, Viewport())], Look())
                drawn = made_up.escaped(["".join(row) for row in canvas.chars], self._names)
                # A path or a position that has been wrapped is no longer recognised as one.
                texts += [
                    row for row in drawn if not all(word in " ".join(texts) for word in re.findall("[A-Za-z]{2,}", row))
                ]
        self.escaped |= dict.fromkeys(made_up.escaped(texts, self._names), screen.__name__)

    @staticmethod
    def _told(scene):
        if not isinstance(table := scene.body, Tabletop):
            return [prompt(scene), *block_lines(scene.body.blocks)]
        told = [*hand_lines(table), *score_lines(scene, table), *round_the_table(table), *block_lines(table.notes)]
        return [prompt(scene), cards_line(table.centre), *told]


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


@pytest.fixture(scope="module")
def seeded_and_quick():
    with pytest.MonkeyPatch.context() as monkeypatch:
        hurry_advice(monkeypatch)
        monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
        monkeypatch.setattr(os, "fsync", lambda descriptor: None)
        yield
    advice_for.cache_clear()


@pytest.fixture(scope="module")
def walked(catalogues, seeded_and_quick, tmp_path_factory):
    """Every screen: alone, and as the host, a guest and a club's member at a server."""
    home, reader = tmp_path_factory.mktemp("walked"), Reader(["Ann", "Ben", "Zoë"])
    app = App(Storage(home / "alone"), runner=FakeRunner())
    app.storage.change_settings(**SHORT_MATCHES)
    app.device_language, app.on_page, app.site_url = made_up.CODE, True, "https://example.org/"
    app.run(lambda: app.push(SiteMenu(app)))
    Walker(app, reader).walk()
    app.run(lambda: open_address(app, LINKS["challenge to a deal"]))
    Walker(app, reader).walk()

    evening = Evening(home / "server", **SHORT_MATCHES)
    people, link = evening.table("toepen", ["human", "random"])
    # The host comes after the others at the table, because one of the host's steps closes it.
    for person in (evening.visit(link), *reversed(people), evening.visit(CLUB)):
        person.app.device_language = made_up.CODE
        person.app.run(person.app.top.shown)
        Walker(person.app, reader, wait=lambda: evening.wait(3)).walk()
    return reader, home


def test_no_text_escapes(walked):
    reader, _ = walked
    assert not reader.escaped, "\n".join(f"{screen}: {text}" for text, screen in reader.escaped.items())


def test_the_walk_reaches_every_screen(walked):
    reader, _ = walked
    screens = {each for each in descendants(Screen) if each.__module__.startswith("knaves.ui.screens")}
    # A hosted seat is shown by its room's screen, and is never on top itself.
    assert sorted(screen.__name__ for screen in screens - reader.screens) == ["HostedSeat"]


def test_nothing_that_is_stored_is_translated(walked):
    _, home = walked
    files = {path: path.read_text(encoding="utf-8") for path in home.rglob("*.json*")}
    assert len(files) > 10
    assert [
        found[0] for text in files.values() if (found := re.search(r".{0,40}([\u0400-\u04ff]|\\u04).{0,40}", text))
    ] == []


def test_the_check_sees_words_and_cards_but_not_names():
    texts = ["Игрок Anna: W♥ 7M", "Игрок knocks", "Игрок J♥", "Игрок 7H"]
    assert made_up.escaped(texts) == set(texts[1:])
