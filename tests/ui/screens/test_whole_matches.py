"""Whole matches through the real program. A twin of the table in this process chooses the keys, and says what the
terminal must show after each.
"""

import re

import pytest
from seated import Seated
from terminal import Terminal, run_plain

from knaves.players.base import fair_actions
from knaves.storage import Storage
from knaves.ui.controls import word_of
from knaves.ui.scene import Tile, card_text
from knaves.ui.screens.match_log import LOGGED_DEALS
from knaves.ui.terminal.narration import spoken

SHORT_MATCHES = {
    "knaves": {"target": 5},
    "knaves13": {"target": 3},
    "toepen": {"lives": 5},
    "knight": {"target": 30, "games": 1},
    "rush": {"target": 30},
}
every_game = pytest.mark.parametrize("game", SHORT_MATCHES)


def arguments(game):
    rules = [word for rule in SHORT_MATCHES[game].items() for word in ("--rule", "{}={}".format(*rule))]
    return ["play", game, "--seed", 5, "--seat", 1, "--level", "easy", *rules]


def twin_of(game, folder, **options):
    return Seated(game, folder / "twin", seat=1, seed=5, rules=SHORT_MATCHES[game], **options)


def keys_for(move, table):
    """A card in a long hand has a key only while its row has the focus."""
    if not isinstance(move, Tile):
        yield move.key
        return
    while not (key := next(tile.key for tile in table.scene.body.hand.slots if tile and tile.card == move.card)):
        yield "Down"
    yield from (key, "P")


def kept_scores(home):
    return [result.scores for result in Storage(home).finished_matches().values()]


@every_game
def test_a_match_in_a_pseudo_terminal(game, home, tmp_path):
    asked = {"auto_pass": False, "auto_declare": False}
    twin = twin_of(game, tmp_path, settings=asked)
    Storage().change_settings(**asked, pace="instant")
    with Terminal(*arguments(game), home=home) as terminal:
        terminal.wait_for(twin.picture)
        for move in twin.moves(seed=1):
            for key in keys_for(move, twin):
                twin.press(key)
                terminal.press(key.lower() if len(key) == 1 else key)
            picture = twin.picture
            terminal.wait_until(lambda picture=picture: terminal.text == picture, f"this table:\n{picture}\n")
        assert "the match" in terminal.text
        terminal.press("x")
        assert terminal.wait_exit() == 0
    assert kept_scores(home) == [twin.session.match.scores]


@every_game
def test_a_match_in_plain_lines(game, home, tmp_path):
    twin, lines = twin_of(game, tmp_path, plain=True), []
    for move in twin.moves(seed=2):
        lines.append(move.card if isinstance(move, Tile) else word_of(move))
        twin.type(lines[-1])
    done = run_plain(*arguments(game), lines=[*lines, "leave"], home=home)
    assert (done.returncode, done.stderr) == (0, "")
    printed = iter(done.stdout.splitlines())
    assert [event for event in twin.log if spoken(event) not in printed] == []
    assert kept_scores(home) == [twin.session.match.scores]


def test_the_mouse_plays_a_card_and_its_declaration(home):
    with Terminal("play", "knight", "--seed", 1, "--level", "easy", home=home) as terminal:
        terminal.wait_for("Your turn")
        terminal.click("9♥")
        terminal.click("Auto-declare")
        terminal.click("Play card")
        terminal.click("Suit")
        terminal.wait_for("You play 9♥ by suit.")


@every_game
def test_nothing_is_cut_off_at_80x24(game):
    table = Seated(game, seed=11, levels=["random"], rules={"max_deals": 4 if game == "toepen" else 1})
    for move in table.moves(seed=3):
        if isinstance(move, Tile):
            table.play(move.card)
        else:
            table.press(move.key)
        assert table.missing_from_the_picture() == [], table.picture


def test_the_log_keeps_only_the_latest_deals_and_plain_mode_still_tells_every_one(home):
    rules = {"lives": 50, "players": 2, "knocking": "own_turn", "max_deals": LOGGED_DEALS + 3}
    twin, lines = Seated("toepen", home / "twin", plain=True, seed=1, levels=["random"], rules=rules), []
    while not twin.session.match.winners:
        lines.append(next(iter(twin.session.view.legal), "next"))
        twin.type(lines[-1])
    assert twin.log[0].startswith("Deal 4:")
    options = [word for name, value in rules.items() for word in ("--rule", f"{name}={value}")]
    output = run_plain("play", "toepen", "--seed", 1, "--level", "random", *options, lines=lines, home=home).stdout
    assert re.findall(r"^Deal (\d+):", output, re.MULTILINE) == [str(deal) for deal in range(1, LOGGED_DEALS + 4)]
    assert output.count("The seed is 1.") == 1


@every_game
def test_the_seed_is_in_view_and_the_aim_and_the_cards_played_are_one_key_away(game):
    table = Seated(game, seed=11, levels=["random"], rules={"max_deals": 1})
    while len(plays := [event for event in table.session.view.deal_events if event.kind == "play"]) < 5:
        table.type(fair_actions(table.session.view)[0])
    assert "seed 11" in table.picture
    aim, played, *_ = table.press("S").scene.body.blocks
    assert all(card_text(event.cards[0]) in str(played.rows) for event in plays)
    assert all(text in table.picture for text in (aim.heading, *(cards for _, cards in played.rows)))
    assert ("J♥ −4, J♦ −3, J♣ −2, J♠ −1" in aim.text) == game.startswith("knaves")
