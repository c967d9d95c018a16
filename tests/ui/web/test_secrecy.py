"""Two tables that differ only in what someone cannot see must send them the same bytes."""

import asyncio
import random
from copy import deepcopy

import pytest

from knaves import load_match, new_match
from knaves.session.hosted import HostedMatch
from knaves.session.seating import HUMAN, Player
from knaves.storage import Storage
from knaves.ui.screens.shared_seat_screen import SharedSeatScreen
from knaves.ui.web.lobby import Lobby
from knaves.ui.web.wire import ClientMessage

HOST_TOKEN = "0" * 32


def actions_of(match):
    return [action for deal in match.record()["deals"] for action in deal["actions"]]


def swapped(match, seat, seed):
    """The record of a match that looks the same from `seat`, with other hidden cards and another seed."""
    twin = match.view(seat).sample(seed).record()
    return {**twin, "seed": seed, "deals": [{**deal, "actions": []} for deal in twin["deals"]]}


async def settle():
    for _ in range(6):
        await asyncio.sleep(0)


async def bytes_sent(home, record, actions, seat, monkeypatch):
    """Every frame for that seat, or for a watcher, while people take these actions as they are asked."""
    storage = Storage(home, saving=False)
    match = load_match(record)
    hosted = HostedMatch.start(storage, match, [Player(f"P{each}", HUMAN) for each in range(match.seats)])
    monkeypatch.setattr(Storage, "unsaved", "")
    doors = Lobby(storage, HOST_TOKEN, "http://127.0.0.1/", False)
    doors.open_table(hosted)
    doors._pacing.quit()  # Time passes only when this test says so.
    hosted.listeners.pop()
    frames = []
    station = doors.station(hosted.tokens.get(seat, HOST_TOKEN), plain=False)
    monkeypatch.setattr(SharedSeatScreen, "_time_to_answer", lambda desk: 1000)
    outbox = station.connect(frames.append)
    orders = iter(range(1, 10_000))
    while (done := len(actions_of(hosted.match))) < len(actions):
        await settle()
        if done % 7 == 0 and not station.crowd:
            for key in ("S", "Escape", "H"):
                station.obey(outbox, ClientMessage(station._question, next(orders), key=key))
                await settle()
        side, coming = hosted.sides[hosted.match.to_move], actions[done:]
        if hosted.match.deal.phase != "knock":
            side.play(coming[0])
        elif hosted.waits_for_time():
            hosted.time_is_up()
        else:
            hosted.sides[hosted.awaited[0]].play("pass")
        assert actions_of(hosted.match)[: len(actions)] == actions[: len(actions_of(hosted.match))]
    await settle()
    station.disconnect(outbox)
    return frames


def some_play(game, rules, seed, length):
    """Random play of part of a deal, revokes and bluffs included, in which nobody knocks."""
    match, dice = new_match(game, seed, rules), random.Random(seed)
    for _ in range(length):
        legal = [action for action in match.legal_actions() if not action.startswith(("knock", "show"))]
        ahead = match.copy()
        ahead.play(dice.choice(legal))
        if ahead.view(0).deal_number > 1 or ahead.winners:
            break
        match = ahead
    return match


TABLES = [
    ("knaves", {}, 20),
    ("knaves13", {}, 30),
    ("toepen", {}, 30),
    ("toepen", {"players": 5, "knocking": "own_turn", "poverty": True}, 35),
    ("knight", {}, 12),
    ("rush", {}, 8),
]


@pytest.mark.parametrize(("game", "rules", "length"), TABLES)
@pytest.mark.parametrize("who", ["host", "guest", "watcher"])
def test_swapping_the_hidden_cards_and_the_seed_changes_no_byte(game, rules, length, who, home, monkeypatch):
    match = some_play(game, rules, 3, length)
    seat = {"host": 0, "guest": 1, "watcher": match.seats}[who]
    if who == "watcher":
        # What is hidden from one seat is hidden from a watcher, so each swap in turn is too.
        twin = match
        for each in range(match.seats):
            twin = twin.view(each).sample(each)
        other = swapped(twin, 0, 99)
    else:
        other = swapped(match, seat, 99)
    record = deepcopy(match.record())
    record["deals"][0]["actions"] = []
    assert record["deals"][0]["hands"] != other["deals"][0]["hands"]
    sent = [asyncio.run(bytes_sent(home, each, actions_of(match), seat, monkeypatch)) for each in (record, other)]
    assert len(sent[0]) > 5
    assert sent[0] == sent[1]


@pytest.mark.parametrize("seat", [0, 3])
def test_a_revoke_looks_like_a_discard(seat, home, monkeypatch):
    def record(second, third):
        hands = ["AKQJT98.AKQJT9..", second, third]
        return {"format": 1, "game": "knaves13", "dealer": 2, "deals": [{"hands": hands, "stock": ["2H"]}]}

    void = record("..AKQJT98765432.", "76...AKQJT987654")
    revoking = record("6..AKQJT9876543.", "7..2.AKQJT987654")
    actions = ["AS", "AD", "7S", "stand", "pass", "pass", "KS"]
    first, second = (asyncio.run(bytes_sent(home, each, actions, seat, monkeypatch)) for each in (void, revoking))
    assert "P2 plays 7" in first[-1]
    assert first == second
